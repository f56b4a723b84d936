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
  /// `builtFiles` is not empty. `flagSets` has a number for each, the same for the same flags.
  NearestCommand(ArrayRef<std::string> builtFiles, ArrayRef<uint32_t> flagSets);
  ~NearestCommand();

  /// An index into `builtFiles`: Clang's choice, or a file with the same flags. Safe to call from
  /// several threads.
  uint32_t find(StringRef file);

private:
  bool hasNamesake(StringRef file) const;
  bool sharesFlagsWithAllBelow(uint32_t chosen, StringRef folder) const;

  std::unique_ptr<clang::tooling::CompilationDatabase> database;
  /// In lower case, as Clang compares them, and sorted.
  std::vector<std::pair<std::string, uint32_t>> paths;
  Strings stems;
  std::vector<uint32_t> flagSetOf;

  std::mutex mutex;
  /// By folder and extension.
  llvm::StringMap<uint32_t> sharedChoices;
};

} // namespace layerlint
