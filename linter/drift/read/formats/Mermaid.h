// Parses Mermaid flowcharts, which stand alone in a file or in the code fences of Markdown.
#pragma once

#include "drift/model/Diagram.h"

namespace layerlint {

/// Ignores other kinds of diagram. Fails with an error for each line that cannot be parsed, or if
/// the document has no flowchart.
Expected<std::vector<Flowchart>> readFlowcharts(StringRef path, StringRef original);

} // namespace layerlint
