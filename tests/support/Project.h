// Helpers for end-to-end tests, which write a small project to disk and run layerlint on it.
#pragma once

#include "support/System.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/JSON.h>

#include <map>

namespace layerlint::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The text of a file with one `#include` line for each header. A name is put in quotes, unless it
/// is already in angle brackets.
std::string includes(const Strings &headers);

/// The seeds of a property test: `usual` of them, or as many as LAYERLINT_TEST_SEEDS says.
unsigned seedCount(unsigned usual);

/// The program under test: this build's, or the one that LAYERLINT_TEST_PROGRAM names.
std::string programPath();

/// The exit code and parsed report of one run of `check --format json`.
struct Checked {
  int exitCode;
  llvm::json::Value json;

  /// Each finding as "file:line target", with "-" for no target.
  Strings places() const;
  /// One field of each finding: strings as they are, anything else as compact JSON.
  Strings column(StringRef field) const;
  /// A number from the report. For example, ("coverage", "failed") reads `coverage.failed`.
  int64_t count(StringRef section, StringRef field) const;
};

/// A project in a temporary folder, which is deleted with the object. The name of its root has a
/// space in it, to catch quoting mistakes. File names in these functions are relative to the root.
class Project {
public:
  Project();
  ~Project();
  Project(const Project &) = delete;
  Project &operator=(const Project &) = delete;

  const std::string &root() const { return rootFolder; }
  std::string path(StringRef name) const;

  void write(const std::map<std::string, std::string> &files) const;
  std::string read(StringRef name) const;
  bool exists(StringRef name) const;
  void remove(StringRef name) const;

  /// Writes `.layerlint.yaml`, with `version: 1` on the first line and then `text`.
  void config(StringRef text) const;
  /// Writes a config with the settings `top` and one rule, whose id is `r`. If `top` is one line,
  /// the rule is on line 4.
  void rule(StringRef body, StringRef top = "flags: [-I.]") const;
  /// Writes `build/compile_commands.json` from pairs of a file and the command that compiles it.
  void database(const std::vector<std::pair<std::string, std::string>> &entries) const;

  /// Runs any program in a folder of the project, with git's identity set.
  ProcessResult execute(const Strings &command, StringRef folder = ".") const;
  /// Runs a shell line in the root, and fails the test unless it succeeds.
  void shell(StringRef line) const;
  /// Commits everything, making the repository if there is none.
  void commit() const;

  /// Runs layerlint in a folder of the project.
  ProcessResult run(const Strings &arguments, StringRef folder = ".") const;
  /// Runs `layerlint check --format json` with these further arguments.
  Checked check(const Strings &arguments = {}, StringRef folder = ".") const;
  /// Runs `layerlint check`, expects exit code 2, and returns the error message.
  std::string refusal() const;

private:
  std::string scratchFolder;
  std::string rootFolder;
};

} // namespace layerlint::test
