#pragma once

#include "scan/state/ScanState.h"

#include <future>

namespace layerlint {

/// Brings a state from the cache up to date with the snapshot, and drops the unit results that are
/// no longer valid. Fails if a change cannot be traced to single units, and the state must then be
/// discarded.
///
/// A result is dropped if the directives of a file that it entered have changed, or if a file with
/// a base name that it looked for has appeared or gone. A folder or symlink that appears or goes,
/// and any change to a path that Clang's driver looked at, is not traced: such changes are rare,
/// and a full scan is quick.
///
/// The tree is up to date on return. `state.reusable` and the tables of results must be left alone
/// until the returned future is ready.
Expected<std::future<void>> revalidate(ScanState &state, unsigned jobs);

} // namespace layerlint
