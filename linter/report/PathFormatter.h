#pragma once

#include "support/Basics.h"

namespace layerlint::report {

/// Formats the names of files for output: relative to a base folder, or as absolute paths.
class PathFormatter {
public:
  /// `root` is the project's root. An empty `baseFolder` gives absolute paths.
  PathFormatter(StringRef root, StringRef baseFolder) : root(root), baseFolder(baseFolder) {}

  /// `name` is relative to the root, or absolute. Names such as `<vector>` and `@build/x.h` are no
  /// paths, and are returned unchanged.
  std::string format(StringRef name) const;
  /// Returns "path:line", or only the path if `line` is 0.
  std::string formatLocation(StringRef name, unsigned line) const;
  /// Whether `name` is a file below the base folder. A CI service can annotate only such files.
  bool isBelowBase(StringRef name) const;

private:
  std::string root;
  std::string baseFolder;
};

} // namespace layerlint::report
