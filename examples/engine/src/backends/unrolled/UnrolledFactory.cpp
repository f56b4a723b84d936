#include "backends/unrolled/UnrolledFactory.h"

namespace engine {
namespace {

float dot(const Tensor &left, const Tensor &right) {
  float even = 0;
  float odd = 0;
  for (unsigned i = 0; i + 1 < left.size(); i += 2) {
    even += left[i] * right[i];
    odd += left[i + 1] * right[i + 1];
  }
  return even + odd + (left.size() % 2 == 0 ? 0 : left.back() * right.back());
}

} // namespace

Workload UnrolledFactory::create(const Descriptor &descriptor) const {
  const auto *dense = std::get_if<DenseDescriptor>(&descriptor);
  if (!dense)
    return nullptr;
  return [rows = dense->rows](const Tensor &input) {
    Tensor output;
    for (const Tensor &row : rows)
      output.push_back(dot(row, input));
    return output;
  };
}

} // namespace engine
