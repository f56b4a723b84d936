// Real commits and pushes, through pre-commit 3, pre-commit 4 and the plain git hook.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

class Hook : public IntegrationTest {
protected:
  void SetUp() override {
    copyExample("cmake");
    mustRun("git init -q -b main && git add -A");
    mustRun("git init -q --bare ~/remote && git remote add origin ~/remote");
  }

  /// Installs the hook `layerlint` for commits and pushes, with the given pre-commit program.
  void usePreCommit(const std::string &program = "pre-commit") const {
    project.write({{".pre-commit-config.yaml", "repos:\n- {repo: '" + publish() +
                                                   "', rev: v" LAYERLINT_VERSION
                                                   ", hooks: [{id: layerlint}]}\n"}});
    mustRun("git add -A && " + program + " install -t pre-commit -t pre-push");
  }

  void usePlainHook() const {
    mustRun("cp ~/prefix/share/layerlint/hooks/pre-commit .git/hooks/pre-commit");
    mustRun("cp ~/prefix/share/layerlint/hooks/pre-commit .git/hooks/pre-push");
  }

  ShellResult commit(const std::string &options = "") const {
    return sh("git commit --allow-empty -qm change " + options);
  }

  /// Commits a forbidden include on a new branch, and returns to main.
  void commitBadBranch(const std::string &name) const {
    mustRun("git checkout -qb " + name);
    breakRule();
    mustRun("git commit -qnam bad && git checkout -q main");
  }
};

/// Tests that both hooks must pass. The parameter is the pre-commit program, or empty for
/// the plain git hook.
class EitherHook : public Hook, public testing::WithParamInterface<std::string> {
protected:
  void SetUp() override {
    Hook::SetUp();
    install();
    GetParam().empty() ? usePlainHook() : usePreCommit(GetParam());
    ASSERT_THAT(commit(), succeeds()) << "the first commit";
  }
};

INSTANTIATE_TEST_SUITE_P(Git, EitherHook, testing::Values("", "pre-commit"), [](const auto &which) {
  return which.index == 0 ? "Plain" : "PreCommit";
});

TEST_P(EitherHook, StopsACommitUntilItIsFixed) {
  breakRule();
  EXPECT_THAT(commit("-a"), failsWith(RuleError));
  EXPECT_THAT(commit("storage/store.h"), failsWith(RuleError));
  EXPECT_EQ(sh("git rev-list --count HEAD").text, "1\n");

  fixRule();
  mustRun("echo '// fixed' >>storage/store.h");
  EXPECT_THAT(commit("-a"), succeeds());
  EXPECT_EQ(sh("git status --porcelain").text, "");
}

TEST_P(EitherHook, JudgesWhatIsStaged) {
  breakRule();
  mustRun("echo '// harmless' >>storage/store.c && git add storage/store.c");
  EXPECT_THAT(commit(), succeeds());

  mustRun("git add storage/store.h");
  fixRule();
  EXPECT_THAT(commit(), failsWith(RuleError));
}

TEST_P(EitherHook, LetsThroughACommitThatHasNoPartInAnOldFinding) {
  breakRule();
  ASSERT_THAT(commit("-a --no-verify"), succeeds());
  mustRun("echo '// harmless' >>app/main.c");
  EXPECT_THAT(commit("-a"), succeeds());
}

TEST_P(EitherHook, StopsTheDeletionOfAHeaderInUse) {
  mustRun("git rm -q storage/store.h");
  EXPECT_THAT(commit(), failsWith("storage/store.h"));
}

TEST_P(EitherHook, WorksInALinkedWorkTree) {
  mustRun(
      R"(git worktree add -q ~/linked && echo '#include "app/settings.h"' >>~/linked/storage/store.h)");
  EXPECT_THAT(sh("cd ~/linked && git commit -qam change"), failsWith(RuleError));
}

TEST_P(EitherHook, JudgesThePushedCommitsAndNotTheWorkTree) {
  project.write({{"storage/draft.h", includes({"app/settings.h"})}});
  EXPECT_THAT(sh("git push origin main"), succeeds()) << "the first push";
  commitBadBranch("topic");
  EXPECT_THAT(sh("git push origin topic"), failsWith(RuleError)) << "a new branch";
  EXPECT_THAT(sh("git push origin topic:main"), failsWith(RuleError)) << "an existing branch";

  mustRun("git push -q --no-verify origin topic && git checkout -q topic");
  mustRun("echo '// harmless' >>app/main.c && git commit -qnam harmless");
  EXPECT_THAT(sh("git push origin topic"), succeeds()) << "the finding was pushed before";
  EXPECT_THAT(sh("git push origin topic"), succeeds()) << "nothing to push";
  EXPECT_THAT(sh("git push origin :topic"), succeeds()) << "a deletion";
}

TEST_P(EitherHook, JudgesAllOfAFirstPush) {
  commitBadBranch("topic");
  EXPECT_THAT(sh("git push origin topic"), failsWith(RuleError));
}

TEST_F(Hook, ThePlainHookJudgesEveryPushedRefAndAcceptsGitsArguments) {
  install();
  mustRun("git commit -qm first && git push -q origin main");
  project.write({{".git/hooks/pre-push", "#!/bin/sh\nexec layerlint hook \"$@\"\n"}});
  mustRun("chmod +x .git/hooks/pre-push");
  commitBadBranch("topic");
  mustRun("git commit -q --allow-empty -m fine && git tag -am release v1 topic");
  EXPECT_THAT(sh("git push origin main topic"), failsWith(RuleError));
  EXPECT_THAT(sh("git push origin v1"), failsWith(RuleError));
  EXPECT_THAT(sh("git push origin main"), succeeds());
}

/// Tests of the hook `layerlint-wheel`. The parameter is the pre-commit program.
class WheelHook : public Hook, public testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(PreCommit, WheelHook, testing::Values("pre-commit", "pre-commit-4"),
                         [](const auto &which) {
                           return which.index == 0 ? "Default" : "Version4";
                         });

TEST_P(WheelHook, InstallsTheWheelOfflineAndRunsOnceForACommitOrAPush) {
  if (!has(GetParam()))
    GTEST_SKIP() << GetParam() << " is not on PATH";
  copyExample("pre-commit");
  // Another platform's wheel lies beside this one's, and cannot be installed.
  makeStubWheel();
  mustRun("touch ~/made/layerlint-" LAYERLINT_VERSION "-py3-none-win_amd64.whl");
  mustRun("sed -i -e 's|https://example.com/layerlint.git|" + publish() +
          "|' -e 's|https:.*wheels/|" + homePath("made") +
          "|' .pre-commit-config.yaml && git add -A");
  mustRun(GetParam() + " install -t pre-commit -t prepare-commit-msg -t commit-msg -t post-commit "
                       "-t post-checkout -t pre-push");
  const ShellResult first = sh("git commit -qm first");
  EXPECT_THAT(first, succeeds());
  EXPECT_EQ(StringRef(first.text).count("layerlint...."), 1U) << first.text;

  breakRule();
  EXPECT_THAT(commit("-a"), failsWith(RuleError));
  EXPECT_THAT(commit("-a --no-verify"), succeedsWithout("layerlint...."));
  EXPECT_THAT(sh("git push origin main"), failsWith(RuleError));
  EXPECT_FALSE(project.exists("../builds"));
}

TEST_F(Hook, PreCommitLooksAtEverythingOrARangeOutsideACommit) {
  install();
  usePreCommit();
  mustRun("git commit -qnm first");
  breakRule();
  mustRun("git commit -qnam fault && echo '// harmless' >>app/main.c && git commit -qnam harmless");

  EXPECT_THAT(sh("pre-commit run --all-files"), failsWith(RuleError));
  EXPECT_THAT(sh("pre-commit run --from-ref HEAD~2 --to-ref HEAD"), failsWith(RuleError));
  EXPECT_THAT(sh("pre-commit run --from-ref HEAD~1 --to-ref HEAD"), succeedsWith("Passed"));
  EXPECT_FALSE(project.exists("../builds")) << "the binary on PATH should have been used";
}

TEST_F(Hook, PreCommitPassesItsArgumentsOn) {
  install();
  usePreCommit();
  mustRun("mv .layerlint.yaml 'my rules.yaml'");
  mustRun("sed -i 's|id: layerlint|&, args: [--config, my rules.yaml]|' .pre-commit-config.yaml");
  breakRule();
  mustRun("git add -A");
  EXPECT_THAT(commit(), failsWith(RuleError));
}

class HookWithoutABinary : public Hook {
protected:
  void SetUp() override {
    if (has("layerlint"))
      GTEST_SKIP() << "a layerlint is installed on this machine";
    Hook::SetUp();
  }
};

TEST_F(HookWithoutABinary, PreCommitBuildsOneOnce) {
  usePreCommit();
  EXPECT_THAT(sh("CXX=no-such-cross-compiler git commit -qm first"), succeeds());
  breakRule();
  EXPECT_THAT(commit("-a"), failsWith(RuleError));
  EXPECT_EQ(project.read("../builds"), "built\n");
}

TEST_F(HookWithoutABinary, PreCommitSaysWhatToInstall) {
  usePreCommit();
  mustRun("cd ~/upstream && echo 'find_package(Absent REQUIRED)' >>linter/CMakeLists.txt && "
          "git commit -qam absent && git tag -f v" LAYERLINT_VERSION);
  EXPECT_THAT(commit(), testing::AllOf(failsWith("apt install"), failsWith("libclang-19-dev")));
}

TEST_F(HookWithoutABinary, ThePlainHookRefuses) {
  mustRun(R"(cp "$SOURCE/integrations/git/pre-commit" .git/hooks)");
  EXPECT_THAT(commit(), failsWith("layerlint is not on PATH"));
}

} // namespace
} // namespace layerlint::test
