#include "scan/commands/NearestCommand.h"

#include <clang/Tooling/CompilationDatabase.h>
#include <llvm/ADT/StringMap.h>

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

NearestCommand::NearestCommand(ArrayRef<std::string> builtFiles)
    : database(clang::tooling::inferMissingCompileCommands(
          std::make_unique<IndexDatabase>(builtFiles))) {}

NearestCommand::~NearestCommand() = default;

uint32_t NearestCommand::find(StringRef file) const {
  return uint32_t(std::stoul(database->getCompileCommands(file).front().Directory));
}

} // namespace layerlint
