// Finds the directives of a source file without tokenising its code.
//
// Clang has a scanner for this, but it misreads `%:include` and a line comment that ends in a
// backslash and a space. It also drops what layerlint needs: comments (for waivers), `#error`, and
// pragmas that are wrapped in macros. This one follows the rules of Clang's lexer for comments,
// literals and line splices. Where the text alone does not tell what the preprocessor would do, it
// records a fallback reason, and commands that reach that place go to the reference engine.
#pragma once

#include "scan/directives/Annotations.h"
#include "scan/directives/Characters.h"

namespace layerlint {

enum class DirectiveKind : uint8_t {
  Include,
  IncludeNext,
  /// Objective-C's `#import`.
  Import,
  /// C++20's `import "a.h";` and `import <a.h>;`.
  HeaderImport,
  /// `import name;` and `import :partition;`.
  ModuleImport,
  /// `module name;`, which imports the interface of its own module.
  ModuleImplementation,
  /// `export module name;`, or the declaration of a partition.
  ModuleDeclaration,
  Define,
  Undef,
  If,
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  PragmaOnce,
  /// For these two pragmas, the directive's text is the macro's name.
  PushMacro,
  PopMacro,
  /// A `#define` wraps a `push_macro` or `pop_macro` of the macro that the text names.
  MayPushMacro,
  Error,
  /// Not a real directive: it marks something that only the full preprocessor can follow. The text
  /// is the reason.
  FallBack,
  /// The text is code or a directive with words such as `once` in it. If it calls `_Pragma`, even
  /// through macros, those may be a pragma that affects includes.
  MayRunPragma,
  /// A parenthesis in code that is still open at the next directive. The text is the name before
  /// it. If that is a macro, the directive stands among its arguments, where Clang ignores some.
  OpenParenthesis,
  /// A closing parenthesis whose partner is not in the code since the last directive.
  CloseParenthesis,
};

/// Whether the directive makes its file depend on another: it is an `#include` or an import.
inline bool isInclude(DirectiveKind kind) { return kind <= DirectiveKind::ModuleImplementation; }
inline bool isCxxImport(DirectiveKind kind) {
  return kind >= DirectiveKind::HeaderImport && kind <= DirectiveKind::ModuleImplementation;
}
inline bool opensConditional(DirectiveKind kind) {
  return kind >= DirectiveKind::If && kind <= DirectiveKind::Ifndef;
}
inline bool continuesConditional(DirectiveKind kind) {
  return kind >= DirectiveKind::Elif && kind <= DirectiveKind::Else;
}

struct Directive {
  DirectiveKind kind;
  /// Code stands between this directive and the one before.
  bool followsCode;
  /// So does a directive that has no kind, such as most pragmas.
  bool followsOther;
  /// The line of the `#`.
  unsigned line;
  /// The column of the operand, or of the `#` if the operand is on a later line.
  unsigned column;
  /// Where the operand lies in `ScannedDirectives::texts`.
  unsigned textStart;
  unsigned textLength;
  /// Where the `#` lies in the source, and the line break that ends the directive. Both are 0 for
  /// what has no `#`.
  unsigned offset = 0, endOffset = 0;
};

/// Constructs whose lexing depends on the language mode. The directive scanner reads them as GNU
/// C++17 does.
struct LexicalFeatures {
  bool rawStrings : 1 = false;
  bool digitSeparators : 1 = false;
  bool digraphs : 1 = false;
  bool trigraphs : 1 = false;
  /// `//*`, which starts a block comment in C89.
  bool starredLineComments : 1 = false;
};

/// What the directive scanner found in one file.
struct ScannedDirectives {
  std::vector<Directive> directives;
  /// The operands of all directives, one after another, with line splices and comments removed.
  std::string texts;
  std::vector<AnnotationComment> annotations;
  LexicalFeatures features;
  bool endsWithCode = false, endsWithOther = false;
  /// Why every unit that enters the file needs the reference engine, whichever branches it takes.
  /// Usually empty.
  StringRef fallbackReason;

  StringRef textOf(const Directive &directive) const {
    return StringRef(texts).substr(directive.textStart, directive.textLength);
  }
};

/// `source` must have been through `normalizeSource`. The scanner relies on its terminating NUL.
ScannedDirectives scanDirectives(const std::string &source);

} // namespace layerlint
