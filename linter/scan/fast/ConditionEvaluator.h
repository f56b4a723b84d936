// Evaluates single `#if` conditions and computed includes with a long-lived Clang preprocessor.
//
// Clang is given only the macro definitions that a condition needs, and those are found by trying.
// The evaluator runs the condition and notes every identifier that Clang looked at, pasted ones
// too. It updates those whose definition in Clang differs from the fast engine's macro table, and
// runs the condition again until none differs. The identifiers of the last round are exactly what
// the result depends on, which is what makes the result reusable.
#pragma once

#include "scan/clang/Toolchain.h"
#include "scan/fast/DirectiveCache.h"
#include "scan/fast/MacroTable.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// The properties of a language mode that the fast engine has to know.
struct LanguageRules {
  /// The constructs that this mode lexes in the same way as the directive scanner does.
  LexicalFeatures supportedFeatures;
  /// MSVC also looks for a quoted name beside every file on the include stack.
  bool searchesAllIncluders = false;
  /// To MSVC, `#import` names a type library and not a header.
  bool importsHeaders = true;
  /// In MSVC's C, defining `assert` also defines `static_assert`.
  bool definesStaticAssert = false;
};

/// The outcome of evaluating one condition or computed include.
struct Evaluation {
  CachedResult result;
  /// Why the result cannot be trusted, such as a use of `__LINE__`. Empty if it can.
  std::string fallbackReason;
};

/// One evaluator serves one toolchain on one thread.
class ConditionEvaluator {
public:
  using HeaderTest = llvm::function_ref<bool(NameId header, bool isNext)>;

  static std::unique_ptr<ConditionEvaluator> create(DirectiveCache &directiveCache,
                                                    const Toolchain &toolchain);
  virtual ~ConditionEvaluator() = default;

  virtual const LanguageRules &rules() const = 0;
  /// The programs that define Clang's builtin macros and the toolchain's predefined macros.
  virtual const DirectiveProgram &builtins() const = 0;
  virtual const DirectiveProgram &predefines() const = 0;

  virtual Evaluation evaluateCondition(ConditionId condition, const MacroTable &macros,
                                       HeaderTest hasHeader) = 0;
};

} // namespace layerlint
