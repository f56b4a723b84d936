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
                                           HasSubstr("allow_missing: [gen/a.pb.h]")));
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
