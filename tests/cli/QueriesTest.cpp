// `why` and `graph`.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class Queries : public testing::Test, protected Project {
protected:
  Queries() {
    write({{"compile_flags.txt", "-I.\n"},
           {"ui/a.cpp", includes({"hub.h"})},
           {"ui/b.cpp", includes({"hub.h"})},
           {"hub.h", includes({"vendor/v.h"})},
           {"vendor/v.h", includes({"db/d.h"})},
           {"db/d.h", includes({"<stddef.h>"})}});
  }

  /// The cut, as "file:line".
  Strings cut(const std::string &from, const std::string &to) const {
    const llvm::json::Value answer =
        llvm::cantFail(llvm::json::parse(run({"why", from, to, "--format", "json"}).output));
    Strings lines;
    for (const llvm::json::Value &line : *answer.getAsObject()->getArray("cut"))
      lines.push_back(line.getAsObject()->getString("file").value_or("").str() + ":" +
                      std::to_string(line.getAsObject()->getInteger("line").value_or(0)));
    return lines;
  }
};

TEST_F(Queries, WhyNeedsNoConfigAndCutsNearTheTarget) {
  EXPECT_THAT(cut("ui/", "db/"), ElementsAre("vendor/v.h:1"));
  EXPECT_THAT(cut("ui/", "<stddef.h>"), ElementsAre("db/d.h:1"));
  EXPECT_EQ(run({"why", "db/", "ui/"}).exitCode, 1);
}

TEST_F(Queries, WhyKnowsGroupsAndSparesExcludedFiles) {
  config("exclude: [vendor/]\ngroups: {front: ui/}");
  EXPECT_THAT(cut("front", "db/"), ElementsAre("hub.h:1"));
}

TEST_F(Queries, WhyRefusesASelectorThatMatchesNothing) {
  for (const char *selector : {"d.h", "nosuchgroup"})
    EXPECT_EQ(run({"why", "ui/", selector}).exitCode, 2) << selector;
}

TEST_F(Queries, AnIncompleteGraphIsNoProofOfNoRoute) {
  write({{"hub.h", includes({"absent.h"})}});
  EXPECT_EQ(run({"why", "ui/", "db/"}).exitCode, 3);
  const ProcessResult graph = run({"graph"});
  EXPECT_EQ(graph.exitCode, 3);
  EXPECT_THAT(graph.output, HasSubstr("<absent.h>"));
  EXPECT_THAT(graph.errors, HasSubstr("absent.h"));
}

TEST_F(Queries, TheMermaidOfTheGroupsPassesTheDiagramCheck) {
  config("groups: {ui: ui/, hub: ./hub.h, the-rest: [vendor/, db/]}\n"
         "rules:\n  - {id: drawn, drift: {diagram: layers.mmd}}\n"
         "  - {id: marked, forbid: {from: hub, to: the-rest}, severity: warning}");
  write({{"layers.mmd", run({"graph", "--groups", "--format", "mermaid"}).output}});
  EXPECT_THAT(check().column("rule"), ElementsAre("marked"));
  write({{"ui/b.cpp", includes({"db/d.h"})}});
  EXPECT_THAT(check().column("kind"), testing::Contains("undocumented"));
}

TEST_F(Queries, GraphShowsOnePartAndItsNeighbours) {
  config("groups: {ui: ui/, hub: ./hub.h, vendor: vendor/, db: db/}");
  EXPECT_EQ(run({"graph", "ui", "!ui/b.cpp", "--format", "mermaid"}).output,
            "flowchart LR\n  n0[\"hub.h\"]\n  n1[\"ui/a.cpp\"]\n  n1 --> n0\n");
  EXPECT_EQ(run({"graph", "--groups", "--format", "mermaid", "hub"}).output,
            "flowchart TD\n  ui\n  hub\n  vendor\n  ui --> hub\n  hub --> vendor\n");
  EXPECT_THAT(
      run({"graph", "db/"}).output,
      testing::AllOf(HasSubstr("vendor/v.h"), HasSubstr("<stddef.h>"), Not(HasSubstr("hub.h"))));
}

TEST_F(Queries, APartsDrawingHasOnlyTheOutsideHeadersThatMatter) {
  EXPECT_THAT(run({"graph", "db/", "--format", "dot"}).output, Not(HasSubstr("<stddef.h>")));
  const std::string arrow = R"("db/d.h" -> "<stddef.h>")";
  EXPECT_THAT(run({"graph", "<stddef.h>", "--format", "dot"}).output, HasSubstr(arrow));
  rule("forbid: {from: db/, to: <stddef.h>}");
  EXPECT_THAT(run({"graph", "db/", "--format", "dot"}).output, HasSubstr(arrow));
}

TEST_F(Queries, GraphRefusesASelectorThatMatchesNothing) {
  for (const char *selector : {"d.h", "nosuchgroup", "<absent.h>", "!**"})
    EXPECT_EQ(run({"graph", selector}).exitCode, 2) << selector;
}

TEST_F(Queries, GraphListsTheFilesOfEachCommand) {
  const llvm::json::Value listed =
      llvm::cantFail(llvm::json::parse(run({"graph", "--commands"}).output));
  EXPECT_EQ(listed.getAsObject()->getArray("commands")->front(),
            llvm::cantFail(llvm::json::parse(R"({"source": "ui/a.cpp",
                "files": ["ui/a.cpp", "db/d.h", "hub.h", "vendor/v.h"]})")));
}

} // namespace
} // namespace layerlint::test
