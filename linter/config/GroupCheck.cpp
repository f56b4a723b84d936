#include "config/GroupCheck.h"

#include "support/Limits.h"
#include "support/Words.h"

namespace layerlint {
namespace {

constexpr size_t DepthInProgress = SIZE_MAX;

/// How many groups lie within each other from this one down.
Expected<size_t> depthOfGroup(const Config &config, const GroupDefinition &group, size_t above,
                              llvm::StringMap<size_t> &depths) {
  const auto [known, isNew] = depths.try_emplace(group.name, DepthInProgress);
  size_t &depth = known->second;
  if (!isNew && depth == DepthInProgress)
    return errorAt(group.location,
                   "the group " + inQuotes(group.name) + " is defined through itself");
  if (isNew && above < limits::Nesting) {
    size_t deepest = 0;
    for (const Pattern &pattern : group.selector) {
      const GroupDefinition *inner = config.group(pattern.text);
      Expected<size_t> below =
          inner != nullptr ? depthOfGroup(config, *inner, above + 1, depths) : 0;
      if (!below)
        return below;
      deepest = std::max(deepest, *below);
    }
    depth = deepest + 1;
  }
  if (depth > limits::Nesting)
    return errorAt(group.location, "the group " + inQuotes(group.name) +
                                       " nests past the limit of " +
                                       counted(limits::Nesting, "group"));
  return depth;
}

} // namespace

void checkGroupNames(const Config &config, const Selector &selector, ErrorList &errors) {
  for (const Pattern &pattern : selector) {
    if (pattern.kind != Pattern::Kind::Group || config.group(pattern.text) != nullptr)
      continue;
    Strings names;
    for (const GroupDefinition &group : config.groups)
      names.push_back(group.name);
    errors.add(pattern.location, "there is no group " + inQuotes(pattern.text),
               suggestion(pattern.text, names,
                          "define it under `groups`, or write " + inQuotes(pattern.text + "/") +
                              " for a folder or " + inQuotes("<" + pattern.text + ">") +
                              " for an outside header"));
  }
}

bool checkGroups(const Config &config, ErrorList &errors) {
  for (const Rule &rule : config.rules)
    for (const Selector *selector : rule.selectors())
      checkGroupNames(config, *selector, errors);
  for (const GroupDefinition &group : config.groups)
    checkGroupNames(config, group.selector, errors);

  llvm::StringMap<size_t> depths;
  for (const GroupDefinition &group : config.groups) {
    if (Error error = depthOfGroup(config, group, 0, depths).takeError()) {
      errors.add(std::move(error));
      return false;
    }
  }
  return true;
}

} // namespace layerlint
