#include "layers/DenseLayer.h"

#include "layers/Validation.h"

namespace engine {

DenseLayer::DenseLayer(std::vector<Tensor> weights) : rows(std::move(weights)) {
  for (const Tensor &row : rows)
    validateWidth(row);
}

} // namespace engine
