#include "findings/Waivers.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {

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
    waiver.fault = inQuotes(verb) + " is neither 'allow' nor 'allow-file'";
    return waiver;
  }
  rest = rest.ltrim();
  if (!rest.consume_front("(") || !rest.contains(')')) {
    waiver.fault = "its rule ids are not in parentheses";
    return waiver;
  }

  const auto [list, reason] = rest.split(')');
  SmallVector<StringRef> ids;
  llvm::SplitString(list, ids, ", \t");
  waiver.ids.assign(ids.begin(), ids.end());
  if (ids.empty()) {
    waiver.fault = "it names no rule";
  } else if (llvm::none_of(reason, [](char c) { return llvm::isAlnum(c) || uint8_t(c) >= 0x80; })) {
    waiver.fault = "it gives no reason";
    waiver.help = "say why, after the closing parenthesis";
  }
  return waiver;
}

bool Waivers::Placed::names(StringRef rule) const {
  return waiver.fault.empty() && llvm::is_contained(waiver.ids, rule);
}

Waivers::Waivers(const IncludeGraph &graph, const Strings &ruleIds) : graph(graph) {
  for (const FileId file : graph.fileIds()) {
    for (const Annotation &annotation : graph.file(file).annotations) {
      std::optional<Waiver> waiver = parseWaiver(annotation.text);
      if (!waiver)
        continue;
      for (const std::string &id : waiver->ids) {
        if (waiver->fault.empty() && !llvm::is_contained(ruleIds, id)) {
          waiver->fault = "there is no rule " + inQuotes(id);
          waiver->help = suggestion(id, ruleIds, "the rules are " + listed(ruleIds, 8));
        }
      }
      if (waiver->fault.empty() && !waiver->coversFile && annotation.includeLine == 0) {
        waiver->fault = "it is not on an #include line, or alone just above one";
        waiver->help = "move it, or write allow-file for the whole file";
      }
      Placed &placed = all.emplace_back(Placed{std::move(*waiver), file, &annotation});
      for (const EdgeId edge : graph.edgesFrom(file))
        if (!placed.waiver.coversFile && graph.edge(edge).line == annotation.includeLine)
          placed.edges.push_back(edge);
    }
  }
}

llvm::BitVector Waivers::waivedEdges(StringRef rule) const {
  llvm::BitVector edges;
  for (const Placed &placed : all) {
    if (!placed.names(rule))
      continue;
    for (const EdgeId edge : placed.edges) {
      edges.resize(graph.edges().size());
      edges.set(edge);
    }
  }
  return edges;
}

void Waivers::creditWhere(StringRef rule, llvm::function_ref<bool(EdgeId)> matters) {
  for (Placed &placed : all)
    if (placed.names(rule) && llvm::any_of(placed.edges, matters))
      placed.isUsed = true;
}

void Waivers::credit(StringRef rule, const llvm::BitVector &edges) {
  creditWhere(rule, [&](EdgeId edge) { return edges.test(edge); });
}

void Waivers::creditInactive(StringRef rule) {
  creditWhere(rule, [&](EdgeId edge) { return graph.edge(edge).evidence == Evidence::Inactive; });
}

void Waivers::creditAll(StringRef rule) {
  for (Placed &placed : all)
    placed.isUsed = placed.isUsed || placed.names(rule);
}

bool Waivers::hidesByFile(const Finding &finding) {
  const std::optional<FileId> file = all.empty() ? std::nullopt : graph.find(finding.file);
  if (!file)
    return false;
  bool isHidden = false;
  for (Placed &placed : std::ranges::equal_range(all, *file, {}, &Placed::file))
    if (placed.waiver.coversFile && placed.names(finding.rule))
      isHidden = placed.isUsed = true;
  return isHidden;
}

std::vector<Finding> Waivers::warnings(bool isRunComplete) const {
  std::vector<Finding> found;
  for (const Placed &placed : all) {
    const Waiver &waiver = placed.waiver;
    const bool isMalformed = !waiver.fault.empty();
    if (!graph.isBlamable(placed.file) || placed.isUsed || (!isMalformed && !isRunComplete))
      continue;
    found.push_back({.rule = waiver.ids.empty() ? "waiver" : waiver.ids.front(),
                     .kind = FindingKind::Waiver,
                     .isWarning = true,
                     .file = graph.file(placed.file).name,
                     .line = placed.annotation->line,
                     .column = placed.annotation->column,
                     .length = unsigned(StringRef(placed.annotation->text).rtrim().size()),
                     .message = isMalformed ? "this waiver has no effect: " + waiver.fault
                                            : "this waiver hides nothing",
                     .help = isMalformed ? waiver.help : "remove it"});
  }
  return found;
}

} // namespace layerlint
