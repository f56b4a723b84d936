// Standard output, standard error, and the progress line.
#pragma once

#include "cli/Arguments.h"
#include "support/AtomicFile.h"

#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace layerlint {

class Terminal {
public:
  explicit Terminal(ColourChoice choice);

  bool coloursOutput() const { return isOutputColoured; }
  bool coloursErrors() const { return areErrorsColoured; }

  /// Fails on a full disk or a closed pipe, so that lost output is never taken for a pass.
  Error print(ContentWriter content);
  Error print(StringRef text);
  /// Writes to standard error.
  void printError(StringRef text);
  /// Writes one line to standard error, after the program's name.
  void printNote(const Twine &text);

  /// Silent on short runs. A terminal gets one line that is redrawn, and a log a line now and then.
  void showProgress(StringRef what, size_t done, size_t total);
  void clearProgress();

private:
  using Clock = std::chrono::steady_clock;

  void writeToErrors(StringRef text);

  llvm::raw_fd_ostream output, errors;
  bool isOutputColoured, areErrorsColoured, isInteractive;
  bool showsProgress = false;
  Clock::time_point nextProgress;
};

} // namespace layerlint
