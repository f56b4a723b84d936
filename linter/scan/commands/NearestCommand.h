#pragma once

#include "support/Basics.h"

#include <memory>

namespace clang::tooling {
class CompilationDatabase;
} // namespace clang::tooling

namespace layerlint {

/// Picks the built file whose flags best suit an unbuilt one, as clangd and clang-tidy do.
class NearestCommand {
public:
  /// `builtFiles` is not empty.
  explicit NearestCommand(ArrayRef<std::string> builtFiles);
  ~NearestCommand();

  /// An index into `builtFiles`. Safe to call from several threads.
  uint32_t find(StringRef file) const;

private:
  std::unique_ptr<clang::tooling::CompilationDatabase> database;
};

} // namespace layerlint
