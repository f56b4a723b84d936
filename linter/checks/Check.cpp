#include "checks/Check.h"

namespace layerlint {

Finding CheckContext::findingAbout(FileId file, FindingKind kind, const Twine &message) const {
  auto has = [&](Evidence evidence) {
    auto matches = [&](EdgeId edge) { return graph.edge(edge).evidence == evidence; };
    return llvm::any_of(graph.edgesFrom(file), matches) ||
           llvm::any_of(graph.edgesInto(file), matches);
  };
  const Evidence evidence =
      !has(Evidence::Active) && has(Evidence::Inferred) ? Evidence::Inferred : Evidence::Active;
  return {.kind = kind,
          .file = graph.file(file).name,
          .evidence = evidence,
          .message = message.str(),
          .affected = 1,
          .sources = {{file, evidence, false, {}}}};
}

} // namespace layerlint
