// The interface between the rule runner and the code of each rule kind.
#pragma once

#include "checks/Runner.h"
#include "checks/select/SelectorIndex.h"
#include "graph/CommandIndex.h"

namespace layerlint {

/// One rule, and the means to match its selectors against the project.
struct RuleContext {
  const IncludeGraph &graph;
  const Config &config;
  const Rule &rule;
  SelectorIndex &selectors;
  /// For what makes the rule unusable. Any error ends the run without findings.
  ErrorList &errors;

  /// The groups of the config that the rule comes from, which may be a subproject's.
  const GroupTable &groups() const {
    return rule.subproject ? rule.subproject->groups : config.groups;
  }
  /// Whether the file belongs to the project of the rule's config. To a subproject, the files of
  /// the wider project are outside headers.
  bool isInRulesProject(FileId file) const;
  /// The combinations of values that the selectors capture; a rule runs once for each. If there are
  /// too many, this reports an error and returns none.
  std::vector<Binding> bindings(ArrayRef<const Selector *> capturing) const;
};

/// What a rule kind's `check` works with.
struct CheckContext : RuleContext {
  const RunRequest &request;
  CommandIndex &commands;
  /// For a check to add notes to. It returns its findings, and does not add them here.
  RuleResults &results;
  /// Whether lines in skipped `#if` branches are ignored.
  bool ignoresInactive = false;
  /// The edges that count for this rule, after waivers, `unless_through` and `inactive: ignore`.
  llvm::BitVector usableEdges;
  /// If this is not empty, the check marks in it the edges that its findings depend on. That tells
  /// the runner which waivers are in use.
  llvm::BitVector involvedEdges;
  /// Set by a check whose selectors leave it no file to look at.
  bool hasNoFileToCheck = false;

  /// Whether the edge is usable, and some compile command takes it.
  bool isTaken(EdgeId edge) const {
    return usableEdges.test(edge) && graph.hop(edge).evidence != Evidence::Inactive;
  }
  /// Whether anything needs to know the files or edges that take part in each finding.
  bool tracksInvolvement() const { return request.recordsParticipants || !involvedEdges.empty(); }
  void markInvolved(EdgeId edge) {
    if (!involvedEdges.empty())
      involvedEdges.set(edge);
  }
  /// Sets `hasNoFileToCheck` if `files` selects only excluded files, or none, under every binding.
  void expectFilesIn(const Selector &files, ArrayRef<Binding> allBindings);

  /// The value for `Finding::participants`, which is null unless the run records participants.
  std::shared_ptr<const FileSet> participants(ArrayRef<FileId> files) const;
  /// Makes a finding about a file as a whole. It is placed on line 1.
  Finding findingAbout(FileId file, FindingKind kind, const Twine &message) const;
  /// Makes a finding about one line, which no other file takes part in.
  Finding findingOn(EdgeId edge, FindingKind kind, const Twine &message) const;
  /// Adds an `unassigned` finding for each file that `covers` selects and that is not assigned.
  void addUncovered(llvm::function_ref<bool(FileId)> isAssigned, StringRef complaint,
                    StringRef help, std::vector<Finding> &findings) const;
};

// Each kind's `check` returns the findings of one rule. The runner fills in the rule's id and
// severity, and applies the waivers.
std::vector<Finding> check(const ForbidOptions &options, CheckContext &context);
std::vector<Finding> check(const LayersOptions &options, CheckContext &context);
std::vector<Finding> check(const AllowOptions &options, CheckContext &context);
std::vector<Finding> check(const IndependentOptions &options, CheckContext &context);
std::vector<Finding> check(const AcyclicOptions &options, CheckContext &context);
std::vector<Finding> check(const RequireOptions &options, CheckContext &context);
std::vector<Finding> check(const LimitOptions &options, CheckContext &context);
std::vector<Finding> check(const LinksOptions &options, CheckContext &context);
std::vector<Finding> check(const DriftOptions &options, CheckContext &context);
std::vector<Finding> check(const GuardOptions &options, CheckContext &context);
std::vector<Finding> check(const SpellingOptions &options, CheckContext &context);
std::vector<Finding> check(const UniqueOptions &options, CheckContext &context);

/// Replaces the advice to add a link on each line that another rule's finding forbids.
void withdrawForbiddenLinks(llvm::MutableArrayRef<Finding> findings);

// A kind may also have a `validate`, which runs before any check and reports config errors that
// depend on the project's files. `isFullyRead` is false if reading the config already gave errors.
template <class Options>
void validate(const Options &, const RuleContext &, bool /*isFullyRead*/) {}
void validate(const LayersOptions &options, const RuleContext &context, bool isFullyRead);
void validate(const SpellingOptions &options, const RuleContext &context, bool isFullyRead);
void validate(const IndependentOptions &options, const RuleContext &context, bool isFullyRead);

} // namespace layerlint
