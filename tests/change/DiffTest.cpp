// `layerlint diff`, in real git repositories.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

constexpr StringRef NoDbFromUi = "forbid: {from: ui/, to: db/}";

class DiffTest : public testing::Test, protected Project {
protected:
  DiffTest() {
    write({{"ui/a.cpp", includes({"net/n.h", "db/d.h"})},
           {"net/n.h", "int net();\n"},
           {"net/n.cpp", ""},
           {"db/d.h", "int store();\n"}});
    rule(NoDbFromUi, "flags: [-I.]\ngroups: {gui: ui/, net: net/, store: db/}");
    EXPECT_EQ(run({"baseline"}).exitCode, 0);
    commit();
  }

  std::string diff(const Strings &options = {}) const {
    Strings arguments{"diff", "HEAD"};
    llvm::append_range(arguments, options);
    const ProcessResult result = run(arguments);
    EXPECT_EQ(result.exitCode, 0) << result.errors;
    return result.output;
  }

  /// The text format without its first line, which has a commit id.
  std::string diffBody() const {
    return StringRef(diff()).split('\n').second.split("\nCost: ").first.str();
  }

  void moveTheIncludeToNet() const {
    write({{"ui/a.cpp", includes({"net/n.h"})}, {"net/n.cpp", includes({"db/d.h"})}});
    run({"baseline", "--prune"});
  }
};

constexpr StringRef NoChange = R"(
Dependencies between groups: no change

Findings: no change

Baseline: no change
)";

TEST_F(DiffTest, TextListsWhatIsAddedAndRemoved) {
  moveTheIncludeToNet();
  EXPECT_EQ(diffBody(), R"(
Dependencies between groups: 1 added, 1 removed
  + net -> store: 1 line
      net/n.cpp:1 includes db/d.h
  - gui -> store: 1 line, 1 finding
      ui/a.cpp:2 included db/d.h

Findings: 0 new, 1 fixed
  - ui/a.cpp:2: error: ui/ may not include db/d.h [r]

Baseline: 0 entries added, 1 removed
)");
}

TEST_F(DiffTest, JsonHasTheLinesAndTheFindings) {
  moveTheIncludeToNet();
  const llvm::json::Value value = llvm::cantFail(llvm::json::parse(diff({"--format", "json"})));
  const llvm::json::Object &json = *value.getAsObject();
  EXPECT_EQ(*json.getObject("dependencies")->get("added"), llvm::cantFail(llvm::json::parse(R"(
      [{"from": "net", "to": "store",
        "lines": [{"file": "net/n.cpp", "line": 1, "target": "db/d.h"}]}])")));
  const llvm::json::Array &fixed = *json.getObject("findings")->getArray("fixed");
  ASSERT_EQ(fixed.size(), 1U);
  EXPECT_EQ(fixed[0].getAsObject()->getString("file"), "ui/a.cpp");
  EXPECT_TRUE(json.getObject("findings")->getArray("new")->empty());
  EXPECT_EQ(json.getObject("baseline")->getInteger("removed"), 1);
}

TEST_F(DiffTest, MarkdownDrawsTheChangeAndKeepsNamesAsText) {
  moveTheIncludeToNet();
  write({{"ui/<b>|`x`.cpp", includes({"db/d.h"})}, {"db/up.cpp", includes({"net/n.h"})}});
  const std::string markdown = diff({"--format", "markdown"});
  EXPECT_THAT(markdown,
              HasSubstr("```mermaid\nflowchart LR\n  n0[\"net\"]\n  n1[\"store\"]\n  n0 --> n1\n"));
  EXPECT_THAT(markdown, HasSubstr("| Added | net → store | 1 |  | `net/n.cpp:1` → `db/d.h` |"));
  EXPECT_THAT(markdown, HasSubstr("| New | `` ui/<b>\\|`x`.cpp:1 `` | r |"));
}

TEST_F(DiffTest, MovedLinesAndRenamedFilesAreNoChange) {
  write({{"ui/a.cpp", "\n" + includes({"net/n.h", "db/d.h"})}});
  shell("git mv ui/a.cpp ui/b.cpp");
  EXPECT_EQ(diffBody(), NoChange);
  run({"baseline", "--prune"});
  EXPECT_EQ(diffBody(), NoChange);
}

TEST_F(DiffTest, AHeaderThatMovesToAnotherIncludeFolderIsNoChange) {
  write({{"net/n.cpp", "#ifdef A\n#include <store.h>\n#endif\n"}, {"db/old/store.h", ""}});
  rule("forbid: {from: net/, to: db/}", "build: build\ngroups: {net: net/, store: db/}");
  shell("echo build/ >.gitignore && rm .layerlint-baseline.yaml");
  commit();
  shell("git mv db/old db/new");
  database({{"net/n.cpp", "c++ -I. -Idb/new -c net/n.cpp"}});
  EXPECT_EQ(diffBody(), NoChange);
}

TEST_F(DiffTest, RenamingAGroupIsNoChange) {
  rule(NoDbFromUi, "flags: [-I.]\ngroups: {view: ui/, net: net/, store: db/}");
  EXPECT_EQ(diffBody(), NoChange);
}

TEST_F(DiffTest, SaysWhenAFindingIsOnlyHidden) {
  write(
      {{"ui/a.cpp", includes({"net/n.h"}) + "#include \"db/d.h\" // layerlint: allow(r) porting\n"},
       {"ui/new.h", includes({"db/d.h"})}});
  run({"baseline"});
  EXPECT_THAT(diff(), HasSubstr("[r]\n      the baseline hides it\n"));
  EXPECT_THAT(diff(), HasSubstr("[r]\n      a waiver hides it now\n"));
}

TEST_F(DiffTest, ShowsANewViolationThatHasAWaiver) {
  write({{"ui/new.h", "#include \"db/d.h\" // layerlint: allow(r) porting\n"}});
  EXPECT_THAT(diff(), HasSubstr("Findings: 1 new, 0 fixed"));
  EXPECT_THAT(diff(), HasSubstr("[r]\n      a waiver hides it\n"));
  commit();
  EXPECT_EQ(diffBody(), NoChange);
}

TEST_F(DiffTest, ExcludingAFileRemovesNoDependency) {
  write({{"ui/other.cpp", ""}});
  rule(NoDbFromUi, "flags: [-I.]\nexclude: [ui/a.cpp]\ngroups: {gui: ui/, net: net/, store: db/}");
  EXPECT_THAT(diff(), HasSubstr("groups: no change"));
  EXPECT_THAT(diff(), HasSubstr("[r]\n      its file is excluded now\n"));
}

TEST_F(DiffTest, WithoutGroupsItUsesTheMainFolders) {
  rule(NoDbFromUi);
  moveTheIncludeToNet();
  EXPECT_THAT(diff(), HasSubstr("between main folders: 1 added, 1 removed\n  + net -> db"));
}

TEST_F(DiffTest, IgnoresWhatTheOtherBranchHasDoneSince) {
  shell("git checkout -qb other");
  moveTheIncludeToNet();
  commit();
  shell("git checkout -q -");
  EXPECT_THAT(run({"diff", "other"}).output, HasSubstr(NoChange.str()));
}

TEST_F(DiffTest, LongListsAreCutUnlessVerbose) {
  for (int i = 10; i < 25; ++i)
    write({{"ui/n" + std::to_string(i) + ".cpp", includes({"db/d.h"})}});
  EXPECT_THAT(diff(), HasSubstr("+ 5 more (5 of r), which --verbose lists"));
  EXPECT_THAT(diff({"--verbose"}), HasSubstr("ui/n24.cpp:1"));
}

TEST_F(DiffTest, WorksOnTheBranchThatAddsTheConfig) {
  shell("git rm -q --cached .layerlint.yaml .layerlint-baseline.yaml && git commit -qm before");
  write({{"app/m.cpp", includes({"db/d.h"})}});
  rule("forbid: {from: app/, to: db/}");
  run({"baseline"});
  EXPECT_THAT(diff(), HasSubstr("Findings: 1 new, 0 fixed"));
  EXPECT_THAT(diff(), HasSubstr("Baseline: 1 entry added, 0 removed"));
}

TEST_F(DiffTest, SaysWhenARevisionWasNotReadInFull) {
  write({{"net/n.cpp", includes({"absent.h"})}});
  EXPECT_THAT(diff(), HasSubstr("The work tree could not be read in full"));
}

TEST_F(DiffTest, AnUnknownRevisionIsAnError) {
  const ProcessResult result = run({"diff", "nowhere"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("no revision 'nowhere'"));
}

TEST_F(DiffTest, AFolderThatMovesWithItsGroupIsNoChange) {
  write({{"lock/l.cpp", includes({"db/d.h"}) + "int lock;\n"}});
  rule(NoDbFromUi, "flags: [-I.]\ngroups: {gui: ui/, net: [net/, lock/], store: db/}");
  commit();
  shell("git mv lock net/lock");
  rule(NoDbFromUi, "flags: [-I.]\ngroups: {gui: ui/, net: net/, store: db/}");
  EXPECT_EQ(diffBody(), NoChange);
}

TEST_F(DiffTest, MentionsANewFolderInNoGroup) {
  write({{"sync/deep/s.cpp", includes({"db/d.h"})}, {"net/sub/x.cpp", ""}});
  EXPECT_THAT(diff(), HasSubstr("\nsync/ is new and in no group"));
  EXPECT_THAT(diff({"--format", "json"}), HasSubstr("\"sync/\""));
}

TEST_F(DiffTest, NamesTheFileThatMakesItInexact) {
  write({{"net/n.cpp", includes({"absent.h"})}});
  EXPECT_THAT(diff(), HasSubstr("may be inexact: net/n.cpp: "));
}

} // namespace
} // namespace layerlint::test
