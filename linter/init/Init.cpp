#include "init/Init.h"

#include "baseline/Baseline.h"
#include "commands/cmake/TargetsFile.h"
#include "init/Dependencies.h"
#include "init/GroupCaptures.h"
#include "init/Guesses.h"
#include "init/IncludeFlags.h"
#include "support/AtomicFile.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

/// Works out a config step by step. Each step opens the project with the text of the config so far,
/// so that a later `check` sees exactly what `init` saw.
class Initializer {
public:
  explicit Initializer(ProjectOptions options)
      : options(std::move(options)), workspace(this->options.root) {
    this->options.needsRules = false;
    this->options.onMissingHeader = [this](StringRef name) { missing.insert(name.str()); };
  }

  Expected<InitResult> run() {
    for (const std::string &path : {options.config, workspace.resolve(BaselineName)})
      if (workspace.snapshot().kindAt(path) != EntryKind::Absent)
        return errorAt({path}, "this file exists already, and `init` never overwrites",
                       "move it aside to start afresh");
    if (Error error = chooseBuild())
      return error;
    for (const std::string &path : workspace.list().files)
      files.push_back(workspace.nameOf(path).value_or(path));
    if (files.empty())
      return failure("found no C or C++ file in " + workspace.root(),
                     "run `init` in the project's top folder, or name that with --root");
    starter.exclude = guessExcludes(workspace, files);

    if (Error error = starter.builds.empty() ? guessFlags() : scan())
      return error;
    if (Error error = allowMissingHeaders())
      return error;
    describeFolders();
    starter.docs = findDoxygenOutput(workspace, omissions);
    Expected<RuleResults> results = judge();
    if (!results && starter.docs) {
      omissions.push_back(describeUnusableDocs(workspace, starter.docs->maps, results.takeError()));
      starter.docs.reset();
      results = judge();
    }
    if (!results)
      return results.takeError();
    return write(*results);
  }

private:
  Error chooseBuild() {
    if (options.builds.empty() && discoverBuilds(workspace).empty())
      return Error::success();
    BuildRequest request;
    for (const std::string &path : options.builds)
      request.builds.push_back({path});
    Expected<BuildInputs> inputs = findBuildInputs(workspace, request);
    if (!inputs)
      return inputs.takeError();
    auto hasBeside = [&](StringRef name) {
      return !inputs->databases.empty() && llvm::all_of(inputs->databases, [&](StringRef database) {
        return workspace.snapshot().kindOf(joinPath(folderOf(database), name)) == EntryKind::File;
      });
    };
    starter.usesTargets = hasBeside(TargetsFileName);
    couldUseTargets = !starter.usesTargets && hasBeside("CMakeCache.txt");
    Strings paths = options.builds.empty() ? discoverBuilds(workspace) : Strings();
    for (const std::string &given : options.builds)
      paths.push_back(workspace.resolve(given));
    for (const StringRef path : paths) {
      const bool isUsual = baseName(path) == "compile_commands.json";
      const std::string name = relativePath(workspace.root(), isUsual ? folderOf(path) : path);
      starter.builds.push_back(name.empty() ? "." : name);
    }
    return Error::success();
  }

  Error reopenProject() {
    Snapshot snapshot = workspace.snapshot();
    snapshot.setFile(options.config, formatStarter(starter));
    return Project::open(options, {snapshot}).moveInto(project);
  }

  Error scan() {
    missing.clear();
    if (Error error = reopenProject())
      return error;
    return project->scan().moveInto(scanned);
  }

  /// Scans with the root on the include path, and then with the folders of what was still missing.
  Error guessFlags() {
    Strings folders{"."};
    auto scanWithFolders = [&]() -> Error {
      if (Error error = includeFlagsFor(workspace, folders, files).moveInto(starter.flags))
        return error;
      return scan();
    };
    if (Error error = scanWithFolders())
      return error;
    llvm::append_range(folders, guessIncludeFolders(files, missing));
    return folders.size() > 1 ? scanWithFolders() : Error::success();
  }

  Error allowMissingHeaders() {
    if (scanned.coverage.unresolved == 0)
      return Error::success();

    // A header that only skipped branches or unbuilt files name may be missing without harm.
    std::set<std::string> needed;
    for (const Edge &edge : scanned.graph.edges())
      if (edge.evidence == Evidence::Active && scanned.graph.isProjectFile(edge.from) &&
          edge.isMissing && missing.contains(edge.spelling.str()))
        needed.insert(edge.spelling.str());
    starter.allowMissing = patternsForSpellings(needed);
    return scan();
  }

  void describeFolders() {
    const IncludeGraph &graph = scanned.graph;
    Strings ownFiles = files;
    std::erase_if(ownFiles, [&](StringRef name) { return project->config().excludes(name); });
    starter.testPatterns = guessTestPatterns(ownFiles);
    Selector tests;
    for (const std::string &pattern : starter.testPatterns)
      tests.push_back(llvm::cantFail(parsePattern({pattern})));

    // Only listed files count: one that git ignores may be absent from the next checkout.
    std::vector<FileId> shipped;
    for (const std::string &name : ownFiles)
      if (const std::optional<FileId> file = graph.find(name); file && !selectsName(tests, name))
        shipped.push_back(*file);
    const std::vector<MainFolder> folders = findMainFolders(graph, shipped);
    if (folders.size() < 2 && tests.empty())
      return;
    if (starter.usesTargets)
      return listKnownFolders(folders);
    starter.groups = groupsWithCaptures(graph, folders, files);
    starter.dependencies = findDependencies(graph, folders);
    findPublicFolders(folders);
  }

  void listKnownFolders(ArrayRef<MainFolder> folders) {
    for (const MainFolder &folder : folders)
      llvm::append_range(starter.knownFolders, folder.group.patterns);
    llvm::append_range(starter.knownFolders, starter.testPatterns);
  }

  void findPublicFolders(ArrayRef<MainFolder> folders) {
    for (const MainFolder &folder : folders) {
      for (const StringRef pattern : folder.group.patterns) {
        const std::string top = pattern.split('/').first.str() + "/";
        Strings &list = isPublicFolder(top) ? starter.publicFolders : starter.privateFolders;
        if (folder.group.patterns.size() > 1 && !llvm::is_contained(list, top))
          list.push_back(top);
      }
    }
  }

  Expected<RuleResults> judge() {
    if (Error error = reopenProject())
      return error;
    return project->judge(scanned);
  }

  Expected<InitResult> write(const RuleResults &results) const {
    if (Error error = writeOutput(options.config, formatStarter(starter)))
      return error;
    const Baseline baseline = recordBaseline(scanned.graph, results.findings);
    if (scanned.coverage.isComplete())
      if (Error error = writeOutput(project->baselinePath(), formatBaseline(baseline)))
        return error;
    return InitResult{starter,          project->config().ruleIds(),
                      scanned.coverage, project->baselinePath(),
                      baseline.size(),  omissions,
                      couldUseTargets};
  }

  ProjectOptions options;
  Workspace workspace;
  std::unique_ptr<Project> project;
  Strings files, omissions;
  bool couldUseTargets = false;
  Starter starter;
  ScanResult scanned;
  std::set<std::string> missing;
};

} // namespace

Expected<InitResult> initProject(const ProjectOptions &options) {
  return Initializer(options).run();
}

} // namespace layerlint
