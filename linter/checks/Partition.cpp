#include "checks/Partition.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace layerlint {
namespace {

/// Shows the captured values within the pattern, or after it if they are hidden in a group.
std::string nameOfMember(const Selector &member, const Binding &binding) {
  Selector plain;
  llvm::copy_if(member, std::back_inserter(plain), [](const Pattern &p) { return !p.isNegated; });
  std::string name = describe(plain, binding);
  if (binding.empty() || name != describe(plain))
    return name;
  return name + " (" + valuesOf(binding) + ")";
}

} // namespace

Partition Partition::ofMembers(const RuleContext &context, ArrayRef<Selector> members) {
  std::vector<Part> parts;
  std::map<Binding, size_t> captured;
  for (const Selector &member : members) {
    for (const Binding &binding : context.bindings(&member)) {
      const size_t index = binding.empty()
                               ? parts.size()
                               : captured.try_emplace(binding, parts.size()).first->second;
      if (index == parts.size())
        parts.push_back({nameOfMember(member, binding), binding});
      llvm::append_range(parts[index].members, context.selectors.select(member, binding).members());
    }
  }
  std::ranges::stable_sort(parts, {}, [](const Part &part) { return part.members.size(); });

  Partition partition(context.graph);
  for (Part &part : parts)
    partition.add(std::move(part));
  return partition;
}

std::vector<EndpointId> Partition::add(Part part) {
  std::vector<EndpointId> taken;
  for (const EndpointId id : std::exchange(part.members, {})) {
    if (owners[id] == NoId) {
      owners[id] = all.size();
      part.members.push_back(id);
    } else if (owners[id] != all.size()) {
      taken.push_back(id);
    }
  }
  all.push_back(std::move(part));
  return taken;
}

void Partition::clear() {
  for (const Part &part : std::exchange(all, {}))
    for (const EndpointId id : part.members)
      owners[id] = NoId;
}

} // namespace layerlint
