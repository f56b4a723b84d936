// `--staged` and `--since` beside a full run, for changes that break a file without touching it.

#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// It starts with one old finding that no baseline lists, which only a full run shows.
class Base : public testing::Test, protected Project {
protected:
  Base() {
    write({{"ui/old.cpp", includes({"db/d.h"})}, {"db/d.h", ""}, {".gitignore", "build/\n"}});
    rule(NoDatabaseInUi);
  }

  /// Stages everything, and expects these findings from both kinds of changed-file run.
  void expectShown(const Strings &places) const {
    shell("git add -A");
    EXPECT_EQ(check({"--staged"}).places(), places);
    EXPECT_EQ(check({"--since", "HEAD"}).places(), places);
  }

  void commitInSubmodule() const {
    shell("cd lib && git init -q && git add -A && git commit -qm change");
  }

  static constexpr StringRef NoDatabaseInUi = "forbid: {from: ui/, to: db/}";
};

TEST_F(Base, ANewHeaderThatShadowsAnAllowedOneIsShownAndTheOldFindingIsNot) {
  write({{"ui/a.cpp", includes({"types.h"})}, {"util/types.h", ""}});
  rule(NoDatabaseInUi, "flags: [-I., -Idb, -Iutil]");
  commit();
  write({{"db/types.h", ""}});
  expectShown({"ui/a.cpp:1 db/types.h"});
}

TEST_F(Base, AMacroThatTurnsAnIncludeOn) {
  write({{"config.h", "#define USE 0\n"},
         {"ui/a.cpp", includes({"config.h"}) + "#if USE\n" + includes({"db/d.h"}) + "#endif\n"}});
  rule(NoDatabaseInUi.str() + ", inactive: ignore");
  commit();
  write({{"config.h", "#define USE 1\n"}});
  expectShown({"ui/a.cpp:3 db/d.h"});
}

TEST_F(Base, AWarningThatBecomesAnError) {
  write({{"config.h", ""},
         {"ui/a.cpp", includes({"config.h"}) + "#ifdef A\n" + includes({"mid/m.h"}) + "#endif\n"},
         {"mid/m.h", "#ifdef B\n" + includes({"db/d.h"}) + "#endif\n"}});
  rule(NoDatabaseInUi.str() + ", transitive: true");
  commit();
  write({{"notes", ""}});
  expectShown({});
  write({{"config.h", "#define A\n#define B\n"}});
  expectShown({"mid/m.h:2 db/d.h"});
}

TEST_F(Base, AChangedBuildFileMeansAFullRun) {
  commit();
  for (const char *name : {"src/CMakeLists.txt", "meson.build", "Makefile.am", "config.h.in"}) {
    shell("git reset -q --hard");
    write({{name, ""}});
    SCOPED_TRACE(name);
    expectShown({"ui/old.cpp:1 db/d.h"});
  }
}

TEST_F(Base, SoDoesAFileThatABuildFileNames) {
  write({{"CMakeLists.txt", "include(flags.txt)\ninstall(FILES README.md)\n"}, {"flags.txt", ""}});
  commit();
  write({{"README.md", "text"}, {"notes.txt", "text"}});
  expectShown({});
  write({{"flags.txt", "include_directories(db)"}});
  expectShown({"ui/old.cpp:1 db/d.h"});
}

TEST_F(Base, AFrozenBaselineStaysFrozenWhenTheConfigMoves) {
  commit();
  shell("git mv .layerlint.yaml moved.yaml");
  run({"baseline", "-c", "moved.yaml"});
  shell("git add -A");
  EXPECT_THAT(check({"-c", "moved.yaml", "--staged", "--frozen-baseline"}).places(),
              ElementsAre("ui/old.cpp:1 db/d.h"));
}

TEST_F(Base, AFrozenBaselineLetsABrokenConfigBeRepaired) {
  run({"baseline"});
  config("rules: [");
  commit();
  rule(NoDatabaseInUi);
  EXPECT_EQ(run({"check", "--since", "HEAD", "--frozen-baseline"}).exitCode, 0);
}

TEST_F(Base, APushIsJudgedAgainstItsOwnRemoteAndOnlyIfItHasCode) {
  write({{"ui/old.cpp", ""}});
  commit();
  shell("for r in origin fork; do git init -q --bare ../$r && git remote add $r ../$r; done && "
        "git push -q origin HEAD:refs/heads/main");
  write({{"ui/old.cpp", includes({"db/d.h"})},
         {".git/hooks/pre-push", "#!/bin/sh\nexec '" LAYERLINT_BINARY "' hook \"$@\"\n"}});
  commit();
  shell("git push -q --no-verify fork HEAD:refs/heads/topic && chmod +x .git/hooks/pre-push && "
        "git notes add -m text && git push -q origin refs/notes/commits");
  EXPECT_THAT(execute({"git", "push", "origin", "HEAD:refs/heads/topic"}).output,
              HasSubstr("ui/old.cpp:1:"));
}

TEST_F(Base, ASubmoduleThatMovesCountsWhateverItsIgnoreSetting) {
  write({{"ui/a.cpp", includes({"lib/x.h"}) + "#if USE\n" + includes({"db/d.h"}) + "#endif\n"},
         {"lib/x.h", ""},
         {".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = ./lib\nignore = all\n"}});
  rule(NoDatabaseInUi.str() + ", inactive: ignore");
  commitInSubmodule();
  commit();
  write({{"lib/x.h", "#define USE 1\n"}});
  commitInSubmodule();
  EXPECT_THAT(check({"--staged"}).places(), IsEmpty());
  shell("git update-index lib");
  expectShown({"ui/a.cpp:3 db/d.h"});

  write({{"lib/flags.cmake", ""}});
  commitInSubmodule();
  shell("git update-index lib");
  expectShown({"ui/a.cpp:3 db/d.h", "ui/old.cpp:1 db/d.h"});
}

TEST_F(Base, UnderStrictAFixThatLeavesAStaleEntryFails) {
  run({"baseline"});
  commit();
  write({{"ui/old.cpp", ""}});
  expectShown({});
  EXPECT_EQ(check({"--strict"}).exitCode, 1);
  EXPECT_EQ(check({"--staged", "--strict"}).exitCode, 1);
  commit();
  write({{"notes", ""}});
  EXPECT_EQ(check({"--since", "HEAD", "--strict"}).exitCode, 0);
}

TEST_F(Base, ABaseThatCannotBeReadIsAnError) {
  write({{"util/u.h", "// first\n"}});
  commit();
  write({{"util/u.h", "// second\n"}});
  shell("git add -A && rm -f .git/objects/$(git rev-parse HEAD:util/u.h | sed 's,..,&/,')");
  const ProcessResult result = run({"check", "--staged"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("util/u.h: error: cannot be read from git"));
}

TEST_F(Base, AnUntrackedFileOfAnyExtensionIsNotStaged) {
  commit();
  write({{"util/u.cpp", includes({"util/table.def"})}, {"util/table.def", ""}});
  shell("git add util/u.cpp");
  EXPECT_EQ(check({"--staged"}).exitCode, 3);
}

TEST_F(Base, DocsThatAreGeneratedButNotIgnoredCountAllTheSame) {
  rule("drift: {maps: html}");
  commit();
  write(
      {{"html/old_8cpp__incl.map",
        R"(<map id="ui/old.cpp" name="ui/old.cpp">)"
        R"(<area shape="rect" title=" " alt="" coords="5,5,90,32"/>)"
        R"(<area shape="rect" href="$d_8h.html" title=" " alt="" coords="5,80,90,107"/></map>)"}});
  EXPECT_EQ(check({"--staged"}).count("coverage", "maps"), 1);
}

TEST_F(Base, ACommitIsJudgedWithItsOwnConfigAndBaseline) {
  run({"baseline"});
  commit();
  write({{"ui/b.cpp", includes({"db/d.h"})}});
  commit();
  shell("git tag topic && git reset -q --hard HEAD~1 && rm .layerlint-baseline.yaml");
  rule("forbid: {from: db/, to: ui/}");
  EXPECT_THAT(check({"--rev", "HEAD"}).places(), IsEmpty());
  EXPECT_THAT(check({"--rev", "topic"}).places(), ElementsAre("ui/b.cpp:1 db/d.h"));
  EXPECT_THAT(check({"--rev", "topic", "--since", "HEAD"}).places(),
              ElementsAre("ui/b.cpp:1 db/d.h"));
  EXPECT_EQ(run({"check", "--rev", "absent"}).exitCode, 2);
}

TEST_F(Base, AFrozenBaselineHidesOnlyWhatTheBaseListed) {
  run({"baseline"});
  commit();
  write({{"ui/b.cpp", includes({"db/d.h"})}});
  run({"baseline"});
  expectShown({});
  EXPECT_THAT(check({"--staged", "--frozen-baseline"}).places(), ElementsAre("ui/b.cpp:1 db/d.h"));
  EXPECT_THAT(run({"check", "--frozen-baseline"}).errors, HasSubstr("needs --staged or --since"));
}

TEST_F(Base, TheIndexOfAHookIsUsedOnlyInItsOwnRepository) {
  commit();
  write({{"ui/b.cpp", includes({"db/d.h"})}, {"../other/file", ""}});
  shell("cp .git/index .git/next && GIT_INDEX_FILE=.git/next git add -A && "
        "cd ../other && git init -q && git add -A");
  auto exitCodeWith = [&](const std::string &index) {
    return execute({"env", "GIT_INDEX_FILE=" + index, LAYERLINT_BINARY, "check", "--staged"})
        .exitCode;
  };
  EXPECT_EQ(exitCodeWith(".git/next"), 1);
  EXPECT_EQ(exitCodeWith("../other/.git/index"), 0);
}

TEST_F(Base, NoRunChangesTheIndex) {
  commit();
  shell("touch -d yesterday ui/old.cpp && echo >> db/d.h");
  const std::string before = read(".git/index");
  for (const char *option : {"--staged", "--since=HEAD", "--rev=HEAD"})
    EXPECT_LE(run({"check", option}).exitCode, 1) << option;
  EXPECT_EQ(read(".git/index"), before);
}

TEST_F(Base, GitHubGetsTheAddedLineFirst) {
  write({{"db/e.h", ""}, {"ui/z.cpp", includes({"db/d.h"})}});
  commit();
  write({{"ui/z.cpp", includes({"db/d.h", "db/e.h"})}, {"CMakeLists.txt", ""}});
  const std::string output = run({"check", "--since", "HEAD", "--format", "github"}).output;
  const size_t unchangedLine = output.find("file=ui/z.cpp,line=1,");
  EXPECT_TRUE(output.starts_with("::error file=ui/z.cpp,line=2,")) << output;
  EXPECT_LT(unchangedLine, output.find("file=ui/old.cpp")) << output;
}

TEST_F(Base, AllowIncompleteRunsWithoutADatabase) {
  for (const char *top : {"build: build", ""}) {
    rule(NoDatabaseInUi, top);
    write({{"ui/old.cpp", includes({"version.h"})}});
    EXPECT_EQ(run({"check"}).exitCode, 2) << top;
    const ProcessResult result = run({"check", "--allow-incomplete"});
    EXPECT_EQ(result.exitCode, 0) << top;
    EXPECT_THAT(result.output, HasSubstr("there is no compile database"));
    write({{"ui/old.cpp", includes({"version.h", "db/d.h"})}});
    EXPECT_THAT(check({"--allow-incomplete"}).places(), ElementsAre("ui/old.cpp:2 db/d.h"));
  }
}

} // namespace
} // namespace layerlint::test
