#include "baseline/ProjectBaseline.h"

#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <map>

namespace layerlint {
namespace {

/// The files that the baseline names and the project lacks. Generated and outside headers are left
/// out, since git knows nothing of them.
Strings missingFilesOf(const Baseline &baseline, const Project &project,
                       const IncludeGraph &graph) {
  const StoredNameIndex index(graph);
  const NameSet named = filesNamedIn(baseline);
  Strings missing;
  for (const std::string &name : named.names())
    if (!name.starts_with('<') && !name.starts_with(BuildPrefix) && !index.find(name) &&
        project.snapshot().kindOf(joinPath(project.options().root, name)) == EntryKind::Absent)
      missing.push_back(name);
  return missing;
}

/// Asks each repository about its own files, since the project's knows nothing of a submodule's.
Expected<Renames> askGitForRenames(ArrayRef<std::string> missing, const Project &project) {
  std::map<std::string, Strings> pathsByRepository;
  for (const std::string &name : missing) {
    std::string path = tidyPath(joinPath(project.options().root, name));
    if (const std::optional<Git> git = Git::around(folderOf(path), project.snapshot()))
      pathsByRepository[git->top()].push_back(std::move(path));
  }
  Renames all;
  const Revision workTree{project.snapshot()};
  for (const auto &[top, paths] : pathsByRepository) {
    const Revision &revision = top == project.revision().repository ? project.revision() : workTree;
    Expected<Renames> renames =
        findRenames(*Git::at(top, project.snapshot()), revision, paths, project.baselinePath());
    if (!renames)
      return renames;
    for (const auto &[oldPath, newPath] : *renames)
      all[oldPath] = newPath;
  }
  return all;
}

/// The id of a subproject's rule starts with the subproject's folder. Returns the id that the rule
/// has if the file `oldName` became `newName` because that folder moved, and otherwise `rule`.
std::string ruleAfterMove(StringRef rule, StringRef oldName, StringRef newName) {
  const StringRef folder = rule.take_front(rule.rfind('/') + 1);
  if (folder.empty() || !oldName.consume_front(folder) || !newName.consume_back(oldName))
    return rule.str();
  return (newName + rule.drop_front(folder.size())).str();
}

/// Gives the entries of each subproject that has moved the new ids of its rules.
Baseline withMovedSubprojects(Baseline baseline, const llvm::StringMap<std::string> &newNames,
                              const Config &config) {
  const NameSet ruleIds(config.ruleIds());
  Baseline moved;
  for (auto next = baseline.begin(); next != baseline.end();) {
    const auto item = next++;
    const auto &[key, entry] = *item;
    const std::string &file = key.isPairOfParts() ? entry.exampleFile : key.file;
    std::string rule = ruleAfterMove(key.rule, file, newNames.lookup(file));
    if (ruleIds.contains(key.rule) || !ruleIds.contains(rule))
      continue;
    auto node = baseline.extract(item);
    node.key().rule = std::move(rule);
    moved.insert(std::move(node));
  }
  return unite(std::move(baseline), moved);
}

Expected<size_t> renameMissingFiles(Baseline &baseline, ArrayRef<std::string> missing,
                                    const Project &project, const Analysis &analysis) {
  Expected<Renames> renames = askGitForRenames(missing, project);
  if (!renames)
    return renames.takeError();
  const llvm::StringMap<std::string> all = storedNamesOf(*renames, project);
  llvm::StringMap<std::string> newNames;
  for (const std::string &name : missing)
    if (const auto found = all.find(name); found != all.end())
      newNames[name] = found->second;
  if (newNames.empty())
    return 0;
  // A finding about a document can name a file that is gone, and its entry has to do so too.
  const Baseline matched = entriesMatchedBy(analysis.scan.graph, analysis.results.findings);
  const Baseline ofOldNames = entriesWhere(baseline, [&](const FindingKey &key, const auto &) {
    return newNames.contains(key.target) && matched.contains(key);
  });
  Baseline renamed = withRenames(subtract(baseline, ofOldNames), newNames, project.config());
  if (subtract(renamed, baseline).empty() && renamed.size() + ofOldNames.size() == baseline.size())
    return 0;
  baseline = unite(std::move(renamed), ofOldNames);
  updatePairsOfParts(baseline, analysis.results.findings);
  return newNames.size();
}

} // namespace

Expected<BaselineFile> loadBaseline(const Project &project) {
  const std::string path = project.baselinePath();
  if (project.snapshot().kindAt(path) != EntryKind::Absent) {
    Expected<std::string> text = project.snapshot().readText(path, limits::BaselineBytes);
    if (!text)
      return text.takeError();
    return parseBaseline(*text, path);
  }
  if (const std::optional<LocatedText> &named = project.config().baseline)
    return errorAt(named->location, "the baseline " + inQuotes(named->text) + " does not exist",
                   "`layerlint baseline` writes it");
  return BaselineFile();
}

Baseline withRenames(Baseline baseline, const llvm::StringMap<std::string> &newNames,
                     const Config &config) {
  return withRenamedFiles(withMovedSubprojects(std::move(baseline), newNames, config), newNames);
}

llvm::StringMap<std::string> storedNamesOf(const Renames &renames, const Project &project) {
  llvm::StringMap<std::string> names;
  for (const auto &[oldPath, newPath] : renames) {
    const std::optional<std::string> oldName = project.workspace().nameOf(oldPath),
                                     newName = project.workspace().nameOf(newPath);
    if (oldName && newName)
      names[storedName(*oldName)] = storedName(*newName);
  }
  return names;
}

Expected<size_t> followRenames(BaselineFile &file, const Project &project,
                               const Analysis &analysis) {
  Baseline &baseline = file.entries = convertOldEntries(file, project.config(), analysis);
  updatePairsOfParts(baseline, analysis.results.findings);
  const Strings missing = missingFilesOf(baseline, project, analysis.scan.graph);
  return renameMissingFiles(baseline, missing, project, analysis);
}

std::vector<Problem> followRenamesIfNeeded(BaselineFile &file, const Project &project,
                                           const Analysis &analysis) {
  if (file.entries.empty())
    return {};
  Baseline &baseline = file.entries = convertOldEntries(file, project.config(), analysis);
  updatePairsOfParts(baseline, analysis.results.findings);
  FindingFilter filter(baseline, &analysis.scan.graph);
  if (llvm::all_of(analysis.results.findings, [&](const Finding &finding) {
        return finding.isAboutSuppression() || filter.covers(finding);
      }))
    return {};
  const Strings missing = missingFilesOf(baseline, project, analysis.scan.graph);
  if (missing.empty())
    return {};

  Expected<size_t> renamed = renameMissingFiles(baseline, missing, project, analysis);
  if (!renamed)
    return {
        {.cause = "the baseline could not follow renamed files: " + causeOf(renamed.takeError())}};
  if (*renamed != 0)
    return {
        {.cause = "the baseline has the old name of " + counted(*renamed, "renamed file"),
         .help = "run `layerlint baseline --prune`, since a shallow clone cannot follow renames"}};
  const std::optional<Git> &git = project.workspace().git();
  if (git && git->isShallow())
    return {{.cause = "the baseline names " + listed(missing, 3) +
                      ", and this shallow clone cannot tell whether that was renamed",
             .help = "run `layerlint baseline --prune` in a full clone"}};
  return {};
}

} // namespace layerlint
