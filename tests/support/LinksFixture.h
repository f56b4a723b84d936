// A scratch project that real CMake configures, with the `links` rule.
#pragma once

#include "tests/support/CMakeProject.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint::test {

class LinksFixture : public testing::Test, public Project {
protected:
  /// Each of these libraries has a folder with a source and its header. app/main.c is empty.
  LinksFixture() {
    for (const std::string name : {"net", "disk", "log"})
      write({{name + "/" + name + ".c", includes({name + ".h"})}, {name + "/" + name + ".h", ""}});
    write({{"app/main.c", ""}});
    rule("links: {}", "build: build");
  }

  /// Defines the four targets as usual, followed by `commands`.
  void configure(const std::string &commands = "", const Strings &options = {}) const {
    configureOnly("add_library(net net/net.c)\nadd_library(disk disk/disk.c)\n"
                  "add_library(log log/log.c)\nadd_executable(app app/main.c)\n" +
                      commands,
                  options);
  }
  void configureOnly(const std::string &commands, const Strings &options = {}) const {
    configureWithTargets(*this, "include_directories(.)\n" + commands, options);
  }

  /// Each finding as "kind file from-target to-target".
  Strings findings(const Strings &arguments = {}) const {
    const Checked checked = check(arguments);
    Strings rows;
    for (const auto [kind, file, from, to] :
         llvm::zip_equal(checked.column("kind"), checked.column("file"),
                         checked.column("from_target"), checked.column("to_target")))
      rows.push_back(kind + " " + file + " " + from + " " + to);
    EXPECT_EQ(checked.exitCode, rows.empty() ? 0 : 1);
    return rows;
  }

  std::string text() const { return run({"check"}).output; }
};

} // namespace layerlint::test
