// How much of the project a run could check, and why not all of it.
//
// layerlint has four kinds of message, which differ in whose fault they report and in what follows:
//
//   InputError       Input that cannot be used, such as a bad config. The run stops (exit code 2).
//   Problem          Code that could not be read, such as a missing header. The run goes on, but
//                    is incomplete (exit code 3). As a note, it does not affect the exit code.
//   Finding          Code that breaks one of the project's rules (exit code 1).
//   UnitDiagnostic   The scanner's cached record of an error in one unit. It becomes a Problem.
#pragma once

#include "support/Basics.h"

#include <algorithm>
#include <memory>

namespace layerlint {

/// Something that kept a run from checking code. All occurrences of one cause make one problem,
/// which has the location of the first.
struct Problem {
  /// A project name, or an absolute path outside the project; empty if it concerns no file.
  std::string file;
  unsigned line = 0;
  std::string cause;
  std::string help;
  size_t count = 1;
  /// The noun for what `count` counts, such as "line" or "command".
  std::string unit = "line";
  /// If the cause is a header that is not found: its spelling.
  std::string missingHeader;
};

/// An `#include` in an unbuilt file or a skipped branch whose header is not found or has a computed
/// name, or an import of an unknown module. A project can have one in every file.
struct UnfollowedLine {
  StringRef file;
  unsigned line = 0;
  /// As in `Edge`.
  uint32_t position = 0;
  StringRef cause;
  bool isImport = false;

  auto order() const { return std::tie(file, line, cause); }
  Problem toProblem() const {
    return {.file = file.str(),
            .line = line,
            .cause = cause.str(),
            .unit = isImport ? "import" : "line"};
  }
};

/// The counts, problems and notes that describe how complete a run was.
struct Coverage {
  /// The entries of the compile databases. `failed`, `skipped` and `excluded` count some of these.
  size_t commands = 0;
  size_t failed = 0;
  /// Entries that are in another language, or whose source does not exist.
  size_t skipped = 0;
  size_t excluded = 0;

  size_t files = 0;
  /// Files that no command reaches, read with the nearest command's flags.
  size_t inferredFiles = 0;
  /// Active `#include` lines that were not found and are not allowed to be missing.
  size_t unresolved = 0;
  size_t allowedMissing = 0;
  /// Sorted. Their texts lie in what `textOwners` keeps alive.
  std::vector<UnfollowedLine> unfollowed;
  std::vector<std::shared_ptr<const void>> textOwners;

  /// The documented include graphs that `drift` rules compared with the code.
  size_t maps = 0;

  /// Why the run is incomplete.
  std::vector<Problem> problems;
  /// Things that are worth knowing, but do not make the run incomplete.
  std::vector<Problem> notes;

  bool isComplete() const { return problems.empty(); }
  std::vector<Problem> unfollowedAsProblems() const {
    std::vector<Problem> all;
    std::ranges::transform(unfollowed, std::back_inserter(all), &UnfollowedLine::toProblem);
    return all;
  }
};

/// Lists the fields for a `ByteWriter` or a `ByteReader`.
template <typename Stream, typename Problems>
void transferProblems(Stream &stream, Problems &problems) {
  stream.list(problems, [&](auto &problem) {
    auto &[file, line, cause, help, count, unit, missingHeader] = problem;
    stream.fields(file, line, cause, help, count, unit, missingHeader);
  });
}

/// After reading, the caller sets `textOwners`.
template <typename Stream, typename Stored>
void transferCoverage(Stream &stream, Stored &coverage) {
  auto &[commands, failed, skipped, excluded, files, inferredFiles, unresolved, allowedMissing,
         unfollowed, textOwners, maps, problems, notes] = coverage;
  stream.fields(commands, failed, skipped, excluded, files, inferredFiles, unresolved,
                allowedMissing, maps);
  stream.list(unfollowed, [&](auto &one) {
    stream.fields(one.file, one.line, one.position, one.cause, one.isImport);
  });
  for (auto *list : {&problems, &notes})
    transferProblems(stream, *list);
}

} // namespace layerlint
