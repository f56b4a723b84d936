#include "config/BaselineFile.h"
#include "support/InputError.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// Format version 1, with every kind of entry. Later releases must keep reading this very text.
constexpr StringRef VersionOne =
    R"(# Known findings, written by `layerlint baseline`. `--prune` drops those that are fixed.
version: 1
findings:
  - rule: folders
    from: db
    to: mid
  - rule: folders
    from: mid
    to: db
  - rule: reach
    file: mid/m.h
    target: db/d.h
    sources:
      - ui/a b.cpp
  - rule: small
    file: ui/a b.cpp
    count: 2
)";

class BaselineTest : public testing::Test, protected Project {
protected:
  BaselineTest() {
    write({{"ui/a b.cpp", includes({"mid/m.h"})},
           {"mid/m.h", includes({"db/d.h"})},
           {"mid/other.h", ""},
           {"db/d.h", ""},
           {"db/d.cpp", includes({"mid/other.h"})}});
    config("flags: [-I.]\nrules:\n"
           "  - {id: reach, forbid: {from: ui/, to: db/}, transitive: true}\n"
           "  - {id: folders, acyclic: '{part}/**'}\n"
           "  - {id: small, limit: {files: ui/, includes: 1}, transitive: true}");
    write({{BaselineName.str(), VersionOne.str()}});
  }
};

TEST_F(BaselineTest, ReadsAndWritesVersionOne) {
  const Checked checked = check();
  EXPECT_THAT(checked.places(), IsEmpty());
  EXPECT_EQ(checked.count("suppressed", "baseline"), 4);
  remove(BaselineName);
  EXPECT_EQ(run({"baseline"}).exitCode, 0);
  EXPECT_EQ(read(BaselineName), VersionOne);
}

TEST_F(BaselineTest, AHigherCountIsNew) {
  write({{"ui/a b.cpp", includes({"mid/m.h", "mid/other.h"})}});
  EXPECT_THAT(check().column("rule"), ElementsAre("small"));
  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("New findings were not added"));
  EXPECT_EQ(read(BaselineName), VersionOne);
}

TEST_F(BaselineTest, AKnownPairOfPartsAllowsMoreLines) {
  write({{"db/e.cpp", includes({"mid/other.h"})}});
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(BaselineTest, StaleEntriesWarnOnFullRunsAndArePruned) {
  write({{"db/d.cpp", ""}});
  EXPECT_THAT(check().places(),
              ElementsAre(".layerlint-baseline.yaml:4 mid", ".layerlint-baseline.yaml:7 db"));
  EXPECT_THAT(check({"db/d.cpp"}).places(), IsEmpty());
  EXPECT_EQ(read(BaselineName), VersionOne);

  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("Removed 2 entries"));
  write({{"db/d.cpp", includes({"mid/other.h"})}});
  EXPECT_THAT(check().column("rule"), ElementsAre("folders", "folders"));
}

TEST_F(BaselineTest, AnIncompleteRunWritesNothing) {
  write({{"ui/a b.cpp", includes({"absent.h"})}});
  EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 3);
  EXPECT_EQ(read(BaselineName), VersionOne);
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(BaselineTest, AFullDiskLeavesTheOldFileWhole) {
  write({{"ui/new.cpp", includes({"db/d.h"})}});
  const ProcessResult result =
      execute({"sh", "-c", R"((ulimit -f 0; "$0" baseline --no-cache; echo "exit $?") 2>&1 | cat)",
               LAYERLINT_BINARY});
  EXPECT_THAT(result.output, HasSubstr("exit 2"));
  EXPECT_EQ(read(BaselineName), VersionOne);
  EXPECT_EQ(execute({"sh", "-c", "ls -A | grep -c baseline"}).output, "1\n");
}

TEST_F(BaselineTest, AConfigCannotHaveAnotherFileOverwritten) {
  for (const char *victim : {"mid/m.h", "../outside.yaml", ".git/hooks/pre-commit"}) {
    rule("acyclic: '**'", std::string("flags: [-I.]\nbaseline: ") + victim);
    EXPECT_EQ(run({"baseline"}).exitCode, 2) << victim;
  }
  EXPECT_EQ(read("mid/m.h"), includes({"db/d.h"}));
  EXPECT_FALSE(exists("../outside.yaml"));
}

TEST(BaselineFile, AwkwardNamesSurvive) {
  for (const char *name :
       {"null", "1.0", "@build/a.h", "<a: b>", "a #b", "\"q\\\"", "a\nb", "- é"}) {
    const Baseline written{{{"on", name, name}, {.sources = {name, "other"}}}};
    const Baseline back = llvm::cantFail(parseBaseline(formatBaseline(written), "b"));
    ASSERT_EQ(back.size(), 1U);
    EXPECT_EQ(back.begin()->first, written.begin()->first) << name;
    EXPECT_EQ(back.begin()->second.sources, written.begin()->second.sources) << name;
  }
}

TEST(BaselineFile, RefusesWhatIsNotABaseline) {
  auto message = [](StringRef text) {
    return llvm::toString(parseBaseline(text, "b").takeError());
  };
  EXPECT_EQ(message(""), "b:1: the baseline must be a map, but is empty");
  EXPECT_THAT(message("version: 2\nfindings: []"), HasSubstr("b:1: version 2 is not one"));
  EXPECT_THAT(message("version: 1"), HasSubstr("needs 'version' and 'findings'"));
  EXPECT_THAT(message("version: 1\nfindings:\n  - rule: r"),
              HasSubstr("b:3: a baseline entry needs"));
}

} // namespace
} // namespace layerlint::test
