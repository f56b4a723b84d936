#include "cli/Commands.h"
#include "project/ProjectBaseline.h"
#include "support/Words.h"

namespace layerlint {
namespace {

std::string describeUpdate(const BaselineUpdate &update, const std::string &file, bool prunes) {
  auto entries = [](size_t count) { return counted(count, "entry", "entries"); };
  if (!prunes && update.after.empty())
    return "There is no finding to record, so " + file + " is now empty.\n";
  if (!prunes)
    return "Wrote " + entries(update.after.size()) + " to " + file +
           ". Commit it: from now on, only new findings fail.\n";
  std::string text = "Removed " + entries(update.before.size() - update.after.size()) + " from " +
                     file + ", and kept " + std::to_string(update.after.size()) + ".\n";
  if (update.leavesFindingsOut)
    text += "New findings were not added; `layerlint check` shows them.\n";
  return text;
}

} // namespace

Expected<ExitCode> runBaseline(Invocation &invocation) {
  Expected<std::unique_ptr<Project>> project = Project::open(invocation.options);
  if (!project)
    return project.takeError();
  const bool prunes = invocation.arguments.prunes;
  Expected<BaselineUpdate> update = updateBaseline(**project, prunes);
  if (!update)
    return update.takeError();
  invocation.printProblems(update->coverage);
  if (!update->coverage.isComplete()) {
    invocation.terminal.printNote("the baseline was not written, as the run is incomplete");
    return ExitCode::Incomplete;
  }
  const std::string file = invocation.displayPath((*project)->baselinePath());
  if (Error error = invocation.terminal.print(describeUpdate(*update, file, prunes)))
    return error;
  return ExitCode::Clean;
}

} // namespace layerlint
