#include "fix/explain/IncludeReachability.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

IncludeReachability::IncludeReachability(ArrayRef<ast::Inclusion> inclusions) {
  for (const ast::Inclusion &inclusion : inclusions)
    add(inclusion);
}

void IncludeReachability::add(const ast::Inclusion &inclusion) {
  assert(inclusion.target != NoId && "a header that was not found is no inclusion");
  std::vector<size_t> &own = byIncluder[inclusion.at.file];
  if (llvm::any_of(own, [&](size_t index) {
        return inclusions[index].at == inclusion.at && inclusions[index].target == inclusion.target;
      }))
    return;
  if (inclusion.entersTarget)
    entries.try_emplace(inclusion.target, inclusions.size());
  own.push_back(inclusions.size());
  inclusions.push_back(inclusion);
}

const ast::Inclusion *IncludeReachability::find(ast::Position line) const {
  if (const auto own = byIncluder.find(line.file); own != byIncluder.end())
    for (const size_t index : own->second)
      if (inclusions[index].at == line)
        return &inclusions[index];
  return nullptr;
}

const ast::Inclusion *IncludeReachability::entryOf(FileId file) const {
  const auto entry = entries.find(file);
  return entry == entries.end() ? nullptr : &inclusions[entry->second];
}

SmallVector<std::pair<unsigned, FileId>, 16>
IncludeReachability::linesOf(FileId file, const Edits &edits) const {
  SmallVector<std::pair<unsigned, FileId>, 16> lines;
  const auto edit = edits.find(file);
  if (const auto own = byIncluder.find(file); own != byIncluder.end())
    for (const size_t index : own->second)
      if (edit == edits.end() || !edit->second.removedLines.contains(inclusions[index].at.line))
        lines.emplace_back(inclusions[index].at.line, inclusions[index].target);
  // A new include counts as part of the line above it, so that it precedes the line below.
  if (edit != edits.end())
    for (const AddedInclude &added : edit->second.includes)
      lines.emplace_back(added.line - 1, added.target);
  return lines;
}

Reach IncludeReachability::reachOf(FileId file, const Edits &edits,
                                   ArrayRef<FileId> avoided) const {
  auto own = linesOf(file, edits);
  llvm::stable_sort(own, llvm::less_first());
  Reach reach;
  for (const auto &[line, target] : own) {
    for (SmallVector<FileId, 64> pending{target}; !pending.empty();) {
      const FileId next = pending.pop_back_val();
      if (next != file && !llvm::is_contained(avoided, next) &&
          reach.try_emplace(next, line).second)
        for (const auto &inner : linesOf(next, edits))
          pending.push_back(inner.second);
    }
  }
  return reach;
}

} // namespace layerlint
