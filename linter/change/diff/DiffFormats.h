// The output formats of `layerlint diff`, which docs/output.md describes.
#pragma once

#include "change/diff/RevisionDiff.h"
#include "report/Report.h"

namespace layerlint {

/// With `listsAll`, no list is cut short.
std::string renderDiffText(const RevisionDiff &diff, const Folders &folders, bool listsAll,
                           bool useColour);
std::string renderDiffMarkdown(const RevisionDiff &diff, const Folders &folders, bool listsAll);
std::string renderDiffJson(const RevisionDiff &diff);

} // namespace layerlint
