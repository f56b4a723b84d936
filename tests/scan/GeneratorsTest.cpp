// One project, whose compile database comes from each real generator in turn.

#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

struct Generator {
  std::string name;
  /// A shell line that leaves a compile database in `folder`.
  std::string line;
  std::string folder = "build";
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(const Generator &generator, std::ostream *out) { *out << generator.name; }

std::vector<Generator> generators() {
  // Each compiler meets each combination of unity builds and precompiled headers.
  const std::array<std::string, 4> folders{"build", "../out", ".", "out/debug"};
  std::vector<Generator> all;
  for (unsigned variant = 0; variant < 8; ++variant) {
    const bool isUnity = (variant & 1) != 0, hasPch = (variant & 2) != 0, isClang = variant >= 4;
    const std::string &folder = folders[(variant + (isClang ? 3 : 0)) % folders.size()];
    all.push_back({std::string("CMake") + (isClang ? "Clang" : "Gcc") + (isUnity ? "Unity" : "") +
                       (hasPch ? "Pch" : ""),
                   std::string(isClang ? "CXX=$(command -v clang++-19 clang++-22 clang++ | head -1)"
                                         " cmake -G Ninja"
                                       : "CXX=g++ cmake") +
                       " -S . -B " + folder + " -DCMAKE_EXPORT_COMPILE_COMMANDS=ON" +
                       " -DCMAKE_UNITY_BUILD=" + (isUnity ? "ON" : "OFF") +
                       " -DCMAKE_DISABLE_PRECOMPILE_HEADERS=" + (hasPch ? "OFF" : "ON"),
                   folder});
  }
  all.push_back({"MesonPch", "CXX=g++ meson setup build"});
  all.push_back({"MesonUnity", "CXX=g++ meson setup --unity on -Db_pch=false ../out", "../out"});
  all.push_back({"MakeWithBear", "bear -- make", "."});
  return all;
}

class Generators : public testing::TestWithParam<Generator>, public Project {
protected:
  Generators() {
    write({{"ui/view.cpp", "#ifdef WITH_DB\n#include <db/store.h>\n#endif\n"},
           {"ui/menu.cpp", includes({"<core/model.h>", "<cstddef>"})},
           {"ui/unbuilt.cpp", includes({"<db/store.h>"})},
           {"include/core/model.h", "#pragma once\n" + includes({"<db/store.h>"})},
           {"include/db/store.h", "#pragma once\n"},
           {"pch/common.h", includes({"<cstddef>", "<db/store.h>"})},
           {"CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n"
                              "set(CMAKE_CXX_COMPILER_WORKS ON)\n"
                              "project(app CXX)\n"
                              "add_library(app ui/view.cpp ui/menu.cpp)\n"
                              "target_include_directories(app PRIVATE include)\n"
                              "target_compile_definitions(app PRIVATE WITH_DB)\n"
                              "target_precompile_headers(app PRIVATE pch/common.h)\n"},
           {"meson.build", "project('app', 'cpp')\n"
                           "static_library('app', 'ui/view.cpp', 'ui/menu.cpp',\n"
                           "  include_directories: 'include', cpp_args: '-DWITH_DB',\n"
                           "  cpp_pch: 'pch/common.h')\n"},
           {"Makefile", "CXX = g++\nCPPFLAGS = -Iinclude -DWITH_DB -MMD\n"
                        "all: ui/view.o ui/menu.o\n"}});
    config("rules:\n"
           "  - {id: no-db, forbid: {from: ui/, to: include/db/}, transitive: true}\n"
           "  - {id: no-sources, forbid: {to: \"**/*.cpp\"}}");
  }
};

TEST_P(Generators, GiveTheSameFindings) {
  shell(GetParam().line);
  const Checked checked = check({"-p", GetParam().folder});
  EXPECT_EQ(checked.exitCode, 1);
  Strings places{"include/core/model.h:2 include/db/store.h", "ui/unbuilt.cpp:1 include/db/store.h",
                 "ui/view.cpp:2 include/db/store.h"};
  Strings evidence{"active", "inferred", "active"};
  if (testing::PrintToString(GetParam()).ends_with("Pch")) {
    places.insert(places.begin() + 1, "pch/common.h:2 include/db/store.h");
    evidence.insert(evidence.begin() + 1, "active");
  }
  EXPECT_EQ(checked.places(), places);
  EXPECT_EQ(checked.column("evidence"), evidence);
  EXPECT_EQ(checked.count("coverage", "failed"), 0);
  EXPECT_EQ(checked.count("coverage", "unresolved"), 0);
}

INSTANTIATE_TEST_SUITE_P(Real, Generators, testing::ValuesIn(generators()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace layerlint::test
