#include "cli/Commands.h"
#include "init/Init.h"
#include "support/Words.h"

namespace layerlint {
namespace {

std::string describeUnfollowed(const InitResult &result) {
  std::string text;
  Strings folders;
  size_t lines = 0;
  for (const auto &[folder, count] : result.linesMatchedByName) {
    folders.push_back(folder);
    lines += count;
  }
  if (lines > 0)
    text += "This build lacks the search path for " + counted(lines, "#include line") + " in " +
            listed(folders, 5) +
            ".\n  The config provides for the files that have those names, but only a build with "
            "that code checks it.\n";
  if (result.unfollowedLines > 0)
    text += "Could not follow " + counted(result.unfollowedLines, "#include line") +
            " in code that this build leaves out: see `layerlint check --verbose`.\n";
  return text;
}

std::string describeInit(const Invocation &invocation, const InitResult &result) {
  std::string text = "Wrote " + invocation.displayPath(invocation.options.config) + ", with " +
                     counted(result.ruleIds.size(), "rule") + ": " + listed(result.ruleIds) + ".\n";
  if (result.starter.builds.empty())
    text += "There is no compile_commands.json, so its `flags` are a guess.\n";
  if (!result.starter.allowMissing.empty())
    text += "Its `allow_missing` lists headers that are generated or were not found.\n";
  text += describeUnfollowed(result);
  if (result.starter.warnsOfTargets)
    text += "The rules on CMake's targets only warn, as other build options may add findings.\n";
  if (result.couldUseTargets)
    text += "To check against CMake's targets too, see `layerlint cmake-script`.\n";
  if (!result.coverage.isComplete())
    return text + "The run is incomplete. Fix that, then run `layerlint baseline`.\n";
  return text + "Wrote " + invocation.displayPath(result.baselinePath) + ", with " +
         counted(result.knownFindings, "known finding") +
         ".\n\nRead the config and commit both files. From now on:\n"
         "  layerlint check                  fails only on new findings\n"
         "  layerlint check --no-baseline    shows the known ones too\n";
}

} // namespace

Expected<ExitCode> runInit(Invocation &invocation) {
  Expected<InitResult> result = initProject(invocation.options);
  if (!result)
    return result.takeError();
  for (const std::string &omission : result->omissions)
    invocation.terminal.printNote(omission);
  invocation.printProblems(result->coverage);
  if (Error error = invocation.terminal.print(describeInit(invocation, *result)))
    return error;
  return result->coverage.isComplete() ? ExitCode::Clean : ExitCode::Incomplete;
}

} // namespace layerlint
