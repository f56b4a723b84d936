#include "checks/Runner.h"

#include "checks/Check.h"
#include "checks/select/PatternCheck.h"
#include "drift/Drift.h"
#include "findings/Waivers.h"
#include "support/Limits.h"
#include "support/Words.h"

#include <set>

namespace layerlint {
namespace {

/// `independent: [src/backends/]` looks like a rule about the subfolders, but has one member.
void checkHasTwoSides(Matcher &matcher, const Rule &rule, ErrorList &errors) {
  if (rule.isOptional || rule.covers || rule.rows.size() != 1 || rule.rows.front().size() != 1)
    return;
  if (rule.kind == RuleKind::Layers)
    errors.add(rule.location, "this rule has one layer, so it could never fail",
               "list two layers or more, or add `covers`");
  if (rule.kind == RuleKind::Independent && !matcher.hasCapture(rule.rows.front().front()))
    errors.add(rule.location, "this rule has one member, so it could never fail",
               "list two members or more, or capture them, as in \"src/{name}/**\"");
}

void checkConfigWith(Matcher &matcher, const IncludeGraph &graph, const Config &config,
                     ErrorList &errors) {
  const bool isRead = errors.empty();
  checkPatterns(graph, matcher, config, errors);
  // A group whose patterns were all refused would select every file.
  const bool areGroupsRead = llvm::none_of(
      config.groups, [](const GroupDefinition &group) { return group.selector.empty(); });
  for (const Rule &rule : config.rules) {
    if (rule.severity == Severity::Off)
      continue;
    if (isRead)
      checkHasTwoSides(matcher, rule, errors);
    const bool joinsCaptures = rule.kind != RuleKind::Independent && rule.kind != RuleKind::Acyclic;
    if (joinsCaptures && matcher.bindings(rule.selectors()).size() > limits::CaptureValues)
      errors.add(rule.location, "the captures of this rule are past the limit of " +
                                    counted(limits::CaptureValues, "combination"));
    else if (rule.kind == RuleKind::Layers && areGroupsRead)
      checkLayersAreApart(graph, rule, matcher, errors);
  }
}

std::vector<Finding> checkByKind(CheckContext &context) {
  // In the order of `RuleKind`.
  static constexpr std::array Checks{checkForbid,  checkLayers,  checkIndependent,
                                     checkAcyclic, checkRequire, checkLimit};
  return Checks.at(size_t(context.rule.kind))(context);
}

class RuleRunner {
public:
  explicit RuleRunner(const RunRequest &request)
      : request(request), graph(request.graph), matcher(graph, request.config), commands(graph),
        waivers(graph, request.config.ruleIds()) {}

  Expected<Judgement> run() {
    checkConfigWith(matcher, graph, request.config, errors);
    const bool isConfigSound = errors.empty();
    result.groups = matcher.groups();
    for (const Rule &rule : request.config.rules) {
      if (rule.severity == Severity::Off)
        waivers.markAllUsed(rule.id);
      else if (rule.kind == RuleKind::Drift)
        runDrift(rule);
      else if (isConfigSound)
        runOnGraph(rule);
    }
    if (!errors.empty())
      return errors.take();

    llvm::append_range(result.findings, waivers.warnings(request.isGraphComplete));
    sortFindings(result.findings);
    assignFingerprints(result.findings);
    return std::move(result);
  }

private:
  bool ignoresInactive(const Rule &rule) const {
    return rule.ignoresInactive.value_or(request.config.ignoresInactive);
  }

  llvm::BitVector usableEdges(const Rule &rule) {
    llvm::BitVector usable(graph.edges().size(), true);
    const Selection facade = rule.unlessThrough ? matcher.select(*rule.unlessThrough) : Selection();
    for (const auto [id, edge] : llvm::enumerate(graph.edges()))
      if ((edge.evidence == Evidence::Inactive && ignoresInactive(rule)) ||
          facade.contains(edge.from) || facade.contains(edge.endpoint))
        usable.reset(id);
    return usable;
  }

  void runOnGraph(const Rule &rule) {
    CheckContext context{
        graph, rule, matcher, commands, ignoresInactive(rule), usableEdges(rule), request.changed};
    noteIfIdle(rule);
    if (ignoresInactive(rule) || rule.kind == RuleKind::Limit)
      waivers.markInactiveUsed(rule.id);
    const llvm::BitVector waivedEdges = waivers.waivedEdges(rule.id);
    if (waivedEdges.empty())
      return accept(rule, checkByKind(context));

    // What the waivers hide is the difference between a run without them and one with them.
    context.involved.resize(graph.edges().size());
    std::vector<Finding> before = checkByKind(context);
    waivers.markUsed(rule.id, std::exchange(context.involved, {}));
    context.usable.reset(waivedEdges);
    std::vector<Finding> after = checkByKind(context);

    std::set<std::tuple<std::string, unsigned, std::optional<std::string>>> remaining;
    for (const Finding &finding : after)
      remaining.emplace(finding.file, finding.line, finding.target);
    for (Finding &finding : before)
      if (!remaining.contains({finding.file, finding.line, finding.target}))
        result.waived.emplace_back(std::move(finding)).rule = rule.id;
    accept(rule, std::move(after));
  }

  /// Its patterns match, but exclusions may still leave nothing to look at.
  void noteIfIdle(const Rule &rule) {
    if (rule.isOptional || rule.kind == RuleKind::Layers || rule.kind == RuleKind::Independent)
      return;
    for (const Binding &binding : matcher.bindings({&rule.from, &rule.to}))
      if (!matcher.blamable(matcher.select(rule.from, binding)).empty())
        return;
    result.notes.push_back({.cause = "the rule " + inQuotes(rule.id) +
                                     " looks at no file: all that it names are excluded or "
                                     "subtracted"});
  }

  void runDrift(const Rule &rule) {
    auto named = [](const LocatedText &path) { return NamedPath{path.text, path.location}; };
    DriftRequest drift{.workspace = request.workspace,
                       .graph = graph,
                       .groups = result.groups,
                       .ignoresInactive = ignoresInactive(rule),
                       .jobs = request.jobs};
    llvm::transform(rule.maps, std::back_inserter(drift.maps), named);
    if (rule.doxyfile)
      drift.doxyfile = named(*rule.doxyfile);
    if (rule.diagram)
      drift.diagram = named(*rule.diagram);
    Expected<DriftOutcome> outcome = checkDrift(drift);
    if (!outcome)
      return errors.add(outcome.takeError());

    result.maps += outcome->maps;
    llvm::append_range(result.undecided, outcome->undecided);
    llvm::append_range(result.notes, outcome->notes);
    llvm::append_range(result.pathsRead, outcome->pathsRead);

    const llvm::BitVector waivedEdges = waivers.waivedEdges(rule.id);
    llvm::BitVector hiding(graph.edges().size());
    std::vector<Finding> kept;
    for (Finding &finding : outcome->findings) {
      if (finding.participants && !request.changed.empty())
        for (const FileId file : *finding.participants)
          finding.touchesChange |= request.changed[file];
      if (finding.edge == NoId || waivedEdges.empty() || !waivedEdges.test(finding.edge)) {
        kept.push_back(std::move(finding));
        continue;
      }
      hiding.set(finding.edge);
      result.waived.emplace_back(std::move(finding)).rule = rule.id;
    }
    waivers.markUsed(rule.id, hiding);
    if (drift.ignoresInactive)
      waivers.markInactiveUsed(rule.id);
    accept(rule, std::move(kept));
  }

  void accept(const Rule &rule, std::vector<Finding> findings) {
    for (Finding &finding : findings) {
      finding.rule = rule.id;
      finding.isWarning = finding.isWarning || rule.severity == Severity::Warning;
      (waivers.applyFileWaivers(finding) ? result.waived : result.findings)
          .push_back(std::move(finding));
    }
  }

  const RunRequest &request;
  const IncludeGraph &graph;
  Matcher matcher;
  CommandIndex commands;
  Waivers waivers;
  ErrorList errors;
  Judgement result;
};

} // namespace

void checkConfigAgainst(const IncludeGraph &graph, const Config &config, ErrorList &errors) {
  Matcher matcher(graph, config);
  checkConfigWith(matcher, graph, config, errors);
}

Expected<Judgement> runRules(const RunRequest &request) { return RuleRunner(request).run(); }

} // namespace layerlint
