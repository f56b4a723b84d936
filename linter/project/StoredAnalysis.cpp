#include "project/StoredAnalysis.h"

#include "graph/StoredGraph.h"

#include <llvm/ADT/DenseSet.h>

#include <any>

namespace layerlint {
namespace {

// Each `transfer` function lists the fields of one type once, for both writing and reading. The
// structured bindings stop compiling when a field is added that the cache would lose.

template <typename Stream, typename Texts>
void transferTexts(Stream &stream, Texts &texts) {
  stream.list(texts, [&](auto &text) { stream.field(text); });
}

template <typename Stream, typename Edges>
void transferRoute(Stream &stream, Edges &route) {
  stream.list(route, [&](auto &edge) { stream.edge(edge); });
}

template <typename Stream, typename Summary>
void transferCycle(Stream &stream, Summary &summary) {
  auto &[pairs, memberCount, lineCount, cutLineCount, isBetweenParts, isExact] = summary;
  stream.fields(memberCount, lineCount, cutLineCount, isBetweenParts, isExact);
  stream.list(pairs, [&](auto &pair) {
    auto &[from, to, lines, reverseLines, isInCut] = pair;
    stream.fields(from, to, reverseLines, isInCut);
    transferRoute(stream, lines);
  });
}

template <typename Stream, typename Origins>
void transferOrigins(Stream &stream, Origins &origins) {
  stream.list(origins, [&](auto &origin) {
    auto &[file, evidence, mayBeInfeasible, route] = origin;
    stream.fields(file, evidence, mayBeInfeasible);
    transferRoute(stream, route);
  });
}

template <typename Stream, typename Findings>
void transferFindings(Stream &stream, Findings &findings) {
  stream.list(findings, [&](auto &finding) {
    auto &[rule, kind, isWarning, file, line, column, length, target, evidence, message, notes,
           help, fingerprint, edge, affected, origins, chain, indirectExample, cycle, link, limit,
           drift, style, participants] = finding;
    auto &[repair, text, endifComment, keepsPragma, obstacle] = style;
    auto &[group, isInCut, isInTiedCut, summary, fromPart, toPart] = cycle;
    auto &[fromTarget, toTarget] = link;
    auto &[maps, arrowUser] = drift;
    stream.fields(rule, kind, isWarning, file, line, column, length, target, evidence, message,
                  help, fingerprint, group, isInCut, isInTiedCut, fromPart, toPart, fromTarget,
                  toTarget, limit, arrowUser, repair, text, endifComment, keepsPragma, obstacle);
    transferTexts(stream, notes);
    transferTexts(stream, maps);
    stream.edge(edge);
    transferRoute(stream, chain);
    transferRoute(stream, indirectExample);
    stream.shared(affected);
    stream.shared(origins);
    stream.shared(summary);
    stream.shared(participants);
  });
}

template <typename Stream, typename Stored>
void transferResults(Stream &stream, Stored &analysis) {
  transferCoverage(stream, analysis.scan.coverage);
  auto &[findings, waived, groups, maps, undecided, notes, problems, pathsRead] = analysis.results;
  stream.fields(maps, analysis.hasStaleEntries);
  for (auto *list : {&undecided, &notes, &problems})
    transferProblems(stream, *list);
  for (auto *list : {&findings, &waived, &analysis.staleEntries})
    transferFindings(stream, *list);
  transferTexts(stream, pathsRead);
}

/// Collects the edges that are named. What findings share is written once, and then by its number.
class AnalysisWriter : public ByteWriter {
public:
  void edge(EdgeId id) {
    field(id);
    if (id != NoId)
      edges.insert(id);
  }

  void shared(const SharedIds &ids) {
    if (isFirstUse(ids->data()))
      field(ids);
  }
  void shared(const OriginList &origins) {
    if (isFirstUse(origins.begin()))
      transferOrigins(*this, origins);
    transferRoute(*this, origins.routeSuffix());
  }
  void shared(const std::shared_ptr<const CycleSummary> &summary) {
    if (isFirstUse(summary.get()))
      transferCycle(*this, *summary);
  }
  void shared(const std::shared_ptr<const FileSet> &files) {
    if (!isFirstUse(files.get()))
      return;
    field(uint32_t(files->count()));
    for (const FileId file : *files)
      field(file);
  }

  llvm::DenseSet<EdgeId> edges;

private:
  bool isFirstUse(const void *address) {
    const auto [entry, isNew] = numbers.try_emplace(address, numbers.size());
    field(entry->second);
    return isNew;
  }

  llvm::DenseMap<const void *, uint32_t> numbers{{nullptr, 0}};
};

class AnalysisReader : public ByteReader {
public:
  using ByteReader::ByteReader;

  void edge(EdgeId &id) {
    field(id);
    if (id != NoId)
      id = std::ranges::lower_bound(originalEdges, id) - originalEdges.begin();
  }

  void shared(SharedIds &ids) {
    readOnce(ids, [&] { field(ids); });
  }
  void shared(OriginList &origins) {
    readOnce(origins, [&] {
      std::vector<Origin> list;
      transferOrigins(*this, list);
      origins = std::move(list);
    });
    Route suffix;
    transferRoute(*this, suffix);
    origins = origins.withRouteSuffix(std::move(suffix));
  }
  void shared(std::shared_ptr<const CycleSummary> &summary) {
    readOnce(summary, [&] {
      CycleSummary value;
      transferCycle(*this, value);
      summary = std::make_shared<const CycleSummary>(std::move(value));
    });
  }
  void shared(std::shared_ptr<const FileSet> &files) {
    readOnce(files, [&] {
      const auto set = std::make_shared<FileSet>();
      for (uint32_t left = count(); left > 0; --left)
        set->set(read<FileId>());
      files = set;
    });
  }

  /// For each edge of the partial graph, its id in the whole one.
  std::vector<EdgeId> originalEdges;

private:
  template <typename Value>
  void readOnce(Value &value, llvm::function_ref<void()> readValue) {
    const auto number = read<uint32_t>();
    if (number == values.size()) {
      readValue();
      values.emplace_back(value);
    } else if (number != 0) {
      value = std::any_cast<Value>(values[number]);
    }
  }

  std::vector<std::any> values{1};
};

} // namespace

std::string encodeAnalysis(const Analysis &analysis) {
  AnalysisWriter results;
  transferResults(results, analysis);
  std::vector<EdgeId> edges(results.edges.begin(), results.edges.end());
  llvm::sort(edges);

  // The results come first, since their lists of ids have to stay aligned.
  ByteWriter out{std::move(results.bytes)};
  const size_t resultsSize = out.bytes.size();
  out.array(edges);
  writePartialGraph(out, analysis.scan.graph, edges);
  out.field(resultsSize);
  return std::move(out.bytes);
}

Analysis decodeAnalysis(const std::shared_ptr<const std::string> &encoded) {
  const StringRef bytes = *encoded;
  const auto resultsSize = ByteReader(bytes.take_back(sizeof(size_t))).read<size_t>();
  AnalysisReader results(bytes.take_front(resultsSize), encoded);
  ByteReader in(bytes.substr(resultsSize));
  in.array(results.originalEdges);
  Analysis analysis;
  analysis.scan.graph = readPartialGraph(in, encoded);
  transferResults(results, analysis);
  analysis.scan.coverage.textOwners = {encoded};
  return analysis;
}

} // namespace layerlint
