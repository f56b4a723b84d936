// Finds the form of `target_link_libraries` that a target uses. No property of CMake's tells it, so
// the calls are read from the project's CMake files.
#pragma once

#include "commands/cmake/CMakeTargets.h"

namespace layerlint {

class LinkCalls {
public:
  void addFile(StringRef path, StringRef text);
  bool hasCallFor(StringRef target) const { return byTarget.contains(target); }
  /// For a target that has links. `passesLinksOn` is false if its interface has none.
  LinkForm formOf(const CMakeTarget &target, bool passesLinksOn) const;

private:
  /// The form that some calls share: none if there are no calls, and `Unknown` if they differ.
  using SharedForm = std::optional<LinkForm>;

  llvm::StringMap<SharedForm> byTarget;
  /// Calls that name their target by a variable. Those of a plain `CMakeLists.txt` are taken to be
  /// for its folder's targets, and those of a function or an included file could be for any.
  llvm::StringMap<SharedForm> byFolder;
  SharedForm inHelpers;
};

} // namespace layerlint
