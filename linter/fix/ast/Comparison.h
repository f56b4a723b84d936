// Compares the parses of a translation unit before and after an edit.
#pragma once

#include "fix/ast/ParseResult.h"

namespace layerlint::ast {

/// The evidence that an edit may change the program.
struct Difference {
  enum class Kind : uint8_t {
    /// `detail` says why Clang could not work on the edited unit.
    Failure,
    /// `detail` is a new error or warning.
    Diagnostic,
    /// The file at `at` expands to other tokens.
    Tokens,
    /// The definition at `at` has other types, casts, callees or layout.
    Meaning,
    /// `detail` names a side effect that is lost.
    LostSideEffect,
    /// `detail` names a side effect that is new, or that runs at another time.
    MovedSideEffect,
  };
  /// A symbol whose loss may be the cause.
  struct Suspect {
    std::string symbol;
    FileId provider;
  };

  Kind kind;
  Position at;
  std::string detail;
  /// Beyond the first difference, which the fields above describe, these cover all others too.
  std::vector<Diagnostic> newDiagnostics;
  std::vector<Suspect> suspects;
};

/// Returns nothing if the code that is left means what it did, and what is gone had no effect.
std::optional<Difference> compareParses(const ParseResult &before, const ParseResult &after);

/// Pairs of sections that have swapped places, each pair as a hash.
using Swaps = std::vector<uint64_t>;

/// If both records have the same sections, returns the pairs whose order differs, less those of two
/// files outside the project. Returns nothing if any section was lost, added or changed.
std::optional<Swaps> findSwappedSections(const TokenRecord &before, const TokenRecord &after);

} // namespace layerlint::ast
