#include "cli/Depfile.h"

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

} // namespace

std::string formatDepfile(StringRef target, Strings prerequisites) {
  llvm::sort(prerequisites);
  prerequisites.erase(llvm::unique(prerequisites), prerequisites.end());
  std::string text = escapedForMake(target) + ":";
  // The syntax has no way to write a line end, and a name must not be able to start a recipe.
  for (const StringRef path : prerequisites)
    if (path.find_first_of("\n\r\t;") == StringRef::npos)
      text += " \\\n  " + escapedForMake(path);
  return text + "\n";
}

} // namespace layerlint
