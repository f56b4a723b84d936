#pragma once

#include "support/Basics.h"

#include <llvm/ADT/StringMap.h>

#include <memory>
#include <mutex>

namespace clang::tooling {
class CompilationDatabase;
} // namespace clang::tooling

namespace layerlint {

/// Picks the built file whose flags best suit an unbuilt one, as clangd and clang-tidy do.
class NearestCommand {
public:
  /// `builtFiles` is not empty. `optionIds` has a number for each built file, and files with the
  /// same options have the same number.
  NearestCommand(ArrayRef<std::string> builtFiles, ArrayRef<uint32_t> optionIds);
  ~NearestCommand();

  /// The index in `builtFiles` of the file that Clang chooses, or of one with the same options.
  /// Safe to call from several threads.
  uint32_t find(StringRef file);

private:
  bool isPrefixOfBuiltName(StringRef file) const;
  bool suitsWholeFolder(uint32_t chosen, StringRef folder) const;

  std::unique_ptr<clang::tooling::CompilationDatabase> database;
  /// The built files' paths, each with its index, and their stems. Both lists are sorted, and in
  /// lower case because Clang ignores case.
  std::vector<std::pair<std::string, uint32_t>> paths;
  Strings stems;
  std::vector<uint32_t> optionIds;

  std::mutex mutex;
  /// The choices that hold for every file with one folder and extension.
  llvm::StringMap<uint32_t> sharedChoices;
};

} // namespace layerlint
