// The former name of RunSummary, which cli/ still uses.
#pragma once

#include "report/RunSummary.h"

namespace layerlint::report {

using Outcome = RunSummary;

} // namespace layerlint::report
