#include "cli/Commands.h"
#include "init/Init.h"
#include "support/Words.h"

namespace layerlint {
namespace {

std::string describeInit(const Invocation &invocation, const InitResult &result) {
  std::string text = "Wrote " + invocation.displayPath(invocation.options.config) + ", with " +
                     counted(result.ruleIds.size(), "rule") + ": " + listed(result.ruleIds) + ".\n";
  if (result.starter.builds.empty())
    text += "There is no compile_commands.json, so its `flags` are a guess.\n";
  if (!result.starter.allowMissing.empty())
    text += "Some headers were not found: look at its `allow_missing`.\n";
  if (result.couldUseTargets)
    text += "To check against CMake's targets instead of folders, see `layerlint cmake-script`.\n";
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
