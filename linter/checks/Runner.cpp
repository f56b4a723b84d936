#include "checks/Runner.h"

#include "checks/Check.h"
#include "checks/select/SelectorIndex.h"
#include "findings/FindingFilter.h"
#include "findings/Guesses.h"
#include "findings/Waivers.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

void validateConfig(SelectorIndex &selectors, const Config &config, ErrorList &errors) {
  const bool isFullyRead = errors.empty();
  reportUnmatchedPatterns(selectors, config, errors);
  for (const Rule &rule : config.rules) {
    const RuleContext context{selectors.graph(), config, rule, selectors, errors};
    if (rule.severity != Severity::Off)
      std::visit([&](const auto &options) { validate(options, context, isFullyRead); },
                 rule.options);
  }
}

bool followsImplicitEdges(const Rule &rule) {
  return std::holds_alternative<ForbidOptions>(rule.options) ||
         std::holds_alternative<LayersOptions>(rule.options) ||
         std::holds_alternative<AllowOptions>(rule.options) ||
         std::holds_alternative<IndependentOptions>(rule.options);
}

std::vector<Finding> runCheck(CheckContext &context) {
  return std::visit([&](const auto &options) { return check(options, context); },
                    context.rule.options);
}

/// Runs each rule's check, and sorts its findings into those that stand and those that are waived.
class RuleRunner {
public:
  explicit RuleRunner(const RunRequest &request)
      : request(request), graph(request.graph), selectors(graph, request.targets), commands(graph),
        waivers(graph, request.config.ruleIds()) {}

  Expected<RuleResults> run() {
    validateConfig(selectors, request.config, errors);
    result.groups = selectors.selectGroups(request.config.groups, errors);
    const bool isConfigValid = errors.empty();
    for (const Rule &rule : request.config.rules) {
      if (rule.severity == Severity::Off)
        waivers.markAllUsed(rule.id);
      // A rule without routes still runs, so that errors in its documents are reported too.
      else if (isConfigValid || !rule.kind->searchesRoutes)
        runRule(rule);
    }
    if (!errors.empty())
      return errors.take();

    llvm::append_range(result.findings, waivers.warnings(request.isGraphComplete));
    withdrawForbiddenLinks(result.findings);
    sortFindings(result.findings);
    assignFingerprints(result.findings);
    return std::move(result);
  }

private:
  llvm::BitVector usableEdges(const Rule &rule, bool ignoresInactive) {
    llvm::BitVector usable(graph.edges().size(), true);
    usable.resize(graph.allEdgeIds().size(), followsImplicitEdges(rule));
    if (!ignoresInactive && !rule.unlessThrough)
      return usable;
    const Selection exempt =
        rule.unlessThrough ? selectors.select(*rule.unlessThrough) : Selection();
    for (const EdgeId id : graph.allEdgeIds())
      if (const Hop &edge = graph.hop(id);
          (edge.evidence == Evidence::Inactive && ignoresInactive) || exempt.contains(edge.from) ||
          exempt.contains(edge.endpoint))
        usable.reset(id);
    return usable;
  }

  void runRule(const Rule &rule) {
    const bool ignoresInactive = rule.ignoresInactive.value_or(request.config.ignoresInactive);
    CheckContext context{{graph, request.config, rule, selectors, errors},
                         request,
                         commands,
                         result,
                         ignoresInactive,
                         usableEdges(rule, ignoresInactive)};
    const llvm::BitVector waivedEdges = waivers.waivedEdges(rule.id);
    std::vector<Finding> findings;
    if (waivedEdges.empty())
      findings = runCheck(context);
    else if (rule.kind->searchesRoutes)
      findings = checkWithoutEdges(context, waivedEdges);
    else
      findings = checkAndHideEdges(context, waivedEdges);

    for (Finding &finding : findings) {
      finding.rule = rule.id;
      describeGuesses(graph, finding);
      finding.isWarning = finding.isWarning || rule.severity == Severity::Warning;
      (waivers.applyFileWaivers(finding) ? result.waived : result.findings)
          .push_back(std::move(finding));
    }
    if (context.ignoresInactive)
      waivers.markInactiveUsed(rule.id);
    if (context.hasNoFileToCheck && !rule.isOptional)
      result.notes.push_back({.cause = "the rule " + inQuotes(rule.id) +
                                       " looks at no file: all that it names are excluded or "
                                       "subtracted"});
  }

  /// Runs the check twice, with and without the waived edges. What only the first run finds is
  /// waived; that may be a finding further along a route than the waiver.
  std::vector<Finding> checkWithoutEdges(CheckContext &context, const llvm::BitVector &waived) {
    context.involvedEdges.resize(graph.allEdgeIds().size());
    std::vector<Finding> before = runCheck(context);
    waivers.markUsed(context.rule.id, std::exchange(context.involvedEdges, {}));
    context.usableEdges.reset(waived);
    std::vector<Finding> after = runCheck(context);

    const FindingSet remaining = setOf(nullptr, after);
    FindingFilter filter(remaining, nullptr);
    for (Finding &finding : before)
      if (!filter.lists(finding) || (finding.edge != NoId && waived.test(finding.edge)))
        result.waived.emplace_back(std::move(finding)).rule = context.rule.id;
    return after;
  }

  /// Runs the check once, and waives the findings that are on a waived edge.
  std::vector<Finding> checkAndHideEdges(CheckContext &context, const llvm::BitVector &waived) {
    llvm::BitVector used(graph.edges().size());
    std::vector<Finding> kept;
    for (Finding &finding : runCheck(context)) {
      if (finding.edge == NoId || !waived.test(finding.edge)) {
        kept.push_back(std::move(finding));
        continue;
      }
      used.set(finding.edge);
      result.waived.emplace_back(std::move(finding)).rule = context.rule.id;
    }
    waivers.markUsed(context.rule.id, used);
    return kept;
  }

  const RunRequest &request;
  const IncludeGraph &graph;
  SelectorIndex selectors;
  CommandIndex commands;
  Waivers waivers;
  ErrorList errors;
  RuleResults result;
};

} // namespace

void checkConfigAgainst(const IncludeGraph &graph, const Config &config, ErrorList &errors) {
  SelectorIndex selectors(graph);
  validateConfig(selectors, config, errors);
}

Expected<RuleResults> runRules(const RunRequest &request) { return RuleRunner(request).run(); }

} // namespace layerlint
