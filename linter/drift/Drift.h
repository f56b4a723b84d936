// Compares the include graph with what the project's documentation says of it.
#pragma once

#include "findings/Finding.h"
#include "graph/Coverage.h"
#include "graph/Group.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// A path or glob as the config has it, relative to the root, and the line that names it.
struct NamedPath {
  std::string text;
  Location namedAt;
};

struct DriftRequest {
  const Workspace &workspace;
  const IncludeGraph &graph;
  std::vector<NamedPath> maps;
  std::optional<NamedPath> doxyfile;
  /// Given instead of `maps`.
  std::optional<NamedPath> diagram;
  ArrayRef<Group> groups;
  /// `inactive: ignore`.
  bool ignoresInactive = false;
  /// One bit for each file, set for those of a changed-file run; empty on a full run.
  llvm::BitVector changed;
  unsigned jobs = 1;
};

struct DriftOutcome {
  /// Without rule, fingerprint, waivers or baseline, which the caller applies.
  std::vector<Finding> findings;
  /// How many graphs or diagrams were compared.
  size_t maps = 0;
  /// What the maps cannot decide, one entry each. The summary counts them; `--verbose` lists them.
  std::vector<Problem> undecided;
  /// For the summary, such as documented files that have no map at all.
  std::vector<Problem> notes;
  /// Real paths of the files and folders that were read. A change to one means a full run.
  Strings pathsRead;
};

/// An error means that a map, Doxyfile or diagram is unusable.
Expected<DriftOutcome> checkDrift(const DriftRequest &request);

/// For `init`: the root-relative folder of the Doxygen output that has include graphs, and the
/// Doxyfile that made it if one is found.
struct FoundDocs {
  std::string maps;
  std::optional<std::string> doxyfile;
};
std::optional<FoundDocs> findDoxygenOutput(const Workspace &workspace);

} // namespace layerlint
