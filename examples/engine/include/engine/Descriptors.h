#pragma once

#include <engine/Tensor.h>

#include <variant>

namespace engine {

/// Multiplies by a matrix, which has one row for each output.
struct DenseDescriptor {
  std::vector<Tensor> rows;
};

/// Clamps each value to a range.
struct ActivationDescriptor {
  float low = 0;
  float high = 0;
};

using Descriptor = std::variant<DenseDescriptor, ActivationDescriptor>;

} // namespace engine
