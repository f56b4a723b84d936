// The findings as data, in the form that the cache keeps. Of the graph, they take along every file
// but only the edges that they name, which is all that the baseline and most reports need.
#pragma once

#include "project/Project.h"

namespace layerlint {

/// All the edges of `filesWithEdges` are stored too.
std::string encodeAnalysis(const Analysis &analysis, ArrayRef<FileId> filesWithEdges);

/// The analysis, with its findings and edges moved to the lines that they have in the edited files.
/// Nothing if it has something else in such a file, whose new line is not known.
std::optional<Analysis> decodeAnalysis(const KeptResult &kept);

} // namespace layerlint
