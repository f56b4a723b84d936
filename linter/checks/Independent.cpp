#include "checks/Trespasses.h"
#include "checks/select/Partition.h"

namespace layerlint {

std::vector<Finding> checkIndependent(CheckContext &context) {
  const Partition members =
      Partition::ofMembers(context.graph, context.matcher, context.rule.rows.front());
  auto isInAnyMember = [&](EndpointId id) { return members.partOf(id) != NoId; };
  Trespasses trespasses(context, FindingKind::Independent, isInAnyMember);

  for (uint32_t own = 0; own < members.parts().size(); ++own) {
    auto isOwn = [&](FileId id) {
      return context.graph.isBlamable(id) && members.partOf(id) == own;
    };
    auto isInOther = [&](EndpointId id) { return isInAnyMember(id) && members.partOf(id) != own; };
    auto headline = [&](const Edge &entry) {
      return members.parts()[own].name + " may not " + context.verb().str() + " " +
             context.graph.file(entry.to).name + ", as it must be independent of " +
             members.parts()[members.partOf(entry.endpoint)].name;
    };
    trespasses.searchFrom(members.parts()[own].members, {isOwn, isInOther, isOwn, headline});
  }
  return trespasses.takeFindings();
}

} // namespace layerlint
