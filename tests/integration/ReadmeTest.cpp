// Follows the README's steps in order, as a new user with a wheel would.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

using Readme = IntegrationTest;

TEST_F(Readme, LeadsFromAWheelToAFailingBuildAndCommit) {
  // To save time, the wheel's program is a script that runs the binary under test.
  mustRun(R"(cmake --install "$BUILD" --prefix ~/made/prefix && rm ~/made/prefix/bin/layerlint)");
  const std::string wheel = makeStubWheel();
  project.write(
      {{"CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
project(shop C)
include_directories(src)
add_library(core src/core/log.c)
add_executable(shop src/app/main.c)
target_link_libraries(shop core)
)"},
       {".gitignore", "build/\n*.whl\n"},
       {"src/core/log.h", ""},
       {"src/core/log.c", includes({"core/log.h"})},
       {"src/app/options.h", ""},
       {"src/app/main.c", includes({"app/options.h", "core/log.h"}) + "int main() {}\n"}});
  project.commit();

  // The `sh` blocks become one script, which appends each `cmake` block to CMakeLists.txt.
  mustRun(R"(sed -n -e '/^```sh$/,/^```$/{/^```/!p}' \
                -e '/^```cmake$/,/^```$/{s/^```cmake$/cat >>CMakeLists.txt <<END/; s/^```$/END/; p}' \
                "$SOURCE/README.md" >~/steps)");
  mustRun("cp '" + wheel + "' . && PATH=/usr/bin:/bin PIP_NO_INDEX=1 sh -e ~/steps");
  EXPECT_EQ(sh("git status --short").text, "");

  project.write({{"src/core/log.h", includes({"app/options.h"})}});
  const std::string onPath = "PATH=$PATH:$HOME/.local/layerlint/bin; ";
  const std::string error = "src/core/log.h:1:10: error: the layer core may not include";
  EXPECT_THAT(sh(onPath + "cmake --build build"), failsWith(error));
  EXPECT_THAT(sh(onPath + "git commit -am upwards"), failsWith(error));
}

} // namespace
} // namespace layerlint::test
