#include "report/PathFormatter.h"

#include "support/Paths.h"
#include "workspace/Workspace.h"

namespace layerlint::report {
namespace {

/// Whether `name` is empty, an outside header such as `<vector>`, or a file in a build folder.
bool isSymbolic(StringRef name) {
  return name.empty() || name.starts_with(BuildPrefix) ||
         (name.starts_with("<") && name.ends_with(">"));
}

} // namespace

std::string PathFormatter::format(StringRef name) const {
  if (isSymbolic(name))
    return name.str();
  std::string path = tidyPath(joinPath(root, name));
  // A system header is easier to read as /usr/include/x.h than as ../../../usr/include/x.h.
  const bool isElsewhere =
      isAbsolute(name) && !pathBelow(root, path) && !pathBelow(baseFolder, path);
  return baseFolder.empty() || isElsewhere ? path : relativePath(baseFolder, path);
}

std::string PathFormatter::formatLocation(StringRef name, unsigned line) const {
  return line == 0 || name.empty() ? format(name) : format(name) + ":" + std::to_string(line);
}

bool PathFormatter::isBelowBase(StringRef name) const {
  return !isSymbolic(name) && pathBelow(baseFolder, tidyPath(joinPath(root, name)));
}

} // namespace layerlint::report
