#include "checks/Dependents.h"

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
  std::vector<Source> all;
  for (const Source &source : sources)
    all.emplace_back(source).route = routeTo(line, source.route);
  complete.setSources(std::move(all));
  if (indirectExample)
    complete.indirectExample = routeTo(line, *indirectExample);
  return complete;
}

void Dependents::setSources(std::vector<Source> all) {
  std::ranges::stable_sort(all, {}, [](const Source &s) { return std::pair(s.file, s.rank()); });
  all.erase(std::ranges::unique(all, {}, &Source::file).begin(), all.end());
  if (!all.empty())
    best = *std::ranges::min_element(all, {}, &Source::rank);
  sources = std::move(all);
}

size_t Dependents::sizeInBytes() const {
  size_t bytes = affected.size() * sizeof(FileId);
  for (const Source &source : sources)
    bytes += sizeof(Source) + source.route.capacity_in_bytes();
  return bytes;
}

void Dependents::applyTo(Finding &finding) const {
  const Route suffix = routeTo(finding.edge, {});
  finding.sources = sources.withRouteSuffix(suffix);
  if (best)
    finding.useBestRouteOf(SourceList{*best}.withRouteSuffix(suffix));
  if (indirectExample)
    finding.indirectExample = routeTo(finding.edge, *indirectExample);
  finding.affected = affected.size();
  finding.participants = participants;
}

Dependents mergeDependents(ArrayRef<const Dependents *> parts, EdgeId line) {
  Dependents merged;
  merged.omitsLine = llvm::all_of(parts, [](const Dependents *part) { return part->omitsLine; });
  std::vector<Source> sources;
  auto participants = parts.front()->participants ? std::make_shared<FileSet>() : nullptr;
  for (const Dependents *part : parts) {
    const Dependents converted = merged.omitsLine ? *part : part->completedWith(line);
    llvm::append_range(sources, converted.sources);
    if (!merged.indirectExample)
      merged.indirectExample = converted.indirectExample;
    llvm::append_range(merged.affected, part->affected);
    if (participants)
      *participants |= *part->participants;
  }
  merged.setSources(std::move(sources));
  llvm::sort(merged.affected);
  merged.affected.erase(llvm::unique(merged.affected), merged.affected.end());
  merged.participants = std::move(participants);
  return merged;
}

} // namespace layerlint
