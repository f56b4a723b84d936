#include "commands/NearestCommand.h"

#include "support/Paths.h"

#include <clang/Tooling/CompilationDatabase.h>
#include <llvm/Support/Path.h>

#include <cassert>

namespace layerlint {
namespace {

using clang::tooling::CompileCommand;

/// A stand-in compile database for Clang to choose from. Each command has its file's index in the
/// `Directory` field, which Clang copies to the command that it infers, and so reveals its choice.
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

NearestCommand::NearestCommand(ArrayRef<std::string> builtFiles, ArrayRef<uint32_t> optionIds)
    : database(
          clang::tooling::inferMissingCompileCommands(std::make_unique<IndexDatabase>(builtFiles))),
      optionIds(optionIds) {
  assert(!builtFiles.empty() && builtFiles.size() == optionIds.size());
  for (const auto [index, file] : llvm::enumerate(builtFiles)) {
    paths.emplace_back(StringRef(file).lower(), index);
    stems.push_back(llvm::sys::path::stem(paths.back().first).str());
  }
  llvm::sort(paths);
  llvm::sort(stems);
}

NearestCommand::~NearestCommand() = default;

/// Whether the stem of some built file starts with the stem of `file`. Clang favours such a file.
bool NearestCommand::isPrefixOfBuiltName(StringRef file) const {
  const std::string stem = llvm::sys::path::stem(file).lower();
  const auto next = llvm::lower_bound(stems, stem);
  return next != stems.end() && next->starts_with(stem);
}

/// Whether no built file lies below `folder`, or else `chosen` does and all there have its options.
bool NearestCommand::suitsWholeFolder(uint32_t chosen, StringRef folder) const {
  const std::string prefix = folder.lower() + "/";
  bool isAnyBelow = false, isChosenBelow = false;
  for (auto entry = llvm::lower_bound(paths, std::pair(prefix, uint32_t{0}));
       entry != paths.end() && entry->first.starts_with(prefix); ++entry) {
    if (optionIds[entry->second] != optionIds[chosen])
      return false;
    isAnyBelow = true;
    isChosenBelow = isChosenBelow || entry->second == chosen;
  }
  return isChosenBelow || !isAnyBelow;
}

// Clang scores nearly every built file for each unbuilt one, which is quadratic in a large project,
// so one choice is reused where that cannot change the result. Unless stems match, a score depends
// only on the unbuilt file's folder and extension, and a tie goes to the longest common path. So if
// the choice for one file lies below its folder, so does the choice for the others in that folder,
// and if all built files there have the same options, any of them will do. If nothing below the
// folder is built, every common path ends before the file's name, which then plays no part.
uint32_t NearestCommand::find(StringRef file) {
  const bool mayShare = !isPrefixOfBuiltName(file);
  const std::string key = (folderOf(file) + "/*" + extensionOf(file)).str();
  if (mayShare) {
    const std::scoped_lock lock(mutex);
    if (const auto shared = sharedChoices.find(key); shared != sharedChoices.end())
      return shared->second;
  }
  const auto chosen = uint32_t(std::stoul(database->getCompileCommands(file).front().Directory));
  if (mayShare && suitsWholeFolder(chosen, folderOf(file))) {
    const std::scoped_lock lock(mutex);
    sharedChoices.try_emplace(key, chosen);
  }
  return chosen;
}

} // namespace layerlint
