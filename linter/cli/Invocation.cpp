#include "cli/Invocation.h"

#include "project/Locate.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {

Error Invocation::locate() {
  if (Error error = locateProject(
          {currentFolder, arguments.config, arguments.root, arguments.command == Command::Init},
          options))
    return error;
  for (const std::string &path : arguments.replacedConfigs)
    terminal.printNote("the config " + inQuotes(path) + " is not used, as a later --config " +
                       "replaces it; to apply both, name one under `extends` in the other");
  for (const std::string &path : arguments.builds)
    options.builds.push_back(absolute(path));

  ScanOptions &scan = options.scan;
  scan.engine = arguments.engine;
  scan.jobs = arguments.jobs;
  scan.onProgress = [this](StringRef what, size_t done, size_t total) {
    terminal.showProgress(what, done, total);
  };
  if (!arguments.skipsCache)
    scan.cacheFolder = arguments.cacheFolder ? Snapshot().realPath(absolute(*arguments.cacheFolder))
                                             : joinPath(options.root, CacheFolderName);
  return Error::success();
}

void Invocation::printStatistics(const ScanStatistics &statistics) const {
  if (!arguments.isVerbose)
    return;
  size_t fallbacks = 0;
  for (const auto &[reason, count] : statistics.fallbacks)
    fallbacks += count;
  terminal.printNote("scanned " + Twine(statistics.units - statistics.reused) + " of " +
                     Twine(statistics.units) + " units; " + Twine(fallbacks) +
                     " fell back to the reference engine");
  for (const auto &[reason, count] : statistics.fallbacks)
    terminal.printNote("  " + counted(count, "unit") + ": " + reason);
  for (const std::string &note : statistics.cacheNotes)
    terminal.printNote(note);
}

void Invocation::printProblems(const Coverage &coverage) const {
  terminal.printError(
      renderProblems(coverage, folders(), arguments.isVerbose, terminal.coloursErrors()));
}

Folders Invocation::folders() const {
  const std::optional<Git> git = Git::around(options.root);
  return {options.root, arguments.showsAbsolutePaths ? "" : currentFolder,
          git ? git->top() : options.root};
}

std::string Invocation::absolute(StringRef path) const { return joinPath(currentFolder, path); }

std::string Invocation::displayPath(StringRef path) const {
  return printable(arguments.showsAbsolutePaths ? path.str() : relativePath(currentFolder, path));
}

} // namespace layerlint
