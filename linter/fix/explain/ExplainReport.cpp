#include "fix/explain/Explain.h"

#include "report/DiagnosticPrinter.h"
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/PathFormatter.h"
#include "support/Words.h"

#include <algorithm>

namespace layerlint {
namespace {

using report::TextStyle;

/// How many items of a list are shown without `--verbose`.
constexpr size_t ShortList = 3;
constexpr size_t LongList = 20;

class PlanPrinter {
public:
  PlanPrinter(llvm::raw_ostream &out, const IncludeGraph &graph, const Folders &folders,
              bool isVerbose, bool useColour)
      : printer(out, useColour), paths(folders.root, folders.current), graph(graph),
        isVerbose(isVerbose) {}

  void print(ArrayRef<ExplainedFinding> findings) {
    std::vector<const ExplainedFinding *> removable, needed, unknown;
    std::set<EdgeId> seen;
    for (const ExplainedFinding &line : findings) {
      if (!seen.insert(line.finding.edge).second)
        continue;
      if (line.explanation.isRemovable())
        removable.push_back(&line);
      else
        (line.explanation.verdict == Verdict::Needed ? needed : unknown).push_back(&line);
    }
    std::ranges::stable_sort(removable, {}, [](const ExplainedFinding *line) {
      return std::tuple(line->freed.count == 0, line->explanation.verdict,
                        -int64_t(line->freed.count));
    });

    printSection("Can go", removable);
    if (needed.size() <= LongList || isVerbose)
      printSection("Needed", needed);
    printTotals(needed);
    printSection("Unknown", unknown);
    printSummary(removable.size(), needed.size(), unknown.size());
  }

private:
  size_t limit(size_t most) const { return isVerbose ? SIZE_MAX : most; }

  std::string placeOf(EdgeId id) const {
    return paths.formatLocation(graph.file(graph.edge(id).from).name, graph.edge(id).line);
  }

  void printHeading(StringRef text) {
    printer.blankLine();
    printer.write(text, TextStyle::Bold).endLine();
  }

  void printSection(StringRef heading, ArrayRef<const ExplainedFinding *> lines) {
    if (!lines.empty())
      printHeading(heading);
    for (const ExplainedFinding *line : lines)
      printLine(*line);
  }

  void printLine(const ExplainedFinding &line) {
    const Explanation &explanation = line.explanation;
    printer.write(placeOf(line.finding.edge) + ": ", TextStyle::Bold)
        .write(toString(explanation.verdict) + ": ",
               explanation.isRemovable() ? TextStyle::Success : TextStyle::Warning)
        .write(paths.format(graph.file(graph.edge(line.finding.edge).to).name))
        .endLine();

    Strings symbols;
    for (const UsedSymbol &symbol : explanation.symbols)
      symbols.push_back(symbol.name + " (line " + std::to_string(symbol.line) + ")");
    if (!symbols.empty())
      printer.detail("uses", listed(symbols, limit(ShortList)));
    printer.detail("instead", explanation.replacements);
    if (!explanation.reason.empty())
      printer.detail("reason", explanation.reason);
    if (!explanation.isRemovable())
      return;

    Strings hiding;
    for (const EdgeId edge : line.freed.hidingLines)
      hiding.push_back(placeOf(edge));
    if (line.freed.count > 0)
      printer.detail(
          "frees",
          counted(line.freed.count, "compile command") +
              (hiding.empty() ? "" : ", together with " + listed(hiding, limit(ShortList))));
  }

  /// Prints how many lines need each symbol, the most needed first.
  void printTotals(ArrayRef<const ExplainedFinding *> needed) {
    std::map<std::string, Strings> placesBySymbol;
    for (const ExplainedFinding *line : needed)
      for (const UsedSymbol &symbol : line->explanation.symbols)
        placesBySymbol[symbol.name].push_back(placeOf(line->finding.edge));
    std::vector<std::pair<std::string, Strings>> totals(placesBySymbol.begin(),
                                                        placesBySymbol.end());
    std::ranges::stable_sort(totals, std::greater(),
                             [](const auto &total) { return total.second.size(); });

    if (!totals.empty())
      printHeading("Symbols that keep the needed lines");
    for (const auto &[symbol, places] : ArrayRef(totals).take_front(limit(LongList))) {
      printer.write(counted(places.size(), "line needs", "lines need") + " ")
          .write(symbol, TextStyle::Bold);
      if (needed.size() > limit(LongList))
        printer.write(" (" + listed(places, 1) + ")", TextStyle::Dim);
      printer.endLine();
    }
    if (totals.size() > limit(LongList))
      printer.write("and " + counted(totals.size() - LongList, "more symbol")).endLine();
    if (std::max(totals.size(), needed.size()) > limit(LongList))
      printer.write("--verbose lists every line and symbol.", TextStyle::Dim).endLine();
  }

  void printSummary(size_t removable, size_t needed, size_t unknown) {
    printer.blankLine();
    if (removable + needed + unknown == 0)
      return printer.write("There is no finding on an #include line to explain.").endLine();
    printer
        .write(counted(removable + needed + unknown, "line") + ": " + Twine(removable) +
                   " can go, " + Twine(needed) + " needed, " + Twine(unknown) + " unknown.",
               TextStyle::Bold)
        .endLine();
    if (removable > 0)
      printer.write("`layerlint fix --dry-run` shows which of them it can remove safely.")
          .endLine();
  }

  report::DiagnosticPrinter printer;
  report::PathFormatter paths;
  const IncludeGraph &graph;
  const bool isVerbose;
};

void writeExplainedFinding(report::JsonWriter &json, const ExplainedFinding &explained,
                           const IncludeGraph &graph) {
  const auto &[finding, explanation, freed] = explained;
  if (finding.rule.empty()) {
    json.attribute("rule", nullptr);
    json.text("file", finding.file);
    json.number("line", finding.line);
    json.number("column", finding.column);
    json.text("target", graph.file(graph.edge(finding.edge).to).name);
  } else {
    report::writeFindingFields(json, graph, finding);
  }
  json.text("verdict", toString(explanation.verdict));
  json.attributeArray("symbols", [&json, &explained] {
    for (const UsedSymbol &symbol : explained.explanation.symbols)
      json.row([&](report::JsonWriter &row) {
        row.text("name", symbol.name);
        row.number("line", symbol.line);
      });
  });
  json.text("reason", explanation.reason);
  json.texts("replacements", explanation.replacements);
  json.number("commands_freed", freed.count);
  json.attributeBegin("hidden_by");
  json.edgeRows(graph, freed.hidingLines);
  json.attributeEnd();
}

} // namespace

void writeExplainText(llvm::raw_ostream &out, ArrayRef<ExplainedFinding> findings,
                      const IncludeGraph &graph, const Folders &folders, bool isVerbose,
                      bool useColour) {
  PlanPrinter(out, graph, folders, isVerbose, useColour).print(findings);
}

void writeExplainJson(llvm::raw_ostream &out, ArrayRef<ExplainedFinding> findings,
                      const IncludeGraph &graph) {
  report::JsonWriter::document(out, [&](report::JsonWriter &json) {
    json.object([&] {
      json.number("version", 1);
      json.attributeArray("findings", [&] {
        for (const ExplainedFinding &explained : findings)
          json.object([&] { writeExplainedFinding(json, explained, graph); });
      });
    });
  });
}

} // namespace layerlint
