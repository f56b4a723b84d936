#pragma once

#include "tests/support/Project.h"

#include <random>

namespace layerlint::test {

/// A small project in git, and seeded random changes to it. Most of its includes are in `#if`
/// branches or have a name that several folders may hold. So a change to one file often gives a
/// finding in another.
class RandomProject : public Project {
public:
  explicit RandomProject(unsigned seed);

  /// Changes a source, a header, a macro, a folder, the flags or the config, and says what it did.
  std::string changeCodeOrSettings();
  /// The same, or else changes the baseline, the diagram or the ignore rules.
  std::string changeAnything();

  /// Takes the work tree and the index back to the last commit, and the build with them.
  void revert();

  size_t pick(size_t count) { return random() % count; }
  /// The name of a source or header, which need not exist.
  std::string anyFile();
  std::string newText();

private:
  std::string pickFrom(const Strings &choices) { return choices[pick(choices.size())]; }
  std::string writeMacros();
  std::string writeFlags();
  std::string writeConfig();
  std::string writeDiagram();
  void configure() const;

  std::mt19937 random;
};

} // namespace layerlint::test
