#include "change/diff/UnresolvedIncludes.h"

#include "support/Paths.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {

UnresolvedIncludes::UnresolvedIncludes(const IncludeGraph &graph,
                                       const llvm::StringMap<std::string> &namesInOther) {
  llvm::StringSet<> projectFiles;
  for (const File &file : graph.files())
    if (file.kind == FileKind::Project)
      projectFiles.insert(baseName(file.name));
  for (const Edge &edge : graph.edges()) {
    if (!edge.isMissing || edge.isGuessed || !projectFiles.contains(baseName(edge.spelling)))
      continue;
    const std::string &name = graph.file(edge.from).name;
    lines.emplace(namesInOther.contains(name) ? namesInOther.at(name) : name, edge.spelling);
  }
}

bool UnresolvedIncludes::contains(const IncludeGraph &other, EdgeId line) const {
  const Edge &edge = other.edge(line);
  return !edge.isMissing && lines.contains({other.file(edge.from).name, edge.spelling.str()});
}

} // namespace layerlint
