#include "fix/explain/ParseFacts.h"

#include <algorithm>

namespace layerlint {

void ParseFacts::add(const ParseUnit &unit, ast::ParseResult &parse) {
  const std::scoped_lock lock(mutex);
  for (auto &[name, file, kind, scope] : std::exchange(parse.names, {})) {
    const auto entry = declared.try_emplace(name).first;
    if (file != NoId && entry->second.insert({file, kind, std::move(scope)}).second)
      namesByFile[file].insert(entry->first());
  }
  for (auto &[name, type] : std::exchange(parse.typedNames, {}))
    typed[name].insert(std::move(type));
  for (const ast::Inclusion &line : parse.inclusions) {
    readFiles.insert(line.target);
    if (unit.depth != ast::ParseDepth::Preprocess)
      parsedFiles.insert(line.target);
    const bool isFromProject = line.at.file != NoId && codebase.isInProject(line.at.file);
    if (isFromProject)
      takenLines.insert(line.at);
    if (!isFromProject && line.target != unit.file)
      outsideIncludes[line.at.file].insert(line.target);
    if (!codebase.isInProject(line.target) && (isFromProject || line.header.front() == '<'))
      outsideHeaders.try_emplace(StringRef(line.header).drop_front().drop_back(), line.target);
  }
  for (const ast::SideEffect &effect : parse.fingerprint.sideEffects)
    if (const auto known = sideEffects.try_emplace(effect.at.file, effect).first;
        std::tie(effect.at, effect.name) < std::tie(known->second.at, known->second.name))
      known->second = effect;

  auto tokens = std::exchange(parse.tokens.seen, {});
  if (parse.hasErrors())
    return;
  for (const auto &[file, places] : tokens) {
    const auto [known, isNew] = seen.try_emplace(file, places);
    if (!isNew && known->second != places)
      std::ranges::set_intersection(std::exchange(known->second, {}), places,
                                    std::back_inserter(known->second));
  }
}

bool ParseFacts::isSeen(FileId file, const ast::Word &word) const {
  return !word.isInDirective && !word.mayBeDiscarded &&
         std::ranges::binary_search(valueAt(seen, file), ast::TokenPlace(word.line, word.column));
}

const ast::SideEffect *ParseFacts::sideEffectIn(FileId file) const {
  const auto found = sideEffects.find(file);
  return found != sideEffects.end() ? &found->second : nullptr;
}

FileId ParseFacts::findOutsideHeader(StringRef name) const {
  const auto found = outsideHeaders.find(name);
  return found != outsideHeaders.end() ? found->second : NoId;
}

} // namespace layerlint
