#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>
#include <cstdint>

namespace layerlint {

/// Generous, since Clang's preprocessor recurses freely. Untouched stack costs address space only.
inline constexpr unsigned WorkerStackBytes = 64U << 20;

/// Tells how far a worker's stack has grown since the gauge was made on it.
class StackGauge {
public:
  bool isHalfFull() const { return start - position() > intptr_t{WorkerStackBytes / 2}; }

private:
  static intptr_t position() { return reinterpret_cast<intptr_t>(__builtin_frame_address(0)); }

  intptr_t start = position();
};

/// Calls `work(worker, index)` for each index below `count`, on at most `jobs` threads. A worker,
/// numbered below `jobs`, takes runs of neighbouring indices, so that its caches stay useful.
void parallelFor(unsigned jobs, size_t count, llvm::function_ref<void(unsigned, size_t)> work);

} // namespace layerlint
