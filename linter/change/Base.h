// The base of a comparison: the revision that a change started from.
#pragma once

#include "baseline/Baseline.h"
#include "change/Change.h"

namespace layerlint {

/// `project` as it is in `revision`, even if the config has moved since.
Expected<std::unique_ptr<Project>> openBase(const Project &project, const Revision &revision);

/// Judges `base` with the compile commands and CMake targets of `project`, as there are no others.
/// A folder or document that a rule names and the base lacks gives no findings.
Expected<Analysis> analyzeBase(const Project &base, const Project &project);

/// For `--frozen-baseline`: the part of the findings of `analysis` that the base of `change` also
/// has, judged by today's rules and under today's names.
Expected<FindingSet> findingsAlsoInBase(const Change &change, const Project &project,
                                        const Analysis &analysis);

} // namespace layerlint
