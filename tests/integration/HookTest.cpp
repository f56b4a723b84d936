// Real commits, through pre-commit and through the plain git hook.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

class Hook : public IntegrationTest {
protected:
  void SetUp() override {
    copyExample("cmake");
    mustRun("git init -q && git add -A");
  }

  void usePreCommit() const {
    copyExample("pre-commit");
    mustRun("sed -i 's|https://example.com/layerlint.git|" + publish() +
            "|' .pre-commit-config.yaml && git add -A && pre-commit install");
  }

  void usePlainHook() const { mustRun("cp ~/prefix/share/layerlint/hooks/pre-commit .git/hooks"); }

  ShellResult commit(const std::string &options = "") const {
    return sh("git commit --allow-empty -qm change " + options);
  }
};

/// Tests that both hooks must pass. The parameter selects pre-commit's hook or the plain git hook.
class EitherHook : public Hook, public testing::WithParamInterface<bool> {
protected:
  void SetUp() override {
    Hook::SetUp();
    install();
    GetParam() ? usePreCommit() : usePlainHook();
    ASSERT_THAT(commit(), succeeds()) << "the first commit";
  }
};

INSTANTIATE_TEST_SUITE_P(Git, EitherHook, testing::Bool(),
                         [](const auto &which) { return which.param ? "PreCommit" : "Plain"; });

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
