// C++20 imports as edges.

#include "tests/scan/ScanFixture.h"

namespace layerlint::test {
namespace {

class Modules : public ScanFixture {
protected:
  Modules() { useFlags({"-I.", "-std=c++20"}); }
};

TEST_F(Modules, AnImportLeadsToTheFileThatDeclaresItsModuleOrPartition) {
  write({{"net.cppm", "export module acme.net;\nexport import :socket;\n"},
         {"socket.cppm", "export module acme.net:socket;\nimport :detail;\nmodule :private;\n"},
         {"detail.cpp", "module acme.net:detail;\n"},
         {"net.cpp", "module;\n#include \"c.h\"\nmodule acme.net;\n"},
         {"c.h", ""},
         {"main.cpp", "int before;\n  import /* all */ acme . net [[used]] ;\n"}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(),
              ElementsAre("main.cpp:2 net.cppm active", "net.cpp:2 c.h active",
                          "net.cpp:3 net.cppm active", "net.cppm:2 socket.cppm active",
                          "socket.cppm:2 detail.cpp active"));
  EXPECT_EQ(scanned.fallbacks(), 0U);
  EXPECT_EQ(scanned.graph.edge(1).kind, EdgeKind::Include);
  const Edge &partition = scanned.graph.edge(3);
  EXPECT_EQ(std::tuple(partition.kind, partition.spelling, partition.column, partition.length),
            std::tuple(EdgeKind::Import, "acme.net:socket", 15U, 7U));
}

TEST_F(Modules, AHeaderUnitIsFoundAsAHeaderIs) {
  write({{"lib/a.h", "#define ON(x) 1\n"},
         {"lib/m.cpp", "import \"a.h\";\nexport import <lib/a.h>; import <vector>;\n"
                       "#if ON(X)\n#endif\n"}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(),
              ElementsAre("lib/m.cpp:1 lib/a.h active", "lib/m.cpp:2 <vector> active",
                          "lib/m.cpp:2 lib/a.h active"));
  EXPECT_THAT(scanned.problems(), IsEmpty());
}

TEST_F(Modules, SkippedBranchesAndUnbuiltFilesChangeOnlyTheEvidence) {
  build.flags.reset();
  write({{"a.cppm", "export module a;\n"},
         {"built.cpp", "#ifdef _WIN32\nimport a;\n#endif\n#if 0\nimport a;\n#endif\n"},
         {"unbuilt.cpp", "import a;\n"}});
  database({{"built.cpp", "g++ -std=c++17 -c"}});
  EXPECT_THAT(scan().edges(),
              ElementsAre("built.cpp:2 a.cppm inactive", "unbuilt.cpp:1 a.cppm inferred"));
}

TEST_F(Modules, AnOutsideModuleIsNoEdgeAndNoProblem) {
  write({{"a.cppm", "export module a;\nimport std;\nimport fmt;\n"}, {"fmt", ""}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(), IsEmpty());
  EXPECT_THAT(scanned.problems(), IsEmpty());
  ASSERT_EQ(scanned.coverage.unfollowed.size(), 1U);
  EXPECT_EQ(scanned.coverage.unfollowed[0].cause, "no file of the project declares the module fmt");
}

TEST_F(Modules, ImportAndModuleAreStillOrdinaryNames) {
  write({{"a.cppm", "export module a;\n"},
         {"code.cpp",
          "struct module {};\nmodule a;\nint import = 1;\nimport = a;\nimport(a);\n"
          "import::a b;\nimporta;\nimport <a> b;\n// import a;\nx import a;\n"
          "auto s = R\"(\nimport a;\n)\";\n#define I \\\nimport a;\nfor (\nimport a;;);\n"},
         {"plain.c", "typedef int import;\nimport a;\n"}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(), IsEmpty());
  EXPECT_THAT(scanned.coverage.unfollowed, IsEmpty());
}

TEST_F(Modules, AVariableOfATypeCalledImportIsNoImport) {
  write({{"a.cppm", "export module a;\n"}, {"old.cpp", "struct import {};\nimport a;\n"}});
  EXPECT_THAT(scan().edges(), IsEmpty());
}

TEST_F(Modules, TheNameMayComeFromAMacroOfTheSameFile) {
  write({{"a.cppm", "export module a.b;\n"},
         {"c.h", ""},
         {"use.cpp", "#define M a.b\n#define H \"c.h\"\nimport M;\nimport H;\n"}});
  EXPECT_THAT(scan().edges(), ElementsAre("use.cpp:3 a.cppm active", "use.cpp:4 c.h active"));
}

TEST_F(Modules, OfSeveralFilesThatDeclareAModuleTheNearestCount) {
  write({{"one/m.cppm", "export module m;\n"},
         {"one/use.cpp", "import m;\n"},
         {"two/m.cppm", "export module m;\n"},
         {"use.cpp", "import m;\n"}});
  EXPECT_THAT(scan().edges(),
              ElementsAre("one/use.cpp:1 one/m.cppm active", "use.cpp:1 one/m.cppm active",
                          "use.cpp:1 two/m.cppm active"));
}

TEST_F(Modules, AnExcludedModuleIsATargetAndLeadsOn) {
  options.isExcluded = [](StringRef name) { return name.starts_with("vendor/"); };
  write({{"vendor/v.cc", "export module v;\nimport low;\n"},
         {"low.cppm", "export module low;\n"},
         {"use.cpp", "import v;\n"}});
  EXPECT_THAT(scan().edges(),
              ElementsAre("use.cpp:1 vendor/v.cc active", "vendor/v.cc:2 low.cppm inactive"));
}

TEST_F(Modules, TheCacheFollowsAModuleToAnotherFile) {
  write({{"a.cppm", "export module m;\n"}, {"use.cpp", "import m;\n"}});
  EXPECT_THAT(scanCached().edges(), ElementsAre("use.cpp:1 a.cppm active"));
  write({{"a.cppm", "export module other;\n"}, {"b.cppm", "export module m;\n"}});
  EXPECT_THAT(scanCached().edges(), ElementsAre("use.cpp:1 b.cppm active"));
  write({{"use.cpp", "\nimport other;\n"}});
  EXPECT_THAT(scanCached().edges(), ElementsAre("use.cpp:2 a.cppm active"));
  EXPECT_EQ(scanCached().rescanned(), 0U);
}

} // namespace
} // namespace layerlint::test
