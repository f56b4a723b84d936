// A project that lives on and takes updates has to give what a newly opened one gives.

#include "project/Project.h"
#include "tests/support/RandomProject.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace layerlint::test {
namespace {

/// The content of each file, and an empty text for each folder, by absolute path.
std::map<std::string, std::string> contentsOf(const Project &folder) {
  std::map<std::string, std::string> contents;
  std::error_code code;
  for (llvm::sys::fs::recursive_directory_iterator entry(folder.root(), code), end; entry != end;
       entry.increment(code)) {
    if (StringRef(entry->path()).ends_with("/.git/objects"))
      entry.no_push();
    contents[entry->path()] =
        entry->type() == llvm::sys::fs::file_type::regular_file ? folder.read(entry->path()) : "";
  }
  return contents;
}

/// What a file watcher would report.
Strings pathsThatDiffer(const std::map<std::string, std::string> &before,
                        const std::map<std::string, std::string> &after) {
  std::vector<std::pair<std::string, std::string>> differing;
  std::ranges::set_symmetric_difference(before, after, std::back_inserter(differing));
  const auto paths = llvm::make_first_range(differing);
  return {paths.begin(), paths.end()};
}

Strings describeEdges(const IncludeGraph &graph) {
  Strings lines;
  for (const Edge &edge : graph.edges())
    lines.push_back(llvm::formatv("{0}:{1}:{2} {3} {4}", graph.file(edge.from).name, edge.line,
                                  edge.column, graph.targetName(edge), toString(edge.evidence)));
  return lines;
}

Strings describeAnalysis(Expected<Analysis> &analysis) {
  if (!analysis)
    return {llvm::toString(analysis.takeError())};
  const IncludeGraph &graph = analysis->scan.graph;
  auto describeRoute = [&](const Route &route) {
    std::string text;
    for (const EdgeId id : route)
      text += " " + graph.file(graph.edge(id).from).name + ":" +
              std::to_string(graph.edge(id).line) + graph.edge(id).condition.str();
    return text;
  };
  Strings lines;
  for (const Finding &finding :
       llvm::concat<Finding>(analysis->results.findings, analysis->results.waived)) {
    lines.push_back(llvm::formatv("{0}:{1}:{2} {3} {4} {5} {6}{7}", finding.file, finding.line,
                                  finding.column, finding.message, finding.fingerprint,
                                  toString(finding.evidence), finding.affected->size(),
                                  describeRoute(finding.chain)));
    llvm::append_range(lines, finding.notes);
    for (const Origin &origin : finding.origins)
      lines.push_back(graph.file(origin.file).name +
                      describeRoute(finding.origins.routeOf(origin)));
    for (const FileId file : finding.participants ? *finding.participants : FileSet())
      lines.push_back("with " + graph.file(file).name);
  }
  Coverage &coverage = analysis->scan.coverage;
  std::vector<Problem> unfollowed = coverage.unfollowedAsProblems();
  for (const Problem &problem :
       llvm::concat<Problem>(coverage.problems, coverage.notes, unfollowed))
    lines.push_back(llvm::formatv("{0}:{1} {2}", problem.file, problem.line, problem.cause));
  lines.push_back(llvm::formatv("{0} files, {1} unbuilt", coverage.files, coverage.inferredFiles));
  return lines;
}

Expected<Analysis> analyzeAfresh(const ProjectOptions &options, const UnsavedFiles &unsaved) {
  auto project = layerlint::Project::open(options, revisionWith(unsaved));
  return project ? (*project)->analyze(/*recordsParticipants=*/true) : project.takeError();
}

/// What an editor does after an update.
Expected<Analysis> nextAnalysis(const layerlint::Project &project, Error ofUpdate,
                                std::optional<Analysis> held, size_t &refreshes) {
  if (ofUpdate)
    return ofUpdate;
  if (std::vector<Finding> none; held && project.refresh(*held, none)) {
    ++refreshes;
    return std::move(*held);
  }
  Expected<Analysis> analysis = project.analyze(/*recordsParticipants=*/true);
  project.noteAnalysisIsHeld();
  return analysis;
}

class UpdateProperty : public testing::TestWithParam<unsigned> {};

TEST_P(UpdateProperty, ALivingProjectGivesWhatAFreshOneGives) {
  RandomProject folder(GetParam());
  const ProjectOptions options{.root = folder.root(), .config = folder.path(".layerlint.yaml")};
  const auto project = llvm::cantFail(layerlint::Project::open(options));
  const auto editor = llvm::cantFail(layerlint::Project::open(options));
  std::optional<Analysis> held;
  UnsavedFiles unsaved;
  size_t earlyStops = 0, refreshes = 0;
  for (size_t step = 0; step < 30; ++step) {
    const auto before = contentsOf(folder);
    const std::string file = folder.anyFile(), path = folder.path(file);
    std::string action = file;
    switch (folder.pick(8)) {
    case 0:
      action += unsaved[path] = folder.newText();
      break;
    case 1:
      if (unsaved.contains(path) || folder.exists(file))
        action += unsaved[path] =
            "\n" + (unsaved.contains(path) ? unsaved[path] : folder.read(file));
      break;
    case 2:
      unsaved.clear();
      break;
    default:
      action = folder.changeAnything();
    }
    SCOPED_TRACE(std::to_string(step) + ": " + action);
    const Strings changed = pathsThatDiffer(before, contentsOf(folder));
    Expected<Analysis> fresh = analyzeAfresh(options, unsaved);
    const Strings edges = fresh ? describeEdges(fresh->scan.graph) : Strings();
    const Strings expected = describeAnalysis(fresh);

    Error error = project->update(changed, unsaved);
    Expected<Analysis> living = error ? Expected<Analysis>(std::move(error)) : project->findings();
    earlyStops += living && living->scan.graph.isPartial() ? 1 : 0;
    ASSERT_EQ(describeAnalysis(living), expected);

    living =
        nextAnalysis(*editor, editor->update(changed, unsaved), std::exchange(held, {}), refreshes);
    ASSERT_EQ(living ? describeEdges(living->scan.graph) : Strings(), edges);
    if (living)
      held = *living;
    ASSERT_EQ(describeAnalysis(living), expected);
  }
  EXPECT_GT(earlyStops, 0U);
  EXPECT_GT(refreshes, 0U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, UpdateProperty, testing::Range(0U, seedCount(4)));

// This many edits make the scanner release its unused lists and its programs several times.
TEST(ProjectUpdate, ALineThatReturnsAfterManyEditsIsJudgedAsBefore) {
  const Project folder;
  folder.write({{"ui/a.cpp", ""}, {"ui/b.cpp", includes({"db/0.h"})}});
  for (int index = 0; index < 80; ++index)
    folder.write({{"db/" + std::to_string(index) + ".h", ""}});
  folder.rule("forbid: {from: ui/, to: db/}");
  const auto project = llvm::cantFail(
      layerlint::Project::open({.root = folder.root(), .config = folder.path(".layerlint.yaml")}));
  for (int edit = 0; edit < 120; ++edit) {
    const std::string header = "db/" + std::to_string(edit % 80) + ".h";
    llvm::cantFail(project->update({}, {{folder.path("ui/a.cpp"), includes({header})}}));
    const Analysis analysis = llvm::cantFail(project->findings());
    Strings found;
    for (const Finding &finding : analysis.results.findings)
      found.push_back(finding.file + " " + finding.target.value_or(""));
    ASSERT_THAT(found, ElementsAre("ui/a.cpp " + header, "ui/b.cpp db/0.h"));
  }
}

TEST(ProjectUpdate, AnEditToCodeMovesFindingsAndAnEditToAWaiverDoesNot) {
  const Project folder;
  folder.write({{"ui/a.cpp", includes({"db/store.h"})}, {"db/store.h", ""}});
  folder.rule("forbid: {from: ui/, to: db/}");
  const auto project = llvm::cantFail(
      layerlint::Project::open({.root = folder.root(), .config = folder.path(".layerlint.yaml")}));
  auto findingsWith = [&](const std::string &text) {
    llvm::cantFail(project->update({}, {{folder.path("ui/a.cpp"), text}}));
    return llvm::cantFail(project->findings());
  };
  EXPECT_FALSE(llvm::cantFail(project->findings()).scan.graph.isPartial());

  const Analysis moved = findingsWith("int a;\n\n  #include \"db/store.h\"\n");
  EXPECT_TRUE(moved.scan.graph.isPartial());
  ASSERT_EQ(moved.results.findings.size(), 1U);
  EXPECT_EQ(moved.results.findings.front().line, 3U);
  EXPECT_EQ(moved.results.findings.front().column, 12U);
  EXPECT_THAT(findingsWith("#include \"db/store.h\" // layerlint: allow(r) why\n").results.findings,
              IsEmpty());
}

} // namespace
} // namespace layerlint::test
