// Which files and edges the graph has, and with what evidence.

#include "graph/Components.h"
#include "tests/scan/ScanFixture.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace layerlint::test {
namespace {

class Graph : public ScanFixture {
protected:
  Graph() { useFlags({"-I."}); }

  void useDatabase(const std::vector<std::pair<std::string, std::string>> &entries) {
    build.flags.reset();
    database(entries);
  }

  Strings fileNames() const {
    Strings names;
    const Scanned scanned = scan();
    for (const File &file : scanned.graph.files())
      names.push_back(file.name);
    return names;
  }
};

TEST_F(Graph, EachLineCarriesItsBestEvidence) {
  write({{"a.cpp", "#ifdef A\n#include \"x.h\"\n#elif B\n#include \"y.h\"\n#else\n#include <z.h>\n"
                   "#endif\n#if 0\n#include \"x.h\"\n#endif\n"},
         {"unbuilt.cpp", includes({"<no/sdk.h>", "x.h"})},
         {"x.h", ""},
         {"y.h", ""},
         {"z.h", includes({"y.h"})}});
  useDatabase({{"a.cpp", "g++ -I. -DA"}, {"a.cpp", "g++ -I. -DB"}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(),
              ElementsAre("a.cpp:2 x.h active", "a.cpp:4 y.h active", "a.cpp:6 z.h inactive",
                          "unbuilt.cpp:1 <no/sdk.h> inferred", "unbuilt.cpp:2 x.h inferred",
                          "z.h:1 y.h inferred"));
  EXPECT_EQ(scanned.graph.edge(2).condition, "the #else of #ifdef A");
  EXPECT_THAT(scanned.problems(), IsEmpty());
  EXPECT_EQ(scanned.coverage.inferredFiles, 2U);
}

TEST_F(Graph, OnlyIfZeroGivesNoEdge) {
  write({{"a.cpp", "#if (0)\n#include <a>\n#elif 1\n#else\n#include <b>\n#endif\n"}});
  EXPECT_THAT(scan().edges(), ElementsAre("a.cpp:5 <b> inactive"));
}

TEST_F(Graph, ALeafHasOneNameHoweverItIsSpelt) {
  write({{"a.cpp", includes({"<./sys//stat.h>", "sys/../sys/stat.h"})}});
  EXPECT_THAT(scan().activeTargets(), ElementsAre("<sys/stat.h>"));
}

TEST_F(Graph, AnUnbuiltFileBorrowsTheNearestFlags) {
  write({{"client/a.cpp", ""},
         {"server/b.cpp", ""},
         {"server/new.cpp", includes({"<config.h>"})},
         {"one/config.h", ""},
         {"two/config.h", ""}});
  useDatabase({{"client/a.cpp", "g++ -Ione"}, {"server/b.cpp", "g++ -Itwo"}});
  EXPECT_THAT(scan().edges(), ElementsAre("server/new.cpp:1 two/config.h inferred"));
}

TEST_F(Graph, TheFlagsOfAFilesOwnFolderComeBeforeThoseOfANamesake) {
  write({{"src/client/new.cpp", ""},
         {"src/server/b.cpp", ""},
         {"src/server/new.cpp", includes({"<config.h>"})},
         {"one/config.h", ""},
         {"two/config.h", ""}});
  useDatabase({{"src/client/new.cpp", "g++ -Ione"}, {"src/server/b.cpp", "g++ -Itwo"}});
  EXPECT_THAT(scan().edges(), ElementsAre("src/server/new.cpp:1 two/config.h inferred"));
}

TEST_F(Graph, AGuardIsNoConditionAndHidesNoEdge) {
  write({{"a.cpp", includes({"g.h", "g.h"})},
         {"g.h", "#ifndef G\n#define G\n  #  include <stddef.h>\n#endif\n"}});
  const Scanned scanned = scan();
  ASSERT_THAT(scanned.edges(),
              ElementsAre("a.cpp:1 g.h active", "a.cpp:2 g.h active", "g.h:3 <stddef.h> active"));
  const Edge &edge = scanned.graph.edge(2);
  EXPECT_EQ(std::tuple(edge.column, edge.length, edge.condition), std::tuple(14U, 10U, ""));
}

TEST_F(Graph, EqualCommandsAreScannedAndStoredOnce) {
  write({{"a.cpp", includes({"x.h"})}, {"x.h", ""}});
  useDatabase({{"a.cpp", "g++ -o 1.o"}, {"a.cpp", "g++ -Wall -o 2.o"}, {"a.cpp", "g++ -DX"}});
  const Scanned scanned = scan();
  EXPECT_EQ(scanned.rescanned(), 2U);
  EXPECT_EQ(scanned.graph.commands().size(), 1U);
}

TEST_F(Graph, EachCommandKeepsItsIdentityAndItsEdges) {
  write(
      {{"a.cpp", "#ifdef X\n#include \"x.h\"\n#endif\n"}, {"x.h", ""}, {"y.h", includes({"x.h"})}});
  useDatabase({{"a.cpp", "g++ -o lib/CMakeFiles/plain.dir/a.o"}, {"a.cpp", "g++ -DX -o a.o"}});
  const Scanned scanned = scan();
  Strings units;
  for (const TranslationUnit &unit : scanned.graph.units())
    units.push_back(llvm::join_items(' ', scanned.graph.file(unit.source).name,
                                     toString(unit.evidence), unit.cmakeTarget(),
                                     std::to_string(scanned.graph.edgesOf(unit).size())));
  EXPECT_THAT(units, ElementsAre("a.cpp active plain 0", "a.cpp active  1", "y.h inferred  1"));
  const TranslationUnit &second = scanned.graph.units()[1];
  EXPECT_EQ(second.folder, root());
  EXPECT_THAT(scanned.unitOptions[second.options].predefines, HasSubstr("#define X"));
}

TEST_F(Graph, AFileIsKnownByItsRealPath) {
  write({{"a.cpp", includes({"in/x.h", "alias.h", "db/../db//x.h", "out/y.h", "loop/z.h"})},
         {"db/x.h", ""},
         {"../outside/y.h", ""}});
  link("in", "db");
  link("alias.h", path("db/x.h"));
  link("out", "../outside");
  link("loop", "loop");
  EXPECT_THAT(scan().edges(),
              ElementsAre("a.cpp:1 db/x.h active", "a.cpp:2 db/x.h active", "a.cpp:3 db/x.h active",
                          "a.cpp:4 <out/y.h> active", "a.cpp:5 <loop/z.h> active"));
}

TEST_F(Graph, PipesAndDevicesAreNeverRead) {
  write({{"a.cpp", includes({"pipe.h", "/dev/zero"})}});
  shell("mkfifo pipe.h pipe.cpp");
  EXPECT_EQ(scan().coverage.unresolved, 2U);
}

TEST_F(Graph, SourcesAreReadHoweverTheyWereSaved) {
  const std::string text = "// caf\xE9\n#include \"caf\xC3\xA9.h\"\n";
  write({{"caf\xC3\xA9.h", ""},
         {"bom.cpp", "\xEF\xBB\xBF\r\n#include \"caf\xC3\xA9.h\"\r\n"},
         {"cr.cpp", "// old\r#include \"caf\xC3\xA9.h\""},
         {"latin\xE9.cpp", text},
         {"wide.cpp",
          std::string("\xFE\xFF\0\n\0#\0i\0n\0c\0l\0u\0d\0e\0<\0c\0a\0f\0\xE9\0.\0h\0>", 36)}});
  EXPECT_THAT(scan().edges(),
              ElementsAre("bom.cpp:2 caf\xC3\xA9.h active", "cr.cpp:2 caf\xC3\xA9.h active",
                          "latin\xE9.cpp:2 caf\xC3\xA9.h active",
                          "wide.cpp:2 caf\xC3\xA9.h active"));
}

TEST_F(Graph, WideTextWithoutAByteOrderMarkIsAProblem) {
  write({{"wide.cpp", std::string("#\0i\0f\0", 6)}});
  EXPECT_THAT(scan().problems(), ElementsAre(HasSubstr("save it as UTF-8")));
}

TEST_F(Graph, AMissingHeaderIsOneProblemWithItsRemedy) {
  write({{"a.cpp", includes({"lib/x.h", "y.h"})},
         {"b.cpp", includes({"lib/x.h"}) + "#ifdef _WIN32\n#include <windows.h>\n#endif\n"},
         {"include/lib/x.h", ""},
         {"y.h", ""}});
  const Scanned scanned = scan();
  ASSERT_THAT(scanned.problems(), ElementsAre("a.cpp:1: \"lib/x.h\" is not found"));
  EXPECT_EQ(scanned.coverage.problems[0].count, 2U);
  EXPECT_THAT(scanned.coverage.problems[0].help, HasSubstr("add -Iinclude"));
  EXPECT_THAT(scanned.edges(), testing::Contains("a.cpp:2 y.h active"));
}

TEST_F(Graph, ACxxHeaderInACCommandIsNotBlamedOnTheToolchain) {
  write({{"a.c", includes({"<atomic>"})}});
  EXPECT_THAT(scan().problems(), ElementsAre(HasSubstr("the command compiles C")));
}

TEST_F(Graph, AProblemCountsEachCommandOnce) {
  write({{"a.c", "#if ON(A)\n#endif\n#if ON(B)\n#endif\n#error no\n#error no\n"}});
  const Coverage coverage = scan().coverage;
  ASSERT_EQ(coverage.problems.size() + coverage.notes.size(), 2U);
  EXPECT_EQ(coverage.problems[0].count, 1U);
  EXPECT_EQ(coverage.notes[0].count, 1U);
}

TEST_F(Graph, EveryLanguageWithThePreprocessorIsRead) {
  const Strings names{"a.C",    "a.F90", "a.M",   "a.S", "a.c++m", "a.cl", "a.hip",
                      "a.hlsl", "a.inc", "a.ino", "a.m", "a.mm",   "a.mpp"};
  for (const std::string &name : names)
    write({{name, includes({"x.h"})}});
  write({{"x.h", ""}, {"plain.s", includes({"x.h"})}, {"rust.rs", includes({"x.h"})}});
  const Scanned scanned = scan();
  Strings includers;
  for (const Edge &edge : scanned.graph.edges())
    includers.push_back(scanned.graph.file(edge.from).name);
  EXPECT_EQ(includers, names);
  EXPECT_THAT(scanned.problems(), IsEmpty());
}

TEST_F(Graph, IncludeNextInAnUnbuiltHeaderLeadsToTheNextFolder) {
  useFlags({"-Iapp", "-Iboard", "-Ichip"});
  write({{"app/pins.h", "#include_next <pins.h>\n"},
         {"board/pins.h", "#pragma once\n#include_next \"pins.h\"\n"},
         {"chip/pins.h", ""},
         {"main.c", ""}});
  EXPECT_THAT(scan().edges(), ElementsAre("app/pins.h:1 board/pins.h inferred",
                                          "board/pins.h:2 chip/pins.h inferred"));
}

TEST_F(Graph, ExcludedFilesAreScannedOnlyWhereReached) {
  write({{"a.cpp", includes({"vendor/used.h"}) + "#ifdef X\n#include \"vendor/maybe.h\"\n#endif\n"},
         {"vendor/used.h", includes({"x.h", "absent.h"})},
         {"vendor/maybe.h", includes({"x.h"})},
         {"vendor/alone.cpp", includes({"x.h"})},
         {"x.h", ""}});
  options.isExcluded = [](StringRef name) { return name.starts_with("vendor/"); };
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(),
              ElementsAre("a.cpp:1 vendor/used.h active", "a.cpp:3 vendor/maybe.h inactive",
                          "vendor/maybe.h:1 x.h inactive", "vendor/used.h:1 x.h active",
                          "vendor/used.h:2 <absent.h> active"));
  EXPECT_THAT(scanned.problems(), IsEmpty());
}

TEST_F(Graph, BuildFoldersAreNamedAlikeWhereverTheyLie) {
  write({{"a.cpp", includes({"out/gen/x.h", "../far/y.h"})},
         {"out/build.ninja", ""},
         {"out/gen/x.h", ""},
         {"out/probe.cpp", ""},
         {"../far/CMakeCache.txt", ""},
         {"../far/y.h", ""},
         {"CMakeCache.txt", ""},
         {"CMakeFiles/CompilerId.cpp", ""}});
  EXPECT_THAT(fileNames(), ElementsAre("@build/gen/x.h", "@build/y.h", "a.cpp"));
}

TEST_F(Graph, IgnoredAndHiddenFilesCountOnlyIfIncluded) {
  write({{".gitignore", "gen/\n"},
         {"a.cpp", includes({"gen/used.h"})},
         {"gen/used.h", ""},
         {"gen/unused.h", ""},
         {".hidden/b.cpp", ""},
         {"module/.gitignore", "old.h\n"},
         {"module/old.h", ""},
         {"module/new.h", ""}});
  shell("git init -q && git init -q module && git -C module add . && git -C module commit -qm m && "
        "git add module");
  EXPECT_THAT(fileNames(), ElementsAre("a.cpp", "gen/used.h", "module/new.h"));
}

TEST_F(Graph, AnAnnotationBelongsToTheLineThatItTrailsOrPrecedes) {
  write({{"a.cpp", "#include \"x.h\" // layerlint: one\n/* layerlint: two */\n#include \"x.h\"\n"
                   "// layerlint: three\n\n#include \"x.h\"\nauto s = \"layerlint: none\";\n"},
         {"x.h", ""}});
  const Scanned scanned = scan();
  Strings found;
  for (const Annotation &note : scanned.graph.file(0).annotations)
    found.push_back(std::to_string(note.includeLine) + " " + StringRef(note.text).trim().str());
  EXPECT_THAT(found, ElementsAre("1 layerlint: one", "3 layerlint: two", "0 layerlint: three"));
}

TEST(StronglyConnectedSets, AgreeWithReachability) {
  constexpr uint32_t Nodes = 8;
  for (unsigned seed = 0; seed < seedCount(200); ++seed) {
    std::mt19937 random(seed);
    std::vector<Arc> arcs(seed % 16);
    std::array<uint32_t, Nodes> reach{};
    for (Arc &arc : arcs)
      arc = {uint32_t(random() % Nodes), uint32_t(random() % Nodes)};
    for (uint32_t round = 0; round < Nodes; ++round)
      for (const Arc &arc : arcs)
        reach[arc.from] |= reach[arc.to] | 1U << arc.to;

    const std::vector<uint32_t> setOf = stronglyConnectedSets(Nodes, arcs);
    for (const Arc &arc : arcs) {
      EXPECT_EQ(setOf[arc.from] == setOf[arc.to], (reach[arc.to] >> arc.from & 1) != 0) << seed;
      EXPECT_GE(setOf[arc.from], setOf[arc.to]) << seed;
    }
  }
}

} // namespace
} // namespace layerlint::test
