#include "graph/Conditions.h"

#include "graph/Components.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cassert>

namespace layerlint {
namespace {

/// Gives the usual spellings of one test the same text: "#ifndef X", "#if !defined(X)" and
/// "the #else of #ifdef X" all become "!defined X". Any other test only loses its spaces.
std::string normalizeTest(StringRef test) {
  StringRef rest = test;
  bool isNegated = rest.consume_front("the #else of ");
  bool testsDefinition = true;
  if (rest.consume_front("#ifndef ")) {
    isNegated = !isNegated;
  } else if (!rest.consume_front("#ifdef ")) {
    testsDefinition = rest.consume_front("#if ");
    isNegated = isNegated != rest.consume_front("!");
    rest = rest.ltrim();
    testsDefinition = testsDefinition && rest.consume_front("defined") &&
                      (rest.starts_with(' ') || rest.starts_with('('));
    rest = rest.trim(" ()");
  }
  if (testsDefinition && llvm::all_of(rest, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return (isNegated ? "!defined " : "defined ") + rest.str();
  std::string packed = test.str();
  std::erase(packed, ' ');
  return packed;
}

} // namespace

ConditionId ConditionTable::conditionOf(EdgeId edge) {
  const StringRef text = graph.edge(edge).condition;
  if (text.empty())
    return Unconditional;
  const auto [entry, isNew] = ids.try_emplace(text, tests.size());
  if (isNew) {
    Strings &own = tests.emplace_back();
    for (const StringRef test : llvm::split(text, ", inside "))
      own.push_back(normalizeTest(test));
    sortAndDeduplicate(own);
  }
  assert(ids.size() == tests.size() && "each condition has one list of tests");
  return entry->second;
}

bool ConditionTable::implies(ConditionId stronger, ConditionId weaker) const {
  return stronger == weaker || std::ranges::includes(tests[stronger], tests[weaker]);
}

std::optional<ConditionId> ConditionTable::strongerOf(ConditionId first, ConditionId second) const {
  if (implies(first, second))
    return first;
  return implies(second, first) ? std::optional(second) : std::nullopt;
}

std::optional<EdgeId> ConditionTable::strongestEdgeOf(ArrayRef<EdgeId> route) {
  assert(!route.empty());
  const EdgeId strongest = *std::ranges::max_element(route, {}, [&](EdgeId edge) {
    const ConditionId condition = conditionOf(edge);
    return tests[condition].size();
  });
  const ConditionId condition = conditionOf(strongest);
  if (llvm::all_of(route, [&](EdgeId edge) { return implies(condition, conditionOf(edge)); }))
    return strongest;
  return std::nullopt;
}

} // namespace layerlint
