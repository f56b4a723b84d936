#include "layers/ActivationLayer.h"
#include "layers/DenseLayer.h"
#include "runtime/Runtime.h"

#include <cstdio>

int main() {
  engine::Runtime runtime;
  runtime.add(engine::DenseLayer({{1, 0, 1}, {1, -1, 0}, {2, 2, 2}}));
  runtime.add(engine::ActivationLayer());
  for (const float value : runtime.run({1, 2, 3}))
    std::printf("%g\n", value);
}
