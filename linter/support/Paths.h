// Operations on paths. None looks at the disk.
//
// Inside layerlint a path has one form on every system: `/` separates folders, and an absolute path
// on Windows starts with a drive, as `C:/` or `//server/share`. `internalPath`, `joinPath` and
// `tidyPath` take a path in any form that the system does. The other functions need the one form.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// The system whose rules apply to a path or a command. Only tests choose another than the host's.
enum class PathStyle : uint8_t { Posix, Windows };

#ifdef _WIN32
inline constexpr PathStyle HostStyle = PathStyle::Windows;
#else
inline constexpr PathStyle HostStyle = PathStyle::Posix;
#endif
inline constexpr bool IsWindows = HostStyle == PathStyle::Windows;

/// Starts the name of a file in a build folder, so that names do not depend on where a build is.
inline constexpr StringRef BuildPrefix = "@build/";

/// On Windows: with forward slashes, without the prefix of a long path, and with a drive letter in
/// upper case, or a server and share in lower case.
std::string internalPath(StringRef path, PathStyle style = HostStyle);

/// The `C:/` or `//server/share` that starts a path on Windows. Otherwise empty.
StringRef driveOf(StringRef path, PathStyle style = HostStyle);

/// The drive, if there is one, and then the parts between slashes, empty ones included.
SmallVector<StringRef, 16> segmentsOf(StringRef path, PathStyle style = HostStyle);

bool isAbsolute(StringRef path, PathStyle style = HostStyle);

/// Whether there is a folder above an absolute path.
bool hasParent(StringRef path, PathStyle style = HostStyle);

/// `path` if it is absolute, else `folder/path`. Keeps `..`, which may cross a symlink.
std::string joinPath(StringRef folder, StringRef path, PathStyle style = HostStyle);

/// Removes `.`, `..` and doubled separators.
std::string tidyPath(StringRef path, PathStyle style = HostStyle);

/// The path as the system takes it. Windows removes `name/..`, and the dots and spaces that end a
/// name, before it looks at the disk.
std::string asLookedUp(StringRef path, PathStyle style = HostStyle);

/// `../../a/b.h` gives `a/b.h`. For a tidy path.
StringRef withoutLeadingParents(StringRef path);

/// `tidyPath` for the name in an `#include`, in which a backslash separates folders too.
std::string tidySpelling(StringRef spelling);

/// The part of `path` below `folder`; empty for the folder itself, nothing if it lies elsewhere.
std::optional<StringRef> pathBelow(StringRef folder, StringRef path);

/// `path` relative to `folder`, with `..` where needed. Both are absolute and normalised. A
/// path on another drive stays absolute.
std::string relativePath(StringRef folder, StringRef path, PathStyle style = HostStyle);

StringRef folderOf(StringRef path, PathStyle style = HostStyle);
StringRef baseName(StringRef path);

/// The base name up to its first dot: `msg` for "app/msg.pb.h".
StringRef stemOf(StringRef path);
/// The extension includes its dot, and is empty if the name has none.
StringRef extensionOf(StringRef path);

/// Whether `path` is `tail`, or ends in `/tail`.
bool endsWithPath(StringRef path, StringRef tail);

/// The `file:` URI of an absolute path, or the relative URI of a relative one.
std::string uriOfPath(StringRef path, PathStyle style = HostStyle);
/// The absolute path of a `file:` URI. Nothing for any other URI.
std::optional<std::string> pathOfUri(StringRef uri, PathStyle style = HostStyle);

} // namespace layerlint
