#include "fix/ast/Comparison.h"

#include "support/Words.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>
#include <set>

namespace layerlint::ast {
namespace {

class ParseComparer {
public:
  ParseComparer(const ParseResult &before, const ParseResult &after, FileId unit,
                const UnitParser &parser)
      : before(before), after(after), unit(unit), parser(parser) {}

  /// The order puts first the difference that tells a user most.
  std::optional<Difference> run() {
    if (!after.failure.empty())
      return Difference{parser.nameOf(unit) + " could not be verified: " + after.failure};
    compareDiagnostics();
    compareTokens();
    compareDefinitions();
    compareSideEffects();
    return std::move(difference);
  }

private:
  Difference &note(const Twine &reason) {
    if (!difference)
      difference = {reason.str()};
    return *difference;
  }

  std::string inUnit(Position at) const {
    return at.file == unit ? "" : " when compiled for " + parser.nameOf(unit);
  }

  Difference &noteEffect(StringRef verb, const SideEffect &effect, StringRef ending) {
    return note(parser.nameOf(unit) + " would " + verb + " " + inQuotes(effect.name) + " of " +
                parser.describe(effect.at) + ending);
  }

  void compareDiagnostics() {
    std::set<std::pair<unsigned, Position>> known;
    for (const Diagnostic &diagnostic : before.diagnostics)
      known.emplace(diagnostic.id, diagnostic.at);
    for (const Diagnostic &diagnostic : after.diagnostics)
      if (!known.contains({diagnostic.id, diagnostic.at}))
        note(parser.describe(diagnostic.at) + " would get a new diagnostic" +
             inUnit(diagnostic.at) + ": " + diagnostic.message)
            .newDiagnostics.push_back(diagnostic);
  }

  void compareTokens() {
    std::multiset<TokenHash> unmatched(before.tokens.files.begin(), before.tokens.files.end());
    for (const TokenHash &file : after.tokens.files) {
      if (const auto match = unmatched.find(file); match != unmatched.end())
        unmatched.erase(match);
      else
        note("the macros or #if branches of " + parser.describe(file.start) + " would change" +
             inUnit(file.start));
    }
  }

  void compareDefinitions() {
    std::set<FileId> projectFiles;
    for (const TokenHash &file : after.tokens.files)
      projectFiles.insert(file.start.file);

    std::set<uint64_t> changedKeys;
    std::vector<Position> changed;
    for (const DefinitionHash &now : after.fingerprint.definitions) {
      const auto earlier = std::ranges::equal_range(before.fingerprint.definitions, now.key, {},
                                                    &DefinitionHash::key);
      if (!earlier.empty() && llvm::none_of(earlier, [&](const DefinitionHash &definition) {
            return definition.hash == now.hash;
          })) {
        changedKeys.insert(now.key);
        changed.push_back(now.at);
      }
    }
    if (changed.empty())
      return;

    const Position example = std::ranges::min(changed, {}, [&](Position at) {
      return std::pair(!projectFiles.contains(at.file), at.line);
    });
    Difference &found =
        note("the code at " + parser.describe(example) +
             " would use another overload, specialisation or type" + inUnit(example));
    for (const InstantiationUse &use : before.fingerprint.instantiationUses)
      if (changedKeys.contains(use.key) && !projectFiles.contains(use.provider))
        found.suspects.push_back({use.symbol, use.provider});
  }

  void compareSideEffects() {
    std::map<uint64_t, int> surplus;
    for (const SideEffect &effect : after.fingerprint.sideEffects)
      ++surplus[effect.key];
    for (const SideEffect &effect : before.fingerprint.sideEffects)
      if (--surplus[effect.key] < 0)
        noteEffect("lose", effect, ", which has an effect even if nothing refers to it")
            .suspects.push_back({effect.name, effect.at.file});
    for (const SideEffect &effect : after.fingerprint.sideEffects)
      if (surplus[effect.key] > 0)
        noteEffect("initialise", effect, " at another time");

    auto ordered = [](const ParseResult &parse) {
      return llvm::make_filter_range(parse.fingerprint.sideEffects,
                                     [](const SideEffect &effect) { return effect.isOrdered; });
    };
    for (const auto [earlier, now] : llvm::zip(ordered(before), ordered(after)))
      if (earlier.key != now.key)
        noteEffect("initialise", earlier, " at another time");
  }

  const ParseResult &before;
  const ParseResult &after;
  const FileId unit;
  const UnitParser &parser;
  std::optional<Difference> difference;
};

} // namespace

std::optional<Difference> compareParses(const ParseResult &before, const ParseResult &after,
                                        FileId unit, const UnitParser &parser) {
  return ParseComparer(before, after, unit, parser).run();
}

std::optional<Swaps> findSwappedSections(const TokenRecord &before, const TokenRecord &after) {
  if (before.sections.size() != after.sections.size())
    return std::nullopt;
  std::multimap<TokenHash, size_t> unmatched;
  for (const auto [index, section] : llvm::enumerate(after.sections))
    unmatched.emplace(section, index);

  Swaps swaps;
  std::vector<size_t> newIndices;
  for (const TokenHash &section : before.sections) {
    const auto match = unmatched.lower_bound(section);
    if (match == unmatched.end() || match->first != section)
      return std::nullopt;
    for (const auto [earlier, newIndex] : llvm::zip(before.sections, newIndices))
      if (newIndex > match->second && (earlier.start.line != 0 || section.start.line != 0))
        swaps.push_back(
            llvm::hash_combine(earlier.start.file, earlier.hash, section.start.file, section.hash));
    newIndices.push_back(match->second);
    unmatched.erase(match);
  }
  return swaps;
}

} // namespace layerlint::ast
