#include "scan/directives/MacroDefinition.h"

#include "scan/directives/Characters.h"
#include "scan/directives/PragmaText.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

struct MacroParts {
  bool isFunctionLike = false;
  /// A final `...` counts as `__VA_ARGS__`.
  SmallVector<StringRef, 8> parameters;
  StringRef body;
};

/// Returns nothing if the list of parameters may be invalid.
std::optional<MacroParts> splitDefinition(StringRef text) {
  MacroParts macro;
  macro.isFunctionLike = text.consume_front("(");
  for (bool more = macro.isFunctionLike && !(text = skipBlanks(text)).consume_front(")"); more;) {
    StringRef parameter = leadingIdentifier(text = skipBlanks(text));
    text = skipBlanks(text.drop_front(parameter.size()));
    const bool isVariadic = text.consume_front("...");
    if (isVariadic && parameter.empty())
      parameter = "__VA_ARGS__";
    if (parameter.empty() || llvm::any_of(parameter, isBeyondAscii) ||
        llvm::is_contained(macro.parameters, parameter))
      return std::nullopt;
    macro.parameters.push_back(parameter);
    more = !(text = skipBlanks(text)).consume_front(")");
    if (more && (isVariadic || !text.consume_front(",")))
      return std::nullopt;
  }
  macro.body = skipBlanks(text);
  return macro;
}

/// Whether `##` stands at either end, where it has nothing to paste.
bool hasLoosePaste(StringRef tokens) {
  tokens = trimBlanks(tokens);
  return tokens.starts_with("##") || tokens.ends_with("##");
}

bool isLiteralPrefix(StringRef word) {
  word.consume_back("R");
  return llvm::is_contained<StringRef>({"", "L", "u", "U", "u8"}, word);
}

/// Whether each `#` operator in `body` is followed by a parameter.
bool stringizesOnlyParameters(StringRef body, const MacroParts &macro) {
  for (size_t hash = body.find('#'); hash != StringRef::npos; hash = body.find('#')) {
    body = body.drop_front(hash + 1);
    if (body.consume_front("#"))
      continue;
    const StringRef operand = leadingIdentifier(body = skipBlanks(body));
    const StringRef next = body.substr(operand.size(), 1);
    const bool startsLongerToken = next == "\\" || (next == "\"" && isLiteralPrefix(operand));
    if ((operand != "__VA_OPT__" && !llvm::is_contained(macro.parameters, operand)) ||
        startsLongerToken)
      return false;
  }
  return true;
}

/// Whether each `__VA_OPT__` in `body` has its parentheses, with no other one or loose `##` inside.
bool usesVaOptCorrectly(StringRef body) {
  constexpr StringRef Keyword = "__VA_OPT__";
  for (size_t at = body.find(Keyword); at != StringRef::npos; at = body.find(Keyword)) {
    body = skipBlanks(body.drop_front(at + Keyword.size()));
    if (!body.consume_front("("))
      return false;
    int depth = 1;
    const StringRef inside = body.take_while([&](char c) {
      depth += int(c == '(') - int(c == ')');
      return depth > 0;
    });
    if (depth > 0 || inside.contains(Keyword) || hasLoosePaste(inside))
      return false;
  }
  return true;
}

/// Mirrors the errors of Preprocessor::ReadOptionalMacroParameterListAndBody. A wrong "no" only
/// costs a fallback.
bool hasValidBody(const LogicalLine &line, const MacroParts &macro) {
  if (!macro.body.contains('#') && !macro.body.contains('%') &&
      !(macro.isFunctionLike && macro.body.contains("__VA_OPT__")))
    return true;
  const std::string code = line.withoutLiterals(macro.body);
  if (StringRef(code).contains("%:") || hasLoosePaste(code))
    return false;
  return !macro.isFunctionLike ||
         (stringizesOnlyParameters(code, macro) && usesVaOptCorrectly(code));
}

/// Notes the pragma, if any, that starts at `text` in the macro's body.
void noteWrappedPragma(StringRef text, const MacroParts &macro, ParsedDirective &parsed) {
  text = skipLeadingComments(text);
  if (text.empty() || !mayStartPragma(text.front()))
    return;
  if (!startsLikePragma(text)) {
    if (startsLikePastedPragma(text))
      parsed.fallbackReason = "a macro pastes a pragma";
    return;
  }
  const StringRef word = leadingIdentifier(text);
  const StringRef rest = skipBlanks(text.drop_front(word.size()));
  const bool isWholeArgument = rest.empty() || StringRef("\"),").contains(rest.front());
  if (const StringRef pushed = macroPushedBy(text); !pushed.empty())
    parsed.pushedMacros.push_back(pushed);
  else if (word == "once" && (!isWholeArgument || llvm::is_contained(macro.parameters, word)))
    parsed.mayHoldPragma = true; // Such as the string "once upon a time".
  else
    parsed.fallbackReason = "a macro wraps a pragma";
}

} // namespace

void checkMacroDefinition(const LogicalLine &line, StringRef afterName, ParsedDirective &parsed) {
  const std::optional<MacroParts> macro = splitDefinition(afterName);
  if (!macro || !hasValidBody(line, *macro)) {
    parsed.fallbackReason = "a #define may be invalid";
    return;
  }
  const StringRef body = macro->body;
  // As in `op##_macro(name)`, where the caller says whether to push or to pop.
  if (body.contains("##_macro(") || body.contains("## _macro("))
    parsed.fallbackReason = "a macro pastes a pragma";
  noteWrappedPragma(body, *macro, parsed);
  for (size_t at = 0; at < body.size(); ++at)
    if (body[at] == '(' || body[at] == ',' || body[at] == '"')
      noteWrappedPragma(body.drop_front(at + 1), *macro, parsed);
}

} // namespace layerlint
