#include "fix/style/Safety.h"

#include "fix/ast/SourceText.h"
#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/SparseSet.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/xxhash.h>

#include <set>

namespace layerlint {
namespace {

/// Documents quote code, but no build reads a macro from them.
bool isDocument(StringRef path) {
  static const Strings Extensions{".md",  ".rst", ".adoc", ".html", ".xml",   ".svg",  ".tex",
                                  ".tag", ".js",  ".log",  ".diff", ".patch", ".orig", ".sarif"};
  const std::string extension = extensionOf(path).lower();
  return llvm::is_contained(Extensions, extension) ||
         (extension == ".txt" && baseName(path) != "CMakeLists.txt") ||
         baseName(path).starts_with_insensitive("changelog");
}

/// A sum over the files that each compile command reads, or nothing if it misses a header.
std::vector<std::optional<uint64_t>> hashFilesRead(const IncludeGraph &graph) {
  std::vector<uint64_t> hashes;
  for (const File &file : graph.files())
    hashes.push_back(
        llvm::xxh3_64bits(file.realPaths.empty() ? file.name : file.realPaths.front()));
  std::vector<std::optional<uint64_t>> sums;
  llvm::SmallDenseSet<uint64_t> seen;
  for (const TranslationUnit &unit : graph.units()) {
    if (unit.evidence != Evidence::Active)
      continue;
    seen.clear();
    uint64_t sum = 0;
    bool hasGuess = false;
    for (const EdgeId id : graph.edgesOf(unit)) {
      const Edge &edge = graph.edge(id);
      const uint64_t hash = hashes[edge.to] >> 1;
      sum += seen.insert(hash).second ? hash : 0;
      hasGuess = hasGuess || edge.isGuessed;
    }
    sums.push_back(hasGuess ? std::nullopt : std::optional(sum));
  }
  return sums;
}

} // namespace

MacroMentions::MacroMentions(const Project &project, const ScanResult &scan,
                             const llvm::StringSet<> &macros) {
  if (macros.empty())
    return;
  for (const StringRef macro : macros.keys())
    places[macro];
  for (const CompileOptions &options : scan.unitOptions)
    search(options.predefines, "a compile command");

  const Listing listing = project.workspace().list();
  std::set<std::string> code(listing.files.begin(), listing.files.end());
  for (const File &file : scan.graph.files())
    if (!file.path.empty() && !file.isMissing)
      code.insert(file.path);
  for (const std::string &path : project.pathsRead(scan.coverage))
    if (usesPreprocessor(path) || extensionOf(path).empty())
      code.insert(path);
  std::string text;
  for (const std::string &path : code) {
    // A file without an extension is a header of the standard library, or else the compiler.
    const size_t limit = extensionOf(path).empty() ? limits::MiB : limits::SourceBytes;
    if (llvm::errorToBool(project.snapshot().readInto(path, limit, text)))
      continue;
    normalizeSource(text);
    search(text, path);
  }

  // Build scripts and other languages may name a macro too. Their comments are not C's.
  constexpr size_t LargestScript = limits::MiB;
  for (const std::string &path : listing.otherFiles) {
    if (code.contains(path) || isDocument(path) || baseName(path).starts_with(".layerlint") ||
        llvm::is_contained(project.config().filesRead, path) ||
        llvm::errorToBool(project.snapshot().readInto(path, LargestScript, text)) ||
        StringRef(text).contains('\0'))
      continue;
    std::ranges::replace(text, '/', ' ');
    for (size_t at = 0; (at = text.find("-D", at)) != std::string::npos;)
      text[++at] = ' ';
    search(text, path);
  }
}

void MacroMentions::search(const std::string &text, StringRef path) {
  bool followsUndef = false;
  ast::forEachWordOfCode(text, [&](StringRef word) {
    if (const auto found = places.find(word); found != places.end()) {
      Places &known = found->second;
      if (known.files.size() < 2 && !llvm::is_contained(known.files, path))
        known.files.push_back(path.str());
      if (followsUndef)
        known.undefiner = path;
    }
    followsUndef = word == "undef" || word == "pop_macro";
  });
}

StringRef MacroMentions::besides(StringRef macro, StringRef path) const {
  for (const std::string &file : places.at(macro).files)
    if (file != path)
      return file;
  return "";
}

StringRef MacroMentions::undefiner(StringRef macro) const { return places.at(macro).undefiner; }

llvm::BitVector filesIncludedTwice(const IncludeGraph &graph) {
  llvm::BitVector all(graph.files().size());
  SparseSet searched, once, twice;
  std::vector<FileId> pending;
  for (const TranslationUnit &unit : graph.units()) {
    if (unit.source == NoId || !searched.insert(unit.source))
      continue;
    once.clear();
    twice.clear();
    for (pending = {unit.source}; !pending.empty();) {
      const FileId id = pending.back();
      pending.pop_back();
      if (!once.insert(id)) {
        const File &file = graph.file(id);
        all.set(id);
        if (!twice.insert(id) || (file.layout && file.layout->guard.isEffective()))
          continue;
      }
      graph.forAllEdgesFrom(id, [&](EdgeId edge) { pending.push_back(graph.edge(edge).to); });
    }
  }
  return all;
}

LineTargets::LineTargets(const IncludeGraph &graph, StringRef file, unsigned line) {
  const ArrayRef<Edge> edges = graph.edges();
  for (const Edge &edge :
       std::ranges::equal_range(edges, std::pair(graph.find(file).value_or(NoId), line), {},
                                [](const Edge &each) { return std::pair(each.from, each.line); })) {
    const File &target = graph.file(edge.to);
    if (edge.isMissing && !edge.isGuessed)
      files.push_back(target.name);
    else if (target.kind == FileKind::Outside)
      llvm::append_range(files, target.realPaths);
    else
      files.push_back(target.path);
    missedBy = edge.missedBy;
  }
  llvm::sort(files);
}

std::string sourceThatReadsOtherFiles(const IncludeGraph &before, const IncludeGraph &after) {
  const auto old = hashFilesRead(before), now = hashFilesRead(after);
  for (const auto [index, sum] : llvm::enumerate(old))
    if (sum && (index >= now.size() || now[index] != sum))
      return before.units()[index].sourcePath;
  return "";
}

} // namespace layerlint
