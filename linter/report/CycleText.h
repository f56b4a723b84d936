// Describes a cycle group as a whole: its cheapest cut, and the line counts between its parts.
#pragma once

#include "findings/Finding.h"
#include "report/FindingFormatter.h"

namespace layerlint::report {

/// One sentence on how many lines the cut has, and whether it is known to be the cheapest.
std::string describeCut(const CycleSummary &summary);

/// Words a pair's line counts, as in "2 lines, against 40 the other way".
std::string describeLineCounts(const CycleSummary::Pair &pair);

/// The text report's `cut:` lines: `describeCut`, and then each pair in the cut with its lines.
Strings cutLines(const CycleSummary &summary, const FindingFormatter &formatter, bool listsAll);

/// The text report's `pairs:` lines: the counts of the pairs of parts that are not in the cut.
Strings uncutPairLines(const CycleSummary &summary, bool listsAll);

} // namespace layerlint::report
