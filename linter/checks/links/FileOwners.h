// Decides which CMake targets own each file. docs/links.md gives the same steps to users.
#pragma once

#include "checks/links/TargetGraph.h"
#include "graph/IncludeGraph.h"

namespace layerlint {

/// The targets that own one file, and how that is known.
struct Ownership {
  /// In the order in which they are tried.
  enum class Reason : uint8_t {
    /// The targets compile the file, directly or through a unity source.
    Compiled,
    /// It is in their file sets, `PUBLIC_HEADER` or `PRIVATE_HEADER`.
    Declared,
    /// It is among their sources, and lies beside their code or in a folder that they export.
    Listed,
    /// They compile a source that includes it and has the same stem, as x.cpp has for x.h.
    SameStem,
    /// The target alone exports the nearest exported folder, and owns all else below that.
    ExportedFolder,
    /// They own every other file in its folder whose owners are known.
    Neighbours,
    Undecided,
  };

  Reason reason = Reason::Undecided;
  TargetList owners;
  /// Targets that serve as well as an owner: those that compile the header's own source too, and
  /// libraries that export a folder above it and may own it just as well.
  TargetList otherProviders;
};

/// For each of `IncludeGraph::units`, the targets that it is compiled for. Usually there is one.
using UnitTargets = std::vector<TargetList>;

/// The source of a unit and, if that is a unity source, the sources that it includes.
SmallVector<FileId> sourcesOf(const IncludeGraph &graph, const TranslationUnit &unit);

/// The result is indexed by `FileId`.
std::vector<Ownership> findOwners(const IncludeGraph &graph, const CMakeTargets &targets,
                                  const TargetGraph &links, const UnitTargets &unitTargets);

} // namespace layerlint
