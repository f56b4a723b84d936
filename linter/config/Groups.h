// The `groups` of a config: named selectors that other selectors can refer to.
#pragma once

#include "config/Selector.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

struct GroupDefinition {
  std::string name;
  /// Shared with every pattern that names the group.
  std::shared_ptr<Selector> selector;
  Location location;
};

/// Holds a config's groups in the order of their definition, and resolves group names in selectors.
/// Call `define` for each group, then `link` once, and only then `resolve`.
class GroupTable {
public:
  /// Replaces an earlier group of the same name, which is how a config changes an inherited one.
  void define(GroupDefinition group);
  /// Resolves the names that groups use for each other. Fails if groups form a loop or nest too
  /// deeply, and then leaves some names unresolved.
  Error link();

  /// Sets `Pattern::group` in each pattern that names a group.
  void resolve(Selector &selector) const;
  /// Reports each group name in `selector` that `resolve` did not find.
  void reportUnknownNames(const Selector &selector, ErrorList &errors) const;

  auto begin() const { return groups.begin(); }
  auto end() const { return groups.end(); }
  bool empty() const { return groups.empty(); }

private:
  const GroupDefinition *find(StringRef name) const;
  Expected<size_t> linkGroup(const GroupDefinition &group, size_t enclosingGroups,
                             llvm::StringMap<size_t> &depths);

  std::vector<GroupDefinition> groups;
  /// The position of each name in `groups`.
  llvm::StringMap<size_t> positions;
};

/// A `YamlReader` for one config file that can also read selectors and resolve their group names.
class ConfigReader : public YamlReader {
public:
  ConfigReader(const YamlReader &reader, const GroupTable &groups)
      : YamlReader(reader), groups(groups) {}

  Selector selector(const YamlNode &node) const;
  /// Reads the value of `key` in `map`. A missing key gives the empty selector, which selects every
  /// project file.
  Selector selectorAt(const YamlNode &map, StringRef key) const;

private:
  const GroupTable &groups;
};

} // namespace layerlint
