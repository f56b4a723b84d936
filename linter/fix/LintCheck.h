// Runs the rules on the edited project, to see that an edit gains something and breaks nothing.
#pragma once

#include "fix/BaselineEdit.h"
#include "fix/explain/LineSelection.h"
#include "fix/explain/Proposal.h"

namespace layerlint {

class LintCheck {
public:
  struct Result {
    /// The analysis of the edited project. Unset if that cannot be analysed.
    std::optional<Analysis> analysis;
    /// One for each finding or problem that the edits add.
    std::vector<Objection> objections;
  };

  /// `original` is the analysis of the unedited project. With `allowsMove`, a source file may gain
  /// a finding for a header that a removed line had one for.
  LintCheck(const Codebase &codebase, const Analysis &original, const BaselineEdit &baseline,
            bool allowsMove)
      : codebase(codebase), original(original), baseline(baseline), allowsMove(allowsMove) {}

  /// `removed` are all the lines that `edits` remove.
  Result run(const Edits &edits, ArrayRef<const FlaggedLine *> removed) const;

  /// Under a transitive rule, removing a line gains nothing while each file that it led to the
  /// target still gets there. Returns a sentence that says so, or nothing if there is a gain.
  std::string whyNothingIsGained(const FlaggedLine &line, const Analysis &edited) const;

  bool isTransitive(const Finding &finding) const;

private:
  std::string objectionTo(const Finding &added, ArrayRef<const FlaggedLine *> removed) const;

  const Codebase &codebase;
  const Analysis &original;
  const BaselineEdit &baseline;
  const bool allowsMove;
};

} // namespace layerlint
