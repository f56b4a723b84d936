#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class Usage : public testing::Test, protected Project {
protected:
  Usage() {
    write({{"ui/a.cpp", includes({"db/d.h"})}, {"db/d.h", ""}});
    rule("forbid: {from: ui/, to: db/}");
  }

  /// Runs a shell line in which `$0` is layerlint.
  ProcessResult inShell(const std::string &line) const {
    return execute({"sh", "-c", line, programPath()});
  }
};

TEST_F(Usage, HelpAndVersion) {
  EXPECT_THAT(run({"--version"}).output, testing::MatchesRegex("layerlint [0-9.]+ \\(Clang .*\n"));
  EXPECT_THAT(run({"--help"}).output,
              testing::AllOf(HasSubstr("Examples:"), HasSubstr("baseline")));
  for (const Strings &words : {Strings{"check", "--help"}, Strings{"help", "check"}}) {
    const ProcessResult result = run(words);
    EXPECT_EQ(result.exitCode, 0);
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr("--staged"), HasSubstr("--no-cache")));
  }
}

TEST_F(Usage, BadUsageExitsTwoWithTheCause) {
  const std::vector<std::pair<Strings, std::string>> cases{
      {{}, "no command is given"},
      {{"chek"}, "did you mean 'check'?"},
      {{"check", "--stagd"}, "did you mean '--staged'?"},
      {{"check", "--format", "xml"}, "--format must be text, json, sarif"},
      {{"check", "--report", "out.json"}, "--report takes FORMAT=PATH"},
      {{"check", "-j", "many"}, "-j must be a whole number"},
      {{"check", "--since", ""}, "--since is empty"},
      {{"check", "--staged", "--since", "HEAD"}, "excludes"},
      {{"check", "--root", "absent"}, "'absent' is not a folder"},
      {{"check", "-c", "absent.yaml"}, "absent.yaml"},
      {{"check", "-p", "absent"}, "there is no compile_commands.json at"},
      {{"why", "ui/"}, "TO is required"}};
  for (const auto &[words, cause] : cases) {
    const ProcessResult result = run(words);
    EXPECT_EQ(result.exitCode, 2) << cause;
    EXPECT_THAT(result.errors, HasSubstr(cause));
    EXPECT_EQ(result.output, "");
  }
}

TEST_F(Usage, PathsOnTheCommandLineStartAtTheCurrentFolder) {
  database({{"ui/a.cpp", "g++ -I. -c ui/a.cpp"}});
  const ProcessResult result =
      run({"check", "-p", "../build", "a.cpp", "--report=json=r.json"}, "ui");
  EXPECT_THAT(result.output, testing::StartsWith("a.cpp:1:10: error:"));
  EXPECT_THAT(read("ui/r.json"), HasSubstr(R"("file": "ui/a.cpp")"));
}

TEST_F(Usage, TheRootCanLieApartFromTheConfig) {
  shell("mv .layerlint.yaml ../elsewhere.yaml");
  EXPECT_THAT(check({"-c", "../elsewhere.yaml", "--root", "."}).places(),
              ElementsAre("ui/a.cpp:1 db/d.h"));
  EXPECT_EQ(run({"-c", "../elsewhere.yaml", "--root", ".", "check"}).exitCode, 1);
}

TEST_F(Usage, TheCacheIgnoresItselfAndCanBeLeftOut) {
  commit();
  check({"--no-cache"});
  EXPECT_FALSE(exists(".layerlint-cache"));
  check();
  EXPECT_TRUE(exists(".layerlint-cache"));
  EXPECT_EQ(execute({"git", "status", "--porcelain"}).output, "");
}

TEST_F(Usage, ColourOnlyOnATerminal) {
  const std::string onTerminal = R"(TERM=xterm script -qec "'$0' check" /dev/null)";
  EXPECT_THAT(inShell(onTerminal).output, HasSubstr("\x1b["));
  EXPECT_THAT(inShell("NO_COLOR=1 " + onTerminal).output, Not(HasSubstr("\x1b[0m")));
  EXPECT_THAT(run({"check"}).output, Not(HasSubstr("\x1b")));
  EXPECT_THAT(run({"check", "--color", "always"}).output, HasSubstr("\x1b["));
}

TEST_F(Usage, LostOutputIsNeverAPass) {
  write({{"ui/a.cpp", ""}});
  const ProcessResult full = inShell(R"("$0" check > /dev/full)");
  EXPECT_EQ(full.exitCode, 2);
  EXPECT_THAT(full.errors, HasSubstr("cannot write to standard output"));
  EXPECT_EQ(inShell(R"(mkfifo p; exec 3<>p 4>p 3<&-; "$0" check >&4)").exitCode, 2);
  EXPECT_EQ(run({"check", "--report", "json=ui/a.cpp/report.json"}).exitCode, 2);
}

TEST_F(Usage, TheStampExistsOnlyAfterAPass) {
  const Strings words{"check", "--stamp", "out/ok", "--depfile", "out/ok.d"};
  write({{"out/ok", ""}});
  EXPECT_EQ(run(words).exitCode, 1);
  EXPECT_FALSE(exists("out/ok"));
  EXPECT_THAT(read("out/ok.d"),
              testing::AllOf(testing::StartsWith("out/ok:"), HasSubstr("a\\ project/db/d.h"),
                             HasSubstr("a\\ project/.layerlint.yaml")));
  write({{"ui/a.cpp", ""}});
  EXPECT_EQ(run(words).exitCode, 0);
  EXPECT_TRUE(exists("out/ok"));
}

} // namespace
} // namespace layerlint::test
