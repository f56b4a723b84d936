// What the threads of the fast engine share: compiled files, and Clang's answers so far.
#pragma once

#include "scan/fast/DirectiveProgram.h"

#include <map>

namespace layerlint {

/// What Clang made of a question, and everything that it consulted on the way. The answer holds
/// wherever all of that is the same.
struct CachedResult {
  struct MacroRead {
    MacroId macro;
    DefinitionId definition;
  };
  /// A `__has_include` or `__has_include_next`.
  struct HeaderProbe {
    NameId header;
    bool isNext;
    bool wasFound;
  };

  /// `__has_feature`, `true` and the width of integers vary with it.
  uint32_t toolchain = 0;
  SmallVector<MacroRead, 4> reads;
  SmallVector<HeaderProbe, 0> probes;
  /// 0 or 1 for a condition. For a computed include, the header's name, or `NoId` for none.
  uint32_t value = 0;
  /// The answer before it to the same question.
  const CachedResult *older = nullptr;
};

/// Safe to share between threads.
class DirectiveCache {
public:
  explicit DirectiveCache(SourceTree &tree);

  /// Compiled on first use.
  const DirectiveProgram &programOf(NodeId file);
  /// For directives that are in no file: predefined macros and those of the command line.
  const DirectiveProgram &programOfText(StringRef text);

  /// `directive` is `#if ...` or `#include ...`. Equal texts in any files share their answers.
  ConditionId addCondition(StringRef directive);
  StringRef textOf(ConditionId condition) const { return conditions[condition]; }

  /// The head of a list that only grows at its head, so it can be read without a lock.
  const CachedResult *newestResult(ConditionId condition) const {
    return newest[condition].load(std::memory_order_acquire);
  }
  void addResult(ConditionId condition, CachedResult result);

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
  std::map<NodeId, LazyProgram> files;
  llvm::StringMap<LazyProgram> texts;
};

} // namespace layerlint
