// Text as people save it, brought to the one form that the rest of layerlint reads.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Drops a byte order mark, converts UTF-16 and UTF-32, and turns a lone CR into LF. Other bytes
/// stay as they are, since an `#include` must match the bytes of a name on disk.
void normalizeSource(std::string &bytes);

/// `normalizeSource`, then valid UTF-8 with LF line ends.
std::string decodeText(std::string bytes);

/// Reads each byte that is not part of a UTF-8 sequence as Latin-1.
std::string toUtf8(StringRef bytes);

/// The inverse of `toUtf8` for text that was Latin-1 throughout.
std::string toLatin1(StringRef utf8);

bool isUtf8(StringRef bytes);

} // namespace layerlint
