// The targets of a CMake build, as plain data. integrations/cmake/Targets.cmake records them.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// An index into `CMakeTargets::targets`.
using TargetId = uint32_t;
/// Sorted, and without repeats.
using TargetList = SmallVector<TargetId, 2>;

/// The two forms of `target_link_libraries`. CMake refuses a mix of them for one target.
enum class LinkForm : uint8_t { WithScope, Plain, Unknown };

/// A target's properties. Paths are absolute, and the symlinks among their folders are resolved.
/// An item under a condition that CMake could not evaluate for the script counts as present.
struct CMakeTarget {
  /// `Program` also stands for a `MODULE` library, since neither can be linked.
  enum class Type : uint8_t { Program, Library, ObjectLibrary, InterfaceLibrary };

  std::string name;
  Type type = Type::Program;
  bool isImported = false;
  /// The folder of the `CMakeLists.txt` that defines the target.
  std::string folder;
  /// The folders of its object files, one for each build. CMake tells them from version 4.2 on.
  Strings objectFolders;

  /// The targets that it links for itself, as `PRIVATE` or `PUBLIC`, or whose include folders it
  /// copies with `$<TARGET_PROPERTY>`.
  TargetList links;
  /// The targets that it passes on to its users in these two ways, as `INTERFACE` or `PUBLIC`.
  TargetList interfaceLinks;
  /// The targets that its users link without getting their headers, by `$<LINK_ONLY>`.
  TargetList linkOnlyLinks;
  /// The object libraries that it takes in, by `$<TARGET_OBJECTS>` or by linking them.
  TargetList objectLibraries;
  /// Whether it is an object library that some target takes in by linking it.
  bool isLinkedObjectLibrary = false;
  /// A generator expression among its links that layerlint cannot follow. Empty if there is none.
  std::string unknownLink;
  LinkForm linkForm = LinkForm::WithScope;

  /// `SOURCES` and `INTERFACE_SOURCES`, which may hold headers too.
  Strings listedFiles;
  /// The headers of its file sets, and its `PUBLIC_HEADER` and `PRIVATE_HEADER`. Sorted.
  Strings publicHeaders, privateHeaders;
  /// `INTERFACE_INCLUDE_DIRECTORIES`.
  Strings exportedFolders;

  bool isLibrary() const { return type != Type::Program; }
  /// Whether it is an `INTERFACE` library that does not say which headers are its own.
  bool isInterfaceWithoutFiles() const {
    return type == Type::InterfaceLibrary && listedFiles.empty() && publicHeaders.empty();
  }
};

struct CMakeTargets {
  /// Sorted by name. Custom targets are left out.
  std::vector<CMakeTarget> targets;
  /// By name, and by each alias that some target links.
  llvm::StringMap<TargetId> ids;
  /// Whether every target of the build is here. CMake hides those of a folder that is added twice.
  bool isComplete = true;
  /// The real paths of the `layerlint-targets.json` files, one for each build.
  Strings files;
  /// The real paths of the project's CMake files that defined the targets.
  Strings cmakeFiles;
  /// Those of them whose content in the revision being judged is not what CMake read.
  Strings differingFiles;

  const CMakeTarget &operator[](TargetId id) const { return targets[id]; }
  TargetId size() const { return TargetId(targets.size()); }
};

} // namespace layerlint
