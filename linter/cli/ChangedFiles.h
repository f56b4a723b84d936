// `check FILE...`, `--staged` and `--since`. Every rule still runs on the whole graph, since a
// header can break a file that has not changed; the change decides which findings are shown.
#pragma once

#include "cli/Invocation.h"
#include "workspace/Git.h"

namespace layerlint {

class ChangedFiles {
public:
  /// For `--staged`, also makes the workspace show git's index, so call it before reading anything.
  static Expected<ChangedFiles> collect(Invocation &invocation);

  /// For `--staged`: takes files that are not in the index out of view. It needs the config, to
  /// spare the build folders.
  Error hideUntracked(Invocation &invocation) const;

  /// For `--staged`: a baseline that was not added to git excuses nothing, as CI will not have it.
  /// While the config is not added either, both are being tried out, and both count.
  void hideUntrackedBaseline(Invocation &invocation) const;

  /// One bit for each file; empty on a full run.
  llvm::BitVector bitsFor(const Workspace &workspace, const IncludeGraph &graph) const;

  /// Why every finding has to be shown all the same, if so. `inputs` are the files that the result
  /// depends on besides the code, and the folders that maps were looked for in.
  std::optional<std::string> reasonForFullRun(const Invocation &invocation,
                                              ArrayRef<std::string> inputs) const;

  bool isGiven() const { return changes.has_value(); }

private:
  std::optional<Changes> changes;
  Strings untracked;
};

} // namespace layerlint
