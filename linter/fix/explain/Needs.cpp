#include "fix/explain/Needs.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

bool removesLine(const Edits &edits, ast::Position line) {
  return valueAt(edits, line.file).removedLines.contains(line.line);
}

/// The first line by which one of the use's providers arrives in time for `neededBy`.
std::optional<unsigned> arrivalOf(const ast::Use &use, ast::Position neededBy, const Reach &reach) {
  std::optional<unsigned> first;
  for (const FileId provider : use.providers) {
    if (provider == neededBy.file)
      return 0;
    const auto arrival = reach.find(provider);
    if (arrival != reach.end() && (use.allowsLaterProvider || arrival->second < neededBy.line))
      first = std::min(first.value_or(arrival->second), arrival->second);
  }
  return first;
}

/// `std::vector` needs <vector>, though other standard headers share the file that defines it. A
/// symbol that many headers declare, such as `size_t`, is tied to none of them.
bool isStandardHeaderOf(const ast::Use &use, const ast::Inclusion &line) {
  return line.at.file == use.at.file && use.standardHeaders.size() <= 2 &&
         llvm::is_contained(use.standardHeaders, line.header);
}

/// Whether the edits add a forward declaration that the need's file sees in time.
bool addsDeclarationFor(const Need &need, const Reach &reach, const Edits &edits) {
  for (const auto &[file, edit] : edits) {
    const auto arrival = reach.find(file);
    const bool isInTime = arrival != reach.end() && arrival->second < need.neededBy.line;
    for (const auto &[line, declaration] : edit.declarations)
      if (declaration == need.use->forward &&
          (file == need.neededBy.file ? line <= need.neededBy.line : isInTime))
        return true;
  }
  return false;
}

class NeedFinder {
public:
  NeedFinder(const IncludeReachability &table, const Edits &before, const Edits &after)
      : table(table), before(before), after(after) {
    for (const ast::Inclusion &line : table.all()) {
      if (removesLine(after, line.at) && !removesLine(before, line.at)) {
        removed.push_back(&line);
        atRisk.insert(line.target);
        for (const auto &entry : table.reachOf(line.target, before))
          atRisk.insert(entry.first);
      }
    }
  }

  std::optional<Need> needOf(const ast::Use &use) {
    if (llvm::none_of(use.providers, [&](FileId file) { return atRisk.contains(file); }))
      return std::nullopt;
    for (const ast::Inclusion *line : removed)
      if (isStandardHeaderOf(use, *line))
        return Need{&use, &table, use.at, line->at.line};

    for (ast::Position at = use.at; at.file != NoId && !removesLine(after, at);) {
      const auto &[reachBefore, reachAfter] = reachesOf(at.file);
      if (arrivalOf(use, at, reachAfter))
        break;
      if (const std::optional<unsigned> anchor = arrivalOf(use, at, reachBefore))
        return Need{&use, &table, at, *anchor};
      const ast::Inclusion *entry = table.entryOf(at.file);
      if (entry == nullptr || !use.mayRelyOnIncluder)
        break;
      at = entry->at;
    }
    return std::nullopt;
  }

private:
  const std::pair<Reach, Reach> &reachesOf(FileId file) {
    const auto [known, isNew] = reaches.try_emplace(file);
    if (isNew)
      known->second = {table.reachOf(file, before),
                       table.reachOf(file, after, removedTargetsOf(file, table, before, after))};
    return known->second;
  }

  const IncludeReachability &table;
  const Edits &before;
  const Edits &after;
  std::vector<const ast::Inclusion *> removed;
  /// The files behind the removed lines.
  llvm::DenseSet<FileId> atRisk;
  /// What each file reaches before and after the removal.
  std::map<FileId, std::pair<Reach, Reach>> reaches;
};

} // namespace

SmallVector<FileId, 2> removedTargetsOf(FileId file, const IncludeReachability &table,
                                        const Edits &before, const Edits &after) {
  SmallVector<FileId, 2> targets;
  for (const unsigned line : valueAt(after, file).removedLines)
    if (const ast::Inclusion *inclusion = table.find({file, line});
        inclusion != nullptr && !removesLine(before, {file, line}))
      targets.push_back(inclusion->target);
  return targets;
}

std::vector<Need> findNeeds(ArrayRef<ast::Use> uses, const IncludeReachability &table,
                            const Edits &before, const Edits &after) {
  NeedFinder finder(table, before, after);
  std::vector<Need> needs;
  for (const ast::Use &use : uses)
    if (const std::optional<Need> need = finder.needOf(use))
      needs.push_back(*need);
  return needs;
}

bool isMet(const Need &need, const Reach &reach, const Edits &edits) {
  const ast::Inclusion *anchor = need.table->find({need.neededBy.file, need.anchor});
  if (anchor != nullptr && removesLine(edits, anchor->at) && isStandardHeaderOf(*need.use, *anchor))
    return false;
  return arrivalOf(*need.use, need.neededBy, reach) || addsDeclarationFor(need, reach, edits);
}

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
  for (const size_t index : valueAt(byIncluder, line.file))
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
  const FileEdit &edit = valueAt(edits, file);
  for (const size_t index : valueAt(byIncluder, file))
    if (!edit.removedLines.contains(inclusions[index].at.line))
      lines.emplace_back(inclusions[index].at.line, inclusions[index].target);
  // A new include counts as part of the line above it, so that it precedes the line below.
  for (const AddedInclude &added : edit.includes)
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
