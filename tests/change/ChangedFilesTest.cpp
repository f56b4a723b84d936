#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// It starts with one old finding, which only a full run shows.
class Changed : public testing::Test, protected Project {
protected:
  Changed() {
    write({{"ui/old.cpp", includes({"db/d.h"})},
           {"ui/a.cpp", includes({"mid/first.h"})},
           {"mid/first.h", includes({"mid/second.h"})},
           {"mid/second.h", ""},
           {"job/j.cpp", includes({"mid/second.h"})},
           {"db/d.h", ""},
           {"README", ""}});
    rule("forbid: {from: ui/, to: db/}, transitive: true");
  }

  void breakTheHeader() const { write({{"mid/second.h", includes({"db/d.h"})}}); }
  Strings staged(StringRef folder = ".") const { return check({"--staged"}, folder).places(); }

  const Strings oldFinding{"ui/old.cpp:1 db/d.h"}, newFinding{"mid/second.h:1 db/d.h"};
};

TEST_F(Changed, AFileTakesPartIfItLiesOnARoute) {
  breakTheHeader();
  for (const char *file : {"ui/a.cpp", "mid/first.h", "mid/second.h", "mid"})
    EXPECT_EQ(check({file}).places(), newFinding) << file;
  for (const char *file : {"job/j.cpp", "db/d.h", "README"})
    EXPECT_THAT(check({file}).places(), IsEmpty()) << file;
}

TEST_F(Changed, AFileTakesPartIfASubjectReachesIt) {
  for (const char *body : {"limit: {files: ui/a.cpp, includes: 1}, transitive: true",
                           "require: {from: ui/a.cpp, to: db/}, transitive: true"}) {
    rule(body);
    EXPECT_THAT(check({"mid/second.h"}).places(), ElementsAre("ui/a.cpp:1 -")) << body;
    EXPECT_THAT(check({"job/j.cpp"}).places(), IsEmpty()) << body;
  }
}

TEST_F(Changed, AMisspeltNameIsNoPass) { EXPECT_EQ(check({"ui/olt.cpp"}).places(), oldFinding); }

TEST_F(Changed, TheFirstCommit) {
  shell("git init -q && git add -A");
  EXPECT_EQ(staged(), oldFinding);
}

TEST_F(Changed, StagedJudgesTheIndex) {
  commit();
  EXPECT_THAT(staged(), IsEmpty());
  breakTheHeader();
  EXPECT_THAT(staged(), IsEmpty());
  shell("git add -A && rm mid/second.h && echo broken: [ > .layerlint.yaml");
  EXPECT_EQ(staged(), newFinding);
}

TEST_F(Changed, StagedMissesAHeaderThatWasNotAdded) {
  commit();
  write({{"job/j.cpp", includes({"job/new.h"})}, {"job/new.h", ""}});
  shell("git add job/j.cpp");
  EXPECT_EQ(check({"--staged"}).exitCode, 3);
  shell("git add job/new.h");
  EXPECT_EQ(check({"--staged"}).exitCode, 0);
}

TEST_F(Changed, DeletionsRenamesAndSettingsMeanAFullRun) {
  commit();
  for (const char *change : {"git rm -q job/j.cpp", "git mv job/j.cpp job/k.cpp", "ln -s db link",
                             "echo '# note' >> .layerlint.yaml",
                             "echo '{version: 1, findings: []}' > .layerlint-baseline.yaml"}) {
    shell(std::string("git reset -q --hard && ") + change + " && git add -A");
    EXPECT_EQ(staged(), oldFinding) << change;
    EXPECT_EQ(check({"--since", "HEAD"}).places(), oldFinding) << change;
  }
}

TEST_F(Changed, ADeletedBaselineMeansAFullRun) {
  run({"baseline"});
  commit();
  shell("git rm -q --cached .layerlint-baseline.yaml");
  EXPECT_EQ(staged(), oldFinding);
}

TEST_F(Changed, ABaselineThatWasNotAddedExcusesNothing) {
  commit();
  breakTheHeader();
  shell("git add -A");
  run({"baseline"});
  EXPECT_EQ(staged(), newFinding);
  shell("git add -A");
  EXPECT_THAT(staged(), IsEmpty());
}

TEST_F(Changed, SinceComparesWithTheMergeBase) {
  commit();
  shell(
      "git checkout -qb base && echo >> ui/old.cpp && git commit -qam later && git checkout -q -");
  breakTheHeader();
  commit();
  write({{"ui/untracked.cpp", includes({"db/d.h"})}});
  EXPECT_THAT(check({"--since", "base"}).places(),
              ElementsAre(newFinding[0], "ui/untracked.cpp:1 db/d.h"));
}

TEST_F(Changed, ARootBelowTheTopOfTheRepository) {
  write({{"../sibling/notes.md", ""}});
  shell("cd .. && git init -q && git add -A && git commit -qm first");
  breakTheHeader();
  shell("git add -A && git rm -q ../sibling/notes.md");
  EXPECT_EQ(staged("ui"), newFinding);
}

TEST_F(Changed, ALinkedWorkTree) {
  commit();
  shell(
      "git worktree add -q ../linked && cd ../linked && cp ui/old.cpp mid/second.h && git add -A");
  EXPECT_EQ(staged("../linked"), newFinding);
}

TEST_F(Changed, AShallowCloneWithoutTheBaseIsExplained) {
  commit();
  breakTheHeader();
  commit();
  shell(R"(git clone -q --depth 1 "file://$PWD" ../shallow)");
  const ProcessResult result = run({"check", "--since", "HEAD~1"}, "../shallow");
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("git fetch --unshallow"));
}

TEST_F(Changed, AFailedGitIsNoticedThoughChildSignalsAreIgnored) {
  commit();
  const ProcessResult result =
      execute({"env", "--ignore-signal=CHLD", programPath(), "check", "--since", "absent"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("git knows no revision 'absent'"));
}

TEST_F(Changed, OutsideGit) {
  const ProcessResult result = run({"check", "--staged"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("is not in a git repository"));
}

} // namespace
} // namespace layerlint::test
