#include "fix/StylePlan.h"

#include "findings/FindingSet.h"
#include "fix/BaselineEdit.h"
#include "fix/edit/EditedProject.h"
#include "fix/style/StyleFix.h"

#include <set>

namespace layerlint {
namespace {

/// The name of the file or folder that a filter is about.
std::string nameOfFilter(const Project &project, const LineFilter &filter) {
  const std::string path = project.snapshot().realPath(filter.path);
  return pathBelow(project.workspace().root(), path).value_or(path).str();
}

std::vector<const Finding *> findingsAt(const Project &project, const Analysis &analysis,
                                        const LineFilter &filter) {
  const std::string name = nameOfFilter(project, filter);
  std::vector<const Finding *> found;
  for (const Finding &finding : analysis.results.findings)
    if (finding.line == filter.line && finding.file == name && !finding.isAboutSuppression())
      found.push_back(&finding);
  return found;
}

Error addRepairsOf(const Project &project, const Analysis &analysis,
                   llvm::function_ref<bool(const Finding &)> isWanted, FixPlan &plan) {
  Expected<BaselineEdit> baseline = BaselineEdit::load(project, analysis);
  if (!baseline)
    return baseline.takeError();
  Expected<StyleRepairs> repairs = repairStyle(project, analysis, isWanted);
  if (!repairs)
    return repairs.takeError();
  plan.style = {repairs->repaired, std::move(repairs->kept)};
  std::ranges::move(repairs->changes, std::back_inserter(plan.changes));
  const std::optional<Analysis> &edited = repairs->edited;
  return edited ? baseline->addChange(*edited, plan.changes) : Error::success();
}

} // namespace

std::optional<std::vector<LineFilter>>
filtersForRemoval(const Project &project, const Analysis &analysis, ArrayRef<LineFilter> filters) {
  std::vector<LineFilter> left;
  for (const LineFilter &filter : filters)
    if (const std::vector<const Finding *> found = findingsAt(project, analysis, filter);
        found.empty() || !llvm::all_of(found, std::mem_fn(&Finding::isAboutStyle)))
      left.push_back(filter);
  return left.empty() && !filters.empty() ? std::nullopt : std::optional(left);
}

Error addStyleRepairs(const Project &project, const Analysis &analysis,
                      ArrayRef<LineFilter> filters, FixPlan &plan) {
  // Edits move lines, so a line that is named stands for its findings.
  Strings paths;
  std::set<FindingKey> named;
  for (const LineFilter &filter : filters) {
    if (filter.line == 0)
      paths.push_back(nameOfFilter(project, filter));
    for (const Finding *finding : findingsAt(project, analysis, filter))
      named.insert(keyOf(*finding));
  }
  auto isWanted = [&](const Finding &finding) {
    return finding.isAboutStyle() && (filters.empty() || named.contains(keyOf(finding)) ||
                                      llvm::any_of(paths, [&](StringRef path) {
                                        return path.empty() || pathBelow(path, finding.file);
                                      }));
  };
  if (llvm::none_of(analysis.results.findings, isWanted))
    return Error::success();
  if (plan.changes.empty())
    return addRepairsOf(project, analysis, isWanted, plan);
  Expected<AnalyzedProject> edited = analyzeChanged(project, plan.changes);
  return edited ? addRepairsOf(*edited->project, edited->analysis, isWanted, plan)
                : edited.takeError();
}

} // namespace layerlint
