#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/BitVector.h>

namespace layerlint {

/// One of the config's `groups`, resolved to the endpoints that it selects. Groups may overlap.
struct Group {
  std::string name;
  /// One bit for each `EndpointId`. A file's bit is the one at its `FileId`.
  llvm::BitVector members;
};

} // namespace layerlint
