// The findings as data, in the form that the cache keeps. Of the graph, they take along every file
// but only the edges that they name, which is all that the baseline and most reports need.
#pragma once

#include "project/Project.h"

namespace layerlint {

std::string encodeAnalysis(const Analysis &analysis);
Analysis decodeAnalysis(const std::shared_ptr<const std::string> &encoded);

} // namespace layerlint
