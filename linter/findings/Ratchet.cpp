#include "findings/Ratchet.h"

#include "support/Words.h"

#include <algorithm>

namespace layerlint {
namespace {

BaselineKey keyOf(const Finding &finding) {
  if (!finding.fromPart.empty())
    return {.rule = finding.rule, .fromPart = finding.fromPart, .toPart = finding.toPart};
  return {finding.rule, finding.file, finding.target.value_or("")};
}

} // namespace

Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  Baseline baseline;
  for (const Finding &finding : findings) {
    if (finding.isHousekeeping())
      continue;
    BaselineEntry &entry = baseline[keyOf(finding)];
    entry.count = std::max(entry.count, finding.count);
    if (!finding.fromPart.empty())
      continue;
    if (finding.sources.empty())
      entry.sources.insert(finding.file);
    for (const Source &source : finding.sources)
      entry.sources.insert(graph.file(source.file).name);
  }
  return baseline;
}

Baseline pruneBaseline(const Baseline &recorded, const Baseline &current) {
  Baseline kept;
  for (const auto &[key, entry] : recorded) {
    const auto now = current.find(key);
    if (now == current.end())
      continue;
    BaselineEntry common{.count = std::min(entry.count, now->second.count)};
    std::ranges::set_intersection(entry.sources, now->second.sources,
                                  std::inserter(common.sources, common.sources.end()));
    if (!common.sources.empty() || entry.sources.empty())
      kept[key] = std::move(common);
  }
  return kept;
}

bool isKnown(const Baseline &baseline, const IncludeGraph &graph, Finding &finding) {
  const auto found = baseline.find(keyOf(finding));
  if (found == baseline.end() || finding.isHousekeeping())
    return false;
  const BaselineEntry &entry = found->second;
  if (finding.count > entry.count) {
    finding.notes.push_back("the baseline allows it " + counted(entry.count, "file"));
    return false;
  }

  std::vector<Source> added;
  Strings names;
  for (const Source &source : finding.sources) {
    const std::string &name = graph.file(source.file).name;
    if (finding.fromPart.empty() && !entry.sources.contains(name)) {
      added.push_back(source);
      names.push_back(name);
    }
  }
  if (added.empty())
    return true;
  finding.useBestRouteOf(
      SourceList(std::move(added)).withRouteSuffix(finding.sources.routeSuffix()));
  finding.notes.push_back("the baseline knows this line, but not that " + listed(names, 3) +
                          (names.size() == 1 ? " reaches it" : " reach it"));
  return false;
}

std::vector<Finding> staleEntries(const Baseline &baseline, ArrayRef<Finding> findings,
                                  StringRef baselineFile) {
  std::set<BaselineKey> present;
  for (const Finding &finding : findings)
    if (!finding.isHousekeeping())
      present.insert(keyOf(finding));

  std::vector<Finding> stale;
  for (const auto &[key, entry] : baseline) {
    if (present.contains(key))
      continue;
    const std::string subject = key.file + key.fromPart, object = key.target + key.toPart;
    stale.push_back({.rule = key.rule,
                     .kind = FindingKind::Baseline,
                     .isWarning = true,
                     .file = baselineFile.str(),
                     .line = entry.line,
                     .target = object.empty() ? std::nullopt : std::optional(object),
                     .message = "this finding no longer occurs: " + subject +
                                (object.empty() ? "" : " -> " + object),
                     .help = "run `layerlint baseline --prune`, so that it cannot come back"});
  }
  return stale;
}

} // namespace layerlint
