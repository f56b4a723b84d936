// Asks Clang's driver what a command's compiler would use: its target, its language options and its
// system headers. The compiler itself is never run.
#pragma once

#include "commands/CompileOptions.h"
#include "scan/tree/SourceTree.h"

#include <map>
#include <memory>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace layerlint {

/// The driver's result for one set of `DriverOptions`.
struct Toolchain {
  /// Distinct for each toolchain of a run.
  uint32_t id = 0;
  /// Null if Clang cannot work with the options at all; `notes` then ends with the cause.
  std::shared_ptr<const clang::CompilerInvocation> invocation;
  /// The compiler's own header folders that Clang does not know of. They are searched last.
  Strings ownHeaders;
  /// Directives that turn Clang's predefined macros into those of the command's compiler.
  std::string ownMacros;
  /// Messages for the user about the parts of the command that could not be followed.
  Strings notes;
};

/// Runs the driver once for each distinct set of `DriverOptions`. Safe to share between threads.
class Toolchains {
public:
  explicit Toolchains(SourceTree &tree) : tree(tree) {}

  const Toolchain &get(const CompileOptions &options);

private:
  SourceTree &tree;
  std::mutex mutex;
  std::map<uint64_t, Toolchain> known;
};

} // namespace layerlint
