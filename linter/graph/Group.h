#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/BitVector.h>

namespace layerlint {

/// A group of the config, as the endpoints that it selects. Groups may overlap.
struct Group {
  std::string name;
  /// One bit for each endpoint; a file's bit is its `FileId`.
  llvm::BitVector members;
};

} // namespace layerlint
