#include "workspace/Snapshot.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

Strings namesIn(const Snapshot &snapshot, StringRef folder) {
  Strings names;
  for (const FolderEntry &entry : llvm::cantFail(snapshot.list(folder)))
    names.push_back(entry.name + (entry.kind == EntryKind::Folder ? "/" : ""));
  return names;
}

TEST(Snapshot, AFileThatIsSavedAfterItWasReadLooksUnchangedToEveryCopy) {
  const Project project;
  project.write({{"a.h", "first"}});
  const Snapshot snapshot;
  Snapshot copy = snapshot;
  copy.setFile(project.path("b.h"), "");
  EXPECT_EQ(llvm::cantFail(snapshot.read(project.path("a.h"), 99)), "first");
  project.write({{"a.h", "second"}});
  EXPECT_EQ(llvm::cantFail(snapshot.read(project.path("a.h"), 99)), "first");
  EXPECT_EQ(llvm::cantFail(copy.read(project.path("a.h"), 99)), "first");
  EXPECT_EQ(llvm::cantFail(Snapshot().read(project.path("a.h"), 99)), "second");
}

TEST(Snapshot, EditsReachNeitherTheDiskNorTheOriginal) {
  const Project project;
  project.write({{"a.h", "disk"}, {"gone/b.h", ""}, {"file", ""}});
  const Snapshot disk;
  Snapshot edited = disk;
  edited.setFile(project.path("a.h"), "memory");
  edited.setFile(project.path("new/deep/c.h"), "");
  edited.setFile(project.path("file/d.h"), "");
  edited.remove(project.path("gone"));

  EXPECT_EQ(llvm::cantFail(edited.read(project.path("a.h"), 99)), "memory");
  EXPECT_THAT(namesIn(edited, project.root()), ElementsAre("a.h", "file/", "new/"));
  EXPECT_THAT(namesIn(edited, project.path("new")), ElementsAre("deep/"));
  EXPECT_EQ(edited.kindOf(project.path("gone/b.h")), EntryKind::Absent);
  EXPECT_THAT(llvm::toString(edited.read(project.path("gone/b.h"), 99).takeError()),
              HasSubstr("cannot be read"));
  EXPECT_THAT(namesIn(disk, project.root()), ElementsAre("a.h", "file", "gone/"));
  EXPECT_EQ(llvm::cantFail(disk.read(project.path("a.h"), 99)), "disk");
}

TEST(Snapshot, RealPathsFollowTheOverlaysSymlinks) {
  const Project project;
  project.write({{"one/sub/a.h", ""}, {"two/sub/a.h", ""}});
  project.shell("ln -s one/sub link && ln -s loop loop");
  Snapshot snapshot;
  EXPECT_EQ(snapshot.realPath(project.root() + "/link/../x"), project.path("one/x"));
  snapshot.setLazily(project.path("link"), EntryKind::Link, [] { return StringRef("two/sub"); });
  EXPECT_EQ(snapshot.realPath(project.path("link/a.h")), project.path("two/sub/a.h"));
  EXPECT_EQ(snapshot.kindOf(project.path("loop")), EntryKind::Absent);
}

TEST(Snapshot, ANamedPipeIsRefusedWithoutWaiting) {
  const Project project;
  project.shell("mkfifo pipe.h");
  EXPECT_THAT(llvm::toString(Snapshot().read(project.path("pipe.h"), 99).takeError()),
              HasSubstr("is not a regular file"));
}

} // namespace
} // namespace layerlint::test
