#include "fix/BaselineEdit.h"

#include "baseline/BaselineUpdate.h"
#include "baseline/ProjectBaseline.h"
#include "support/Limits.h"

#include <functional>
#include <map>

namespace layerlint {
namespace {

std::vector<const Finding *> findingsOutside(const Baseline &baseline, const Analysis &analysis) {
  FindingFilter filter(baseline, &analysis.scan.graph);
  std::vector<const Finding *> outside;
  for (const Finding &finding : analysis.results.findings)
    if (!filter.covers(finding))
      outside.push_back(&finding);
  return outside;
}

} // namespace

Expected<BaselineEdit> BaselineEdit::load(const Project &project, const Analysis &original) {
  Expected<BaselineFile> file = loadBaseline(project);
  if (!file)
    return file.takeError();
  followRenamesIfNeeded(*file, project, original);
  return BaselineEdit(project, original, std::move(*file));
}

Baseline BaselineEdit::entriesFor(const Analysis &edited) const {
  const ArrayRef<Finding> before = original.results.findings, after = edited.results.findings;
  const Baseline kept =
      subtract(file.entries, subtract(entriesMatchedBy(original.scan.graph, before),
                                      entriesMatchedBy(edited.scan.graph, after)));

  FindingFilter filter(file.entries, &original.scan.graph);
  std::map<FindingKey, bool> wasCovered;
  for (const Finding &finding : before)
    wasCovered.try_emplace(keyOf(finding), true).first->second &= filter.covers(finding);
  std::vector<const Finding *> fixedAndCovered = addedFindings(after, before);
  std::erase_if(fixedAndCovered, [&](const Finding *finding) { return !filter.covers(*finding); });

  // A known finding can gain a source, and a fixed one can reappear in the file that it moved to.
  std::vector<Finding> inherited;
  for (const Finding *finding : findingsOutside(kept, edited)) {
    auto isOrigin = [&](const Finding *fixed) {
      return isOutdatedDocumentation(*finding) || hasSameRuleAndTarget(*fixed, *finding);
    };
    const auto known = wasCovered.find(keyOf(*finding));
    if (known != wasCovered.end() ? known->second : llvm::any_of(fixedAndCovered, isOrigin))
      inherited.push_back(*finding);
  }
  return unite(kept, recordBaseline(edited.scan.graph, inherited));
}

const Finding *BaselineEdit::firstNewFailure(const Analysis &edited) const {
  const std::vector<const Finding *> before = findingsOutside(file.entries, original);
  if (!llvm::all_of(before, std::mem_fn(&Finding::isWarning)))
    return nullptr;
  for (const Finding *finding : findingsOutside(entriesFor(edited), edited))
    if (!finding->isWarning || before.empty())
      return finding;
  return nullptr;
}

Error BaselineEdit::addChange(const Analysis &edited, std::vector<FileChange> &changes) const {
  const Baseline entries = entriesFor(edited);
  if (subtract(entries, file.entries).empty() && subtract(file.entries, entries).empty())
    return Error::success();
  const std::string path = project.baselinePath();
  Expected<StringRef> bytes = project.snapshot().read(path, limits::BaselineBytes);
  if (!bytes)
    return bytes.takeError();
  changes.push_back({path, bytes->str()});
  return formatReadableBaseline(entries, file, path).moveInto(changes.back().after);
}

} // namespace layerlint
