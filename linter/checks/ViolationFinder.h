// The search that `forbid`, `layers`, `allow` and `independent` share: finding the `#include` lines
// by which one set of files depends on another set that it must not use.
#pragma once

#include "checks/Check.h"
#include "checks/Dependents.h"
#include "graph/RouteFinder.h"
#include "support/Limits.h"

#include <functional>
#include <map>

namespace layerlint {

/// Two sets of files, of which the first may not include (or reach) the second.
struct ForbiddenDependency {
  llvm::function_ref<bool(FileId)> isFrom;
  llvm::function_ref<bool(EndpointId)> isTarget;
  /// Whether the rule restricts this file itself. A file that reaches a violation only through such
  /// a file counts as affected, but is not listed as an origin.
  llvm::function_ref<bool(FileId)> isRestricted;
  /// Words the finding, given the edge that enters the target.
  llvm::function_ref<std::string(const Edge &)> message;
  /// The finding's `help`, if any.
  std::string help;
};

/// The verb for a message about an edge that breaks `rule`: "include", "import" or "reach".
inline std::string verbFor(const Rule &rule, const Edge &edge) {
  return (rule.isTransitive ? rule.verb() : toString(edge.kind)).str();
}

/// Collects the violations of one rule. Call a search function for each of the rule's forbidden
/// dependencies, then `takeFindings`, which gives one finding for each line and target.
class ViolationFinder {
public:
  /// If given, `mayBeTarget` must hold for every target of every dependency that will be searched.
  ViolationFinder(CheckContext &context, FindingKind kind,
                  llvm::function_ref<bool(EndpointId)> mayBeTarget = nullptr);

  /// The searches find the same violations. Use the one that starts from the smallest set.
  void searchForward(ArrayRef<EndpointId> from, const ForbiddenDependency &forbidden);
  void searchBackward(ArrayRef<EndpointId> targets, const ForbiddenDependency &forbidden);
  /// `entries` must have every edge by which a route can enter a target, and may have others.
  void searchThrough(ArrayRef<EdgeId> entries, const ForbiddenDependency &forbidden);

  std::vector<Finding> takeFindings();

private:
  /// A line of a project file that leads to a target, directly or through excluded files and
  /// outside headers.
  struct ViolatingLine {
    EdgeId line;
    /// The edge into the target.
    EdgeId entry;
    RouteSuffix suffix;
    bool isDirect;
  };

  using SharedDependents = std::shared_ptr<const Dependents>;

  /// A finding in the making. Each dependency that its line violates adds one list of dependents.
  struct Violation {
    Finding finding;
    SmallVector<SharedDependents, 1> dependents;
    /// The best origin so far, which `finding.message` speaks of.
    std::optional<Origin> best;
  };

  void dropDeadEndsOutside();
  bool entersTarget(EdgeId edge) const;
  bool mayPass(EdgeId edge) const;
  bool mayPassOutOfProject(EdgeId edge) const;
  bool isInsideLibrary(EdgeId edge) const {
    return graph.isOutside(graph.hop(edge).from) && graph.isOutside(graph.hop(edge).to) &&
           graph.edge(edge).isImplicit;
  }
  bool isPastLimit() const { return routeBytes > limits::RouteBytes; }
  bool isFrom(FileId file) const { return graph.isProjectFile(file) && dependency->isFrom(file); }

  std::map<FileId, EdgeId> entriesBehind(EdgeId line);
  std::vector<ViolatingLine> violatingLinesOf(FileId file);
  SmallVector<Route, 1> suffixesOutsideProject(EdgeId line, FileId target, EdgeTest mayTake,
                                               ConditionTable *conditions);
  void searchFrom(ArrayRef<EndpointId> from, EdgeTest leadsToTarget);
  void examineFile(FileId file, const std::function<bool(EdgeId)> &mayTake);
  SharedDependents findDependents(const ViolatingLine &violating, ArrayRef<FileId> reaching);
  std::optional<Route> findIndirectExample(const RouteSuffix &suffix, ArrayRef<FileId> affected);
  std::shared_ptr<const FileSet> traceRoutes(const ViolatingLine &violating,
                                             ArrayRef<FileId> affected);
  void record(const ViolatingLine &violating, const SharedDependents &dependents);

  CheckContext &context;
  const IncludeGraph &graph;
  FindingKind kind;
  /// The dependency that is being searched.
  const ForbiddenDependency *dependency = nullptr;
  /// The usable edges, less those that cannot lead to any target.
  llvm::BitVector relevantEdges;
  /// The outer searches find the files to examine. `inner` is used while examining one of them.
  RouteSearch outerForward, outerBackward, inner;
  /// The edges that `outerForward` took.
  SparseSet edgesReached;
  /// The routes into the file being examined: all of them, and those that cross no restricted file.
  RouteFinder allRoutes, originRoutes;
  /// The memory that the dependents of all violations take.
  size_t routeBytes = 0;
  /// Keyed by file, line and target.
  std::map<std::tuple<FileId, unsigned, FileId>, Violation> violations;
};

} // namespace layerlint
