// Picks the compile commands that need a full parse, by preprocessing each before and after an
// edit.
//
// Removing a line from a common header changes most commands only in the order in which they read
// the same headers. Parsing all of those would take several times as long as the rest of `fix`. So
// a command with the same tokens in another order is parsed only if it swaps two pieces of code
// that no parsed command swaps.
#pragma once

#include "fix/explain/RemovalTrial.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint {

class CommandScreen {
public:
  CommandScreen(const Codebase &codebase, const Edits &before, ParseFacts &facts)
      : codebase(codebase), before(before), facts(facts) {}

  /// Returns those of `commands` that have to be parsed to verify `edits`. The caller must verify
  /// them with any later edits too, and not pass them again.
  std::vector<const TranslationUnit *> select(ArrayRef<const TranslationUnit *> commands,
                                              const Edits &edits);

private:
  struct Screened {
    ast::ParseResult original;
    IncludeReachability table;
    /// The edits to the command's files that it was last preprocessed with.
    std::optional<Edits> edits;
    /// Unset if the edits change more than the order of the command's tokens.
    std::optional<ast::Swaps> swaps;
  };

  void update(Screened &screened, const TranslationUnit &command, const Edits &edits) const;

  const Codebase &codebase;
  const Edits &before;
  ParseFacts &facts;
  std::map<const TranslationUnit *, Screened> known;
  /// All that `select` has returned so far.
  std::vector<const TranslationUnit *> selected;
};

} // namespace layerlint
