#include "scan/directives/PragmaText.h"

#include "scan/directives/Characters.h"

namespace layerlint {

bool startsLikePragma(StringRef text) {
  auto consumeWord = [&](StringRef word) {
    return text.starts_with(word) && leadingIdentifier(text) == word && text.consume_front(word);
  };
  if (consumeWord("clang"))
    return skipBlanks(text).starts_with("module");
  return consumeWord("once") || consumeWord("push_macro") || consumeWord("pop_macro") ||
         consumeWord("include_alias");
}

bool startsLikePastedPragma(StringRef text) {
  for (const StringRef word : {"once", "push_macro", "pop_macro", "include_alias"}) {
    size_t matched = 0;
    for (const char c : text) {
      if (c == word[matched])
        ++matched;
      else if (matched == 0 || (c != ' ' && c != '\t' && c != ',' && c != '#'))
        break;
      if (matched == word.size())
        return !text.starts_with(word);
    }
  }
  return false;
}

StringRef skipLeadingComments(StringRef text) {
  constexpr size_t LongestComment = 256;
  while ((text = skipBlanks(text)).starts_with("/*")) {
    const size_t close = text.take_front(LongestComment).find("*/", 2);
    if (close == StringRef::npos)
      break;
    text = text.drop_front(close + 2);
  }
  return text;
}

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

} // namespace layerlint
