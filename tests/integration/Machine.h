// A user's machine: their project, and beside it whatever they installed.
#pragma once

#include "tests/support/Project.h"

namespace layerlint::test {

/// What a shell line did, with both of its streams as one text.
struct Outcome {
  int exitCode;
  std::string text;
};

std::ostream &operator<<(std::ostream &stream, const Outcome &outcome);

MATCHER(succeeds, "") { return arg.exitCode == 0; }

MATCHER_P(succeedsWith, text, "") {
  return arg.exitCode == 0 && StringRef(arg.text).contains(text);
}

MATCHER_P(succeedsWithout, text, "") {
  return arg.exitCode == 0 && !StringRef(arg.text).contains(text);
}

MATCHER_P(failsWith, text, "") { return arg.exitCode != 0 && StringRef(arg.text).contains(text); }

class Machine : public testing::Test {
protected:
  /// The path of a file beside the project.
  std::string outside(StringRef name) const { return project.path("../" + name.str()); }

  /// Runs a shell line in the project. `$SOURCE` and `$BUILD` are layerlint's own folders, `$HOME`
  /// holds the project, and `~/prefix/bin` is first on PATH.
  Outcome sh(const std::string &line) const;
  /// The same, for a step that has to succeed.
  void must(const std::string &line) const;
  bool has(const std::string &program) const;

  /// Copies a folder of examples/ into the project.
  void copyExample(const std::string &name) const;
  /// `cmake --install` into `~/prefix`, by way of another folder, as it has to survive a move.
  void install() const;
  /// Makes `~/upstream`, a repository of layerlint with the tag of this version, and returns its
  /// URL. Its build files and integrations are the real ones, but linter/ is a few lines that hand
  /// over to the binary under test, and `dev` installs nothing. Each build adds a line to
  /// `~/builds`.
  std::string publish() const;
  /// Adds to examples/cmake an include that its rule forbids.
  void breakRule() const;
  void mendRule() const;

  /// How a message about that include starts, from the project's root.
  static constexpr const char *Fault = "storage/store.h:8:10: error:";

  Project project;
};

} // namespace layerlint::test
