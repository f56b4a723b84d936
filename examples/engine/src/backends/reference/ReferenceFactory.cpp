#include "backends/reference/ReferenceFactory.h"

#include <algorithm>
#include <numeric>

namespace engine {

Workload ReferenceFactory::create(const Descriptor &descriptor) const {
  if (const auto *dense = std::get_if<DenseDescriptor>(&descriptor))
    return [rows = dense->rows](const Tensor &input) {
      Tensor output;
      for (const Tensor &row : rows)
        output.push_back(std::inner_product(row.begin(), row.end(), input.begin(), 0.0F));
      return output;
    };
  return [range = std::get<ActivationDescriptor>(descriptor)](Tensor values) {
    for (float &value : values)
      value = std::clamp(value, range.low, range.high);
    return values;
  };
}

} // namespace engine
