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
    for (const Edge &edge : graph.edges())
      addEdge(edge, isTaken(edge));
    // The compile commands tell which CMake target owns each file, for `@target/` selectors.
    for (const TranslationUnit &unit : graph.units()) {
      std::vector<EdgeId> edges = graph.edgesOf(unit);
      std::erase_if(edges, [&](EdgeId id) { return !isTaken(graph.edge(id)); });
      builder.addUnit(unit, std::vector{builder.addEdgeGroup(edges)});
    }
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

/// Whether some search path would make `#include "spelling"` find the file `name`.
bool couldName(StringRef spelling, StringRef name) {
  const std::string tidy = tidyPath(spelling);
  StringRef tail = tidy;
  while (tail.starts_with("../"))
    tail = tail.drop_front(3);
  return endsWithPath(name, tail);
}

class LargestGraphBuilder {
public:
  LargestGraphBuilder(const IncludeGraph &graph, const Baseline &entries)
      : graph(graph), entries(entries), index(graph), variant(graph, mayBeTaken) {
    for (const FileId id : graph.fileIds())
      filesByBaseName[baseName(graph.file(id).name)].emplace_back(graph.file(id).name, id);
  }

  IncludeGraph build() {
    addMissingTargets();
    for (const Edge &edge : graph.edges())
      if (edge.isMissing && mayBeTaken(edge))
        addCandidatesFor(edge);
    for (const auto &[key, entry] : entries)
      addRecordedLines(key, entry);
    return variant.finish();
  }

private:
  /// A target that the graph lacks may be generated, or lie in a submodule that is not checked out.
  void addMissingTargets() {
    for (const auto &[key, entry] : entries) {
      const StringRef name = key.isPairOfParts() ? entry.exampleTarget : key.target;
      if (name.empty() || index.find(name) || missingTargets.contains(name))
        continue;
      const FileKind kind = name.starts_with("<") ? FileKind::Outside : FileKind::Excluded;
      const FileId id = variant.addFile({.name = name.str(), .kind = kind, .scanned = false});
      missingTargets[name] = id;
      filesByBaseName[baseName(name)].emplace_back(name, id);
    }
  }

  /// Adds an edge to each file that a header which was not found could be.
  void addCandidatesFor(const Edge &edge) {
    bool isExplained = false;
    for (const auto &[name, id] : filesByBaseName.lookup(baseName(edge.spelling))) {
      if (!couldName(edge.spelling, name))
        continue;
      Edge other = edge;
      other.to = id;
      variant.addEdge(other, /*isTaken=*/true);
      isExplained = isExplained || (id < graph.files().size() && graph.file(id).scanned);
    }
    // A missing header in a skipped branch is usually another platform's, and no project's file.
    if (!isExplained && edge.evidence != Evidence::Inactive)
      withUnknownHeader.insert(edge.from);
  }

  /// Whether another build could find `target` from `file`, where this one does not.
  bool couldInclude(FileId file, StringRef target) const {
    return graph.file(file).hasUnknownInclude ||
           llvm::any_of(graph.edgesFrom(file), [&](EdgeId id) {
             const Edge &edge = graph.edge(id);
             return edge.evidence != Evidence::Active && mayBeTaken(edge) &&
                    graph.file(edge.to).name != target && couldName(edge.spelling, target);
           });
  }

  void addIfPossible(StringRef from, StringRef to) {
    const std::optional<FileId> file = index.find(from);
    if (!file || to.empty())
      return;
    const FileId target = index.find(to).value_or(missingTargets.lookup(to));
    if (couldInclude(*file, to)) {
      addLine(*file, target, to);
    } else if (withUnknownHeader.contains(*file)) {
      // Only a transitive rule sees what the missing header includes, so it gets a file of its own.
      const std::string name = "@build/missing header of " + from.str();
      const FileId header = variant.addFile({.name = name, .kind = FileKind::Excluded});
      addLine(*file, header, name);
      addLine(header, target, to);
    }
  }

  void addLine(FileId from, FileId to, StringRef spelling) {
    if (addedLines.insert({from, to}).second)
      variant.addEdge({.from = from, .to = to, .spelling = spelling}, /*isTaken=*/true);
  }

  void addRecordedLines(const FindingKey &key, const FindingExtent &entry) {
    addIfPossible(key.file, key.target);
    addIfPossible(entry.exampleFile, entry.exampleTarget);
    if (index.find(key.file) && seenSources.insert({entry.sources.identity(), key.file}).second)
      for (const std::string &source : entry.sources.names())
        addIfPossible(source, key.file);
  }

  const IncludeGraph &graph;
  const Baseline &entries;
  const StoredNameIndex index;
  GraphVariant variant;
  llvm::StringMap<SmallVector<std::pair<StringRef, FileId>, 1>> filesByBaseName;
  llvm::StringMap<FileId> missingTargets;
  /// The files that include a missing header, through which they may reach anything.
  llvm::DenseSet<FileId> withUnknownHeader;
  llvm::DenseSet<std::pair<FileId, FileId>> addedLines;
  llvm::DenseSet<std::pair<const void *, StringRef>> seenSources;
};

} // namespace

IncludeGraph largestPossibleGraph(const IncludeGraph &graph, const Baseline &entries) {
  return LargestGraphBuilder(graph, entries).build();
}

IncludeGraph smallestPossibleGraph(const IncludeGraph &graph) {
  return GraphVariant(graph, [](const Edge &edge) { return !edge.isConditional(); }).finish();
}

} // namespace layerlint
