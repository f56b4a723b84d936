// Removes a set of lines together, or as many of them as can be verified.
//
// The checks run from the cheapest to the dearest. Each objection drops the lines that it concerns,
// and the rest start over, reusing the parses that are still valid.
#pragma once

#include "fix/LintCheck.h"

namespace layerlint {

/// What the batches of one run share.
struct BatchContext {
  const Codebase &codebase;
  const LintCheck &lint;
  /// The edits that earlier batches verified, and the lines that those remove.
  const Edits &accepted;
  ArrayRef<const FlaggedLine *> removedEarlier;
};

struct BatchResult {
  /// The lines that can go. If there are none, `edits` and `analysis` are empty.
  std::vector<const FlaggedLine *> removed;
  /// The accepted edits with those of this batch, and the analysis of the project after them.
  Edits edits;
  std::optional<Analysis> analysis;
  /// Why each other line has to stay.
  std::map<const FlaggedLine *, std::string> reasons;
  /// An objection could not be traced to a line, so it may have dropped harmless ones.
  bool droppedAll = false;
};

BatchResult fixBatch(const BatchContext &context, ArrayRef<const FlaggedLine *> lines);

} // namespace layerlint
