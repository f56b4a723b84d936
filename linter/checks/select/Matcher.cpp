#include "checks/select/Matcher.h"

#include "checks/select/Bindings.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

EndpointSet::EndpointSet(std::vector<EndpointId> given) : ids(std::move(given)) {
  if (!llvm::is_sorted(ids))
    llvm::sort(ids);
  ids.erase(llvm::unique(ids), ids.end());
  constexpr size_t BitsPerMember = 256;
  if (ids.empty() || ids.back() / BitsPerMember > ids.size())
    return;
  bits.resize(ids.back() + 1);
  for (const EndpointId id : ids)
    bits.set(id);
}

bool EndpointSet::contains(EndpointId id) const {
  return bits.empty() ? std::ranges::binary_search(ids, id) : id < bits.size() && bits.test(id);
}

bool Selection::contains(EndpointId id) const {
  auto holds = [&](const auto &set) { return set->contains(id); };
  return llvm::any_of(plain, holds) && llvm::none_of(negated, holds);
}

std::vector<EndpointId> Selection::members() const {
  std::vector<EndpointId> ids;
  for (const auto &set : plain)
    llvm::copy_if(set->members(), std::back_inserter(ids), [&](EndpointId id) {
      return llvm::none_of(negated, [&](const auto &other) { return other->contains(id); });
    });
  if (plain.size() > 1) {
    llvm::sort(ids);
    ids.erase(llvm::unique(ids), ids.end());
  }
  return ids;
}

size_t Selection::sizeBound() const {
  size_t bound = 0;
  for (const auto &set : plain)
    bound += set->members().size();
  return bound;
}

Matcher::Matcher(const IncludeGraph &graph, const Config &config)
    : graph(graph), config(config), nothing(std::make_shared<EndpointSet>()) {
  std::vector<EndpointId> inProject;
  for (const auto [id, endpoint] : llvm::enumerate(graph.endpoints())) {
    if (graph.file(endpoint.file).kind != FileKind::Outside)
      inProject.push_back(id);
    if (id != endpoint.file)
      spellings.emplace(endpoint.file, id);
  }
  everything = std::make_shared<EndpointSet>(std::move(inProject));
}

void Matcher::forEachCandidate(const Pattern &pattern,
                               llvm::function_ref<void(EndpointId, StringRef)> visit) const {
  if (pattern.kind == Pattern::Kind::Header) {
    for (const auto [id, endpoint] : llvm::enumerate(graph.endpoints()))
      if (!endpoint.spelling.empty())
        visit(id, endpoint.spelling);
    return;
  }
  const std::string &prefix = pattern.glob.literalPrefix();
  const ArrayRef<File> files = graph.files();
  const File *file = llvm::partition_point(files, [&](const File &f) { return f.name < prefix; });
  for (; file != files.end() && file->name.starts_with(prefix); ++file) {
    if (file->kind == FileKind::Outside)
      continue;
    const auto id = FileId(file - files.begin());
    visit(id, file->name);
    for (const auto &[same, spelled] : llvm::make_range(spellings.equal_range(id)))
      visit(spelled, file->name);
  }
}

const Matcher::SetsByValues &Matcher::index(const Pattern &pattern, const Strings &names) {
  const auto [entry, isNew] = indexes.try_emplace({&pattern, names});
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
      for (const auto [name, value] : llvm::zip(pattern.glob.captures(), all))
        if (llvm::is_contained(names, name))
          values.push_back(value.str());
      found[values].push_back(id);
    });
  });
  for (auto &[values, ids] : found)
    entry->second[values] = std::make_shared<EndpointSet>(std::move(ids));
  return entry->second;
}

Matcher::SharedSet Matcher::match(const Pattern &pattern, const Binding &binding) {
  if (pattern.kind == Pattern::Kind::Group) {
    const GroupDefinition *group = config.group(pattern.text);
    if (group == nullptr)
      return nothing;
    const bool isBound = !capturingPatterns(group->selector).empty();
    SharedSet &set = flattened[{&group->selector, isBound ? binding : Binding()}];
    if (!set)
      set = std::make_shared<EndpointSet>(combine(group->selector, binding).members());
    return set;
  }

  Strings names, values;
  for (const std::string &name : pattern.glob.captures()) {
    if (const auto bound = binding.find(name); bound != binding.end()) {
      names.push_back(name);
      values.push_back(bound->second);
    }
  }
  const SetsByValues &sets = index(pattern, names);
  const auto found = sets.find(values);
  return found != sets.end() ? found->second : nothing;
}

Selection Matcher::combine(const Selector &selector, const Binding &binding) {
  Selection selection;
  for (const Pattern &pattern : selector)
    (pattern.isNegated ? selection.negated : selection.plain).push_back(match(pattern, binding));
  if (selection.plain.empty())
    selection.plain.push_back(everything);
  return selection;
}

Selection Matcher::select(const Selector &selector, const Binding &binding) {
  if (!binding.empty() && !capturingPatterns(selector).empty())
    return combine(selector, binding);
  SharedSet &set = flattened[{&selector, {}}];
  if (!set)
    set = std::make_shared<EndpointSet>(combine(selector, {}).members());
  Selection selection;
  selection.plain.push_back(set);
  return selection;
}

const std::map<const Pattern *, bool> &Matcher::capturingPatterns(const Selector &selector) {
  const auto [entry, isNew] = capturing.try_emplace(&selector);
  for (const Pattern &pattern : isNew ? ArrayRef(selector) : ArrayRef<Pattern>()) {
    if (!pattern.glob.captures().empty())
      entry->second[&pattern] = !pattern.isNegated;
    const GroupDefinition *group = config.group(pattern.text);
    if (group == nullptr)
      continue;
    for (const auto &[inner, isPlain] : capturingPatterns(group->selector))
      entry->second[inner] |= isPlain && !pattern.isNegated;
  }
  return entry->second;
}

bool Matcher::hasCapture(const Selector &selector) {
  return llvm::is_contained(llvm::make_second_range(capturingPatterns(selector)), true);
}

std::vector<Binding> Matcher::bindings(ArrayRef<const Selector *> selectors) {
  CapturedValues captured;
  for (const Selector *selector : selectors) {
    for (const auto &[pattern, isPlain] : capturingPatterns(*selector)) {
      if (!isPlain)
        continue;
      const Strings &names = pattern->glob.captures();
      std::set<Strings> &tuples = captured[names];
      for (const auto &[values, set] : index(*pattern, names))
        tuples.insert(values);
    }
  }
  return joinCaptures(captured);
}

std::vector<Group> Matcher::groups() {
  std::vector<Group> all;
  for (const GroupDefinition &definition : config.groups) {
    Group &group =
        all.emplace_back(Group{definition.name, llvm::BitVector(graph.endpoints().size())});
    for (const EndpointId id : select(definition.selector).members())
      group.members.set(id);
  }
  return all;
}

std::vector<FileId> Matcher::blamable(const Selection &selection) const {
  std::vector<FileId> files = selection.members();
  llvm::erase_if(
      files, [&](EndpointId id) { return id >= graph.files().size() || !graph.isBlamable(id); });
  return files;
}

} // namespace layerlint
