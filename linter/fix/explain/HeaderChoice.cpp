#include "fix/explain/Proposal.h"

#include "support/Paths.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <set>

namespace layerlint {
namespace {

/// The file that a name with its quotes or brackets resolves to, among the command's own folders.
FileId resolveHeader(StringRef spelled, FileId includer, const CompileOptions &options,
                     const Codebase &codebase) {
  const StringRef name = spelled.drop_front().drop_back();
  const bool isQuoted = spelled.front() == '"';
  FileId found =
      isQuoted ? codebase.findFile(joinPath(folderOf(codebase.pathOf(includer)), name)) : NoId;
  std::vector<IncludeFolder> folders = options.includeFolders;
  std::ranges::stable_sort(folders, {}, &IncludeFolder::group);
  for (const IncludeFolder &folder : folders)
    if (found == NoId && (isQuoted || folder.group != IncludeFolder::Group::Quoted))
      found = codebase.findFile(joinPath(folder.path, name));
  return found;
}

/// The opening quote or bracket, and the folders that follow it.
StringRef styleOf(StringRef spelled) {
  return spelled.take_front(spelled.contains('/') ? spelled.rfind('/') : 1);
}

/// The names that `header` has from the includer's folder and from each include folder.
std::set<std::string> possibleSpellings(FileId header, FileId includer,
                                        const CompileOptions &options, const Codebase &codebase) {
  const StringRef path = codebase.pathOf(header);
  std::set<std::string> spellings{"\"" + relativePath(folderOf(codebase.pathOf(includer)), path) +
                                  "\""};
  for (const IncludeFolder &folder : options.includeFolders)
    if (const auto below = pathBelow(codebase.project().snapshot().realPath(folder.path), path))
      spellings.insert({("\"" + *below + "\"").str(), ("<" + *below + ">").str()});
  return spellings;
}

} // namespace

bool isFragment(StringRef path) {
  return llvm::is_contained({".inc", ".def", ".inl", ".ipp", ".tpp", ".tcc", ".txx"},
                            extensionOf(path));
}

std::vector<FileId> plainHeadersBehind(FileId start, const IncludeReachability &table,
                                       const Codebase &codebase) {
  llvm::SetVector<FileId, std::vector<FileId>> found;
  found.insert(start);
  for (size_t next = 0; next < found.size(); ++next) {
    // A library is entered only by the headers that the project's own files include.
    const FileId file = found[next];
    if (!codebase.isOwn(file))
      continue;
    for (const ast::TextStep &step : codebase.sourceTextOf(file).steps) {
      const ast::Inclusion *line = table.find({file, step.line});
      if (line == nullptr || !step.isPlain() || line->isInsideDeclaration)
        continue;
      const StringRef path = codebase.pathOf(line->target);
      if (!codebase.isInProject(line->target) ||
          (!isFragment(path) && !codebase.sourceTextOf(line->target).isPrivate))
        found.insert(line->target);
    }
  }
  return found.takeVector();
}

FileId publicHeaderOf(FileId provider, const Need &need, ArrayRef<FileId> plain, const Edits &edits,
                      const Codebase &codebase) {
  std::optional<std::tuple<bool, bool, size_t, StringRef, FileId>> best;
  auto consider = [&](FileId header, bool isStandard, bool isPlain) {
    // A second include of a header without a guard would define its content again.
    if (codebase.isInProject(header) && !codebase.sourceTextOf(header).isGuarded)
      return;
    const Reach behind = need.table->reachOf(header, edits);
    const std::tuple rank(!isStandard, !isPlain, header == provider ? 0 : 1 + behind.size(),
                          codebase.pathOf(header), header);
    if ((header == provider || behind.contains(provider)) && (!best || rank < *best))
      best = rank;
  };
  if (llvm::is_contained(plain, provider) && codebase.isInProject(provider))
    consider(provider, false, true);
  for (const FileId header : best ? ArrayRef<FileId>() : plain)
    consider(header, false, true);
  // The standard header of a symbol is right in every build that got the symbol from a library.
  if (best && !codebase.isInProject(std::get<4>(*best)))
    for (const ast::Inclusion &line : need.table->all())
      if (llvm::is_contained(need.use->standardHeaders, line.header))
        consider(line.target, true, llvm::is_contained(plain, line.target));
  return best ? std::get<4>(*best) : NoId;
}

std::string spellHeader(FileId header, FileId includer, const IncludeReachability &table,
                        const Codebase &codebase) {
  std::map<uint64_t, const CompileOptions *> searchPaths;
  for (const TranslationUnit *command : codebase.commandsReading(includer))
    searchPaths.emplace(codebase.optionsOf(*command).searchHash, &codebase.optionsOf(*command));

  std::map<std::string, size_t> timesWritten;
  for (const ast::Inclusion &line : table.all())
    if (line.target == header)
      ++timesWritten[line.header];
  for (const CompileOptions *options : llvm::make_second_range(searchPaths))
    for (const std::string &spelled : possibleSpellings(header, includer, *options, codebase))
      timesWritten.try_emplace(spelled, 0);
  assert(!timesWritten.empty() && "the header was chosen from the table's targets");

  auto merit = [&](const std::pair<const std::string, size_t> &candidate) {
    const StringRef spelled = candidate.first;
    // Only the toolchain knows the folders of system headers, so their brackets are trusted.
    const bool isSystem = spelled.front() == '<' && candidate.second > 0 &&
                          !codebase.project().workspace().nameOf(codebase.pathOf(header));
    const auto resolved = llvm::count_if(searchPaths, [&](const auto &entry) {
      return isSystem || resolveHeader(spelled, includer, *entry.second, codebase) == header;
    });
    const auto alike = llvm::count_if(table.all(), [&](const ast::Inclusion &line) {
      return line.at.file == includer && styleOf(line.header) == styleOf(spelled) &&
             folderOf(codebase.pathOf(line.target)) == folderOf(codebase.pathOf(header));
    });
    const auto inSameStyle = llvm::count_if(table.all(), [&](const ast::Inclusion &line) {
      return spelled.contains('/') && styleOf(line.header) == styleOf(spelled);
    });
    return std::tuple(resolved, alike > 0, candidate.second, !spelled.contains("../"), inSameStyle);
  };
  return std::ranges::max_element(timesWritten, {}, merit)->first;
}

} // namespace layerlint
