#include "drift/compare/ExpectedEdges.h"

#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <set>

namespace layerlint {
namespace {

/// The certainty of an unconditional include that Doxygen resolves to the same file as Clang.
Certainty certaintyBetween(DocStatus includer, DocStatus included) {
  if (includer < DocStatus::InXmlOnly)
    return Certainty::Possible;
  switch (std::min(includer, included)) {
  case DocStatus::Documented:
    return Certainty::Required;
  case DocStatus::InXmlOnly:
    return Certainty::RequiredInXml;
  case DocStatus::LikelyDocumented:
    return Certainty::Likely;
  default:
    return Certainty::Possible;
  }
}

} // namespace

ExpectedEdges::ExpectedEdges(const IncludeGraph &graph, const DoxygenRun &run)
    : unknownIncludes(run.files.size()), unlinkedCounts(run.files.size()) {
  for (auto &lists : adjacent)
    lists.resize(run.files.size());
  // A map of a file's includes proves that Doxygen parsed it, whatever its extension.
  llvm::BitVector hasMappedIncludes(run.files.size());
  for (const ResolvedMap &map : run.maps)
    if (map.direction == Direction::Includes && map.files.size() > 1)
      hasMappedIncludes.set(map.subjectFile());

  for (const auto &[id, file] : llvm::enumerate(run.files)) {
    if (file.state != FileState::Scanned)
      unknownIncludes.set(id);
    else if (file.status != DocStatus::NotInInput)
      addIncludesOf(graph, run, FileId(id), file.isParsed || hasMappedIncludes[id]);
  }
  addImports(graph);
  for (const auto &[id, file] : llvm::enumerate(run.files))
    if (!file.candidates.empty())
      addIncludesOfCandidates(DocFileId(id), file.candidates);
}

void ExpectedEdges::addIncludesOf(const IncludeGraph &graph, const DoxygenRun &run, FileId id,
                                  bool isParsed) {
  const DocFile &file = run.files[id];
  assert(file.lookups.size() <= graph.edgesFrom(id).size() &&
         "each lookup is for a line of the file");
  unknownIncludes[id] = run.mayExpandMacros && graph.file(id).hasUnknownInclude;
  llvm::StringSet<> unlinked;
  for (const IncludeLookup &lookup : file.lookups) {
    const Edge &edge = graph.edge(lookup.edge);
    const bool isAlwaysRead = !edge.isConditional() && !edge.computed;
    // Doxygen can give the macro of a computed include another value than the compiler does.
    if (edge.computed && run.mayExpandMacros)
      unknownIncludes.set(id);
    if (lookup.candidates.empty() && isAlwaysRead)
      unlinked.insert(edge.spelling);
    for (const DocFileId candidate : lookup.candidates)
      add(id, candidate, Certainty::Possible, lookup.edge);
    const DocStatus included = run.files[edge.to].status;
    if (included == DocStatus::NotInInput)
      continue;
    const bool isCertain = isParsed && isAlwaysRead && lookup.agreesWithClang && edge.to != id;
    add(id, edge.to, isCertain ? certaintyBetween(file.status, included) : Certainty::Possible,
        lookup.edge);
  }
  unlinkedCounts[id] = unlinked.size();
}

/// Doxygen 1.13 and later list an import as an include, and earlier versions do not. They link the
/// import of a partition to the module's primary interface, which imports partitions itself.
void ExpectedEdges::addImports(const IncludeGraph &graph) {
  llvm::StringMap<std::set<FileId>> importersOfPartitions;
  for (const Edge &edge : graph.edges()) {
    if (edge.kind != EdgeKind::Import)
      continue;
    add(edge.from, edge.to, Certainty::Possible, NoId);
    if (edge.spelling.contains(':'))
      importersOfPartitions[edge.spelling.split(':').first].insert(edge.from);
  }
  for (const auto &[module, importers] : importersOfPartitions)
    for (const FileId from : importers)
      for (const FileId to : importers)
        add(from, to, Certainty::Possible, NoId);
}

/// An ambiguous page may include whatever any of the files that it may stand for includes.
void ExpectedEdges::addIncludesOfCandidates(DocFileId id, ArrayRef<DocFileId> candidates) {
  unknownIncludes[id] =
      llvm::any_of(candidates, [&](DocFileId each) { return hasUnknownIncludes(each); });
  for (const DocFileId candidate : candidates)
    for (const ExpectedEdge *edge : from(candidate, Direction::Includes))
      add(id, edge->included, Certainty::Possible, edge->line);
}

void ExpectedEdges::add(DocFileId includer, DocFileId included, Certainty certainty, EdgeId line) {
  assert(std::max(includer, included) < unlinkedCounts.size() && "both ends must be files");
  assert((certainty <= Certainty::Possible || line != NoId) && "a required edge needs its line");
  ExpectedEdge *&edge = byEnds[{includer, included}];
  if (!edge) {
    edge = &edges.emplace_back(ExpectedEdge{includer, included, certainty, line});
    adjacent[size_t(Direction::Includes)][includer].push_back(edge);
    adjacent[size_t(Direction::Includers)][included].push_back(edge);
  } else if (certainty > edge->certainty) {
    edge->certainty = certainty;
    edge->line = line;
  }
}

} // namespace layerlint
