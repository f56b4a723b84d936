#include "findings/Waivers.h"

#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// A waiver in a subproject's file may name the rule `engine/id` as just `id`. Returns every rule
/// that the `written` ids can mean in `file`. An id that means none is kept as it is.
Strings qualifyRuleIds(const Strings &written, StringRef file, const Strings &ruleIds) {
  Strings qualified;
  for (const std::string &id : written) {
    const size_t before = qualified.size();
    llvm::copy_if(ruleIds, std::back_inserter(qualified), [&](StringRef folder) {
      return folder.consume_back(id) &&
             (folder.empty() || (folder.ends_with('/') && file.starts_with(folder)));
    });
    if (qualified.size() == before)
      qualified.push_back(id);
  }
  return qualified;
}

} // namespace

std::optional<Waiver> parseWaiver(StringRef comment) {
  StringRef rest = comment.split(':').second.ltrim();
  const StringRef verb =
      rest.take_while([](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
  rest = rest.drop_front(verb.size());
  Waiver waiver{.coversFile = verb == "allow-file",
                .help = "write allow(rule-id), then the reason"};
  if (verb != "allow" && !waiver.coversFile) {
    if (verb.empty() || !rest.starts_with("("))
      return std::nullopt;
    waiver.error = inQuotes(verb) + " is neither 'allow' nor 'allow-file'";
    return waiver;
  }
  rest = rest.ltrim();
  if (!rest.consume_front("(") || !rest.contains(')')) {
    waiver.error = "its rule ids are not in parentheses";
    return waiver;
  }

  const auto [list, reason] = rest.split(')');
  SmallVector<StringRef> ids;
  llvm::SplitString(list, ids, ", \t");
  waiver.ruleIds.assign(ids.begin(), ids.end());
  if (ids.empty()) {
    waiver.error = "it names no rule";
  } else if (llvm::none_of(reason, [](char c) { return llvm::isAlnum(c) || uint8_t(c) >= 0x80; })) {
    waiver.error = "it gives no reason";
    waiver.help = "say why, after the closing parenthesis";
  }
  return waiver;
}

bool Waivers::LocatedWaiver::appliesTo(StringRef rule) const {
  return waiver.error.empty() && llvm::is_contained(waiver.ruleIds, rule);
}

Waivers::Waivers(const IncludeGraph &graph, const Strings &ruleIds) : graph(graph) {
  for (const FileId file : graph.fileIds()) {
    if (graph.file(file).annotations.empty())
      continue;
    llvm::DenseMap<unsigned, SmallVector<EdgeId, 1>> edgesOnLine;
    for (const EdgeId edge : graph.edgesFrom(file))
      edgesOnLine[graph.edge(edge).line].push_back(edge);
    for (const Annotation &annotation : graph.file(file).annotations) {
      std::optional<Waiver> waiver = parseWaiver(annotation.text);
      if (!waiver)
        continue;
      waiver->ruleIds = qualifyRuleIds(waiver->ruleIds, graph.file(file).name, ruleIds);
      for (const std::string &id : waiver->ruleIds) {
        if (waiver->error.empty() && !llvm::is_contained(ruleIds, id)) {
          waiver->error = "there is no rule " + inQuotes(id);
          waiver->help = suggestion(id, ruleIds, "the rules are " + listed(ruleIds, 8));
        }
      }
      if (waiver->error.empty() && !waiver->coversFile && annotation.includeLine == 0) {
        waiver->error = "it is not on an #include or import line, or alone just above one";
        waiver->help = "move it, or write allow-file for the whole file";
      }
      LocatedWaiver &located =
          waivers.emplace_back(LocatedWaiver{std::move(*waiver), file, &annotation});
      if (!located.waiver.coversFile)
        located.edges = edgesOnLine.lookup(annotation.includeLine);
      else if (located.waiver.error.empty())
        for (const std::string &id : located.waiver.ruleIds)
          fileWaivers[{graph.file(file).name, id}].push_back(waivers.size() - 1);
    }
  }
}

llvm::BitVector Waivers::waivedEdges(StringRef rule) const {
  llvm::BitVector edges;
  for (const LocatedWaiver &located : waivers) {
    if (!located.appliesTo(rule))
      continue;
    for (const EdgeId edge : located.edges) {
      edges.resize(graph.edges().size());
      edges.set(edge);
    }
  }
  return edges;
}

void Waivers::markUsedIf(StringRef rule, llvm::function_ref<bool(EdgeId)> isNeeded) {
  for (LocatedWaiver &located : waivers)
    if (located.appliesTo(rule) && llvm::any_of(located.edges, isNeeded))
      located.isUsed = true;
}

void Waivers::markUsed(StringRef rule, const llvm::BitVector &edges) {
  markUsedIf(rule, [&](EdgeId edge) { return edges.test(edge); });
}

void Waivers::markInactiveUsed(StringRef rule) {
  markUsedIf(rule, [&](EdgeId edge) { return graph.edge(edge).evidence == Evidence::Inactive; });
}

void Waivers::markAllUsed(StringRef rule) {
  for (LocatedWaiver &located : waivers)
    located.isUsed = located.isUsed || located.appliesTo(rule);
}

bool Waivers::applyFileWaivers(const Finding &finding) {
  const auto found = fileWaivers.find({finding.file, finding.rule});
  if (found == fileWaivers.end())
    return false;
  for (const size_t index : std::exchange(found->second, {}))
    waivers[index].isUsed = true;
  return true;
}

std::vector<Finding> Waivers::warnings(bool isRunComplete) const {
  std::vector<Finding> found;
  for (const LocatedWaiver &located : waivers) {
    const Waiver &waiver = located.waiver;
    const bool isMalformed = !waiver.error.empty();
    if (!graph.isProjectFile(located.file) || located.isUsed || (!isMalformed && !isRunComplete))
      continue;
    found.push_back({.rule = waiver.ruleIds.empty() ? "waiver" : waiver.ruleIds.front(),
                     .kind = FindingKind::Waiver,
                     .isWarning = true,
                     .file = graph.file(located.file).name,
                     .line = located.annotation->line,
                     .column = located.annotation->column,
                     .length = unsigned(StringRef(located.annotation->text).rtrim().size()),
                     .message = isMalformed ? "this waiver has no effect: " + waiver.error
                                            : "this waiver hides nothing",
                     .help = isMalformed ? waiver.help : "remove it"});
  }
  return found;
}

} // namespace layerlint
