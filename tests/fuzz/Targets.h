// The parsers that we wrote, each behind one function that takes any bytes. libFuzzer calls them
// through Fuzzer.cpp, and the ordinary tests through SeededTest.cpp.
#pragma once

#include "support/Basics.h"

namespace layerlint::test {

struct FuzzTarget {
  /// Also the folder below `seeds/`.
  StringRef name;
  /// Returns whether the parser took the input. Aborts if its answer breaks a promise.
  bool (*run)(StringRef bytes);
};

ArrayRef<FuzzTarget> fuzzTargets();

} // namespace layerlint::test
