#pragma once

#include "scan/state/ScanState.h"

namespace layerlint {

/// Applies the changes that the table of files has seen to a state from an earlier scan: reads the
/// changed files again, and drops the results that are no longer valid. Fails if a change cannot be
/// traced to single units, and the state must then be discarded.
///
/// A result is dropped if the directives of a file that it entered have changed, or if a file with
/// a base name that it looked for has appeared or gone. A folder or symlink that appears or goes,
/// and any change to a path that Clang's driver looked at, is not traced: such changes are rare,
/// and a full scan is quick.
Error revalidate(ScanState &state, const NodeChanges &changes, unsigned jobs);

} // namespace layerlint
