// Recognises the text of the pragmas that affect which files are included, wherever it stands:
// after `#pragma`, in the string of a `_Pragma`, or as an argument that a macro may turn into one.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Whether `text` starts with `once`, `push_macro`, `pop_macro`, `include_alias` or `clang module`.
bool startsLikePragma(StringRef text);

/// Whether `text` starts with such a word in pieces that `##` may join, as in `pop_, macro`.
bool startsLikePastedPragma(StringRef text);

/// A quick test on the first character, which is true wherever one of those two is.
inline bool mayStartPragma(char c) { return c == 'o' || c == 'p' || c == 'i' || c == 'c'; }

/// Passes over the blanks and block comments that the text of a pragma may start with.
StringRef skipLeadingComments(StringRef text);

/// Returns X for `push_macro("X")` and `pop_macro("X")`, whose quotes may be escaped. Empty for any
/// other text.
StringRef macroPushedBy(StringRef pragma);

} // namespace layerlint
