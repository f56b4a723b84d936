// The data that the fast engine's threads share: each file's compiled directives, and
// the results of the conditions that Clang has evaluated so far.
#pragma once

#include "scan/fast/DirectiveProgram.h"

namespace layerlint {

/// Clang's result for one `#if` condition or computed include, with the macros and headers that it
/// consulted. The result can be reused wherever all of those are the same.
struct CachedResult {
  /// One use of `__has_include` or `__has_include_next`, and its outcome.
  struct HeaderProbe {
    NameId header;
    bool isNext;
    bool wasFound;
  };

  /// The toolchain that the result is for. `__has_feature`, `true` and the width of integers vary
  /// with the toolchain.
  uint32_t toolchain = 0;
  SmallVector<MacroValue, 4> reads;
  SmallVector<HeaderProbe, 0> probes;
  /// 0 or 1 for a condition. For a computed include, the header's name, or `NoId` for none.
  uint32_t value = 0;
  /// Clang reported an error in the directive. `value` is then what it carries on with.
  bool isError = false;
  /// The next older result for the same condition. The results form a linked list.
  const CachedResult *older = nullptr;
};

/// Safe to share between threads, apart from `dropOutdatedPrograms`.
class DirectiveCache {
public:
  explicit DirectiveCache(SourceTree &tree);

  /// The program of a file, which is read and compiled on first use.
  const DirectiveProgram &programOf(NodeId file);
  /// Prepares for another scan, before which the tree may have read some files again.
  void dropOutdatedPrograms();
  /// The program of directives that are in no file: predefined macros and those of the command
  /// line.
  const DirectiveProgram &programOfText(StringRef text);

  /// Gives an id to the text `#if ...` or `#include ...`. Equal texts get one id, so they share
  /// their cached results across files.
  ConditionId addCondition(StringRef directive);
  StringRef textOf(ConditionId condition) const { return conditions[condition]; }

  /// The head of a condition's list of results. The list only grows at its head, so it can be read
  /// without a lock.
  const CachedResult *newestResult(ConditionId condition) const {
    return newest[condition].load(std::memory_order_acquire);
  }
  const CachedResult &addResult(ConditionId condition, CachedResult result);

  SourceTree &tree;
  Interner macros;
  Interner definitions;

private:
  struct LazyProgram {
    std::once_flag once;
    DirectiveProgram program;
  };

  Interner conditions;
  std::mutex mutex;
  StableVector<std::atomic<const CachedResult *>> newest;
  StableVector<CachedResult> results;
  /// By `NodeId`.
  StableVector<std::unique_ptr<LazyProgram>> files;
  /// The files that have a program, each with a hash of what that was made from.
  std::vector<std::pair<NodeId, uint64_t>> compiled;
  llvm::StringMap<LazyProgram> texts;
};

} // namespace layerlint
