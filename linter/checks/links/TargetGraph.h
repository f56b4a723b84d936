// What each CMake target may use, by its links.
#pragma once

#include "commands/cmake/CMakeTargets.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

#include <array>

namespace layerlint {

/// A set of targets, indexed by `TargetId`.
using TargetSet = llvm::BitVector;

/// Answers questions about the link graph, and computes each answer once. Not safe to share between
/// threads. A *host* of an object library is a target that takes its objects in.
class TargetGraph {
public:
  /// `targets` must outlive the graph.
  explicit TargetGraph(const CMakeTargets &targets);

  /// The targets whose objects end up in one binary with those of `id`: the target, its object
  /// libraries, its hosts, and their other object libraries. Includes among them need no link.
  const TargetSet &unitOf(TargetId id) const { return memoized(Question::Unit, id); }
  /// The targets whose headers `id` gets: its unit, its links and all that those pass on.
  const TargetSet &visibleTo(TargetId id) const { return memoized(Question::Visible, id); }
  /// The part of `visibleTo` that serves the sources of `id`: not what it links as `INTERFACE`
  /// only.
  const TargetSet &visibleToSources(TargetId id) const { return memoized(Question::Sources, id); }
  /// The part of `visibleTo` that `id` links itself, or through a library that only groups others.
  const TargetSet &directlyVisibleTo(TargetId id) const { return memoized(Question::Direct, id); }
  /// The part of `visibleTo` that `id` passes on to its own users.
  const TargetSet &exportedBy(TargetId id) const { return memoized(Question::Exported, id); }
  /// Every target that `id` needs in any way, however indirectly.
  const TargetSet &dependenciesOf(TargetId id) const { return memoized(Question::Needed, id); }

  /// The libraries to link for the headers of `ids`. A program, or a part of one, has none.
  TargetList librariesFor(ArrayRef<TargetId> ids) const;
  bool isLinkable(TargetId id) const { return !librariesFor(id).empty(); }
  /// Whether every link of `id`, and of the targets that it sees, could be followed.
  bool hasKnownLinks(TargetId id) const { return !visibleTo(id).anyCommon(withUnknownLinks); }
  /// The targets by which messages name `ids`: an object library with hosts goes by its hosts.
  TargetList presentedAs(ArrayRef<TargetId> ids) const;

private:
  enum class Question : uint8_t { Unit, Visible, Sources, Direct, Exported, Needed };

  const TargetSet &memoized(Question question, TargetId id) const;
  TargetSet computeUnit(TargetId id) const;
  TargetSet computeClosure(Question question, TargetId id) const;

  const CMakeTargets &targets;
  std::vector<TargetList> hosts;
  TargetSet withUnknownLinks;
  /// By question and target. An empty set has not been computed yet.
  mutable std::array<std::vector<TargetSet>, size_t(Question::Needed) + 1> answers;
};

/// Whether `set` has at least one of `ids`.
inline bool containsAny(const TargetSet &set, ArrayRef<TargetId> ids) {
  return llvm::any_of(ids, [&](TargetId id) { return set.test(id); });
}

} // namespace layerlint
