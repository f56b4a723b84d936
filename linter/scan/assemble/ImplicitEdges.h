#pragma once

#include "scan/assemble/HeaderNames.h"

namespace layerlint {

/// Adds the edges that are no line of the project: from each source to its forced and precompiled
/// headers, and those inside outside headers. The builder must have all other edges already.
void addImplicitEdges(const GraphInput &input, const ResolutionsByFile &resolutions,
                      HeaderNames &names, GraphBuilder &builder, BuilderIds &ids);

} // namespace layerlint
