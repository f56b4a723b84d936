#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>

namespace layerlint {

/// Calls `work(worker, index)` for each index below `count`, on at most `jobs` threads. A worker,
/// numbered below `jobs`, takes runs of neighbouring indices, so that its caches stay useful.
void parallelFor(unsigned jobs, size_t count, llvm::function_ref<void(unsigned, size_t)> work);

} // namespace layerlint
