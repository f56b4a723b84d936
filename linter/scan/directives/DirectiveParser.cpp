#include "scan/directives/DirectiveParser.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <string_view>

namespace layerlint {
namespace {

constexpr StringRef MalformedDirective = "a directive is malformed";
constexpr StringRef WrappedPragma = "a macro wraps a pragma";

// StringRef::trim builds a bit set on every call, which shows in profiles here.
StringRef skipBlanks(StringRef text) {
  while (!text.empty() && uint8_t(text.front()) <= ' ')
    text = text.drop_front();
  return text;
}

StringRef trimBlanks(StringRef text) {
  while (!text.empty() && uint8_t(text.back()) <= ' ')
    text = text.drop_back();
  return skipBlanks(text);
}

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
      .Default(std::nullopt);
}

/// Passes over the start of the string in `_Pragma("...")`, if there is one.
StringRef skipOpeningQuote(StringRef text) {
  text = skipBlanks(text);
  return text.consume_front("\"") || text.consume_front("L\"") ? skipBlanks(text) : text;
}

/// Returns X for `push_macro("X")` and `pop_macro("X")`, whose quotes may be escaped. Empty for any
/// other pragma.
StringRef macroPushedBy(StringRef pragma) {
  auto consume = [&](StringRef token) {
    return (pragma = skipBlanks(pragma)).consume_front(token);
  };
  if (!(consume("push_macro") || consume("pop_macro")) || !consume("(") ||
      !(consume("\"") || consume("\\\"")))
    return {};
  const StringRef macro = leadingIdentifier(pragma);
  pragma = pragma.drop_front(macro.size());
  const bool isClosed = pragma.consume_front("\"") || pragma.consume_front("\\\"");
  return isClosed && consume(")") ? macro : StringRef();
}

std::optional<ParsedDirective> parsePragma(StringRef text) {
  const StringRef name = leadingIdentifier(text);
  const StringRef rest = skipBlanks(text.drop_front(name.size()));
  if (name == "once")
    return ParsedDirective{DirectiveKind::PragmaOnce};
  if (name == "include_alias" || (name == "clang" && leadingIdentifier(rest) == "module"))
    return ParsedDirective{.fallbackReason = "a pragma changes how headers are found"};
  if (name != "push_macro" && name != "pop_macro")
    return std::nullopt;

  const StringRef macro = macroPushedBy(text);
  if (macro.empty() || text.contains('\\'))
    return ParsedDirective{.fallbackReason = "push_macro or pop_macro has a computed name"};
  return ParsedDirective{name == "push_macro" ? DirectiveKind::PushMacro : DirectiveKind::PopMacro,
                         macro};
}

/// Whether Clang is sure to accept a `#define` with this text after its name. Clang ignores a
/// definition that it rejects, so `#ifdef` must not see one. A wrong "no" only costs a fallback.
bool isWellFormed(StringRef afterName) {
  SmallVector<StringRef, 8> parameters;
  StringRef body = afterName;
  const bool isFunctionLike = body.consume_front("(");
  for (bool more = isFunctionLike && !(body = skipBlanks(body)).consume_front(")"); more;) {
    const StringRef parameter = leadingIdentifier(body = skipBlanks(body));
    body = skipBlanks(body.drop_front(parameter.size()));
    const bool isVariadic = body.consume_front("...");
    if ((parameter.empty() && !isVariadic) || llvm::is_contained(parameters, parameter))
      return false;
    parameters.push_back(parameter);
    more = !(body = skipBlanks(body)).consume_front(")");
    if (more && (isVariadic || !body.consume_front(",")))
      return false;
  }
  body = skipBlanks(body);
  if (body.starts_with("##") || body.ends_with("##"))
    return false;
  if (!isFunctionLike || !body.starts_with("#"))
    return true;
  const StringRef stringized = leadingIdentifier(skipBlanks(body.drop_front()));
  return stringized.starts_with("__VA_") || llvm::is_contained(parameters, stringized);
}

void findWrappedPragmas(StringRef afterName, ParsedDirective &parsed) {
  auto inspect = [&](StringRef arguments) {
    if (!startsLikePragma(arguments))
      return;
    if (const StringRef macro = macroPushedBy(skipOpeningQuote(arguments)); !macro.empty())
      parsed.pushedMacros.push_back(macro);
    else
      parsed.fallbackReason = WrappedPragma;
  };
  const StringRef body = skipBlanks(afterName);
  if (body == "once" || body == "\"once\"")
    parsed.fallbackReason = WrappedPragma;
  inspect(body);
  // A parenthesis right after the name opens the parameters.
  const std::string_view text = afterName;
  for (size_t open = text.find('(', 1); open != StringRef::npos; open = text.find('(', open + 1))
    inspect(afterName.drop_front(open + 1));
}

ParsedDirective parseMacroDirective(DirectiveKind kind, StringRef operand) {
  const StringRef name = leadingIdentifier(operand);
  const StringRef rest = operand.drop_front(name.size());
  ParsedDirective parsed{kind, kind == DirectiveKind::Define ? operand : name};
  if (name.empty() || name == "defined" || rest.starts_with("\\") ||
      (kind == DirectiveKind::Define && !isWellFormed(rest))) {
    parsed.operand = "";
    parsed.fallbackReason = MalformedDirective;
  } else if (kind == DirectiveKind::Define) {
    findWrappedPragmas(rest, parsed);
  }
  return parsed;
}

} // namespace

bool isIncludeKeyword(StringRef word) {
  const std::optional<DirectiveKind> kind = kindOf(word);
  return kind && isInclude(*kind);
}

bool startsLikePragma(StringRef text) {
  text = skipOpeningQuote(text);
  if (text.consume_front("once")) {
    (text = skipBlanks(text)).consume_front("\"");
    return skipBlanks(text).starts_with(")");
  }
  return text.starts_with("push_macro") || text.starts_with("pop_macro") ||
         text.starts_with("include_alias");
}

std::optional<ParsedDirective> parseDirective(StringRef line) {
  line = trimBlanks(line);
  const StringRef keyword = leadingIdentifier(line);
  const StringRef operand = skipBlanks(line.drop_front(keyword.size()));
  const std::optional<DirectiveKind> kind = kindOf(keyword);
  if (!kind) {
    if (keyword == "pragma")
      return parsePragma(operand);
    if (keyword == "error")
      return ParsedDirective{.kind = DirectiveKind::Error, .isMessage = true};
    if (keyword == "warning")
      return ParsedDirective{.isMessage = true};
    if (keyword == "__include_macros")
      return ParsedDirective{.fallbackReason = "#__include_macros"};
    return std::nullopt;
  }

  switch (*kind) {
  case DirectiveKind::Else:
  case DirectiveKind::Endif:
    return ParsedDirective{kind};
  case DirectiveKind::Import:
    return ParsedDirective{kind, operand, "#import"};
  case DirectiveKind::Include:
  case DirectiveKind::IncludeNext:
  case DirectiveKind::If:
  case DirectiveKind::Elif:
    return ParsedDirective{kind, operand};
  default:
    return parseMacroDirective(*kind, operand);
  }
}

} // namespace layerlint
