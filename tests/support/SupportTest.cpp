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

constexpr PathStyle Windows = PathStyle::Windows;

TEST(Paths, OfWindowsGetOneFormWhenTheyAreJoined) {
  for (const StringRef written :
       {R"(src\a.h)", R"(c:\p\src\a.h)", "C:/p/src/a.h", R"(\p\src/a.h)", R"(\\?\c:\p\src\a.h)"})
    EXPECT_EQ(joinPath("C:/p", written, Windows), "C:/p/src/a.h") << written.str();
  for (const StringRef written : {R"(\\Host\Share\A.h)", R"(\\?\UNC\HOST\share\A.h)", R"(\A.h)"})
    EXPECT_EQ(joinPath("//host/share/p", written, Windows), "//host/share/A.h") << written.str();
  EXPECT_EQ(joinPath("C:/p", "/<layerlint>/include", Windows), "/<layerlint>/include");
  EXPECT_EQ(joinPath("/p", R"(c:\a.h)", PathStyle::Posix), R"(/p/c:\a.h)");
}

TEST(Paths, OfWindowsEndAtTheirDrive) {
  EXPECT_EQ(folderOf("C:/a", Windows), "C:/");
  EXPECT_EQ(folderOf("//host/share/a", Windows), "//host/share");
  EXPECT_FALSE(hasParent("C:/", Windows));
  EXPECT_FALSE(hasParent("//host/share", Windows));
  EXPECT_EQ(tidyPath(R"(c:\a\..\..\.\b\)", Windows), "C:/b");
  EXPECT_EQ(tidyPath(R"(\\host\share\a\..\..)", Windows), "//host/share");
  EXPECT_EQ(asLookedUp(R"(..\absent\..\a. \b.h.)", Windows), "../a/b.h");
  EXPECT_EQ(relativePath("C:/a/b", "C:/c", Windows), "../../c");
  EXPECT_EQ(relativePath("C:/a/b", "D:/a/b/c", Windows), "D:/a/b/c");
  EXPECT_EQ(relativePath("//host/one/a", "//host/two/a", Windows), "//host/two/a");
  EXPECT_THAT(segmentsOf("C:/a/b", Windows), ElementsAre("C:/", "a", "b"));
  EXPECT_THAT(segmentsOf("//host/share/a", Windows), ElementsAre("//host/share", "", "a"));
}

TEST(Paths, AreReadFromUrisAndWrittenAsUris) {
  for (const auto &[path, uri, style] :
       std::vector<std::tuple<std::string, std::string, PathStyle>>{
           {"C:/a b/\xC3\xA9.h", "file:///C:/a%20b/%C3%A9.h", Windows},
           {"//host/share/a.h", "file://host/share/a.h", Windows},
           {"/c:/a.h", "file:///c%3A/a.h", PathStyle::Posix}}) {
    EXPECT_EQ(uriOfPath(path, style), uri);
    EXPECT_EQ(pathOfUri(uri, style), path);
  }
  EXPECT_EQ(pathOfUri("file:///c%3A/a.h", Windows), "C:/a.h");
  EXPECT_EQ(pathOfUri("file://localhost/a.h", PathStyle::Posix), "/a.h");
  EXPECT_EQ(pathOfUri("file://host/a.h", PathStyle::Posix), std::nullopt);
  EXPECT_EQ(pathOfUri("untitled:a.h", Windows), std::nullopt);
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
