#include "report/Explanation.h"

#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace layerlint::report {
namespace {

constexpr size_t MostFilesListed = 3, MostLinesListed = 6;

} // namespace

ArrayRef<EdgeId> linesOf(const Finding &finding) {
  if (!finding.chain.empty() || finding.edge == NoId)
    return finding.chain;
  return finding.edge;
}

std::vector<Message> messagesOf(const RuleOutcome &rule) {
  auto rank = [](const Finding *f) {
    return std::tuple(f->isWarning, f->chain.size(), f->evidence);
  };
  std::vector<Message> messages;
  llvm::DenseMap<uint64_t, size_t> messageOfSet;
  for (const Finding *finding : rule.findings) {
    const size_t index =
        finding->cycleGroup == NoId
            ? messages.size()
            : messageOfSet.try_emplace(finding->cycleGroup, messages.size()).first->second;
    if (index == messages.size())
      messages.push_back({finding});
    Message &message = messages[index];
    message.others.push_back(finding);
    if (rank(finding) < rank(message.finding))
      message.finding = finding;
  }
  for (Message &message : messages) {
    const llvm::SmallDenseSet<uint64_t> shown(message.finding->chain.begin(),
                                              message.finding->chain.end());
    std::erase_if(message.others, [&](const Finding *other) {
      return other == message.finding || shown.contains(other->edge);
    });
  }
  return messages;
}

std::string Explainer::placeOf(EdgeId edge) const {
  return paths.at(graph.file(graph.edge(edge).from).name, graph.edge(edge).line);
}

Strings Explainer::steps(ArrayRef<EdgeId> route) const {
  if (route.size() < 2)
    return {};
  auto targetOf = [&](EdgeId edge) { return paths.of(graph.file(graph.edge(edge).to).name); };
  // A cycle between folders may leave a folder by another file than the one that it entered.
  const bool isUnbroken = llvm::all_of(llvm::zip(route, route.drop_front()), [&](auto pair) {
    return graph.edge(std::get<0>(pair)).to == graph.edge(std::get<1>(pair)).from;
  });
  Strings lines;
  for (const EdgeId edge : route) {
    if (isUnbroken)
      lines.push_back((lines.empty() ? "" : "-> ") + placeOf(edge));
    else
      lines.push_back(placeOf(edge) + " -> " + targetOf(edge));
  }
  if (isUnbroken)
    lines.push_back("-> " + targetOf(route.back()));
  return lines;
}

Strings Explainer::evidenceNotes(ArrayRef<EdgeId> route, Evidence evidence) const {
  if (route.empty() || evidence == Evidence::Active)
    return {};
  const Edge &first = graph.edge(route.front());
  if (evidence == Evidence::Inferred) {
    const std::string subject = route.size() == 1 ? "this line" : "this route";
    return {"no compile command reaches " + subject + "; it was read with the nearest one's flags"};
  }
  if (route.size() == 1)
    return {"no compile command takes this line" +
            (first.isConditional() ? ": it is under " + first.condition : "")};

  Strings notes{"no single compile command takes all of these lines"};
  for (const EdgeId edge : route)
    if (graph.edge(edge).isConditional())
      notes.push_back(placeOf(edge) + " is under " + graph.edge(edge).condition);
  return notes;
}

std::string Explainer::listOf(ArrayRef<std::string> items, size_t most) const {
  // "and 1 more" would take the place of the item that it hides.
  return listed(items, listsAll || items.size() == most + 1 ? SIZE_MAX : most);
}

void Explainer::addReach(const Finding &finding, Strings &notes) const {
  if (finding.chain.empty())
    return;
  const FileId start = graph.edge(finding.chain.front()).from;
  Strings others;
  for (const Source &source : finding.sources)
    if (source.file != start)
      others.push_back(paths.of(graph.file(source.file).name));
  if (!others.empty())
    notes.push_back("also reached from " + listOf(others, MostFilesListed));
  if (finding.affected <= others.size() + 1)
    return;
  const size_t more = finding.affected - others.size() - 1;
  std::string note = counted(more, "more file breaks", "more files break") + " the rule here";
  // Base names keep the route on one line; its start is written in full, for editors to follow.
  StringRef joint = more == 1 ? ": " : ", such as ";
  for (const EdgeId edge : finding.indirectExample) {
    const std::string place = placeOf(edge);
    note += joint;
    note += edge == finding.indirectExample.front() ? StringRef(place) : baseName(place);
    joint = " -> ";
  }
  notes.push_back(std::move(note));
}

void Explainer::addMaps(const Finding &finding, Strings &notes) const {
  if (finding.maps.empty())
    return;
  const std::string &first = finding.maps.front();
  if (finding.maps.size() == 1 &&
      (first == finding.file || StringRef(finding.help).contains(first)))
    return;
  Strings maps{paths.of(first)};
  for (const std::string &map : llvm::drop_begin(finding.maps))
    maps.push_back(folderOf(map) == folderOf(first) ? baseName(map).str() : paths.of(map));
  notes.push_back("compared with " + listOf(maps, MostFilesListed));
}

Strings Explainer::notes(const Message &message, const RuleSummary &rule) const {
  const Finding &finding = *message.finding;
  if (finding.isHousekeeping())
    return finding.notes;

  Strings notes = evidenceNotes(linesOf(finding), finding.evidence);
  const auto conditionals =
      llvm::count_if(finding.chain, [&](EdgeId edge) { return graph.edge(edge).isConditional(); });
  if (finding.evidence == Evidence::Inactive && conditionals > 1 && finding.isWarning &&
      !rule.isWarning)
    notes.emplace_back("these conditions may exclude each other, so this is only a warning");
  if (followsRoutes(finding))
    addReach(finding, notes);
  llvm::append_range(notes, finding.notes);

  Strings places;
  for (const Finding *other : message.others)
    places.push_back(paths.at(other->file, other->line));
  if (!places.empty())
    notes.push_back(counted(places.size(), "more line is", "more lines are") +
                    " on cycles tied to this one: " + listOf(places, MostLinesListed));

  addMaps(finding, notes);
  return notes;
}

Strings Explainer::details(const Message &message, const RuleSummary &rule) const {
  const Finding &finding = *message.finding;
  Strings lines;
  auto add = [&](StringRef label, StringRef text) {
    if (!text.empty())
      lines.push_back(printable((label + ": " + text).str()));
  };
  add("why", reasonOf(finding, rule));
  std::string route;
  for (const std::string &step : steps(finding.chain))
    route += route.empty() ? step : (step.starts_with("->") ? " " : ", ") + step;
  add(chainLabel(finding), route);
  for (const std::string &note : notes(message, rule))
    add("note", note);
  add("help", finding.help);
  return lines;
}

} // namespace layerlint::report
