// What Clang's driver makes of a dialect: a target, language options and the system headers.
#pragma once

#include "commands/Profile.h"
#include "scan/tree/SourceTree.h"

#include <map>
#include <memory>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace layerlint {

struct Toolchain {
  uint32_t id = 0;
  /// Null if Clang cannot work with the dialect at all; `notes` then ends with the cause.
  std::shared_ptr<const clang::CompilerInvocation> invocation;
  /// The compiler's own header folders that Clang does not know of. They are searched last.
  Strings ownHeaders;
  /// Where the result departs from the command.
  Strings notes;
};

/// Runs the driver once for each dialect. Safe to share between threads.
class Toolchains {
public:
  explicit Toolchains(SourceTree &tree) : tree(tree) {}

  const Toolchain &get(const Profile &profile);

private:
  SourceTree &tree;
  std::mutex mutex;
  std::map<uint64_t, Toolchain> known;
};

} // namespace layerlint
