// Resolves header names as Clang's preprocessor would, remembering each answer.
#pragma once

#include "scan/clang/Toolchain.h"

namespace clang {
class FileManager;
} // namespace clang

namespace layerlint {

class PreprocessorSession;

struct FoundHeader {
  /// `NoId` if there is no such file.
  NodeId file = NoId;
  /// The folder that the name led to. It differs from the file's own if the file is a symlink.
  NodeId folder = NoId;
  /// The position in the search path, where `#include_next` goes on from.
  uint32_t searchIndex = NoId;
  /// The last segment of the name: a new file can only change the answer if it is called this.
  NameId baseName = 0;
};

/// Header names are the opening quote or bracket, then the spelling. One finder serves one thread.
class HeaderFinder {
public:
  explicit HeaderFinder(SourceTree &tree);
  ~HeaderFinder();

  /// Selects the search path for the calls that follow.
  void use(const Toolchain &toolchain, const CompileOptions &profile);

  /// The first step for a quoted name.
  FoundHeader beside(NodeId folder, NameId header) {
    if (header < lastBeside.size() && lastBeside[header].scope == folder)
      return lastBeside[header].found;
    return findBeside(folder, header);
  }

  /// Along the search path: from its start for this kind of name, or from after `previousIndex`.
  FoundHeader search(NameId header, uint32_t previousIndex = NoId) {
    if (previousIndex == NoId && header < lastSearch.size() &&
        lastSearch[header].scope == current->number)
      return lastSearch[header].found;
    return findAlongPath(header, previousIndex);
  }

private:
  /// The last answer for a name, which saves hashing in most of the millions of lookups.
  struct LastLookup {
    /// The folder, or the number of the search path.
    uint32_t scope = NoId;
    FoundHeader found;
  };
  struct SearchPath {
    uint32_t number = NoId;
    llvm::DenseMap<std::pair<NameId, uint32_t>, FoundHeader> results;
  };

  std::string spellingOf(NameId header) const;
  FoundHeader remember(std::vector<LastLookup> &recent, NameId header, LastLookup result);
  FoundHeader findBeside(NodeId folder, NameId header);
  FoundHeader findAlongPath(NameId header, uint32_t previousIndex);
  FoundHeader askClang(NameId header, uint32_t previousIndex);

  SourceTree &tree;
  std::unique_ptr<clang::FileManager> files;
  const Toolchain *toolchain = nullptr;
  const CompileOptions *profile = nullptr;
  bool acceptsBackslashes = false;
  /// Made on the first question that `current` cannot answer.
  std::unique_ptr<PreprocessorSession> session;
  std::map<uint64_t, SearchPath> searchPaths;
  SearchPath *current = nullptr;
  uint32_t pathsUsed = 0;
  size_t resultCount = 0;
  std::vector<LastLookup> lastBeside, lastSearch;
  llvm::DenseMap<std::pair<NodeId, NameId>, FoundHeader> besideResults;
};

} // namespace layerlint
