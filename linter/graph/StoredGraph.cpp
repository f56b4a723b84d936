#include "graph/StoredGraph.h"

#include "support/Parallel.h"

namespace layerlint {
namespace {

// Each `transfer` function lists the fields of one type once, for both writing and reading. The
// structured bindings stop compiling when a field is added that the cache would lose.

/// Unless `isWhole`, it leaves out what only the rules need.
template <typename Stream, typename Files>
void transferFiles(Stream &stream, Files &files, bool isWhole) {
  StringRef lastName, lastPath;
  stream.list(files, [&](auto &file) {
    auto &[name, path, kind, scanned, hasUnknownInclude, annotations, isMissing, aliases, realPaths,
           layout] = file;
    stream.textAfter(lastName, name);
    stream.textAfter(lastPath, path);
    lastName = name;
    lastPath = path;
    stream.fields(kind, scanned, hasUnknownInclude, isMissing);
    if (!isWhole)
      return;
    transferAnnotations(stream, annotations);
    for (auto *texts : {&aliases, &realPaths})
      stream.list(*texts, [&](auto &text) { stream.field(text); });
    layout.transfer(stream);
  });
}

template <typename Stream, typename Stored>
void transferEdge(Stream &stream, Stored &edge) {
  auto &[from, to, line, column, length, position, evidence, computed, isAngled, spelling,
         condition, otherName, endpoint, isMissing, isGuessed, kind, isImplicit, isToCopy,
         isAlwaysTaken, missedBy] = edge;
  stream.fields(from, to, line, column, length, position, evidence, computed, isAngled, isMissing,
                isGuessed, kind, isImplicit, isToCopy, isAlwaysTaken, missedBy);
  stream.fields(spelling, condition, otherName);
}

template <typename Stream, typename Units>
void transferTranslationUnits(Stream &stream, Units &units) {
  stream.list(units, [&](auto &unit) {
    auto &[source, evidence, sourcePath, folder, output, options, edgeSet] = unit;
    stream.fields(source, evidence, sourcePath, folder, output, options);
  });
}

void writeEdges(ByteWriter &out, const IncludeGraph &graph, const auto &edges) {
  out.list(edges, [&](EdgeId id) { transferEdge(out, graph.edge(id)); });
}

void readEdges(ByteReader &in, std::vector<Edge> &edges) {
  for (uint32_t left = in.count(); left > 0; --left)
    transferEdge(in, edges.emplace_back());
}

IncludeGraph indexed(GraphData graph, std::shared_ptr<const void> owner) {
  graph.textOwners.push_back(std::move(owner));
  graph.addEndpoints();
  graph.indexEdges();
  return IncludeGraph(std::move(graph));
}

} // namespace

void writeGraph(ByteWriter &out, const IncludeGraph &graph) {
  const ArrayRef<File> files = graph.files();
  out.field(size_t(graph.allEdgeIds().size()));
  out.section([&] { transferFiles(out, files, /*isWhole=*/true); });
  writeEdges(out, graph, graph.allEdgeIds());
  const ArrayRef<TranslationUnit> units = graph.units();
  transferTranslationUnits(out, units);
  out.array(graph.parts().groupStarts);
  out.array(graph.parts().groupedEdges);
}

std::future<IncludeGraph> readGraph(ByteReader in, std::shared_ptr<const void> owner,
                                    unsigned jobs) {
  return runConcurrently(jobs, [=]() mutable {
    GraphData graph;
    // Without spare room, the first new line would move all edges.
    const auto edges = in.read<size_t>();
    graph.allEdges.reserve(edges + edges / 16);
    auto readingFiles = runConcurrently(jobs, [&, stored = in.section()]() mutable {
      transferFiles(stored, graph.allFiles, /*isWhole=*/true);
    });
    readEdges(in, graph.allEdges);
    transferTranslationUnits(in, graph.allUnits);
    in.array(graph.groupStarts);
    in.array(graph.groupedEdges);
    readingFiles.get();
    return indexed(std::move(graph), std::move(owner));
  });
}

void writePartialGraph(ByteWriter &out, const IncludeGraph &graph, ArrayRef<EdgeId> edges) {
  const ArrayRef<File> files = graph.files();
  out.bytes.reserve(out.bytes.size() + files.size() * 256);
  transferFiles(out, files, /*isWhole=*/false);
  writeEdges(out, graph, edges);
}

IncludeGraph readPartialGraph(ByteReader &in, std::shared_ptr<const void> owner) {
  GraphData graph{.lacksEdges = true};
  transferFiles(in, graph.allFiles, /*isWhole=*/false);
  readEdges(in, graph.allEdges);
  return indexed(std::move(graph), std::move(owner));
}

} // namespace layerlint
