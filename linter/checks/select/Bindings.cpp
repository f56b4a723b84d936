// Combines the values that several patterns capture into the bindings that a rule runs under.
#include "checks/select/SelectorIndex.h"
#include "support/Limits.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

Binding restrictedTo(const Binding &binding, const std::set<std::string> &names) {
  Binding part;
  for (const auto &entry : binding)
    if (names.contains(entry.first))
      part.insert(entry);
  return part;
}

/// Gives up, and returns what it has, once that is past `limits::CaptureValues`.
std::vector<Binding> outerJoin(const std::vector<Binding> &left, const std::vector<Binding> &right,
                               const std::set<std::string> &sharedNames) {
  std::multimap<Binding, size_t> partners;
  for (const auto [index, binding] : llvm::enumerate(right))
    partners.emplace(restrictedTo(binding, sharedNames), index);

  std::vector<Binding> joined;
  std::vector<bool> isPaired(right.size());
  for (const Binding &binding : left) {
    const auto found = llvm::make_range(partners.equal_range(restrictedTo(binding, sharedNames)));
    if (found.empty() && !binding.empty())
      joined.push_back(binding);
    for (const auto &[key, index] : found) {
      joined.emplace_back(binding).insert(right[index].begin(), right[index].end());
      isPaired[index] = true;
    }
    if (joined.size() > limits::CaptureValues)
      return joined;
  }
  for (const auto [index, binding] : llvm::enumerate(right))
    if (!isPaired[index])
      joined.push_back(binding);
  return joined;
}

} // namespace

std::optional<std::vector<Binding>> joinCaptures(const CapturedValues &captured) {
  std::vector<Binding> all(1);
  std::set<std::string> namesSoFar;
  for (const auto &[names, tuples] : captured) {
    std::vector<Binding> more;
    for (const Strings &values : tuples) {
      Binding &binding = more.emplace_back();
      for (const auto [name, value] : llvm::zip_equal(names, values))
        binding[name] = value;
    }
    std::set<std::string> sharedNames;
    for (const std::string &name : names)
      if (!namesSoFar.insert(name).second)
        sharedNames.insert(name);
    all = outerJoin(all, more, sharedNames);
    // The values of one list of names are bounded by the size of the project. Only joins multiply.
    if (captured.size() > 1 && all.size() > limits::CaptureValues)
      return std::nullopt;
  }
  return all;
}

} // namespace layerlint
