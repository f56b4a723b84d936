#include "fix/edit/SourceLines.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace layerlint {
namespace {

bool isWholeComment(StringRef text) {
  if (text.starts_with("//"))
    return !text.ends_with("\\");
  return text.starts_with("/*") && text.size() >= 4 && text.find("*/", 2) == text.size() - 2;
}

} // namespace

SourceLines::SourceLines(StringRef text) {
  constexpr StringRef Utf8Mark = "\xEF\xBB\xBF";
  if (text.consume_front(Utf8Mark))
    mark = Utf8Mark;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    lines.push_back(text.take_front(end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    text = text.drop_front(lines.back().size());
  }
}

StringRef SourceLines::lineEndNear(unsigned line) const {
  for (line = std::clamp(line, 1U, std::max(size(), 1U)); line >= 1; --line)
    if (const StringRef end = withEnd(line).drop_front((*this)[line].size()); !end.empty())
      return end;
  return "\n";
}

bool SourceLines::isComment(unsigned line) const { return isWholeComment((*this)[line].trim()); }

StringRef SourceLines::directiveAt(unsigned line) const {
  StringRef text = (*this)[line].ltrim();
  return text.consume_front("#") ? text.ltrim().take_while(llvm::isAlpha) : "";
}

std::optional<IncludeText> parseIncludeText(StringRef line) {
  StringRef rest = line.ltrim();
  if (!rest.consume_front("#"))
    return std::nullopt;
  rest = rest.ltrim();
  if (!rest.consume_front("include"))
    return std::nullopt;
  rest = rest.ltrim();
  if (!rest.starts_with("\"") && !rest.starts_with("<"))
    return std::nullopt;
  const size_t close = rest.find(rest.front() == '<' ? '>' : '"', 1);
  if (close == StringRef::npos)
    return std::nullopt;
  const StringRef comment = rest.drop_front(close + 1).trim();
  if (!comment.empty() && !isWholeComment(comment))
    return std::nullopt;
  return IncludeText{line.drop_back(rest.size()), rest.take_front(close + 1)};
}

} // namespace layerlint
