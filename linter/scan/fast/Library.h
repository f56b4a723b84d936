// What the threads of the fast engine share: compiled files, and Clang's answers so far.
#pragma once

#include "scan/fast/Program.h"

#include <map>

namespace layerlint {

/// What Clang made of a question, and everything that it consulted on the way. The answer holds
/// wherever all of that is the same.
struct Answer {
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
  const Answer *older = nullptr;
};

/// Safe to share between threads.
class Library {
public:
  explicit Library(SourceTree &tree);

  /// Compiled on first use.
  const Program &programOf(NodeId file);
  /// For directives that are in no file: predefined macros and those of the command line.
  const Program &programOfText(StringRef text);

  /// `directive` is `#if ...` or `#include ...`. Equal texts in any files share their answers.
  QuestionId addQuestion(StringRef directive);
  StringRef textOf(QuestionId question) const { return questions[question]; }

  /// The head of a list that only grows at its head, so it can be read without a lock.
  const Answer *newestAnswer(QuestionId question) const {
    return newest[question].load(std::memory_order_acquire);
  }
  void addAnswer(QuestionId question, Answer answer);

  SourceTree &tree;
  Interner macros;
  Interner definitions;

private:
  struct LazyProgram {
    std::once_flag once;
    Program program;
  };

  Interner questions;
  std::mutex mutex;
  StableVector<std::atomic<const Answer *>> newest;
  StableVector<Answer> answers;
  std::map<NodeId, LazyProgram> files;
  llvm::StringMap<LazyProgram> texts;
};

} // namespace layerlint
