// A long-lived Clang preprocessor that evaluates single conditions and computed includes.
//
// It is told only the macros that a question needs, and which those are is itself found by asking:
// evaluate, note every identifier that Clang looked at (pasted ones too), correct those whose
// definition differs from the walk's, and evaluate again until none does. The identifiers of the
// last round are exactly what the answer depends on, which is what makes it reusable.
#pragma once

#include "scan/clang/Toolchain.h"
#include "scan/fast/DirectiveCache.h"
#include "scan/fast/MacroTable.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// The rules of a language mode that the walk must know.
struct LanguageRules {
  LexicalFeatures supportedFeatures;
  /// MSVC also looks for a quoted name beside every file on the include stack.
  bool searchesAllIncluders = false;
};

struct Evaluation {
  CachedResult result;
  /// Clang rejected the directive. The answer is then the one that it carries on with.
  bool isError = false;
  /// Why the answer depends on more than macros and headers; empty if it does not.
  std::string fallbackReason;
};

/// One oracle serves one toolchain on one thread.
class ConditionEvaluator {
public:
  using HeaderTest = llvm::function_ref<bool(NameId header, bool isNext)>;

  static std::unique_ptr<ConditionEvaluator> create(DirectiveCache &directiveCache,
                                                    const Toolchain &toolchain);
  virtual ~ConditionEvaluator() = default;

  virtual const LanguageRules &rules() const = 0;
  /// Defines Clang's builtin and predefined macros.
  virtual const DirectiveProgram &builtins() const = 0;
  virtual const DirectiveProgram &predefines() const = 0;

  virtual Evaluation ask(ConditionId condition, const MacroTable &macros, HeaderTest hasHeader) = 0;
};

} // namespace layerlint
