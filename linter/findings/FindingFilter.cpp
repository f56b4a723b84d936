#include "findings/FindingFilter.h"

#include "support/Words.h"

#include <algorithm>
#include <cassert>

namespace layerlint {

std::string ExtentMaker::nameOf(FileId file, const Finding &finding) const {
  const std::string &name = graph->file(file).name;
  return name == finding.file ? OwnFile.str() : storedName(name);
}

FindingExtent ExtentMaker::withSourcesOf(const Finding &finding) const {
  Strings all, errors;
  for (const Origin &origin : finding.origins) {
    all.push_back(nameOf(origin.file, finding));
    if (!origin.mayBeInfeasible)
      errors.push_back(all.back());
  }
  const NameSet sources(std::move(all));
  // A check may report an error although every route is doubtful. All sources then count as errors.
  const bool areAllErrors = errors.empty() || errors.size() == sources.size();
  return {sources, areAllErrors ? sources : NameSet(std::move(errors))};
}

FindingExtent ExtentMaker::extentOf(const Finding &finding) {
  const OriginList &origins = finding.origins;
  FindingExtent extent{ownFileOnly, ownFileOnly};
  if (graph != nullptr && origins.size() > 1) {
    const auto [found, isNew] = made.try_emplace({origins.begin(), finding.file});
    if (isNew)
      found->second = {origins, withSourcesOf(finding)};
    extent = found->second.second;
  } else if (graph != nullptr && !origins.empty() &&
             graph->file(origins.begin()->file).name != finding.file) {
    extent = withSourcesOf(finding);
  }
  if (finding.isWarning)
    extent.errorSources = {};
  extent.count = finding.limit.count;
  return extent;
}

FindingSet setOf(const IncludeGraph *graph, ArrayRef<Finding> findings) {
  ExtentMaker maker(graph);
  NameSetCache sets;
  FindingSet set;
  for (const Finding &finding : findings)
    set[keyOf(finding)].add(maker.extentOf(finding), sets);
  return set;
}

std::optional<FindingExtent> FindingFilter::knownPartOf(const Finding &finding) {
  std::optional<FindingExtent> known;
  if (set.empty())
    return known;
  for (const std::optional<FindingKey> &key : {std::optional(keyOf(finding)), pairKeyOf(finding)})
    if (const auto found = key ? set.find(*key) : set.end(); found != set.end())
      (known ? *known : known.emplace()).add(found->second, sets);
  return known;
}

bool FindingFilter::covers(const Finding &finding) {
  const std::optional<FindingExtent> known = knownPartOf(finding);
  return known && maker.extentOf(finding).without(*known, sets).sources.empty();
}

bool FindingFilter::hides(Finding &finding) {
  const std::optional<FindingExtent> known = knownPartOf(finding);
  if (!known) {
    if (pairKeyOf(finding) && hasEntriesOfRule(set, finding.rule))
      finding.notes.push_back(name + " does not have this line from " + finding.cycle.fromPart +
                              " to " + finding.cycle.toPart);
    return false;
  }
  const NameSet newSources = maker.extentOf(finding).without(*known, sets).sources;
  if (newSources.empty())
    return true;
  if (finding.limit.count > known->count) {
    finding.notes.push_back(name + " has it with " + counted(known->count, "file"));
    return false;
  }

  showOnly(newSources, finding);
  Strings unknown = sets.subtract(newSources, known->sources).names().vec();
  std::ranges::replace(unknown, OwnFile.str(), finding.file);
  if (unknown.empty())
    finding.notes.push_back(name + " has this as a warning, and it is now an error");
  else
    finding.notes.push_back(name + " has this line, but not that " + listed(unknown, 3) +
                            (unknown.size() == 1 ? " reaches it" : " reach it"));
  return false;
}

/// Takes the finding's route from the best of the new sources.
void FindingFilter::showOnly(const NameSet &newSources, Finding &finding) {
  if (newSources.size() >= finding.origins.size())
    return;
  const Origin *best = nullptr;
  for (const Origin &source : finding.origins)
    if ((best == nullptr || source.rank() < best->rank()) &&
        newSources.contains(maker.nameOf(source.file, finding)))
      best = &source;
  assert(best != nullptr && "the new sources are among the finding's");
  finding.useBestRouteOf(OriginList{*best}.withRouteSuffix(finding.origins.routeSuffix()));
}

std::vector<const Finding *> addedFindings(ArrayRef<Finding> before, ArrayRef<Finding> after) {
  const FindingSet known = setOf(nullptr, before);
  FindingFilter filter(known, nullptr);
  std::map<FindingKey, ptrdiff_t> unmatched;
  for (const Finding &finding : before)
    ++unmatched[keyOf(finding)];
  std::vector<const Finding *> added;
  for (const Finding &finding : after)
    if (!filter.covers(finding) || --unmatched[keyOf(finding)] < 0)
      added.push_back(&finding);
  return added;
}

} // namespace layerlint
