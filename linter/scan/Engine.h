// The two ways of preprocessing a unit. They give the same result.
#pragma once

#include "scan/Recorder.h"

namespace layerlint {

/// One engine serves one thread.
class Engine {
public:
  virtual ~Engine() = default;

  /// Reports the unit to `recorder`. Returns why it cannot be sure of the result, or nothing if it
  /// is; the reference engine always is.
  virtual std::optional<std::string> run(const Unit &unit, const Toolchain &toolchain,
                                         Recorder &recorder) = 0;
};

/// Clang's full preprocessor, watched through `PPCallbacks`: the definition of right.
std::unique_ptr<Engine> makeReferenceEngine(SourceTree &tree);

class Library;

/// A walk over the directives alone; see fast/FastEngine.cpp.
std::unique_ptr<Engine> makeFastEngine(Library &library, HeaderFinder &finder);

} // namespace layerlint
