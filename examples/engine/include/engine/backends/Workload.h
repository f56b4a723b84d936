#pragma once

#include <engine/Tensor.h>

#include <functional>

namespace engine {

/// One layer, made ready to run on one backend.
using Workload = std::function<Tensor(const Tensor &)>;

} // namespace engine
