#include "tests/scan/ScanFixture.h"

#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <set>

namespace layerlint::test {
namespace {

Strings placesAndCauses(ArrayRef<Problem> problems) {
  Strings lines;
  for (const Problem &problem : problems)
    lines.push_back(problem.file + ":" + std::to_string(problem.line) + ": " + problem.cause);
  return lines;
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
  for (const Edge &edge : graph.edges())
    out << edge.column << '+' << edge.length << ' ' << edge.spelling << edge.condition
        << edge.isGuessed << '\n';
  for (const EdgeId id : llvm::drop_begin(graph.allEdgeIds(), graph.edges().size()))
    out << graph.edge(id).from << ':' << graph.edge(id).line << ' ' << graph.edge(id).to
        << toString(graph.edge(id).evidence) << '\n';
  for (const File &file : graph.files()) {
    out << file.name << ' ' << int(file.kind) << file.scanned << file.hasUnknownInclude << '\n';
    for (const Annotation &note : file.annotations)
      out << note.line << ':' << note.column << ':' << note.includeLine << note.text << '\n';
  }
  for (const TranslationUnit &unit : graph.units()) {
    std::set<EdgeId> taken;
    for (const uint32_t group :
         unit.edgeSet == NoId ? ArrayRef<uint32_t>() : *graph.commands()[unit.edgeSet].edgeGroups)
      taken.insert(graph.edgeGroup(group).begin(), graph.edgeGroup(group).end());
    llvm::interleaveComma(taken, out << toString(unit.evidence) << ' ');
    out << '\n';
  }
  for (const auto *list : {&coverage.problems, &coverage.notes, &coverage.unfollowed})
    for (const auto [problem, line] : llvm::zip(*list, placesAndCauses(*list)))
      out << line << " x" << problem.count << '\n';
  out << coverage.failed << ' ' << coverage.skipped << ' ' << coverage.unresolved << '\n';
  return text;
}

size_t Scanned::fallbacks() const {
  size_t count = 0;
  for (const auto &reason : statistics.fallbacks)
    count += reason.second;
  return count;
}

Scanned ScanFixture::scanWith(const ScanOptions &chosen) const {
  Snapshot snapshot;
  editSnapshot(snapshot);
  Workspace workspace(root(), snapshot);
  Expected<BuildInputs> inputs = findBuildInputs(workspace, build);
  if (!inputs)
    return {{}, llvm::toString(inputs.takeError())};
  Expected<ScanResult> result = scanProject(workspace, *inputs, chosen);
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
