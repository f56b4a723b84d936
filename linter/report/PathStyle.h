#pragma once

#include "support/Basics.h"

namespace layerlint::report {

/// Writes the names of project files as seen from one folder.
class PathStyle {
public:
  /// An empty `viewpoint` gives absolute paths.
  PathStyle(StringRef root, StringRef viewpoint) : root(root), viewpoint(viewpoint) {}

  /// `name` is relative to the root, or absolute. `<leaf>` and `@build/...` stay as they are.
  std::string of(StringRef name) const;
  /// "path:line", or the path alone for line 0.
  std::string at(StringRef name, unsigned line) const;
  /// Whether `name` is a file below the viewpoint, which a CI service can therefore show.
  bool isVisible(StringRef name) const;

private:
  std::string root;
  std::string viewpoint;
};

} // namespace layerlint::report
