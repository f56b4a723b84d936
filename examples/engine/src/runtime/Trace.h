#pragma once

#include <cstdio>

namespace engine {

inline void traceWidth(std::size_t width) { std::fprintf(stderr, "layer input: %zu\n", width); }

} // namespace engine
