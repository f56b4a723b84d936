#pragma once

#include "config/Selector.h"

#include <set>

namespace layerlint {

/// For each sorted list of capture names, the values that patterns with just those names match.
using CapturedValues = std::map<Strings, std::set<Strings>>;

/// The bindings that a rule runs under: the values joined on their shared names. A value with no
/// partner stays as a partial binding, so that `require` still looks at the files that have it.
/// Stops growing just past `limits::CaptureValues`.
std::vector<Binding> joinCaptures(const CapturedValues &captured);

} // namespace layerlint
