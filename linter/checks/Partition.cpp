#include "checks/Partition.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace layerlint {
namespace {

std::string valuesInPathOrder(const Selector &selector, const Binding &binding) {
  Strings values;
  for (const std::string &name : captureNames(selector))
    if (const auto value = binding.find(name); value != binding.end())
      values.push_back(value->second);
  return llvm::join(values, "/");
}

} // namespace

std::string nameOfPart(const Selector &selector, const Binding &binding) {
  Strings written, bound;
  for (const Pattern &pattern : selector) {
    if (pattern.isNegated)
      continue;
    written.push_back(pattern.text);
    bound.push_back(substituteCaptures(pattern.text, binding));
  }
  if (written.empty() || written == Strings{"**"})
    return describe(hasPlainPattern(selector) ? Selector() : selector);
  const bool hidesValues = !binding.empty() && bound == written;
  return listed(bound) + (hidesValues ? " (" + valuesInPathOrder(selector, binding) + ")" : "");
}

Partition Partition::ofMembers(const RuleContext &context, ArrayRef<Selector> members) {
  std::vector<Part> parts;
  std::map<Binding, size_t> captured;
  for (const Selector &member : members) {
    for (const Binding &binding : context.bindings(&member)) {
      const size_t index = binding.empty()
                               ? parts.size()
                               : captured.try_emplace(binding, parts.size()).first->second;
      if (index == parts.size()) {
        Part &part = parts.emplace_back(Part{nameOfPart(member, binding), binding});
        part.shortName = binding.empty() ? part.name : valuesInPathOrder(member, binding);
      }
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

bool Partition::hasProjectFile(const IncludeGraph &graph) const {
  return llvm::any_of(graph.fileIds(),
                      [&](FileId id) { return owners[id] != NoId && graph.isProjectFile(id); });
}

void Partition::clear() {
  for (const Part &part : std::exchange(all, {}))
    for (const EndpointId id : part.members)
      owners[id] = NoId;
}

} // namespace layerlint
