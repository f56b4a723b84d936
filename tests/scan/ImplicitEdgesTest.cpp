// Routes through outside headers, and through forced and precompiled ones.

#include "tests/scan/ScanFixture.h"

namespace layerlint::test {
namespace {

class OutsideRoute : public ScanFixture {
protected:
  OutsideRoute() {
    write({{"../sdk/kit/kit.h", "#pragma once\n" + includes({"config.h", "<boost/any.hpp>"}) +
                                    "#ifdef FULL\n" + includes({"<boost/asio.hpp>", "<hooks.h>"}) +
                                    "#endif\n"},
           {"../sdk/kit/config.h", ""},
           {"../sdk/zip/zip.h", includes({"config.h"})},
           {"../sdk/zip/config.h", includes({"<posix.h>"})},
           {"../sdk/posix.h", ""},
           {"../sdk/boost/any.hpp", "#pragma once\n"},
           {"../sdk/boost/asio.hpp", ""},
           {"api/api.h", "#pragma once\n" + includes({"<kit/kit.h>"})},
           {"port/hooks.h", ""},
           {"main.cpp", includes({"api/api.h", "<zip/zip.h>"})}});
  }

  Strings findingsOf(StringRef body, StringRef flag = "-DFULL") const {
    rule(body.str() + ", transitive: true", "flags: [-I., -Iport, -I../sdk, " + flag.str() + "]");
    const Checked fast = check();
    EXPECT_EQ(fast.json, check({"--engine", "reference"}).json);
    return fast.places();
  }
};

TEST_F(OutsideRoute, IsOneFindingOnTheProjectsLastLineHoweverManyHeadersItBrings) {
  EXPECT_THAT(findingsOf("forbid: {from: api/, to: '<boost/**>'}"),
              ElementsAre("api/api.h:2 <boost/any.hpp>"));
  EXPECT_THAT(run({"check"}).output, HasSubstr("<kit/kit.h>:3"));
  EXPECT_THAT(run({"why", "api/", "<boost/**>"}).output, HasSubstr("api/api.h:2"));
}

TEST_F(OutsideRoute, TakesOnlyTheBranchesThatACommandTakes) {
  EXPECT_THAT(findingsOf("forbid: {from: api/, to: <boost/asio.hpp>}", "-UFULL"), IsEmpty());
}

TEST_F(OutsideRoute, KeepsTwoHeadersOfOneSpellingApart) {
  EXPECT_THAT(findingsOf("forbid: {from: api/, to: <posix.h>}"), IsEmpty());
  EXPECT_THAT(findingsOf("forbid: {from: main.cpp, to: <posix.h>}"),
              ElementsAre("main.cpp:2 <posix.h>"));
}

TEST_F(OutsideRoute, MayComeBackIntoTheProject) {
  for (const char *body : {"layers: [port/, api/]", "allow: {api/: ['<kit/kit.h>']}"})
    EXPECT_THAT(findingsOf(body), ElementsAre("api/api.h:2 port/hooks.h")) << body;
}

TEST_F(OutsideRoute, EndsAtAStandardHeader) {
  write({{"../sdk/vector", includes({"<posix.h>"})}, {"api/api.h", includes({"<vector>"})}});
  EXPECT_THAT(findingsOf("forbid: {from: api/, to: <posix.h>}"), IsEmpty());
}

TEST_F(OutsideRoute, IsTheSameWhenEffectsAreReplayedOrComeFromTheCache) {
  useFlags({"-I.", "-Iport", "-I../sdk"});
  options.jobs = 1;
  for (const char *name : {"a.cpp", "b.cpp", "c.cpp", "d.cpp"})
    write({{name, includes({"<kit/kit.h>", "<zip/zip.h>"})}});
  EXPECT_EQ(scan().graph.allEdgeIds().size() - scanCached().graph.edges().size(), 4U);
  write({{"../sdk/zip/zip.h", "// Moved.\n" + includes({"config.h"})}});
  EXPECT_EQ(scanCached().rescanned(), 5U);
}

class ForcedHeader : public testing::Test, protected Project {
protected:
  ForcedHeader() {
    write({{"ui/a.cpp", "\n"},
           {"ui/b.cpp", "\n" + includes({"db/store.h"})},
           {"db/store.h", "#pragma once\n"}});
    rule("forbid: {from: ui/, to: db/}", "build: build");
  }
};

TEST_F(ForcedHeader, IsAFindingOnLineOneThatNamesTheOptionUnlessTheSourceHasTheLine) {
  database({{"ui/a.cpp", "cl /I. /FIdb/store.h /c ui/a.cpp"},
            {"ui/b.cpp", "g++ -I. -include db/store.h -c ui/b.cpp"}});
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("ui/a.cpp:1 db/store.h", "ui/b.cpp:2 db/store.h"));
  EXPECT_THAT(checked.column("message").front(), HasSubstr("/FI"));
  EXPECT_THAT(run({"graph", "--format", "json"}).output, Not(HasSubstr("ui/a.cpp")));
  rule("require: {from: ui/, to: db/}", "build: build");
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 -"));
}

TEST_F(ForcedHeader, OfAUnityBuildCountsForEachSourceAndThroughCMakesOwnHeader) {
  write({{"ui/b.cpp", ""},
         {"build/unity.cpp", includes({"../ui/a.cpp", "../ui/b.cpp"})},
         {"build/cmake_pch.hxx",
          "#ifdef __cplusplus\n" + includes({"<stddef.h>", path("db/store.h")}) + "#endif\n"}});
  database({{"build/unity.cpp", "g++ -include build/cmake_pch.hxx -c build/unity.cpp"}});
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 db/store.h", "ui/b.cpp:1 db/store.h"));
}

TEST_F(ForcedHeader, ThatHasTheLineHasTheOneFinding) {
  write({{"ui/b.cpp", ""}, {"pch.h", includes({"db/store.h"})}});
  database({{"ui/a.cpp", "g++ -include pch.h -c ui/a.cpp"},
            {"ui/b.cpp", "g++ -include pch.h -c ui/b.cpp"}});
  rule("forbid: {from: ui/, to: db/}, transitive: true", "build: build");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("pch.h:1 db/store.h"));
  EXPECT_THAT(checked.column("affected"), ElementsAre("2"));
  EXPECT_THAT(run({"check"}).output, HasSubstr("ui/a.cpp (-include)"));
}

} // namespace
} // namespace layerlint::test
