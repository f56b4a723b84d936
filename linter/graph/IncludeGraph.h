// The project's files and `#include` lines as plain data. Rules are pure functions of this graph.
#pragma once

#include "graph/SharedLayout.h"
#include "support/Paths.h"
#include "support/SharedIds.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/Allocator.h>

namespace layerlint {

using FileId = uint32_t;
using EdgeId = uint32_t;
/// The index of an `Endpoint`. The first endpoints are the files, so each `FileId` is also an
/// `EndpointId`.
using EndpointId = uint32_t;
/// A chain of edges, in which each starts at the file where the one before it ends.
using Route = SmallVector<EdgeId, 4>;

/// How sure it is that an `#include` line is compiled. The strongest evidence comes first.
enum class Evidence : uint8_t {
  /// Clang takes the line under some compile command.
  Active,
  /// Clang takes the line when a file that no compile command reaches is read with the nearest
  /// command's flags.
  Inferred,
  /// The line lies in an `#if` branch that is always skipped.
  Inactive,
};

StringRef toString(Evidence evidence);

/// A file that breaks a rule by reaching a finding's line, with its best route to that line. A file
/// that reaches the line only through another file under the same rule is not an origin. JSON and
/// the baseline call it a source.
struct Origin {
  FileId file;
  Evidence evidence;
  /// No build may be able to take any of the file's routes: each is inactive, and has two or more
  /// lines under `#if` conditions that could exclude each other.
  bool mayBeInfeasible;
  /// In an `OriginList` this lacks the list's route suffix; `OriginList::routeOf` adds it.
  Route route;

  /// Orders origins by how good an example their route is. Lower is better.
  auto rank() const { return std::tuple(evidence, mayBeInfeasible, route.size()); }
};

/// Whether a normalised spelling is absolute or starts with `..`, so that it says where a header is
/// and not what it is called.
bool isPathLikeSpelling(StringRef spelling);

enum class FileKind : uint8_t {
  Project,
  /// The file is selected by `exclude`, or lies in a build folder. Routes may end at it or pass
  /// through it, but no finding is reported in it.
  Excluded,
  /// A header that is outside the project or not found. It is named `<spelling>`, and its own edges
  /// are implicit.
  Outside,
};

/// A source comment that is addressed to layerlint, such as a waiver. `text` starts at
/// "layerlint:".
struct Annotation {
  unsigned line = 0;
  unsigned column = 0;
  /// The number of the `#include` line that the comment trails or stands above, or 0.
  unsigned includeLine = 0;
  std::string text;
};

struct File {
  std::string name;
  /// The real path. Empty for a file of kind `Outside`.
  std::string path;
  FileKind kind = FileKind::Project;
  /// False for an excluded file that nothing includes. It was not read, so its edges are unknown.
  bool scanned = true;
  /// The file has a computed include whose target is unknown.
  bool hasUnknownInclude = false;
  std::vector<Annotation> annotations;
  /// The file does not exist, but an `#include` names it by one of the project's folders, as with a
  /// header that is not generated yet. Its kind is `Excluded`.
  bool isMissing = false;
  /// For an outside or excluded header: its paths below the include folders, such as `zlib/zlib.h`
  /// for "zlib.h" or "../zlib/zlib.h". A `<...>` pattern matches these as it does the spelling.
  Strings aliases;
  /// For an outside header: the real paths of the files that its spelling leads to.
  Strings realPaths;
  /// Null if no command read the file, or if the name stands for several files.
  SharedLayout layout;

  bool isGenerated() const { return StringRef(name).starts_with(BuildPrefix); }
};

/// `Import` is C++20's import of a module or header unit. Objective-C's `#import` is an `Include`.
/// The others are the options by which a command forces a header on its source.
enum class EdgeKind : uint8_t {
  Include,
  Import,
  DashInclude,
  DashImacros,
  DashIncludePch,
  SlashFi
};

/// Empty for a line.
StringRef optionOf(EdgeKind kind);
EdgeKind kindOfOption(StringRef option);

/// "include" or "import", which messages also use as a verb.
inline StringRef toString(EdgeKind kind) { return kind == EdgeKind::Import ? "import" : "include"; }

/// The fields of an edge that searches read. They are kept apart as well, since a search of a large
/// graph spends most of its time waiting for memory.
struct Hop {
  FileId from, to;
  EndpointId endpoint;
  Evidence evidence;
  EdgeKind kind;
};

/// One `#include` or `import` line and one file that it resolves to.
struct Edge {
  FileId from = 0;
  FileId to = 0;
  unsigned line = 0;
  /// The position and length of the header's name within the line, in bytes.
  unsigned column = 0;
  unsigned length = 0;
  /// How many include lines come before this one in its file. Edits to code leave it the same.
  uint32_t position = 0;
  Evidence evidence = Evidence::Active;
  /// The header's name comes from a macro.
  bool computed = false;
  /// The name is in angle brackets, and not in quotes.
  bool isAngled = false;
  /// The header's name as it is written, without quotes or brackets, or a module's full name.
  /// The graph owns this text and those of `condition` and `otherName`.
  StringRef spelling;
  /// The `#if` lines around the include as text, without include guards. Empty if there are none.
  StringRef condition;
  /// For a line that finds a file which a build wrote. If that is generated, this is the name that
  /// it has while it is missing, such as `app/msg.pb.h` or `<version.h>`. If it copies or forwards
  /// `to`, this is its own name, and `isToCopy` is set.
  StringRef otherName;
  EndpointId endpoint = 0;
  /// Clang did not find the header. `to` is then a guess, a missing file, or a `<spelling>`.
  bool isMissing = false;
  /// `to` is the one project file that fits the name of a header that Clang did not find.
  bool isGuessed = false;
  EdgeKind kind = EdgeKind::Include;
  /// The edge is no line of the project: it is a forced include, which counts as line 1 of the
  /// source, or it lies inside an outside header.
  bool isImplicit = false;
  bool isToCopy = false;
  /// The line is under no `#if`, and has this target in all commands.
  bool isAlwaysTaken = false;
  /// The strongest evidence of a command that does not find the line's header, even if others do.
  std::optional<Evidence> missedBy;

  bool isConditional() const { return !condition.empty(); }
  Hop hop() const { return {from, to, endpoint, evidence, kind}; }
};

/// What a selector matches at the end of an edge. That is usually just the target file. But an
/// excluded or guessed file can also be selected by a spelling such as `<zlib.h>`, so each such
/// spelling is a separate endpoint. So is each `Edge::otherName`.
struct Endpoint {
  FileId file;
  /// Empty if only the file's path can be matched.
  std::string spelling;
  StringRef otherName;
};

/// The edges that one compile command takes. `IncludeGraph::edgesOf` lists them.
struct CommandEdges {
  Evidence evidence;
  /// The edges come in groups, usually those of one file. Thousands of commands take the same edges
  /// of a header, so a command stores only the ids of its groups.
  SharedIds edgeGroups;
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

/// What an `IncludeGraph` is made of. Only the code that builds, edits or stores one uses this.
struct GraphData {
  std::shared_ptr<llvm::BumpPtrAllocator> edgeTexts = std::make_shared<llvm::BumpPtrAllocator>();
  std::vector<std::shared_ptr<const void>> textOwners;
  std::vector<File> allFiles;
  std::vector<Edge> allEdges;
  std::vector<CommandEdges> allCommands;
  std::vector<TranslationUnit> allUnits;
  /// Edge group `g` is `groupedEdges[groupStarts[g]]` up to `groupedEdges[groupStarts[g + 1]]`.
  std::vector<uint32_t> groupStarts{0};
  std::vector<EdgeId> groupedEdges;
  bool lacksEdges = false;

  uint32_t addGroup(ArrayRef<EdgeId> edges) {
    llvm::append_range(groupedEdges, edges);
    groupStarts.push_back(groupedEdges.size());
    return groupStarts.size() - 2;
  }
  /// Fills `kinds`, `allEndpoints`, `hops` and `explicitCount`. Files and edges must be in order.
  void addEndpoints();
  /// Fills `firstOut`, `firstIn` and `incoming` from `hops`.
  void indexEdges();
  /// Sorts the commands, and drops those that repeat another or have no edge.
  void mergeCommands();

  std::vector<FileKind> kinds;
  std::vector<Endpoint> allEndpoints;
  std::vector<Hop> hops;
  EdgeId explicitCount = 0;
  /// The implicit edges of a file are listed at its id plus the number of files.
  std::vector<EdgeId> firstOut, firstIn, incoming;
};

/// Files are numbered in the order of their names, and edges in the order of file, line and
/// target, so nothing that is derived from ids depends on how the scan was scheduled.
///
/// Implicit edges come after all others. Only rules about forbidden routes follow them, so only the
/// functions with `all` in their name list them.
///
/// Copies share their data.
class IncludeGraph {
public:
  IncludeGraph() : IncludeGraph(GraphData()) {}
  explicit IncludeGraph(GraphData whole) : data(std::make_shared<GraphData>(std::move(whole))) {}

  ArrayRef<File> files() const { return data->allFiles; }
  ArrayRef<Edge> edges() const { return ArrayRef(data->allEdges).take_front(data->explicitCount); }
  ArrayRef<Endpoint> endpoints() const { return data->allEndpoints; }
  /// The sets of edges that commands take, with the strongest evidence first. Commands for one
  /// source that take the same edges usually share one set.
  ArrayRef<CommandEdges> commands() const { return data->allCommands; }
  /// The compile commands in the order of their databases, followed by the inferred commands.
  ArrayRef<TranslationUnit> units() const { return data->allUnits; }
  /// The edges that a command or a unit takes, in no particular order.
  std::vector<EdgeId> edgesOf(const CommandEdges &command) const;
  std::vector<EdgeId> edgesOf(const TranslationUnit &unit) const {
    return unit.edgeSet == NoId ? std::vector<EdgeId>() : edgesOf(data->allCommands[unit.edgeSet]);
  }

  /// The edges of one of the groups that `CommandEdges::edgeGroups` lists, implicit ones too.
  ArrayRef<EdgeId> edgeGroup(uint32_t id) const {
    return ArrayRef(data->groupedEdges)
        .slice(data->groupStarts[id], data->groupStarts[id + 1] - data->groupStarts[id]);
  }
  uint32_t edgeGroupCount() const { return data->groupStarts.size() - 1; }

  const File &file(FileId id) const { return data->allFiles[id]; }
  const Edge &edge(EdgeId id) const { return data->allEdges[id]; }
  const Hop &hop(EdgeId id) const { return data->hops[id]; }
  auto fileIds() const { return llvm::seq<FileId>(0, data->allFiles.size()); }
  auto edgeIds() const { return llvm::seq<EdgeId>(0, data->explicitCount); }
  auto allEdgeIds() const { return llvm::seq<EdgeId>(0, data->allEdges.size()); }

  auto edgesFrom(FileId id) const {
    return llvm::seq<EdgeId>(data->firstOut[id], data->firstOut[id + 1]);
  }
  ArrayRef<EdgeId> edgesInto(FileId id) const {
    return ArrayRef(data->incoming)
        .slice(data->firstIn[id], data->firstIn[id + 1] - data->firstIn[id]);
  }
  /// Calls `visit` with each edge, implicit ones too.
  template <typename Visit>
  void forAllEdgesFrom(FileId id, Visit visit) const {
    llvm::for_each(edgesFrom(id), visit);
    if (data->explicitCount != data->allEdges.size())
      llvm::for_each(edgesFrom(id + data->allFiles.size()), visit);
  }
  template <typename Visit>
  void forAllEdgesInto(FileId id, Visit visit) const {
    llvm::for_each(edgesInto(id), visit);
    if (data->explicitCount != data->allEdges.size())
      llvm::for_each(edgesInto(id + data->allFiles.size()), visit);
  }

  /// What findings call the edge's target. For a generated header, that is not the file's name.
  std::string targetName(const Edge &edge) const;

  /// Whether the file is in the project and not excluded. Findings are reported only in such files.
  bool isProjectFile(FileId id) const { return data->kinds[id] == FileKind::Project; }
  bool isOutside(FileId id) const { return data->kinds[id] == FileKind::Outside; }

  std::optional<FileId> find(StringRef name) const;

  /// A partial graph has every file, but only some edges, and no commands. It is for showing
  /// findings, and not for rules.
  bool isPartial() const { return data->lacksEdges; }

  /// For an edit that leaves the order of the file's lines as it was. Copies see it too.
  void moveEdge(EdgeId id, unsigned line, unsigned column, unsigned length);

  const GraphData &parts() const { return *data; }

private:
  friend class GraphEditor;

  std::shared_ptr<GraphData> data;
};

} // namespace layerlint
