// A long-lived Clang preprocessor that evaluates single conditions and computed includes.
//
// It is told only the macros that a question needs, and which those are is itself found by asking:
// evaluate, note every identifier that Clang looked at (pasted ones too), correct those whose
// definition differs from the walk's, and evaluate again until none does. The identifiers of the
// last round are exactly what the answer depends on, which is what makes it reusable.
#pragma once

#include "scan/clang/Toolchain.h"
#include "scan/fast/Library.h"
#include "scan/fast/MacroTable.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// The rules of a language mode that the walk must know.
struct LanguageRules {
  LexicalFeatures readsAsSkimmed;
  /// MSVC also looks for a quoted name beside every file on the include stack.
  bool searchesAllIncluders = false;
};

struct Verdict {
  Answer answer;
  /// Clang rejected the directive. The answer is then the one that it carries on with.
  bool isError = false;
  /// Why the answer depends on more than macros and headers; empty if it does not.
  std::string doubt;
};

/// One oracle serves one toolchain on one thread.
class Oracle {
public:
  using HeaderTest = llvm::function_ref<bool(NameId header, bool isNext)>;

  static std::unique_ptr<Oracle> create(Library &library, const Toolchain &toolchain);
  virtual ~Oracle() = default;

  virtual const LanguageRules &rules() const = 0;
  /// Defines Clang's builtin and predefined macros.
  virtual const Program &builtins() const = 0;
  virtual const Program &predefines() const = 0;

  virtual Verdict ask(QuestionId question, const MacroTable &macros, HeaderTest hasHeader) = 0;
};

} // namespace layerlint
