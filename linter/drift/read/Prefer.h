#pragma once

#include <llvm/ADT/STLExtras.h>

#include <functional>

namespace layerlint {

/// Keeps only the candidates for which `isBetter` holds, unless it holds for none.
template <typename Candidates, typename Test>
void prefer(Candidates &candidates, Test isBetter) {
  if (llvm::any_of(candidates, isBetter))
    llvm::erase_if(candidates, std::not_fn(isBetter));
}

} // namespace layerlint
