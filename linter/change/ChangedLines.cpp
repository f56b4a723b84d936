#include "change/ChangedLines.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <numeric>

namespace layerlint {
namespace {

enum class Closeness : uint8_t { OnAddedLine, InChangedFile, Elsewhere };

/// A file that cannot be read counts as empty.
std::string textOrNothing(const Snapshot &snapshot, StringRef path) {
  return llvm::expectedToOptional(snapshot.readText(path, limits::SourceBytes)).value_or("");
}

/// For each line of `after`, from line 1, whether `before` has no line with the same text.
std::vector<bool> findAddedLines(StringRef before, StringRef after) {
  llvm::StringSet<> known;
  for (const StringRef line : llvm::split(before, '\n'))
    known.insert(line);
  std::vector<bool> isAdded{false};
  for (const StringRef line : llvm::split(after, '\n'))
    isAdded.push_back(!known.contains(line));
  return isAdded;
}

} // namespace

std::vector<size_t> orderByChange(const Project &project, const Change &change,
                                  ArrayRef<Finding> findings) {
  std::vector<size_t> order(findings.size());
  std::iota(order.begin(), order.end(), 0);
  if (!change.isGiven() || findings.size() < 2)
    return order;

  llvm::StringSet<> changedPaths;
  for (const PathChange &changed : change.paths())
    changedPaths.insert(changed.path);
  const std::optional<Revision> base =
      change.hasBase() ? llvm::expectedToOptional(change.base()) : std::nullopt;

  llvm::StringMap<std::vector<bool>> addedLines;
  std::vector<Closeness> closeness(findings.size(), Closeness::Elsewhere);
  for (const auto [index, finding] : llvm::enumerate(findings)) {
    const std::string path = joinPath(project.workspace().root(), finding.file);
    if (!changedPaths.contains(path))
      continue;
    std::vector<bool> &isAdded = addedLines[path];
    if (isAdded.empty()) {
      const bool isInBase = base && !llvm::is_contained(base->extraFiles, path);
      isAdded = findAddedLines(isInBase ? textOrNothing(base->snapshot, path) : "",
                               textOrNothing(project.snapshot(), path));
    }
    closeness[index] = finding.line < isAdded.size() && isAdded[finding.line]
                           ? Closeness::OnAddedLine
                           : Closeness::InChangedFile;
  }
  std::ranges::stable_sort(order, {}, [&](size_t index) { return closeness[index]; });
  return order;
}

} // namespace layerlint
