#include "baseline/OtherBuilds.h"

#include "graph/GraphBuilder.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Builds a graph with the files and edges of another, which keep their ids until `finish`.
class GraphVariant {
public:
  /// Copies the graph's files and lines. The new graph's command takes those that `isTaken`
  /// accepts.
  GraphVariant(const IncludeGraph &graph, llvm::function_ref<bool(const Edge &)> isTaken) {
    for (const File &file : graph.files())
      builder.addFile(file);
    for (const EdgeId id : graph.allEdgeIds())
      addEdge(graph.edge(id), isTaken(graph.edge(id)));
    // The compile commands tell which CMake target owns each file, for `@target/` selectors.
    for (const uint32_t group : llvm::seq(graph.edgeGroupCount()))
      builder.addEdgeGroup(
          llvm::to_vector(llvm::make_filter_range(graph.edgeGroup(group), [&](EdgeId id) {
            return id < graph.edges().size() && isTaken(graph.edge(id));
          })));
    for (const TranslationUnit &unit : graph.units())
      builder.addUnit(unit, unit.edgeSet == NoId ? SharedIds()
                                                 : graph.commands()[unit.edgeSet].edgeGroups);
  }

  FileId addFile(File file) { return builder.addFile(std::move(file)); }

  void addEdge(Edge edge, bool isTaken) {
    edge.evidence = isTaken ? Evidence::Active : Evidence::Inactive;
    const EdgeId id = builder.addEdge(edge);
    if (isTaken)
      taken.push_back(id);
  }

  IncludeGraph finish() {
    builder.addCommand(Evidence::Active, taken);
    return builder.finish();
  }

private:
  GraphBuilder builder;
  std::vector<EdgeId> taken;
};

bool mayBeTaken(const Edge &edge) { return edge.condition != "#if 0"; }

class LargestGraphBuilder {
public:
  LargestGraphBuilder(const IncludeGraph &graph, const FindingSet &entries)
      : graph(graph), entries(entries), named(filesNamedIn(entries)), index(graph),
        variant(graph, mayBeTaken) {
    for (const FileId id : graph.fileIds())
      addName(graph.file(id).name, id);
  }

  IncludeGraph build() {
    addMissingTargets();
    for (const Edge &edge : graph.edges())
      if (mayBeTaken(edge))
        addCandidatesFor(edge);
    anyMissing = addStandIn("any missing header");
    for (const FileId id : graph.fileIds())
      if (withUnknownHeader.contains(id) || graph.file(id).hasUnknownInclude)
        addLine(id, anyMissing, "");
    addStandInsForBuildHeaders();
    for (const auto &[key, entry] : entries)
      addRecordedLines(key, entry);
    return variant.finish();
  }

private:
  void addName(StringRef name, FileId id) {
    for (StringRef tail = name; !tail.empty(); tail = tail.split('/').second)
      filesByEnding[tail].emplace_back(name, id);
  }

  /// A target that the graph lacks may be generated, or lie in a submodule that is not checked out.
  void addMissingTargets() {
    for (const auto &[key, entry] : entries) {
      const StringRef name = key.isPairOfParts() ? entry.exampleTarget : key.target;
      if (name.empty() || index.find(name) || missingTargets.contains(name))
        continue;
      const FileKind kind = name.starts_with("<") ? FileKind::Outside : FileKind::Excluded;
      const FileId id = variant.addFile({.name = name.str(), .kind = kind, .scanned = false});
      missingTargets[name] = id;
      addName(name, id);
    }
  }

  /// Whether another search path could lead to the file. One that this build reads, and that no
  /// entry names, is taken to be a mere namesake.
  bool isAlternative(StringRef name, FileId id) const {
    return id >= graph.files().size() || named.contains(name) ||
           llvm::none_of(graph.edgesInto(id), [&](EdgeId edge) {
             return graph.edge(edge).evidence == Evidence::Active;
           });
  }

  ArrayRef<FileId> candidatesFor(const Edge &edge) {
    const auto [found, isNew] = candidates.try_emplace({edge.spelling, edge.isMissing});
    if (!isNew)
      return found->second;
    // Some search path would make the line find any file whose name ends like this.
    const std::string tidy = tidyPath(edge.spelling);
    for (const auto &[name, id] : filesByEnding.lookup(withoutLeadingParents(tidy)))
      if (edge.isMissing || isAlternative(name, id))
        found->second.push_back(id);
    return found->second;
  }

  /// Adds an edge to each other file that the line could name. A header beside its includer is
  /// found first in every build.
  void addCandidatesFor(const Edge &edge) {
    const std::string beside = joinPath(folderOf(graph.file(edge.from).path), edge.spelling);
    if (!edge.isMissing && !edge.isAngled && beside == graph.file(edge.to).path)
      return;
    bool isExplained = !edge.isMissing;
    for (const FileId id : candidatesFor(edge)) {
      Edge other = edge;
      other.to = id;
      variant.addEdge(other, /*isTaken=*/true);
      isExplained = isExplained || (id < graph.files().size() && graph.file(id).scanned);
    }
    // A missing header in a skipped branch is usually another platform's, and no project's file.
    if (!isExplained && edge.evidence != Evidence::Inactive)
      withUnknownHeader.insert(edge.from);
  }

  /// A header that no finding can be in, for includes that only another build has.
  FileId addStandIn(const Twine &name) {
    return variant.addFile(
        {.name = (BuildPrefix + "(" + name + ")").str(), .kind = FileKind::Excluded});
  }

  /// Whatever includes the header that an entry has as `via` also includes a stand-in for it.
  void addStandInsForBuildHeaders() {
    for (const FindingExtent &entry : llvm::make_second_range(entries))
      if (!entry.via.empty())
        addLine(anyMissing, standIns[entry.via] = addStandIn(entry.via), "");
    for (const EdgeId id : graph.allEdgeIds()) {
      const Edge &edge = graph.edge(id);
      for (const StringRef name : {StringRef(graph.file(edge.to).name), edge.otherName})
        if (const auto found = standIns.find(name); found != standIns.end() && mayBeTaken(edge))
          addLine(edge.from, found->second, "");
    }
  }

  void addLine(FileId from, FileId to, StringRef spelling) {
    if (addedLines.insert({from, to}).second)
      variant.addEdge({.from = from, .to = to, .spelling = spelling}, /*isTaken=*/true);
  }

  void addRecordedLines(const FindingKey &key, const FindingExtent &entry) {
    const std::string &from = key.isPairOfParts() ? entry.exampleFile : key.file;
    const std::string &to = key.isPairOfParts() ? entry.exampleTarget : key.target;
    const std::optional<FileId> file = index.find(from);
    if (!file || to.empty())
      return;
    const FileId target = index.find(to).value_or(missingTargets.lookup(to));
    const bool hasOtherSources = entry.sources.names().back() != OwnFile;
    const FileId via = entry.via.empty() ? NoId : standIns.lookup(entry.via);
    if (graph.file(*file).hasUnknownInclude || addedLines.contains({*file, via})) {
      addLine(*file, target, to);
    } else if (withUnknownHeader.contains(*file)) {
      // Only a transitive rule sees what the missing header includes, so it gets a file of its own.
      const FileId header = addStandIn("missing header of " + from);
      addLine(*file, header, "");
      addLine(header, target, to);
    }
    if (hasOtherSources || entry.isLoose)
      addLine(anyMissing, *file, from);
    if (via != NoId)
      addLine(via, target, to);
    if (via != NoId && hasOtherSources)
      addLine(via, *file, from);
  }

  const IncludeGraph &graph;
  const FindingSet &entries;
  const NameSet named;
  const StoredNameIndex index;
  GraphVariant variant;
  FileId anyMissing = NoId;
  /// Each file is listed under its name, and under what follows each slash in that.
  llvm::DenseMap<StringRef, SmallVector<std::pair<StringRef, FileId>, 1>> filesByEnding;
  /// By a line's spelling, and whether its header was missing.
  llvm::DenseMap<std::pair<StringRef, unsigned>, std::vector<FileId>> candidates;
  llvm::StringMap<FileId> missingTargets, standIns;
  /// The files that include a missing header, through which they may reach anything.
  llvm::DenseSet<FileId> withUnknownHeader;
  llvm::DenseSet<std::pair<FileId, FileId>> addedLines;
};

} // namespace

IncludeGraph largestPossibleGraph(const IncludeGraph &graph, const FindingSet &entries) {
  return LargestGraphBuilder(graph, entries).build();
}

IncludeGraph smallestPossibleGraph(const IncludeGraph &graph) {
  return GraphVariant(graph, [](const Edge &edge) { return !edge.isConditional(); }).finish();
}

} // namespace layerlint
