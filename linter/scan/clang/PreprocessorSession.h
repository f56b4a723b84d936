// Clang's header search and preprocessor, assembled by hand.
//
// A `CompilerInstance` would also write dependency files and load plugins, modules and precompiled
// headers if an option asked it to. A session has no code that could.
#pragma once

#include "scan/clang/QuietDiagnostics.h"
#include "scan/clang/Toolchain.h"
#include "support/Parallel.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/ModuleLoader.h>
#include <clang/Lex/Preprocessor.h>

namespace layerlint {

class PreprocessorSession {
public:
  /// `toolchain` has an invocation.
  PreprocessorSession(const Toolchain &toolchain, ArrayRef<IncludeFolder> search,
                      clang::FileManager &files);
  ~PreprocessorSession();

  QuietDiagnostics &diagnostics() { return quiet; }
  clang::SourceManager &sources() { return sourceManager; }
  clang::HeaderSearch &headerSearch() { return *headers; }
  const clang::LangOptions &language() const { return languageOptions; }

  /// A preprocessor with the toolchain's predefines, before its first file. Call it once.
  clang::Preprocessor &startPreprocessor(bool mainFileIsHeader);

  /// Preprocesses the files that have been entered, to their end.
  void finish();

  /// Sees every token, those of directives too.
  std::function<void(const clang::Token &)> onToken;

  /// Set once the input has used more files, expansions, tokens or stack than the limits allow.
  /// From then on nothing is included or expanded, so preprocessing soon ends.
  bool isExhausted() const { return exhausted; }

private:
  class LimitEnforcer;
  void watch(const clang::Token &token);
  bool isOversized(const clang::Token &token) const;
  /// Turns a token that Clang is about to use into `nothing`.
  void blankOut(const clang::Token &token) const;
  void exhaust();

  const Toolchain &toolchain;
  QuietDiagnostics quiet;
  clang::SourceManager sourceManager;
  clang::LangOptions languageOptions;
  std::shared_ptr<clang::HeaderSearchOptions> searchOptions;
  std::shared_ptr<clang::TargetOptions> targetOptions;
  std::shared_ptr<clang::PreprocessorOptions> preprocessorOptions;
  llvm::IntrusiveRefCntPtr<clang::TargetInfo> target;
  std::unique_ptr<clang::HeaderSearch> headers;
  clang::TrivialModuleLoader noModules;
  std::unique_ptr<clang::Preprocessor> preprocessor;
  StackGauge stack;
  size_t tokens = 0;
  /// The count when Clang last yielded a token or ended a directive.
  size_t tokensAtRest = 0;
  /// A name that no source can spell; an empty macro once the session is exhausted.
  clang::IdentifierInfo *nothing = nullptr;
  const clang::IdentifierInfo *lastWord = nullptr, *clangWord = nullptr, *debugWord = nullptr;
  bool exhausted = false;
};

} // namespace layerlint
