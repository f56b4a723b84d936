// What the style rules share with each other, and with `init`, which looks for their conventions.
#pragma once

#include "config/RuleKinds.h"
#include "graph/IncludeGraph.h"

namespace layerlint {

/// Whether the file is a header that is expected to have a guard: not a source, a template, an
/// inline file or a fragment such as a `.def` file.
bool isGuardable(const IncludeGraph &graph, FileId file);

/// A captured value as it appears in a macro: `NET_URL_PARSER` for "net/url-parser".
std::string macroTextOf(StringRef value, const GuardOptions &options);

/// The edges of one `#include` line, which has several if commands resolve it differently.
using LineEdges = SmallVector<EdgeId, 1>;

/// The file's `#include` lines that name their header literally, in their order.
std::vector<LineEdges> literalIncludesOf(const IncludeGraph &graph, FileId file);

} // namespace layerlint
