// Tries out the removal of some `#include` lines, in memory.
//
// The caller adds the translation units that could be affected, then alternates `propose` and
// `verify` until the edits are verified or an objection remains. Both `explain` and `fix` do so.
#pragma once

#include "fix/ast/Comparison.h"
#include "fix/explain/OtherBuilds.h"

#include <deque>

namespace layerlint {

class RemovalTrial {
public:
  /// A unit, and what its parse without the removals recorded.
  struct Original {
    ParseUnit unit;
    ast::ParseResult parse;
    IncludeReachability table;
  };

  struct Verification {
    /// The differences that no further repair is known for.
    std::vector<Objection> objections;
    /// Some difference suggests another repair, so the next proposal may do better.
    bool shouldRetry = false;
  };

  /// `accepted` are the edits of earlier trials, which count as part of the original code. If
  /// `isVerifiable` is false, parsing is quicker but `verify` must not be called.
  RemovalTrial(const Codebase &codebase, Edits accepted, bool isVerifiable)
      : codebase(codebase), accepted(std::move(accepted)), isVerifiable(isVerifiable),
        knownFacts(codebase) {}

  void setRemovedLines(ArrayRef<Position> lines);
  /// The accepted edits with the removals, and with no repair.
  const Edits &removals() const { return removed; }

  /// Parses the units in parallel. One that has errors is never verified, and its uses count only
  /// if its options are borrowed and the trial is not verifiable.
  std::vector<const Original *> addUnits(ArrayRef<ParseUnit> units);
  ParseFacts &facts() { return knownFacts; }

  Proposal propose();
  /// Parses again each unit that the edits touch, unless it was parsed with the same ones before.
  Verification verify(const Edits &edits);
  /// Holds the edits against the builds that no parse shows.
  Verification checkOtherBuilds(ArrayRef<CheckedFile> files, const Edits &edits);

  /// Makes later proposals add forward declarations to the file instead of includes, where they
  /// can. Returns false if they already do.
  bool preferDeclarationsIn(FileId file) {
    return fallbacks.preferDeclarations.insert(file).second;
  }

  /// The last difference that led to a repair, as a sentence. Empty if there was none.
  const std::string &lastDifference() const { return repairedDifference; }

private:
  struct Subject : Original {
    /// The needs that the current removals cause, once they have been looked for.
    std::optional<std::vector<Need>> needs;
    /// The edits to the unit's files that it was last parsed with, and what they changed.
    Edits checkedEdits;
    std::optional<ast::Difference> difference;
    /// Whether the symbols that `difference` points to have been added to the unit's uses.
    bool hasSuspects = false;
    unsigned attempts = 0;
  };

  bool revise(Subject &subject, const RepairFallbacks &tried);
  bool keepOrderIn(const Edits &edits, const RepairFallbacks &tried);
  void addSuspects(Subject &subject);

  const Codebase &codebase;
  const Edits accepted;
  const bool isVerifiable;
  Edits removed;
  std::deque<Subject> subjects;
  ParseFacts knownFacts;
  RepairFallbacks fallbacks;
  std::string repairedDifference;
};

/// The part of `edits` that concerns `source` and the files that it enters according to `table`.
Edits editsWithin(const Edits &edits, FileId source, const IncludeReachability &table);

/// Says that a unit cannot be parsed, and gives the first error.
std::string describeErrors(const RemovalTrial::Original &original, const Codebase &codebase);

} // namespace layerlint
