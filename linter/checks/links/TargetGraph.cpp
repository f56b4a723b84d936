#include "checks/links/TargetGraph.h"

#include <cassert>

namespace layerlint {
namespace {

/// Whether a target has no code, headers or folders, and so only stands for the targets it links.
bool onlyGroupsOthers(const CMakeTarget &target) {
  return target.isInterfaceWithoutFiles() && target.exportedFolders.empty();
}

} // namespace

TargetGraph::TargetGraph(const CMakeTargets &targets)
    : targets(targets), hosts(targets.size()), withUnknownLinks(targets.size()) {
  for (TargetId id = 0; id < targets.size(); ++id) {
    withUnknownLinks[id] = !targets[id].unknownLink.empty();
    for (const TargetId library : targets[id].objectLibraries)
      hosts[library].push_back(id);
  }
  for (std::vector<TargetSet> &byTarget : answers)
    byTarget.resize(targets.size());
}

const TargetSet &TargetGraph::memoized(Question question, TargetId id) const {
  assert(id < targets.size());
  TargetSet &answer = answers[size_t(question)][id];
  if (answer.empty())
    answer = question == Question::Unit ? computeUnit(id) : computeClosure(question, id);
  return answer;
}

TargetSet TargetGraph::computeUnit(TargetId id) const {
  TargetSet unit(targets.size());
  auto addWithObjects = [&](TargetId member) {
    unit.set(member);
    for (const TargetId library : targets[member].objectLibraries)
      unit.set(library);
  };
  addWithObjects(id);
  llvm::for_each(hosts[id], addWithObjects);
  return unit;
}

TargetSet TargetGraph::computeClosure(Question question, TargetId id) const {
  std::vector<TargetId> pending;
  auto addLinksOf = [&](TargetId start) {
    if (question != Question::Sources || targets[start].type == CMakeTarget::Type::InterfaceLibrary)
      llvm::append_range(pending, targets[start].interfaceLinks);
    if (question != Question::Exported)
      llvm::append_range(pending, targets[start].links);
  };
  // An object library has the links of its hosts. A program's links cannot lead to a cycle.
  addLinksOf(id);
  if (question == Question::Needed) {
    pending.push_back(id);
    llvm::append_range(pending, librariesFor(id));
  } else {
    llvm::for_each(hosts[id], addLinksOf);
  }

  TargetSet reached(targets.size()), objects = unitOf(id);
  while (!pending.empty()) {
    const TargetId next = pending.back();
    pending.pop_back();
    if (reached.test(next))
      continue;
    reached.set(next);
    const CMakeTarget &target = targets[next];
    // A library provides its object libraries, but does not pass their links on.
    for (const TargetId library : target.objectLibraries)
      objects.set(library);
    if (question != Question::Direct || onlyGroupsOthers(target))
      llvm::append_range(pending, target.interfaceLinks);
    if (question == Question::Needed)
      for (const TargetList *list : {&target.links, &target.linkOnlyLinks, &target.objectLibraries})
        llvm::append_range(pending, *list);
  }
  reached |= objects;
  return reached;
}

TargetList TargetGraph::librariesFor(ArrayRef<TargetId> ids) const {
  TargetList libraries = presentedAs(ids);
  llvm::erase_if(libraries, [&](TargetId id) { return !targets[id].isLibrary(); });
  if (libraries.empty())
    llvm::copy_if(ids, std::back_inserter(libraries),
                  [&](TargetId id) { return targets[id].isLinkedObjectLibrary; });
  return libraries;
}

TargetList TargetGraph::presentedAs(ArrayRef<TargetId> ids) const {
  TargetList shown;
  for (const TargetId id : ids) {
    if (targets[id].type == CMakeTarget::Type::ObjectLibrary && !hosts[id].empty())
      llvm::append_range(shown, hosts[id]);
    else
      shown.push_back(id);
  }
  llvm::sort(shown);
  shown.erase(llvm::unique(shown), shown.end());
  return shown;
}

} // namespace layerlint
