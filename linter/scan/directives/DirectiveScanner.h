// Finds the directives of a source file without tokenising its code.
//
// Clang has a scanner for this, but it misreads `%:include` and a line comment that ends in a
// backslash and a space, and it drops what layerlint needs: comments (waivers), `#error`, and the
// traces of pragmas that hide in macros. This one follows the rules of Clang's lexer for comments,
// literals and line splices, and records a doubt wherever the answer depends on more than the
// text. The fast engine hands a command that meets a doubt to the reference engine.
#pragma once

#include "support/Basics.h"

namespace layerlint {

enum class DirectiveKind : uint8_t {
  Include,
  IncludeNext,
  Import,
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
  /// The text is the macro's name.
  PushMacro,
  PopMacro,
  /// A `#define` wraps a `push_macro` or `pop_macro` of the macro that the text names.
  MayPushMacro,
  Error,
  /// Something that only the full preprocessor can follow, if it is reached. The text says what.
  FallBack,
  /// A doubt only if the text names a macro here: a call that wraps a pragma or an `#include`.
  FallBackIfMacro,
};

inline bool isInclude(DirectiveKind kind) { return kind <= DirectiveKind::Import; }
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
  /// Of the `#`.
  unsigned line;
  /// Of the operand, or of the `#` if the operand is on a later line.
  unsigned column;
  unsigned textStart;
  unsigned textLength;
};

/// Constructs that some language modes lex otherwise. The skimmer reads them as GNU C++17 does.
struct LexicalFeatures {
  bool rawStrings = false;
  bool digitSeparators = false;
  bool digraphs = false;
  bool trigraphs = false;
  /// `//*`, which starts a block comment in C89.
  bool starredLineComments = false;
};

struct AnnotationComment {
  unsigned line;
  unsigned column;
  /// The line of the directive that it trails, or for a comment that stands alone, of the first
  /// thing below it that is no comment. 0 if it trails code.
  unsigned subjectLine;
  /// From `AnnotationMark` to the end of the line.
  std::string text;
};

inline constexpr StringRef AnnotationMark = "layerlint:";

struct ScannedDirectives {
  std::vector<Directive> directives;
  /// The operands, with splices and comments removed.
  std::string texts;
  std::vector<AnnotationComment> annotations;
  LexicalFeatures features;
  bool endsWithCode = false;
  /// A doubt that holds whichever branches are taken; empty if there is none.
  StringRef fallbackReason;

  StringRef textOf(const Directive &directive) const {
    return StringRef(texts).substr(directive.textStart, directive.textLength);
  }
};

/// `source` has been through `normalizeSource`. The skimmer relies on its terminating NUL.
ScannedDirectives scanDirectives(const std::string &source);

bool isIdentifierChar(char c);

/// The identifier at the start of `text`, or nothing.
StringRef leadingIdentifier(StringRef text);

} // namespace layerlint
