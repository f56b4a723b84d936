// Turns database entries into profiles, once for each distinct set of options.
#pragma once

#include "commands/CommandLine.h"
#include "commands/CompileDatabase.h"
#include "commands/Options.h"
#include "scan/tree/SourceTree.h"

#include <map>

namespace layerlint {

/// `extra_flags` and `remove_flags`.
struct FlagEdits {
  Strings added;
  std::vector<llvm::GlobPattern> removed;
};

class ProfileMaker {
public:
  ProfileMaker(SourceTree &tree, const FlagEdits &edits) : tree(tree), edits(edits) {}

  /// Notes which header an entry precompiles, if any. Show it every entry before making profiles.
  void learnPrecompiledHeader(const DatabaseEntry &entry);

  /// The absolute path of an entry's source.
  std::string sourceOf(const DatabaseEntry &entry);

  /// Null if the entry is in a language that Clang does not preprocess.
  Expected<const Profile *> make(DatabaseEntry entry);

  /// `profile`, for a file that may be in another language.
  const Profile &transfer(const Profile &profile, StringRef file);

  const Strings &responseFiles() const { return filesRead; }

private:
  const Profile *build(const CommandLine &command, StringRef file);
  std::string forcedIncludes(const KeptOptions &kept, const OptionContext &context);
  std::string locateCompiler(const CommandLine &command);
  const Profile &keep(Profile profile);

  SourceTree &tree;
  const FlagEdits &edits;
  /// By the header's base name.
  llvm::StringMap<std::string> precompiledHeaders;
  llvm::StringMap<std::string> compilers;
  llvm::StringMap<const Profile *> byOptions;
  std::map<uint64_t, Profile> profiles;
  std::map<std::pair<const Profile *, Language>, const Profile *> transferred;
  Strings filesRead;
};

} // namespace layerlint
