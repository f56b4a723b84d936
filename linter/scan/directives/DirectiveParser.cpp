#include "scan/directives/DirectiveParser.h"

#include "scan/directives/Characters.h"
#include "scan/directives/MacroDefinition.h"
#include "scan/directives/PragmaText.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace layerlint {
namespace {

constexpr StringRef OddName = "a name in a directive is malformed or not in ASCII";

std::optional<DirectiveKind> kindOf(StringRef keyword) {
  return llvm::StringSwitch<std::optional<DirectiveKind>>(keyword)
      .Case("define", DirectiveKind::Define)
      .Case("endif", DirectiveKind::Endif)
      .Case("if", DirectiveKind::If)
      .Case("include", DirectiveKind::Include)
      .Case("ifdef", DirectiveKind::Ifdef)
      .Case("ifndef", DirectiveKind::Ifndef)
      .Case("else", DirectiveKind::Else)
      .Case("elif", DirectiveKind::Elif)
      .Case("undef", DirectiveKind::Undef)
      .Case("elifdef", DirectiveKind::Elifdef)
      .Case("elifndef", DirectiveKind::Elifndef)
      .Case("include_next", DirectiveKind::IncludeNext)
      .Case("import", DirectiveKind::Import)
      .Case("error", DirectiveKind::Error)
      .Default(std::nullopt);
}

/// The ASCII part of the identifier that starts some text, and what follows it.
struct LeadingWord {
  explicit LeadingWord(StringRef text) {
    size_t length = 0;
    while (length < text.size() && isIdentifierChar(text[length]) && !isBeyondAscii(text[length]))
      ++length;
    word = text.take_front(length);
    rest = text.drop_front(length);
  }

  /// Whether Clang may end the word elsewhere. That depends on the language and on Unicode's tables
  /// if a character beyond ASCII follows, written directly or as `\u00e9`.
  bool mayContinue() const {
    return !rest.empty() && (isBeyondAscii(rest.front()) || rest.front() == '\\');
  }

  StringRef word, rest;
};

ParsedDirective parsePragma(StringRef text) {
  const LeadingWord name(text);
  if (name.mayContinue())
    return {.fallbackReason = OddName};
  if (name.word == "mark")
    return {.isMessage = true};
  if (!startsLikePragma(text))
    return {.mayHoldPragma = text.contains("_Pragma") || text.contains("__pragma")};
  if (name.word == "once")
    return {DirectiveKind::PragmaOnce};
  if (name.word != "push_macro" && name.word != "pop_macro")
    return {.fallbackReason = "a pragma changes how headers are found"};

  const StringRef macro = macroPushedBy(text);
  if (macro.empty() || text.contains('\\'))
    return {.fallbackReason = "push_macro or pop_macro has a computed name"};
  return {name.word == "push_macro" ? DirectiveKind::PushMacro : DirectiveKind::PopMacro, macro};
}

/// Parses a directive whose operand starts with the name of a macro.
ParsedDirective parseMacroDirective(DirectiveKind kind, StringRef operand,
                                    const LogicalLine &line) {
  const LeadingWord name(operand);
  // Before a quote, the name may be the prefix of a literal.
  if (name.word.empty() || isDigit(name.word.front()) || name.word == "defined" ||
      name.mayContinue() || name.rest.starts_with("\"") || name.rest.starts_with("'"))
    return {kind, "", OddName};
  if (kind != DirectiveKind::Define)
    return {kind, name.word};
  ParsedDirective parsed{kind, operand};
  checkMacroDefinition(line, name.rest, parsed);
  return parsed;
}

ParsedDirective parseInclude(DirectiveKind kind, StringRef operand) {
  ParsedDirective parsed{kind, operand};
  if (!operand.starts_with("\"") && !operand.starts_with("<"))
    return parsed;
  const StringRef rest = operand.drop_front().split(operand.front() == '<' ? '>' : '"').second;
  // In C++, letters right after the closing quote can be a suffix of the string.
  if (!rest.empty() && isIdentifierChar(rest.front()))
    parsed.fallbackReason = "a header name has a suffix";
  parsed.mayHoldPragma = !rest.empty();
  return parsed;
}

ParsedDirective parseOperand(DirectiveKind kind, StringRef operand, const LogicalLine &line) {
  switch (kind) {
  case DirectiveKind::Else:
  case DirectiveKind::Endif:
    return {kind};
  case DirectiveKind::Error:
    return {.kind = kind, .isMessage = true};
  case DirectiveKind::If:
  case DirectiveKind::Elif:
    return {kind, operand};
  default:
    return isInclude(kind) ? parseInclude(kind, operand) : parseMacroDirective(kind, operand, line);
  }
}

} // namespace

std::string LogicalLine::withoutLiterals(StringRef part) const {
  std::string code = text;
  for (const auto &[offset, length] : literals)
    code.replace(offset, length, length, '"');
  return code.substr(size_t(part.data() - text.data()), part.size());
}

bool expectsHeaderName(StringRef start) {
  start = trimBlanks(start);
  if (start.consume_back("("))
    return trimBlanks(start).ends_with("__has_include") ||
           trimBlanks(start).ends_with("__has_include_next");
  const std::optional<DirectiveKind> kind = kindOf(start);
  return (kind && isInclude(*kind)) || start == "embed";
}

ParsedDirective parseDirective(const LogicalLine &line) {
  const LeadingWord keyword(trimBlanks(line.text));
  const StringRef operand = skipBlanks(keyword.rest);
  const std::optional<DirectiveKind> kind = kindOf(keyword.word);
  const bool isConditional = kind && *kind >= DirectiveKind::If && *kind <= DirectiveKind::Endif;
  if (keyword.mayContinue() && (kind || keyword.rest.starts_with("\\")))
    return {.fallbackReason = OddName, .mayBeConditional = isConditional};
  if (kind) {
    ParsedDirective parsed = parseOperand(*kind, operand, line);
    parsed.mayBeConditional = isConditional;
    return parsed;
  }
  if (keyword.word == "pragma")
    return parsePragma(operand);
  if (keyword.word == "__include_macros")
    return {.fallbackReason = "#__include_macros"};
  return {.isMessage = keyword.word == "warning"};
}

} // namespace layerlint
