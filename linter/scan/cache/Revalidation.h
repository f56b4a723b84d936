#pragma once

#include "scan/state/ScanState.h"

namespace layerlint {

/// Brings a state from the cache up to date with the disk, and drops the results that no longer
/// hold. Fails if a change cannot be traced to single units; the state is then of no use.
///
/// A result is dropped if a file that it entered has other directives, or if a file has appeared
/// or gone whose base name it looked for. A new or lost folder or symlink, and any change that the
/// driver could have seen, drops everything: those are rare, and a full scan is quick.
Error revalidate(ScanState &state, unsigned jobs);

} // namespace layerlint
