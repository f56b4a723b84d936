#include "workspace/Revisions.h"
#include "support/Paths.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class Revisions : public testing::Test, protected Project {
protected:
  Revision index() const {
    const Git git = *Git::around(root());
    return llvm::cantFail(revisionOfIndex(git, llvm::cantFail(readStatus(git))));
  }
  Revision at(StringRef commit) const {
    return llvm::cantFail(revisionOfCommit(*Git::around(root()), commit));
  }
  std::string textOf(const Revision &revision, StringRef name) const {
    Expected<std::string> text = revision.snapshot.readText(path(name), 999);
    return text ? *text : llvm::toString(text.takeError());
  }
  Strings extraFilesOf(const Revision &revision) const {
    Strings names;
    for (const std::string &file : revision.extraFiles)
      names.push_back(relativePath(root(), file));
    return names;
  }
};

TEST_F(Revisions, TheIndexHasWhatIsStaged) {
  write({{"edited.h", "committed"}, {"sub dir/deleted.h", "committed"}, {"old.h", ""}});
  commit();
  shell(
      "printf staged > edited.h && git add edited.h && git rm -q --cached old.h && "
      "printf unstaged > edited.h && rm -r 'sub dir' && touch later.h notes && git add -N later.h");
  const Revision revision = index();
  EXPECT_EQ(textOf(revision, "edited.h"), "staged");
  EXPECT_EQ(textOf(revision, "sub dir/deleted.h"), "committed");
  EXPECT_THAT(extraFilesOf(revision), ElementsAre("later.h", "notes", "old.h"));
}

TEST_F(Revisions, TheIndexHasFilesThatGitDoesNotLookAt) {
  write({{"assumed.h", "committed"}, {"far/sparse.h", "committed"}, {"near/n.h", ""}});
  commit();
  shell("git sparse-checkout set near && git update-index --assume-unchanged assumed.h && "
        "printf edited > assumed.h");
  ASSERT_FALSE(exists("far/sparse.h"));
  EXPECT_EQ(textOf(index(), "assumed.h"), "committed");
  EXPECT_EQ(textOf(index(), "far/sparse.h"), "committed");
}

TEST_F(Revisions, FilesAreSmudgedEvenIfThatChangesTheirSize) {
  write({{".gitattributes", "*.h filter=wrap\n"}, {"a.h", "one\n"}, {"b.h", ""}, {"c.h", "two"}});
  shell("git init -q && git config filter.wrap.clean base64 && "
        "git config filter.wrap.smudge 'base64 -d'");
  commit();
  shell("echo x | tee a.h b.h c.h");
  const Revision revision = index();
  EXPECT_EQ(textOf(revision, "a.h"), "one\n");
  EXPECT_EQ(textOf(revision, "b.h"), "");
  EXPECT_EQ(textOf(revision, "c.h"), "two");
}

TEST_F(Revisions, ACommitMayHaveAFolderWhereTheDiskHasAFileOrASymlink) {
  write({{"was folder/a.h", "a"}, {"was file", "b"}, {"one.h", "1"}, {"two.h", "2"}});
  shell("ln -s one.h link.h");
  commit();
  shell("rm -r was* && mkdir 'was file' && touch 'was folder' 'was file/c.h' && "
        "ln -sf two.h link.h");
  commit();
  const Revision revision = at("HEAD~1");
  EXPECT_EQ(textOf(revision, "was folder/a.h"), "a");
  EXPECT_EQ(textOf(revision, "was file"), "b");
  EXPECT_EQ(textOf(revision, "link.h"), "1");
  EXPECT_THAT(extraFilesOf(revision), IsEmpty());
}

TEST_F(Revisions, ASubmoduleHasTheCommitThatIsRecorded) {
  write({{"lib/x.h", "recorded"}});
  shell("cd lib && git init -q && git add -A && git commit -qm first");
  commit();
  shell("cd lib && printf moved > x.h && touch new.h && git add -A && git commit -qm second");
  EXPECT_EQ(textOf(index(), "lib/x.h"), "recorded");
  EXPECT_THAT(extraFilesOf(index()), ElementsAre("lib/new.h"));
}

TEST_F(Revisions, AMissingObjectIsAnError) {
  write({{"a.h", "lost"}, {"b.h", "kept"}});
  commit();
  shell("echo x | tee a.h b.h && rm -f .git/objects/$(git rev-parse HEAD:a.h | sed 's,..,&/,')");
  const Revision revision = at("HEAD");
  EXPECT_THAT(textOf(revision, "a.h"), HasSubstr("a.h: cannot be read from git"));
  EXPECT_THAT(llvm::toString(revision.readFailure()), HasSubstr("a.h: cannot be read from git"));
}

} // namespace
} // namespace layerlint::test
