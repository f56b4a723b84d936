#include "fix/LintCheck.h"

#include "fix/edit/EditedProject.h"
#include "graph/RouteSearch.h"
#include "support/FileTypes.h"

namespace layerlint {

bool LintCheck::isTransitive(const Finding &finding) const {
  return !finding.origins.empty() &&
         llvm::any_of(codebase.project().config().rules, [&](const Rule &rule) {
           return rule.id == finding.rule && rule.isTransitive;
         });
}

std::string LintCheck::objectionTo(const Finding &added,
                                   ArrayRef<const FlaggedLine *> removed) const {
  if (isOutdatedDocumentation(added))
    return "";
  const bool isMove = added.edge != NoId && llvm::any_of(removed, [&](const FlaggedLine *line) {
                        return llvm::any_of(line->findings, [&](const Finding *finding) {
                          return hasSameRuleAndTarget(*finding, added);
                        });
                      });
  if (isMove && isSourceFile(added.file))
    return allowsMove ? "" : added.file + " would need the #include instead, which --move allows";
  if (isMove)
    return added.file + " would need the #include instead";
  return added.file + " would get a new finding: " + added.message + " [" + added.rule + "]";
}

LintCheck::Result LintCheck::run(const Edits &edits, ArrayRef<const FlaggedLine *> removed) const {
  Expected<AnalyzedProject> edited = analyzeChanged(codebase.project(), changesOf(edits, codebase));
  if (!edited)
    return {.objections = {{NoId, "check would fail: " + causeOf(edited.takeError())}}};

  Result result{.analysis = std::move(edited->analysis)};
  auto object = [&](StringRef name, std::string reason) {
    if (!reason.empty())
      result.objections.push_back(
          {codebase.findFile(codebase.project().workspace().resolve(name)), std::move(reason)});
  };
  for (const Finding *added :
       addedFindings(original.results.findings, result.analysis->results.findings))
    object(added->file, objectionTo(*added, removed));
  for (const Problem &problem : result.analysis->scan.coverage.problems)
    if (llvm::none_of(original.scan.coverage.problems,
                      [&](const Problem &known) { return known.cause == problem.cause; }))
      object(problem.file, "check would be incomplete: " + problem.cause);
  if (const Finding *failing = baseline.firstNewFailure(*result.analysis);
      failing != nullptr && result.objections.empty())
    object(failing->file, "check would no longer pass: " + failing->file + ": " + failing->message);
  return result;
}

std::string LintCheck::whyNothingIsGained(const FlaggedLine &line, const Analysis &edited) const {
  const IncludeGraph &graph = edited.scan.graph;
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  std::string reason;
  for (const Finding *finding : line.findings) {
    if (!isTransitive(*finding))
      return "";
    for (const Origin &source : finding->origins) {
      const std::string &name = original.scan.graph.file(source.file).name;
      const std::optional<FileId> start = graph.find(name);
      search.run(start ? ArrayRef(*start) : ArrayRef<FileId>(), [](EdgeId) { return true; });
      const auto other = llvm::find_if(edited.results.findings, [&](const Finding &remaining) {
        return hasSameRuleAndTarget(remaining, *finding) && remaining.edge != NoId &&
               search.reached(graph.edge(remaining.edge).from);
      });
      if (other == edited.results.findings.end())
        return "";
      reason = "nothing would be gained, as " + name + " also reaches " + *finding->target +
               " through " + other->file;
    }
  }
  return reason;
}

} // namespace layerlint
