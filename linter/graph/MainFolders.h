#pragma once

#include "support/Basics.h"

namespace layerlint {

/// One entry under the config's `groups`. Its name and patterns may have a capture.
struct FolderGroup {
  std::string name;
  Strings patterns;
};

/// The name that is reserved for the group of tests, benchmarks and samples.
inline constexpr StringRef TestGroupName = "test-code";

/// One part of a project's architecture: a group for the config, and the files in it.
struct MainFolder {
  FolderGroup group;
  std::vector<StringRef> files;
};

/// Divides root-relative `files` as a maintainer would: by top folder, looking inside those that
/// only contain the real parts, such as src/. Sorted by path.
std::vector<MainFolder> findMainFolders(std::vector<StringRef> files);

/// Whether a root-relative folder is include/ or lies in it.
bool isPublicFolder(StringRef folder);

/// `path` as a pattern. A character that globs reserve becomes `?`, as they have no escapes.
std::string patternFor(StringRef path);

} // namespace layerlint
