#pragma once

#include "graph/Group.h"

#include <llvm/ADT/STLExtras.h>

#include <cassert>

namespace layerlint {

/// An index into the config's list of groups.
using GroupId = uint32_t;
/// The group that includes, and the group that is included.
using GroupPair = std::pair<GroupId, GroupId>;

/// Tells which groups an endpoint is in, and so which dependencies between groups an `#include`
/// line creates.
class GroupIndex {
public:
  GroupIndex(const IncludeGraph &graph, ArrayRef<Group> groups)
      : groupsOfEndpoint(graph.endpoints().size()) {
    for (const auto &[id, group] : llvm::enumerate(groups)) {
      assert(group.members.size() == groupsOfEndpoint.size() && "a group is from another graph");
      for (const unsigned endpoint : group.members.set_bits())
        groupsOfEndpoint[endpoint].push_back(GroupId(id));
    }
  }

  ArrayRef<GroupId> groupsOf(EndpointId endpoint) const { return groupsOfEndpoint[endpoint]; }

  /// Each pair (A, B) for which the line leads from a file that is in A but not in B, to one that
  /// is in B but not in A. So a line inside the overlap of two groups is no dependency.
  SmallVector<GroupPair, 2> dependenciesOf(const Edge &edge) const {
    const ArrayRef<GroupId> sources = groupsOf(edge.from), targets = groupsOf(edge.endpoint);
    SmallVector<GroupPair, 2> pairs;
    for (const GroupId from : sources)
      for (const GroupId to : targets)
        if (!llvm::is_contained(sources, to) && !llvm::is_contained(targets, from))
          pairs.emplace_back(from, to);
    return pairs;
  }

private:
  std::vector<SmallVector<GroupId, 2>> groupsOfEndpoint;
};

} // namespace layerlint
