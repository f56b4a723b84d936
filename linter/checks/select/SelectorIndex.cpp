#include "checks/select/SelectorIndex.h"

#include "checks/links/TargetModel.h"
#include "graph/Components.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>

namespace layerlint {
namespace {

bool isInProject(const IncludeGraph &graph, EndpointId id) {
  return !graph.isOutside(id < graph.files().size() ? id : graph.endpoints()[id].file);
}

bool anyHasCapture(ArrayRef<const Pattern *> patterns) {
  return llvm::any_of(patterns, [](const Pattern *p) { return !p->glob.captures().empty(); });
}

/// Visits each project file outside `folder` that a file in it includes, with the spelling used.
void forEachIncludeLeaving(const IncludeGraph &graph, StringRef folder,
                           llvm::function_ref<void(EndpointId, StringRef)> visit) {
  auto isInside = [&](FileId id) { return StringRef(graph.file(id).name).starts_with(folder); };
  for (const Edge &edge : graph.edges()) {
    if (!graph.isProjectFile(edge.to) || !isInside(edge.from) || isInside(edge.to))
      continue;
    const std::string spelling = tidyPath(edge.spelling);
    // "../other/x.h" counts as "other/x.h", so that a relative path dodges no rule.
    visit(edge.endpoint, withoutLeadingParents(spelling));
  }
}

} // namespace

EndpointSet::EndpointSet(std::vector<EndpointId> unsorted) : ids(std::move(unsorted)) {
  sortAndDeduplicate(ids);
  constexpr size_t MaxBitsPerMember = 256;
  if (ids.empty() || ids.back() / MaxBitsPerMember > ids.size())
    return;
  bits.resize(ids.back() + 1);
  for (const EndpointId id : ids)
    bits.set(id);
}

bool EndpointSet::contains(EndpointId id) const {
  return bits.empty() ? std::ranges::binary_search(ids, id) : id < bits.size() && bits.test(id);
}

bool Selection::contains(EndpointId id) const {
  if (selector == nullptr)
    return llvm::any_of(candidates, [&](const EndpointSet *set) { return set->contains(id); });
  return evaluateSelector(*selector, isInProject(*graph, id), [&](const Pattern &pattern) {
    return matches.at(&pattern)->contains(id);
  });
}

std::vector<EndpointId> Selection::members() const {
  std::vector<EndpointId> ids;
  for (const EndpointSet *set : candidates)
    llvm::append_range(ids, set->members());
  sortAndDeduplicate(ids);
  if (selector != nullptr)
    llvm::erase_if(ids, [&](EndpointId id) { return !contains(id); });
  return ids;
}

std::vector<FileId> Selection::projectFiles() const {
  std::vector<FileId> files = members();
  llvm::erase_if(files, [&](EndpointId id) {
    return id >= graph->files().size() || !graph->isProjectFile(id);
  });
  return files;
}

size_t Selection::maxSize() const {
  size_t total = 0;
  for (const EndpointSet *set : candidates)
    total += set->members().size();
  return total;
}

SelectorIndex::SelectorIndex(const IncludeGraph &graph, const TargetModel *targets)
    : indexed(graph), targetModel(targets) {
  std::vector<EndpointId> inProject;
  for (const auto [id, endpoint] : llvm::enumerate(graph.endpoints())) {
    assert((id == endpoint.file) == (id < graph.files().size()) &&
           "the first endpoints are the files themselves");
    if (isInProject(graph, id))
      inProject.push_back(id);
    if (id != endpoint.file)
      spellings.emplace(endpoint.file, id);
  }
  projectFiles = EndpointSet(std::move(inProject));
}

/// Visits the endpoints of each file that a CMake target owns, with that target's name.
void SelectorIndex::forEachOwnedFile(
    const Pattern &pattern, llvm::function_ref<void(EndpointId, StringRef name)> visit) const {
  if (targetModel == nullptr)
    return;
  // If the pattern is an alias, its target is visited under that alias.
  const StringRef written = StringRef(pattern.text).drop_front(TargetPrefix.size());
  const CMakeTargets &all = targetModel->targets;
  const StringRef aliased =
      all.ids.contains(written) ? StringRef(all[all.ids.at(written)].name) : written;
  targetModel->forEachOwnerName(!pattern.glob.captures().empty(), [&](FileId id, StringRef name) {
    name = name == aliased ? written : name;
    visit(id, name);
    for (const auto &[sameFile, spelled] : llvm::make_range(spellings.equal_range(id)))
      visit(spelled, name);
  });
}

/// Visits each endpoint that `pattern` might match, with the name to match it against.
void SelectorIndex::forEachCandidate(
    const Pattern &pattern, llvm::function_ref<void(EndpointId, StringRef name)> visit) const {
  if (pattern.kind == Pattern::Kind::Target)
    return forEachOwnedFile(pattern, visit);
  if (pattern.kind != Pattern::Kind::Path) {
    for (const auto [id, endpoint] : llvm::enumerate(indexed.endpoints())) {
      auto visitSpelling = [&](StringRef spelling) {
        if (const StringRef name = pattern.nameToMatch("", spelling); !name.empty())
          visit(id, name);
      };
      visitSpelling(endpoint.spelling);
      // A library's own string.h is no standard header, unless the line says only where it lies.
      if (pattern.kind == Pattern::Kind::Header ? !endpoint.spelling.empty()
                                                : isPathLikeSpelling(endpoint.spelling))
        llvm::for_each(indexed.file(endpoint.file).aliases, visitSpelling);
    }
    if (!pattern.subprojectFolder.empty())
      forEachIncludeLeaving(indexed, pattern.subprojectFolder, visit);
    return;
  }
  // `!@build/**` takes out what is generated, and not a project header that the build copies.
  for (const EndpointId id : llvm::make_second_range(spellings))
    if (const StringRef name = indexed.endpoints()[id].otherName;
        !name.empty() && !name.starts_with("<") &&
        !(pattern.isNegated && name.starts_with(BuildPrefix)))
      visit(id, name);
  // Files are sorted by name, so those that start with the glob's literal prefix are adjacent.
  const std::string &prefix = pattern.glob.literalPrefix();
  const ArrayRef<File> files = indexed.files();
  const File *file = llvm::partition_point(files, [&](const File &f) { return f.name < prefix; });
  for (; file != files.end() && file->name.starts_with(prefix); ++file) {
    if (file->kind == FileKind::Outside)
      continue;
    const auto id = FileId(file - files.begin());
    visit(id, file->name);
    for (const auto &[sameFile, spelled] : llvm::make_range(spellings.equal_range(id)))
      visit(spelled, file->name);
  }
}

/// The endpoints that a glob matches, split by the values of the captures in `names`.
const SelectorIndex::SetsByValues &SelectorIndex::matchesByValues(const Pattern &pattern,
                                                                  const Strings &names) {
  const auto [entry, isNew] =
      globMatches.try_emplace({pattern.text, pattern.isNegated, pattern.subprojectFolder, names});
  if (!isNew)
    return entry->second;

  std::map<Strings, std::vector<EndpointId>> found;
  forEachCandidate(pattern, [&](EndpointId id, StringRef text) {
    if (names.empty()) {
      if (pattern.glob.matches(text))
        found[{}].push_back(id);
      return;
    }
    pattern.glob.forEachMatch(text, [&](ArrayRef<StringRef> all) {
      Strings values;
      for (const auto [name, value] : llvm::zip_equal(pattern.glob.captures(), all))
        if (llvm::is_contained(names, name))
          values.push_back(value.str());
      found[values].push_back(id);
    });
  });
  for (auto &[values, ids] : found)
    entry->second.try_emplace(entry->second.end(), values, std::move(ids));
  return entry->second;
}

const EndpointSet &SelectorIndex::match(const Pattern &pattern, const Binding &binding) {
  assert(!pattern.group && "a group is evaluated through its own patterns");
  Strings names, values;
  for (const std::string &name : pattern.glob.captures()) {
    if (const auto bound = binding.find(name); bound != binding.end()) {
      names.push_back(name);
      values.push_back(bound->second);
    }
  }
  const SetsByValues &sets = matchesByValues(pattern, names);
  const auto found = sets.find(values);
  return found != sets.end() ? found->second : noFiles;
}

const SelectorIndex::Globs &SelectorIndex::globsOf(const Selector &selector) {
  const auto [entry, isNew] = globs.try_emplace(&selector);
  Globs &result = entry->second;
  if (!isNew)
    return result;
  result.addsAllFiles = !hasPlainPattern(selector);
  for (const Pattern &pattern : selector) {
    const Globs own{{&pattern}, {&pattern}};
    const Globs &inner = pattern.group ? globsOf(*pattern.group) : own;
    llvm::append_range(result.all, inner.all);
    result.hasNegation = result.hasNegation || pattern.isNegated || inner.hasNegation;
    if (pattern.isNegated)
      continue;
    llvm::append_range(result.plain, inner.plain);
    result.addsAllFiles = result.addsAllFiles || inner.addsAllFiles;
  }
  sortAndDeduplicate(result.all);
  sortAndDeduplicate(result.plain);
  return result;
}

Selection SelectorIndex::selectLazily(const Selector &selector, const Binding &binding) {
  const Globs &used = globsOf(selector);
  Selection selection;
  selection.graph = &indexed;
  for (const Pattern *pattern : used.all)
    selection.matches[pattern] = &match(*pattern, binding);
  for (const Pattern *pattern : used.plain)
    selection.candidates.push_back(selection.matches.at(pattern));
  if (used.addsAllFiles)
    selection.candidates.push_back(&projectFiles);
  selection.selector = used.hasNegation ? &selector : nullptr;
  return selection;
}

Selection SelectorIndex::select(const Selector &selector, const Binding &binding) {
  if (!binding.empty() && anyHasCapture(globsOf(selector).all))
    return selectLazily(selector, binding);
  const auto [entry, isNew] = listedSelections.try_emplace(&selector);
  if (isNew)
    entry->second = EndpointSet(selectLazily(selector, {}).members());
  Selection selection;
  selection.graph = &indexed;
  selection.candidates = {&entry->second};
  return selection;
}

std::vector<Group> SelectorIndex::selectGroups(const GroupTable &groups, ErrorList &errors) {
  std::vector<Group> all;
  llvm::StringMap<size_t> positions;
  for (const GroupDefinition &definition : groups) {
    const std::optional<std::vector<Binding>> values =
        definition.namePattern ? bindings(definition.selector.get()) : std::vector{Binding()};
    if (!values || values->size() > limits::CapturedGroups) {
      errors.add(definition.location,
                 inQuotes(definition.name) + " is past the limit of " +
                     counted(limits::CapturedGroups, "group"),
                 "write its pattern in the rules that need it");
      continue;
    }
    for (const Binding &binding : *values) {
      const std::string name = substituteCaptures(definition.name, binding);
      const std::vector<EndpointId> members = select(*definition.selector, binding).members();
      // A group that is written out replaces a captured one of the same name.
      if (definition.namePattern && (members.empty() || groups.find(name) != nullptr))
        continue;
      const auto [position, isNew] = positions.try_emplace(name, all.size());
      if (isNew)
        all.push_back({name, llvm::BitVector(indexed.endpoints().size())});
      for (const EndpointId id : members)
        all[position->second].members.set(id);
    }
  }
  return all;
}

bool SelectorIndex::hasHeaderPattern(const Selector &selector) {
  return llvm::any_of(globsOf(selector).all,
                      [](const Pattern *p) { return p->matchesSpellings(); });
}

bool SelectorIndex::hasCapture(const Selector &selector) {
  return anyHasCapture(globsOf(selector).plain);
}

std::optional<std::vector<Binding>> SelectorIndex::bindings(ArrayRef<const Selector *> selectors) {
  CapturedValues captured;
  for (const Selector *selector : selectors) {
    for (const Pattern *pattern : globsOf(*selector).plain) {
      const Strings &names = pattern->glob.captures();
      if (names.empty())
        continue;
      std::set<Strings> &tuples = captured[names];
      for (const auto &[values, set] : matchesByValues(*pattern, names))
        tuples.insert(values);
    }
  }
  return joinCaptures(captured);
}

} // namespace layerlint
