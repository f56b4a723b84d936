// Loads a project's CMake targets, for the rules and selectors that need them.
#pragma once

#include "checks/links/TargetModel.h"
#include "project/Project.h"

namespace layerlint {

/// Fails, and says how to make one, unless each of the project's compile databases has a
/// `layerlint-targets.json` that is up to date. `graph` is the project's.
Expected<std::unique_ptr<TargetModel>> loadTargets(const Project &project,
                                                   const IncludeGraph &graph);

/// `runRules`, with the project's targets if a rule is `links` or a selector has `@target/`.
Expected<RuleResults> runRulesWithTargets(const Project &project, RunRequest request);

/// Whether the rule's findings can depend on CMake's targets.
bool usesTargets(const Rule &rule, const Config &config);

} // namespace layerlint
