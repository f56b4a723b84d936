// Configures a scratch project with CMake, so that its targets are recorded.
#pragma once

#include "tests/support/Project.h"

namespace layerlint::test {

/// Writes a `CMakeLists.txt` for a C and C++ project with these commands, and configures it in
/// `build/` with layerlint's script. Fails the test if CMake fails or warns.
inline void configureWithTargets(const Project &project, const std::string &commands,
                                 const Strings &options = {}) {
  project.write({{"CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.21)\nproject(p C CXX)\n" + commands + "\n"},
                 {"../targets.cmake", project.run({"cmake-script"}).output}});
  // Forcing the compilers skips CMake's trial builds, which would take most of a test's time.
  Strings command{"cmake",
                  "-GNinja",
                  "-Bbuild",
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  "-DCMAKE_C_COMPILER_FORCED=ON",
                  "-DCMAKE_CXX_COMPILER_FORCED=ON",
                  "-DCMAKE_PROJECT_INCLUDE=" + project.path("../targets.cmake")};
  command.insert(command.end(), options.begin(), options.end());
  const ProcessResult result = project.execute(command);
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_EQ(result.errors, "");
}

} // namespace layerlint::test
