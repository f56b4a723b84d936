// The preprocessor does not enter a guessed header. So that routes continue through one, a unit
// also takes the lines that it would surely have taken there.
#pragma once

#include "graph/GraphEditor.h"
#include "scan/state/ScanState.h"

namespace layerlint {

/// Sets the commands of a graph whose edge groups are those of the visits. `candidates` are indices
/// into `state.units`, in ascending order, and must have each unit that takes a guessed edge. Fills
/// `record.guessingUnits`.
///
/// Returns the lines behind guesses, which count as inferred at least.
llvm::BitVector setCommands(GraphEditor &editor, const ScanState &state,
                            ArrayRef<uint32_t> candidates, AssemblyRecord &record);

} // namespace layerlint
