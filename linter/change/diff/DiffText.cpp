#include "change/diff/DiffFormats.h"
#include "change/diff/DiffWording.h"
#include "report/DiagnosticPrinter.h"
#include "report/PathFormatter.h"
#include "report/RunSummary.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

using report::TextStyle;

/// Prints the lines of one side of a diff, each marked with + or -.
class DiffSidePrinter {
public:
  DiffSidePrinter(report::DiagnosticPrinter &printer, const Folders &folders, const DiffSide &side,
                  bool isAdded, bool listsAll)
      : printer(printer), paths(folders.root, folders.current), graph(side.scan.graph),
        excerpt(side, listsAll), isAdded(isAdded), listsAll(listsAll) {}

  void printDependencies() {
    for (const ChangedDependency *dependency : excerpt.dependencies) {
      startLine().write(dependency->from + " -> " + dependency->to, TextStyle::Bold);
      printer.write(": " + counted(dependency->lines.size(), "line"));
      if (dependency->findings != 0)
        printer.write(", " + counted(dependency->findings, "finding"));
      printer.endLine();
      for (const EdgeId id : ArrayRef(dependency->lines).take_front(listsAll ? SIZE_MAX : 1)) {
        const Edge &edge = graph.edge(id);
        printDetail(paths.formatLocation(graph.file(edge.from).name, edge.line) +
                    (isAdded ? " includes " : " included ") +
                    paths.format(graph.file(edge.to).name));
      }
    }
    printOthers(excerpt.otherDependencies);
  }

  void printFindings() {
    for (const Finding *finding : excerpt.findings) {
      startLine().write(paths.formatLocation(finding->file, finding->line) + ": ", TextStyle::Bold);
      printer.write(report::severityOf(*finding) + ": " + finding->message);
      printer.write(" [" + finding->rule + "]", TextStyle::Dim).endLine();
      for (const std::string &note : finding->notes)
        printDetail(note);
    }
    printOthers(excerpt.otherFindings);
  }

private:
  report::DiagnosticPrinter &startLine() {
    return printer.write(isAdded ? "  + " : "  - ",
                         isAdded ? TextStyle::Warning : TextStyle::Success);
  }

  void printDetail(const std::string &text) {
    printer.write("      " + text, TextStyle::Dim).endLine();
  }

  void printOthers(const std::string &others) {
    if (!others.empty())
      startLine().write(others).endLine();
  }

  report::DiagnosticPrinter &printer;
  const report::PathFormatter paths;
  const IncludeGraph &graph;
  const DiffExcerpt excerpt;
  const bool isAdded, listsAll;
};

} // namespace

std::string renderDiffText(const RevisionDiff &diff, const Folders &folders, bool listsAll,
                           bool useColour) {
  std::string text;
  llvm::raw_string_ostream out(text);
  report::DiagnosticPrinter printer(out, useColour);
  DiffSidePrinter added(printer, folders, diff.added, /*isAdded=*/true, listsAll);
  DiffSidePrinter removed(printer, folders, diff.removed, /*isAdded=*/false, listsAll);
  auto printHeading = [&](const std::string &heading) {
    printer.blankLine();
    printer.write(heading, TextStyle::Bold).endLine();
  };

  printer.write("Changes since " + describeBase(diff)).endLine();
  printHeading(summarizeDependencies(diff));
  added.printDependencies();
  removed.printDependencies();
  printHeading(summarizeFindings(diff));
  added.printFindings();
  removed.printFindings();
  printHeading(summarizeBaseline(diff));
  const report::PathFormatter paths(folders.root, folders.current);
  if (const Growth::Cause *cause = mainCauseOfCost(diff))
    printHeading(summarizeCost(diff) + ", most of all for " +
                 printable(paths.formatLocation(cause->file, cause->line)));
  else if (diff.cost.before != 0)
    printHeading(summarizeCost(diff));
  for (const std::string &warning : warnOfGaps(diff)) {
    printer.blankLine();
    printer.write(warning, TextStyle::Warning).endLine();
  }
  return text;
}

} // namespace layerlint
