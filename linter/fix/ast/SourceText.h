// What a file's text says in all of its `#if` branches. A parse shows one build, so this is all
// that is known of the others. It rests on tokens alone, and errs on the side of finding too much.
#pragma once

#include "support/Basics.h"

#include <set>

namespace layerlint::ast {

/// An identifier, a keyword, or the suffix of a user-defined literal.
struct Word {
  StringRef name;
  unsigned line = 0, column = 0;
  /// The name before its `::`, if there is one.
  StringRef qualifier;
  /// The index of the word whose parentheses this one stands in, such as `assert`, or `NoId`.
  uint32_t call = NoId;

  bool isKeyword = false;
  /// It follows `.` or `->`.
  bool isMember = false;
  /// It follows `::`.
  bool isQualified = false;
  /// It is followed by `(` or `<`.
  bool isCalled = false;
  /// If it is a class, a forward declaration would do, as in `Point *`.
  bool isIndirect = false;
  /// If it is a pointer or reference, its class must be complete, as in `p->x` or `delete p`.
  bool isDereferenced = false;
  bool isTemplateArgument = false;
  /// It is the name that a statement declares at namespace scope.
  bool declares = false;
  /// It stands where a class declares a member function, though it may be a macro.
  bool declaresMethod = false;

  bool isInFunctionBody = false;
  /// The members of a class that is no template are not, unless they are templates themselves.
  bool isInTemplate = false;
  /// It follows an `if constexpr` in a template, so an instantiation may leave it out.
  bool mayBeDiscarded = false;
  /// It is in a directive, which the parser never sees.
  bool isInDirective = false;
  /// It is in the condition of an `#if` or the like.
  bool isTested = false;
  /// It is the subject of a `#define` or an `#undef`.
  bool setsMacro = false;
};

/// A name by which code can instantiate a template, and the indices of the words that then count.
struct TemplateText {
  StringRef name;
  uint32_t begin = 0, end = 0;
  /// The name is a word of the operands, so any object of that class may lead here.
  bool isOperator = false;
};

/// A declaration at namespace scope.
struct Statement {
  /// Indices of words. The head ends where the body or the initialiser starts.
  uint32_t begin = 0, headEnd = 0, end = 0;
  /// It may affect the program even if nothing refers to it, as a static registrar does.
  bool hasEffect = false;
  /// Code can use it without naming it: an operator, a specialisation, a member that is defined
  /// outside its class, or a using-directive. The words from `subjectBegin` to `subjectEnd` have
  /// the types that it is for.
  bool isNameless = false;
  uint32_t subjectBegin = 0, subjectEnd = 0;
  /// It defines a class with a macro or an attribute before its name.
  bool isAttributedClass = false;
  /// If it is or holds a template: itself, and each member function that is in a template.
  SmallVector<TemplateText, 1> templates;
  /// The namespaces around it, such as "::outer::inner::".
  std::string scope;
};

struct MacroText {
  enum class Kind : uint8_t {
    Define,
    Undef,
    /// Either directive in a comment, which is how a config header shows an option that is off.
    Comment,
  };

  Kind kind = Kind::Define;
  StringRef name;
  unsigned line = 0;
  bool isConditional = false;
  /// Used at namespace scope, it makes a statement with an effect.
  bool hasEffect = false;
  /// Without the parameters.
  std::vector<Word> body;
  /// It has a `##`.
  bool pastes = false;
};

/// An `#include`, or the start or end of a branch that has one. An include guard is no branch.
struct TextStep {
  enum class Kind : uint8_t { Include, Open, Close };

  Kind kind = Kind::Include;
  unsigned line = 0;
  /// Without quotes or brackets. Empty if a macro gives the name.
  StringRef header;
  bool isConditional = false;
  /// What comes earlier in the file, and may be there for the header's sake.
  bool followsMacro = false, followsPragma = false, followsCode = false;
  /// An IWYU pragma says to get the header through this file.
  bool isExported = false;

  /// Whether including the header directly is the same as reaching it through this line.
  bool isPlain() const {
    return !header.empty() && !isConditional && !followsMacro && !followsPragma && !followsCode &&
           !isExported;
  }
};

struct SourceText {
  /// In order, and without those of macro bodies.
  std::vector<Word> words;
  std::vector<Statement> statements;
  std::vector<MacroText> macros;
  std::vector<TextStep> steps;
  std::set<StringRef> namespaces;
  /// The namespaces in which a later file may have a name looked up, since this one leaves them
  /// open, or its macros do.
  std::set<StringRef> lastingScopes;
  /// The classes that it declares in every build.
  std::set<StringRef> declaredClasses;
  /// The qualified names of those that are the same in every build: no macro, attribute or `#if`
  /// has a say in their head or their namespace.
  std::set<std::string> plainClasses;
  /// The line of a pragma that outlasts the file, or 0.
  unsigned lastingPragma = 0;

  bool isGuarded = false;
  /// It says that it must be included through another header.
  bool isPrivate = false;
  bool hasComputedInclude = false;
  bool hasUnconditionalCode = false;
  /// It has a branch, a macro or a pragma, so its place among other headers may matter.
  bool usesPreprocessor = false;

  ArrayRef<Word> wordsIn(uint32_t begin, uint32_t end) const {
    return ArrayRef(words).take_front(end).drop_front(begin);
  }
  ArrayRef<Word> wordsOf(const Statement &each) const { return wordsIn(each.begin, each.end); }
  ArrayRef<Word> headOf(const Statement &each) const { return wordsIn(each.begin, each.headEnd); }

  /// Whether a line that is inserted before this one is in a branch that has an `#include`.
  bool isConditional(unsigned line) const {
    int depth = 0;
    for (const TextStep &step : steps)
      if (step.line < line && step.kind != TextStep::Kind::Include)
        depth += step.kind == TextStep::Kind::Open ? 1 : -1;
    return depth > 0;
  }
};

/// `text` must be followed by a NUL, and outlive the result.
SourceText readSourceText(StringRef text);

/// Calls `visit` with each identifier that is not in a comment, even with those inside literals.
void forEachWordOfCode(const std::string &text, llvm::function_ref<void(StringRef)> visit);

} // namespace layerlint::ast
