#include "project/Check.h"

#include "findings/baseline/Ratchet.h"
#include "project/baseline/ProjectBaseline.h"

namespace layerlint {
namespace {

class Checker {
public:
  Checker(const CheckRequest &request, Change change)
      : request(request), change(std::move(change)) {}

  Expected<CheckResult> run(const ProjectOptions &options) {
    if (Error error = Project::open(options, change.revision()).moveInto(result.project))
      return error;
    const Project &project = *result.project;
    if (request.usesBaseline)
      if (Error error = loadBaseline(project).moveInto(baseline))
        return error;
    if (Error error = project.analyze(change.isGiven()).moveInto(result.analysis))
      return error;

    coverage().maps = judgement().maps;
    llvm::append_range(coverage().notes, judgement().notes);
    listInputs();
    findChangedFiles();
    chooseFindings();
    return std::move(result);
  }

private:
  const IncludeGraph &graph() const { return result.analysis.scan.graph; }
  Coverage &coverage() { return result.analysis.scan.coverage; }
  Judgement &judgement() { return result.analysis.judgement; }

  void listInputs() {
    const Project &project = *result.project;
    Strings &inputs = result.inputs = project.config().filesRead;
    inputs.push_back(project.options().config);
    if (project.snapshot().kindOf(project.baselinePath()) == EntryKind::File)
      inputs.push_back(project.baselinePath());
    llvm::append_range(inputs, judgement().pathsRead);
    llvm::append_range(inputs, project.buildInputs().databases);
    llvm::append_range(inputs, project.buildInputs().flagFiles);
  }

  void findChangedFiles() {
    if (!change.isGiven())
      return;
    if (const auto reason = change.reasonForFullRun(*result.project, result.inputs)) {
      coverage().notes.push_back({.cause = "every file was checked, as " + *reason});
      return;
    }
    changed = change.filesIn(*result.project, graph());
    result.changedFiles = changed->count();
  }

  /// Whether a changed file holds the finding or takes part in it. On a full run, always.
  bool concernsChange(const Finding &finding) const {
    if (!changed || (finding.participants && finding.participants->intersects(*changed)))
      return true;
    const std::optional<FileId> file = graph().find(finding.file);
    return file && changed->test(*file);
  }

  void chooseFindings() {
    const Project &project = *result.project;
    llvm::append_range(coverage().notes,
                       followRenamesIfNeeded(baseline.entries, project, result.analysis));
    if (!changed && coverage().isComplete())
      result.findings = warnOfStaleEntries(baseline.entries, project, result.analysis);
    assignFingerprints(result.findings);

    for (const Finding &finding : judgement().waived)
      result.waived[finding.rule] += concernsChange(finding) ? 1 : 0;
    BaselineFilter known(baseline.entries, graph());
    for (Finding &finding : std::exchange(judgement().findings, {})) {
      if (!concernsChange(finding))
        continue;
      if (known.hides(finding))
        ++result.baselined[finding.rule];
      else
        result.findings.push_back(std::move(finding));
    }
    sortFindings(result.findings);
  }

  const CheckRequest &request;
  const Change change;
  BaselineFile baseline;
  /// Unset on a full run.
  std::optional<FileSet> changed;
  CheckResult result;
};

} // namespace

Expected<CheckResult> checkProject(const ProjectOptions &options, const CheckRequest &request) {
  Expected<Change> change = Change::of(request.scope, options.root);
  if (!change)
    return change.takeError();
  return Checker(request, std::move(*change)).run(options);
}

} // namespace layerlint
