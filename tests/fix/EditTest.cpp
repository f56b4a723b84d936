// The text of edits, their diffs, and how they are written.
#include "fix/edit/FileChange.h"
#include "fix/edit/FileEdit.h"
#include "fix/edit/SourceLines.h"
#include "tests/support/Project.h"

#include <random>

namespace layerlint::test {
namespace {

std::string edited(StringRef text, const FileEdit &edit) {
  return applyEdit(SourceLines(text), edit);
}

TEST(FileEdit, KeepsTheFormThatAFileWasSavedIn) {
  const FileEdit replaceFirst{.removedLines = {1}, .includes = {{2, 0, "#include <b>"}}};
  EXPECT_EQ(edited("#include <a>\r\nx\r\n", replaceFirst), "#include <b>\r\nx\r\n");
  EXPECT_EQ(edited("#include <a>\rx\r", replaceFirst), "#include <b>\rx\r");
  EXPECT_EQ(edited("#include <a>\nx\r\n// \xE9", replaceFirst), "#include <b>\nx\r\n// \xE9");
  EXPECT_EQ(edited("\xEF\xBB\xBF#include <a>\nx\n", {.removedLines = {1}}), "\xEF\xBB\xBFx\n");
  EXPECT_EQ(edited("x\n#include <a>", {.removedLines = {2}}), "x\n");
  EXPECT_EQ(edited("x\r\n#include <a>", {.includes = {{3, 0, "#include <b>"}}}),
            "x\r\n#include <a>\r\n#include <b>");
}

TEST(FileEdit, LeavesNoDoubleBlankLine) {
  EXPECT_EQ(edited("a\n\n#include <a>\n\nb\n\n\nc\n", {.removedLines = {3}}), "a\n\nb\n\n\nc\n");
}

TEST(FileEdit, ALineTakesItsCommentsWithIt) {
  EXPECT_EQ(edited("// a\n// NOLINTNEXTLINE\n#include <a> /* b\nc */\nx\n", {.removedLines = {3}}),
            "// a\nx\n");
}

TEST(FileEdit, DeclaresAClassInsideTheNamespacesThatTheFileOpens) {
  const FileEdit edit{.declarations = {{2, {{"a", "b"}, "class X;"}}}};
  EXPECT_EQ(edited("#include <a>\n\nnamespace a\n{\nnamespace b {\nint i;\n}}\n", edit),
            "#include <a>\n\nnamespace a\n{\nnamespace b {\nclass X;\nint i;\n}}\n");
  EXPECT_EQ(edited("#include <a>\nint i;\n", edit),
            "#include <a>\n\nnamespace a {\nnamespace b {\nclass X;\n} // namespace b\n"
            "} // namespace a\n\nint i;\n");
}

TEST(FileEdit, RestoresLineNumbersAfterABranchThatMayBeSkipped) {
  EXPECT_EQ(applyEditKeepingLineNumbers(SourceLines("#if A\n#include <a>\n#endif\nx\n"),
                                        {.removedLines = {2}}),
            "#if A\n#line 3 \"<edited>\"\n#endif\n#line 4 \"<edited>\"\nx\n");
}

TEST(Placement, JoinsTheBlockThatIsMostAlikeInSortedOrder) {
  const SourceLines lines("#include \"window.h\"\n"
                          "\n"
                          "#include \"db/a.h\"\n"
                          "#include \"db/z.h\"\n"
                          "\n"
                          "// layerlint: allow r\n"
                          "#include <map>\n"
                          "#include <vector>\n"
                          "#ifdef X\n"
                          "#include <set>\n"
                          "#endif\n");
  auto place = [&](StringRef header, unsigned lastLine = 99) {
    return placeInclude(lines, "ui/window.cpp", header, /*anchor=*/1, lastLine);
  };
  EXPECT_EQ(place("\"db/m.h\""), 4U);
  EXPECT_EQ(place("\"a.h\""), 3U);
  EXPECT_EQ(place("<string>"), 8U);
  EXPECT_EQ(place("<array>"), 6U);
  EXPECT_EQ(place("<string>", /*lastLine=*/3), 2U);
  EXPECT_EQ(placeDeclaration(lines, /*anchor=*/1, 99), 9U);
}

TEST(UnifiedDiff, HasThreeLinesOfContext) {
  EXPECT_EQ(unifiedDiff("a.h", "1\n2\n3\n4\n5\n6\n7\n8\n9\n", "1\n2\n3\n4\n6\n7\n8\n9\n"),
            "--- a/a.h\n+++ b/a.h\n@@ -2,7 +2,6 @@\n 2\n 3\n 4\n-5\n 6\n 7\n 8\n");
}

TEST(UnifiedDiff, ShowsOnlyWhatChanges) {
  EXPECT_EQ(unifiedDiff("a.h", "a\n\nb\n\nc\n", "b\n\nc\n"),
            "--- a/a.h\n+++ b/a.h\n@@ -1,5 +1,3 @@\n-a\n-\n b\n \n c\n");
}

TEST(UnifiedDiff, GitAppliesItToRandomFiles) {
  std::mt19937 random(16);
  const Project project;
  std::map<std::string, std::string> expected;
  std::string diff;
  for (unsigned index = 0; index < 100; ++index) {
    std::string before, after;
    for (unsigned count = 1 + random() % 30; count > 0; --count) {
      const std::string line = std::to_string(random() % 5) + (random() % 4 == 0 ? "\r\n" : "\n");
      before += random() % 8 == 0 && !before.empty() ? "" : line;
      after += random() % 8 == 0 ? "" : line;
    }
    before += random() % 4 == 0 ? "end" : "";
    after += random() % 4 == 0 ? "end" : "";
    const std::string name = std::to_string(index) + std::array{".h", " b.h", "\"é.h"}[index % 3];
    project.write({{name, before}});
    expected[name] = after;
    diff += unifiedDiff(name, before, after);
  }
  project.write({{"all.diff", diff}});
  project.shell("git apply all.diff");
  for (const auto &[name, text] : expected)
    EXPECT_EQ(project.read(name), text) << name;
}

TEST(WriteFiles, WritesAdditionsBeforeRemovalsAndClearsLeftovers) {
  const Project project;
  project.write({{"a.h", "old"}, {"b.h", "old"}, {".layerlint-0123abcd", ""}});
  ASSERT_EQ(llvm::toString(writeAllOrNone({{project.path("a.h"), "old", "loses"},
                                           {project.path("b.h"), "old", "gains", "gains"}})),
            "");
  EXPECT_EQ(project.execute({"ls", "-A"}).output, "a.h\nb.h\n");
  // Of two changes to one file, the removal is the one that stays.
  ASSERT_EQ(llvm::toString(writeAllOrNone({{project.path("a.h"), "loses", "second"},
                                           {project.path("a.h"), "loses", "first", "first"}})),
            "");
  EXPECT_EQ(project.read("a.h"), "second");
}

TEST(WriteFiles, WritesNothingIfOneFileHasChangedSinceItWasRead) {
  const Project project;
  project.write({{"a.h", "old"}, {"b.h", "saved meanwhile"}});
  EXPECT_THAT(llvm::toString(writeAllOrNone(
                  {{project.path("a.h"), "old", "new"}, {project.path("b.h"), "old", "new"}})),
              HasSubstr("has changed since it was read"));
  EXPECT_EQ(project.read("a.h"), "old");
  EXPECT_EQ(project.read("b.h"), "saved meanwhile");
  EXPECT_EQ(project.execute({"ls", "-A"}).output, "a.h\nb.h\n");
}

} // namespace
} // namespace layerlint::test
