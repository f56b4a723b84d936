#pragma once

#include "drift/model/IncludeMap.h"
#include "drift/read/Doxyfile.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// Turns the paths that a Doxyfile has into real paths of this checkout.
///
/// Relative paths start in the folder where Doxygen ran. Absolute paths often come from the
/// author's machine, such as `C:/Users/pat/mill/src`. Those are moved into the project by finding
/// the end of the path that exists here.
class DoxyfilePaths {
public:
  /// `maps` are those that Doxygen made from this Doxyfile. They help to tell where it ran.
  DoxyfilePaths(const Doxyfile &doxyfile, const Workspace &workspace, ArrayRef<IncludeMap> maps);

  /// The folder where Doxygen ran.
  const std::string &workingFolder() const { return start; }

  /// Rewrites a path or pattern from the author's machine, and returns any other unchanged.
  std::string relocate(StringRef path) const;

  /// The real path of each entry of a list such as INPUT.
  Strings resolve(ArrayRef<std::string> paths) const;

private:
  size_t countInProject(ArrayRef<std::string> input) const;
  void findForeignFolder(ArrayRef<std::string> input, StringRef doxyfileFolder);

  const Workspace &workspace;
  std::string start;
  /// A folder on the author's machine, and the same folder here. Both are empty if there is none.
  std::string foreignFolder, localFolder;
};

/// Whether a path from the docs or the Doxyfile is absolute on Unix or on Windows.
bool isAbsoluteOnAnySystem(StringRef path);

} // namespace layerlint
