#include "findings/Guesses.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace layerlint {

bool restsOnGuess(const IncludeGraph &graph, const Finding &finding) {
  return llvm::any_of(edgesOf(finding), [&](EdgeId id) { return graph.edge(id).isGuessed; });
}

void describeGuesses(const IncludeGraph &graph, Finding &finding) {
  if (restsOnGuess(graph, finding) && finding.kind != FindingKind::Spelling)
    finding.message += " (guessed)";
  for (const EdgeId id : edgesOf(finding)) {
    const Edge &edge = graph.edge(id);
    const File &target = graph.file(edge.to);
    if (edge.isGuessed)
      finding.notes.push_back(inQuotes(edge.spelling) + " is not on the search path; " +
                              target.name + " is the only project file that fits");
    else if (target.isMissing)
      finding.notes.push_back(inQuotes(edge.spelling) +
                              " is not found; it is judged by the path that it would have");
  }
}

void correctAdviceOnMissingHeaders(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                   Coverage &coverage) {
  if (coverage.problems.empty())
    return;
  llvm::StringMap<StringRef> brokenRules;
  for (const Finding &finding : findings) {
    // A drift or style finding does not ask for the dependency to go.
    if (finding.kind == FindingKind::Undocumented || finding.kind == FindingKind::Stale ||
        finding.isAboutStyle())
      continue;
    for (const EdgeId id : edgesOf(finding))
      if (graph.edge(id).isMissing && graph.edge(id).evidence == Evidence::Active)
        brokenRules.try_emplace(graph.edge(id).spelling, finding.rule);
  }
  for (Problem &problem : coverage.problems)
    if (const StringRef rule = brokenRules.lookup(problem.missingHeader); !rule.empty())
      problem.help =
          "including it breaks the rule " + inQuotes(rule) + ", so fix that finding first";
}

} // namespace layerlint
