#include "checks/Check.h"

#include "support/Limits.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

bool RuleContext::isInRulesProject(FileId file) const {
  const StringRef name = graph.file(file).name;
  return graph.file(file).kind != FileKind::Outside &&
         (name.starts_with(rule.folder()) || name.starts_with(BuildPrefix));
}

std::vector<Binding> RuleContext::bindings(ArrayRef<const Selector *> capturing) const {
  if (std::optional<std::vector<Binding>> all = selectors.bindings(capturing))
    return std::move(*all);
  errors.add(rule.location, "the captures of this rule are past the limit of " +
                                counted(limits::CaptureValues, "combination"));
  return {};
}

void CheckContext::expectFilesIn(const Selector &files, ArrayRef<Binding> allBindings) {
  hasNoFileToCheck = llvm::all_of(allBindings, [&](const Binding &binding) {
    return selectors.select(files, binding).projectFiles().empty();
  });
}

std::shared_ptr<const FileSet> CheckContext::participants(ArrayRef<FileId> files) const {
  if (!request.recordsParticipants)
    return nullptr;
  // A sparse bit vector is a linked list, so it fills quickly only in order.
  std::vector<FileId> sorted = files.vec();
  llvm::sort(sorted);
  auto set = std::make_shared<FileSet>();
  for (const FileId file : sorted)
    set->set(file);
  return set;
}

Finding CheckContext::findingAbout(FileId file, FindingKind kind, const Twine &message) const {
  auto hasEdgeWith = [&](Evidence evidence) {
    auto matches = [&](EdgeId edge) { return graph.edge(edge).evidence == evidence; };
    return llvm::any_of(graph.edgesFrom(file), matches) ||
           llvm::any_of(graph.edgesInto(file), matches);
  };
  const bool isInferred = !hasEdgeWith(Evidence::Active) && hasEdgeWith(Evidence::Inferred);
  const Evidence evidence = isInferred ? Evidence::Inferred : Evidence::Active;
  return {.kind = kind,
          .file = graph.file(file).name,
          .evidence = evidence,
          .message = message.str(),
          .affected = std::vector{file},
          .origins = {{file, evidence, false, {}}}};
}

Finding CheckContext::findingOn(EdgeId edge, FindingKind kind, const Twine &message) const {
  const FileId file = graph.edge(edge).from;
  Finding finding = Finding::at(graph, edge, kind);
  finding.message = message.str();
  finding.affected = std::vector{file};
  finding.origins = {{file, finding.evidence, false, {edge}}};
  return finding;
}

void CheckContext::addUncovered(llvm::function_ref<bool(FileId)> isAssigned, StringRef complaint,
                                StringRef help, std::vector<Finding> &findings) const {
  if (!rule.covers)
    return;
  for (const FileId file : selectors.select(*rule.covers).projectFiles()) {
    if (isAssigned(file))
      continue;
    findings.push_back(
        findingAbout(file, FindingKind::Unassigned, graph.file(file).name + " " + complaint));
    findings.back().help = help.str();
  }
}

} // namespace layerlint
