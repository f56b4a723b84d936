#include "scan/fast/Library.h"

namespace layerlint {

Library::Library(SourceTree &tree) : tree(tree) {
  // No `#define` can have these texts, so they reserve `Undefined` and `Builtin`.
  definitions.intern("<undefined>");
  definitions.intern("<builtin>");
}

const Program &Library::programOf(NodeId file) {
  std::unique_lock lock(mutex);
  LazyProgram &lazy = files[file];
  lock.unlock();
  std::call_once(lazy.once, [&] {
    const Skim skimmed = tree.skimFile(file);
    lazy.program = compile(skimmed, tree.facts(file).inProject, *this);
  });
  return lazy.program;
}

const Program &Library::programOfText(StringRef text) {
  std::unique_lock lock(mutex);
  LazyProgram &lazy = texts[text];
  lock.unlock();
  std::call_once(lazy.once,
                 [&] { lazy.program = compile(skim(text.str()), /*inProject=*/false, *this); });
  return lazy.program;
}

QuestionId Library::addQuestion(StringRef directive) {
  const QuestionId question = questions.intern(directive);
  const std::scoped_lock lock(mutex);
  while (newest.size() <= question)
    newest.append();
  return question;
}

void Library::addAnswer(QuestionId question, Answer answer) {
  const std::scoped_lock lock(mutex);
  Answer &stored = answers[answers.append()] = std::move(answer);
  stored.older = newest[question].load(std::memory_order_relaxed);
  newest[question].store(&stored, std::memory_order_release);
}

} // namespace layerlint
