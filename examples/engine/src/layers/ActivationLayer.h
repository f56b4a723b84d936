#pragma once

#include "layers/Layer.h"

namespace engine {

/// ReLU6.
class ActivationLayer : public Layer {
public:
  Descriptor describe() const override { return ActivationDescriptor{0, 6}; }
};

} // namespace engine
