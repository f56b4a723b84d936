#include "baseline/BaselineUpdate.h"

#include "baseline/OtherBuilds.h"
#include "baseline/ProjectBaseline.h"
#include "support/AtomicFile.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

/// Unset if there is no such file, or it cannot be read.
std::optional<std::string> currentBaselineText(const Project &project) {
  return llvm::expectedToOptional(
      project.snapshot().readText(project.baselinePath(), limits::BaselineBytes));
}

/// The config may come from a stranger, and must not be able to choose any file to be overwritten.
/// A damaged baseline may be replaced.
Error confirmBaselineIsWritable(const Project &project, bool isReadable) {
  const std::string path = project.baselinePath();
  const std::string name = relativePath(project.options().root, path);
  const std::optional<LocatedText> &named = project.config().baseline;
  const Location location = named ? named->location : Location{path};
  if (project.snapshot().kindAt(path) == EntryKind::Absent) {
    const std::optional<StringRef> inside = pathBelow(project.repositoryFolder(), path);
    if (inside && !StringRef("/" + inside->str()).contains("/.git/"))
      return Error::success();
    return errorAt(location, name + " lies outside the project's files",
                   "if the baseline belongs there, create the file empty first");
  }
  const std::optional<std::string> text = currentBaselineText(project);
  if (isReadable || baseName(path) == BaselineName ||
      (text && (StringRef(*text).trim().empty() || StringRef(*text).contains(BaselineHeading))))
    return Error::success();
  return errorAt(location, name + " exists, and is not a baseline",
                 "name another file, or delete this one");
}

/// A finding of an error rule is a warning in a build that takes none of its routes. Another build
/// may take one, so a source that `old` has as an error stays one.
Baseline withOldErrors(Baseline current, const Baseline &old, const Config &config) {
  NameSetCache sets;
  for (const Rule &rule : config.rules) {
    if (rule.severity != Severity::Error)
      continue;
    for (auto item = current.lower_bound({rule.id});
         item != current.end() && item->first.rule == rule.id; ++item) {
      FindingExtent &entry = item->second;
      if (const auto before = old.find(item->first); before != old.end() && !before->second.isLoose)
        entry.errorSources = sets.unite(entry.errorSources,
                                        sets.intersect(entry.sources, before->second.errorSources));
    }
  }
  return current;
}

/// Returns the new baseline, and says in `update` how it differs from `old`.
Baseline nextBaseline(const Baseline &old, bool prunes, const Project &project,
                      const Analysis &analysis, BaselineUpdate &update) {
  const IncludeGraph &graph = analysis.scan.graph;
  const std::vector<Finding> &findings = analysis.results.findings;
  const Baseline matched = entriesMatchedBy(graph, findings);
  const Baseline unmatched = subtract(old, matched);
  update.keptUnseen = neededByOtherBuilds(unmatched, project, analysis);
  // Recording takes a `limit` rule's count from this build, as it did the first time.
  if (!prunes)
    std::erase_if(update.keptUnseen, [&](const auto &item) {
      return item.second.count != 0 && matched.contains(item.first);
    });
  update.removed = subtract(unmatched, update.keptUnseen);

  const Baseline current = recordBaseline(graph, findings);
  const Baseline known = withLinesOfPairs(old, graph, findings);
  if (!prunes) {
    update.added = subtract(current, known);
    return unite(withOldErrors(current, old, project.config()), update.keptUnseen);
  }
  FindingFilter filter(old, &graph);
  update.leavesFindingsOut = !llvm::all_of(findings, [&](const Finding &finding) {
    return finding.isAboutSuppression() || filter.covers(finding);
  });
  const bool isLoose = !old.empty() && old.begin()->second.isLoose;
  return unite(isLoose ? intersect(current, known) : intersect(old, matched), update.keptUnseen);
}

/// An entry that only has a lower count in `next` is not gone, and is reported apart.
void setApartLoweredCounts(const Baseline &next, BaselineUpdate &update) {
  for (const auto &[key, entry] : next) {
    if (entry.count == 0 || update.removed.erase(key) == 0)
      continue;
    update.lowered.emplace(key, entry);
    update.keptUnseen.erase(key);
  }
}

} // namespace

Expected<std::string> formatReadableBaseline(const Baseline &baseline, const BaselineFile &previous,
                                             StringRef path) {
  std::string text = formatBaseline(baseline, previous);
  if (Error error = parseBaseline(text, path).takeError())
    return errorAt({path.str()},
                   "was not written, since `check` would refuse it: " + causeOf(std::move(error)),
                   "narrow the rules with the most findings, or waive the lines that most routes "
                   "share");
  return text;
}

Expected<BaselineUpdate> updateBaseline(const Project &project, bool prunes) {
  BaselineUpdate update;
  BaselineFile old;
  Error unreadable = loadBaseline(project).moveInto(old);
  if (unreadable && prunes)
    return unreadable;
  const bool isReadable = !llvm::errorToBool(std::move(unreadable));
  if (!prunes)
    if (Error error = confirmBaselineIsWritable(project, isReadable))
      return error;

  Expected<Analysis> analysis = project.analyze();
  if (!analysis)
    return analysis.takeError();
  update.coverage = analysis->scan.coverage;
  if (!update.coverage.isComplete())
    return update;

  BaselineFile renamed = old;
  if (Error error = followRenames(renamed, project, *analysis).moveInto(update.renamedFiles))
    return error;
  const Baseline next = nextBaseline(renamed.entries, prunes, project, *analysis, update);
  setApartLoweredCounts(next, update);
  const std::optional<std::string> oldText = currentBaselineText(project);
  update.entries = next.size();
  update.wasUpgraded = old.version != BaselineVersion;
  update.wasUnreadable = !isReadable && oldText && !StringRef(*oldText).trim().empty();

  Expected<std::string> text = formatReadableBaseline(next, old, project.baselinePath());
  if (!text)
    return text.takeError();
  if (oldText ? *text != *oldText : !prunes)
    if (Error error = writeOutput(project.baselinePath(), *text))
      return error;
  return update;
}

} // namespace layerlint
