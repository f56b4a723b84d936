#include "init/TestCode.h"

#include "config/Config.h"
#include "graph/MainFolders.h"
#include "init/Dependencies.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint {
namespace {

/// `tests` for "UnitTests", "unit_tests" and "UNIT-TESTS".
std::string lastWordOf(StringRef name) {
  auto continuesWord = [&](size_t at) {
    const bool isNewWord =
        at < name.size() && llvm::isUpper(name[at]) && llvm::isLower(name[at - 1]);
    return llvm::isAlpha(name[at - 1]) && !isNewWord;
  };
  size_t start = name.size();
  while (start > 0 && continuesWord(start))
    --start;
  return name.drop_front(start).lower();
}

bool isTestFolderName(StringRef name) {
  return name.starts_with_insensitive("test") || name.ends_with_insensitive("tests") ||
         llvm::is_contained<StringRef>(
             {"test",    "unittest", "selftest", "autotest",  "testing",      "mock",
              "mocks",   "bench",    "benches",  "benchmark", "benchmarks",   "fuzz",
              "fuzzer",  "fuzzers",  "fuzzing",  "example",   "examples",     "sample",
              "samples", "demo",     "demos",    "tutorial",  "benchmarking", "tutorials"},
             lastWordOf(name));
}

/// A pattern that may select test code, and the files that it matches.
struct TestCandidate {
  std::string pattern;
  llvm::BitVector files;

  bool isCertain() const {
    return llvm::is_contained({"**/test/**", "**/tests/**"}, StringRef(pattern).lower());
  }
};

/// Folders come first, from the root down, so that a wide pattern makes narrower ones needless.
std::vector<TestCandidate> findTestCandidates(const IncludeGraph &graph) {
  std::set<std::pair<size_t, StringRef>> folders;
  for (const File &file : graph.files()) {
    if (file.kind != FileKind::Project)
      continue;
    size_t depth = 0;
    for (const StringRef name : llvm::split(folderOf(file.name), '/')) {
      if (isTestFolderName(name))
        folders.emplace(depth, name);
      if (name.equals_insensitive("test") || name.equals_insensitive("tests"))
        break;
      ++depth;
    }
  }
  Strings patterns;
  for (const auto &[depth, name] : folders)
    patterns.push_back("**/" + patternFor(name) + "/**");
  llvm::append_range(patterns, testCodePatterns());
  for (const char *stem : {"*-test", "*.test", "test-*", "tst_*", "*_bench"})
    patterns.push_back(std::string("**/") + stem + ".*");

  std::vector<TestCandidate> candidates;
  for (std::string &pattern : patterns) {
    const Glob glob = llvm::cantFail(Glob::parse(pattern));
    llvm::BitVector files(graph.files().size());
    for (const FileId id : graph.fileIds())
      files[id] = graph.isProjectFile(id) && glob.matches(graph.file(id).name);
    if (files.any())
      candidates.push_back({std::move(pattern), std::move(files)});
  }
  return candidates;
}

/// Drops the candidates that the code outside all of them includes more often than by accident.
/// Returns whether there were any, as their files then count as such code too.
bool dropCandidatesInUse(std::vector<TestCandidate> &candidates, const IncludeGraph &graph) {
  llvm::BitVector tests(graph.files().size()), certain = tests;
  for (const TestCandidate &candidate : candidates) {
    tests |= candidate.files;
    if (candidate.isCertain())
      certain |= candidate.files;
  }
  std::vector<FileId> used;
  for (const Edge &edge : graph.edges())
    if (graph.isProjectFile(edge.from) && !tests[edge.from] && tests[edge.to] && !certain[edge.to])
      used.push_back(edge.to);
  return std::erase_if(candidates, [&](const TestCandidate &candidate) {
           return llvm::count_if(used, [&](FileId id) { return candidate.files[id]; }) >
                  MostStrayLines;
         }) > 0;
}

/// Joins the patterns that start with `**/` and end in `suffix` into one, such as `**/{a,b}/**`.
/// If there is any, it also gets the `usual` words, which need not match anything yet.
Strings joinAlternatives(const Strings &patterns, StringRef suffix, const Strings &usual = {}) {
  Strings others;
  std::set<std::string> words;
  for (const std::string &pattern : patterns) {
    StringRef word = pattern;
    if (word.consume_front("**/") && word.consume_back(suffix) && !word.contains(',') &&
        word.trim(' ') == word)
      words.insert(word.str());
    else
      others.push_back(pattern);
  }
  if (!words.empty())
    words.insert(usual.begin(), usual.end());
  const std::string joined = "**/{" + llvm::join(words, ",") + "}" + suffix.str();
  if (words.size() < 2 || joined.size() > limits::PatternBytes)
    return patterns;
  others.push_back(joined);
  return others;
}

} // namespace

Strings guessTestPatterns(const IncludeGraph &graph) {
  std::vector<TestCandidate> candidates = findTestCandidates(graph);
  while (dropCandidatesInUse(candidates, graph))
    continue;
  Strings patterns;
  llvm::BitVector matched(graph.files().size());
  for (const TestCandidate &candidate : candidates) {
    if (candidate.files.test(matched))
      patterns.push_back(candidate.pattern);
    matched |= candidate.files;
  }
  if (llvm::all_of(graph.fileIds(),
                   [&](FileId id) { return matched[id] || !graph.isProjectFile(id); }))
    return {};
  return joinAlternatives(joinAlternatives(patterns, "/**", {"test", "tests"}), ".*");
}

} // namespace layerlint
