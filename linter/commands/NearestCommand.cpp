#include "commands/NearestCommand.h"

#include "support/Paths.h"

#include <clang/Tooling/CompilationDatabase.h>
#include <llvm/Support/Path.h>

namespace layerlint {
namespace {

using clang::tooling::CompileCommand;

/// Only Clang's choice is wanted, not its edited command, so each command is a bare compiler with
/// the file's index in place of a folder.
class IndexDatabase : public clang::tooling::CompilationDatabase {
public:
  explicit IndexDatabase(ArrayRef<std::string> files) {
    for (uint32_t index = 0; index < files.size(); ++index)
      indices.try_emplace(files[index], index);
  }

  std::vector<CompileCommand> getCompileCommands(StringRef file) const override {
    const auto found = indices.find(file);
    if (found == indices.end())
      return {};
    return {CompileCommand(std::to_string(found->second), file, {"clang"}, "")};
  }

  Strings getAllFiles() const override { return {indices.keys().begin(), indices.keys().end()}; }

private:
  llvm::StringMap<uint32_t> indices;
};

} // namespace

NearestCommand::NearestCommand(ArrayRef<std::string> builtFiles, ArrayRef<uint32_t> flagSets)
    : database(
          clang::tooling::inferMissingCompileCommands(std::make_unique<IndexDatabase>(builtFiles))),
      flagSetOf(flagSets) {
  for (const auto [index, file] : llvm::enumerate(builtFiles)) {
    paths.emplace_back(StringRef(file).lower(), index);
    stems.push_back(llvm::sys::path::stem(paths.back().first).str());
  }
  llvm::sort(paths);
  llvm::sort(stems);
}

NearestCommand::~NearestCommand() = default;

/// Whether the name of a built file starts with this one's, which earns that file points.
bool NearestCommand::hasNamesake(StringRef file) const {
  const std::string stem = llvm::sys::path::stem(file).lower();
  const auto next = llvm::lower_bound(stems, stem);
  return next != stems.end() && next->starts_with(stem);
}

/// Whether `chosen` lies below `folder`, and every built file there has its flags.
bool NearestCommand::sharesFlagsWithAllBelow(uint32_t chosen, StringRef folder) const {
  const std::string prefix = folder.lower() + "/";
  bool isBelow = false;
  for (auto entry = llvm::lower_bound(paths, std::pair(prefix, uint32_t{0}));
       entry != paths.end() && entry->first.starts_with(prefix); ++entry) {
    if (flagSetOf[entry->second] != flagSetOf[chosen])
      return false;
    isBelow = isBelow || entry->second == chosen;
  }
  return isBelow;
}

// Clang weighs nearly every built file for each question, which is quadratic in a large project.
// But without a namesake, a candidate's points depend only on the asking file's folder and
// extension, and ties go to the longest common path. So if the winner for one such file lies below
// that folder, so does the winner for every other, and if all there have the same flags, one
// answer serves.
uint32_t NearestCommand::find(StringRef file) {
  const bool mayShare = !hasNamesake(file);
  const std::string key = (folderOf(file) + "/*" + extensionOf(file)).str();
  if (mayShare) {
    const std::scoped_lock lock(mutex);
    if (const auto shared = sharedChoices.find(key); shared != sharedChoices.end())
      return shared->second;
  }
  const auto chosen = uint32_t(std::stoul(database->getCompileCommands(file).front().Directory));
  if (mayShare && sharesFlagsWithAllBelow(chosen, folderOf(file))) {
    const std::scoped_lock lock(mutex);
    sharedChoices.try_emplace(key, chosen);
  }
  return chosen;
}

} // namespace layerlint
