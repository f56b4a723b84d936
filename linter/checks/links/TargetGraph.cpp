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
    llvm::append_range(pending, targets[start].interfaceLinks);
    if (question != Question::Exported)
      llvm::append_range(pending, targets[start].links);
  };
  // An object library has the links of its hosts.
  addLinksOf(id);
  llvm::for_each(hosts[id], addLinksOf);
  if (question == Question::Needed)
    llvm::append_range(pending, unitOf(id).set_bits());

  TargetSet reached(targets.size());
  while (!pending.empty()) {
    const TargetId next = pending.back();
    pending.pop_back();
    if (reached.test(next))
      continue;
    reached.set(next);
    const CMakeTarget &target = targets[next];
    llvm::append_range(pending, target.objectLibraries);
    if (question != Question::Direct || onlyGroupsOthers(target))
      llvm::append_range(pending, target.interfaceLinks);
    if (question == Question::Needed) {
      llvm::append_range(pending, target.links);
      llvm::append_range(pending, target.linkOnlyLinks);
    }
  }
  reached |= unitOf(id);
  return reached;
}

bool TargetGraph::isLinkable(TargetId id) const {
  return llvm::any_of(presentedAs(id), [&](TargetId shown) { return targets[shown].isLibrary(); });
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
