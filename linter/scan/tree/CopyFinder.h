// Recognises the copies of project headers that a build has written, in its own folder or where git
// ignores them.
//
// The engines read the original in place of such a copy, as if the copy were a symlink. So an
// include of it is judged as one of the original, even if the copy is out of date.
#pragma once

#include "workspace/FileTable.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// For each such file that was looked up, its original, or `NoId` if it is no copy.
using Originals = llvm::DenseMap<NodeId, NodeId>;

/// Safe to share between threads.
class CopyFinder {
public:
  /// Adds each answer to `known`.
  CopyFinder(FileTable &table, const Workspace &workspace, const Listing &listing, Originals &known)
      : table(table), workspace(workspace), listing(listing), known(known) {}

  /// The project file that `file` is a copy of, or else `file`.
  NodeId originalOf(NodeId file);

  /// Decides the known files again. Returns whether any answer differs.
  bool reviseKnown();

private:
  NodeId decide(NodeId file);
  StringRef findOriginal(StringRef copy);
  StringRef read(StringRef path, bool isRecorded);

  FileTable &table;
  const Workspace &workspace;
  const Listing &listing;
  Originals &known;
  std::mutex mutex;
  llvm::DenseMap<NodeId, bool> isWrittenByBuild;
  /// Built on first use: the project's files by base name, the stems of its templates, and the
  /// names of its folders.
  std::optional<llvm::StringMap<SmallVector<StringRef, 1>>> namesakes;
  llvm::StringSet<> templateStems, folderNames;
};

} // namespace layerlint
