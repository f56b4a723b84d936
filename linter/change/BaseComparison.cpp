#include "change/BaseComparison.h"

#include "baseline/ProjectBaseline.h"
#include "baseline/Ratchet.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace layerlint {
namespace {

/// What a full run on the base shows.
struct BaseFindings {
  Baseline ofRules;
  /// The warnings about waivers and baseline entries, which a `Baseline` cannot hold.
  std::multiset<std::string> housekeeping;
};

std::string identityOf(const Finding &finding) {
  return finding.rule + "\n" + finding.file + "\n" + finding.message;
}

Expected<BaseFindings> judgeBase(const Project &project, const Revision &revision,
                                 Baseline baseline, bool wantsStaleEntries) {
  Expected<std::unique_ptr<Project>> base = project.withRevision(revision);
  if (!base)
    return base.takeError();
  Expected<Analysis> analysis = (*base)->analyze();
  if (!analysis)
    return analysis.takeError();

  // An entry may follow a rename in the base, and no longer once the change reuses the old name.
  followRenamesIfNeeded(baseline, **base, *analysis);

  std::vector<Finding> shown;
  if (wantsStaleEntries && analysis->scan.coverage.isComplete())
    shown = warnOfStaleEntries(baseline, **base, *analysis);
  BaselineFilter known(baseline, analysis->scan.graph);
  for (Finding &finding : analysis->results.findings)
    if (!known.covers(finding))
      shown.push_back(std::move(finding));

  BaseFindings result{recordEveryFinding(analysis->scan.graph, shown)};
  for (const Finding &finding : shown)
    if (finding.isAboutSuppression())
      result.housekeeping.insert(identityOf(finding));
  return result;
}

} // namespace

Expected<NewFindings> compareWithBase(std::vector<Finding> candidates, const IncludeGraph &graph,
                                      const Project &project, const Change &change,
                                      const Baseline &baseline) {
  Expected<Revision> revision = change.base();
  if (!revision)
    return revision.takeError();
  const bool hasStaleEntries = llvm::any_of(
      candidates, [](const Finding &finding) { return finding.kind == FindingKind::Baseline; });
  BaseFindings base;
  NewFindings result;
  // The base may be unfit for the config, as when a rule names a folder that the change adds.
  if (Error error = judgeBase(project, *revision, baseline, hasStaleEntries).moveInto(base))
    result.trouble = causeOf(std::move(error));
  if (Error error = revision->readFailure())
    return error;

  BaselineFilter old(base.ofRules, graph, "the base revision");
  for (Finding &finding : candidates)
    if (finding.isAboutSuppression() ? base.housekeeping.extract(identityOf(finding)).empty()
                                     : !old.hides(finding))
      result.findings.push_back(std::move(finding));
  return result;
}

} // namespace layerlint
