// Says why a file has an `#include` line, by what its code uses.
#pragma once

#include "fix/explain/Proposal.h"

namespace layerlint {

/// In the order of the work that it takes to remove the line.
enum class Verdict : uint8_t {
  /// The file needs nothing of it, though files that include the file may.
  Unused,
  /// The file needs only headers that the target includes.
  PassesOn,
  /// Forward declarations would do.
  Forward,
  /// The file needs the target itself.
  Needed,
  Unknown,
};

/// The word that reports use, such as "passes-on".
StringRef toString(Verdict verdict);

struct UsedSymbol {
  /// Qualified, and without template arguments.
  std::string name;
  /// The first line of the file that relies on the symbol. If only a template instantiation or the
  /// program as a whole does, the line of the `#include`.
  unsigned line = 0;
};

struct Explanation {
  Verdict verdict = Verdict::Unknown;
  /// Sorted by line.
  std::vector<UsedSymbol> symbols;
  /// Why the verdict is `Unknown`, or why a line is `Needed` though no code names its symbols.
  std::string reason;
  /// What would take the line's place, such as `#include <string>` or `struct Point;`.
  Strings replacements;

  bool isRemovable() const { return verdict < Verdict::Needed; }
  /// A sentence, or nothing if the line is removable.
  std::string whyItStays() const;
};

/// What a proposal to remove the line says about the line's own file.
Explanation explanationOf(const Proposal &proposal, Position line);

/// Explains each line, on all cores. The recorded uses show most lines to be needed. If `verifies`
/// is set, each other line is removed in memory to see that its own file keeps its meaning.
std::vector<Explanation> explainLines(const Codebase &codebase, ArrayRef<Position> lines,
                                      bool verifies);

} // namespace layerlint
