#include "scan/fast/DirectiveCache.h"

namespace layerlint {
namespace {

uint64_t versionOf(const FileSummary &summary) {
  return summary.contentHash + uint64_t{summary.inProject};
}

} // namespace

DirectiveCache::DirectiveCache(SourceTree &tree) : tree(tree) {
  // These take the ids `Undefined` and `Builtin`. No `#define` can have such a text.
  definitions.intern("<undefined>");
  definitions.intern("<builtin>");
}

const DirectiveProgram &DirectiveCache::programOf(NodeId file) {
  std::unique_lock lock(mutex);
  while (files.size() <= file)
    files.append();
  if (!files[file])
    files[file] = std::make_unique<LazyProgram>();
  LazyProgram &lazy = *files[file];
  lock.unlock();
  std::call_once(lazy.once, [&] {
    const ScannedDirectives scanned = tree.directivesOf(file);
    const FileSummary &summary = tree.summary(file);
    lazy.program = compile(scanned, summary.inProject, *this);
    lock.lock();
    compiled.emplace_back(file, versionOf(summary));
  });
  return lazy.program;
}

void DirectiveCache::dropOutdatedPrograms() {
  std::erase_if(compiled, [&](const auto &entry) {
    const FileSummary *summary = tree.knownSummary(entry.first);
    if (summary == nullptr || versionOf(*summary) != entry.second || !summary->readError.empty())
      files[entry.first].reset();
    return !files[entry.first];
  });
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
