// Combines the values that several patterns capture into the bindings that a rule runs under.
#pragma once

#include "config/Selector.h"

#include <set>

namespace layerlint {

/// Maps a list of capture names to the tuples of values that were captured by the patterns
/// with exactly those names.
using CapturedValues = std::map<Strings, std::set<Strings>>;

/// Joins the tuples on the names that they share, like a full outer join in SQL. A tuple with no
/// partner stays as a partial binding, so that `require` still checks the files that have it.
/// Returns nothing if a join gives more than `limits::CaptureValues` bindings.
std::optional<std::vector<Binding>> joinCaptures(const CapturedValues &captured);

} // namespace layerlint
