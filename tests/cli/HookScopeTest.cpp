// What `layerlint hook` judges when git runs it. integration/HookTest.cpp has the installed hooks.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class HookScope : public testing::Test, protected Project {
protected:
  HookScope() {
    write({{"ui/a.cpp", ""}, {"db/d.h", ""}});
    rule("forbid: {from: ui/, to: db/}");
    commit();
    shell("git branch -M main && git init -q --bare ../remote && git remote add origin ../remote");
  }

  /// `line` calls layerlint as `$L`.
  void installHook(const std::string &path, const std::string &line) const {
    write({{path, "#!/bin/sh\nL='" + programPath() + "'\n" + line + "\n"}});
    shell("chmod +x " + path);
  }

  /// What the command prints to either stream, then "exit" and its code.
  std::string outcome(const std::string &command, StringRef folder = ".") const {
    return execute({"sh", "-c", "(" + command + ") 2>&1; echo exit $?"}, folder).output;
  }

  const std::string bad = includes({"db/d.h"});
};

TEST_F(HookScope, ACommitIsACommitWhateverItsInput) {
  write({{"ui/a.cpp", bad}});
  installHook(".git/hooks/pre-commit", R"(: | "$L" hook)");
  EXPECT_THAT(outcome("git commit -qam bad"),
              testing::AllOf(HasSubstr("ui/a.cpp:1:"), testing::EndsWith("exit 1\n")));
}

TEST_F(HookScope, APushIsAPushFromAFileOrFromAPostCommitHook) {
  installHook(".git/hooks/pre-push", R"(cat >../refs; "$L" hook "$@" <../refs)");
  installHook(".git/hooks/post-commit", "git push -q origin main");
  write({{"ui/a.cpp", bad}});
  EXPECT_THAT(outcome("git commit -qam bad"), HasSubstr("failed to push"));
}

TEST_F(HookScope, APassPrintsOneLineForAllRefs) {
  rule("forbid: {from: ui/, to: db/}, severity: warning");
  write({{"ui/a.cpp", bad}});
  commit();
  installHook(".git/hooks/pre-push", R"("$L" hook "$@")");
  EXPECT_EQ(outcome("git push -q origin main main:other"), "layerlint passed: 1 warning\nexit 0\n");
}

TEST_F(HookScope, APushMayMergeFindingsThatTheRemoteHasButAddNone) {
  write({{"ui/t.cpp", bad}});
  shell("git checkout -qb topic && git add -A && git commit -qm ours && git checkout -q main");
  write({{"ui/a.cpp", bad}});
  shell("git commit -qam theirs && git push -q origin main topic && git checkout -q topic && "
        "git merge -q -m merge main");
  installHook(".git/hooks/pre-push", R"("$L" hook "$@")");
  EXPECT_THAT(outcome("git push -qn origin topic"), testing::EndsWith("exit 0\n"));
  write({{"ui/new.cpp", bad}});
  commit();
  EXPECT_THAT(outcome("git push -q origin topic"),
              testing::AllOf(HasSubstr("ui/new.cpp:1:"), HasSubstr("failed:    1 error")));
}

TEST_F(HookScope, ACommitInASubmoduleOfTheProject) {
  write({{"ui/lib/x.cpp", ""}});
  shell("cd ui/lib && git init -q && git add -A && git commit -qm start");
  commit();
  installHook("ui/lib/.git/hooks/pre-commit", R"("$L" hook)");
  write({{"ui/lib/x.cpp", bad}});
  EXPECT_THAT(outcome("git commit -q --allow-empty -m unstaged", "ui/lib"),
              testing::EndsWith("exit 0\n"));
  EXPECT_THAT(outcome("git commit -qam bad", "ui/lib"), HasSubstr("x.cpp:1:"));
}

TEST_F(HookScope, APushOfARepositoryWhoseSubmoduleIsTheProject) {
  shell(R"(git init -q ../outer && p=$PWD && cd ../outer && git remote add origin ../remote && )"
        R"(git -c protocol.file.allow=always submodule -q add "$p" engine && git commit -qm add)");
  installHook("../outer/.git/hooks/pre-push", R"("$L" hook -c engine/.layerlint.yaml "$@")");
  EXPECT_THAT(outcome("git push -q origin HEAD", "../outer"), testing::EndsWith("exit 0\n"));
  write({{"../outer/engine/ui/a.cpp", bad}});
  shell("cd ../outer && git -C engine commit -qam bad && git commit -qam update");
  EXPECT_THAT(outcome("git push -q origin HEAD", "../outer"), HasSubstr("ui/a.cpp:1:"));
}

TEST_F(HookScope, ARangeBetweenUnrelatedHistoriesIsJudgedWhole) {
  write({{"ui/a.cpp", bad}});
  shell("git checkout -q --orphan fresh && git commit -qam squashed");
  EXPECT_EQ(
      execute({"env", "PRE_COMMIT_FROM_REF=main", "PRE_COMMIT_TO_REF=fresh", programPath(), "hook"})
          .exitCode,
      1);
}

} // namespace
} // namespace layerlint::test
