#include "baseline/BaselineUpdate.h"

#include "baseline/ProjectBaseline.h"
#include "support/AtomicFile.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Unset if there is no such file, or it cannot be read.
std::optional<std::string> currentBaselineText(const Project &project) {
  return llvm::expectedToOptional(
      project.snapshot().readText(project.baselinePath(), limits::BaselineBytes));
}

/// The config may come from a stranger, and must not be able to choose any file to be overwritten.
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
      if (const auto before = old.find(item->first); before != old.end())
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
  FindingFilter filter(old, &graph);
  if (prunes) {
    update.leavesFindingsOut = !llvm::all_of(findings, [&](const Finding &finding) {
      return finding.isAboutSuppression() || filter.covers(finding);
    });
    update.pruning = prune(old, project, analysis);
    return withExactEntries(update.pruning, project, analysis);
  }
  const Baseline current = recordBaseline(graph, findings);
  update.added = subtract(current, unite(filter.restatedFor(findings), old));
  update.pruning = prune(unite(old, update.added), project, analysis);
  const Baseline remaining = withExactEntries(update.pruning, project, analysis);
  return unite(withOldErrors(current, remaining, project.config()),
               subtract(remaining, entriesMatchedBy(graph, findings)));
}

/// Reads the baseline that is about to be replaced. Both sides of a merge conflict count. A file
/// that still cannot be read is an error if it seems to have entries, since those would be lost.
Expected<BaselineFile> loadOldBaseline(const Project &project, bool prunes,
                                       BaselineUpdate &update) {
  Expected<BaselineFile> file = loadBaseline(project);
  if (file)
    return file;
  const std::string text = currentBaselineText(project).value_or("");
  std::string merged;
  for (const StringRef line : llvm::split(text, '\n')) {
    const bool isMark =
        llvm::is_contained({"<<<<<<<", "|||||||", "=======", ">>>>>>>"}, line.take_front(7));
    merged += (isMark ? "" : line).str() + "\n";
  }
  if (auto resolved = llvm::expectedToOptional(parseBaseline(merged, project.baselinePath()))) {
    llvm::consumeError(file.takeError());
    update.hadConflict = true;
    return std::move(*resolved);
  }
  if (prunes || StringRef(text).contains("rule: "))
    return file;
  llvm::consumeError(file.takeError());
  update.wasUnreadable = true;
  return BaselineFile();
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
  if (Error error = loadOldBaseline(project, prunes, update).moveInto(old))
    return error;
  if (!prunes)
    if (Error error = confirmBaselineIsWritable(project, !update.wasUnreadable))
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
  const std::optional<std::string> oldText = currentBaselineText(project);
  update.entries = next.size();
  update.wasUpgraded = old.version != BaselineVersion;
  update.wasUnreadable = update.wasUnreadable && oldText && !StringRef(*oldText).trim().empty();

  Expected<std::string> text = formatReadableBaseline(next, old, project.baselinePath());
  if (!text)
    return text.takeError();
  if (oldText ? *text != *oldText : !prunes)
    if (Error error = writeOutput(project.baselinePath(), *text))
      return error;
  return update;
}

} // namespace layerlint
