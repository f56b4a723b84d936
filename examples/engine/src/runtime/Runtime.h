#pragma once

#include "layers/Layer.h"

#include <engine/backends/Workload.h>

namespace engine {

/// Gives each layer to the fastest backend that can run it.
class Runtime {
public:
  void add(const Layer &layer);
  Tensor run(Tensor values) const;

private:
  std::vector<Workload> workloads;
};

} // namespace engine
