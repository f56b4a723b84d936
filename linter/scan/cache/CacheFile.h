// Stores a scan's state in one cache file. Its ids are those of the table of files that was stored
// with it, and Revalidation.h finds out how much of it is still true.
#pragma once

#include "scan/state/ScanState.h"
#include "workspace/CacheSlot.h"

namespace layerlint {

/// Fills a newly created state, if the file is the one that was saved as `id`. After an error, the
/// state must be discarded.
Error loadScanState(const CacheSlot &slot, uint64_t id, ScanState &state, bool needsGraph,
                    unsigned jobs);
/// For a state that has just been loaded. `bytes` are from `encodeJournal`, or null.
void loadJournal(ScanState &state, const std::shared_ptr<const std::string> &bytes);
/// Decodes what only a whole scan needs, and `loadScanState` has therefore left.
void restoreWholeState(ScanState &state, unsigned jobs);

Error saveScanState(const CacheSlot &slot, uint64_t id, ScanState &state, unsigned jobs);
/// For a state that has been loaded, and whose graph has then been edited once.
std::string encodeJournal(const ScanState &state);

} // namespace layerlint
