#pragma once

#include "support/Basics.h"

namespace layerlint {

struct ProcessResult {
  /// Negative if a signal ended the process.
  int exitCode = 0;
  std::string output;
  std::string errors;
};

/// The environment of this process, as `NAME=value`, less the named variables.
Strings environmentWithout(ArrayRef<StringRef> names);

/// Runs `command[0]`, found on PATH, to its end. No shell is involved.
Expected<ProcessResult> runProcess(ArrayRef<std::string> command, ArrayRef<std::string> environment,
                                   StringRef input = "");

} // namespace layerlint
