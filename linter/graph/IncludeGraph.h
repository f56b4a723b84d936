// What Clang saw, as plain data. Rules are pure functions of it.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/Sequence.h>

namespace layerlint {

using FileId = uint32_t;
using EdgeId = uint32_t;
/// What a selector can name at the end of an edge. The first ones equal the file ids.
using EndpointId = uint32_t;
using Route = SmallVector<EdgeId, 4>;

/// Best first.
enum class Evidence : uint8_t {
  /// Clang takes the line under some compile command.
  Active,
  /// Clang takes it under the flags of the command nearest to a file that no command reaches.
  Inferred,
  /// It lies in a skipped `#if` branch.
  Inactive,
};

StringRef toString(Evidence evidence);

enum class FileKind : uint8_t {
  Project,
  /// Named by `exclude`, or in a build folder: a target and a way through, but never blamed.
  Excluded,
  /// A leaf, named `<spelling>`: outside the project, or not found.
  Outside,
};

/// A comment that speaks to layerlint, from its "layerlint:" on.
struct Annotation {
  unsigned line = 0;
  unsigned column = 0;
  /// The `#include` line that it stands on or above, or 0.
  unsigned includeLine = 0;
  std::string text;
};

struct File {
  std::string name;
  /// The real path; empty for a leaf.
  std::string path;
  FileKind kind = FileKind::Project;
  /// False for an excluded file that nothing reaches: its edges are unknown, not absent.
  bool scanned = true;
  /// It has a computed include whose target is unknown.
  bool hasUnknownInclude = false;
  std::vector<Annotation> annotations;
};

/// One `#include` line and one file that it resolves to.
struct Edge {
  FileId from = 0;
  FileId to = 0;
  unsigned line = 0;
  /// Of the header name, in bytes.
  unsigned column = 0;
  unsigned length = 0;
  Evidence evidence = Evidence::Active;
  /// The name comes from a macro.
  bool computed = false;
  /// Without quotes or brackets.
  std::string spelling;
  /// The `#if` lines around it, include guards aside; empty if there are none.
  std::string condition;
  EndpointId endpoint = 0;

  bool isConditional() const { return !condition.empty(); }
};

/// An excluded file can be named by its path or by a spelling, so each of its spellings is an
/// endpoint of its own.
struct Endpoint {
  FileId file;
  /// Empty where only the path can match.
  std::string spelling;
};

/// The edges that one compile command takes, in no particular order.
struct CommandEdges {
  Evidence evidence;
  std::vector<EdgeId> edges;
};

/// A compile command, or the command that was inferred for a file that no compile command reaches.
struct TranslationUnit {
  /// The source file, or `NoId` if it lies outside the project and its build folders.
  FileId source = NoId;
  /// `Active` for a compile command, and `Inferred` otherwise.
  Evidence evidence = Evidence::Active;
  /// The absolute path by which the command names its source, which may go through symlinks.
  std::string sourcePath;
  /// The working folder of a compile command.
  std::string folder;
  /// The object file as the compile database spells it. Empty if the database does not say.
  std::string output;
  /// The options to parse the source with, as an index into `ScanResult::unitOptions`.
  uint32_t options = NoId;
  /// The edges that the unit takes, as an index into `IncludeGraph::commands`. `NoId` for none.
  uint32_t edgeSet = NoId;

  /// NAME if `output` lies in `CMakeFiles/NAME.dir/`, and otherwise empty.
  StringRef cmakeTarget() const;
};

/// Files are numbered in the order of their names, and edges in the order of file, line and
/// target, so nothing that is derived from ids depends on how the scan was scheduled.
class IncludeGraph {
public:
  ArrayRef<File> files() const { return allFiles; }
  ArrayRef<Edge> edges() const { return allEdges; }
  ArrayRef<Endpoint> endpoints() const { return allEndpoints; }
  /// Equal sets are stored once.
  ArrayRef<CommandEdges> commands() const { return allCommands; }
  /// The compile commands in the order of their databases, followed by the inferred commands.
  ArrayRef<TranslationUnit> units() const { return allUnits; }
  /// The edges that a unit takes, in no particular order.
  ArrayRef<EdgeId> edgesOf(const TranslationUnit &unit) const {
    return unit.edgeSet == NoId ? ArrayRef<EdgeId>() : ArrayRef(allCommands[unit.edgeSet].edges);
  }

  const File &file(FileId id) const { return allFiles[id]; }
  const Edge &edge(EdgeId id) const { return allEdges[id]; }
  auto fileIds() const { return llvm::seq<FileId>(0, allFiles.size()); }
  auto edgeIds() const { return llvm::seq<EdgeId>(0, allEdges.size()); }

  auto edgesFrom(FileId id) const { return llvm::seq<EdgeId>(firstOut[id], firstOut[id + 1]); }
  ArrayRef<EdgeId> edgesInto(FileId id) const {
    return ArrayRef(incoming).slice(firstIn[id], firstIn[id + 1] - firstIn[id]);
  }

  /// Whether a finding may sit in the file.
  bool isBlamable(FileId id) const { return allFiles[id].kind == FileKind::Project; }

  std::optional<FileId> find(StringRef name) const;

private:
  friend class GraphBuilder;

  std::vector<File> allFiles;
  std::vector<Edge> allEdges;
  std::vector<Endpoint> allEndpoints;
  std::vector<CommandEdges> allCommands;
  std::vector<TranslationUnit> allUnits;
  std::vector<EdgeId> firstOut, firstIn, incoming;
};

} // namespace layerlint
