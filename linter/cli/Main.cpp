#include "cli/Commands.h"
#include "support/Embedded.h"
#include "support/Paths.h"
#include "support/System.h"

#include <llvm/Support/FileSystem.h>

namespace layerlint {
namespace {

Expected<ExitCode> printText(Terminal &terminal, StringRef text) {
  if (Error error = terminal.print(text))
    return error;
  return ExitCode::Clean;
}

Expected<ExitCode> dispatch(const Arguments &arguments, Terminal &terminal,
                            const std::string &currentFolder) {
  if (arguments.command == Command::ShowText)
    return printText(terminal, arguments.text);
  if (arguments.command == Command::Schema)
    return printText(terminal, embeddedFile("rules/config.schema.json").value_or(""));
  if (arguments.command == Command::CMakeScript)
    return printText(terminal, embeddedFile("cmake/Targets.cmake").value_or(""));
  if (currentFolder.empty())
    return failure("the current folder cannot be read, or is deleted");

  Invocation invocation(arguments, terminal, currentFolder);
  if (Error error = invocation.locate())
    return error;
  // In the order of `Command`.
  static constexpr std::array Runners{runCheck, runHook,    runGraph, runWhy,  runDiff, runBaseline,
                                      runInit,  runExplain, runFix,   runCost, runLsp};
  return Runners.at(size_t(arguments.command))(invocation);
}

/// Drops the program's name. Under the name of a git hook the program is that hook, which then
/// needs no shell.
Strings argumentsOf(Strings words) {
  if (words.empty())
    return words;
  const std::string program = internalPath(words.front());
  if (llvm::is_contained({"pre-commit", "pre-push"}, stemOf(program)))
    words.front() = "hook";
  else
    words.erase(words.begin());
  return words;
}

ExitCode runProgram(Strings words) {
  llvm::SmallString<256> here;
  const std::string currentFolder =
      llvm::sys::fs::current_path(here) ? "" : Snapshot().realPath(here);
  Arguments arguments;
  Error error = parseArguments(argumentsOf(std::move(words))).moveInto(arguments);
  Terminal terminal(arguments.colour);
  ExitCode exitCode = ExitCode::CannotStart;
  if (!error)
    error = dispatch(arguments, terminal, currentFolder).moveInto(exitCode);
  if (error)
    terminal.printError(renderErrors(std::move(error),
                                     arguments.showsAbsolutePaths ? "" : currentFolder,
                                     terminal.coloursErrors()));
  return exitCode;
}

} // namespace
} // namespace layerlint

int main(int argc, char **argv) {
  return int(layerlint::runProgram(layerlint::sys::startProgram(argc, argv)));
}
