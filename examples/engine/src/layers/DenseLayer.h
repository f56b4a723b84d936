#pragma once

#include "layers/Layer.h"

namespace engine {

class DenseLayer : public Layer {
public:
  explicit DenseLayer(std::vector<Tensor> weights);
  Descriptor describe() const override { return DenseDescriptor{rows}; }

private:
  std::vector<Tensor> rows;
};

} // namespace engine
