#include "tests/scan/ScanFixture.h"

#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace layerlint::test {
namespace {

Strings placesAndCauses(ArrayRef<Problem> problems) {
  Strings lines;
  for (const Problem &problem : problems)
    lines.push_back(problem.file + ":" + std::to_string(problem.line) + ": " + problem.cause);
  return lines;
}

void describeFile(const File &file, llvm::raw_ostream &out) {
  out << file.name << ' ' << int(file.kind) << file.scanned << file.hasUnknownInclude;
  for (const Annotation &note : file.annotations)
    out << ' ' << note.line << ':' << note.column << ':' << note.includeLine << note.text;
  llvm::interleaveComma(std::set(file.aliases.begin(), file.aliases.end()), out << ' ');
  llvm::interleaveComma(file.realPaths, out << ' ');
  if (file.layout)
    out << ' ' << file.layout->guard.line << ':' << file.layout->includes.size();
}

} // namespace

Strings Scanned::edges() const {
  Strings lines;
  for (const Edge &edge : graph.edges())
    lines.push_back(graph.file(edge.from).name + ":" + std::to_string(edge.line) + " " +
                    graph.file(edge.to).name + " " + toString(edge.evidence).str());
  return lines;
}

Strings Scanned::activeTargets() const {
  std::set<std::string> targets;
  for (const Edge &edge : graph.edges())
    if (edge.evidence == Evidence::Active)
      targets.insert(graph.file(edge.to).name);
  return {targets.begin(), targets.end()};
}

Strings Scanned::problems() const { return placesAndCauses(coverage.problems); }
Strings Scanned::notes() const { return placesAndCauses(coverage.notes); }

std::string Scanned::everything() const {
  std::string text = refusal + "\n" + llvm::join(edges(), "\n") + "\n";
  llvm::raw_string_ostream out(text);
  for (const EdgeId id : graph.allEdgeIds()) {
    const Edge &edge = graph.edge(id);
    const Hop &hop = graph.hop(id);
    out << llvm::formatv("{0}:{1}:{2}+{3} #{4} {5}/{6} {7} {8}{9} {10} ", hop.from, edge.line,
                         edge.column, edge.length, edge.position, hop.to, hop.endpoint,
                         toString(hop.evidence), edge.spelling, edge.condition, edge.otherName)
        << edge.isGuessed << edge.isMissing << edge.missedBy.has_value() << '\n';
  }
  for (const Endpoint &endpoint : graph.endpoints().drop_front(graph.files().size()))
    out << endpoint.file << ' ' << endpoint.spelling << ' ' << endpoint.otherName << '\n';
  for (const FileId id : graph.fileIds()) {
    describeFile(graph.file(id), out);
    graph.forAllEdgesFrom(id, [&](EdgeId edge) { out << " >" << edge; });
    graph.forAllEdgesInto(id, [&](EdgeId edge) { out << " <" << edge; });
    out << '\n';
  }
  for (const TranslationUnit &unit : graph.units()) {
    std::set<EdgeId> taken;
    for (const uint32_t group :
         unit.edgeSet == NoId ? ArrayRef<uint32_t>() : *graph.commands()[unit.edgeSet].edgeGroups)
      taken.insert(graph.edgeGroup(group).begin(), graph.edgeGroup(group).end());
    llvm::interleaveComma(taken, out << unit.source << toString(unit.evidence) << ' ');
    out << '\n';
  }
  const std::vector<Problem> unfollowed = coverage.unfollowedAsProblems();
  for (const auto *list : {&coverage.problems, &coverage.notes, &unfollowed})
    for (const auto [problem, line] : llvm::zip(*list, placesAndCauses(*list)))
      out << line << problem.help << " x" << problem.count << '\n';
  out << coverage.failed << ' ' << coverage.skipped << ' ' << coverage.unresolved << ' '
      << coverage.allowedMissing << ' ' << coverage.inferredFiles << '\n';
  return text;
}

size_t Scanned::fallbacks() const {
  size_t count = 0;
  for (const auto &reason : statistics.fallbacks)
    count += reason.second;
  return count;
}

Scanned ScanFixture::scanWith(const ScanOptions &chosen, Scanner *scanner) const {
  Snapshot snapshot;
  editSnapshot(snapshot);
  Workspace workspace(root(), snapshot);
  Expected<BuildInputs> inputs = findBuildInputs(workspace, build);
  if (!inputs)
    return {{}, llvm::toString(inputs.takeError())};
  Expected<ScanResult> result = scanner != nullptr ? scanner->scan(workspace, *inputs, chosen)
                                                   : scanProject(workspace, *inputs, chosen);
  if (!result)
    return {{}, llvm::toString(result.takeError())};
  return {std::move(*result), ""};
}

Scanned ScanFixture::scan() const {
  ScanOptions reference = options;
  reference.engine = EngineKind::Reference;
  reference.jobs = 1;
  Scanned fast = scanWith(options);
  EXPECT_EQ(fast.everything(), scanWith(reference).everything());
  return fast;
}

Scanned ScanFixture::scanCached() const {
  ScanOptions caching = options;
  caching.cacheFolder = path("../cache");
  Scanned cached = scanWith(caching);
  EXPECT_EQ(cached.everything(), scanWith(options).everything());
  return cached;
}

void ScanFixture::link(StringRef name, StringRef target) const {
  namespace fs = llvm::sys::fs;
  EXPECT_FALSE(fs::create_directories(folderOf(path(name))));
  EXPECT_FALSE(fs::remove(path(name)));
  EXPECT_FALSE(fs::create_link(target, path(name)));
}

} // namespace layerlint::test
