// `--staged` and `--since` beside a full run, for changes that break a file without touching it.

#include "change/Check.h"
#include "tests/support/CMakeProject.h"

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
  write({{"notes.h", ""}});
  expectShown({});
  write({{"config.h", "#define A\n#define B\n"}});
  expectShown({"mid/m.h:2 db/d.h"});
}

TEST_F(Base, AChangedFileThatIsNeitherCodeNorProseMeansAFullRun) {
  commit();
  for (const char *name : {"src/CMakeLists.txt", "meson.build", "Makefile.am", "config.h.in",
                           "boards/rev2.txt", "README.py"}) {
    shell("git reset -q --hard");
    write({{name, ""}});
    SCOPED_TRACE(name);
    expectShown({"ui/old.cpp:1 db/d.h"});
  }
}

TEST_F(Base, ProsePassesWithoutABuildUnlessARuleReadsIt) {
  write({{"ARCH.md", "```mermaid\nflowchart TD\n  ui --> db\n```\n"}});
  rule("drift: {diagram: ARCH.md}", "build: build\ngroups: {ui: ui/, db: db/}");
  commit();
  write({{"README", "text"}, {"docs/guide.md", "text"}, {"docs/logo.png", ""}});
  expectShown({});
  write({{"ARCH.md", ""}});
  EXPECT_THAT(run({"check", "--since", "HEAD"}).errors, HasSubstr("compile"));
}

TEST_F(Base, ProseOrAPictureThatIsIncludedIsCode) {
  write({{"ui/a.cpp", includes({"help.md", "logo.svg"})}, {"help.md", ""}, {"logo.svg", ""}});
  rule(NoDatabaseInUi.str() + ", transitive: true");
  commit();
  write({{"help.md", includes({"db/d.h"})}});
  EXPECT_EQ(check({"--since", "HEAD"}).exitCode, 1);
  shell("git reset -q --hard && git rm -q logo.svg");
  EXPECT_EQ(check({"--staged"}).exitCode, 3);
}

TEST_F(Base, AFindingThatAGeneratedHeaderLeadsToOrTurnsOnIsAlwaysShown) {
  write({{"ui/a.cpp", includes({"config.h"})},
         {"ui/b.cpp", includes({"options.h"}) + "#if USE\n" + includes({"db/d.h"}) + "#endif\n"},
         {"tool/generate.cpp", ""},
         {"build/config.h", ""},
         {"build/options.h", ""}});
  database(
      {{"ui/a.cpp", "c++ -I. -Ibuild -c ui/a.cpp"}, {"ui/b.cpp", "c++ -I. -Ibuild -c ui/b.cpp"}});
  rule(NoDatabaseInUi.str() + ", transitive: true, inactive: ignore", "build: build");
  commit();
  write({{"tool/generate.cpp", "// changed\n"},
         {"build/config.h", includes({"db/d.h"})},
         {"build/options.h", "#define USE 1\n"}});
  expectShown({"ui/a.cpp:1 db/d.h", "ui/b.cpp:3 db/d.h"});
}

TEST_F(Base, AnUncommittedChangeInASubmoduleIsNotHarmless) {
  write({{"lib/known.yaml", ""}});
  rule(NoDatabaseInUi, "flags: [-I.]\nbaseline: lib/known.yaml");
  run({"baseline"});
  commitInSubmodule();
  commit();
  write({{"README.md", ""}, {"lib/known.yaml", "version: 3\nfindings:\n"}});
  EXPECT_THAT(check({"--since", "HEAD"}).places(), ElementsAre("ui/old.cpp:1 db/d.h"));
}

TEST_F(Base, ARevisionIsSmudgedByItsOwnAttributes) {
  commit();
  write({{".gitattributes", "ui/new.cpp filter=rot\n"}, {"ui/new.cpp", includes({"db/d.h"})}});
  shell("git config filter.rot.clean 'tr a-z n-za-m' && git config filter.rot.smudge 'tr a-z "
        "n-za-m' && "
        "git checkout -qb topic && git add -A && git commit -qm filtered && git checkout -q -");
  EXPECT_THAT(check({"--rev", "topic", "--since", "HEAD"}).places(),
              testing::Contains("ui/new.cpp:1 db/d.h"));
}

TEST_F(Base, ASparsePartialCloneIsReadWithOneFetch) {
  write({{"ui/a.cpp", "int a;\n"}, {"ui/b.h", "int b;\n"}, {"ui/movie.bin", "large"}});
  commit();
  shell(
      "git config uploadpack.allowFilter true && git config uploadpack.allowAnySHA1InWant true && "
      R"(git clone -q --filter=blob:none --sparse "file://$PWD" ../thin)");
  auto countPacks = [&] {
    return std::stoi(
        execute({"sh", "-c", "ls .git/objects/pack/*.pack | wc -l"}, "../thin").output);
  };
  const int before = countPacks();
  EXPECT_THAT(check({}, "../thin").places(), ElementsAre("ui/old.cpp:1 db/d.h"));
  EXPECT_EQ(countPacks(), before + 1);
  EXPECT_EQ(
      StringRef(
          execute({"git", "rev-list", "--objects", "--missing=print", "HEAD"}, "../thin").output)
          .count('?'),
      1U);
}

class Frozen : public Base {
protected:
  Frozen() {
    run({"baseline"});
    commit();
  }

  /// Records every finding, and returns those that a frozen baseline shows all the same.
  Strings shown(const Strings &options = {}) const {
    shell("git add -A");
    Strings record{"baseline"}, frozen{"--staged", "--frozen-baseline"};
    llvm::append_range(record, options);
    llvm::append_range(frozen, options);
    EXPECT_EQ(run(record).exitCode, 0);
    shell("git add -A");
    return check(frozen).places();
  }

  const Strings newFinding{"ui/new.cpp:1 db/d.h"};
};

TEST_F(Frozen, StaysFrozenWhenTheConfigMovesOrTheRuleIsRenamed) {
  write({{"ui/new.cpp", includes({"db/d.h"})}});
  shell("git mv .layerlint.yaml moved.yaml");
  EXPECT_EQ(shown({"-c", "moved.yaml"}), newFinding);
  shell("git mv moved.yaml .layerlint.yaml && sed -i 's/id: r/id: other/' .layerlint.yaml");
  EXPECT_EQ(shown(), newFinding);
}

TEST_F(Frozen, StopsAFixedFindingFromComingBack) {
  write({{"ui/old.cpp", ""}});
  commit();
  write({{"ui/old.cpp", includes({"db/d.h"})}});
  EXPECT_THAT(shown(), ElementsAre("ui/old.cpp:1 db/d.h"));
}

TEST_F(Frozen, StopsAFixedFindingFromComingBackInARenamedFile) {
  const std::string body = std::string(100, ';') + "\n";
  write({{"ui/old.cpp", body}});
  commit();
  remove("ui/old.cpp");
  write({{"ui/new.cpp", includes({"db/d.h"}) + body}});
  EXPECT_EQ(shown(), newFinding);
}

TEST_F(Frozen, LetsARuleGetStricterAndAFolderOrTheProjectMove) {
  write({{"job/j.cpp", includes({"db/d.h"}) + "int j;\n"}});
  commit();
  rule("forbid: {from: [ui/, job/], to: db/}");
  EXPECT_THAT(shown(), IsEmpty());
  commit();
  shell("git mv ui gui");
  rule("forbid: {from: [gui/, job/], to: db/}");
  EXPECT_THAT(shown(), IsEmpty());
  commit();
  shell("mkdir sub && git mv gui job db .layerlint*.yaml sub");
  EXPECT_THAT(shown({"-c", "sub/.layerlint.yaml"}), IsEmpty());
}

TEST_F(Frozen, StopsAFileFromMovingUnderARule) {
  write({{"job/j.cpp", includes({"db/d.h"}) + "int j;\n"}});
  commit();
  shell("git mv job/j.cpp ui/new.cpp");
  EXPECT_EQ(shown(), newFinding);
}

TEST_F(Frozen, StopsAFindingThatATemplateCauses) {
  write({{"ui/new.cpp", includes({"config.h"})}, {"template.h", ""}, {"build/config.h", ""}});
  database({{"ui/new.cpp", "c++ -I. -Ibuild -c ui/new.cpp"}});
  rule(NoDatabaseInUi, "build: build");
  commit();
  write({{"template.h", "@LINE@\n"}, {"build/config.h", includes({"db/d.h"})}});
  EXPECT_EQ(shown(), newFinding);
}

TEST_F(Frozen, StopsAFindingThatTheBuildCauses) {
  write({{"db/d.cpp", includes({"db/d.h"})}});
  const std::string targets =
      "include_directories(.)\nadd_library(db db/d.cpp)\nadd_library(ui ui/old.cpp)\n";
  configureWithTargets(*this, targets + "target_link_libraries(ui PRIVATE db)");
  rule("links: {}", "build: build");
  EXPECT_THAT(shown(), IsEmpty());
  commit();
  configureWithTargets(*this, targets);
  EXPECT_THAT(shown(), ElementsAre("ui/old.cpp:1 db/d.h"));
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
         {".git/hooks/pre-push", "#!/bin/sh\nexec '" + programPath() + "' hook \"$@\"\n"}});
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
  write({{"notes.h", ""}});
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

TEST_F(Base, AFrozenBaselineHidesOnlyWhatTheBaseHas) {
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
    return execute({"env", "GIT_INDEX_FILE=" + index, programPath(), "check", "--staged"}).exitCode;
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

TEST(BaseOfAComment, IsJudgedWithoutAScan) {
  const Project project;
  project.write({{"ui/old.cpp", includes({"db/d.h"})}, {"db/d.h", ""}, {"db/d.cpp", ""}});
  project.rule("forbid: {from: ui/, to: db/}");
  project.commit();
  size_t preprocessed = 0;
  ProjectOptions options{.root = project.root(), .config = project.root() + "/.layerlint.yaml"};
  options.scan.cacheFolder = project.root() + "/../cache";
  options.scan.onProgress = [&](StringRef, size_t, size_t) { ++preprocessed; };
  ASSERT_EQ(llvm::cantFail(checkProject(options, {})).findings.size(), 1U);
  ASSERT_GT(std::exchange(preprocessed, 0), 0U);

  project.shell("rm ../cache/scan-* && echo '// why' >db/d.cpp && git add db/d.cpp");
  const CheckResult result = llvm::cantFail(checkProject(options, {.scope = {.isStaged = true}}));
  EXPECT_EQ(result.findings.size(), 0U);
  EXPECT_EQ(preprocessed, 0U);
}

} // namespace
} // namespace layerlint::test
