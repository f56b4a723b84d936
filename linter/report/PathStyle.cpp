#include "report/PathStyle.h"

#include "support/Paths.h"
#include "workspace/Workspace.h"

namespace layerlint::report {
namespace {

bool isSymbolic(StringRef name) {
  return name.empty() || name.starts_with(BuildPrefix) ||
         (name.starts_with("<") && name.ends_with(">"));
}

} // namespace

std::string PathStyle::of(StringRef name) const {
  if (isSymbolic(name))
    return name.str();
  std::string path = tidyPath(joinPath(root, name));
  // A system header reads better as /usr/include/x.h than as ../../../usr/include/x.h.
  const bool isElsewhere =
      name.starts_with("/") && !pathBelow(root, path) && !pathBelow(viewpoint, path);
  return viewpoint.empty() || isElsewhere ? path : relativePath(viewpoint, path);
}

std::string PathStyle::at(StringRef name, unsigned line) const {
  return line == 0 || name.empty() ? of(name) : of(name) + ":" + std::to_string(line);
}

bool PathStyle::isVisible(StringRef name) const {
  return !isSymbolic(name) && pathBelow(viewpoint, tidyPath(joinPath(root, name)));
}

} // namespace layerlint::report
