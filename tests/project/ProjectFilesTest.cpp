// Which files are the project's, and what a run needs of the machine and does to it.

#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class ProjectFiles : public testing::Test, protected Project {
protected:
  ProjectFiles() {
    write({{"ui/a.cpp", ""}, {"db/d.h", ""}});
    rule("forbid: {to: db/}");
  }

  const std::string violation = includes({"db/d.h"});
};

TEST_F(ProjectFiles, TrackedSourcesInAFolderThatLooksLikeABuildAreJudged) {
  write({{"tools/t.cpp", violation}, {"tools/build.ninja", ""}, {"ui/sub/b.cpp", violation}});
  commit();
  write({{"ui/sub/CMakeCache.txt", ""}, {"ui/sub/generated.cpp", violation}});
  EXPECT_THAT(check().places(), ElementsAre("tools/t.cpp:1 db/d.h", "ui/sub/b.cpp:1 db/d.h"));
}

TEST_F(ProjectFiles, AFolderThatIsItsOwnCMakeBuildIsJudgedWithoutGit) {
  write({{"ui/CMakeLists.txt", ""},
         {"ui/CMakeCache.txt", ""},
         {"ui/b.cpp", violation},
         {"ui/CMakeFiles/probe.cpp", violation}});
  EXPECT_THAT(check().places(), ElementsAre("ui/b.cpp:1 db/d.h"));
}

TEST_F(ProjectFiles, ABuildThatWasCommittedWholeIsStillABuild) {
  write({{"out/CMakeCache.txt", ""}, {"out/generated.cpp", violation}});
  commit();
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(ProjectFiles, AnUntrackedCloneIsJudgedOnlyWhereACommandReachesIt) {
  commit();
  write({{"clone/alone.cpp", violation}, {"clone/used.h", violation}});
  shell("cd clone && git init -q && git add -A && git commit -qm first");
  EXPECT_THAT(check().places(), IsEmpty());
  write({{"ui/a.cpp", includes({"clone/used.h"})}});
  EXPECT_THAT(check().places(), ElementsAre("clone/used.h:1 db/d.h"));
  shell("git add clone 2>/dev/null");
  EXPECT_THAT(check().places(), ElementsAre("clone/alone.cpp:1 db/d.h", "clone/used.h:1 db/d.h"));
}

TEST_F(ProjectFiles, IgnoredFilesStayOutWithoutATemporaryFolder) {
  write({{"ui/scratch.cpp", violation}, {".gitignore", "scratch.cpp\n"}});
  commit();
  EXPECT_EQ(execute({"env", "TMPDIR=" + path("absent"), programPath(), "check"}).exitCode, 0);
}

TEST_F(ProjectFiles, AChangedFileRunLeavesOutOnlyWhatGitIgnores) {
  write({{".gitignore", "kept/\nscratch/\n*.tmp.cpp\n"}, {"ui/own/.gitignore", "*\n"}});
  commit();
  write({{"ui/kept/added.cpp", violation},
         {"ui/kept/other.cpp", violation},
         {"ui/scratch/deep/a.cpp", violation},
         {"ui/loose/a.tmp.cpp", violation},
         {"ui/own/a.cpp", violation}});
  // A change to the config shows every finding, so none can hide as unrelated.
  shell("echo >> .layerlint.yaml && git add --force .layerlint.yaml ui/kept/added.cpp");
  for (const Strings &scope : {Strings(), Strings{"--staged"}, Strings{"--since", "HEAD"}})
    EXPECT_THAT(check(scope).places(), ElementsAre("ui/kept/added.cpp:1 db/d.h"));
}

TEST_F(ProjectFiles, ACommitsFilesCountInAFolderThatIsIgnoredToday) {
  write({{"ui/gen/deep/tracked.cpp", violation}});
  commit();
  shell("git rm -rq --cached ui/gen");
  write({{".gitignore", "gen/\n"}, {"ui/gen/deep/output.cpp", violation}});
  commit();
  EXPECT_THAT(check({"--rev", "HEAD"}).places(), IsEmpty());
  EXPECT_THAT(check({"--rev", "HEAD~"}).places(), ElementsAre("ui/gen/deep/tracked.cpp:1 db/d.h"));
}

TEST_F(ProjectFiles, AReportToStandardOutputKeepsTheLogThatItIsAppendedTo) {
  write({{"log", "earlier\n"}});
  shell("'" + programPath() + "' check --report junit=/dev/stdout >> log");
  EXPECT_TRUE(read("log").starts_with("earlier\n<?xml")) << read("log");
  EXPECT_THAT(read("log"), HasSubstr("passed:"));
}

TEST_F(ProjectFiles, AConfigThatALaterOneReplacesIsNamed) {
  write({{"first.yaml", "broken: ["}});
  for (const Strings &arguments : {Strings{"check", "-c", "first.yaml", "-c", ".layerlint.yaml"},
                                   Strings{"-c", "first.yaml", "check", "-c", ".layerlint.yaml"}}) {
    const ProcessResult result = run(arguments);
    EXPECT_EQ(result.exitCode, 0);
    EXPECT_THAT(result.errors, HasSubstr("'first.yaml' is not used"));
  }
}

} // namespace
} // namespace layerlint::test
