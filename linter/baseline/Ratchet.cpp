#include "baseline/Ratchet.h"

#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>

namespace layerlint {
namespace {

bool isBetweenParts(const Finding &finding) { return !finding.cycle.fromPart.empty(); }

BaselineKey keyOfLine(const Finding &finding) {
  return {finding.rule, storedName(finding.file), storedName(finding.target.value_or(""))};
}

BaselineKey keyOfPair(StringRef rule, StringRef fromPart, StringRef toPart) {
  return {.rule = rule.str(), .fromPart = storedName(fromPart), .toPart = storedName(toPart)};
}

BaselineKey keyOfPair(const Finding &finding) {
  return keyOfPair(finding.rule, finding.cycle.fromPart, finding.cycle.toPart);
}

/// Which entries to make for a line in a cycle between parts.
enum class CycleEntries : uint8_t { LineIfInCutElsePair, Line, LineAndPair };

Baseline recordWith(CycleEntries wanted, const IncludeGraph &graph, ArrayRef<Finding> findings) {
  EntryMaker maker(graph);
  NameSetCache sets;
  Baseline baseline;
  for (const Finding &finding : findings) {
    if (finding.isAboutSuppression())
      continue;
    const bool mayGrow = wanted == CycleEntries::LineIfInCutElsePair && !finding.cycle.isInCut &&
                         !finding.cycle.isInTiedCut;
    const BaselineKey line = keyOfLine(finding);
    BaselineEntry entry = maker.entryFor(finding);
    if (!isBetweenParts(finding) || !mayGrow)
      baseline[line].add(entry, sets);
    if (isBetweenParts(finding) && (mayGrow || wanted == CycleEntries::LineAndPair)) {
      entry.exampleFile = line.file;
      entry.exampleTarget = line.target;
      baseline[keyOfPair(finding)].add(entry, sets);
    }
  }
  return baseline;
}

} // namespace

Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  return recordWith(CycleEntries::LineIfInCutElsePair, graph, findings);
}

Baseline recordEveryFinding(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  return recordWith(CycleEntries::Line, graph, findings);
}

Baseline entriesMatchedBy(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  Baseline matched = recordWith(CycleEntries::LineAndPair, graph, findings);
  for (BaselineEntry &entry : llvm::make_second_range(matched))
    entry.errorSources = entry.sources;
  return matched;
}

Baseline entriesWithoutFinding(const Baseline &baseline, ArrayRef<Finding> findings) {
  llvm::DenseSet<const BaselineEntry *> matched;
  auto match = [&](const BaselineKey &key) {
    if (const auto found = baseline.find(key); found != baseline.end())
      matched.insert(&found->second);
  };
  for (const Finding &finding : findings) {
    if (!finding.isAboutSuppression())
      match(keyOfLine(finding));
    if (isBetweenParts(finding))
      match(keyOfPair(finding));
  }
  Baseline unmatched;
  llvm::copy_if(baseline, std::inserter(unmatched, unmatched.end()),
                [&](const auto &item) { return !matched.contains(&item.second); });
  return unmatched;
}

void updateMissingTargets(Baseline &baseline, const IncludeGraph &graph,
                          ArrayRef<Finding> findings) {
  NameSetCache sets;
  for (const Finding &finding : findings) {
    const EdgeId last = finding.chain.empty() ? finding.edge : finding.chain.back();
    if (last == NoId || !graph.edge(last).isMissing)
      continue;
    BaselineKey old = keyOfLine(finding);
    old.target = "<" + storedName(tidyPath(graph.edge(last).spelling)) + ">";
    if (const auto entry = baseline.extract(old))
      baseline[keyOfLine(finding)].add(entry.mapped(), sets);
  }
}

void updatePairsOfParts(Baseline &baseline, ArrayRef<Finding> findings) {
  std::map<BaselineKey, BaselineKey> pairOfLine, firstLineOfPair;
  for (const Finding &finding : llvm::make_filter_range(findings, isBetweenParts)) {
    const BaselineKey line = keyOfLine(finding), pair = keyOfPair(finding);
    pairOfLine.emplace(line, pair);
    firstLineOfPair.emplace(pair, line);
  }
  if (pairOfLine.empty())
    return;

  NameSetCache sets;
  Baseline pairs;
  for (const auto &[oldKey, oldEntry] : baseline) {
    if (!oldKey.isPairOfParts())
      continue;
    BaselineKey key = oldKey;
    BaselineEntry entry = oldEntry;
    const auto ofExample = pairOfLine.find({key.rule, entry.exampleFile, entry.exampleTarget});
    if (ofExample != pairOfLine.end() && !firstLineOfPair.contains(key))
      key = ofExample->second;

    const bool isExampleOfPair = ofExample != pairOfLine.end() && ofExample->second == key;
    if (const auto line = firstLineOfPair.find(key);
        line != firstLineOfPair.end() && !isExampleOfPair) {
      entry.exampleFile = line->second.file;
      entry.exampleTarget = line->second.target;
    }
    pairs[key].add(entry, sets);
  }
  std::erase_if(baseline, [](const auto &item) { return item.first.isPairOfParts(); });
  baseline.merge(pairs);
}

Baseline withLinesOfPairs(Baseline baseline, const IncludeGraph &graph,
                          ArrayRef<Finding> findings) {
  EntryMaker maker(graph);
  NameSetCache sets;
  for (const Finding &finding : llvm::make_filter_range(findings, isBetweenParts)) {
    const auto pair = baseline.find(keyOfPair(finding));
    if (pair == baseline.end())
      continue;
    BaselineEntry line = maker.entryFor(finding);
    line.errorSources = pair->second.errorSources.empty() ? NameSet() : line.sources;
    baseline[keyOfLine(finding)].add(line, sets);
  }
  return baseline;
}

std::string EntryMaker::nameOf(const Origin &source, const Finding &finding) const {
  const std::string &name = graph.file(source.file).name;
  return name == finding.file ? OwnFile.str() : storedName(name);
}

BaselineEntry EntryMaker::entryWithSourcesOf(const Finding &finding) const {
  Strings all, errors;
  for (const Origin &source : finding.origins) {
    all.push_back(nameOf(source, finding));
    if (!source.mayBeInfeasible)
      errors.push_back(all.back());
  }
  const NameSet sources(std::move(all));
  // A finding that is an error has a source that is one, whatever the check made of its routes.
  const bool areAllErrors = errors.empty() || errors.size() == sources.size();
  return {sources, areAllErrors ? sources : NameSet(std::move(errors))};
}

BaselineEntry EntryMaker::entryFor(const Finding &finding) {
  const OriginList &sources = finding.origins;
  BaselineEntry entry;
  if (sources.size() > 1) {
    const auto [found, isNew] = made.try_emplace({sources.begin(), finding.file});
    if (isNew)
      found->second = {sources, entryWithSourcesOf(finding)};
    entry = found->second.second;
  } else if (sources.empty() || graph.file(sources.begin()->file).name == finding.file) {
    entry = {ownFileOnly, ownFileOnly};
  } else {
    entry = entryWithSourcesOf(finding);
  }
  if (finding.isWarning)
    entry.errorSources = {};
  entry.count = finding.limit.count;
  return entry;
}

std::optional<BaselineEntry> BaselineFilter::knownPartOf(const Finding &finding) {
  if (baseline.empty() || finding.isAboutSuppression())
    return std::nullopt;
  std::optional<BaselineEntry> known;
  if (const auto line = baseline.find(keyOfLine(finding)); line != baseline.end())
    known = line->second;
  if (!isBetweenParts(finding))
    return known;
  if (const auto pair = baseline.find(keyOfPair(finding)); pair != baseline.end())
    (known ? *known : known.emplace()).add(pair->second, sets);
  return known;
}

bool BaselineFilter::covers(const Finding &finding) {
  const std::optional<BaselineEntry> known = knownPartOf(finding);
  return known && maker.entryFor(finding).without(*known, sets).sources.empty();
}

bool BaselineFilter::hides(Finding &finding) {
  const std::optional<BaselineEntry> known = knownPartOf(finding);
  if (!known) {
    if (isBetweenParts(finding) && hasEntriesOfRule(baseline, finding.rule))
      finding.notes.push_back(name + " does not have this line from " + finding.cycle.fromPart +
                              " to " + finding.cycle.toPart);
    return false;
  }
  const NameSet newSources = maker.entryFor(finding).without(*known, sets).sources;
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
void BaselineFilter::showOnly(const NameSet &newSources, Finding &finding) {
  if (newSources.size() >= finding.origins.size())
    return;
  const Origin *best = nullptr;
  for (const Origin &source : finding.origins)
    if ((best == nullptr || source.rank() < best->rank()) &&
        newSources.contains(maker.nameOf(source, finding)))
      best = &source;
  assert(best != nullptr && "the new sources are among the finding's");
  finding.useBestRouteOf(OriginList{*best}.withRouteSuffix(finding.origins.routeSuffix()));
}

} // namespace layerlint
