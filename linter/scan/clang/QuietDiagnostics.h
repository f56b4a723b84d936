#pragma once

#include "scan/clang/Compat.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/DiagnosticOptions.h>
#include <llvm/ADT/SmallString.h>

#include <functional>

namespace layerlint {

/// A diagnostics engine that prints nothing and never gives up. Errors go to `onError`.
class QuietDiagnostics : clang::DiagnosticConsumer {
public:
  QuietDiagnostics()
      : engine(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), options.get(), this,
               /*ShouldOwnClient=*/false) {
    engine.setIgnoreAllWarnings(true);
    engine.setFatalsAsError(true);
  }

  clang::DiagnosticsEngine &get() { return engine; }

  static std::string messageOf(const clang::Diagnostic &error) {
    llvm::SmallString<128> message;
    error.FormatDiagnostic(message);
    return message.str().str();
  }

  std::function<void(const clang::Diagnostic &)> onError;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override {
    if (level >= clang::DiagnosticsEngine::Error && onError)
      onError(diagnostic);
  }

  DiagnosticOptionsHolder<clang::DiagnosticOptions> options;
  clang::DiagnosticsEngine engine;
};

} // namespace layerlint
