#include "config/Rule.h"

#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// By their plain patterns: the same exceptions after each name would bury the names.
Strings describeEach(ArrayRef<Selector> selectors) {
  Strings all;
  for (const Selector &selector : selectors)
    all.push_back(describe({selector.front()}));
  return all;
}

} // namespace

std::vector<const Selector *> Rule::selectors() const {
  std::vector<const Selector *> all{&from, &to};
  for (const std::vector<Selector> &row : rows)
    for (const Selector &selector : row)
      all.push_back(&selector);
  for (const std::optional<Selector> *selector : {&covers, &unlessThrough})
    if (*selector)
      all.push_back(&**selector);
  return all;
}

std::string Rule::description() const {
  const std::string verb = isTransitive ? "reach" : "include";
  const std::string exception = unlessThrough ? ", except through " + describe(*unlessThrough) : "";
  switch (kind) {
  case RuleKind::Forbid:
    return describe(from) + " may not " + verb + " " + describe(to) + exception;
  case RuleKind::Layers: {
    Strings levels;
    for (const std::vector<Selector> &row : rows)
      levels.push_back(llvm::join(describeEach(row), " | "));
    return "a layer may " + verb + " only those below it: " + llvm::join(levels, " > ") + exception;
  }
  case RuleKind::Independent:
    return "the members of " + listed(describeEach(rows.front()), 6) + " may not " + verb +
           " each other" + exception;
  case RuleKind::Acyclic:
    return describe(from) + " may not form include cycles" + exception;
  case RuleKind::Require:
    return describe(from) + " must " + verb + " " + describe(to) + exception;
  case RuleKind::Limit:
    return describe(from) + " may " + verb + " at most " + counted(mostIncludes, "project file") +
           exception;
  case RuleKind::Drift:
    return "the includes must agree with " + (diagram ? diagram->text : "Doxygen's include maps");
  }
  llvm_unreachable("unknown rule kind");
}

} // namespace layerlint
