// The two ways of preprocessing a unit. They give the same result.
#pragma once

#include "scan/record/UnitRecorder.h"

namespace layerlint {

/// One engine serves one thread.
class Engine {
public:
  virtual ~Engine() = default;

  /// Reports the unit to `recorder`. Returns why it cannot be sure of the result, or nothing if it
  /// is; the reference engine always is.
  virtual std::optional<std::string> run(const ScanUnit &unit, const Toolchain &toolchain,
                                         UnitRecorder &recorder) = 0;
};

} // namespace layerlint
