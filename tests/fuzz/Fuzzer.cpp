// libFuzzer's entry point, for the target that LAYERLINT_FUZZ_TARGET names.
#include "tests/fuzz/Targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer requires this name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (const layerlint::test::FuzzTarget &target : layerlint::test::fuzzTargets())
    if (target.name == LAYERLINT_FUZZ_TARGET)
      target.run({reinterpret_cast<const char *>(data), size});
  return 0;
}
