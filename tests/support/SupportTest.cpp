// Paths, encodings, wording, atomic writes and the names of files.

#include "support/AtomicFile.h"
#include "support/Encoding.h"
#include "support/Paths.h"
#include "support/Words.h"
#include "tests/support/Project.h"
#include "workspace/Workspace.h"

namespace layerlint::test {
namespace {

TEST(Paths, AreComparedByWholeSegments) {
  EXPECT_EQ(pathBelow("/a/b", "/a/b/c"), "c");
  EXPECT_EQ(pathBelow("/", "/a"), "a");
  EXPECT_EQ(pathBelow("/a/b", "/a/bc"), std::nullopt);
  EXPECT_EQ(relativePath("/a/b", "/a/bc/d"), "../bc/d");
  EXPECT_EQ(relativePath("/a/b", "/"), "../..");
  EXPECT_TRUE(endsWithPath("a/b.h", "b.h"));
  EXPECT_FALSE(endsWithPath("a/ab.h", "b.h"));
  EXPECT_EQ(extensionOf("a.d/file"), "");
}

TEST(Encoding, EveryFormBecomesUtf8WithLineFeeds) {
  using namespace std::string_literals;
  for (const std::string &saved :
       {"a\xC3\xA9\n"s,
        "\xEF\xBB\xBF"
        "a\xC3\xA9\r\n"s,
        "a\xC3\xA9\r"s,
        "\xFF\xFE"
        "a\0\xE9\0\n\0"s,
        "\xFE\xFF\0a\0\xE9\0\n"s, "\xFF\xFE\0\0a\0\0\0\xE9\0\0\0\n\0\0\0"s})
    EXPECT_EQ(decodeText(saved), "a\xC3\xA9\n");
  EXPECT_EQ(decodeText("\xFE\xFF\xD8\x3D\xDE\x00"s), "\xF0\x9F\x98\x80");
  EXPECT_EQ(decodeText("caf\xE9"), "caf\xEF\xBF\xBD");
}

TEST(Words, ReadAsSentences) {
  EXPECT_EQ(counted(1234567, "file"), "1,234,567 files");
  EXPECT_EQ(listed({"a", "b", "c", "d"}, 2), "a, b and 2 more");
  EXPECT_EQ(suggestion("transitve", {"severity", "transitive"}), "did you mean 'transitive'?");
  EXPECT_EQ(printable("a\x1b[31m\n\x9b"), "a?[31m \xEF\xBF\xBD");
}

TEST(AtomicFile, AFailedWriteNamesTheFileAndLeavesNothingBehind) {
  const Project project;
  project.write({{"100%/out/kept", ""}});
  EXPECT_THAT(llvm::toString(writeAtomically(project.path("100%/out"), "new")),
              HasSubstr("100%/out: cannot be written"));
  EXPECT_EQ(llvm::toString(writeOutput(project.path("100%/new/report"), "text")), "");
  EXPECT_EQ(project.execute({"sh", "-c", "find . -type f | sort"}).output,
            "./100%/new/report\n./100%/out/kept\n");
  EXPECT_EQ(project.read("100%/new/report"), "text");
}

TEST(Workspace, ADatabaseFolderRenamesFilesThatWereAskedAboutBefore) {
  const Project project;
  Workspace workspace(project.root());
  EXPECT_EQ(workspace.nameOf(project.path("out/a.h")), "out/a.h");
  workspace.addDatabaseFolder(project.path("out"));
  EXPECT_EQ(workspace.nameOf(project.path("out/a.h")), "@build/a.h");
}

} // namespace
} // namespace layerlint::test
