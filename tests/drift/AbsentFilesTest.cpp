// Files that the docs have and the disk lacks, and the other way round.
#include "tests/drift/Docs.h"

namespace layerlint::test {
namespace {

/// main.c includes a.h. The docs also have a map of one more file, which includes a.h too.
class AbsentFile : public testing::Test, public DocumentedProject {
protected:
  AbsentFile() {
    write({{"src/main.c", includes({"a.h"})},
           {"src/a.h", ""},
           {"docs/main_8c__incl.map", plainMap("src/main.c", {{2, "a_8h"}})}});
  }

  /// The targets of the findings if that file is `path`.
  Strings staleWithMapOf(StringRef path) const {
    write({{"docs/other_8h__incl.map", plainMap(path, {{2, "a_8h"}})}});
    return drift().column("target");
  }
};

TEST_F(AbsentFile, IsStaleUnlessGitIgnoresIt) {
  commit();
  EXPECT_THAT(staleWithMapOf("src/version.h"), ElementsAre("src/version.h"));
  write({{".gitignore", "/src/version.h\n"}});
  EXPECT_THAT(staleWithMapOf("src/version.h"), IsEmpty());
  EXPECT_THAT(undecided(), ElementsAre(HasSubstr("src/version.h, which is excluded, generated")));
}

TEST_F(AbsentFile, IsStaleIfGitIgnoresTheWholeProject) {
  shell("cd .. && git init -q && echo '*' > .gitignore");
  EXPECT_THAT(staleWithMapOf("src/version.h"), ElementsAre("src/version.h"));
}

TEST_F(AbsentFile, IsNotStaleIfItLooksGenerated) {
  write({{"src/config.h.in", ""}});
  for (const char *path :
       {"src/config.h", "src/msg.pb.h", "src/moc_view.cpp", "CMakeFiles/id/id.c"})
    EXPECT_THAT(staleWithMapOf(path), IsEmpty()) << path;
}

TEST_F(AbsentFile, IsNotStaleWhileTheCodeStillIncludesIt) {
  write(
      {{"src/main.c", includes({"a.h", "../gen/table.h"})},
       {"docs/main_8c__incl.map", plainMap("src/main.c", {{2, "a_8h"}, {3, "table_8h"}})},
       {"docs/table_8h__incl.map", plainMap("gen/table.h", {{2, "rows_8h"}})},
       {"docs/rows_8h__dep__incl.map", plainMap("gen/rows.h", {{2, "table_8h"}, {3, "main_8c"}})}});
  rule("drift: {maps: docs}", "flags: [-I.]\nallow_missing: ['**/table.h']");
  EXPECT_THAT(check().places(), IsEmpty());
  write({{"src/main.c", includes({"a.h"})}});
  EXPECT_THAT(check().column("target"), testing::Contains("gen/table.h"));
}

TEST_F(AbsentFile, IsStaleIfItMovedAndOnlyAnUnbuiltFileFailsToFindIt) {
  write({{"tool/user.h", includes({"<plugin.h>"})}});
  EXPECT_THAT(staleWithMapOf("old/plugin.h"), IsEmpty());
  write({{"new/plugin.h", ""}});
  EXPECT_THAT(staleWithMapOf("old/plugin.h"), ElementsAre("old/plugin.h"));
}

TEST_F(AbsentFile, IsStaleThoughASystemHeaderOfItsNameIsIncluded) {
  write({{"src/a.h", includes({"<stddef.h>"})}});
  EXPECT_THAT(staleWithMapOf("src/stddef.h"), ElementsAre("src/stddef.h"));
}

TEST_F(AbsentFile, IsNotStaleInASubmoduleThatIsNotCheckedOut) {
  write({{".gitmodules", "[submodule \"z\"]\n\tpath = libs/z\n\turl = ../z\n"}});
  shell("mkdir -p libs/z");
  EXPECT_THAT(staleWithMapOf("libs/z/src/z.h"), IsEmpty());
  write({{"libs/z/README", ""}});
  EXPECT_THAT(staleWithMapOf("libs/z/src/z.h"), ElementsAre("libs/z/src/z.h"));
}

TEST_F(AbsentFile, ANewFileBesideDocumentedOnesIsMentioned) {
  write({{"src/new.c", includes({"a.h"})}, {"tools/other.c", includes({"src/a.h"})}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(),
              ElementsAre("src/new.c:1 no map names this file, so it may be newer than the docs"));
}

} // namespace
} // namespace layerlint::test
