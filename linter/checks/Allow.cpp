// The `allow` rule: the files under each key may include only what that key lists.
#include "checks/Partition.h"
#include "checks/ViolationFinder.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>

namespace layerlint {
namespace {

/// Assigns each file to the key that selects the fewest files. A key with a capture counts as one
/// key for each value. Fills `entries` with the entry of each part.
Partition assignFilesToKeys(const AllowOptions &options, const CheckContext &context,
                            std::vector<const AllowOptions::Entry *> &entries) {
  std::vector<std::pair<Partition::Part, const AllowOptions::Entry *>> keys;
  for (const AllowOptions::Entry &entry : options.entries) {
    for (const Binding &binding : context.bindings(&entry.files)) {
      std::vector<EndpointId> files = context.selectors.select(entry.files, binding).members();
      // The further spellings of an excluded file must not count as more files.
      llvm::erase_if(files, [&](EndpointId id) { return id >= context.graph.files().size(); });
      keys.push_back({{nameOfPart(entry.files, binding), binding, std::move(files)}, &entry});
    }
  }
  // Of two keys with equally many files, one that is written out wins over a captured one.
  std::ranges::stable_sort(keys, {}, [](const auto &key) {
    return std::pair(key.first.members.size(), !key.first.binding.empty());
  });
  Partition partition(context.graph);
  for (auto &[part, entry] : keys) {
    partition.add(std::move(part));
    entries.push_back(entry);
  }
  return partition;
}

/// The `help` of a finding: what the key does allow.
std::string describeAllowed(const Partition::Part &key, const Selector &allowed) {
  return key.name + " may use only its own files" +
         (allowed.empty() ? "" : ", and " + describe(allowed, key.binding, "and", 8));
}

void searchKey(uint32_t own, const AllowOptions::Entry &entry, const Partition &keys,
               CheckContext &context, ViolationFinder &finder) {
  const IncludeGraph &graph = context.graph;
  const Partition::Part &key = keys.parts()[own];
  // Listing what each key allows would take time quadratic in the size of the project.
  const Selection ownFiles = context.selectors.selectLazily(entry.files, key.binding);
  const Selection allowed = entry.allowed.empty()
                                ? Selection()
                                : context.selectors.selectLazily(entry.allowed, key.binding);
  const bool judgesOutside = context.selectors.hasHeaderPattern(entry.allowed);

  auto followsKey = [&](FileId id) { return graph.isProjectFile(id) && keys.partOf(id) == own; };
  auto isDenied = [&](EndpointId id) {
    const Endpoint &endpoint = graph.endpoints()[id];
    const File &target = graph.file(endpoint.file);
    // A generated header is judged by the path that it has while it is missing.
    const bool hasPath = target.isMissing || (target.isGenerated() && !endpoint.otherName.empty() &&
                                              !endpoint.otherName.starts_with("<"));
    const StringRef name = target.isGenerated() ? endpoint.otherName : StringRef(target.name);
    const bool isOwnCode =
        (graph.isProjectFile(endpoint.file) || (hasPath && !context.config.excludes(name))) &&
        name.starts_with(context.rule.folder());
    return keys.partOf(id) != own && (isOwnCode || judgesOutside) && !allowed.contains(id) &&
           !ownFiles.contains(id);
  };
  auto message = [&](const Edge &entering) {
    const uint32_t other = keys.partOf(entering.to);
    return key.name + " may not " + verbFor(context.rule, entering) + " " +
           graph.targetName(entering) +
           (other != NoId ? ", which is in " + keys.parts()[other].name
                          : ", which its list does not allow");
  };
  finder.searchForward(key.members, {followsKey, isDenied, followsKey, message,
                                     describeAllowed(key, entry.allowed)});
}

} // namespace

std::vector<Finding> check(const AllowOptions &options, CheckContext &context) {
  std::vector<const AllowOptions::Entry *> entries;
  const Partition keys = assignFilesToKeys(options, context, entries);
  assert(entries.size() == keys.parts().size() && "each part has its entry");
  context.hasNoFileToCheck = !keys.hasProjectFile(context.graph);

  ViolationFinder finder(context, FindingKind::Allow);
  for (const auto [index, entry] : llvm::enumerate(entries))
    searchKey(index, *entry, keys, context, finder);
  std::vector<Finding> findings = finder.takeFindings();
  context.addUncovered(
      [&](FileId file) { return keys.partOf(file) != NoId; }, "is under no key of `allow`",
      "move it, or add a key for it to the rule, with what it may include", findings);
  return findings;
}

} // namespace layerlint
