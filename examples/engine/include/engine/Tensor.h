#pragma once

#include <vector>

namespace engine {

using Tensor = std::vector<float>;

} // namespace engine
