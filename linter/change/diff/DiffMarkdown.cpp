// Writes a diff as GitHub-flavoured Markdown, for a job summary or a comment on a pull request.
#include "change/diff/DiffFormats.h"
#include "change/diff/DiffWording.h"
#include "report/GraphDrawing.h"
#include "report/PathFormatter.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace layerlint {
namespace {

/// Escapes the characters that Markdown, or GitHub's additions to it, would act on.
std::string markdownText(StringRef text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (StringRef("\\`*_[]<>&|~$#@:").contains(c))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// A code span for a table cell. Its fence is longer than any run of backticks in the text.
std::string markdownCode(StringRef text) {
  std::string fence = "`";
  while (text.contains(fence))
    fence += '`';
  const std::string padding = fence.size() > 1 ? " " : "";
  const std::string content = printable(text);
  return fence + padding + llvm::join(llvm::split(content, '|'), "\\|") + padding + fence;
}

class DiffMarkdownWriter {
public:
  DiffMarkdownWriter(const RevisionDiff &diff, const Folders &folders, bool listsAll)
      : diff(diff), paths(folders.root, folders.repository), listsAll(listsAll),
        added(diff.added, listsAll), removed(diff.removed, listsAll) {}

  std::string write() {
    text = "## layerlint: changes since " + markdownText(describeBase(diff)) + "\n";
    for (const std::string &warning : warnOfGaps(diff))
      text += "\n> " + markdownText(warning) + "\n";

    text += "\n### " + summarizeDependencies(diff) + "\n";
    if (!added.dependencies.empty() || !removed.dependencies.empty()) {
      writePicture();
      text += "\n| | Dependency | Lines | Findings | For example |\n|---|---|--:|--:|---|\n";
      writeDependencies("Added", added, diff.added.scan.graph);
      writeDependencies("Removed", removed, diff.removed.scan.graph);
    }
    text += "\n### " + summarizeFindings(diff) + "\n";
    if (!added.findings.empty() || !removed.findings.empty()) {
      text += "\n| | Where | Rule | Finding |\n|---|---|---|---|\n";
      writeFindings("New", added);
      writeFindings("Fixed", removed);
    }
    text += "\n### " + summarizeBaseline(diff) + "\n";
    if (diff.cost.before != 0)
      text += "\n### " + summarizeCost(diff) + "\n";
    if (const Growth::Cause *cause = mainCauseOfCost(diff))
      text += "\nThe largest cause is " +
              markdownCode(paths.formatLocation(cause->file, cause->line)) + ".\n";
    return text;
  }

private:
  /// Arrows differ in their shape as well as their colour, so that either is enough to read them.
  void writePicture() {
    std::map<std::string, std::string> ids;
    std::string nodes, arrows;
    auto idOf = [&](const std::string &name) {
      const auto [found, isNew] = ids.try_emplace(name, "n" + std::to_string(ids.size()));
      if (isNew)
        nodes += "  " + found->second + report::mermaidLabel(name) + "\n";
      return found->second;
    };
    size_t count = 0;
    auto draw = [&](const ChangedDependency &dependency, StringRef arrow, StringRef colour) {
      arrows += "  " + idOf(dependency.from) + " " + arrow.str() + " ";
      arrows += idOf(dependency.to) + "\n  linkStyle " + std::to_string(count++) +
                " stroke:" + colour.str() + "\n";
    };
    // Mermaid refuses a picture with more than 500 arrows.
    constexpr size_t MostArrowsOfASide = 200;
    for (const ChangedDependency *one : ArrayRef(added.dependencies).take_front(MostArrowsOfASide))
      if (one->findings != 0)
        draw(*one, "==>|" + counted(one->findings, "finding") + "|", "#e5484d");
      else
        draw(*one, "-->", "#3b82f6");
    for (const ChangedDependency *one :
         ArrayRef(removed.dependencies).take_front(MostArrowsOfASide))
      draw(*one, "-.->", "#8b949e");
    text += "\n```mermaid\nflowchart LR\n" + nodes + arrows + "```\n\n" +
            "Solid arrows are added, and dotted ones removed. Thick red ones break a rule.\n";
  }

  void writeRow(const Strings &cells) { text += "| " + llvm::join(cells, " | ") + " |\n"; }

  void writeDependencies(const std::string &change, const DiffExcerpt &excerpt,
                         const IncludeGraph &graph) {
    for (const ChangedDependency *dependency : excerpt.dependencies) {
      Strings examples;
      for (const EdgeId id : ArrayRef(dependency->lines).take_front(listsAll ? SIZE_MAX : 1)) {
        const Edge &edge = graph.edge(id);
        examples.push_back(
            markdownCode(paths.formatLocation(graph.file(edge.from).name, edge.line)) + " → " +
            markdownCode(paths.format(graph.file(edge.to).name)));
      }
      writeRow({change, markdownText(dependency->from) + " → " + markdownText(dependency->to),
                std::to_string(dependency->lines.size()),
                dependency->findings == 0 ? "" : std::to_string(dependency->findings),
                llvm::join(examples, "<br>")});
    }
    if (!excerpt.otherDependencies.empty())
      writeRow({change, "", "", "", markdownText(excerpt.otherDependencies)});
  }

  void writeFindings(const std::string &change, const DiffExcerpt &excerpt) {
    for (const Finding *finding : excerpt.findings) {
      std::string description = markdownText(finding->message);
      for (const std::string &note : finding->notes)
        description += "<br>*" + markdownText(note) + "*";
      writeRow({change + (finding->isWarning ? " warning" : ""),
                markdownCode(paths.formatLocation(finding->file, finding->line)),
                markdownText(finding->rule), description});
    }
    if (!excerpt.otherFindings.empty())
      writeRow({change, "", "", markdownText(excerpt.otherFindings)});
  }

  const RevisionDiff &diff;
  const report::PathFormatter paths;
  const bool listsAll;
  const DiffExcerpt added, removed;
  std::string text;
};

} // namespace

std::string renderDiffMarkdown(const RevisionDiff &diff, const Folders &folders, bool listsAll) {
  return DiffMarkdownWriter(diff, folders, listsAll).write();
}

} // namespace layerlint
