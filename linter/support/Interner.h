#pragma once

#include "support/Basics.h"
#include "support/StableVector.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <mutex>

namespace layerlint {

/// Numbers strings from 0, in the order first seen. Safe to share between threads.
class Interner {
public:
  uint32_t intern(StringRef text) {
    const uint32_t hash = Ids::hash(text);
    const std::scoped_lock lock(mutex);
    auto [entry, added] = ids.try_emplace_with_hash(text, hash, texts.size());
    if (added)
      texts[texts.append()] = entry->getKey();
    return entry->second;
  }

  StringRef operator[](uint32_t id) const { return texts[id]; }
  uint32_t size() const { return texts.size(); }

private:
  using Ids = llvm::StringMap<uint32_t, llvm::BumpPtrAllocator>;

  std::mutex mutex;
  Ids ids;
  StableVector<StringRef> texts;
};

} // namespace layerlint
