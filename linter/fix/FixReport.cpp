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
  for (const Problem &kept : llvm::concat<const Problem>(plan.removals.kept, plan.style.kept))
    printer.headline(paths.formatLocation(kept.file, kept.line), "kept", kept.cause);
  for (const Problem &note : plan.notes) {
    printer.headline(note.file.empty() ? "" : paths.format(note.file), "warning", note.cause);
    if (!note.help.empty())
      printer.detail("help", note.help);
  }
  return text;
}

std::string summarizeFix(const FixPlan &plan, const Folders &folders, bool isDryRun) {
  Strings parts;
  auto add = [&](StringRef verb, const FixPlan::Outcome &outcome, StringRef noun) {
    if (outcome.total() > 0)
      parts.push_back((verb + Twine(outcome.done) + " of " + counted(outcome.total(), noun)).str());
  };
  add(isDryRun ? "would remove " : "removed ", plan.removals, "line");
  add(isDryRun ? "would repair " : "repaired ", plan.style, "style finding");
  if (parts.empty())
    return "there is no finding on an #include line to fix";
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
