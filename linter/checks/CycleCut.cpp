// Picks the fewest lines whose removal would break every cycle that an `acyclic` rule found.
#include "checks/Acyclic.h"
#include "graph/Cuts.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>

namespace layerlint {
namespace {

using CycleDependencies = ArrayRef<CycleDependency>;

/// Splits a sorted list into the runs of dependencies that have the same key.
template <class Key>
std::vector<CycleDependencies> runsOf(CycleDependencies all, Key keyOf) {
  std::vector<CycleDependencies> runs;
  for (; !all.empty(); all = all.drop_front(runs.back().size()))
    runs.push_back(
        all.take_while([&](const CycleDependency &d) { return keyOf(d) == keyOf(all.front()); }));
  return runs;
}

std::pair<uint32_t, uint32_t> endsOf(const CycleDependency &dependency) {
  return {dependency.from, dependency.to};
}

/// `pairs` has the dependencies of one cycle group, split by the pair of members that they join.
/// Each pair is one arc, weighted by its number of lines.
FeedbackArcSet cutPairs(ArrayRef<CycleDependencies> pairs, size_t &memberCount) {
  llvm::DenseMap<uint32_t, uint32_t> nodes;
  auto nodeOf = [&](uint32_t member) {
    return nodes.try_emplace(member, nodes.size()).first->second;
  };
  std::vector<WeightedArc> arcs;
  for (const CycleDependencies pair : pairs) {
    const bool mustStay = llvm::any_of(pair, [](const auto &d) { return d.finding == NoId; });
    arcs.push_back({nodeOf(pair.front().from), nodeOf(pair.front().to),
                    mustStay ? WeightedArc::Fixed : uint32_t(pair.size())});
  }
  memberCount = nodes.size();
  return minimumFeedbackArcSet(nodes.size(), arcs);
}

void markCutOfGroup(CycleDependencies group, bool isBetweenParts,
                    llvm::function_ref<std::string(uint32_t)> nameOf,
                    std::vector<Finding> &findings) {
  const auto summary = std::make_shared<CycleSummary>();
  const std::vector<CycleDependencies> pairs = runsOf(group, endsOf);
  const FeedbackArcSet cut = cutPairs(pairs, summary->memberCount);
  summary->isBetweenParts = isBetweenParts;
  summary->isExact = cut.isExact;

  for (const auto [index, dependencies] : llvm::enumerate(pairs)) {
    const auto [from, to] = endsOf(dependencies.front());
    CycleSummary::Pair pair{.from = nameOf(from), .to = nameOf(to), .isInCut = cut.isCut[index]};
    pair.reverseLines = std::ranges::equal_range(group, std::pair(to, from), {}, endsOf).size();
    for (const CycleDependency &dependency : dependencies) {
      if (dependency.finding == NoId)
        continue;
      assert(dependency.finding < findings.size());
      Finding &finding = findings[dependency.finding];
      finding.cycle.isInCut = cut.isCut[index];
      finding.cycle.isInTiedCut = cut.isTied[index];
      finding.cycle.summary = summary;
      pair.lines.push_back(finding.edge);
    }
    summary->lineCount += pair.lines.size();
    summary->cutLineCount += pair.isInCut ? pair.lines.size() : 0;
    if (!pair.lines.empty())
      summary->pairs.push_back(std::move(pair));
  }
  std::ranges::sort(summary->pairs, {}, [](const CycleSummary::Pair &pair) {
    return std::tuple(!pair.isInCut, pair.lines.size(), StringRef(pair.from), StringRef(pair.to));
  });
}

} // namespace

void markCheapestCuts(std::vector<CycleDependency> dependencies, bool isBetweenParts,
                      llvm::function_ref<std::string(uint32_t)> nameOf,
                      std::vector<Finding> &findings) {
  std::ranges::sort(dependencies, {}, [](const CycleDependency &d) {
    return std::tuple(d.group, d.from, d.to, d.finding);
  });
  for (const CycleDependencies group :
       runsOf(dependencies, [](const CycleDependency &d) { return d.group; }))
    markCutOfGroup(group, isBetweenParts, nameOf, findings);
}

} // namespace layerlint
