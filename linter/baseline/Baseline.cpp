#include "baseline/Baseline.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace layerlint {

std::string BaselineKey::describe() const {
  if (isPairOfParts())
    return fromPart + " -> " + toPart;
  return target.empty() ? file : file + " -> " + target;
}

void BaselineEntry::add(const BaselineEntry &other, NameSetCache &sets) {
  sources = sets.unite(sources, other.sources);
  errorSources = sets.unite(errorSources, other.errorSources);
  count = std::max(count, other.count);
  if (exampleFile.empty()) {
    exampleFile = other.exampleFile;
    exampleTarget = other.exampleTarget;
  }
  if (line == 0)
    line = other.line;
}

BaselineEntry BaselineEntry::without(const BaselineEntry &other, NameSetCache &sets) const {
  BaselineEntry rest = *this;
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
}

std::optional<FileId> StoredNameIndex::find(StringRef name) const {
  const auto found = ids.find(name);
  return found == ids.end() ? std::nullopt : std::optional(found->second);
}

bool hasEntriesOfRule(const Baseline &baseline, const std::string &rule) {
  const auto first = baseline.lower_bound({rule});
  return first != baseline.end() && first->first.rule == rule;
}

Baseline unite(Baseline a, const Baseline &b) {
  NameSetCache sets;
  for (const auto &[key, entry] : b)
    a[key].add(entry, sets);
  return a;
}

Baseline intersect(const Baseline &a, const Baseline &b) {
  NameSetCache sets;
  Baseline common;
  for (const auto &[key, entry] : a) {
    const auto other = b.find(key);
    if (other == b.end())
      continue;
    BaselineEntry both = entry;
    both.sources = sets.intersect(entry.sources, other->second.sources);
    both.errorSources = sets.intersect(entry.errorSources, other->second.errorSources);
    both.count = std::min(entry.count, other->second.count);
    if (!both.sources.empty())
      common.emplace_hint(common.end(), key, std::move(both));
  }
  return common;
}

Baseline subtract(const Baseline &a, const Baseline &b) {
  NameSetCache sets;
  Baseline rest;
  for (const auto &[key, entry] : a) {
    const auto other = b.find(key);
    BaselineEntry left = other == b.end() ? entry : entry.without(other->second, sets);
    if (!left.sources.empty())
      rest.emplace_hint(rest.end(), key, std::move(left));
  }
  return rest;
}

NameSet filesNamedIn(const Baseline &baseline) {
  llvm::DenseSet<StringRef> names;
  llvm::DenseSet<const void *> seenSets;
  for (const auto &[key, entry] : baseline) {
    for (const std::string *name :
         {&key.file, &key.target, &entry.exampleFile, &entry.exampleTarget})
      names.insert(*name);
    if (seenSets.insert(entry.sources.identity()).second)
      names.insert(entry.sources.names().begin(), entry.sources.names().end());
  }
  names.erase("");
  return NameSet(Strings(names.begin(), names.end()));
}

Baseline withRenamedFiles(const Baseline &baseline, const llvm::StringMap<std::string> &newNames) {
  auto rename = [&](std::string &name) {
    if (const auto found = newNames.find(name); found != newNames.end())
      name = found->second;
  };
  llvm::DenseMap<const void *, NameSet> renamedSets;
  auto renameAll = [&](NameSet &set) {
    const auto [found, isNew] = renamedSets.try_emplace(set.identity());
    if (isNew) {
      Strings names = set.names().vec();
      std::ranges::for_each(names, rename);
      found->second = NameSet(std::move(names));
    }
    set = found->second;
  };

  NameSetCache sets;
  Baseline renamed;
  for (const auto &original : baseline) {
    BaselineKey key = original.first;
    BaselineEntry entry = original.second;
    for (std::string *name : {&key.file, &key.target, &entry.exampleFile, &entry.exampleTarget})
      rename(*name);
    renameAll(entry.sources);
    renameAll(entry.errorSources);
    renamed[key].add(entry, sets);
  }
  return renamed;
}

} // namespace layerlint
