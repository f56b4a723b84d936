#include "init/Init.h"

#include "baseline/Baseline.h"
#include "commands/cmake/TargetsFile.h"
#include "init/Dependencies.h"
#include "init/GroupCaptures.h"
#include "init/IncludeFlags.h"
#include "init/MissingHeaders.h"
#include "init/StyleRules.h"
#include "init/TestCode.h"
#include "init/ThirdParty.h"
#include "support/AtomicFile.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/SaveAndRestore.h>

namespace layerlint {
namespace {

/// Works out a config step by step. Each step opens the project with the text of the config so far,
/// so that a later `check` sees exactly what `init` saw.
///
/// A build with other options finds headers that this one does not, and the config should pass
/// there too. So it is made from `widened`, a scan with the search path that such builds probably
/// have. The config does not get that path, since `fix` must not rely on it.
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
    if (Error error = excludeBundledHeaders())
      return error;
    if (Error error = scanOtherBuilds())
      return error;
    if (Error error = allowMissingHeaders())
      return error;
    if (Error error = describeFolders())
      return error;
    if (Error error = describeTargets())
      return error;
    starter.styleRules = proposeStyleRules(*project, widest());
    starter.docs = findDoxygenOutput(workspace, result.omissions);
    Expected<Baseline> baseline = recordFindings();
    if (!baseline && starter.docs) {
      result.omissions.push_back(
          describeUnusableDocs(workspace, starter.docs->maps, baseline.takeError()));
      starter.docs.reset();
      baseline = recordFindings();
    }
    if (!baseline)
      return baseline.takeError();
    return write(*baseline);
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
    hasTargets = hasBeside(TargetsFileName);
    result.couldUseTargets = !hasTargets && hasBeside("CMakeCache.txt");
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

  Error reopenProject(const std::string &moreSettings = "") {
    Snapshot snapshot = workspace.snapshot();
    snapshot.setFile(options.config, formatStarter(starter) + moreSettings);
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
    Strings path{"."};
    auto scanWithFolders = [&]() -> Error {
      if (Error error = includeFlagsFor(workspace, path, files).moveInto(starter.flags))
        return error;
      return scan();
    };
    if (Error error = scanWithFolders())
      return error;
    llvm::append_range(path, guessIncludeFolders(files, missing));
    return path.size() > 1 ? scanWithFolders() : Error::success();
  }

  Error excludeBundledHeaders() {
    const Strings bundled = guessBundledHeaders(scanned.graph);
    llvm::append_range(starter.exclude, bundled);
    return bundled.empty() ? Error::success() : scan();
  }

  Error scanOtherBuilds() {
    Strings flags;
    for (const std::string &folder : guessFoldersOfOtherBuilds(scanned.graph))
      flags.push_back("-idirafter" + folder);
    if (flags.empty())
      return Error::success();
    const llvm::SaveAndRestore keepsMissing(missing);
    const llvm::SaveAndRestore keepsCache(options.scan.isCacheReadOnly, true);
    if (Error error = reopenProject(formatExtraFlags(flags)))
      return error;
    return project->scan().moveInto(widened.emplace());
  }

  const ScanResult &widest() const { return widened ? *widened : scanned; }

  Error allowMissingHeaders() {
    // `missing` also has the names in skipped branches and unbuilt files, which fail no run. Those
    // that no line has are forced headers.
    std::set<std::string> needed = missing;
    for (const Edge &edge : scanned.graph.edges())
      if (edge.isMissing)
        needed.erase(edge.spelling.str());
    for (const Edge &edge : scanned.graph.edges())
      if (edge.isMissing && edge.evidence == Evidence::Active &&
          scanned.graph.isProjectFile(edge.from) && missing.contains(edge.spelling.str()))
        needed.insert(edge.spelling.str());
    starter.allowMissing = guessAllowMissing(widest().graph, needed);
    return starter.allowMissing.empty() ? Error::success() : scan();
  }

  /// The files that need a group: the project's own apart from its tests, and the generated headers
  /// that are judged by a path.
  std::set<std::string> findShippedFiles() const {
    const IncludeGraph &graph = scanned.graph;
    std::set<std::string> names;
    for (const File &file : graph.files())
      if (file.kind == FileKind::Project)
        names.insert(file.name);
    for (const Edge &edge : graph.edges()) {
      const File &target = graph.file(edge.to);
      if (!graph.isProjectFile(edge.from) || (!target.isMissing && !target.isGenerated()))
        continue;
      if (std::string name = graph.targetName(edge);
          !name.starts_with('<') && !name.starts_with('@') && !project->config().excludes(name))
        names.insert(std::move(name));
    }
    Selector tests;
    for (const std::string &pattern : starter.testPatterns)
      tests.push_back(llvm::cantFail(parsePattern({pattern})));
    std::erase_if(names, [&](StringRef name) { return selectsName(tests, name); });
    return names;
  }

  Error describeFolders() {
    starter.testPatterns = guessTestPatterns(widest().graph);
    shipped = findShippedFiles();
    folders = findMainFolders({shipped.begin(), shipped.end()});
    countUnfollowedLines();
    if (folders.size() < 2 && starter.testPatterns.empty())
      return Error::success();
    starter.groups = groupsWithCaptures(folders, files);
    findPublicFolders();
    const llvm::DenseSet<StringRef> listed(files.begin(), files.end());
    for (const MainFolder &folder : folders) {
      starter.dependencies.push_back({folder.group.name});
      if (llvm::none_of(folder.files, [&](StringRef file) { return listed.contains(file); }))
        starter.hasGeneratedFolder = true;
    }

    // While nothing is allowed, the rule itself reports all that it counts as a dependency.
    Expected<RuleResults> crossings = judge(widest(), {FoldersRuleId});
    if (!crossings)
      return crossings.takeError();
    starter.dependencies = findDependencies(crossings->findings, folders);
    return Error::success();
  }

  void countUnfollowedLines() {
    std::set<std::pair<StringRef, unsigned>> stillUnfollowed;
    for (const UnfollowedLine &line : widest().coverage.unfollowed)
      stillUnfollowed.emplace(line.file, line.line);
    for (const UnfollowedLine &line : scanned.coverage.unfollowed) {
      if (stillUnfollowed.contains({line.file, line.line}))
        ++result.unfollowedLines;
      else
        ++result.linesMatchedByName[line.file.split('/').first.str()];
    }
  }

  void findPublicFolders() {
    for (const MainFolder &folder : folders) {
      for (const StringRef pattern : folder.group.patterns) {
        const std::string top = pattern.split('/').first.str() + "/";
        Strings &list = isPublicFolder(top) ? starter.publicFolders : starter.privateFolders;
        if (folder.group.patterns.size() > 1 && !llvm::is_contained(list, top))
          list.push_back(top);
      }
    }
  }

  Error describeTargets() {
    if (!hasTargets)
      return Error::success();
    starter.usesTargets = true;
    llvm::StringMap<StringRef> targetOfSource;
    for (const TranslationUnit &unit : scanned.graph.units())
      if (unit.evidence == Evidence::Active && unit.source != NoId)
        targetOfSource.try_emplace(scanned.graph.file(unit.source).name, unit.cmakeTarget());
    std::set<StringRef> allTargets;
    bool spansFolders = false;
    for (const MainFolder &folder : folders) {
      std::set<StringRef> targets;
      for (const StringRef file : folder.files)
        if (const auto target = targetOfSource.find(file); target != targetOfSource.end())
          targets.insert(target->second);
      // The name is empty if the object file's path does not show it.
      if (targets.size() > 1 || targets.contains(""))
        starter.checksTargetCycles = true;
      for (const StringRef target : targets)
        spansFolders = !allTargets.insert(target).second || spansFolders;
    }

    // These rules judge only what is compiled. If that has findings, the rest probably has too.
    Expected<RuleResults> results = judge(scanned, {LinksRuleId, TargetCyclesRuleId});
    if (!results)
      return results.takeError();
    starter.warnsOfTargets =
        !llvm::all_of(results->findings, std::mem_fn(&Finding::isAboutSuppression)) &&
        llvm::any_of(scanned.graph.units(), [&](const TranslationUnit &unit) {
          return unit.evidence != Evidence::Active && isSourceFile(unit.sourcePath);
        });
    starter.guardsOnlyDirections = !spansFolders && !starter.warnsOfTargets;
    return Error::success();
  }

  /// Runs the rules with these ids, as the config has them so far.
  Expected<RuleResults> judge(const ScanResult &scan, ArrayRef<StringRef> ids) {
    if (Error error = reopenProject())
      return error;
    return project->judgeOnly(scan,
                              [&](const Rule &rule) { return llvm::is_contained(ids, rule.id); });
  }

  Expected<Baseline> recordFindings() {
    if (Error error = reopenProject())
      return error;
    Expected<RuleResults> results = project->judge(scanned);
    if (!results)
      return results.takeError();
    Baseline baseline = recordBaseline(scanned.graph, results->findings);
    if (widened) {
      results = project->judgeOnly(*widened, [](const Rule &rule) {
        return rule.id != LinksRuleId && rule.id != TargetCyclesRuleId &&
               !std::holds_alternative<DriftOptions>(rule.options);
      });
      if (!results)
        return results.takeError();
      baseline = unite(baseline, recordBaseline(widened->graph, results->findings));
    }
    // A cycle through skipped branches is a warning here, and an error in a build that takes them.
    for (auto &[key, entry] : baseline)
      entry.errorSources = entry.sources;
    return baseline;
  }

  Expected<InitResult> write(const Baseline &baseline) {
    if (Error error = writeOutput(options.config, formatStarter(starter)))
      return error;
    if (scanned.coverage.isComplete())
      if (Error error = writeOutput(project->baselinePath(), formatBaseline(baseline)))
        return error;
    result.starter = starter;
    result.ruleIds = project->config().ruleIds();
    result.coverage = scanned.coverage;
    result.baselinePath = project->baselinePath();
    result.knownFindings = baseline.size();
    return result;
  }

  ProjectOptions options;
  Workspace workspace;
  std::unique_ptr<Project> project;
  /// The files that git does not ignore.
  Strings files;
  bool hasTargets = false;
  ScanResult scanned;
  /// Unset if it would be the same as `scanned`.
  std::optional<ScanResult> widened;
  /// The spellings that the last scan did not find.
  std::set<std::string> missing;
  /// `folders` refers to these names.
  std::set<std::string> shipped;
  std::vector<MainFolder> folders;
  Starter starter;
  InitResult result;
};

} // namespace

Expected<InitResult> initProject(const ProjectOptions &options) {
  return Initializer(options).run();
}

} // namespace layerlint
