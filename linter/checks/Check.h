// The rule kinds that are pure functions of the graph.
#pragma once

#include "checks/routes/CommandIndex.h"
#include "checks/select/Matcher.h"
#include "findings/Finding.h"

namespace layerlint {

struct CheckContext {
  const IncludeGraph &graph;
  const Rule &rule;
  Matcher &matcher;
  CommandIndex &commands;
  bool ignoresInactive = false;
  /// The edges that exist for this rule, after waivers, `unless_through` and `inactive: ignore`.
  llvm::BitVector usable;
  /// The files of a changed-file run; empty on a full run.
  llvm::BitVector changed;
  /// If not empty, the check sets the edges that its findings rest on.
  llvm::BitVector involved;

  bool isTaken(EdgeId edge) const {
    return usable.test(edge) && graph.edge(edge).evidence != Evidence::Inactive;
  }
  bool isChanged(FileId file) const { return !changed.empty() && changed.test(file); }
  bool tracksParticipants() const { return !changed.empty() || !involved.empty(); }
  void involve(EdgeId edge) {
    if (!involved.empty())
      involved.set(edge);
  }
  StringRef verb() const { return rule.isTransitive ? "reach" : "include"; }

  /// A finding on line 1, about the file as a whole.
  Finding findingAbout(FileId file, FindingKind kind, const Twine &message) const;
};

std::vector<Finding> checkForbid(CheckContext &context);
std::vector<Finding> checkLayers(CheckContext &context);
std::vector<Finding> checkIndependent(CheckContext &context);
std::vector<Finding> checkAcyclic(CheckContext &context);
std::vector<Finding> checkRequire(CheckContext &context);
std::vector<Finding> checkLimit(CheckContext &context);

/// Reports each pair of layers that share a file.
void checkLayersAreApart(const IncludeGraph &graph, const Rule &rule, Matcher &matcher,
                         ErrorList &errors);

} // namespace layerlint
