// The `links` rule: a CMake target may include only the headers of the targets that it links.
// checks/links/ finds the violations, and this file words them.
#include "checks/Check.h"
#include "checks/links/LinkViolations.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>

#include <cassert>
#include <map>
#include <set>
#include <utility>

namespace layerlint {
namespace {

class LinkFindingWriter {
public:
  LinkFindingWriter(const CheckContext &context, const TargetModel &model)
      : graph(context.graph), workspace(context.request.workspace), targets(model.targets),
        links(model.links) {}

  std::vector<Finding> write(std::vector<LinkViolation> violations) {
    // One link fixes all lines between two targets, so it must suit the most demanding of them.
    for (LinkViolation &violation : violations) {
      violation.from = links.presentedAs(violation.from);
      // A program that exports its symbols can be linked, and its headers can then leak.
      if (links.librariesFor(violation.to).empty())
        violation.to = links.presentedAs(violation.to);
      else
        violation.to = links.librariesFor(violation.to);
      if (violation.affectsUsers && violation.kind != FindingKind::Private)
        needsPublicLink.emplace(violation.from, violation.to);
    }
    std::vector<Finding> findings;
    std::set<std::tuple<EdgeId, FindingKind, TargetList>> written;
    for (const LinkViolation &violation : violations)
      if (written.emplace(violation.edge, violation.kind, violation.from).second)
        findings.push_back(findingFor(violation));
    return findings;
  }

private:
  Strings namesOf(ArrayRef<TargetId> ids) const {
    Strings names;
    for (const TargetId id : ids)
      names.push_back(targets[id].name);
    return names;
  }

  /// The link of `from` that passes `to` on, as ", through NAME". Empty if there is none.
  std::string through(const LinkViolation &violation) const {
    for (const TargetId from : violation.from)
      for (const TargetList *list : {&targets[from].links, &targets[from].interfaceLinks})
        for (const TargetId link : *list)
          if (containsAny(links.exportedBy(link), violation.to))
            return ", through " + targets[link].name;
    return "";
  }

  std::string linkCommand(const LinkViolation &violation) const {
    const CMakeTarget &from = targets[violation.from.front()];
    const std::string &to = targets[violation.to.front()].name;
    const bool isPublic =
        from.isLibrary() && needsPublicLink.contains({violation.from, violation.to});
    auto link = [&](StringRef scope) {
      return "`target_link_libraries(" + from.name + scope.str() + " " + to + ")`";
    };
    auto append = [&](StringRef property) {
      return "`set_property(TARGET " + from.name + " APPEND PROPERTY " + property.str() + " " + to +
             ")`";
    };
    std::string call;
    if (from.type == CMakeTarget::Type::InterfaceLibrary)
      call = link(" INTERFACE");
    else if (from.linkForm == LinkForm::WithScope)
      call = link(isPublic ? " PUBLIC" : " PRIVATE");
    else if (from.linkForm == LinkForm::Plain)
      call = link("");
    else // CMake accepts a change to the properties after either form.
      call =
          append("LINK_LIBRARIES") + (isPublic ? " and " + append("INTERFACE_LINK_LIBRARIES") : "");
    const std::string listFile = joinPath(from.folder, "CMakeLists.txt");
    return "add " + call + " to " + std::string(workspace.nameOf(listFile).value_or(listFile));
  }

  Finding findingFor(const LinkViolation &violation) const {
    Finding finding = Finding::at(graph, violation.edge, violation.kind);
    finding.affected = std::vector{graph.edge(violation.edge).from};
    finding.chain = {violation.edge};
    finding.origins = {{graph.edge(violation.edge).from, Evidence::Active, false, finding.chain}};
    finding.link.fromTarget = llvm::join(namesOf(violation.from), ",");
    finding.link.toTarget = llvm::join(namesOf(violation.to), ",");
    finding.help = linkCommand(violation);

    constexpr size_t MaxNamed = 3;
    const std::string from = listed(namesOf(violation.from), MaxNamed, "or");
    const std::string to = listed(namesOf(violation.to), MaxNamed, "or");
    finding.message = "the target " + from + " " + toString(graph.edge(violation.edge).kind).str() +
                      "s " + finding.target.value_or("");
    if (violation.kind == FindingKind::Unlinked) {
      finding.message += ", but does not link " + to;
    } else if (violation.kind == FindingKind::Indirect) {
      finding.message += ", but links " + to + " only indirectly" + through(violation);
    } else if (violation.kind == FindingKind::Leaked) {
      finding.message += " in a header for its users, but does not pass " + to + " on to them";
      finding.notes.push_back(violation.affectedUser == NoId
                                  ? from + " declares this header public"
                                  : targets[violation.affectedUser].name +
                                        " compiles this line, and does not link " + to);
    } else {
      finding.message += ", which is a private header of " + to;
      finding.help = "include a public header of " + to + " instead, or make this one public there";
    }
    return finding;
  }

  const IncludeGraph &graph;
  const Workspace &workspace;
  const CMakeTargets &targets;
  const TargetGraph &links;
  std::set<std::pair<TargetList, TargetList>> needsPublicLink;
};

/// The project headers in active lines that have no owner, as one problem for each folder.
std::vector<Problem> headersWithoutOwner(const IncludeGraph &graph, const TargetModel &model) {
  std::map<StringRef, Problem> byFolder;
  for (const FileId id : graph.fileIds()) {
    auto isActive = [&](EdgeId edge) { return graph.edge(edge).evidence == Evidence::Active; };
    if (!(graph.isProjectFile(id) || graph.file(id).isMissing) ||
        !model.ownership[id].owners.empty() || llvm::none_of(graph.edgesInto(id), isActive))
      continue;
    const std::string &name = graph.file(id).name;
    auto [known, isNew] = byFolder.try_emplace(
        folderOf(name),
        Problem{.file = name,
                .cause = "no CMake target clearly owns a header in this folder",
                .help = "list such a header in the sources or in a FILE_SET of its target",
                .unit = "header"});
    known->second.count += isNew ? 0 : 1;
  }
  std::vector<Problem> problems;
  llvm::append_range(problems, llvm::make_second_range(byFolder));
  return problems;
}

/// One problem for each link that cannot be followed, which counts the targets that it silences.
std::vector<Problem> targetsWithUnknownLinks(const Workspace &workspace, const TargetModel &model) {
  const CMakeTargets &targets = model.targets;
  std::map<TargetId, size_t> silenced;
  for (TargetId id = 0; id < targets.size(); ++id)
    if (!targets[id].isImported && !model.links.hasKnownLinks(id))
      ++silenced[*llvm::find_if(model.links.visibleTo(id).set_bits(),
                                [&](TargetId seen) { return !targets[seen].unknownLink.empty(); })];
  std::vector<Problem> problems;
  for (const auto &[id, count] : silenced) {
    const std::string listFile = joinPath(targets[id].folder, "CMakeLists.txt");
    problems.push_back({.file = workspace.nameOf(listFile).value_or(listFile),
                        .cause = targets[id].name + " links " + inQuotes(targets[id].unknownLink) +
                                 ", which cannot be followed, so it and its users are not judged",
                        .help = "link the target by its name",
                        .count = count,
                        .unit = "target"});
  }
  return problems;
}

/// The lines that are only counted, as one problem for each pair of targets and kind of doubt.
std::vector<Problem> doubtfulLines(const IncludeGraph &graph, const TargetModel &model,
                                   ArrayRef<LinkViolation> violations) {
  auto nameOf = [&](ArrayRef<TargetId> ids) -> std::string {
    return ids.empty() ? "a file of no target"
                       : model.targets[model.links.presentedAs(ids).front()].name;
  };
  std::map<std::string, Problem> byCause;
  EdgeId last = NoId;
  for (const LinkViolation &violation : violations) {
    if (violation.doubt == LinkViolation::Doubt::None ||
        std::exchange(last, violation.edge) == violation.edge)
      continue;
    const Edge &edge = graph.edge(violation.edge);
    Problem first{.file = graph.file(edge.from).name,
                  .line = edge.line,
                  .cause = nameOf(violation.from) + " includes a header of " + nameOf(violation.to),
                  .count = 0};
    if (violation.doubt == LinkViolation::Doubt::CannotBeLinked) {
      first.cause += ", which it cannot link: that is a program, or depends on it";
      first.help = "`acyclic: \"@target/{name}\"` reports the cycles that such lines make";
      first.unit = "include";
    } else {
      first.cause += " on a line that this build does not compile, and its links do not allow that";
      first.help = "also check a build that compiles the line";
      first.unit = "uncompiled line";
    }
    ++byCause.try_emplace(first.cause, first).first->second.count;
  }
  std::vector<Problem> problems;
  llvm::append_range(problems, llvm::make_second_range(byCause));
  return problems;
}

} // namespace

std::vector<Finding> check(const LinksOptions &options, CheckContext &context) {
  const TargetModel *model = context.request.targets;
  assert(model != nullptr && "the caller of runRules loads the targets for this rule");
  context.ignoresInactive = true;
  std::vector<LinkViolation> violations =
      findLinkViolations(context.graph, *model, options.needsDirectLinks);
  // A second `links` rule would leave the same things undecided.
  std::vector<Problem> &undecided = context.results.undecided;
  const auto isOfLinks = [](const Problem &p) {
    return p.unit == "header" || p.unit == "target" || p.unit == "include" ||
           p.unit == "uncompiled line";
  };
  if (llvm::none_of(undecided, isOfLinks)) {
    llvm::append_range(undecided, headersWithoutOwner(context.graph, *model));
    llvm::append_range(undecided, targetsWithUnknownLinks(context.request.workspace, *model));
    llvm::append_range(undecided, doubtfulLines(context.graph, *model, violations));
  }
  std::erase_if(violations, [](const LinkViolation &violation) {
    return violation.doubt != LinkViolation::Doubt::None;
  });
  return LinkFindingWriter(context, *model).write(std::move(violations));
}

void withdrawForbiddenLinks(llvm::MutableArrayRef<Finding> findings) {
  auto isLink = [](const Finding &finding) {
    return !finding.link.fromTarget.empty() && finding.kind != FindingKind::Private;
  };
  if (llvm::none_of(findings, isLink))
    return;
  llvm::DenseMap<EdgeId, StringRef> forbiddenBy;
  for (const Finding &finding : findings)
    if (llvm::is_contained({FindingKind::Forbid, FindingKind::Layers, FindingKind::Allow,
                            FindingKind::Independent},
                           finding.kind))
      for (const EdgeId edge : edgesOf(finding))
        forbiddenBy.try_emplace(edge, finding.rule);
  for (Finding &finding : llvm::make_filter_range(findings, isLink))
    if (const StringRef rule = forbiddenBy.lookup(finding.edge); !rule.empty())
      finding.help = "remove the include and add no link, since the rule " + inQuotes(rule) +
                     " forbids this dependency";
}

} // namespace layerlint
