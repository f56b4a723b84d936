#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace layerlint {

bool isAbsolute(StringRef path) { return path.starts_with("/"); }

bool hasParent(StringRef path) { return folderOf(path).size() < path.size(); }

std::string joinPath(StringRef folder, StringRef path) {
  if (isAbsolute(path) || folder.empty())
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

std::string tidyPath(StringRef path) {
  llvm::SmallString<256> tidy(path);
  llvm::sys::path::remove_dots(tidy, /*remove_dot_dot=*/true);
  return tidy.str().str();
}

std::string tidySpelling(StringRef spelling) {
  return tidyPath(llvm::sys::path::convert_to_slash(spelling, llvm::sys::path::Style::windows));
}

std::optional<StringRef> pathBelow(StringRef folder, StringRef path) {
  if (!path.consume_front(folder))
    return std::nullopt;
  if (path.empty() || folder.ends_with("/") || path.consume_front("/"))
    return path;
  return std::nullopt;
}

std::string relativePath(StringRef folder, StringRef path) {
  std::string up;
  for (; !folder.empty(); folder = folderOf(folder), up += "../") {
    if (const std::optional<StringRef> below = pathBelow(folder, path)) {
      if (below->empty())
        return up.empty() ? "." : StringRef(up).drop_back().str();
      return up + below->str();
    }
    if (!hasParent(folder))
      break;
  }
  return path.str();
}

StringRef folderOf(StringRef path) {
  const size_t slash = path.rfind('/');
  return slash == StringRef::npos ? StringRef() : path.take_front(std::max<size_t>(slash, 1));
}

StringRef baseName(StringRef path) { return path.substr(path.rfind('/') + 1); }

StringRef stemOf(StringRef path) { return baseName(path).split('.').first; }

StringRef extensionOf(StringRef path) {
  const StringRef name = baseName(path);
  return name.substr(name.rfind('.'));
}

bool endsWithPath(StringRef path, StringRef tail) {
  return path.consume_back(tail) && (path.empty() || path.ends_with("/"));
}

} // namespace layerlint
