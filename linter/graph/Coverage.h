// How much of the project a run saw, and why not all of it.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// One cause, however often it occurs, with its first occurrence as the example.
struct Problem {
  /// A project name, or an absolute path outside the project; empty if it concerns no file.
  std::string file;
  unsigned line = 0;
  std::string cause;
  std::string help;
  size_t count = 1;
  /// What `count` counts.
  std::string unit = "line";
};

struct Coverage {
  /// Entries of the compile databases; the next three are among them.
  size_t commands = 0;
  size_t failed = 0;
  /// In another language, or with a source that is gone.
  size_t skipped = 0;
  size_t excluded = 0;

  size_t files = 0;
  /// Files that no command reaches, read with the nearest command's flags.
  size_t inferredFiles = 0;
  /// Active `#include` lines that were not found and are not allowed to be missing.
  size_t unresolved = 0;
  size_t allowedMissing = 0;
  /// Lines of unbuilt files and skipped branches whose header is not found or is computed.
  std::vector<Problem> unfollowed;

  size_t maps = 0;

  /// Why the run is incomplete.
  std::vector<Problem> problems;
  /// Worth knowing, but no reason to fail.
  std::vector<Problem> notes;

  bool isComplete() const { return problems.empty(); }
};

} // namespace layerlint
