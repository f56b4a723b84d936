#include "checks/Dependents.h"

#include "graph/Components.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace layerlint {

Route Dependents::routeTo(EdgeId line, Route route) const {
  if (omitsLine)
    route.push_back(line);
  return route;
}

Dependents Dependents::completedWith(EdgeId line) const {
  Dependents complete{.affected = affected, .participants = participants};
  std::vector<Origin> all;
  for (const Origin &origin : origins)
    all.emplace_back(origin).route = routeTo(line, origin.route);
  complete.setOrigins(std::move(all));
  if (indirectExample)
    complete.indirectExample = routeTo(line, *indirectExample);
  return complete;
}

void Dependents::setOrigins(std::vector<Origin> all) {
  std::ranges::stable_sort(all, {}, [](const Origin &s) { return std::pair(s.file, s.rank()); });
  all.erase(std::ranges::unique(all, {}, &Origin::file).begin(), all.end());
  if (!all.empty())
    best = *std::ranges::min_element(all, {}, &Origin::rank);
  origins = std::move(all);
}

size_t Dependents::sizeInBytes() const {
  size_t bytes = affected->size() * sizeof(FileId);
  for (const Origin &origin : origins)
    bytes += sizeof(Origin) + origin.route.capacity_in_bytes();
  return bytes;
}

void Dependents::applyTo(Finding &finding) const {
  const Route suffix = routeTo(finding.edge, {});
  finding.origins = origins.withRouteSuffix(suffix);
  if (best)
    finding.useBestRouteOf(OriginList{*best}.withRouteSuffix(suffix));
  if (indirectExample)
    finding.indirectExample = routeTo(finding.edge, *indirectExample);
  finding.affected = affected;
  finding.participants = participants;
}

Dependents mergeDependents(ArrayRef<const Dependents *> parts, EdgeId line) {
  Dependents merged;
  merged.omitsLine = llvm::all_of(parts, [](const Dependents *part) { return part->omitsLine; });
  std::vector<Origin> origins;
  std::vector<FileId> affected;
  auto participants = parts.front()->participants ? std::make_shared<FileSet>() : nullptr;
  for (const Dependents *part : parts) {
    const Dependents converted = merged.omitsLine ? *part : part->completedWith(line);
    llvm::append_range(origins, converted.origins);
    if (!merged.indirectExample)
      merged.indirectExample = converted.indirectExample;
    llvm::append_range(affected, *part->affected);
    if (participants)
      *participants |= *part->participants;
  }
  merged.setOrigins(std::move(origins));
  llvm::sort(affected);
  affected.erase(llvm::unique(affected), affected.end());
  merged.affected = std::move(affected);
  merged.participants = std::move(participants);
  return merged;
}

} // namespace layerlint
