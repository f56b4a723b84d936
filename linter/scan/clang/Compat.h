// Everything that differs between the supported versions of Clang: 19 and 22.
#pragma once

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/Config/llvm-config.h>

#include <memory>

namespace layerlint {

#if LLVM_VERSION_MAJOR >= 22

/// An options object, as Clang's constructors take it.
template <typename Options>
Options &passOptions(const std::shared_ptr<Options> &options) {
  return *options;
}

/// Keeps `DiagnosticOptions` alive for as long as its engine.
template <typename Options>
struct DiagnosticOptionsHolder {
  Options options;
  Options &get() { return options; }
};

template <typename Target, typename Diagnostics, typename Options>
void adjustTarget(Target &target, Diagnostics &diagnostics, Options &language) {
  target.adjust(diagnostics, language, /*Aux=*/nullptr);
}

#else

template <typename Options>
const std::shared_ptr<Options> &passOptions(const std::shared_ptr<Options> &options) {
  return options;
}

template <typename Options>
struct DiagnosticOptionsHolder {
  llvm::IntrusiveRefCntPtr<Options> options = llvm::makeIntrusiveRefCnt<Options>();
  llvm::IntrusiveRefCntPtr<Options> get() { return options; }
};

template <typename Target, typename Diagnostics, typename Options>
void adjustTarget(Target &target, Diagnostics &diagnostics, Options &language) {
  target.adjust(diagnostics, language);
}

#endif

} // namespace layerlint
