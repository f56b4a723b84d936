#pragma once

#include "cli/Invocation.h"

namespace layerlint {

enum class ExitCode : uint8_t { Clean = 0, Findings = 1, CannotStart = 2, Incomplete = 3 };

/// An error means `ExitCode::CannotStart`.
Expected<ExitCode> runCheck(Invocation &invocation);
Expected<ExitCode> runGraph(Invocation &invocation);
Expected<ExitCode> runWhy(Invocation &invocation);
Expected<ExitCode> runBaseline(Invocation &invocation);
Expected<ExitCode> runInit(Invocation &invocation);

} // namespace layerlint
