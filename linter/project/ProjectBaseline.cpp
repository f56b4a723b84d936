#include "project/ProjectBaseline.h"

#include "findings/Ratchet.h"
#include "support/AtomicFile.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

/// The config may come from a stranger, and must not be able to choose any file to be overwritten.
Error confirmBaselineIsWritable(const Project &project) {
  const std::string path = project.baselinePath();
  const std::string name = relativePath(project.options().root, path);
  const std::optional<LocatedText> &named = project.config().baseline;
  const Location location = named ? named->location : Location{path};
  if (!mayOverwriteWithBaseline(project.snapshot(), path))
    return errorAt(location, name + " exists, and is not a baseline",
                   "name another file, or delete this one");
  const std::optional<StringRef> inside = pathBelow(project.repositoryFolder(), path);
  const bool isInGitFolder = inside && ("/" + inside->str()).find("/.git/") != std::string::npos;
  if ((!inside || isInGitFolder) && project.snapshot().kindOf(path) == EntryKind::Absent)
    return errorAt(location, name + " lies outside the project's files",
                   "if the baseline belongs there, create the file empty first");
  return Error::success();
}

} // namespace

Expected<Baseline> loadBaseline(const Project &project) {
  const std::string path = project.baselinePath();
  if (project.snapshot().entryAt(path).kind != EntryKind::Absent)
    return readBaseline(project.snapshot(), path);
  if (const std::optional<LocatedText> &named = project.config().baseline)
    return errorAt(named->location, "the baseline " + inQuotes(named->text) + " does not exist",
                   "`layerlint baseline` writes it");
  return Baseline();
}

Expected<BaselineUpdate> updateBaseline(const Project &project, bool prunes) {
  BaselineUpdate update;
  if (Error error = prunes ? loadBaseline(project).moveInto(update.before)
                           : confirmBaselineIsWritable(project))
    return error;
  Expected<Analysis> analysis = project.analyze();
  if (!analysis)
    return analysis.takeError();
  update.coverage = std::move(analysis->scan.coverage);
  if (!update.coverage.isComplete())
    return update;

  const Baseline current = recordBaseline(analysis->scan.graph, analysis->judgement.findings);
  update.after = prunes ? pruneBaseline(update.before, current) : current;
  const std::string text = formatBaseline(update.after);
  update.leavesFindingsOut = text != formatBaseline(current);
  if (!prunes || text != formatBaseline(update.before))
    if (Error error = writeOutput(project.baselinePath(), text))
      return error;
  return update;
}

} // namespace layerlint
