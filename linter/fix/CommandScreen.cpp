#include "fix/CommandScreen.h"

namespace layerlint {

void CommandScreen::update(Screened &screened, const TranslationUnit &command,
                           const Edits &edits) const {
  const ParseUnit unit{codebase.sourceOf(command), &command, ast::ParseDepth::Preprocess};
  auto preprocess = [&](const Edits &applied) {
    return codebase.parseEdited(unit, applied, /*recordsUses=*/!screened.edits,
                                /*recordsFingerprint=*/false);
  };
  if (!screened.edits) {
    screened.original = preprocess(before);
    facts.add(unit, screened.original);
    screened.original.uses = {};
    screened.table = IncludeReachability(std::exchange(screened.original.inclusions, {}));
  }
  Edits relevant = editsWithin(edits, unit.file, screened.table);
  if (screened.edits == relevant)
    return;
  screened.edits = std::move(relevant);
  const ast::ParseResult edited = preprocess(edits);
  screened.swaps = ast::compareParses(screened.original, edited, unit.file, codebase)
                       ? std::nullopt
                       : ast::findSwappedSections(screened.original.tokens, edited.tokens);
}

std::vector<const TranslationUnit *>
CommandScreen::select(ArrayRef<const TranslationUnit *> commands, const Edits &edits) {
  std::vector<const TranslationUnit *> all = selected;
  llvm::append_range(all, commands);
  for (const TranslationUnit *command : commands)
    known.try_emplace(command);
  codebase.runInParallel("commands preprocessed", all.size(),
                         [&](size_t index) { update(known.at(all[index]), *all[index], edits); });

  llvm::DenseSet<uint64_t> covered;
  for (const TranslationUnit *command : selected)
    if (const std::optional<ast::Swaps> &swaps = known.at(command).swaps)
      covered.insert(swaps->begin(), swaps->end());
  const size_t selectedEarlier = selected.size();
  for (const TranslationUnit *command : commands) {
    const std::optional<ast::Swaps> &swaps = known.at(command).swaps;
    const size_t coveredBefore = covered.size();
    if (swaps)
      covered.insert(swaps->begin(), swaps->end());
    if (!swaps || covered.size() > coveredBefore)
      selected.push_back(command);
  }
  return ArrayRef(selected).drop_front(selectedEarlier).vec();
}

} // namespace layerlint
