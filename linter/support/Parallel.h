#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>
#include <cstdint>

#include <future>

namespace layerlint {

/// The stack of each worker thread. It is large because Clang's preprocessor recurses without a
/// limit. The part that is never used costs only address space.
inline constexpr unsigned WorkerStackBytes = 64U << 20;

/// Measures how much stack a worker thread has used since this object was made on it, so that deep
/// recursion can be stopped before it crashes.
class StackGauge {
public:
  bool isHalfFull() const { return start - position() > intptr_t{WorkerStackBytes / 2}; }

private:
  static intptr_t position() { return reinterpret_cast<intptr_t>(__builtin_frame_address(0)); }

  intptr_t start = position();
};

/// In place of a number of jobs, for work that is quicker than starting a thread.
inline constexpr unsigned OnThisThread = 0;

/// Calls `work(worker, index)` for each index below `count`, on at most `jobs` threads. A worker,
/// numbered below `jobs`, takes runs of neighbouring indices, so that its caches stay useful.
void parallelFor(unsigned jobs, size_t count, llvm::function_ref<void(unsigned, size_t)> work);

/// Runs `work` on another thread if more than one job is allowed, and otherwise when its result is
/// needed.
template <typename Work>
auto runConcurrently(unsigned jobs, Work work) {
  return std::async(jobs > 1 ? std::launch::async : std::launch::deferred, std::move(work));
}

} // namespace layerlint
