// The classes of characters that Clang's lexer tells apart, for reading text without the lexer.
#pragma once

#include "support/Basics.h"

#include <algorithm>

namespace layerlint {

/// Whether `c` is white space within a line.
inline bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v'; }
inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isBeyondAscii(char c) { return uint8_t(c) >= 0x80; }

/// Every byte beyond ASCII counts, though Clang accepts only letters among them.
inline bool isIdentifierChar(char c) {
  const char lower = char(c | 0x20);
  return (lower >= 'a' && lower <= 'z') || isDigit(c) || c == '_' || c == '$' || isBeyondAscii(c);
}

/// The identifier at the start of `text`, or nothing.
inline StringRef leadingIdentifier(StringRef text) {
  if (text.empty() || isDigit(text.front()))
    return text.take_front(0);
  return text.take_front(size_t(std::ranges::find_if_not(text, isIdentifierChar) - text.begin()));
}

/// As `StringRef::ltrim`, which is slower because it builds a bit set on every call.
inline StringRef skipBlanks(StringRef text) {
  while (!text.empty() && isBlank(text.front()))
    text = text.drop_front();
  return text;
}

inline StringRef trimBlanks(StringRef text) {
  while (!text.empty() && isBlank(text.back()))
    text = text.drop_back();
  return skipBlanks(text);
}

/// The length in bytes of the Unicode space at the start of `text`, such as a no-break space, or 0.
size_t unicodeSpaceLength(StringRef text);

/// Calls `visit` with each word of `text` that could be an identifier.
template <typename Visit>
void forEachIdentifier(StringRef text, Visit visit) {
  while (!(text = text.drop_until(isIdentifierChar)).empty()) {
    const StringRef word = text.take_while(isIdentifierChar);
    if (!isDigit(word.front()))
      visit(word);
    text = text.drop_front(word.size());
  }
}

} // namespace layerlint
