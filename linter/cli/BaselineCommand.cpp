// `layerlint baseline`: updates the baseline file, and says what changed in it.
#include "baseline/BaselineUpdate.h"
#include "baseline/ProjectBaseline.h"
#include "cli/Commands.h"
#include "support/Words.h"

namespace layerlint {
namespace {

std::string countEntries(size_t count) { return counted(count, "entry", "entries"); }

/// "ui/a.h -> db/d.h, reached from ui/a.cpp [rule]"
std::string describeEntry(const FindingKey &key, const FindingExtent &entry) {
  std::string text = key.describe();
  const ArrayRef<std::string> sources = entry.sources.names();
  if (!entry.sources.contains(OwnFile))
    text += ", reached from " + listed(sources, 2);
  if (entry.count != 0)
    text += ", with " + counted(entry.count, "file");
  return printable(text + " [" + key.rule + "]");
}

/// A heading such as "Added 2 entries:", then the entries. Nothing if there are none.
std::string listEntries(StringRef verb, const Baseline &entries, StringRef why, size_t most) {
  if (entries.empty())
    return "";
  std::string text = (verb + " " + countEntries(entries.size()) + why + ":\n").str();
  size_t shown = 0;
  for (const auto &[key, entry] : entries) {
    if (shown++ == most)
      return text + "  and " + counted(entries.size() - most, "more", "more") +
             ", which --verbose lists\n";
    text += "  " + describeEntry(key, entry) + "\n";
  }
  return text;
}

std::string describeUpdate(const BaselineUpdate &update, const std::string &file, bool isVerbose) {
  const size_t most = isVerbose ? SIZE_MAX : 10;
  std::string text;
  if (update.wasUnreadable)
    text += "Replaced " + file + ", which could not be read.\n";
  if (update.hadConflict)
    text += "Kept both sides of the merge conflict in " + file + ".\n";
  if (update.wasUpgraded)
    text += "Upgraded " + file + " to format " + std::to_string(BaselineVersion) +
            ", which older releases cannot read.\n";
  if (update.renamedFiles != 0)
    text += "Wrote the new name of " + counted(update.renamedFiles, "renamed file") + ".\n";
  text += listEntries("Removed", update.pruning.removed, "", most);
  text += listEntries("Lowered the count of", update.pruning.lowered, "", most);
  text += listEntries("Kept", update.pruning.keptUnseen,
                      " that this run cannot check, but another build may need", most);
  text += listEntries("Added", update.added, "", most);
  if (update.added.empty() && update.pruning.removed.empty() && update.pruning.lowered.empty())
    text += "Nothing was added or removed. ";
  text += file + " has " + countEntries(update.entries) + ".";
  if (!update.added.empty())
    text += " Commit it: from now on, only new findings fail.";
  if (update.leavesFindingsOut)
    text += "\nNew findings were not added; `layerlint check` shows them.";
  return text + "\n";
}

} // namespace

Expected<ExitCode> runBaseline(Invocation &invocation) {
  Expected<std::unique_ptr<Project>> project =
      Project::open(invocation.options, {},
                    [](const Project &faulty) { return loadBaseline(faulty).takeError(); });
  if (!project)
    return project.takeError();
  Expected<BaselineUpdate> update = updateBaseline(**project, invocation.arguments.prunes);
  if (!update)
    return update.takeError();
  invocation.printProblems(update->coverage);
  if (!update->coverage.isComplete()) {
    invocation.terminal.printNote("the baseline was not written, as the run is incomplete");
    return ExitCode::Incomplete;
  }
  const std::string file = invocation.displayPath((*project)->baselinePath());
  if (Error error =
          invocation.terminal.print(describeUpdate(*update, file, invocation.arguments.isVerbose)))
    return error;
  return ExitCode::Clean;
}

} // namespace layerlint
