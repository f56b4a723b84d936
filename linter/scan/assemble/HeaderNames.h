// Decides which file of the graph an `#include` leads to, and what that file is called.
//
// A name depends on the code, and not on whether the tree has been built or where a header happens
// to be found. Symlinks, letter case and copies were settled when the engines looked the header up.
#pragma once

#include "scan/assemble/GraphAssembler.h"
#include "scan/assemble/Resolutions.h"
#include "scan/assemble/UnitAssembler.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>

namespace layerlint {

struct NamedTarget {
  FileId file;
  /// See `Edge::otherName` and `Edge::isToCopy`.
  std::string otherName;
  bool isCopy = false;
};

/// Adds the files to the builder as they are asked for.
class HeaderNames {
public:
  HeaderNames(const GraphInput &input, const ResolutionsByFile &resolutions, GraphBuilder &builder,
              BuilderIds &ids);

  /// For a file of the project or a build folder.
  FileId fileOf(NodeId node) {
    return ids.record.fileIds[node] != NoId ? ids.record.fileIds[node] : addFile(node);
  }
  bool isListed(NodeId node) const { return listed.test(node); }
  /// `spelling` is what an outside header is to be called.
  NamedTarget ofFound(const ResolvedInclude &resolved, StringRef spelling);
  /// The path that a header which is not found would have, or else its spelling.
  FileId ofMissing(const ResolvedInclude &resolved);

  /// Whether the build wrote the file, and it holds nothing but `#include` lines.
  bool isWrapper(NodeId file) const;

  /// Each outside header that has been named so far, with the real file behind it. One real file
  /// can have several spellings, and one spelling can mean several files.
  const llvm::SetVector<std::pair<FileId, NodeId>> &outsideFiles() const { return outside; }

private:
  FileId addFile(NodeId node);
  NodeId forwardedBy(NodeId file) const;
  std::optional<std::string> nameWhileMissing(const ResolvedInclude &resolved, std::string &path);
  void addAliases(FileId header, StringRef spelling, StringRef path);
  NamedTarget withNameOfCopy(const ResolvedInclude &resolved, StringRef spelling);

  const ScanState &state;
  const SourceTree &tree;
  FileClassifier &classifier;
  HeaderGuesser &guesser;
  const ResolutionsByFile &resolutions;
  GraphBuilder &builder;
  BuilderIds &ids;
  /// The file of kind `Outside` for each spelling.
  llvm::StringMap<FileId> leaves;
  llvm::SetVector<std::pair<FileId, NodeId>> outside;
  /// The excluded files whose aliases have been added.
  SparseSet hasAliases;
  llvm::BitVector listed;
  /// For each project file, its copies in build folders.
  llvm::DenseMap<NodeId, SmallVector<NodeId, 1>> copies;
};

} // namespace layerlint
