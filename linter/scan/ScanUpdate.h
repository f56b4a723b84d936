// After edits to the text of sources, preprocesses the units that read them, and replaces just the
// edges that differ in the graph of the last scan. The result is what a whole scan would give.
//
// An `#include` can have effects beyond its own edge: it may bring in a header that the graph
// lacks, or reach a file that needed a unit of its own so far. An update follows none of those. It
// checks that there are none, and otherwise leaves the work to a whole scan.
#pragma once

#include "scan/assemble/GraphAssembler.h"
#include "scan/schedule/UnitRunner.h"

namespace layerlint {

/// `state` has been revalidated, and `last` is its last graph. If this returns false, `last` is of
/// no more use, and the results that were made on the way are among the `reusable` ones.
bool updateGraph(ScanState &state, const GraphInput &input, UnitRunner &runner, LastGraph &last);

} // namespace layerlint
