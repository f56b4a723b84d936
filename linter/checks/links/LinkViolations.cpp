#include "checks/links/LinkViolations.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>

#include <algorithm>

namespace layerlint {
namespace {

/// One `#include` line, seen from some owners of the file that holds it.
struct OwnedLine {
  EdgeId edge;
  ArrayRef<TargetId> from, to;
  bool isInHeader;
};

class LinkJudge {
public:
  LinkJudge(const IncludeGraph &graph, const TargetModel &model, bool needsDirectLinks)
      : graph(graph), model(model), links(model.links), needsDirectLinks(needsDirectLinks) {}

  std::vector<LinkViolation> run() {
    // Listing the targets that compile each line would be quadratic in a large project, so it is
    // done only for the few lines that the link graph alone does not clear.
    for (const EdgeId edge : graph.edgeIds()) {
      if (!graph.isProjectFile(graph.edge(edge).from))
        continue;
      if (graph.edge(edge).evidence != Evidence::Active) {
        countIfDoubtful(edge);
        continue;
      }
      forEachOwner(edge, [&](const OwnedLine &line) {
        if (isSuspect(line))
          suspects.try_emplace(edge);
      });
    }
    findCompilersOfSuspects();
    for (const auto &[edge, compilers] : suspects)
      forEachOwner(edge, [&](const OwnedLine &line) {
        if (isSuspect(line) && (line.isInHeader || llvm::is_contained(compilers, line.from[0])))
          judge(line, compilers);
      });
    return std::move(violations);
  }

private:
  using Question = const TargetSet &(TargetGraph::*)(TargetId) const;

  /// A source is judged once for each target. A header is judged once, and passes if any owner
  /// does.
  void forEachOwner(EdgeId edge, llvm::function_ref<void(const OwnedLine &)> visit) const {
    const Ownership &from = model.ownership[graph.edge(edge).from];
    const Ownership &to = model.ownership[graph.edge(edge).to];
    if (from.owners.empty() || to.owners.empty())
      return;
    if (from.reason != Ownership::Reason::Compiled)
      return visit({edge, from.owners, to.owners, /*isInHeader=*/true});
    for (const TargetId &owner : from.owners)
      visit({edge, owner, to.owners, /*isInHeader=*/false});
  }

  /// Whether the answer to `question` for one of `from` has one of `to`.
  bool relates(Question question, ArrayRef<TargetId> from, ArrayRef<TargetId> to) const {
    return llvm::any_of(from, [&](TargetId id) { return containsAny((links.*question)(id), to); });
  }

  bool sees(ArrayRef<TargetId> from, ArrayRef<TargetId> to) const {
    return relates(&TargetGraph::visibleTo, from, to);
  }

  bool sourcesSee(ArrayRef<TargetId> from, ArrayRef<TargetId> to) const {
    return relates(&TargetGraph::visibleToSources, from, to);
  }

  bool isIndirect(const OwnedLine &line) const {
    return needsDirectLinks && !relates(&TargetGraph::directlyVisibleTo, line.from, line.to);
  }

  bool isInLibraryHeader(const OwnedLine &line) const {
    return line.isInHeader &&
           llvm::all_of(line.from, [&](TargetId id) { return model.targets[id].isLibrary(); });
  }

  bool mayLeak(const OwnedLine &line) const {
    return isInLibraryHeader(line) && !relates(&TargetGraph::exportedBy, line.from, line.to);
  }

  bool includesPrivateHeader(const OwnedLine &line) const {
    const FileId header = graph.edge(line.edge).to;
    auto libraries =
        llvm::make_filter_range(line.to, [&](TargetId id) { return links.isLinkable(id); });
    return !libraries.empty() && llvm::all_of(libraries, [&](TargetId id) {
      return std::ranges::binary_search(model.targets[id].privateHeaders, graph.file(header).path);
    });
  }

  bool isSuspect(const OwnedLine &line) const {
    if (relates(&TargetGraph::unitOf, line.from, line.to) ||
        !llvm::all_of(line.from, [&](TargetId id) { return links.hasKnownLinks(id); }) ||
        sees(line.from, model.ownership[graph.edge(line.edge).to].otherProviders))
      return false;
    return !sourcesSee(line.from, line.to) || isIndirect(line) || mayLeak(line) ||
           includesPrivateHeader(line);
  }

  /// Records a line that no command compiles, unless this build's links already allow it.
  void countIfDoubtful(EdgeId edge) {
    const Edge &include = graph.edge(edge);
    const TargetList &to = model.ownership[include.to].owners;
    bool isDoubtful = !to.empty() && model.ownership[include.from].owners.empty();
    forEachOwner(edge, [&](const OwnedLine &line) {
      isDoubtful |= isSuspect(line) && (!sourcesSee(line.from, line.to) || isIndirect(line) ||
                                        includesPrivateHeader(line));
    });
    if (isDoubtful)
      violations.push_back({.edge = edge,
                            .kind = FindingKind::Unlinked,
                            .from = model.ownership[include.from].owners,
                            .to = to,
                            .doubt = LinkViolation::Doubt::NotCompiled});
  }

  void findCompilersOfSuspects() {
    if (suspects.empty())
      return;
    llvm::BitVector isListed(graph.edges().size());
    for (const EdgeId edge : llvm::make_first_range(suspects))
      isListed.set(edge);
    llvm::DenseSet<std::pair<EdgeId, TargetId>> seen;
    for (const auto [unit, targets] : llvm::zip_equal(graph.units(), model.unitTargets))
      for (const TargetId target : targets)
        for (const EdgeId edge : graph.edgesOf(unit))
          if (isListed.test(edge) && seen.insert({edge, target}).second)
            suspects[edge].push_back(target);
  }

  /// Whether a target that compiles the line has all that the included header needs.
  bool provides(TargetId compiler, const OwnedLine &line) const {
    return sourcesSee(compiler, line.to) ||
           sourcesSee(compiler, model.ownership[graph.edge(line.edge).to].otherProviders);
  }

  /// Whether the line is in a header that only other targets compile, all of which have the link.
  /// That is how a library offers an adapter for a dependency that it does not need itself.
  bool isOptionalAdapter(const OwnedLine &line, ArrayRef<TargetId> compilers) const {
    return line.isInHeader && !compilers.empty() &&
           !relates(&TargetGraph::unitOf, line.from, compilers) &&
           llvm::all_of(compilers, [&](TargetId id) { return provides(id, line); });
  }

  /// Whether adding a link could fix the line: to a library, and without making a cycle.
  bool canBeLinked(const OwnedLine &line) const {
    return llvm::any_of(line.to, [&](TargetId id) { return links.isLinkable(id); }) &&
           !relates(&TargetGraph::dependenciesOf, line.to, line.from);
  }

  void judge(const OwnedLine &line, ArrayRef<TargetId> compilers) {
    LinkViolation violation{
        .edge = line.edge, .from = TargetList(line.from), .to = TargetList(line.to)};
    const std::string &file = graph.file(graph.edge(line.edge).from).path;
    const bool isDeclaredPublic = llvm::any_of(line.from, [&](TargetId id) {
      return std::ranges::binary_search(model.targets[id].publicHeaders, file);
    });
    violation.affectsUsers = isDeclaredPublic;
    for (const TargetId user : line.isInHeader ? compilers : ArrayRef<TargetId>()) {
      if (relates(&TargetGraph::unitOf, line.from, user) || !sees(user, line.from))
        continue;
      violation.affectsUsers = true;
      if (!provides(user, line))
        violation.affectedUser = std::min(violation.affectedUser, user);
    }
    auto report = [&](FindingKind kind) { violations.emplace_back(violation).kind = kind; };

    // A link that is `INTERFACE` only serves the headers that the library does not compile itself.
    if (sourcesSee(line.from, line.to) ||
        (sees(line.from, line.to) && !relates(&TargetGraph::unitOf, line.from, compilers))) {
      if (isIndirect(line))
        report(FindingKind::Indirect);
      if (mayLeak(line) && (isDeclaredPublic || violation.affectedUser != NoId))
        report(FindingKind::Leaked);
    } else if (isOptionalAdapter(line, compilers)) {
      return;
    } else {
      report(FindingKind::Unlinked);
      if (!canBeLinked(line))
        violations.back().doubt = LinkViolation::Doubt::CannotBeLinked;
    }
    if (includesPrivateHeader(line))
      report(FindingKind::Private);
  }

  const IncludeGraph &graph;
  const TargetModel &model;
  const TargetGraph &links;
  const bool needsDirectLinks;
  /// The lines that may be violations, each with the targets that compile it.
  llvm::MapVector<EdgeId, SmallVector<TargetId>> suspects;
  std::vector<LinkViolation> violations;
};

} // namespace

std::vector<LinkViolation> findLinkViolations(const IncludeGraph &graph, const TargetModel &model,
                                              bool needsDirectLinks) {
  return LinkJudge(graph, model, needsDirectLinks).run();
}

} // namespace layerlint
