#include "fix/Fix.h"

#include "fix/edit/FileChange.h"
#include "report/DiagnosticPrinter.h"
#include "report/PathFormatter.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {

void writeFixDiff(llvm::raw_ostream &out, const FixPlan &plan, StringRef root) {
  for (const FileChange &change : plan.changes)
    out << unifiedDiff(relativePath(root, change.path), change.before, change.after);
}

std::string renderFixReasons(const FixPlan &plan, const Folders &folders, bool useColour) {
  const report::PathFormatter paths(folders.root, folders.current);
  std::string text;
  llvm::raw_string_ostream out(text);
  report::DiagnosticPrinter printer(out, useColour);
  for (const auto &[file, line, reason] :
       llvm::concat<const LineOutcome>(plan.lines, plan.keptStyle))
    if (!reason.empty())
      printer.headline(paths.formatLocation(file, line), "kept", reason);
  for (const Problem &note : plan.notes) {
    printer.headline(note.file.empty() ? "" : paths.format(note.file), "warning", note.cause);
    if (!note.help.empty())
      printer.detail("help", note.help);
  }
  return text;
}

std::string summarizeFix(const FixPlan &plan, const Folders &folders, bool isDryRun) {
  const size_t styleFindings = plan.repairedStyle + plan.keptStyle.size();
  if (plan.lines.empty() && styleFindings == 0)
    return "there is no finding on an #include line to fix";
  const size_t removed =
      llvm::count_if(plan.lines, [](const LineOutcome &line) { return line.reason.empty(); });
  Strings parts;
  if (!plan.lines.empty())
    parts.push_back((isDryRun ? "would remove " : "removed ") + std::to_string(removed) + " of " +
                    counted(plan.lines.size(), "line"));
  if (styleFindings > 0)
    parts.push_back((isDryRun ? "would repair " : "repaired ") +
                    std::to_string(plan.repairedStyle) + " of " +
                    counted(styleFindings, "style finding"));
  const std::string counts = listed(parts);
  if (plan.changes.empty())
    return counts + "; no file was changed";
  if (isDryRun)
    return counts + " by changing " + counted(plan.changes.size(), "file") +
           "; nothing was written";

  const report::PathFormatter paths(folders.root, folders.current);
  Strings names;
  for (const FileChange &change : plan.changes)
    names.push_back(paths.format(change.path));
  constexpr size_t MostNames = 5;
  return counts + "; wrote " + listed(names, MostNames);
}

} // namespace layerlint
