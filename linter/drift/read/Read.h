// Reads the documents that a `drift` rule names into plain data.
#pragma once

#include "drift/model/Diagram.h"
#include "drift/model/DoxygenRun.h"
#include "drift/read/ResolveFile.h"

namespace layerlint {

/// Fails if a document is missing or damaged, or if no map is about a file of this project.
Expected<DoxygenDocs> readDoxygenDocs(const Workspace &workspace, const IncludeGraph &graph,
                                      ArrayRef<LocatedText> maps,
                                      const std::optional<LocatedText> &doxyfile, unsigned jobs);

/// Fails if the file is missing or damaged, or if a node of a flowchart is neither a group nor
/// ignored.
Expected<Diagram> readDiagram(const Workspace &workspace, const LocatedText &named,
                              ArrayRef<Group> groups, ArrayRef<std::string> ignoredNodes);

} // namespace layerlint
