#pragma once

#include "change/Change.h"
#include "cli/Invocation.h"

namespace layerlint {

enum class ExitCode : uint8_t { Clean = 0, Findings = 1, CannotStart = 2, Incomplete = 3 };

/// An error means `ExitCode::CannotStart`.
Expected<ExitCode> runCheck(Invocation &invocation);
Expected<ExitCode> runHook(Invocation &invocation);
Expected<ExitCode> runGraph(Invocation &invocation);
Expected<ExitCode> runWhy(Invocation &invocation);
Expected<ExitCode> runDiff(Invocation &invocation);
Expected<ExitCode> runBaseline(Invocation &invocation);
Expected<ExitCode> runInit(Invocation &invocation);
Expected<ExitCode> runExplain(Invocation &invocation);
Expected<ExitCode> runFix(Invocation &invocation);
Expected<ExitCode> runCost(Invocation &invocation);
Expected<ExitCode> runLsp(Invocation &invocation);

/// Returns the `FILE[:LINE]` arguments of `explain` or `fix`, with absolute paths.
std::vector<Location> lineFiltersOf(const Invocation &invocation);
/// Whether each of those is a FILE:LINE. Such a run needs no rule to find its lines.
bool namesOnlyLines(const Invocation &invocation);

/// Returns the scope that the arguments of `check` ask for.
Scope scopeInArguments(const Invocation &invocation);
/// Runs `check` with its other arguments, on the given scope. The last run of a process does not
/// free its memory.
Expected<ExitCode> runCheckOn(Invocation &invocation, Scope scope, bool isLastRun = true);

} // namespace layerlint
