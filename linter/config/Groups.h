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
  /// Set if the name has captures, as in `"{module}": "src/{module}/**"`. The definition then
  /// stands for one group for each captured value, and this matches their names.
  std::optional<Glob> namePattern;
};

/// Holds a config's groups in the order of their definition, and resolves group names in selectors.
/// Call `read` for each group, then `link` once, and only then `resolve`.
class GroupTable {
public:
  GroupTable() = default;
  /// `folder` is where the config's paths start: empty for the root, or else like "engine/".
  explicit GroupTable(std::string folder) : baseFolder(std::move(folder)) {}

  const std::string &folder() const { return baseFolder; }

  /// Adds the group that one entry under `groups` defines. It replaces an earlier group of the same
  /// name, which is how a config changes an inherited one.
  void read(const YamlReader &reader, const YamlNode &entry);
  /// Resolves the names that groups use for each other. Fails if groups form a loop or nest too
  /// deeply, and then leaves some names unresolved.
  Error link();

  /// Sets `Pattern::group` in each pattern that names a group, and moves the others into `folder`.
  void resolve(Selector &selector) const;
  /// In a subproject, makes a selector with no plain pattern start from the subproject's files
  /// instead of the whole project's.
  void addStartingPattern(Selector &selector, const Location &location) const;
  /// Reports each group name in `selector` that `resolve` did not find.
  void reportUnknownNames(const Selector &selector, ErrorList &errors) const;

  const GroupDefinition *find(StringRef name) const;
  auto begin() const { return groups.begin(); }
  auto end() const { return groups.end(); }
  bool empty() const { return groups.empty(); }

private:
  using Definitions = SmallVector<const GroupDefinition *, 1>;

  Definitions definitionsOf(const Pattern &pattern) const;
  void resolvePattern(Pattern &pattern, const Definitions &definitions) const;
  Expected<size_t> linkGroup(const GroupDefinition &group, size_t enclosingGroups,
                             llvm::StringMap<size_t> &depths);

  std::string baseFolder;
  std::vector<GroupDefinition> groups;
  /// The position of each name in `groups`.
  llvm::StringMap<size_t> positions;
};

/// A `YamlReader` for one config file that can also read selectors and resolve their group names.
class ConfigReader : public YamlReader {
public:
  ConfigReader(const YamlReader &reader, const GroupTable &groups)
      : YamlReader(reader), groups(groups) {}

  /// Reads a list whose patterns the caller takes apart, such as the members of `independent`.
  Selector patterns(const YamlNode &node) const;
  /// Reads a selector that is used as a whole.
  Selector selector(const YamlNode &node) const;
  /// Reads the value of `key` in `map`. A missing key selects every project file.
  Selector selectorAt(const YamlNode &map, StringRef key) const;

private:
  const GroupTable &groups;
};

} // namespace layerlint
