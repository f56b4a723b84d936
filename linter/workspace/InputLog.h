// A record of all that a run has learnt from outside the process. A later run that would learn the
// same has the same result.
#pragma once

#include "support/System.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <map>
#include <mutex>

namespace layerlint {

/// What a run saw at one path.
struct PathInput {
  Entry entry;
  /// The path is a folder whose names were read, so its status matters and not only its kind.
  bool isListed = false;
};

/// One git command that a run started, and a hash of what git answered.
struct GitInput {
  /// The top of the work tree.
  std::string top;
  Strings arguments;
  std::string input;
  uint64_t answerHash = 0;
};

/// A `Snapshot` that has a log fills it, and so does a `Git` that was found through that snapshot.
/// The `add` functions are safe from any thread.
struct InputLog {
  /// If a path is added twice, the entry that was seen first is kept.
  void addPath(StringRef path, PathInput input) {
    const std::scoped_lock lock(mutex);
    paths.try_emplace(path, input).first->second.isListed |= input.isListed;
  }
  bool hasPath(StringRef path) {
    const std::scoped_lock lock(mutex);
    return paths.contains(path);
  }
  void addGitCommand(GitInput command) {
    const std::scoped_lock lock(mutex);
    gitCommands.push_back(std::move(command));
  }
  void addVariable(StringRef name, const std::optional<std::string> &value) {
    const std::scoped_lock lock(mutex);
    variables.try_emplace(name.str(), value);
  }

  llvm::StringMap<PathInput, llvm::BumpPtrAllocator> paths;
  std::vector<GitInput> gitCommands;
  /// The environment variables that were read.
  std::map<std::string, std::optional<std::string>> variables;
  std::mutex mutex;
};

} // namespace layerlint
