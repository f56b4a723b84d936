#include "fix/Fix.h"

#include "fix/Batch.h"
#include "fix/StylePlan.h"
#include "fix/edit/EditedProject.h"
#include "fix/explain/Explanation.h"
#include "support/FileTypes.h"
#include "support/Words.h"

#include <algorithm>

namespace layerlint {
namespace {

using Lines = std::vector<const FlaggedLine *>;

/// Lines that have to go together, and the files that reach any of them.
struct LineGroup {
  Lines lines;
  FileSet includers;
};

bool isPublicHeader(StringRef name) {
  const std::string path = ("/" + name).str();
  return isHeaderFile(name) &&
         (StringRef(path).contains("/include/") || StringRef(path).contains("/public/"));
}

class FixPlanner {
public:
  FixPlanner(const Codebase &codebase, const Analysis &analysis, const BaselineEdit &baseline,
             bool allowsMove)
      : codebase(codebase), original(analysis), baseline(baseline),
        lint(codebase, analysis, baseline, allowsMove) {}

  Expected<FixPlan> run(ArrayRef<FlaggedLine> lines) {
    // Removing one line can clear the way for another, and a second `fix` must find nothing to do.
    for (Lines pending = candidatesOf(lines); !pending.empty();) {
      fixGroups(groupsOf(pending));
      pending.clear();
      for (const FlaggedLine &line : lines)
        if (isWorthRetrying(line))
          pending.push_back(&line);
    }
    return makePlan(lines);
  }

private:
  /// The lines that are not plainly needed. Gives each other line its reason.
  Lines candidatesOf(ArrayRef<FlaggedLine> lines) {
    Lines candidates;
    for (const FlaggedLine &line : lines) {
      reasons[&line] = obstacleToRemoving(line, original.scan.graph, codebase);
      if (reasons[&line].empty())
        candidates.push_back(&line);
    }
    const std::vector<Explanation> explanations =
        explainLines(codebase, positionsOf(candidates), /*verifies=*/false);
    for (const auto [line, explanation] : llvm::zip_equal(candidates, explanations))
      reasons[line] = explanation.whyItStays();
    std::erase_if(candidates, [&](const FlaggedLine *line) { return !reasons[line].empty(); });
    return candidates;
  }

  /// Whether both lines lead to the same header against the same transitive rule.
  bool areRoutesToSameTarget(const FlaggedLine &a, const FlaggedLine &b) const {
    for (const Finding *first : a.findings)
      for (const Finding *second : b.findings)
        if (hasSameRuleAndTarget(*first, *second) && lint.isTransitive(*first))
          return true;
    return false;
  }

  /// A file is freed from a transitive rule's target only if all of its routes are cut together.
  std::vector<LineGroup> groupsOf(const Lines &lines) {
    std::vector<LineGroup> groups;
    for (const FlaggedLine *line : lines) {
      LineGroup merged{{line}, codebase.includersOf(line->position.file)};
      std::erase_if(groups, [&](const LineGroup &group) {
        if (!group.includers.intersects(merged.includers) ||
            llvm::none_of(group.lines, [&](const FlaggedLine *other) {
              return areRoutesToSameTarget(*line, *other);
            }))
          return false;
        llvm::append_range(merged.lines, group.lines);
        merged.includers |= group.includers;
        return true;
      });
      std::ranges::sort(merged.lines);
      groups.push_back(std::move(merged));
    }
    return groups;
  }

  /// Groups that no file has in common are fixed as one batch, which keeps all cores busy, and
  /// still lets each objection be traced to its group.
  void fixGroups(std::vector<LineGroup> groups) {
    while (!groups.empty()) {
      std::vector<Lines> chosen;
      FileSet includers;
      std::erase_if(groups, [&](const LineGroup &group) {
        if (group.includers.intersects(includers))
          return false;
        includers |= group.includers;
        chosen.push_back(group.lines);
        return true;
      });
      Lines all;
      for (const Lines &lines : chosen)
        llvm::append_range(all, lines);
      if (!fixLines(all) && chosen.size() > 1)
        for (const Lines &lines : chosen)
          fixLines(lines);
    }
  }

  /// Returns false if lines were dropped for an objection that may not concern them.
  bool fixLines(Lines lines) {
    std::erase_if(lines, [&](const FlaggedLine *line) {
      if (isStillFlagged(*line))
        return false;
      reasons[line] = "its finding is gone with the other edits";
      removedAtLastTry.erase(line);
      return true;
    });
    BatchResult result = fixBatch({codebase, lint, edits, removed}, lines);
    for (auto &[line, reason] : result.reasons) {
      reasons[line] = std::move(reason);
      removedAtLastTry[line] = removed.size() + result.removed.size();
    }
    for (const FlaggedLine *line : result.removed) {
      reasons[line].clear();
      removedAtLastTry.erase(line);
      removed.push_back(line);
    }
    if (!result.removed.empty()) {
      edits = std::move(result.edits);
      edited = std::move(result.analysis);
    }
    return !result.droppedAll;
  }

  /// A line of a cycle stops being a finding once another line of that cycle is gone.
  bool isStillFlagged(const FlaggedLine &line) const {
    return !edited || line.findings.empty() ||
           llvm::any_of(edited->results.findings, [&](const Finding &remaining) {
             return llvm::any_of(line.findings, [&](const Finding *finding) {
               return keyOf(*finding) == keyOf(remaining);
             });
           });
  }

  /// Whether a related line was removed after this one was last tried.
  bool isWorthRetrying(const FlaggedLine &line) {
    const auto lastTry = removedAtLastTry.find(&line);
    return lastTry != removedAtLastTry.end() &&
           llvm::any_of(llvm::drop_begin(removed, lastTry->second), [&](const FlaggedLine *other) {
             return codebase.includersOf(line.position.file)
                 .intersects(codebase.includersOf(other->position.file));
           });
  }

  Expected<FixPlan> makePlan(ArrayRef<FlaggedLine> lines) {
    FixPlan plan{.removals = {removed.size()}, .changes = changesOf(edits, codebase)};
    for (const FlaggedLine &line : lines)
      if (!reasons[&line].empty())
        plan.removals.kept.push_back({line.file, line.position.line, reasons[&line]});
    if (!edited)
      return plan;
    if (Error error = baseline.addChange(*edited, plan.changes))
      return error;
    addNotes(plan);
    return plan;
  }

  void addNotes(FixPlan &plan) const {
    std::set<std::string> publicHeaders;
    for (const FlaggedLine *line : removed)
      if (isPublicHeader(line->file))
        publicHeaders.insert(line->file);
    for (const std::string &name : publicHeaders)
      plan.notes.push_back({.file = name,
                            .cause = "this header looks public, and code outside the project may "
                                     "rely on what it included"});
    const size_t outdated =
        llvm::count_if(addedFindings(original.results.findings, edited->results.findings),
                       [](const Finding *finding) { return isOutdatedDocumentation(*finding); });
    if (outdated > 0)
      plan.notes.push_back(
          {.cause = "the documentation still shows the old includes, which gives " +
                    counted(outdated, "new drift finding"),
           .help = "update it, or generate it again"});
  }

  const Codebase &codebase;
  const Analysis &original;
  const BaselineEdit &baseline;
  const LintCheck lint;

  /// The verified edits, the lines that they remove, and the analysis of the project after them.
  Edits edits;
  Lines removed;
  std::optional<Analysis> edited;

  std::map<const FlaggedLine *, std::string> reasons;
  /// For each line that a batch has dropped, how many lines had been removed by then.
  std::map<const FlaggedLine *, size_t> removedAtLastTry;
};

Expected<FixPlan> planRemovals(const Project &project, const Analysis &analysis,
                               const FixRequest &request) {
  Expected<BaselineEdit> baseline = BaselineEdit::load(project, analysis);
  if (!baseline)
    return baseline.takeError();
  Expected<std::unique_ptr<Project>> whole = openWithExcluded(project);
  Expected<ScanResult> scan = whole ? (*whole)->scan() : whole.takeError();
  if (!scan)
    return scan.takeError();
  whole->reset();
  const Codebase codebase(project, *scan);
  Expected<std::vector<FlaggedLine>> lines = selectLines(codebase, analysis, request.filters);
  if (!lines)
    return lines.takeError();
  return FixPlanner(codebase, analysis, *baseline, request.allowsMove).run(*lines);
}

} // namespace

Expected<FixPlan> planFix(const Project &project, const Analysis &analysis,
                          const FixRequest &request) {
  FixPlan plan;
  if (const auto filters = filtersForRemoval(project, analysis, request.filters))
    if (Error error =
            planRemovals(project, analysis, {*filters, request.allowsMove}).moveInto(plan))
      return error;
  if (Error error = addStyleRepairs(project, analysis, request.filters, plan))
    return error;
  mergeChanges(plan.changes);
  return plan;
}

} // namespace layerlint
