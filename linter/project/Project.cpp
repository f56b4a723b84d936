#include "project/Project.h"

#include "config/Subprojects.h"
#include "findings/Guesses.h"
#include "graph/GraphBuilder.h"
#include "project/ExtraFiles.h"
#include "project/MovedLines.h"
#include "project/StoredAnalysis.h"
#include "project/Targets.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

constexpr const char *HeldKey = "held";

/// The project's files with no edges, which is enough to tell whether a pattern matches.
IncludeGraph graphOfListing(const Workspace &workspace, const Config &config) {
  GraphBuilder builder;
  for (const std::string &path : workspace.list().files) {
    const std::string name = workspace.nameOf(path).value_or(path);
    const bool isExcluded = config.excludes(name);
    builder.addFile({name, path, isExcluded ? FileKind::Excluded : FileKind::Project, !isExcluded});
  }
  return builder.finish();
}

/// Without these notes, a team could believe that the root's run checks the rules in its folder.
std::vector<Problem> notesOnUnappliedConfigs(const Workspace &workspace, const Config &config,
                                             const IncludeGraph &graph) {
  std::vector<StringRef> names;
  for (const File &file : graph.files())
    if (file.kind == FileKind::Project && !config.path.empty())
      names.emplace_back(file.name);
  std::vector<Problem> notes;
  for (const std::string &name : findUnappliedConfigs(workspace, config, names))
    notes.push_back({.file = name,
                     .cause = "this config is not applied",
                     .help = "list its folder under `subprojects` to check its rules too"});
  return notes;
}

/// A pattern that names a folder without C or C++ files, such as an ignored one, is no mistake.
std::vector<Problem> notesOnIdleExcludes(const Workspace &workspace, const Config &config,
                                         const IncludeGraph &graph) {
  std::vector<Problem> notes;
  for (const Pattern &pattern : config.exclude) {
    const StringRef path = pattern.glob.literalPrefix();
    const bool namesPath =
        StringRef(pattern.text).rtrim("*/").ends_with(path.rtrim('/')) && !path.empty();
    const std::optional<std::string> file = workspace.nameOf(pattern.location.path);
    if (pattern.isNegated || path.starts_with(BuildPrefix) ||
        (namesPath &&
         workspace.snapshot().kindOf(joinPath(workspace.root(), path)) != EntryKind::Absent) ||
        llvm::any_of(graph.files(), [&](const File &each) {
          return each.kind != FileKind::Outside && pattern.glob.matches(each.name);
        }))
      continue;
    notes.push_back(
        {.file = file.value_or(pattern.location.path),
         .line = pattern.location.line,
         .cause = "the `exclude` pattern " + inQuotes(pattern.text) + " matches no file",
         .help = "patterns start at the root, `**/` means any folder, and `{c,h}` either ending"});
  }
  return notes;
}

BuildRequest buildRequestOf(const ProjectOptions &options, const Config &config) {
  BuildRequest request;
  for (const std::string &path : options.builds)
    request.builds.push_back({path});
  if (!request.builds.empty())
    return request;
  for (const LocatedText &build : config.builds)
    request.builds.push_back({joinPath(options.root, build.text), build.location});
  request.flags = config.flags;
  return request;
}

/// git lists only the ignored files that are on the disk.
std::optional<Strings> ignoredWithUnsaved(const Revision &revision, const std::optional<Git> &git) {
  std::optional<Strings> ignored = revision.ignoredPaths;
  if (!git || !ignored || !revision.snapshot.isOverlayUnsaved())
    return ignored;
  Strings absent;
  for (const StringRef path : revision.snapshot.overlaidPaths())
    if (sys::entryAt(path).kind == EntryKind::Absent && pathBelow(git->top(), path))
      absent.push_back(path.str());
  if (!absent.empty())
    llvm::append_range(*ignored, git->ignoredAmong(absent));
  return ignored;
}

} // namespace

Revision revisionWith(const UnsavedFiles &unsaved) {
  Revision revision;
  for (const auto &[path, text] : unsaved)
    revision.snapshot.setFile(path, text);
  if (!unsaved.empty())
    revision.snapshot.markOverlayUnsaved();
  return revision;
}

std::shared_ptr<Scanner> makeScanner(const ProjectOptions &options) {
  return std::make_shared<Scanner>(
      options.scan,
      options.root + "\n" +
          (options.builds.empty() ? options.config : llvm::join(options.builds, "\n")));
}

Expected<std::unique_ptr<Project>>
Project::open(ProjectOptions options, Revision revision,
              llvm::function_ref<Error(const Project &)> findMoreFaults,
              std::shared_ptr<Scanner> scanner) {
  if (!scanner)
    scanner = makeScanner(options);
  std::unique_ptr<Project> project(new Project(std::move(options), std::move(scanner)));
  if (Error error = project->load(std::move(revision), findMoreFaults))
    return error;
  return project;
}

Expected<std::unique_ptr<Project>> Project::withRevision(Revision other) const {
  ProjectOptions options = settings;
  options.scan.isCacheReadOnly = true;
  if (!other.ignoredPaths)
    other.ignoredPaths = opened.ignoredPaths;
  return open(std::move(options), std::move(other), nullptr, scanner);
}

Error Project::update(ArrayRef<std::string> changedPaths, const UnsavedFiles &unsaved) {
  scanner->markChanged(changedPaths);
  settings.scan.isCacheReadOnly = true;
  if (std::exchange(isCurrent, false) && changedPaths.empty() && takeEdits(unsaved)) {
    isCurrent = true;
    return Error::success();
  }
  Revision revision = revisionWith(unsaved);
  if (changedPaths.empty())
    revision.ignoredPaths = opened.ignoredPaths;
  Error error = load(std::move(revision));
  isCurrent = !error;
  return error;
}

/// The update after a keystroke: the same buffers are unsaved, and the config and the build hold.
bool Project::takeEdits(const UnsavedFiles &unsaved) {
  Revision revision = revisionWith(unsaved);
  auto isOverlaidIn = [](const Revision &some, const Revision &other) {
    return llvm::all_of(some.snapshot.overlaidPaths(),
                        [&](StringRef path) { return other.snapshot.isOverlaid(path); });
  };
  if (!isOverlaidIn(opened, revision) || !isOverlaidIn(revision, opened))
    return false;
  auto textIn = [](const Snapshot &snapshot, StringRef path) {
    return llvm::expectedToOptional(snapshot.read(path, limits::SourceBytes));
  };
  for (const std::string &path :
       llvm::concat<const std::string>(configuration.filesRead, build.flagFiles))
    if (textIn(opened.snapshot, path) != textIn(revision.snapshot, path))
      return false;
  opened.snapshot = revision.snapshot;
  revision.snapshot.recordIn(snapshot().recorder());
  files = std::make_unique<Workspace>(*files, std::move(revision.snapshot));
  return true;
}

void Project::lookAtDisk() {
  scanner->markAllChanged();
  opened.ignoredPaths.reset();
  isCurrent = false;
}

Error Project::load(Revision revision, llvm::function_ref<Error(const Project &)> findMoreFaults) {
  opened = std::move(revision);
  opened.snapshot.recordIn({});
  // git is asked while the scanner loads its cache. If it fails, the workspace asks again.
  const std::optional<Git> git = Git::around(settings.root, opened.snapshot);
  if (git && !opened.ignoredPaths)
    opened.ignoredPaths = llvm::expectedToOptional(git->ignoredPaths());
  if (git && opened.kind == Revision::Kind::WorkTree)
    if (Error error = addFilesOutsideCheckout(*git, opened))
      return error;
  Snapshot recorded = opened.snapshot;
  recorded.recordIn({scanner->table(), Reader::Project});
  files = std::make_unique<Workspace>(settings.root, std::move(recorded),
                                      ignoredWithUnsaved(opened, git));
  configuration = {};
  problems.clear();
  notes.clear();

  if (Error error = loadConfig()) {
    ErrorList errors;
    errors.add(std::move(error));
    if (findMoreFaults && !settings.config.empty())
      errors.add(findMoreFaults(*this));
    return errors.take();
  }
  if (Error error = locateBuild())
    return error;
  return hideExtraFiles();
}

Error Project::loadConfig() {
  if (settings.config.empty()) {
    if (!settings.needsRules)
      return Error::success();
    return failure("found no " + ConfigName + " here or in a folder above",
                   "`layerlint init` writes one, and --config names another");
  }
  ErrorList errors;
  const Config &config = configuration = readConfig(*files, settings.config, errors);
  if (settings.needsRules && config.rules.empty() && config.isWhole)
    errors.add({config.path, 1}, "the config has no rule, so it could never fail",
               "add `rules`, or `extends: [hygiene]`");
  // Some faults show only beside the project's files. Adding them saves the user a second run.
  if (!errors.empty() && config.isWhole && !config.rules.empty())
    checkConfigAgainst(graphOfListing(*files, config), config, errors);
  return errors.take();
}

Error Project::locateBuild() {
  BuildRequest request = buildRequestOf(settings, configuration);
  const bool mayGuess = settings.allowsMissingBuild && !request.flags &&
                        (!request.builds.empty() || discoverBuilds(*files).empty());
  if (mayGuess)
    request.flags = {"-I."};
  if (Error error = findBuildInputs(*files, request).moveInto(build))
    return error;
  if (!mayGuess)
    return Error::success();

  Strings causes;
  for (const std::string &path : std::exchange(build.absent, {}))
    causes.push_back("there is no compile database at " +
                     relativePath(settings.root, tidyPath(path)));
  if (request.builds.empty())
    causes.emplace_back("there is no compile database");
  for (const std::string &cause : causes)
    problems.push_back({.cause = cause + ", so some headers may not be found",
                        .help = "configure the project, to get its real flags"});
  return Error::success();
}

Error Project::hideExtraFiles() {
  if (opened.extraFiles.empty())
    return Error::success();
  const Strings hidden = filesToHide(*this);
  const std::string baseline = baselinePath();
  if (llvm::is_contained(hidden, baseline) && snapshot().kindOf(baseline) == EntryKind::File)
    notes.push_back({.file = files->nameOf(baseline).value_or(baseline),
                     .cause = "this baseline does not count, as git does not have it",
                     .help = "`git add` it"});
  for (const std::string &path : hidden)
    files->snapshot().remove(path);
  const bool wasConfigHidden = llvm::any_of(configuration.filesRead, [&](const std::string &path) {
    return snapshot().kindOf(path) == EntryKind::Absent;
  });
  return wasConfigHidden ? loadConfig() : Error::success();
}

const std::string &Project::repositoryFolder() const {
  return files->git() ? files->git()->top() : files->root();
}

std::string Project::baselinePath() const {
  return files->resolve(configuration.baseline ? configuration.baseline->text : BaselineName);
}

Expected<ScanResult> Project::scan(bool listsReads) const {
  ScanOptions options = settings.scan;
  options.listsReads |= listsReads;
  if (settings.builds.empty())
    options.defaultFlags = configuration.flags.value_or(Strings());
  options.extraFlags = configuration.extraFlags;
  options.removeFlags = configuration.removeFlags;
  if (!settings.scansExcluded)
    options.isExcluded = [&](StringRef name) { return configuration.excludes(name); };
  if (!settings.onMissingHeader)
    options.key = keyOfFindings() + llvm::join(build.databases, "\n");
  options.mayBeMissing = [&](StringRef spelling) {
    if (settings.onMissingHeader)
      settings.onMissingHeader(spelling);
    return configuration.allowsMissing(spelling);
  };
  Expected<ScanResult> result = scanner->scan(*files, build, options);
  if (!result)
    return result;
  if (Error error = opened.readFailure())
    return error;
  result->coverage.problems.insert(result->coverage.problems.begin(), problems.begin(),
                                   problems.end());
  llvm::append_range(result->coverage.notes, notes);
  llvm::append_range(result->coverage.notes,
                     notesOnUnappliedConfigs(*files, configuration, result->graph));
  llvm::append_range(result->coverage.notes,
                     notesOnIdleExcludes(*files, configuration, result->graph));
  for (const PathObject &submodule : opened.unavailableSubmodules)
    result->coverage.notes.push_back(
        {.file = files->nameOf(submodule.path).value_or(submodule.path),
         .cause = "this submodule lacks the commit " + submodule.object.id.substr(0, 12) +
                  ", so its work tree was checked instead",
         .help = "run `git submodule update`"});
  return result;
}

Expected<RuleResults> Project::judge(const ScanResult &scanned, bool recordsParticipants) const {
  return runRulesWithTargets(*this, {.workspace = *files,
                                     .graph = scanned.graph,
                                     .config = configuration,
                                     .recordsParticipants = recordsParticipants,
                                     .isGraphComplete = scanned.coverage.isComplete(),
                                     .jobs = settings.scan.jobs,
                                     .unitOptions = scanned.unitOptions});
}

Expected<RuleResults> Project::judgeOnly(const ScanResult &scanned,
                                         llvm::function_ref<bool(const Rule &)> isWanted) const {
  Config reduced = configuration;
  // The other rules stay in the config, since a waiver that names an unknown rule has no effect.
  for (Rule &rule : reduced.rules)
    if (!isWanted(rule))
      rule.severity = Severity::Off;
  return runRulesWithTargets(*this, {.workspace = *files,
                                     .graph = scanned.graph,
                                     .config = reduced,
                                     .isGraphComplete = scanned.coverage.isComplete(),
                                     .jobs = settings.scan.jobs,
                                     .unitOptions = scanned.unitOptions});
}

Expected<Analysis> Project::analyze(bool recordsParticipants) const {
  Analysis analysis;
  if (Error error = scan().moveInto(analysis.scan))
    return error;
  if (Error error = judge(analysis.scan, recordsParticipants).moveInto(analysis.results))
    return error;
  correctAdviceOnMissingHeaders(analysis.scan.graph, analysis.results.findings,
                                analysis.scan.coverage);
  return analysis;
}

/// All that the findings depend on and that is not read through the snapshot.
std::string Project::keyOfFindings() const {
  ByteWriter key;
  key.fields(settings.root, settings.config, settings.allowsMissingBuild, settings.scansExcluded,
             files->keyOfListing());
  key.list(settings.builds, [&](const std::string &path) { key.field(path); });
  key.list(notes, [&](const Problem &note) { key.fields(note.file, note.cause); });
  key.list(opened.unavailableSubmodules,
           [&](const PathObject &submodule) { key.fields(submodule.path, submodule.object.id); });
  return std::move(key.bytes);
}

std::optional<Analysis> Project::keptFindings() const {
  const std::optional<KeptResult> kept = scanner->recall(*files, keyOfFindings());
  if (!kept || llvm::errorToBool(opened.readFailure()))
    return std::nullopt;
  Analysis analysis = decodeAnalysis(kept->bytes);
  if (std::vector<Finding> none; !moveLines(analysis, none, kept->editedFiles, *files))
    return std::nullopt;
  // The moved lines are only needed in the cache, as the scanner remembers the edits.
  if (!kept->editedFiles.empty() && !settings.scan.isCacheReadOnly && scanner->isSaveDue())
    keep(analysis);
  return analysis;
}

Expected<Analysis> Project::findings() const {
  if (std::optional<Analysis> kept = keptFindings())
    return std::move(*kept);
  Expected<Analysis> analysis = analyze(/*recordsParticipants=*/true);
  if (analysis)
    keep(*analysis);
  return analysis;
}

void Project::keep(const Analysis &analysis) const {
  scanner->keep(keyOfFindings(), encodeAnalysis(analysis));
}

void Project::save() const {
  if (!settings.scan.isCacheReadOnly)
    scanner->save();
}

void Project::noteAnalysisIsHeld() const { scanner->keep(HeldKey + keyOfFindings(), ""); }

bool Project::refresh(Analysis &held, std::vector<Finding> &taken) const {
  // Like the config, the baseline is read again, so that a change which nobody reported is seen.
  llvm::consumeError(snapshot().read(baselinePath(), limits::BaselineBytes).takeError());
  const std::optional<KeptResult> kept = scanner->recall(*files, HeldKey + keyOfFindings());
  if (!kept || llvm::errorToBool(opened.readFailure()) ||
      !moveLines(held, taken, kept->editedFiles, *files))
    return false;
  noteAnalysisIsHeld();
  return true;
}

Strings Project::pathsRead(const Coverage &coverage) const {
  Strings paths = scanner->table()->pathsRead();
  // A header that is missing may yet be generated, in any folder where a lookup failed. These
  // folders are not listed otherwise, because a build folder changes with every build.
  if (coverage.allowedMissing + coverage.unresolved != 0)
    llvm::copy_if(scanner->table()->foldersOfFailedLookups(), std::back_inserter(paths),
                  [&](StringRef folder) { return files->contains(joinPath(folder, "*")); });
  return paths;
}

Expected<AnalyzedProject> analyzeProject(const ProjectOptions &options) {
  AnalyzedProject result;
  if (Error error = Project::open(options).moveInto(result.project))
    return error;
  if (Error error = result.project->analyze().moveInto(result.analysis))
    return error;
  return result;
}

} // namespace layerlint
