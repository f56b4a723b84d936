// Operations on paths with `/` separators. None looks at the disk.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Starts the name of a file in a build folder, so that names do not depend on where a build is.
inline constexpr StringRef BuildPrefix = "@build/";

bool isAbsolute(StringRef path);

/// Whether there is a folder above an absolute path.
bool hasParent(StringRef path);

/// `path` if it is absolute, else `folder/path`. Keeps `..`, which may cross a symlink.
std::string joinPath(StringRef folder, StringRef path);

/// Removes `.`, `..` and doubled separators.
std::string tidyPath(StringRef path);

/// `tidyPath` for the name in an `#include`, in which a backslash separates folders too.
std::string tidySpelling(StringRef spelling);

/// The part of `path` below `folder`; empty for the folder itself, nothing if it lies elsewhere.
std::optional<StringRef> pathBelow(StringRef folder, StringRef path);

/// `path` relative to `folder`, with `..` where needed. Both are absolute and normalised.
std::string relativePath(StringRef folder, StringRef path);

StringRef folderOf(StringRef path);
StringRef baseName(StringRef path);

/// The base name up to its first dot: `msg` for "app/msg.pb.h".
StringRef stemOf(StringRef path);
/// The extension includes its dot, and is empty if the name has none.
StringRef extensionOf(StringRef path);

/// Whether `path` is `tail`, or ends in `/tail`.
bool endsWithPath(StringRef path, StringRef tail);

} // namespace layerlint
