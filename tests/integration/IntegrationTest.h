// The base of tests that use layerlint as a user would: installed, and called from other tools.
#pragma once

#include "tests/support/Project.h"

namespace layerlint::test {

/// The exit code of a shell command, and its standard output and error merged into one text.
struct ShellResult {
  int exitCode;
  std::string text;
};

std::ostream &operator<<(std::ostream &stream, const ShellResult &result);

MATCHER(succeeds, "") { return arg.exitCode == 0; }

MATCHER_P(succeedsWith, text, "") {
  return arg.exitCode == 0 && StringRef(arg.text).contains(text);
}

MATCHER_P(succeedsWithout, text, "") {
  return arg.exitCode == 0 && !StringRef(arg.text).contains(text);
}

MATCHER_P(failsWith, text, "") { return arg.exitCode != 0 && StringRef(arg.text).contains(text); }

/// Gives each test a scratch home folder that holds a project, and helpers to install layerlint.
class IntegrationTest : public testing::Test {
protected:
  /// Returns the path of a file in the scratch home folder, which is the project's parent.
  std::string homePath(StringRef name) const { return project.path("../" + name.str()); }

  /// Runs shell commands in the project. `$SOURCE` is layerlint's checkout, `$BUILD` is the build
  /// folder of the program that ships, and `~/prefix/bin` is first on PATH.
  ShellResult sh(const std::string &line) const;
  /// Like `sh`, but fails the test if the commands fail.
  void mustRun(const std::string &line) const;
  bool has(const std::string &program) const;

  /// Copies a folder of examples/ into the project.
  void copyExample(const std::string &name) const;
  /// Installs layerlint in `~/prefix`. It is installed elsewhere and then moved, to show that the
  /// installed files do not depend on their location.
  void install() const;
  /// Creates `~/upstream`, a git repository of layerlint with this version's tag, and returns its
  /// URL. The build files and integrations are the real ones. To save time, linter/ is a stub that
  /// runs the binary under test, and `dev` installs nothing. Each build adds a line to `~/builds`.
  std::string publish() const;
  /// Makes the .tar.gz, or the wheel, in `~/made` and returns its path. To save time, its program
  /// is a script that runs the binary under test. PackageTest.cpp tests the real packages.
  std::string makeStubArchive() const;
  std::string makeStubWheel() const;
  /// Adds a forbidden include to the project, which must be a copy of examples/cmake.
  void breakRule() const;
  void fixRule() const;

  /// The start of the error message for the include that `breakRule` adds.
  static constexpr const char *RuleError = "storage/store.h:8:10: error:";

  Project project;
};

} // namespace layerlint::test
