#include "findings/FindingFilter.h"

#include "support/Words.h"

#include <algorithm>

namespace layerlint {

std::string ExtentMaker::nameOf(FileId file, const Finding &finding) const {
  const std::string &name = graph->file(file).name;
  return name == finding.file ? OwnFile.str() : storedName(name);
}

/// The first generated or outside header that the route passes through, if any.
StringRef ExtentMaker::headerOfBuildOn(ArrayRef<EdgeId> route) const {
  for (const EdgeId id : graph != nullptr ? route : ArrayRef<EdgeId>()) {
    const Edge &edge = graph->edge(id);
    const File &from = graph->file(edge.from);
    if (from.isGenerated() || from.kind == FileKind::Outside)
      return from.name;
    if (edge.isToCopy)
      return edge.otherName;
  }
  return "";
}

ExtentMaker::Sources ExtentMaker::listSources(const Finding &finding) const {
  Sources sources{.affected = finding.affected, .origins = finding.origins};
  Strings all, origins, doubtful;
  for (const FileId file : *finding.affected)
    all.push_back(nameOf(file, finding));
  for (const Origin &origin : finding.origins) {
    origins.push_back(nameOf(origin.file, finding));
    if (origin.mayBeInfeasible)
      doubtful.push_back(origins.back());
    if (sources.via.empty())
      sources.via = headerOfBuildOn(origin.route);
  }
  // A check may report an error although every route is doubtful. All sources then count as errors.
  if (doubtful.size() == origins.size())
    doubtful.clear();
  NameSetCache sets;
  sources.all = NameSet(std::move(all));
  sources.errors = sets.subtract(sources.all, NameSet(std::move(doubtful)));
  sources.indirect = sets.subtract(sources.all, NameSet(std::move(origins)));
  return sources;
}

ExtentMaker::Sources ExtentMaker::sourcesOf(const Finding &finding) {
  const ArrayRef<FileId> affected = *finding.affected;
  if (graph == nullptr || affected.empty() ||
      (affected.size() == 1 && graph->file(affected.front()).name == finding.file))
    return {ownFileOnly, ownFileOnly};
  const auto [found, isNew] =
      made.try_emplace({affected.data(), finding.origins.begin(), finding.file});
  if (isNew)
    found->second = listSources(finding);
  return found->second;
}

FindingExtent ExtentMaker::extentOf(const Finding &finding) {
  const Sources sources = sourcesOf(finding);
  return {.sources = sources.all,
          .errorSources = finding.isWarning ? NameSet() : sources.errors,
          .count = finding.limit.count,
          .via = storedName(sources.via.empty() ? headerOfBuildOn(edgesOf(finding)) : sources.via)};
}

FindingSet setOf(const IncludeGraph *graph, ArrayRef<Finding> findings) {
  ExtentMaker maker(graph);
  NameSetCache sets;
  FindingSet set;
  for (const Finding &finding : findings)
    for (const FindingKey &key : splitKeyOf(finding))
      set[key].add(maker.extentOf(finding), sets);
  return set;
}

std::optional<FindingExtent> FindingFilter::knownPartOf(const Finding &finding,
                                                        const FindingKey &key) {
  std::optional<FindingExtent> known;
  auto add = [&](const FindingKey &wanted, bool mustBeLoose) {
    const auto found = set.find(wanted);
    if (found != set.end() && (found->second.isLoose || !mustBeLoose))
      (known ? *known : known.emplace()).add(found->second, sets);
  };
  add(key, /*mustBeLoose=*/false);
  if (!key.kind.empty() && !finding.isAboutSuppression())
    add(key.withoutDetails(), /*mustBeLoose=*/true);
  if (const std::optional<FindingKey> pair = pairKeyOf(finding))
    add(*pair, /*mustBeLoose=*/false);
  if (!known)
    return known;

  // Only the route of an origin has a severity, so the other files count as errors if at all.
  NameSet indirect = maker.indirectSourcesOf(finding);
  if (!known->isLoose)
    indirect = sets.intersect(indirect, known->sources);
  known->add({indirect, indirect}, sets);
  known->isLoose = false;
  return known;
}

bool FindingFilter::isCoveredBy(const FindingExtent &known, const Finding &finding) {
  return maker.extentOf(finding).without(known, sets).sources.empty();
}

bool FindingFilter::lists(const Finding &finding) {
  return llvm::any_of(splitKeyOf(finding),
                      [&](const FindingKey &key) { return knownPartOf(finding, key); });
}

bool FindingFilter::covers(const Finding &finding) {
  return !set.empty() && llvm::all_of(splitKeyOf(finding), [&](const FindingKey &key) {
    const std::optional<FindingExtent> known = knownPartOf(finding, key);
    return known && isCoveredBy(*known, finding);
  });
}

bool FindingFilter::hides(Finding &finding) {
  if (set.empty())
    return false;
  for (const FindingKey &key : splitKeyOf(finding)) {
    const std::optional<FindingExtent> known = knownPartOf(finding, key);
    if (known && isCoveredBy(*known, finding))
      continue;
    if (known)
      explainExcess(*known, finding);
    else if (pairKeyOf(finding) && hasEntriesOfRule(set, finding.rule))
      finding.notes.push_back(name + " does not have this line from " + finding.cycle.fromPart +
                              " to " + finding.cycle.toPart);
    return false;
  }
  return true;
}

FindingSet FindingFilter::restatedFor(ArrayRef<Finding> findings) {
  FindingSet restated;
  for (const Finding &finding : findings)
    for (const FindingKey &key : splitKeyOf(finding))
      if (const std::optional<FindingExtent> known = knownPartOf(finding, key))
        restated[key].add(*known, sets);
  return restated;
}

void FindingFilter::explainExcess(const FindingExtent &known, Finding &finding) {
  if (finding.limit.count > known.count)
    return finding.notes.push_back(name + " has it with " + counted(known.count, "file"));
  const NameSet newSources = maker.extentOf(finding).without(known, sets).sources;
  showOnly(newSources, finding);
  Strings unknown = sets.subtract(newSources, known.sources).names().vec();
  std::ranges::replace(unknown, OwnFile.str(), finding.file);
  if (unknown.empty())
    finding.notes.push_back(name + " has this as a warning, and it is now an error");
  else
    finding.notes.push_back(name + " has this line, but not that " + listed(unknown, 3) +
                            (unknown.size() == 1 ? " reaches it" : " reach it"));
}

/// Takes the finding's route from the best of the new sources, if one of them is an origin.
void FindingFilter::showOnly(const NameSet &newSources, Finding &finding) {
  if (finding.origins.size() < 2 || newSources.size() == finding.affected->size())
    return;
  const Origin *best = nullptr;
  for (const Origin &origin : finding.origins)
    if ((best == nullptr || origin.rank() < best->rank()) &&
        newSources.contains(maker.nameOf(origin.file, finding)))
      best = &origin;
  if (best != nullptr)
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
