#include "cli/Invocation.h"

#include "graph/GraphBuilder.h"
#include "support/Paths.h"
#include "support/Words.h"
#include "workspace/Git.h"

namespace layerlint {
namespace {

constexpr StringRef CacheName = ".layerlint-cache";

std::string nearestConfig(std::string folder) {
  for (const Snapshot disk;; folder = folderOf(folder).str()) {
    if (std::string path = joinPath(folder, ConfigName);
        disk.entryAt(path).kind != EntryKind::Absent)
      return path;
    if (folder == "/" || folder.empty())
      return "";
  }
}

/// The project's files with no edges: enough to tell whether a pattern matches.
IncludeGraph graphOfListing(const Workspace &workspace, const Config &config) {
  GraphBuilder builder;
  for (const std::string &path : workspace.list().files) {
    const std::string name = workspace.nameOf(path).value_or(path);
    const bool isExcluded = config.excludes(name);
    builder.addFile({name, path, isExcluded ? FileKind::Excluded : FileKind::Project, !isExcluded});
  }
  return builder.finish();
}

} // namespace

Expected<ProjectPaths> locateProject(const Arguments &arguments, const std::string &currentFolder) {
  ProjectPaths location{currentFolder};
  if (arguments.root) {
    location.root = realPath(joinPath(currentFolder, *arguments.root));
    if (Snapshot().kindOf(location.root) != EntryKind::Folder)
      return failure("--root: " + inQuotes(*arguments.root) + " is not a folder");
  }

  if (arguments.config) {
    // A config that is a symlink to a shared file still marks the folder where the link is.
    const std::string path = joinPath(currentFolder, *arguments.config);
    location.config = joinPath(realPath(folderOf(path)), baseName(path));
  } else if (arguments.command == Command::Init) {
    location.config = joinPath(arguments.root ? location.root : currentFolder, ConfigName);
  } else if (location.config = nearestConfig(currentFolder);
             location.config.empty() && arguments.root) {
    location.config = nearestConfig(location.root);
  }

  if (location.root.empty())
    location.root = location.config.empty() ? currentFolder : folderOf(location.config).str();
  return location;
}

Invocation::Invocation(const Arguments &arguments, Terminal &terminal, ProjectPaths found)
    : arguments(arguments), terminal(terminal), location(std::move(found)),
      workspace(location.root) {}

void Invocation::loadConfig(bool needsRules, ErrorList &errors) {
  if (location.config.empty()) {
    if (needsRules)
      errors.add({}, "found no " + ConfigName + " here or in a folder above",
                 "`layerlint init` writes one, and --config names another");
    return;
  }
  config = readConfig(workspace, location.config, errors);
  if (needsRules && config.rules.empty() && config.isWhole)
    errors.add({config.path, 1}, "the config has no rule, so it could never fail",
               "add `rules`, or `extends: [hygiene]`");
  if (!errors.empty() && config.isWhole && !config.rules.empty())
    checkConfigAgainst(graphOfListing(workspace, config), config, errors);
}

BuildRequest Invocation::buildRequest() const {
  BuildRequest request;
  for (const std::string &path : arguments.builds)
    request.builds.push_back({fromHere(path)});
  if (!request.builds.empty())
    return request;
  for (const LocatedText &build : config.builds)
    request.builds.push_back({joinPath(location.root, build.text), build.location});
  request.flags = config.flags;
  return request;
}

Expected<ScanResult> Invocation::scan(llvm::function_ref<void(StringRef)> onMissing) {
  const BuildRequest request = buildRequest();
  Expected<BuildInputs> inputs = findBuildInputs(workspace, request);
  if (!inputs)
    return inputs.takeError();
  ScanOptions options{.defaultFlags = request.flags.value_or(Strings()),
                      .extraFlags = config.extraFlags,
                      .removeFlags = config.removeFlags,
                      .engine = arguments.engine,
                      .jobs = arguments.jobs};
  options.isExcluded = [&](StringRef name) { return config.excludes(name); };
  options.mayBeMissing = [&](StringRef name) {
    if (onMissing)
      onMissing(name);
    return matchesPlainly(config.allowMissing, name);
  };
  options.onProgress = [&](StringRef what, size_t done, size_t total) {
    terminal.showProgress(what, done, total);
  };
  options.listsPathsRead = arguments.check.depfile.has_value();
  options.listsCommandFiles = arguments.graph.listsCommands;
  if (!arguments.skipsCache)
    options.cacheFolder = arguments.cacheFolder ? realPath(fromHere(*arguments.cacheFolder))
                                                : joinPath(location.root, CacheName);

  Expected<ScanResult> result = scanProject(workspace, *inputs, options);
  terminal.clearProgress();
  if (result && arguments.isVerbose)
    remarkOn(result->statistics);
  return result;
}

void Invocation::remarkOn(const ScanStatistics &statistics) const {
  size_t fallbacks = 0;
  for (const auto &[reason, count] : statistics.fallbacks)
    fallbacks += count;
  terminal.remark("scanned " + Twine(statistics.units - statistics.reused) + " of " +
                  Twine(statistics.units) + " units; " + Twine(fallbacks) +
                  " fell back to the reference engine");
  for (const auto &[reason, count] : statistics.fallbacks)
    terminal.remark("  " + counted(count, "unit") + ": " + reason);
  for (const std::string &note : statistics.cacheNotes)
    terminal.remark(note);
}

Expected<Judgement> Invocation::judge(const ScanResult &scanned, llvm::BitVector changed) const {
  return runRules({workspace, scanned.graph, config, std::move(changed),
                   scanned.coverage.isComplete(), arguments.jobs});
}

void Invocation::explainCoverage(const Coverage &coverage) const {
  terminal.printError(
      renderProblems(coverage, folders(), arguments.isVerbose, terminal.coloursErrors()));
}

Folders Invocation::folders() const {
  const std::optional<Git> git = Git::around(location.root);
  return {location.root, arguments.showsAbsolutePaths ? "" : location.currentFolder,
          git ? git->top() : location.root};
}

std::string Invocation::fromHere(StringRef path) const {
  return joinPath(location.currentFolder, path);
}

std::string Invocation::shown(StringRef path) const {
  return printable(arguments.showsAbsolutePaths ? path.str()
                                                : relativePath(location.currentFolder, path));
}

std::string Invocation::baselinePath() const {
  return workspace.resolve(config.baseline ? config.baseline->text : BaselineName);
}

Expected<Baseline> Invocation::loadBaseline() const {
  const std::string path = baselinePath();
  if (workspace.snapshot().entryAt(path).kind != EntryKind::Absent)
    return readBaseline(workspace.snapshot(), path);
  if (config.baseline)
    return errorAt(config.baseline->location,
                   "the baseline " + inQuotes(config.baseline->text) + " does not exist",
                   "`layerlint baseline` writes it");
  return Baseline();
}

} // namespace layerlint
