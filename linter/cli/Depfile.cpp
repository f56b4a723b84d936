#include "cli/Depfile.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

std::string escapedForMake(StringRef path) {
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '#')
      escaped += '\\';
    else if (c == '$')
      escaped += '$';
    escaped += c;
  }
  return escaped;
}

/// Whether the path has a character that Make reads as syntax and that CMake cannot escape. One
/// colon in a folder's name would break every later build. At the end of a name, `)` means a member
/// of an archive, and `&` a group of targets.
bool isSyntaxToMake(StringRef path) {
  path = path.drop_front(driveOf(path).size());
  return path.find_first_of("\n\r\t;:|%*?[\\") != StringRef::npos || path.ends_with(")") ||
         path.ends_with("&");
}

} // namespace

std::string formatDepfile(StringRef target, Strings prerequisites) {
  llvm::sort(prerequisites);
  prerequisites.erase(llvm::unique(prerequisites), prerequisites.end());
  std::string text = escapedForMake(target) + ":";
  const size_t count = prerequisites.size();
  llvm::erase_if(prerequisites, isSyntaxToMake);
  for (const StringRef path : prerequisites)
    text += " \\\n  " + escapedForMake(path);
  if (prerequisites.size() == count)
    return text + "\n";
  // A path that cannot be watched may change at any time, so depend on a file that never exists.
  const std::string absent = escapedForMake(target) + ".always";
  return text + " \\\n  " + absent + "\n" + absent + ":\n";
}

} // namespace layerlint
