#include "tests/support/CMakeProject.h"

namespace layerlint::test {
namespace {

class Init : public testing::Test, protected Project {
protected:
  /// Returns the config, which must pass as it is.
  std::string initialise(const Strings &words = {"init"}) const {
    const ProcessResult result = run(words);
    EXPECT_EQ(result.exitCode, 0) << result.errors;
    EXPECT_EQ(check({"--strict"}).exitCode, 0);
    return read(".layerlint.yaml");
  }

  /// The rules that a new file with this include breaks.
  Strings brokenBy(const std::string &file, const std::string &header) const {
    write({{file, includes({header})}});
    Strings rules = check().column("rule");
    remove(file);
    return rules;
  }
};

TEST_F(Init, AllowsWhatTheFoldersDoTodayAndNothingElse) {
  write({{"src/app/m.cpp", includes({"net/n.h", "db/d.h"})},
         {"src/app/m.h", ""},
         {"src/net/n.h", includes({"core/c.h"})},
         {"src/db/d.h", includes({"core/c.h"})},
         {"src/core/c.h", ""}});
  EXPECT_THAT(initialise(), testing::AllOf(HasSubstr("flags: [-I., -Isrc]"),
                                           HasSubstr(R"("{part}": "src/{part}/**")"),
                                           HasSubstr("      app: [db, net]\n"),
                                           testing::EndsWith("      core: []\n")));
  EXPECT_THAT(brokenBy("src/app/x.cpp", "net/n.h"), IsEmpty());
  EXPECT_THAT(brokenBy("src/core/x.cpp", "net/n.h"), ElementsAre("dependencies"));
  EXPECT_THAT(brokenBy("src/net/x.cpp", "db/d.h"), ElementsAre("dependencies"));
  EXPECT_THAT(brokenBy("src/new/x.cpp", "<stddef.h>"), ElementsAre("dependencies"));
}

TEST_F(Init, LetsFoldersThatUseEachOtherGoOnDoingSo) {
  write({{"a/a.h", ""},
         {"b/b.h", ""},
         {"a/a.cpp", includes({"b/b.h"})},
         {"b/b.cpp", includes({"a/a.h"})}});
  initialise();
  EXPECT_THAT(brokenBy("a/x.cpp", "b/b.h"), IsEmpty());
  EXPECT_THAT(brokenBy("b/x.cpp", "a/a.h"), IsEmpty());
}

TEST_F(Init, UsesNoCaptureThatWouldAlsoMatchAnotherGroupsName) {
  write({{"a/a.h", ""},
         {"b/b.h", ""},
         {"c/c.h", ""},
         {"d/d.h", ""},
         {"src/s.h", ""},
         {"src/net/n.h", ""}});
  EXPECT_THAT(initialise(), Not(HasSubstr("{part}")));
  EXPECT_THAT(brokenBy("src/net/x.cpp", "src/s.h"), ElementsAre("dependencies"));
}

TEST_F(Init, TakesCMakesTargetsWhereItHasThem) {
  write({{"src/low.c", includes({"low.h"})},
         {"src/top.c", includes({"top.h", "low.h"})},
         {"src/side.c", includes({"side.h"})},
         {"src/low.h", ""},
         {"src/top.h", ""},
         {"src/side.h", ""}});
  configureWithTargets(*this, R"(add_library(low src/low.c)
    add_library(top src/top.c)
    add_library(side src/side.c)
    target_link_libraries(top low))");
  EXPECT_THAT(initialise(), Not(HasSubstr("allow:")));
  write({{"src/low.c", includes({"low.h", "top.h", "side.h"})}});
  EXPECT_THAT(check().places(),
              testing::IsSupersetOf({"src/low.c:2 src/top.h", "src/low.c:3 src/side.h"}));
}

TEST_F(Init, NoticesFoldersAndTestHeadersThatNoTargetOwns) {
  write({{"low/low.c", ""}, {"top/top.c", ""}, {"tests/check.c", ""}});
  configureWithTargets(*this, "add_library(low low/low.c)\nadd_library(top top/top.c)");
  initialise();
  write({{"low/more.h", ""},
         {"tests/unit/mock.h", ""},
         {"glue/glue.h", ""},
         {"top/top.c", includes({"../tests/unit/mock.h"})}});
  EXPECT_THAT(check().places(), ElementsAre("glue/glue.h:1 -", "top/top.c:1 tests/unit/mock.h"));
}

TEST_F(Init, GuardsDirectionsBetweenObjectLibraries) {
  write({{"util/u.c", includes({"u.h"})},
         {"util/u.h", ""},
         {"engine/e.c", includes({"e.h", "../util/u.h"})},
         {"engine/e.h", ""}});
  configureWithTargets(*this, R"(add_library(util OBJECT util/u.c)
    add_library(engine OBJECT engine/e.c)
    add_library(whole $<TARGET_OBJECTS:util> $<TARGET_OBJECTS:engine>))");
  EXPECT_THAT(initialise(), HasSubstr("layers: [engine, util]"));
  EXPECT_THAT(brokenBy("util/x.c", "../engine/e.h"), ElementsAre("dependencies"));
}

TEST_F(Init, WithTargetsOneLineBreaksOneRule) {
  write({{"app/a.c", includes({"a.h", "../core/c.h"})},
         {"app/a.h", ""},
         {"core/c.c", includes({"c.h"})},
         {"core/c.h", ""},
         {"side/s.c", includes({"s.h"})},
         {"side/s.h", ""}});
  configureWithTargets(*this, R"(add_library(app app/a.c)
    add_library(core core/c.c)
    add_library(side side/s.c)
    target_link_libraries(app core))");
  initialise();
  write({{"app/a.c", includes({"a.h", "../side/s.h"})},
         {"core/c.c", includes({"c.h", "../app/a.h"})}});
  EXPECT_THAT(check().column("rule"), ElementsAre("links", "dependencies"));
}

TEST_F(Init, LinksOnlyWarnsIfItsBaselineCannotBeWhole) {
  write({{"app/a.c", includes({"../core/c.h"})},
         {"app/extra.c", includes({"../core/c.h"})},
         {"core/c.c", includes({"c.h"})},
         {"core/c.h", ""}});
  const std::string usual = "add_library(app app/a.c)\nadd_library(core core/c.c)\n";
  configureWithTargets(*this, usual);
  EXPECT_THAT(initialise(), HasSubstr("severity: warning"));
  configureWithTargets(*this, usual + "add_library(extra app/extra.c)");
  EXPECT_THAT(check().column("severity"), ElementsAre("warning"));

  shell("rm .layerlint*.yaml");
  EXPECT_THAT(initialise(), Not(HasSubstr("severity: warning")));
}

TEST_F(Init, ProvidesForCodeThatTheBuildLeavesOut) {
  write({{"core/c.cpp", includes({"core/c.h"})},
         {"core/c.h", ""},
         {"kit/Widgets/Panel.h", "#pragma once\n" + includes({"core/c.h", "<Widgets/Frame.h>"})},
         {"kit/Widgets/Frame.h", "#pragma once\n" + includes({"<Widgets/Panel.h>"})},
         {"viewer/v.cpp", includes({"<Widgets/Panel.h>", "shaders.inc", "<absent/gpu.h>"})}});
  const std::pair<std::string, std::string> core{"core/c.cpp", "c++ -I. -c core/c.cpp"};
  database({core});
  EXPECT_THAT(run({"init"}).output,
              testing::AllOf(HasSubstr("search path for 3 #include lines in kit and viewer"),
                             HasSubstr("Could not follow 1 #include line")));
  EXPECT_THAT(read(".layerlint.yaml"), Not(HasSubstr("flags")));
  EXPECT_EQ(check({"--strict"}).exitCode, 0);

  write({{"../sdk/absent/gpu.h", ""}});
  database({core, {"viewer/v.cpp", "c++ -I. -Ikit -I../sdk -c viewer/v.cpp"}});
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
  EXPECT_THAT(brokenBy("kit/x.cpp", "viewer/v.cpp"), ElementsAre("dependencies"));
}

TEST_F(Init, ExcludesACopyOfALibrarysHeaders) {
  write({{"core/c.c", includes({"<gl/gl.h>", "<gl/ext.h>", "<own/a.h>", "<own/b.h>"})},
         {"app/a.c", ""}});
  for (const std::string folder : {"../sdk/", "app/bundle/"})
    write({{folder + "gl/gl.h", ""}, {folder + "gl/ext.h", ""}});
  for (const std::string folder : {"../sdk/", "include/"})
    write({{folder + "own/a.h", ""}, {folder + "own/b.h", ""}});
  database({{"core/c.c", "cc -I../sdk -c core/c.c"}});
  EXPECT_THAT(initialise(), HasSubstr("exclude: [app/bundle/gl/]\n"));
  database({{"core/c.c", "cc -Iapp/bundle -I../sdk -c core/c.c"}});
  EXPECT_EQ(check().exitCode, 0);
}

TEST_F(Init, ACycleThroughSkippedBranchesIsKnownInTheBuildThatTakesThem) {
  write({{"a.c", includes({"a.h"})},
         {"a.h", "#pragma once\n#ifdef A\n" + includes({"b.h"}) + "#endif\n"},
         {"b.h", "#pragma once\n#ifdef B\n" + includes({"a.h"}) + "#endif\n"}});
  database({{"a.c", "cc -c a.c"}});
  initialise();
  database({{"a.c", "cc -DA -DB -c a.c"}});
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
}

TEST_F(Init, WritesPatternsForGeneratedNames) {
  write({{"a.cpp", includes({"ui_Main.h", "one.gen.h", "two.gen.h", "sub/three.gen.h", "version.h",
                             "net_a.h", "net_b.h", "net_c.h"})},
         {"net_real.h", ""}});
  database({{"a.cpp", "c++ -include list.h -include /nowhere/forced.h -c a.cpp"}});
  initialise();
  for (const char *header : {"ui_Next.h", "a.moc", "four.gen.h"}) {
    write({{"a.cpp", includes({header})}});
    EXPECT_EQ(check().exitCode, 0) << header;
  }
  for (const char *header : {"net_rael.h", "other.h"}) {
    write({{"a.cpp", includes({header})}});
    EXPECT_EQ(check().exitCode, 3) << header;
  }
}

TEST_F(Init, GeneratedHeadersHaveAGroupBeforeAndAfterTheBuild) {
  write({{"app/a.cpp", includes({"proto/a.pb.h", "core/c.h"})},
         {"core/c.h", ""},
         {"proto/a.proto", ""},
         {"build/proto/a.pb.h", "struct A;\n"}});
  database({{"app/a.cpp", "c++ -I. -Ibuild -c app/a.cpp"}});
  EXPECT_THAT(initialise(), HasSubstr("app: [core, proto]"));
  remove("build/proto/a.pb.h");
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
  EXPECT_THAT(brokenBy("app/x.cpp", "proto/b.pb.h"), IsEmpty());
  EXPECT_THAT(brokenBy("core/x.cpp", "proto/a.pb.h"), ElementsAre("dependencies"));
}

TEST_F(Init, AForcedHeaderIsADependency) {
  write({{"app/a.cpp", ""}, {"base/pch.h", ""}, {"app/b.cpp", ""}});
  database({{"app/a.cpp", "c++ -include base/pch.h -c app/a.cpp"}});
  EXPECT_THAT(initialise(), HasSubstr("app: [base]"));
}

TEST_F(Init, KnowsTestFoldersByTheirWordsInAnyCase) {
  const Strings tests{"UnitTests", "SAMPLES", "Perf_Test", "testbed", "CodeExamples"};
  write({{"core/c.h", ""}, {"net/n.h", ""}, {"latest/l.h", ""}, {"Resample/r.h", ""}});
  for (const std::string &folder : tests)
    write({{folder + "/t.cpp", includes({"core/c.h"})}});
  initialise();
  for (const std::string &folder : tests)
    EXPECT_THAT(brokenBy(folder + "/x.cpp", "net/n.h"), IsEmpty()) << folder;
  EXPECT_THAT(brokenBy("core/tests/x.cpp", "net/n.h"), IsEmpty());
  for (const char *file : {"latest/x.cpp", "Resample/x.cpp"})
    EXPECT_THAT(brokenBy(file, "net/n.h"), ElementsAre("dependencies")) << file;
}

TEST_F(Init, CopesWithMoreTestFoldersThanOnePatternHolds) {
  write({{"core/c.h", ""}, {"net/n.h", ""}});
  for (int number = 0; number < 80; ++number)
    write({{"part_" + std::to_string(number) + "_example/e.cpp", ""}});
  initialise();
  EXPECT_THAT(brokenBy("part_7_example/x.cpp", "net/n.h"), IsEmpty());
}

TEST_F(Init, AFolderThatTheCodeReliesOnIsNoTestCode) {
  write({{"sample/s.h", ""}, {"mixer/m.h", ""}});
  for (const std::string name : {"a", "b", "c", "d"})
    write({{"mixer/" + name + ".cpp", includes({"sample/s.h"})}});
  EXPECT_THAT(initialise(), Not(HasSubstr("test-code")));
  EXPECT_THAT(brokenBy("sample/x.cpp", "mixer/m.h"), ElementsAre("dependencies"));
}

TEST_F(Init, NeverShadowsASystemHeader) {
  write({{"lib/a.c", includes({"<stdint.h>", "<extra.h>"})},
         {"compat/extra.h", ""},
         {"compat/stdint.h", ""}});
  EXPECT_THAT(initialise(), HasSubstr("flags: [-I., -idiraftercompat]"));
  EXPECT_THAT(run({"graph"}).output,
              testing::AllOf(HasSubstr("<stdint.h>"), Not(HasSubstr("<extra.h>"))));
}

TEST_F(Init, SaysWhichDocsItCannotReadAndWhy) {
  write({{"a.c", includes({"a.h"})},
         {"a.h", ""},
         {"docs/html/a_8c__incl.map", "<map id=\"a.c\">\n"}});
  const ProcessResult result = run({"init"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.errors, HasSubstr("the Doxygen output in docs/html got no drift rule: "
                                       "docs/html/a_8c__incl.map: the map is cut off"));
}

TEST_F(Init, BaselinesAStrayLineThatPointsUpwards) {
  write({{"app/a.cpp", includes({"core/c.h"})},
         {"app/b.cpp", includes({"core/c.h"})},
         {"app/a.h", ""},
         {"core/c.h", ""},
         {"core/c.cpp", includes({"app/a.h"})}});
  initialise();
  EXPECT_THAT(check({"--no-baseline"}).places(), ElementsAre("core/c.cpp:1 app/a.h"));
}

TEST_F(Init, JoinsPublicHeadersToTheirSources) {
  write({{"include/lib/net/n.h", includes({"lib/core/c.h"})},
         {"include/lib/core/c.h", ""},
         {"src/net/n.cpp", includes({"lib/net/n.h"})},
         {"src/core/c.cpp", includes({"lib/core/c.h"})},
         {"src/core/private.h", ""}});
  EXPECT_THAT(initialise(), HasSubstr("net: [src/net/, include/lib/net/]"));
  EXPECT_THAT(brokenBy("src/core/x.cpp", "lib/net/n.h"), ElementsAre("dependencies"));
  EXPECT_THAT(brokenBy("include/lib/core/x.h", "src/core/private.h"),
              ElementsAre("public-headers"));
}

TEST_F(Init, SetsTestsAndOtherPeoplesCodeApart) {
  write({{"app/m.cpp", includes({"core/c.h", "third_party/z/z.h", "gen/a.pb.h"})},
         {"app/m.h", ""},
         {"core/c.h", ""},
         {"core/c_test.cpp", includes({"app/m.h"})},
         {"tests/fake.h", ""},
         {"third_party/z/z.h", includes({"absent.h"})}});
  EXPECT_THAT(initialise(), testing::AllOf(HasSubstr("exclude: [third_party/]"),
                                           HasSubstr("allow_missing: [\"**/*.pb.h\"]")));
  EXPECT_THAT(check({"--no-baseline"}).places(), IsEmpty());
  EXPECT_THAT(brokenBy("core/x.cpp", "tests/fake.h"), ElementsAre("dependencies"));
  EXPECT_THAT(brokenBy("core/x_test.cpp", "app/m.h"), IsEmpty());
}

TEST_F(Init, KeepsTheNamedBuildAndSurvivesAwkwardNames) {
  write({{"my {app}/m.cpp", includes({"c++ 2.0/c.h"})}, {"my {app}/m.h", ""}, {"c++ 2.0/c.h", ""}});
  database({{"my {app}/m.cpp", "g++ -I. -c 'my {app}/m.cpp'"}});
  shell("mv build ../outside");
  EXPECT_THAT(initialise({"init", "-p", "../outside"}), HasSubstr("build: ../outside\n"));
  EXPECT_THAT(brokenBy("c++ 2.0/x.cpp", "my {app}/m.h"), ElementsAre("dependencies"));
}

TEST_F(Init, AFlatProjectGetsHygieneAlone) {
  write({{"a.c", includes({"a.h"})}, {"a.h", ""}});
  EXPECT_THAT(initialise(), Not(HasSubstr("rules:")));
}

TEST_F(Init, AddsADriftRuleForDoxygenOutput) {
  shell("cp -R '" LAYERLINT_SOURCE_DIR "/examples/engine/.' . && rm -rf .layerlint* build");
  EXPECT_THAT(initialise(), HasSubstr("drift: {maps: docs/maps, doxyfile: docs/Doxyfile}"));
}

TEST_F(Init, NeverOverwritesAndNeedsCode) {
  EXPECT_THAT(run({"init"}).errors, HasSubstr("found no C or C++ file"));
  write({{"a.c", ""}, {".layerlint-baseline.yaml", "mine"}});
  EXPECT_EQ(run({"init"}).exitCode, 2);
  EXPECT_EQ(read(".layerlint-baseline.yaml"), "mine");
  EXPECT_FALSE(exists(".layerlint.yaml"));
}

} // namespace
} // namespace layerlint::test
