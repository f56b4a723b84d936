// Clang's header search and preprocessor, set up without a `CompilerInstance`.
//
// A `CompilerInstance` would also write dependency files and load plugins, modules and precompiled
// headers if an option asked it to. A session has no code that could.
#pragma once

#include "scan/clang/QuietDiagnostics.h"
#include "scan/clang/Toolchain.h"
#include "support/Parallel.h"
#include "support/Words.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/ModuleLoader.h>
#include <clang/Lex/Preprocessor.h>

namespace layerlint {

/// Owns the Clang objects that one run of the preprocessor needs, and keeps that run within
/// layerlint's limits on time and memory.
class PreprocessorSession {
public:
  /// `toolchain.invocation` must not be null.
  PreprocessorSession(const Toolchain &toolchain, ArrayRef<IncludeFolder> search,
                      clang::FileManager &files);
  ~PreprocessorSession();

  QuietDiagnostics &diagnostics() { return quiet; }
  clang::SourceManager &sources() { return sourceManager; }
  clang::HeaderSearch &headerSearch() { return *headers; }
  const clang::LangOptions &language() const { return languageOptions; }

  /// Creates the preprocessor, with the toolchain's predefined macros. Call it once.
  clang::Preprocessor &startPreprocessor(bool mainFileIsHeader);

  /// Makes the preprocessor ignore unknown pragmas, and carry on after a missing header.
  void followIncludesOnly();

  /// Preprocesses the files that have been entered, to their end.
  void finish();

  /// Called for every token, including those of directives.
  std::function<void(const clang::Token &)> onToken;

  /// Whether the input has used more files, expansions, tokens or stack than the limits allow. From
  /// then on nothing is included or expanded, so preprocessing soon ends.
  bool isExhausted() const { return exceeded.has_value(); }

  struct ExceededLimit {
    /// Says which limit it is, for users.
    std::string description;
    clang::SourceLocation location;
  };
  const std::optional<ExceededLimit> &exceededLimit() const { return exceeded; }

private:
  class LimitEnforcer;
  void watch(const clang::Token &token);
  /// Replaces a token that Clang is about to use by the identifier `emptyName`.
  void blankOut(const clang::Token &token) const;
  /// Stops the session if `count` is above `limit`. The description reads "`subject` more than the
  /// limit of 100 `unit`".
  void enforce(size_t count, size_t limit, const char *subject, const char *unit,
               clang::SourceLocation where) {
    if (count > limit && !exceeded)
      stopAtLimit(subject + (" more than the limit of " + counted(limit, unit, unit)), where);
  }
  void stopAtLimit(std::string description, clang::SourceLocation where);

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
  /// The value of `tokens` when Clang last returned a token or ended a directive.
  size_t tokensAtLastYield = 0;
  unsigned yielded = 0;
  /// How many tokens macros have made in the current condition, or macro call in code.
  size_t tokensMade = 0;
  /// An identifier that no source can spell. Once the session is exhausted, it is an empty macro.
  clang::IdentifierInfo *emptyName = nullptr;
  const clang::IdentifierInfo *lastWord = nullptr, *clangWord = nullptr, *debugWord = nullptr;
  std::optional<ExceededLimit> exceeded;
};

} // namespace layerlint
