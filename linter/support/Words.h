// Small pieces of the sentences that layerlint prints.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// "1 file", "1,200 files". `plural` defaults to `noun` with an s.
std::string counted(size_t count, StringRef noun, StringRef plural = "");

/// "a", "a and b", or past `most` items "a, b and 3 more".
std::string listed(ArrayRef<std::string> items, size_t most = SIZE_MAX, StringRef last = "and");

std::string inQuotes(StringRef text);

std::string withoutBlanks(StringRef text);

/// The candidate that `word` is probably a misspelling of, if there is one.
std::optional<std::string> nearest(StringRef word, ArrayRef<std::string> candidates);

/// "did you mean 'x'?" if a candidate is near, else `otherwise`.
std::string suggestion(StringRef word, ArrayRef<std::string> candidates, StringRef otherwise = "");

/// One line of valid UTF-8 with no control characters, safe to show on a terminal.
std::string printable(StringRef text);

/// The 1-based line that `offset` lies on.
unsigned lineAt(StringRef text, size_t offset);

/// The text of a 1-based line, without its line end; empty past the last.
StringRef textOfLine(StringRef text, unsigned line);

} // namespace layerlint
