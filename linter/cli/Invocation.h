// One run of the program: its arguments, its terminal, and the project that they point at.
#pragma once

#include "cli/Terminal.h"
#include "project/Project.h"

namespace layerlint {

class Invocation {
public:
  Invocation(const Arguments &arguments, Terminal &terminal, std::string currentFolder)
      : arguments(arguments), terminal(terminal), currentFolder(std::move(currentFolder)) {}

  const Arguments &arguments;
  Terminal &terminal;
  const std::string currentFolder;
  /// Set by `locate`. Scans that use them show their progress on the terminal.
  ProjectOptions options;
  /// If this is set, a check that passes puts its verdict here in place of printing a text report.
  std::optional<std::string> heldVerdict;

  /// Fills `options` from the arguments.
  Error locate();

  /// Under `--verbose`, says on standard error how much of the scan was done afresh.
  void printStatistics(const ScanStatistics &statistics) const;
  /// Says on standard error why a scan is incomplete.
  void printProblems(const Coverage &coverage) const;

  Folders folders() const;
  /// Makes a path from the command line absolute.
  std::string absolute(StringRef path) const;
  /// An absolute path, as messages show it.
  std::string displayPath(StringRef path) const;
};

} // namespace layerlint
