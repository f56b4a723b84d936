// The files that break a rule by reaching one `#include` line.
#pragma once

#include "findings/Finding.h"

namespace layerlint {

/// What a finding says about the files that reach its line. Lines of one file share an object where
/// they can, since an umbrella header may have thousands of lines with thousands of dependents
/// each.
struct Dependents {
  /// Sorted by file.
  OriginList origins;
  /// The origin with the best route. There may be none if a line's origins all belong to another of
  /// the rule's dependencies, such as a lower layer.
  std::optional<Origin> best;
  /// The route of one affected file that is not an origin, if there is such a file.
  std::optional<Route> indirectExample;
  /// The origins, and the files that reach the line only through an origin.
  SharedIds affected;
  std::shared_ptr<const FileSet> participants;
  /// Whether all the routes above stop just before the line, so that they fit each sharing line.
  bool omitsLine = false;

  /// Completes one of the routes above, for a finding on `line`.
  Route routeTo(EdgeId line, Route route) const;
  /// Returns a copy whose routes all end with `line`, and so omit nothing.
  Dependents completedWith(EdgeId line) const;
  /// Sets `origins` and `best`. Of several entries for one file, the one with the best route stays.
  void setOrigins(std::vector<Origin> all);
  /// Roughly how much memory the lists and routes take.
  size_t sizeInBytes() const;
  /// Fills in the origins, routes, evidence and participants of a finding.
  void applyTo(Finding &finding) const;
};

/// Merges the dependents that several forbidden dependencies have found for `line`. The result can
/// be shared if each of the parts can.
Dependents mergeDependents(ArrayRef<const Dependents *> parts, EdgeId line);

} // namespace layerlint
