#pragma once

#include "findings/Finding.h"

namespace layerlint {

/// The edges of a finding's route or cycle, or else its own edge, if it has one.
inline ArrayRef<EdgeId> edgesOf(const Finding &finding) {
  if (!finding.chain.empty() || finding.edge == NoId)
    return finding.chain;
  return finding.edge;
}

} // namespace layerlint
