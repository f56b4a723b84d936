// A small program in which `low/` may not include `high/`, for the tests of `explain` and `fix`.
#pragma once

#include "tests/support/Project.h"

namespace layerlint::test {

using Files = std::map<std::string, std::string>;

struct ProgramOptions {
  bool isTransitive = false;
  /// Further lines of the config, and further options of each compile command.
  std::string config, flags;
};

class Program : public Project {
public:
  /// Every `.c` and `.cpp` file gets a compile command, unless its name contains "unbuilt".
  explicit Program(Files files, ProgramOptions options = {});

  /// Builds the program with GCC and returns what it prints, or the errors if it does not build.
  std::string output() const { return output(options.flags); }
  std::string output(const std::string &flags) const;

  /// For each finding, its verdict followed by its symbols, such as "needed n::H n::H::v".
  Strings verdicts(const Strings &arguments = {}) const;
  /// The findings of `explain --format json`.
  Checked explain(const Strings &arguments = {}) const;

  /// Runs `fix`, which must exit with 0.
  ProcessResult fix(const Strings &arguments = {}) const;
  /// The names of the given files that no longer have the given text.
  Strings changedFiles() const;

private:
  Files files;
  ProgramOptions options;
  Strings sources;
};

/// A source file with these includes, whose `main` prints an expression as an integer.
std::string printing(const Strings &headers, StringRef expression, StringRef before = "");

/// A header with `#pragma once`, these includes and this code.
std::string header(const Strings &headers, StringRef code);

} // namespace layerlint::test
