#include "cli/Commands.h"
#include "findings/Ratchet.h"
#include "init/Guesses.h"
#include "init/Levels.h"
#include "support/AtomicFile.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

/// Each guess is tried as the very config that would be written, so `check` sees what `init` saw.
class InitRun {
public:
  explicit InitRun(Invocation &invocation)
      : invocation(invocation), workspace(invocation.workspace) {}

  Expected<ExitCode> run() {
    for (const std::string &path : {invocation.location.config, invocation.baselinePath()})
      if (workspace.snapshot().entryAt(path).kind != EntryKind::Absent)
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

    if (Error error = settleMissingHeaders())
      return error;
    findLayers();
    starter.docs = findDoxygenOutput(workspace);
    Expected<Judgement> judgement = judge();
    if (!judgement && starter.docs) {
      invocation.terminal.remark("no drift rule was written, as the Doxygen output is unusable: " +
                                 llvm::toString(judgement.takeError()));
      starter.docs.reset();
      judgement = judge();
    }
    if (!judgement)
      return judgement.takeError();
    return write(*judgement);
  }

private:
  Error chooseBuild() {
    if (invocation.arguments.builds.empty() && discoverBuilds(workspace).empty()) {
      starter.flags = {"-I."};
      return Error::success();
    }
    Expected<BuildInputs> inputs = findBuildInputs(workspace, invocation.buildRequest());
    if (!inputs)
      return inputs.takeError();
    Strings paths = invocation.arguments.builds.empty() ? discoverBuilds(workspace) : Strings();
    for (const std::string &given : invocation.arguments.builds)
      paths.push_back(realPath(invocation.fromHere(given)));
    for (const StringRef path : paths) {
      const bool isUsual = baseName(path) == "compile_commands.json";
      const std::string name = relativePath(workspace.root(), isUsual ? folderOf(path) : path);
      starter.builds.push_back(name.empty() ? "." : name);
    }
    return Error::success();
  }

  Error adoptStarter() {
    ErrorList errors;
    invocation.config =
        parseConfig(workspace, invocation.location.config, formatStarter(starter), errors);
    return errors.take();
  }

  Error scan() {
    missing.clear();
    if (Error error = adoptStarter())
      return error;
    return invocation.scan([&](StringRef spelling) { missing.insert(spelling.str()); })
        .moveInto(scanned);
  }

  Error settleMissingHeaders() {
    if (Error error = scan())
      return error;
    const Strings flags = starter.builds.empty() ? guessIncludeFlags(files, missing) : Strings();
    if (!flags.empty()) {
      llvm::append_range(starter.flags, flags);
      if (Error error = scan())
        return error;
    }
    if (scanned.coverage.unresolved == 0)
      return Error::success();

    // Those of skipped branches and unbuilt files do not make a run incomplete.
    std::set<std::string> needed;
    for (const Edge &edge : scanned.graph.edges())
      if (edge.evidence == Evidence::Active && scanned.graph.isBlamable(edge.from) &&
          scanned.graph.file(edge.to).kind == FileKind::Outside && missing.contains(edge.spelling))
        needed.insert(edge.spelling);
    starter.allowMissing = foldSpellings(needed);
    return scan();
  }

  void findLayers() {
    const IncludeGraph &graph = scanned.graph;
    std::erase_if(files, [&](StringRef name) { return invocation.config.excludes(name); });
    starter.testPatterns = guessTestPatterns(files);
    Selector tests;
    for (const std::string &pattern : starter.testPatterns)
      tests.push_back(llvm::cantFail(parsePattern({pattern})));

    // Only listed files count: one that git ignores may be absent from the next checkout.
    std::vector<FileId> shipped;
    for (const std::string &name : files)
      if (const std::optional<FileId> file = graph.find(name); file && !matchesPlainly(tests, name))
        shipped.push_back(*file);
    starter.levels = arrangeInLevels(graph, findMainFolders(graph, shipped));
  }

  Expected<Judgement> judge() {
    if (Error error = adoptStarter())
      return error;
    return invocation.judge(scanned);
  }

  Expected<ExitCode> write(const Judgement &judgement) const {
    if (Error error = writeOutput(invocation.location.config, formatStarter(starter)))
      return error;
    invocation.explainCoverage(scanned.coverage);
    const bool isComplete = scanned.coverage.isComplete();
    const Baseline baseline = recordBaseline(scanned.graph, judgement.findings);
    if (isComplete)
      if (Error error = writeOutput(invocation.baselinePath(), formatBaseline(baseline)))
        return error;
    if (Error error = invocation.terminal.print(summary(baseline.size())))
      return error;
    return isComplete ? ExitCode::Clean : ExitCode::Incomplete;
  }

  std::string summary(size_t knownFindings) const {
    const Strings ids = invocation.config.ruleIds();
    std::string text = "Wrote " + invocation.shown(invocation.location.config) + ", with " +
                       counted(ids.size(), "rule") + ": " + listed(ids) + ".\n";
    if (starter.builds.empty())
      text += "There is no compile_commands.json, so its `flags` are a guess.\n";
    if (!starter.allowMissing.empty())
      text += "Some headers were not found: look at its `allow_missing`.\n";
    if (!scanned.coverage.isComplete())
      return text + "The run is incomplete. Mend that, then run `layerlint baseline`.\n";
    return text + "Wrote " + invocation.shown(invocation.baselinePath()) + ", with " +
           counted(knownFindings, "known finding") +
           ".\n\nRead the config and commit both files. From now on:\n"
           "  layerlint check                  fails only on new findings\n"
           "  layerlint check --no-baseline    shows the known ones too\n";
  }

  Invocation &invocation;
  Workspace &workspace;
  Strings files;
  Starter starter;
  ScanResult scanned;
  std::set<std::string> missing;
};

} // namespace

Expected<ExitCode> runInit(Invocation &invocation) { return InitRun(invocation).run(); }

} // namespace layerlint
