// The `independent` rule: no member may include another.
#include "checks/Partition.h"
#include "checks/ViolationFinder.h"

namespace layerlint {

std::vector<Finding> check(const IndependentOptions &options, CheckContext &context) {
  const Partition members = Partition::ofMembers(context, options.members);
  auto isInAnyMember = [&](EndpointId id) { return members.partOf(id) != NoId; };
  ViolationFinder finder(context, FindingKind::Independent, isInAnyMember);

  for (uint32_t own = 0; own < members.parts().size(); ++own) {
    auto isOwn = [&](FileId id) {
      return context.graph.isProjectFile(id) && members.partOf(id) == own;
    };
    auto isInOther = [&](EndpointId id) { return isInAnyMember(id) && members.partOf(id) != own; };
    auto message = [&](const Edge &entry) {
      return members.parts()[own].name + " may not " + verbFor(context.rule, entry) + " " +
             context.graph.targetName(entry) + ", as it must be independent of " +
             members.parts()[members.partOf(entry.endpoint)].name;
    };
    finder.searchForward(members.parts()[own].members, {isOwn, isInOther, isOwn, message});
  }
  return finder.takeFindings();
}

/// `independent: [src/backends/]` looks like a rule about the subfolders, but has one member.
void validate(const IndependentOptions &options, const RuleContext &context, bool isFullyRead) {
  if (isFullyRead && !context.rule.isOptional && options.members.size() == 1 &&
      !context.selectors.hasCapture(options.members.front()))
    context.errors.add(context.rule.location, "this rule has one member, so it could never fail",
                       "list two members or more, or capture them, as in \"src/{name}/**\"");
}

} // namespace layerlint
