#include "graph/IncludeGraph.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

StringRef toString(Evidence evidence) {
  switch (evidence) {
  case Evidence::Active:
    return "active";
  case Evidence::Inferred:
    return "inferred";
  case Evidence::Inactive:
    return "inactive";
  }
  llvm_unreachable("unknown evidence");
}

bool isPathLikeSpelling(StringRef spelling) {
  return spelling.starts_with("../") || isAbsolute(spelling);
}

StringRef TranslationUnit::cmakeTarget() const {
  const StringRef below = StringRef(output).split("CMakeFiles").second.ltrim("/\\");
  StringRef name = below.take_front(below.find_first_of("/\\"));
  return name.consume_back(".dir") ? name : StringRef();
}

std::vector<EdgeId> IncludeGraph::edgesOf(const CommandEdges &command) const {
  std::vector<EdgeId> edges;
  edges.reserve(command.edgeGroups->size() * 4);
  for (const uint32_t group : *command.edgeGroups)
    llvm::append_range(edges, edgeGroup(group));
  return edges;
}

std::optional<FileId> IncludeGraph::find(StringRef name) const {
  const auto found =
      llvm::partition_point(allFiles, [&](const File &file) { return file.name < name; });
  if (found == allFiles.end() || found->name != name)
    return std::nullopt;
  return FileId(found - allFiles.begin());
}

} // namespace layerlint
