#include "support/Parallel.h"

#include "support/Paths.h"

#include <llvm/Support/thread.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

namespace layerlint {

void parallelFor(unsigned jobs, size_t count, llvm::function_ref<void(unsigned, size_t)> work) {
  if (jobs == OnThisThread) {
    for (size_t index = 0; index < count; ++index)
      work(0, index);
    return;
  }
  const size_t workers = std::min<size_t>(jobs, count);
  const size_t run = std::clamp<size_t>(count / (size_t{jobs} * 16), 1, 64);
  std::atomic<size_t> next = 0;
  // Windows would commit the whole of a size given here, so there the linker sets the size.
  const std::optional<unsigned> stack = IsWindows ? std::nullopt : std::optional(WorkerStackBytes);
  std::vector<llvm::thread> threads;
  threads.reserve(workers);
  for (unsigned worker = 0; worker < workers; ++worker) {
    threads.emplace_back(stack, [&, worker] {
      for (size_t start = next.fetch_add(run); start < count; start = next.fetch_add(run))
        for (size_t index = start; index < std::min(start + run, count); ++index)
          work(worker, index);
    });
  }
  for (llvm::thread &thread : threads)
    thread.join();
}

} // namespace layerlint
