#include "config/Groups.h"

#include "support/Limits.h"
#include "support/Words.h"

#include <cassert>

namespace layerlint {

void GroupTable::define(GroupDefinition group) {
  const auto [position, isNew] = positions.try_emplace(group.name, groups.size());
  (isNew ? groups.emplace_back() : groups[position->second]) = std::move(group);
  assert(positions.size() == groups.size() && "each group has one position");
}

const GroupDefinition *GroupTable::find(StringRef name) const {
  const auto position = positions.find(name);
  return position != positions.end() ? &groups[position->second] : nullptr;
}

/// Links the groups that `group` uses, depth first. Returns its depth: 1 if it uses no group.
Expected<size_t> GroupTable::linkGroup(const GroupDefinition &group, size_t enclosingGroups,
                                       llvm::StringMap<size_t> &depths) {
  constexpr size_t InProgress = SIZE_MAX;
  const auto [known, isNew] = depths.try_emplace(group.name, InProgress);
  size_t &depth = known->second;
  if (!isNew && depth == InProgress)
    return errorAt(group.location,
                   "the group " + inQuotes(group.name) + " is defined through itself");
  if (isNew && enclosingGroups < limits::Nesting) {
    size_t deepest = 0;
    for (Pattern &pattern : *group.selector) {
      const GroupDefinition *inner = find(pattern.text);
      if (inner == nullptr)
        continue;
      Expected<size_t> innerDepth = linkGroup(*inner, enclosingGroups + 1, depths);
      if (!innerDepth)
        return innerDepth;
      deepest = std::max(deepest, *innerDepth);
      pattern.group = inner->selector;
    }
    depth = deepest + 1;
  }
  if (depth > limits::Nesting)
    return errorAt(group.location, "the group " + inQuotes(group.name) +
                                       " nests past the limit of " +
                                       counted(limits::Nesting, "group"));
  return depth;
}

Error GroupTable::link() {
  llvm::StringMap<size_t> depths;
  for (const GroupDefinition &group : groups)
    if (Error error = linkGroup(group, 0, depths).takeError())
      return error;
  return Error::success();
}

void GroupTable::resolve(Selector &selector) const {
  for (Pattern &pattern : selector)
    if (const GroupDefinition *group = find(pattern.text))
      pattern.group = group->selector;
}

void GroupTable::reportUnknownNames(const Selector &selector, ErrorList &errors) const {
  for (const Pattern &pattern : selector) {
    if (pattern.kind != Pattern::Kind::Group || pattern.group || find(pattern.text) != nullptr)
      continue;
    Strings names;
    for (const GroupDefinition &group : groups)
      names.push_back(group.name);
    errors.add(pattern.location, "there is no group " + inQuotes(pattern.text),
               suggestion(pattern.text, names,
                          "define it under `groups`, or write " + inQuotes(pattern.text + "/") +
                              " for a folder or " + inQuotes("<" + pattern.text + ">") +
                              " for an outside header"));
  }
}

Selector ConfigReader::selector(const YamlNode &node) const {
  Selector result = readSelector(*this, node);
  groups.resolve(result);
  return result;
}

Selector ConfigReader::selectorAt(const YamlNode &map, StringRef key) const {
  const YamlNode *node = map.find(key);
  return node != nullptr ? selector(*node) : Selector();
}

} // namespace layerlint
