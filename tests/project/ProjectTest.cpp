// The project core, called as an editor would call it: with no terminal and no command line.

#include "project/Project.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

constexpr StringRef NoDatabaseInUi = "version: 1\nflags: [-I.]\n"
                                     "rules: [{id: r, forbid: {from: ui/, to: db/}}]\n";

ProjectOptions optionsFor(const std::string &root) {
  return {.root = root, .config = root + "/.layerlint.yaml"};
}

Strings findingsInProject(Expected<std::unique_ptr<layerlint::Project>> project) {
  Expected<Analysis> analysis = project ? (*project)->analyze() : project.takeError();
  if (!analysis)
    return {llvm::toString(analysis.takeError())};
  Strings lines;
  for (const Finding &finding : analysis->results.findings)
    lines.push_back(finding.file + ":" + std::to_string(finding.line) + " " + *finding.target);
  for (const Problem &problem : analysis->scan.coverage.problems)
    lines.push_back(problem.cause);
  return lines;
}

TEST(ProjectCore, JudgesAProjectThatExistsOnlyInMemory) {
  Snapshot files = Snapshot::empty();
  files.setFile("/memory/.layerlint.yaml", NoDatabaseInUi.str());
  files.setFile("/memory/ui/window.cpp", "\n" + includes({"db/store.h"}));
  files.setFile("/memory/db/store.h", "");
  EXPECT_THAT(findingsInProject(layerlint::Project::open(optionsFor("/memory"), {files})),
              ElementsAre("ui/window.cpp:2 db/store.h"));
}

TEST(ProjectCore, JudgesACommitThatIsNotCheckedOut) {
  const Project folder;
  folder.write({{".layerlint.yaml", NoDatabaseInUi.str()},
                {"ui/old.cpp", includes({"db/store.h"})},
                {"db/store.h", ""}});
  folder.commit();
  folder.remove("ui/old.cpp");
  folder.write({{"ui/new.cpp", "\n" + includes({"db/store.h"})}});
  folder.commit();
  folder.write({{"ui/untracked.cpp", includes({"db/store.h"})}});

  const Revision first = llvm::cantFail(revisionOfCommit(*Git::around(folder.root()), "HEAD~1"));
  EXPECT_THAT(findingsInProject(layerlint::Project::open(optionsFor(folder.root()), first)),
              ElementsAre("ui/old.cpp:1 db/store.h"));
  EXPECT_FALSE(folder.exists("ui/old.cpp"));
}

TEST(ProjectCore, JudgesAnEditWithoutSavingIt) {
  const Project folder;
  folder.write({{".layerlint.yaml", NoDatabaseInUi.str()}, {"ui/a.cpp", ""}, {"db/store.h", ""}});
  const auto project = llvm::cantFail(layerlint::Project::open(optionsFor(folder.root())));
  Snapshot edited = project->snapshot();
  edited.setFile(folder.path("ui/a.cpp"), includes({"db/store.h"}));
  EXPECT_THAT(findingsInProject(project->withRevision({edited})),
              ElementsAre("ui/a.cpp:1 db/store.h"));
  EXPECT_THAT(findingsInProject(project->withRevision({project->snapshot()})), IsEmpty());
}

} // namespace
} // namespace layerlint::test
