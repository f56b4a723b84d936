#pragma once

#include <engine/Descriptors.h>

namespace engine {

/// A step of a network. It says what to compute, and never how.
class Layer {
public:
  virtual ~Layer() = default;
  virtual Descriptor describe() const = 0;
};

} // namespace engine
