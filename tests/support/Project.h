// A scratch project on disk, and the real binary run on it.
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

/// The text of a file that includes these headers, one a line. `<x>` is angled, any other quoted.
std::string includes(const Strings &headers);

/// The parsed output of `check --format json`.
struct Checked {
  int exitCode;
  llvm::json::Value json;

  /// Each finding as "file:line target", with "-" for no target.
  Strings places() const;
  /// One field of each finding: strings as they are, anything else as compact JSON.
  Strings column(StringRef field) const;
  /// Such as ("coverage", "failed").
  int64_t count(StringRef section, StringRef field) const;
};

/// Its root has a space in its name, and is removed with the object.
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

  /// `.layerlint.yaml`, after a first line with the version.
  void config(StringRef text) const;
  /// A config with the one rule `r`, on line 4 if `top` is one line.
  void rule(StringRef body, StringRef top = "flags: [-I.]") const;
  /// `build/compile_commands.json` from pairs of file and command, run in the root.
  void database(const std::vector<std::pair<std::string, std::string>> &entries) const;

  /// Runs any program in a folder of the project, with git's identity set.
  ProcessResult execute(const Strings &command, StringRef folder = ".") const;
  /// Runs a shell line in the root, and fails the test unless it succeeds.
  void shell(StringRef line) const;
  /// Commits everything, making the repository if there is none.
  void commit() const;

  ProcessResult run(const Strings &arguments, StringRef folder = ".") const;
  Checked check(const Strings &arguments = {}, StringRef folder = ".") const;
  /// The standard error of a `check` that must exit with 2.
  std::string refusal() const;

private:
  std::string scratchFolder;
  std::string rootFolder;
};

} // namespace layerlint::test
