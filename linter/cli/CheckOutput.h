#pragma once

#include "cli/Commands.h"

#include <functional>

namespace layerlint {

/// All that one `check` prints and writes, apart from where it goes. The result cache stores this.
struct CheckOutput {
  ExitCode exitCode = ExitCode::Clean;
  /// Each prints one report: those of `--report` in their order, then the one for standard output.
  std::vector<std::function<void(llvm::raw_ostream &)>> reports;
  /// For standard error.
  std::string problems;
  std::string depfile;

  std::string serialize() const;
  /// The result refers to `bytes`.
  static CheckOutput deserialize(StringRef bytes);

  /// Sends each part to where the arguments say, and returns the exit code.
  Expected<ExitCode> deliver(const Invocation &invocation) const;
};

} // namespace layerlint
