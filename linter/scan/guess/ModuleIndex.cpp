#include "scan/guess/ModuleIndex.h"

#include "support/FileTypes.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// In C, `import name;` can only declare a variable.
bool isWrittenInC(StringRef path) {
  const std::optional<Language> language = languageOfFile(path);
  return language == Language::C || language == Language::ObjC;
}

size_t countSharedFolders(StringRef first, StringRef second) {
  return std::count(first.begin(), std::ranges::mismatch(first, second).in1, '/');
}

} // namespace

StringRef ModuleIndex::nameOf(const ResolvedInclude &imported) const {
  const StringRef header = state.tree.names()[imported.header];
  return isModuleName(header) && !isWrittenInC(state.tree[imported.file].path) ? header.drop_front()
                                                                               : "";
}

const llvm::StringMap<SmallVector<NodeId, 1>> &ModuleIndex::index() {
  if (filesByModule)
    return *filesByModule;
  filesByModule.emplace();
  auto add = [&](NodeId file) {
    for (const std::string &name : state.tree.summary(file).outline.modules)
      if (SmallVector<NodeId, 1> &files = (*filesByModule)[name]; !llvm::is_contained(files, file))
        files.push_back(file);
  };
  for (const NodeId file : listed)
    if (isSourceFile(state.tree[file].path))
      add(file);
  // A generated module is known only from the command that compiles it.
  for (const NodeId file : state.enteredFiles)
    add(file);
  return *filesByModule;
}

SmallVector<NodeId, 1> ModuleIndex::filesDeclaring(const ResolvedInclude &imported) {
  const StringRef name = nameOf(imported);
  if (name.empty())
    return {};
  SmallVector<NodeId, 1> files = index().lookup(name);
  auto nearness = [&](NodeId file) {
    return countSharedFolders(state.tree[file].path, state.tree[imported.file].path);
  };
  if (files.size() > 1) {
    const size_t best = nearness(*std::ranges::max_element(files, {}, nearness));
    llvm::erase_if(files, [&](NodeId file) { return nearness(file) < best; });
  }
  return files;
}

bool ModuleIndex::isWorthMentioning(const ResolvedInclude &imported) {
  const StringRef name = nameOf(imported);
  return !name.empty() && name != "std" && name != "std.compat" && !index().empty();
}

} // namespace layerlint
