#include "scan/fast/DirectiveCache.h"

namespace layerlint {

DirectiveCache::DirectiveCache(SourceTree &tree) : tree(tree) {
  // These take the ids `Undefined` and `Builtin`. No `#define` can have such a text.
  definitions.intern("<undefined>");
  definitions.intern("<builtin>");
}

const DirectiveProgram &DirectiveCache::programOf(NodeId file) {
  std::unique_lock lock(mutex);
  while (files.size() <= file)
    files.append();
  LazyProgram &lazy = files[file];
  lock.unlock();
  std::call_once(lazy.once, [&] {
    const ScannedDirectives scanned = tree.directivesOf(file);
    lazy.program = compile(scanned, tree.summary(file).inProject, *this);
  });
  return lazy.program;
}

const DirectiveProgram &DirectiveCache::programOfText(StringRef text) {
  std::unique_lock lock(mutex);
  LazyProgram &lazy = texts[text];
  lock.unlock();
  std::call_once(lazy.once, [&] {
    lazy.program = compile(scanDirectives(text.str()), /*inProject=*/false, *this);
  });
  return lazy.program;
}

ConditionId DirectiveCache::addCondition(StringRef directive) {
  const ConditionId condition = conditions.intern(directive);
  const std::scoped_lock lock(mutex);
  while (newest.size() <= condition)
    newest.append();
  return condition;
}

const CachedResult &DirectiveCache::addResult(ConditionId condition, CachedResult result) {
  const std::scoped_lock lock(mutex);
  CachedResult &stored = results[results.append()] = std::move(result);
  stored.older = newest[condition].load(std::memory_order_relaxed);
  newest[condition].store(&stored, std::memory_order_release);
  return stored;
}

} // namespace layerlint
