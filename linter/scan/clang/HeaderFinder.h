// Resolves header names as Clang's preprocessor would, and caches each result.
#pragma once

#include "scan/clang/Toolchain.h"

namespace clang {
class FileManager;
} // namespace clang

namespace layerlint {

class PreprocessorSession;

/// The result of looking up one header name.
struct FoundHeader {
  /// `NoId` if there is no such file.
  NodeId file = NoId;
  /// The folder that the name led to. It differs from the file's own if the file is a symlink.
  NodeId folder = NoId;
  /// The index of the search folder that held the header. An `#include_next` in the header
  /// continues after it.
  uint32_t searchIndex = NoId;
  /// The last segment of the header's name. A new file can change the result only if it has this
  /// name.
  NameId baseName = 0;
};

/// Finds the file that an `#include` names. A header name here is the opening quote or bracket
/// followed by the spelling, as in `<sys/stat.h`. One finder serves one thread.
class HeaderFinder {
public:
  explicit HeaderFinder(SourceTree &tree);
  ~HeaderFinder();

  /// Selects the search path for the calls that follow.
  void use(const Toolchain &nextToolchain, const CompileOptions &nextOptions);

  /// Looks in `folder`, the including file's own, which is the first step for a quoted name.
  FoundHeader beside(NodeId folder, NameId header) {
    if (header < lastBeside.size() && lastBeside[header].scope == folder)
      return lastBeside[header].found;
    return findBeside(folder, header);
  }

  /// Looks along the search path, from its start or from the folder after `previousIndex`.
  FoundHeader search(NameId header, uint32_t previousIndex = NoId) {
    if (previousIndex == NoId && header < lastSearch.size() &&
        lastSearch[header].scope == current->number)
      return lastSearch[header].found;
    return findAlongPath(header, previousIndex);
  }

private:
  /// The last result for a header name. It saves hashing in most of the millions of lookups.
  struct LastLookup {
    /// The folder or the number of the search path that the result is for.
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
  const CompileOptions *compileOptions = nullptr;
  bool acceptsBackslashes = false;
  /// Clang's header search for `current`. It is created on the first lookup that is not cached.
  std::unique_ptr<PreprocessorSession> session;
  std::map<uint64_t, SearchPath> searchPaths;
  SearchPath *current = nullptr;
  uint32_t pathsUsed = 0;
  size_t resultCount = 0;
  std::vector<LastLookup> lastBeside, lastSearch;
  llvm::DenseMap<std::pair<NodeId, NameId>, FoundHeader> besideResults;
};

} // namespace layerlint
