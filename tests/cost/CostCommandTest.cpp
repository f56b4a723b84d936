#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// A file of exactly `size` bytes.
std::string padded(size_t size, const Strings &headers = {}) {
  const std::string text = includes(headers);
  return text + std::string(size - text.size(), ' ');
}

class CostCommand : public testing::Test, protected Project {
protected:
  CostCommand() {
    write({{"net.cpp", padded(100, {"net.h", "log.h"})},
           {"db.cpp", padded(100, {"log.h"})},
           {"net.h", padded(9000)},
           {"log.h", padded(500, {"<vector>"})},
           {"../std/vector", padded(2000, {"<bits.h>"})},
           {"../std/bits.h", padded(3000)},
           {".gitignore", "build/\n"}});
    compile("");
  }

  void compile(const std::string &flags,
               std::vector<std::pair<std::string, std::string>> more = {}) const {
    for (const std::string name : {"net.cpp", "db.cpp"})
      more.emplace_back(name, "g++ -nostdinc -I../std " + flags + " -c " + name);
    database(more);
  }

  llvm::json::Object cost(Strings arguments = {}) const {
    arguments.insert(arguments.begin(), {"cost", "--format", "json"});
    return *llvm::cantFail(llvm::json::parse(run(arguments).output)).getAsObject();
  }

  /// Each row of a list, as its `file` and one of its figures.
  static Strings rowsOf(const llvm::json::Object &report, StringRef list, StringRef figure) {
    Strings rows;
    for (const llvm::json::Value &row : *report.getArray(list))
      rows.push_back(row.getAsObject()->getString("file")->str() + " " +
                     std::to_string(*row.getAsObject()->getInteger(figure)));
    return rows;
  }
};

TEST_F(CostCommand, CountsTheInsideOfStandardHeadersWithBothEngines) {
  const llvm::json::Object report = cost();
  EXPECT_EQ(report.getInteger("bytes"), 20'200);
  EXPECT_THAT(rowsOf(report, "lines", "saves"),
              ElementsAre("log.h 10000", "net.cpp 9000", "db.cpp 5500", "net.cpp 5500"));
  EXPECT_THAT(
      rowsOf(report, "files", "rebuilds"),
      ElementsAre("log.h 20200", "<vector> 20200", "net.h 14600", "db.cpp 5600", "net.cpp 14600"));
  EXPECT_TRUE(report == cost({"--engine", "reference"}));
}

TEST_F(CostCommand, TextLeavesOutASourcesOwnHeaderAndSaysWhatToDoNext) {
  const std::string text = run({"cost"}).output;
  EXPECT_THAT(text, HasSubstr("10 kB  49.5%  log.h:1 -> <vector> (2 commands)"));
  EXPECT_THAT(text, Not(HasSubstr("net.cpp:1")));
  EXPECT_THAT(text, HasSubstr("layerlint explain log.h:1"));
}

TEST_F(CostCommand, APrecompiledHeaderCountsOnceButItsUsersAreRebuilt) {
  compile("-include log.h",
          {{"log.h", "g++ -nostdinc -I../std -x c++-header -c log.h -o log.h.gch"}});
  const llvm::json::Object report = cost();
  EXPECT_EQ(report.getInteger("bytes"), 5500 + 9100 + 100);
  EXPECT_THAT(rowsOf(report, "files", "rebuilds"), testing::Contains("log.h 14700"));
  compile("-include log.h");
  EXPECT_EQ(cost().getInteger("bytes"), 20'200);
}

TEST_F(CostCommand, GrowthNamesNewLinesEvenIfTheyShareAHeaderAndFilesThatGrew) {
  write({{"big.h", padded(7000, {"<bits.h>"})}});
  commit();
  write({{"db.cpp", padded(100, {"log.h", "big.h", "big.h"})}, {"net.h", padded(9900)}});
  const ProcessResult result = run({"cost", "--since", "HEAD", "--max-growth", "39"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output,
              testing::AllOf(HasSubstr("7.9 kB more than before (39.1%)"),
                             HasSubstr("db.cpp:2 -> big.h"), HasSubstr("db.cpp:3 -> big.h"),
                             HasSubstr("net.h has grown"), Not(HasSubstr("big.h:1"))));
  EXPECT_EQ(run({"cost", "--since", "HEAD", "--max-growth", "40"}).exitCode, 0);
  EXPECT_THAT(
      run({"diff", "HEAD"}).output,
      HasSubstr("Cost: the build reads 7.9 kB more than before (39.1%), most of all for db.cpp:2"));
  EXPECT_THAT(run({"diff", "HEAD", "--format=markdown"}).output,
              HasSubstr("(39.1%)\n\nThe largest cause is `db.cpp:2`."));
}

TEST(CostGrowth, SaysWhatCannotBeComparedAfterAMove) {
  const Project project;
  project.write({{"a.c", ""}, {"b.c", ""}});
  project.commit();
  project.shell("git mv a.c c.c");
  project.database({{"c.c", "cc -c c.c"}, {"b.c", "cc -c b.c"}});
  EXPECT_THAT(project.run({"cost", "--since", "HEAD"}).output,
              HasSubstr("Not compared: 1 command"));
  project.database({{"c.c", "cc -c c.c"}});
  EXPECT_THAT(project.run({"cost", "--since", "HEAD"}).errors, HasSubstr("the base revision"));
}

TEST(CostAdvice, ALineCanBeExplainedAndRemovedWithoutAConfig) {
  const Project project;
  project.write({{"a.c", includes({"big.h"}) + "int a;\n"}, {"big.h", "struct Big;\n"}});
  project.database({{"a.c", "cc -c a.c"}});
  EXPECT_THAT(project.run({"cost"}).output, HasSubstr("layerlint explain a.c:1"));
  EXPECT_THAT(project.run({"explain", "a.c:1"}).output, HasSubstr("unused"));
  EXPECT_EQ(project.run({"fix", "--move", "a.c:1"}).exitCode, 0);
  EXPECT_EQ(project.read("a.c"), "int a;\n");
  EXPECT_EQ(project.run({"fix"}).exitCode, 2);
}

TEST_F(CostCommand, RefusesBadArgumentsAndSaysWhenAHeaderIsMissing) {
  commit();
  for (const Strings &arguments : {Strings{"cost", "gone.h"}, Strings{"cost", "--max-growth", "1"},
                                   Strings{"cost", "--since", "HEAD", "--max-growth", "nan"}})
    EXPECT_EQ(run(arguments).exitCode, 2);
  remove("net.h");
  EXPECT_EQ(run({"cost"}).exitCode, 3);
}

} // namespace
} // namespace layerlint::test
