#include "findings/FindingSet.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace layerlint {

std::string FindingKey::describe() const {
  if (isPairOfParts())
    return from + " -> " + to;
  std::string line = target.empty() ? file : file + " -> " + target;
  if (from.empty())
    return line;
  return line + " (" + kind + ", from " + from + (to.empty() ? "" : " to " + to) + ")";
}

FindingKey keyOf(const Finding &finding) {
  FindingKey key{finding.rule, storedName(finding.file), storedName(finding.target.value_or("")),
                 storedName(finding.link.fromTarget + finding.drift.arrowUser),
                 storedName(finding.link.toTarget)};
  // One file can hold many warnings about waivers or entries, which only their words tell apart.
  if (finding.isAboutSuppression())
    key.kind = finding.message;
  else if (!key.from.empty() || finding.kind == FindingKind::Stale)
    key.kind = toString(finding.kind);
  return key;
}

SmallVector<FindingKey, 1> splitKeyOf(const Finding &finding) {
  FindingKey whole = keyOf(finding);
  if (whole.to.empty())
    return {std::move(whole)};
  SmallVector<FindingKey, 1> keys;
  for (const StringRef from : llvm::split(whole.from, ','))
    for (const StringRef to : llvm::split(whole.to, ','))
      keys.push_back({whole.rule, whole.file, whole.target, from.str(), to.str(), whole.kind});
  return keys;
}

std::optional<FindingKey> pairKeyOf(const Finding &finding) {
  if (finding.cycle.fromPart.empty())
    return std::nullopt;
  return FindingKey{.rule = finding.rule,
                    .from = storedName(finding.cycle.fromPart),
                    .to = storedName(finding.cycle.toPart)};
}

void FindingExtent::add(const FindingExtent &other, NameSetCache &sets) {
  sources = sets.unite(sources, other.sources);
  errorSources = sets.unite(errorSources, other.errorSources);
  count = std::max(count, other.count);
  isLoose = isLoose || other.isLoose;
  if (via.empty())
    via = other.via;
  if (exampleFile.empty()) {
    exampleFile = other.exampleFile;
    exampleTarget = other.exampleTarget;
  }
  if (line == 0)
    line = other.line;
}

FindingExtent FindingExtent::without(const FindingExtent &other, NameSetCache &sets) const {
  FindingExtent rest = *this;
  if (count > other.count)
    return rest;
  rest.errorSources = sets.subtract(errorSources, other.errorSources);
  rest.sources = sets.unite(sets.subtract(sources, other.sources), rest.errorSources);
  return rest;
}

std::string storedName(StringRef name) {
  std::string stored;
  for (size_t bad = 0; !llvm::json::isUTF8(name, &bad); name = name.drop_front(bad + 1)) {
    const auto latin1 = uint8_t(name[bad]);
    stored += name.take_front(bad);
    stored += {char(0xC0 | latin1 >> 6), char(0x80 | (latin1 & 0x3F))};
  }
  return stored += name;
}

StoredNameIndex::StoredNameIndex(const IncludeGraph &graph) {
  for (const FileId id : graph.fileIds())
    ids[storedName(graph.file(id).name)] = id;
  for (const Edge &edge : graph.edges())
    if (!edge.otherName.empty())
      ids.try_emplace(storedName(graph.targetName(edge)), edge.to);
}

std::optional<FileId> StoredNameIndex::find(StringRef name) const {
  const auto found = ids.find(name);
  return found == ids.end() ? std::nullopt : std::optional(found->second);
}

bool hasEntriesOfRule(const FindingSet &set, const std::string &rule) {
  const auto first = set.lower_bound({rule});
  return first != set.end() && first->first.rule == rule;
}

FindingSet unite(FindingSet a, const FindingSet &b) {
  NameSetCache sets;
  for (const auto &[key, entry] : b)
    a[key].add(entry, sets);
  return a;
}

FindingSet intersect(const FindingSet &a, const FindingSet &b) {
  NameSetCache sets;
  FindingSet common;
  for (const auto &[key, entry] : a) {
    const auto other = b.find(key);
    if (other == b.end())
      continue;
    FindingExtent both = entry;
    both.sources = sets.intersect(entry.sources, other->second.sources);
    both.errorSources = sets.intersect(entry.errorSources, other->second.errorSources);
    both.count = std::min(entry.count, other->second.count);
    if (!both.sources.empty())
      common.emplace_hint(common.end(), key, std::move(both));
  }
  return common;
}

FindingSet subtract(const FindingSet &a, const FindingSet &b) {
  NameSetCache sets;
  FindingSet rest;
  for (const auto &[key, entry] : a) {
    const auto other = b.find(key);
    FindingExtent left = other == b.end() ? entry : entry.without(other->second, sets);
    if (!left.sources.empty())
      rest.emplace_hint(rest.end(), key, std::move(left));
  }
  return rest;
}

FindingSet
entriesWhere(FindingSet set,
             llvm::function_ref<bool(const FindingKey &, const FindingExtent &)> isWanted) {
  std::erase_if(set, [&](const auto &item) { return !isWanted(item.first, item.second); });
  return set;
}

NameSet filesNamedIn(const FindingSet &set) {
  llvm::DenseSet<StringRef> names;
  llvm::DenseSet<const void *> seenSets;
  for (const auto &[key, entry] : set) {
    for (const std::string *name :
         {&key.file, &key.target, &entry.exampleFile, &entry.exampleTarget})
      names.insert(*name);
    if (seenSets.insert(entry.sources.identity()).second)
      names.insert(entry.sources.names().begin(), entry.sources.names().end());
  }
  names.erase("");
  return NameSet(Strings(names.begin(), names.end()));
}

FindingSet withRenamedFiles(const FindingSet &set, const llvm::StringMap<std::string> &newNames) {
  auto rename = [&](std::string &name) {
    if (const auto found = newNames.find(name); found != newNames.end())
      name = found->second;
  };
  llvm::DenseMap<const void *, NameSet> renamedSets;
  auto renameAll = [&](NameSet &files) {
    const auto [found, isNew] = renamedSets.try_emplace(files.identity());
    if (isNew) {
      Strings names = files.names().vec();
      std::ranges::for_each(names, rename);
      found->second = NameSet(std::move(names));
    }
    files = found->second;
  };

  NameSetCache sets;
  FindingSet renamed;
  for (const auto &original : set) {
    FindingKey key = original.first;
    FindingExtent entry = original.second;
    for (std::string *name : {&key.file, &key.target, &entry.exampleFile, &entry.exampleTarget})
      rename(*name);
    renameAll(entry.sources);
    renameAll(entry.errorSources);
    renamed[key].add(entry, sets);
  }
  return renamed;
}

} // namespace layerlint
