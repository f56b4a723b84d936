#include "report/FindingFormatter.h"

#include "report/CycleText.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <map>

namespace layerlint::report {
namespace {

constexpr size_t MaxFilesListed = 3, MaxLinesListed = 6;

} // namespace

std::vector<FindingGroup> groupByCause(const RuleResult &rule) {
  auto rank = [](const Finding *f) {
    return std::tuple(f->isWarning, !f->cycle.isInCut, f->chain.empty(), f->chain.size(),
                      f->evidence);
  };
  std::vector<FindingGroup> groups;
  llvm::DenseMap<uint64_t, size_t> groupOfComponent;
  // A link does not fix the include of a private header, so the help is part of the key.
  std::map<std::tuple<StringRef, StringRef, StringRef>, size_t> groupOfTargets;
  for (const Finding *finding : rule.findings) {
    size_t index = groups.size();
    if (finding->cycle.group != NoId)
      index = groupOfComponent.try_emplace(finding->cycle.group, index).first->second;
    else if (!finding->link.fromTarget.empty())
      index =
          groupOfTargets
              .try_emplace({finding->link.fromTarget, finding->link.toTarget, finding->help}, index)
              .first->second;
    if (index == groups.size())
      groups.push_back({finding});
    FindingGroup &group = groups[index];
    group.others.push_back(finding);
    if (rank(finding) < rank(group.primary))
      group.primary = finding;
  }
  for (FindingGroup &group : groups) {
    const llvm::SmallDenseSet<uint64_t> shown(group.primary->chain.begin(),
                                              group.primary->chain.end());
    std::erase_if(group.others, [&](const Finding *other) {
      return other == group.primary || shown.contains(other->edge);
    });
  }
  return groups;
}

std::string FindingFormatter::locationOf(EdgeId edge) const {
  const Edge &include = graph.edge(edge);
  const std::string &file = graph.file(include.from).name;
  const StringRef option = optionOf(include.kind);
  return option.empty() ? paths.formatLocation(file, include.line)
                        : paths.format(file) + " (" + option.str() + ")";
}

Strings FindingFormatter::routeSteps(ArrayRef<EdgeId> route) const {
  if (route.size() < 2)
    return {};
  auto targetOf = [&](EdgeId edge) { return paths.format(graph.targetName(graph.edge(edge))); };
  // A cycle between folders may enter a folder at one file and leave it from another. Its steps
  // then do not connect, so each one names its target.
  const bool isConnected = llvm::all_of(llvm::zip(route, route.drop_front()), [&](auto pair) {
    return graph.edge(std::get<0>(pair)).to == graph.edge(std::get<1>(pair)).from;
  });
  Strings lines;
  for (const EdgeId edge : route) {
    if (isConnected)
      lines.push_back((lines.empty() ? "" : "-> ") + locationOf(edge));
    else
      lines.push_back(locationOf(edge) + " -> " + targetOf(edge));
  }
  if (isConnected)
    lines.push_back("-> " + targetOf(route.back()));
  return lines;
}

Strings FindingFormatter::evidenceNotes(ArrayRef<EdgeId> route, Evidence evidence) const {
  if (route.empty() || evidence == Evidence::Active)
    return {};
  const Edge &first = graph.edge(route.front());
  if (evidence == Evidence::Inferred) {
    const std::string subject = route.size() == 1 ? "this line" : "this route";
    return {"no compile command reaches " + subject + "; it was read with the nearest one's flags"};
  }
  if (route.size() == 1)
    return {"no compile command takes this line" +
            (first.isConditional() ? ": it is under " + first.condition.str() : "")};

  Strings notes{"no single compile command takes all of these lines"};
  for (const EdgeId edge : route)
    if (graph.edge(edge).isConditional())
      notes.push_back(locationOf(edge) + " is under " + graph.edge(edge).condition.str());
  return notes;
}

std::string FindingFormatter::formatList(ArrayRef<std::string> items, size_t maxCount) const {
  // If only one item is over the limit, naming it is as short as "and 1 more".
  return listed(items, listsAll || items.size() == maxCount + 1 ? SIZE_MAX : maxCount);
}

void FindingFormatter::addSourceNotes(const Finding &finding, Strings &notes) const {
  if (finding.chain.empty())
    return;
  const FileId start = graph.edge(finding.chain.front()).from;
  Strings others;
  for (const Origin &source : finding.origins) {
    // There may be thousands, so the names that the list will only count are not formatted.
    const bool mayBeListed = listsAll || others.size() <= MaxFilesListed;
    if (source.file != start)
      others.push_back(mayBeListed ? paths.format(graph.file(source.file).name) : "");
  }
  if (!others.empty())
    notes.push_back("also reached from " + formatList(others, MaxFilesListed));
  if (finding.affected->size() <= others.size() + 1)
    return;
  const size_t more = finding.affected->size() - others.size() - 1;
  std::string note = counted(more, "more file breaks", "more files break") + " the rule here";
  // File names without folders keep the route short. The first step has its full path, so that
  // an editor can open it.
  StringRef separator = more == 1 ? ": " : ", such as ";
  for (const EdgeId edge : finding.indirectExample) {
    const std::string location = locationOf(edge);
    note += separator;
    note += edge == finding.indirectExample.front() ? StringRef(location) : baseName(location);
    separator = " -> ";
  }
  notes.push_back(std::move(note));
}

void FindingFormatter::addMapNote(const Finding &finding, Strings &notes) const {
  if (finding.drift.maps.empty())
    return;
  const std::string &first = finding.drift.maps.front();
  if (finding.drift.maps.size() == 1 &&
      (first == finding.file || StringRef(finding.help).contains(first)))
    return;
  Strings maps{paths.format(first)};
  for (const std::string &map : llvm::drop_begin(finding.drift.maps))
    maps.push_back(folderOf(map) == folderOf(first) ? baseName(map).str() : paths.format(map));
  notes.push_back("compared with " + formatList(maps, MaxFilesListed));
}

Strings FindingFormatter::notes(const FindingGroup &group, const RuleSummary &rule) const {
  const Finding &finding = *group.primary;
  if (finding.isAboutSuppression())
    return finding.notes;

  Strings notes = evidenceNotes(edgesOf(finding), finding.evidence);
  const auto conditionals =
      llvm::count_if(finding.chain, [&](EdgeId edge) { return graph.edge(edge).isConditional(); });
  if (finding.evidence == Evidence::Inactive && conditionals > 1 && finding.isWarning &&
      !rule.isWarning)
    notes.emplace_back("these conditions may exclude each other, so this is only a warning");
  if (isReachabilityFinding(finding))
    addSourceNotes(finding, notes);
  llvm::append_range(notes, finding.notes);

  Strings locations;
  for (const Finding *other : group.others)
    locations.push_back(paths.formatLocation(other->file, other->line));
  if (!locations.empty())
    notes.push_back(counted(locations.size(), "more line is", "more lines are") +
                    (finding.link.fromTarget.empty() ? " in the same cycle group: "
                                                     : " between the same targets: ") +
                    formatList(locations, MaxLinesListed));

  addMapNote(finding, notes);
  return notes;
}

Strings FindingFormatter::details(const Finding &finding, const RuleSummary &rule) const {
  Strings lines;
  auto add = [&](StringRef label, StringRef text) {
    if (!text.empty())
      lines.push_back(printable((label + ": " + text).str()));
  };
  add("why", ruleReasonFor(finding, rule));
  std::string route;
  for (const std::string &step : routeSteps(finding.chain))
    route += route.empty() ? step : (step.starts_with("->") ? " " : ", ") + step;
  add(chainLabel(finding), route);
  for (const std::string &note : notes({&finding}, rule))
    add("note", note);
  if (finding.cycle.isInCut)
    add("cut", "this line is in it; " + describeCut(*finding.cycle.summary));
  add("help", finding.help);
  return lines;
}

} // namespace layerlint::report
