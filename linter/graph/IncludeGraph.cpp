#include "graph/IncludeGraph.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// By `EdgeKind`.
constexpr std::array<StringRef, 6> Options{"", "", "-include", "-imacros", "-include-pch", "/FI"};

} // namespace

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

StringRef optionOf(EdgeKind kind) { return Options[size_t(kind)]; }

EdgeKind kindOfOption(StringRef option) {
  const auto *found = llvm::find(Options, option);
  return option.empty() || found == Options.end() ? EdgeKind::DashInclude
                                                  : EdgeKind(found - Options.begin());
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
    llvm::copy_if(edgeGroup(group), std::back_inserter(edges),
                  [&](EdgeId id) { return id < data->explicitCount; });
  return edges;
}

std::string IncludeGraph::targetName(const Edge &edge) const {
  return edge.otherName.empty() || edge.isToCopy ? data->allFiles[edge.to].name
                                                 : edge.otherName.str();
}

void IncludeGraph::moveEdge(EdgeId id, unsigned line, unsigned column, unsigned length) {
  Edge &edge = data->allEdges[id];
  std::tie(edge.line, edge.column, edge.length) = std::tie(line, column, length);
}

std::optional<FileId> IncludeGraph::find(StringRef name) const {
  const auto found =
      llvm::partition_point(data->allFiles, [&](const File &file) { return file.name < name; });
  if (found == data->allFiles.end() || found->name != name)
    return std::nullopt;
  return FileId(found - data->allFiles.begin());
}

} // namespace layerlint
