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
  void use(const Toolchain &toolchain, const CompileOptions &options);

  /// Looks in `folder`, the including file's own, which is the first step for a quoted name.
  FoundHeader beside(NodeId folder, NameId header) {
    return findIn(folder, recordOf(header), header);
  }

  /// Looks along the search path, from its start or from the folder after `previousIndex`.
  FoundHeader search(NameId header, uint32_t previousIndex = NoId) {
    if (const NameRecord &name = recordOf(header);
        previousIndex == NoId && name.searchPath == searchPath)
      return name.alongPath;
    return findAlongPath(header, previousIndex);
  }

  /// Asks the processor to load what a later lookup of `header` will need.
  void prefetch(NameId header) const {
    if (header < names.size())
      __builtin_prefetch(&names[header]);
  }

private:
  /// A header name's first and last segment, and its last results, which save hashing in most of
  /// the millions of lookups. It fills one cache line.
  struct alignas(64) NameRecord {
    NameId first = NoId;
    NameId last = NoId;
    bool isAngled = false;
    bool isAbsolute = false;
    /// The last folder that lacked the header, and the last that had it, as `found`.
    NodeId missingIn = NoId;
    NodeId foundIn = NoId;
    FoundHeader found;
    uint32_t searchPath = NoId;
    FoundHeader alongPath;
  };

  NameRecord &recordOf(NameId header) {
    return header < names.size() && names[header].first != NoId ? names[header] : addRecord(header);
  }
  /// Finds nothing for an absolute name.
  FoundHeader findIn(NodeId folder, NameRecord &name, NameId header) {
    if (name.missingIn == folder)
      return {.baseName = name.last};
    return name.foundIn == folder ? name.found : askTree(folder, name, header);
  }

  void readSearchPath();
  std::string spellingOf(NameId header) const;
  NameRecord &addRecord(NameId header);
  FoundHeader askTree(NodeId folder, NameRecord &name, NameId header);
  FoundHeader findAlongPath(NameId header, uint32_t previousIndex);
  FoundHeader searchFolders(NameId header, uint32_t previousIndex);
  FoundHeader askClang(NameId header, uint32_t previousIndex);

  SourceTree &tree;
  std::unique_ptr<clang::FileManager> files;
  bool acceptsBackslashes = false;

  /// The current search path: a number that is new for each, its hash, and Clang's header search.
  uint32_t searchPath = 0;
  uint64_t searchHash = 0;
  std::unique_ptr<PreprocessorSession> session;
  /// Its folders in Clang's order. Unset if it has a header map or a framework.
  std::optional<std::vector<NodeId>> folders;
  uint32_t firstAngledFolder = 0;
  /// Its results for `#include_next`, by header name and previous index.
  llvm::DenseMap<std::pair<NameId, uint32_t>, FoundHeader> nextResults;

  /// By header name.
  std::vector<NameRecord> names;
  /// Whether a folder has an entry of some name, for the pairs that this thread asked for lately.
  llvm::DenseMap<std::pair<NodeId, NameId>, bool> hasEntry;
};

} // namespace layerlint
