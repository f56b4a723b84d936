// Two branches that each fix findings and prune, merged by git and by keeping both sides of every
// conflict, give a baseline that passes.
#include "baseline/Baseline.h"
#include "tests/support/Project.h"

#include <random>

namespace layerlint::test {
namespace {

/// The headers that each file includes.
using IncludeLists = std::map<std::string, Strings>;

class MergePropertyTest : public testing::TestWithParam<unsigned>, protected Project {
protected:
  MergePropertyTest() : random(GetParam()) {
    config("flags: [-I.]\nrules:\n"
           "  - {id: reach, forbid: {from: ui/, to: db/}, transitive: true}\n"
           "  - {id: folders, acyclic: '{part}/**'}\n"
           "  - {id: small, limit: {files: ui/, includes: 2}, severity: warning}");
    // Two umbrella headers give the baseline shared sets, which a fix then breaks up.
    for (int i = 0; i < FilesInFolder; ++i) {
      code[name("ui/s", i)] = {"mid/all.h", any("mid/m"), any(chance(30) ? "db/d" : "mid/m")};
      code["mid/all.h"].push_back(name("mid/m", i));
      code[name("mid/m", i)] = {name("db/d", i), chance(10) ? "mid/more.h" : any("db/d")};
      code["mid/more.h"].push_back(name("db/d", i));
      code[name("db/d", i)] = {};
      code[name("db/e", i)] = chance(30) ? Strings{any("mid/m")} : Strings();
    }
    for (const auto &[file, headers] : code)
      write({{file, textOf(headers)}});
  }

  /// Removes includes on a new branch, and prunes. A removed line is left blank, and the lines are
  /// set apart, so that git merges the code of two branches without conflict.
  void fixOnBranch(const std::string &branch) {
    shell("git checkout -qb " + branch + " start");
    const unsigned percent = chance(50) ? 5 : 25;
    for (auto [file, headers] : code) {
      for (std::string &header : headers)
        if (chance(percent))
          header.clear();
      write({{file, textOf(headers)}});
    }
    EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("Removed"));
    shell("git commit -qam " + branch);
  }

  bool chance(unsigned percent) { return random() % 100 < percent; }

private:
  static constexpr int FilesInFolder = 16;

  static std::string name(const std::string &prefix, int number) {
    return prefix + std::to_string(number) + (prefix == "ui/s" ? ".cpp" : ".h");
  }
  std::string any(const std::string &prefix) { return name(prefix, int(random() % FilesInFolder)); }

  static std::string textOf(const Strings &headers) {
    std::string text = "#pragma once\n";
    for (const auto &[index, header] : llvm::enumerate(headers))
      text += "// " + std::to_string(index) + "\n" + (header.empty() ? "\n" : includes({header}));
    return text;
  }

  std::mt19937 random;
  IncludeLists code;
};

TEST_P(MergePropertyTest, KeepingBothSidesPasses) {
  ASSERT_EQ(run({"baseline"}).exitCode, 0);
  ASSERT_THAT(read(BaselineName), HasSubstr("{set: "));
  commit();
  shell("git tag start");
  fixOnBranch("one");
  fixOnBranch("two");
  shell("git merge -q one; sed -i -E '/^(<{7}|={7}|>{7})/d' " + BaselineName.str());

  EXPECT_THAT(check().column("kind"), testing::Each("baseline"));
  EXPECT_THAT(run({"baseline", "--prune"}).output, Not(HasSubstr("New findings")));
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  // The pruned baseline has nothing that recording it anew would remove.
  EXPECT_THAT(run({"baseline"}).output, Not(HasSubstr("Removed")));
}

INSTANTIATE_TEST_SUITE_P(Seeds, MergePropertyTest, testing::Range(1U, 9U));

} // namespace
} // namespace layerlint::test
