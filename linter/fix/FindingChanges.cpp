#include "fix/FindingChanges.h"

#include <algorithm>
#include <map>

namespace layerlint {

std::vector<const Finding *> addedFindings(ArrayRef<Finding> before, ArrayRef<Finding> after) {
  std::multimap<FindingKey, const Finding *> unmatched;
  for (const Finding &finding : before)
    unmatched.emplace(keyOf(finding), &finding);

  std::vector<const Finding *> added;
  for (const Finding &finding : after) {
    const auto [first, last] = unmatched.equal_range(keyOf(finding));
    const auto match = std::find_if(first, last, [&](const auto &entry) {
      return (finding.isWarning || !entry.second->isWarning) &&
             finding.limit.count <= entry.second->limit.count;
    });
    if (match != last)
      unmatched.erase(match);
    else
      added.push_back(&finding);
  }
  return added;
}

} // namespace layerlint
