// What a baseline hides, and what `layerlint baseline` writes and says.
#include "baseline/Baseline.h"
#include "tests/support/CMakeProject.h"

namespace layerlint::test {
namespace {

using testing::Contains;

class RatchetTest : public testing::Test, protected Project {
protected:
  RatchetTest() {
    write({{"ui/a.cpp", includes({"mid/m.h"})}, {"mid/m.h", includes({"db/d.h"})}, {"db/d.h", ""}});
    rule("forbid: {from: ui/, to: db/}, transitive: true");
  }

  std::string record() const {
    const ProcessResult result = run({"baseline"});
    EXPECT_EQ(result.exitCode, 0) << result.errors;
    return result.output;
  }
};

TEST_F(RatchetTest, ANewSourceIsNewAndGivesTheRoute) {
  record();
  write({{"ui/z.cpp", includes({"mid/m.h"})}});
  const Checked checked = check();
  EXPECT_THAT(checked.column("chain"), ElementsAre(HasSubstr("ui/z.cpp")));
  EXPECT_THAT(checked.column("notes"), ElementsAre(HasSubstr("not that ui/z.cpp reaches it")));
}

TEST_F(RatchetTest, AHigherCountIsNewAndPruningOnlyLowersIt) {
  rule("limit: {files: ui/, includes: 1}");
  write({{"x.h", ""}, {"y.h", ""}, {"ui/a.cpp", includes({"x.h", "y.h", "db/d.h"})}});
  record();
  write({{"ui/a.cpp", includes({"x.h", "y.h"})}});
  EXPECT_THAT(check().column("message"), ElementsAre("the count of ui/a.cpp is down from 3 to 2"));
  EXPECT_THAT(run({"baseline", "--prune"}).output,
              testing::StartsWith("Lowered the count of 1 entry:\n  ui/a.cpp, with 2 files [r]\n"));
  const std::string lowered = read(BaselineName);
  EXPECT_THAT(lowered, HasSubstr("count: 2}"));

  write({{"ui/a.cpp", includes({"x.h", "y.h", "db/d.h"})}});
  EXPECT_THAT(check().column("notes"), ElementsAre(HasSubstr("has it with 2 files")));
  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("New findings were not added"));
  EXPECT_EQ(read(BaselineName), lowered);
}

TEST_F(RatchetTest, AnEntryForAWarningDoesNotCoverAnError) {
  rule("forbid: {from: ui/, to: db/}, transitive: true, severity: warning");
  record();
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
  rule("forbid: {from: ui/, to: db/}, transitive: true");
  EXPECT_THAT(check().column("notes"), ElementsAre(HasSubstr("as a warning")));

  record();
  rule("forbid: {from: ui/, to: db/}, transitive: true, severity: warning");
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
}

TEST_F(RatchetTest, EachSourceHasItsOwnSeverity) {
  write({{"ui/b.cpp", "#ifdef A\n#include \"mid/m.h\"\n#endif\n"},
         {"mid/m.h", "#ifdef B\n#include \"db/d.h\"\n#endif\n"}});
  record();
  EXPECT_THAT(read(BaselineName), HasSubstr("source: ui/b.cpp, severity: warning}"));
  write({{"ui/b.cpp", includes({"mid/m.h"})}});
  EXPECT_EQ(check().exitCode, 1);
}

TEST_F(RatchetTest, ACycleMayGrowOnlyAgainstItsCheapestCut) {
  rule("acyclic: '{part}/**'");
  write(
      {{"mid/n.h", includes({"db/d.h"})}, {"mid/up.h", ""}, {"db/d.cpp", includes({"mid/up.h"})}});
  record();
  write({{"mid/more.cpp", includes({"db/d.h"})}});
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());

  // Three more lines make the other direction the cheaper one, but the recorded cut still counts.
  for (const char *name : {"db/e.cpp", "db/f.cpp", "db/g.cpp"})
    write({{name, includes({"mid/up.h"})}});
  EXPECT_THAT(check().column("file"), ElementsAre("db/e.cpp", "db/f.cpp", "db/g.cpp"));
}

TEST_F(RatchetTest, OnATieACycleMayGrowInNeitherDirection) {
  rule("acyclic: '{part}/**'");
  write({{"mid/up.h", ""}, {"db/d.cpp", includes({"mid/up.h"})}});
  record();
  write({{"mid/more.cpp", includes({"db/d.h"})}, {"db/more.cpp", includes({"mid/up.h"})}});
  EXPECT_THAT(check().column("file"), ElementsAre("db/more.cpp", "mid/more.cpp"));
}

TEST_F(RatchetTest, RecordingSaysWhatItAddsAndRemoves) {
  EXPECT_THAT(record(),
              HasSubstr("Added 1 entry:\n  mid/m.h -> db/d.h, reached from ui/a.cpp [r]\n"));
  EXPECT_THAT(record(), HasSubstr("Nothing was added or removed"));
  write({{"ui/a.cpp", includes({"db/d.h"})}});
  const std::string output = record();
  EXPECT_THAT(output, HasSubstr("Removed 1 entry:\n  mid/m.h -> db/d.h"));
  EXPECT_THAT(output, HasSubstr("Added 1 entry:\n  ui/a.cpp -> db/d.h [r]\n"));
}

TEST_F(RatchetTest, AStaleEntryWarnsOnFullRunsUntilItIsPruned) {
  record();
  write({{"mid/m.h", ""}});
  EXPECT_THAT(check().places(), ElementsAre(".layerlint-baseline.yaml:4 db/d.h"));
  EXPECT_THAT(check({"ui/a.cpp"}).places(), IsEmpty());
  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("Removed 1 entry"));
  EXPECT_THAT(check().places(), IsEmpty());
  write({{"mid/m.h", includes({"db/d.h"})}});
  EXPECT_EQ(check().exitCode, 1);
}

TEST_F(RatchetTest, AnIncompleteRunWritesNothing) {
  record();
  const std::string before = read(BaselineName);
  write({{"ui/a.cpp", includes({"absent.h"})}});
  EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 3);
  EXPECT_EQ(read(BaselineName), before);
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(RatchetTest, AFullDiskLeavesTheOldFileWhole) {
  record();
  const std::string before = read(BaselineName);
  write({{"ui/new.cpp", includes({"db/d.h"})}});
  const ProcessResult result =
      execute({"sh", "-c", R"((ulimit -f 0; "$0" baseline --no-cache; echo "exit $?") 2>&1 | cat)",
               programPath()});
  EXPECT_THAT(result.output, HasSubstr("exit 2"));
  EXPECT_EQ(read(BaselineName), before);
  EXPECT_EQ(execute({"sh", "-c", "ls -A | grep -c baseline"}).output, "1\n");
}

TEST_F(RatchetTest, ADamagedBaselineIsReplacedOnlyIfNoEntryIsLost) {
  write({{BaselineName.str(), "version: 4\nfindings:\n  - {rule: r, file: a.h}\n"}});
  EXPECT_EQ(run({"baseline"}).exitCode, 2);
  write({{BaselineName.str(), "<<<<<<< HEAD\n"}});
  EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 2);
  EXPECT_THAT(record(), HasSubstr("could not be read"));
  EXPECT_EQ(check().exitCode, 0);
}

TEST_F(RatchetTest, RecordingKeepsBothSidesOfAMergeConflict) {
  rule("forbid: {from: ui/, to: db/}, severity: off");
  const std::string ours = "  - {rule: r, file: a.h}\n", theirs = "  - {rule: r, file: b.h}\n";
  write({{BaselineName.str(), "version: 3\nfindings:\n<<<<<<< HEAD\n" + ours +
                                  "||||||| base\n=======\n" + theirs + ">>>>>>> topic\n"}});
  EXPECT_EQ(run({"check"}).exitCode, 2);
  EXPECT_THAT(record(), HasSubstr("Kept both sides"));
  EXPECT_THAT(read(BaselineName), testing::EndsWith("findings:\n" + ours + theirs));
}

TEST_F(RatchetTest, EveryFileThatReachesTheLineIsRecordedSoItsRouteMayShrink) {
  write({{"ui/w.h", includes({"mid/m.h"})}, {"ui/w.cpp", includes({"ui/w.h"})}});
  record();
  write({{"ui/new.cpp", includes({"ui/w.h"})}});
  EXPECT_THAT(check().column("notes"), ElementsAre(HasSubstr("not that ui/new.cpp reaches it")));
  write({{"ui/new.cpp", ""}, {"ui/w.h", ""}, {"ui/w.cpp", includes({"ui/w.h", "mid/m.h"})}});
  EXPECT_EQ(check().exitCode, 0);
}

TEST_F(RatchetTest, AFileThatNoLongerReachesSeveralLinesGetsOneWarning) {
  write({{"db/e.h", ""},
         {"mid/m.h", includes({"db/d.h", "db/e.h"})},
         {"ui/b.cpp", includes({"mid/m.h"})}});
  record();
  remove("ui/b.cpp");
  EXPECT_THAT(check().column("message"),
              ElementsAre("ui/b.cpp no longer reaches mid/m.h -> db/d.h, or 1 other known line"));
  run({"baseline", "--prune"});
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(RatchetTest, AnEntryCoversOneKindOfLinkFinding) {
  write(
      {{"db/d.cpp", includes({"db/d.h"})}, {"mid/m.cpp", ""}, {"ui/a.cpp", includes({"db/d.h"})}});
  const std::string targets =
      "include_directories(.)\nadd_library(db db/d.cpp)\nadd_library(mid mid/m.cpp)\n"
      "add_library(ui ui/a.cpp)\ntarget_link_libraries(ui PRIVATE mid)\n";
  configureWithTargets(*this, targets + "target_link_libraries(mid PUBLIC db)");
  rule("links: {direct: true}", "build: build");
  record();
  configureWithTargets(*this, targets);
  EXPECT_THAT(check().column("kind"), ElementsAre("unlinked"));
  record();
  EXPECT_THAT(check().places(), IsEmpty());
  EXPECT_THAT(read(BaselineName), Not(HasSubstr("indirect")));
}

TEST_F(RatchetTest, AnEntryCoversOneStaleArrow) {
  write({{"arch.mmd", "flowchart TD\n  ui --> mid --> db\n  ui --> db\n"}});
  rule("drift: {diagram: arch.mmd}", "flags: [-I.]\ngroups: {ui: ui/, mid: mid/, db: db/}");
  record();
  write({{"mid/m.h", ""}});
  EXPECT_THAT(check().places(), ElementsAre("arch.mmd:2 db"));
}

TEST_F(RatchetTest, AConfigCannotHaveAnotherFileOverwritten) {
  for (const char *victim : {"mid/m.h", "../outside.yaml", ".git/hooks/pre-commit"}) {
    rule("acyclic: '**'", std::string("flags: [-I.]\nbaseline: ") + victim);
    EXPECT_EQ(run({"baseline"}).exitCode, 2) << victim;
  }
  EXPECT_EQ(read("mid/m.h"), includes({"db/d.h"}));
  EXPECT_FALSE(exists("../outside.yaml"));
}

TEST_F(RatchetTest, AFrozenBaselineGrowsOnlyByNewRulesAndRenames) {
  record();
  commit();
  shell("git mv ui/a.cpp ui/moved.cpp");
  config("flags: [-I.]\nrules:\n  - {id: r, forbid: {from: ui/, to: db/}, transitive: true}\n"
         "  - {id: fresh, forbid: {from: mid/, to: db/}}");
  record();
  const Strings frozen{"--since", "HEAD", "--frozen-baseline"};
  EXPECT_THAT(check(frozen).places(), IsEmpty());

  write({{"ui/new.cpp", includes({"mid/m.h"})}});
  record();
  EXPECT_THAT(check(frozen).column("notes"), Contains(HasSubstr("ui/new.cpp reaches it")));
}

} // namespace
} // namespace layerlint::test
