#include "scan/tree/CopyFinder.h"

#include "scan/directives/Characters.h"
#include "scan/directives/IncludeOutline.h"
#include "support/Encoding.h"
#include "support/FileTypes.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace layerlint {
namespace {

/// How many segments at the end of the two paths are the same.
size_t countSharedSegments(StringRef first, StringRef second) {
  const auto ending = llvm::reverse(first);
  return std::count(ending.begin(), std::ranges::mismatch(ending, llvm::reverse(second)).in1, '/');
}

/// Whether the file lies where CMake or vcpkg puts another project's sources.
bool isDownloaded(StringRef path) {
  return path.contains("/_deps/") || path.contains("-prefix/") ||
         path.contains("/vcpkg_installed/");
}

/// Whether the text has what `configure_file` replaces.
bool hasPlaceholders(StringRef text) {
  static const llvm::Regex Placeholder("^ *# *(cmakedefine|mesondefine|.*@[A-Za-z0-9_]+@)",
                                       llvm::Regex::Newline);
  return (text.contains('@') || text.contains("cmakedefine") || text.contains("mesondefine")) &&
         Placeholder.match(text);
}

/// Whether the file at `path` includes another file of its name, as a wrapper of that file does.
bool includesNamesake(StringRef path, std::string text) {
  normalizeSource(text);
  const ScannedDirectives scanned = scanDirectives(text);
  return llvm::any_of(scanned.directives, [&](const Directive &directive) {
    const StringRef spelling = literalHeader(scanned.textOf(directive)).value_or("<").drop_front();
    return isInclude(directive.kind) && baseName(spelling) == baseName(path) &&
           (directive.kind == DirectiveKind::IncludeNext || !endsWithPath(path, spelling));
  });
}

/// Whether the texts share at least half of their words. Lines of comments and the names of
/// directives do not count, since a licence or a `#pragma once` makes any two short files alike.
bool areSimilar(StringRef first, StringRef second) {
  llvm::StringMap<unsigned> seenIn;
  for (const auto [index, text] : llvm::enumerate(std::array{first, second})) {
    for (StringRef line : llvm::split(text, '\n')) {
      if (line = line.ltrim(); line.consume_front("#"))
        line = line.ltrim().starts_with("pragma") ? "" : line.ltrim().drop_while(llvm::isAlpha);
      if (!line.starts_with("/") && !line.starts_with("*"))
        forEachIdentifier(line, [&](StringRef word) { seenIn[word] |= 1U << index; });
    }
  }
  const size_t shared = llvm::count_if(seenIn, [](const auto &word) { return word.second == 3; });
  return shared != 0 && shared * 2 >= seenIn.size();
}

} // namespace

/// A recorded read makes every edit to the file run the rules again.
StringRef CopyFinder::read(StringRef path, bool isRecorded) {
  const Snapshot &snapshot = isRecorded ? workspace.snapshot() : table.snapshotOf(path);
  return llvm::expectedToOptional(snapshot.read(path, limits::SourceBytes)).value_or("");
}

StringRef CopyFinder::findOriginal(StringRef copy) {
  SmallVector<StringRef, 1> candidates = namesakes->lookup(baseName(copy));
  llvm::erase(candidates, copy);
  if (candidates.empty())
    return {};
  auto closeness = [&](StringRef path) { return countSharedSegments(path, copy); };
  std::ranges::stable_sort(candidates, std::greater(), closeness);
  const StringRef text = read(copy, /*isRecorded=*/true), best = candidates.front();

  // Where a template or a download may be the file's source, only equal content shows a copy. A
  // project may well have a config.h for Windows beside the template of the one that is generated.
  const bool mayBeOutdated =
      (candidates.size() == 1 || closeness(candidates[1]) < closeness(best)) &&
      !templateStems.contains(stemOf(copy)) && !isDownloaded(copy) &&
      !includesNamesake(copy, text.str()) && !hasPlaceholders(read(best, /*isRecorded=*/false));
  // A file that git merely ignores may be another project's, or one that a developer has adapted.
  const bool isGenerated = workspace.isGenerated(copy), hasSameFolder = closeness(best) > 1;
  if (mayBeOutdated && hasSameFolder && isGenerated)
    return best;
  for (const StringRef candidate : candidates)
    if (!text.empty() && read(candidate, /*isRecorded=*/true) == text)
      return candidate;
  // `ui/version.h` is generated for the project's ui/, however much it resembles `db/version.h`.
  const StringRef folder = baseName(folderOf(copy));
  const bool isForOtherFolder = folder != "include" && folderNames.contains(folder) &&
                                !best.contains(("/" + folder + "/").str());
  return mayBeOutdated && (hasSameFolder || (isGenerated && !isForOtherFolder)) &&
                 areSimilar(text, read(best, /*isRecorded=*/true))
             ? best
             : StringRef();
}

NodeId CopyFinder::decide(NodeId file) {
  if (!namesakes) {
    namesakes.emplace();
    for (const std::string &path :
         llvm::concat<const std::string>(listing.files, listing.otherFiles))
      if (isTemplate(path))
        templateStems.insert(stemOf(path));
      else
        (*namesakes)[baseName(path)].push_back(path);
    for (const std::string &folder : listing.folders)
      folderNames.insert(baseName(folder));
  }
  const StringRef original = findOriginal(table[file].path);
  return original.empty() ? NoId : table.find(FileTable::Root, original);
}

NodeId CopyFinder::originalOf(NodeId file) {
  const std::scoped_lock lock(mutex);
  const NodeId folder = table[file].parent;
  const auto [mayBeCopy, isNewFolder] = isWrittenByBuild.try_emplace(folder);
  if (isNewFolder)
    mayBeCopy->second = !workspace.buildFolderOf(table[folder].path).empty() ||
                        workspace.isIgnored(table[folder].path);
  const std::string &path = table[file].path;
  if (!mayBeCopy->second || std::ranges::binary_search(listing.files, path))
    return file;
  const auto [original, isNew] = known.try_emplace(file);
  if (isNew)
    original->second = decide(file);
  return original->second == NoId ? file : original->second;
}

bool CopyFinder::reviseKnown() {
  bool isChanged = false;
  for (const auto &[file, before] : std::exchange(known, Originals()))
    if (table[file].entry.kind == EntryKind::File)
      isChanged |= originalOf(file) != (before == NoId ? file : before);
  return isChanged;
}

} // namespace layerlint
