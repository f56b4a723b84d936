#include "tests/support/RandomProject.h"

#include <thread>

namespace layerlint::test {
namespace {

/// Lets the clock move on, so that the cache may trust the files' statuses.
void waitForFilesToAge() { std::this_thread::sleep_for(std::chrono::milliseconds(60)); }

std::string everythingOf(const ProcessResult &result) {
  return std::to_string(result.exitCode) + "\n" + result.output + result.errors;
}

/// The name, inode and size of each cache file that holds findings. Rewriting one changes its
/// inode.
std::string resultFilesOf(const Project &project) {
  return project.execute({"sh", "-c", "stat -c '%n %i %s' .layerlint-cache/files-*"}).output;
}

class CacheProperty : public testing::TestWithParam<unsigned> {};

TEST_P(CacheProperty, TheOutputIsTheSameWithAndWithoutTheCache) {
  RandomProject project(GetParam());
  auto expectSameWithoutCache = [&](Strings arguments) {
    const std::string cached = everythingOf(project.run(arguments));
    arguments.emplace_back("--no-cache");
    EXPECT_EQ(cached, everythingOf(project.run(arguments)));
  };
  for (size_t step = 0; step < 20; ++step) {
    SCOPED_TRACE(project.changeAnything());
    if (project.pick(4) == 0)
      waitForFilesToAge();
    if (project.pick(2) == 0) {
      project.shell("git add -A");
      expectSameWithoutCache({"check", "--format", "json", "--staged"});
      project.shell("git commit -q --allow-empty -m change");
    }
    expectSameWithoutCache({"check", "--format", "json"});
  }
  EXPECT_THAT(resultFilesOf(project), Not(IsEmpty()));
}

INSTANTIATE_TEST_SUITE_P(Seeds, CacheProperty, testing::Range(1U, 1 + seedCount(4)));

/// A project whose last result is in the cache.
class UnchangedRun : public testing::Test, protected Project {
protected:
  UnchangedRun() {
    write({{"ui/a.cpp", includes({"db/d.h", "<types.h>"})},
           {"ui/extra.cpp", includes({"db/d.h"})},
           {"db/d.h", ""},
           {"util/types.h", ""},
           {".gitignore", "extra.cpp\n"},
           {"../sdk/keep", ""}});
    rule("forbid: {from: ui/, to: [db/, <types.h>]}, optional: true",
         "flags: [-I., -I../sdk, -Iutil]");
    commit();
    // The first run adds the cache folder to the root, which the second one stores.
    run(arguments);
    waitForFilesToAge();
    first = run(arguments);
  }

  const Strings arguments{"check", "--report", "json=../report.json"};
  ProcessResult first;
};

TEST_F(UnchangedRun, RepeatsItsOutputAndReportsWithoutScanning) {
  const std::string report = read("../report.json"), stored = resultFilesOf(*this);
  shell("rm ../report.json .layerlint-cache/scan-*");
  EXPECT_EQ(everythingOf(run(arguments)), everythingOf(first));
  EXPECT_EQ(read("../report.json"), report);
  EXPECT_EQ(execute({"sh", "-c", "ls .layerlint-cache/scan-*"}).output, "");
  EXPECT_EQ(resultFilesOf(*this), stored);
}

TEST_F(UnchangedRun, AStagedCommentMovesTheFindingsWithoutScanning) {
  shell("rm .layerlint-cache/scan-* && sed -i '1i// why' ui/a.cpp && git add ui/a.cpp");
  EXPECT_THAT(check({"--staged"}).places(), ElementsAre("ui/a.cpp:2 db/d.h"));
  EXPECT_EQ(execute({"sh", "-c", "ls .layerlint-cache/scan-*"}).output, "");
}

TEST_F(UnchangedRun, NoticesAHeaderThatAppearsOutsideTheProject) {
  write({{"../sdk/types.h", ""}});
  EXPECT_THAT(run(arguments).output, HasSubstr("ui/a.cpp:2:"));
}

TEST_F(UnchangedRun, NoticesAChangeThatOnlyGitKnowsOf) {
  shell("git add --force ui/extra.cpp");
  EXPECT_THAT(run(arguments).output, HasSubstr("ui/extra.cpp:1:"));
}

// The list of files outlasts the findings, and so has to notice these changes by itself.
TEST_F(UnchangedRun, ListsTheFilesAgainAfterARunThatReusedTheList) {
  auto placesAfter = [&](const std::string &command) {
    shell("echo '#define X' >> db/d.h");
    waitForFilesToAge();
    run(arguments);
    shell("echo '#define Y' >> db/d.h && " + command);
    return check().places();
  };
  EXPECT_THAT(placesAfter("cp ui/extra.cpp ui/b.cpp"),
              ElementsAre("ui/a.cpp:1 db/d.h", "ui/b.cpp:1 db/d.h"));
  EXPECT_THAT(placesAfter("git init -q ui/sub && cp ui/b.cpp ui/sub/c.cpp && rm ui/b.cpp"),
              ElementsAre("ui/a.cpp:1 db/d.h"));
  EXPECT_THAT(placesAfter("git -C ui/sub -c user.name=a -c user.email=a@example.org commit -q "
                          "--allow-empty -m a && git add ui/sub 2> /dev/null"),
              ElementsAre("ui/a.cpp:1 db/d.h", "ui/sub/c.cpp:1 db/d.h"));
  EXPECT_THAT(placesAfter("mkdir -p ui/sub/.git/info && echo c.cpp > ui/sub/.git/info/exclude"),
              ElementsAre("ui/a.cpp:1 db/d.h"));
  EXPECT_THAT(placesAfter("git add --force ui/extra.cpp"),
              ElementsAre("ui/a.cpp:1 db/d.h", "ui/extra.cpp:1 db/d.h"));
}

TEST_F(UnchangedRun, IgnoresADamagedResult) {
  shell("for f in .layerlint-cache/files-*; do printf garbage 1<> $f; done");
  EXPECT_EQ(everythingOf(run(arguments)), everythingOf(first));
}

} // namespace
} // namespace layerlint::test
