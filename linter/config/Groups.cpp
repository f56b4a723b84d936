#include "config/Groups.h"

#include "support/Limits.h"
#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <cassert>

namespace layerlint {

namespace {

using BoundGroups = llvm::DenseMap<const Selector *, std::shared_ptr<const Selector>>;

/// Returns the group with its captures replaced by their values, in the groups that it uses too.
/// What has no such capture is shared and not copied.
std::shared_ptr<const Selector> bindCaptures(const std::shared_ptr<const Selector> &group,
                                             const Binding &binding, BoundGroups &done) {
  if (std::shared_ptr<const Selector> known = done.lookup(group.get()))
    return known;
  Selector bound = *group;
  bool isChanged = false;
  for (const auto [pattern, original] : llvm::zip_equal(bound, *group)) {
    pattern.text = substituteCaptures(pattern.text, binding);
    if (pattern.group)
      pattern.group = bindCaptures(pattern.group, binding, done);
    for (const auto &[name, value] : binding)
      pattern.glob.bindCapture(name, value);
    isChanged = isChanged || pattern.text != original.text || pattern.group != original.group;
  }
  return done[group.get()] = isChanged ? std::make_shared<Selector>(std::move(bound)) : group;
}

/// Parses a group name with captures, such as "lib-{name}". Returns nothing for any other text.
std::optional<Glob> parseNamePattern(const std::string &name) {
  std::optional<Glob> glob = llvm::expectedToOptional(Glob::parse(name));
  if (!glob || glob->captures().empty())
    return std::nullopt;
  Binding example;
  for (const std::string &capture : glob->captures())
    example[capture] = "x";
  return isGroupName(substituteCaptures(name, example)) ? glob : std::nullopt;
}

} // namespace

void GroupTable::read(const YamlReader &reader, const YamlNode &entry) {
  GroupDefinition group{entry.key, std::make_shared<Selector>(readSelector(reader, entry)),
                        reader.locationOfKey(entry), parseNamePattern(entry.key)};
  if (!isGroupName(group.name) && !group.namePattern)
    reader.refuse(entry, inQuotes(group.name) + " cannot name a group: it reads as a pattern",
                  "use letters, digits, - and _, or a capture such as {module}");
  addStartingPattern(*group.selector, group.location);
  const auto [position, isNew] = positions.try_emplace(group.name, groups.size());
  (isNew ? groups.emplace_back() : groups[position->second]) = std::move(group);
  assert(positions.size() == groups.size() && "each group has one position");
}

const GroupDefinition *GroupTable::find(StringRef name) const {
  const auto position = positions.find(name);
  return position != positions.end() ? &groups[position->second] : nullptr;
}

/// The group of exactly the pattern's name or, failing that, each one whose `namePattern` fits.
GroupTable::Definitions GroupTable::definitionsOf(const Pattern &pattern) const {
  if (const GroupDefinition *group = find(pattern.text))
    return {group};
  Definitions fitting;
  if (pattern.kind == Pattern::Kind::Group)
    for (const GroupDefinition &group : groups)
      if (group.namePattern && group.namePattern->matches(pattern.text))
        fitting.push_back(&group);
  return fitting;
}

void GroupTable::resolvePattern(Pattern &pattern, const Definitions &definitions) const {
  if (definitions.empty())
    return moveIntoFolder(pattern, baseFolder);
  if (definitions.front()->name == pattern.text) {
    pattern.group = definitions.front()->selector;
    return;
  }
  // The group is the union of what each definition selects for the values in the name.
  Selector instances;
  for (const GroupDefinition *definition : definitions) {
    definition->namePattern->forEachMatch(pattern.text, [&](ArrayRef<StringRef> values) {
      Binding binding;
      for (const auto [name, value] : llvm::zip_equal(definition->namePattern->captures(), values))
        binding[name] = value;
      BoundGroups done;
      instances.push_back({.kind = Pattern::Kind::Group,
                           .text = describe(*definition->selector, binding),
                           .group = bindCaptures(definition->selector, binding, done)});
    });
  }
  pattern.group = std::make_shared<Selector>(std::move(instances));
  pattern.isCapturedGroup = true;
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
      Definitions used = definitionsOf(pattern);
      // A name such as "{module}" fits any word, even a misspelt one in its own definition.
      llvm::erase_if(
          used, [&](const GroupDefinition *d) { return d == &group && d->name != pattern.text; });
      for (const GroupDefinition *inner : used) {
        Expected<size_t> innerDepth = linkGroup(*inner, enclosingGroups + 1, depths);
        if (!innerDepth)
          return innerDepth;
        deepest = std::max(deepest, *innerDepth);
      }
      resolvePattern(pattern, used);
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
  for (const GroupDefinition &group : groups) {
    if (Error error = linkGroup(group, 0, depths).takeError())
      return error;
    if (!group.namePattern || group.selector->empty())
      continue;
    const Strings captured = captureNames(*group.selector);
    for (const std::string &name : group.namePattern->captures())
      if (!llvm::is_contained(captured, name))
        return errorAt(group.location,
                       "no pattern of the group " + inQuotes(group.name) + " captures {" + name +
                           "}",
                       "write the capture in a pattern too, as in \"src/{" + name + "}/**\"");
  }
  return Error::success();
}

void GroupTable::resolve(Selector &selector) const {
  for (Pattern &pattern : selector)
    resolvePattern(pattern, definitionsOf(pattern));
}

void GroupTable::addStartingPattern(Selector &selector, const Location &location) const {
  if (!baseFolder.empty() && !hasPlainPattern(selector))
    selector.insert(selector.begin(), llvm::cantFail(parsePattern({"**", location})));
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

Selector ConfigReader::patterns(const YamlNode &node) const {
  Selector result = readSelector(*this, node);
  groups.resolve(result);
  return result;
}

Selector ConfigReader::selector(const YamlNode &node) const {
  Selector result = readSelector(*this, node);
  groups.addStartingPattern(result, locationOf(node));
  groups.resolve(result);
  return result;
}

Selector ConfigReader::selectorAt(const YamlNode &map, StringRef key) const {
  if (const YamlNode *node = map.find(key))
    return selector(*node);
  Selector everything;
  groups.addStartingPattern(everything, locationOf(map));
  groups.resolve(everything);
  return everything;
}

} // namespace layerlint
