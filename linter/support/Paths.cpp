#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace layerlint {
namespace {

std::string withForwardSlashes(StringRef path) {
  return llvm::sys::path::convert_to_slash(path, llvm::sys::path::Style::windows);
}

std::string joinInternalPaths(StringRef folder, StringRef path) {
  if (folder.empty())
    return path.str();
  if (path.empty())
    return folder.str();
  std::string joined;
  joined.reserve(folder.size() + 1 + path.size());
  joined += folder;
  if (!folder.ends_with("/"))
    joined += '/';
  joined += path;
  return joined;
}

} // namespace

std::string internalPath(StringRef path, PathStyle style) {
  if (style == PathStyle::Posix)
    return path.str();
  std::string text = withForwardSlashes(path);
  if (text.starts_with("//?/UNC/"))
    text.erase(2, 6);
  else if (text.starts_with("//?/"))
    text.erase(0, 4);
  const StringRef drive = driveOf(text, style);
  return text.replace(0, drive.size(), drive.starts_with("/") ? drive.lower() : drive.upper());
}

StringRef driveOf(StringRef path, PathStyle style) {
  if (style == PathStyle::Posix || path.size() < 3)
    return {};
  if (llvm::isAlpha(path[0]) && path.substr(1, 2) == ":/")
    return path.take_front(3);
  const size_t share = path.starts_with("//") ? path.find('/', 2) : StringRef::npos;
  return share == StringRef::npos || share == 2 ? "" : path.take_front(path.find('/', share + 1));
}

SmallVector<StringRef, 16> segmentsOf(StringRef path, PathStyle style) {
  SmallVector<StringRef, 16> segments;
  const StringRef drive = driveOf(path, style);
  if (!drive.empty())
    segments.push_back(drive);
  path.drop_front(drive.size()).split(segments, '/');
  return segments;
}

bool isAbsolute(StringRef path, PathStyle style) {
  return path.starts_with("/") || !driveOf(path, style).empty();
}

bool hasParent(StringRef path, PathStyle style) {
  return folderOf(path, style).size() < path.size();
}

std::string joinPath(StringRef folder, StringRef path, PathStyle style) {
  if (style == PathStyle::Posix)
    return joinInternalPaths(isAbsolute(path, style) ? "" : folder, path);
  std::string internal = internalPath(path, style);
  // No name on Windows has a `<`, so such a path is that of a builtin header, and is on no drive.
  if (!driveOf(internal, style).empty() || internal.starts_with("/<"))
    return internal;
  if (const StringRef drive = driveOf(folder, style); internal.starts_with('/'))
    return drive.empty() ? internal : joinInternalPaths(drive, StringRef(internal).ltrim('/'));
  return joinInternalPaths(folder, internal);
}

std::string tidyPath(StringRef path, PathStyle style) {
  if (style == PathStyle::Windows) {
    const std::string internal = internalPath(path, style);
    const StringRef drive = driveOf(internal, style);
    if (drive.empty())
      return tidyPath(internal, PathStyle::Posix);
    const std::string below = "/" + StringRef(internal).drop_front(drive.size()).ltrim('/').str();
    return joinInternalPaths(drive, tidyPath(below, PathStyle::Posix).substr(1));
  }
  llvm::SmallString<256> tidy(path);
  llvm::sys::path::remove_dots(tidy, /*remove_dot_dot=*/true, llvm::sys::path::Style::posix);
  return tidy.str().str();
}

// A spelling may become part of a fingerprint, so the host's rules must not change it.
std::string tidySpelling(StringRef spelling) {
  return tidyPath(withForwardSlashes(spelling), PathStyle::Posix);
}

std::optional<StringRef> pathBelow(StringRef folder, StringRef path) {
  if (!path.consume_front(folder))
    return std::nullopt;
  if (path.empty() || folder.ends_with("/") || path.consume_front("/"))
    return path;
  return std::nullopt;
}

std::string relativePath(StringRef folder, StringRef path, PathStyle style) {
  std::string up;
  for (; !folder.empty(); folder = folderOf(folder, style), up += "../") {
    if (const std::optional<StringRef> below = pathBelow(folder, path)) {
      if (below->empty())
        return up.empty() ? "." : StringRef(up).drop_back().str();
      return up + below->str();
    }
    if (!hasParent(folder, style))
      break;
  }
  return path.str();
}

StringRef folderOf(StringRef path, PathStyle style) {
  const size_t slash = path.rfind('/');
  return slash == StringRef::npos
             ? StringRef()
             : path.take_front(std::max({slash, size_t{1}, driveOf(path, style).size()}));
}

StringRef baseName(StringRef path) { return path.substr(path.rfind('/') + 1); }

StringRef stemOf(StringRef path) { return baseName(path).split('.').first; }

StringRef extensionOf(StringRef path) {
  const StringRef name = baseName(path);
  return name.substr(name.rfind('.'));
}

std::string asLookedUp(StringRef path, PathStyle style) {
  if (style == PathStyle::Posix)
    return path.str();
  const std::string tidy = tidyPath(path, style);
  Strings names;
  for (const StringRef name : llvm::split(tidy, '/'))
    names.push_back((name == ".." ? name : name.rtrim(". ")).str());
  return llvm::join(names, "/");
}

StringRef withoutLeadingParents(StringRef path) {
  while (path.consume_front("../"))
    continue;
  return path;
}

bool endsWithPath(StringRef path, StringRef tail) {
  return path.consume_back(tail) && (path.empty() || path.ends_with("/"));
}

std::string uriOfPath(StringRef path, PathStyle style) {
  const StringRef drive = driveOf(path, style);
  std::string uri = drive.starts_with("/") ? "file:" : isAbsolute(path, style) ? "file://" : "";
  if (drive.ends_with(":/") && path.consume_front(drive))
    uri += "/" + drive.str();
  for (const char c : path)
    uri += llvm::isAlnum(c) || StringRef("/-._~").contains(c) ? std::string{c}
                                                              : "%" + llvm::toHex(StringRef(&c, 1));
  return uri;
}

std::optional<std::string> pathOfUri(StringRef uri, PathStyle style) {
  if (!uri.consume_front_insensitive("file:"))
    return std::nullopt;
  if (uri.starts_with("///") || uri.starts_with("//localhost/"))
    uri = uri.substr(uri.find('/', 2));
  else if (uri.starts_with("//") && style == PathStyle::Posix)
    return std::nullopt;
  std::string path;
  for (std::string byte; !uri.empty(); uri = uri.drop_front()) {
    const bool isEscape =
        uri.size() > 2 && uri.front() == '%' && llvm::tryGetFromHex(uri.substr(1, 2), byte);
    path += isEscape ? byte.front() : uri.front();
    uri = uri.drop_front(isEscape ? 2 : 0);
  }
  const bool hasDriveLetter = driveOf(StringRef(path).substr(1), style).ends_with(":/");
  path = internalPath(StringRef(path).substr(hasDriveLetter ? 1 : 0), style);
  if (!isAbsolute(path, style) || StringRef(path).contains('\0'))
    return std::nullopt;
  return path;
}

} // namespace layerlint
