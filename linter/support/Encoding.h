// Turns the bytes of a file into text, and any bytes into valid UTF-8.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Converts UTF-16 and UTF-32 that start with a byte order mark to UTF-8, drops the mark, and turns
/// a lone CR into LF. Other bytes stay, since an `#include` must match the bytes of a file's name.
void normalizeSource(std::string &bytes);

/// `normalizeSource`, then valid UTF-8 with LF line ends.
std::string decodeText(std::string bytes);

/// Replaces each byte that is not part of a UTF-8 sequence with U+FFFD. For output only: two names
/// may give the same result.
std::string toUtf8(StringRef bytes);

} // namespace layerlint
