// The baseline follows files that git knows to be renamed.
#include "baseline/Baseline.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// Text that is long and distinct enough for git to recognise the file after a small edit.
std::string bodyOf(const std::string &name) {
  std::string text;
  for (int line = 0; line < 20; ++line)
    text += "extern int " + name + name + name + std::to_string(line) + ";\n";
  return text;
}

class RenameTest : public testing::Test, protected Project {
protected:
  RenameTest() {
    write({{"ui/a.cpp", includes({"mid/m.h"}) + bodyOf("alpha")},
           {"mid/m.h", includes({"db/d.h"}) + bodyOf("middle")},
           {"db/d.h", bodyOf("store")}});
    rule("forbid: {from: ui/, to: db/}, transitive: true");
    recordAndCommit();
  }

  void recordAndCommit() const {
    EXPECT_EQ(run({"baseline"}).exitCode, 0);
    commit();
  }
};

TEST_F(RenameTest, FollowsTheFileTheTargetAndTheSourceInEveryKindOfRun) {
  shell("git mv ui/a.cpp ui/b.cpp && git mv mid/m.h mid/n.h && git mv db/d.h db/e.h && "
        "sed -i s/m.h/n.h/ ui/b.cpp && sed -i s/d.h/e.h/ mid/n.h && git add -u");
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  EXPECT_THAT(check({"--staged"}).places(), IsEmpty());
  commit();
  EXPECT_THAT(run({"check"}).output, HasSubstr("the old name of 3 renamed files"));
  shell("git tag moved && git checkout -q HEAD~1");
  EXPECT_THAT(check({"--rev", "moved"}).places(), IsEmpty());

  shell("git checkout -q moved");
  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("Nothing was added or removed"));
  EXPECT_THAT(read(BaselineName),
              testing::EndsWith(
                  "findings:\n  - {rule: r, file: mid/n.h, target: db/e.h, source: ui/b.cpp}\n"));
}

TEST_F(RenameTest, ACopyIsNew) {
  shell("cp ui/a.cpp ui/b.cpp && git add -A");
  EXPECT_EQ(check().exitCode, 1);
}

TEST_F(RenameTest, ARenamedFileMayNotGainFindings) {
  shell("git mv ui/a.cpp ui/b.cpp && echo '#include \"db/d.h\"' >>ui/b.cpp");
  EXPECT_THAT(check().places(), ElementsAre("ui/b.cpp:22 db/d.h"));
}

TEST_F(RenameTest, FollowsAFileThatIsRenamedTwiceAndRewritten) {
  shell("git mv ui/a.cpp ui/b.cpp && git commit -qm one");
  write({{"ui/b.cpp", includes({"mid/m.h"}) + bodyOf("other")}});
  commit();
  shell("git mv ui/b.cpp ui/c.cpp");
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
}

TEST_F(RenameTest, FollowsARenameFromBeforeTheBaselinesLastCommit) {
  shell("git mv ui/a.cpp ui/b.cpp && git commit -qm one && echo '# a comment' >>" +
        BaselineName.str());
  commit();
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
}

TEST_F(RenameTest, FollowsARenamedFolderInACycle) {
  write({{"mid/n.h", includes({"db/d.h"}) + bodyOf("next")},
         {"db/d.cpp", includes({"mid/n.h"}) + bodyOf("code")}});
  rule("acyclic: '{part}/**'");
  recordAndCommit();
  shell("git mv db store && sed -i s,db/,store/, mid/*.h");
  write({{"mid/more.h", includes({"store/d.h"})}});
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  run({"baseline", "--prune"});
  EXPECT_THAT(read(BaselineName), HasSubstr("from: mid, to: store"));
}

TEST_F(RenameTest, FollowsARenameInASubmodule) {
  write({{"ui/lib/x.cpp", includes({"db/d.h"})}});
  shell("cd ui/lib && git init -q && git add -A && git commit -qm start");
  commit();
  recordAndCommit();
  shell("cd ui/lib && git mv x.cpp y.cpp && git commit -qm rename");
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
}

TEST_F(RenameTest, FollowsAMovedSubproject) {
  shell("mkdir old && git mv ui mid db .layerlint.yaml old");
  write({{"old/.layerlint.yaml", "version: 1\nrules: [{id: r, forbid: {from: mid/, to: db/}}]"}});
  config("flags: [-Iold, -Inew]\nsubprojects: ['*/']");
  recordAndCommit();
  shell("git mv old new");
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  run({"baseline", "--prune"});
  EXPECT_THAT(read(BaselineName), HasSubstr("{rule: new/r, file: new/mid/m.h"));
}

TEST_F(RenameTest, ReusingAnOldNameFailsTheHookIfItFailsAFullRun) {
  shell("git mv ui/a.cpp ui/b.cpp && git commit -qm one && touch ui/a.cpp && git add -A");
  EXPECT_EQ(check().exitCode, 1);
  EXPECT_EQ(check({"--staged"}).exitCode, 1);
}

TEST_F(RenameTest, AShallowCloneSaysThatItCannotTell) {
  shell("git mv ui/a.cpp ui/b.cpp && git commit -qm one && git clone -q --depth 1 \"file://$PWD\" "
        "../shallow");
  const ProcessResult result = run({"check"}, "../shallow");
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, HasSubstr("this shallow clone cannot tell"));
}

TEST_F(RenameTest, GitsHistoryIsNotReadUnlessAFindingIsNewAndAFileIsGone) {
  auto readsHistory = [&] {
    return StringRef(execute({"sh", "-c",
                              R"(GIT_TRACE="$PWD/../trace" "$0" check; cat ../trace; rm ../trace)",
                              programPath()})
                         .output)
        .contains("git log");
  };
  shell("git rm -q ui/a.cpp");
  write({{"ui/z.cpp", ""}});
  EXPECT_FALSE(readsHistory());
  write({{"ui/z.cpp", includes({"db/d.h"})}});
  EXPECT_TRUE(readsHistory());
  shell("git checkout -q HEAD -- ui/a.cpp");
  EXPECT_FALSE(readsHistory());
}

} // namespace
} // namespace layerlint::test
