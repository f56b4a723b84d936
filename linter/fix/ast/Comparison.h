// Compares the parses of a translation unit before and after an edit.
#pragma once

#include "fix/ast/UnitParser.h"

namespace layerlint::ast {

/// The evidence that an edit may change the program.
struct Difference {
  /// A symbol whose loss may be the cause.
  struct Suspect {
    std::string symbol;
    FileId provider;
  };

  /// The first difference, as a sentence. The other fields cover all of them.
  std::string reason;
  std::vector<Diagnostic> newDiagnostics;
  std::vector<Suspect> suspects;
};

/// Returns nothing if the code that is left means what it did, and what is gone had no effect.
/// `unit` is the file that was parsed.
std::optional<Difference> compareParses(const ParseResult &before, const ParseResult &after,
                                        FileId unit, const UnitParser &parser);

/// Pairs of sections that have swapped places, each pair as a hash.
using Swaps = std::vector<uint64_t>;

/// If both records have the same sections, returns the pairs whose order differs, less those of two
/// files outside the project. Returns nothing if any section was lost, added or changed.
std::optional<Swaps> findSwappedSections(const TokenRecord &before, const TokenRecord &after);

} // namespace layerlint::ast
