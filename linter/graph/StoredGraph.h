// The include graph in the form that the cache keeps.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/ByteStreams.h"

#include <future>

namespace layerlint {

/// Leaves out the commands, whose lists the scanner stores anyway. A `GraphEditor` sets them.
void writeGraph(ByteWriter &out, const IncludeGraph &graph);
/// Reads on another thread. The graph's texts point into the bytes, which `owner` keeps alive.
std::future<IncludeGraph> readGraph(ByteReader in, std::shared_ptr<const void> owner,
                                    unsigned jobs);

/// See `IncludeGraph::isPartial`. `edges` are in ascending order.
void writePartialGraph(ByteWriter &out, const IncludeGraph &graph, ArrayRef<EdgeId> edges);
IncludeGraph readPartialGraph(ByteReader &in, std::shared_ptr<const void> owner);

/// For a `ByteWriter` or a `ByteReader`.
template <typename Stream, typename Annotations>
void transferAnnotations(Stream &stream, Annotations &annotations) {
  stream.list(annotations, [&](auto &annotation) {
    auto &[line, column, includeLine, text] = annotation;
    stream.fields(line, column, includeLine, text);
  });
}

} // namespace layerlint
