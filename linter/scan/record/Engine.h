// The interface of the fast engine and the reference engine, which give the same result.
#pragma once

#include "scan/record/UnitRecorder.h"

namespace layerlint {

/// Preprocesses units to find out what they include. One engine serves one thread.
class Engine {
public:
  virtual ~Engine() = default;

  /// Reports the unit's files and includes to `recorder`. Returns a reason if the engine could not
  /// handle the unit, which the reference engine always can.
  virtual std::optional<std::string> run(const ScanUnit &unit, const Toolchain &toolchain,
                                         UnitRecorder &recorder) = 0;
};

} // namespace layerlint
