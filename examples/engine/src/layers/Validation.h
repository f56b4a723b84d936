#pragma once

#include <engine/backends/WorkloadFactory.h>

#include <stdexcept>

namespace engine {

inline void validateWidth(const Tensor &tensor) {
  if (tensor.size() > WorkloadFactory::MaxWidth)
    throw std::length_error("the layer is too wide");
}

} // namespace engine
