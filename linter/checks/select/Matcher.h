// Turns selectors into sets of the graph's endpoints.
#pragma once

#include "config/Config.h"
#include "graph/Group.h"

#include <memory>

namespace layerlint {

class EndpointSet {
public:
  explicit EndpointSet(std::vector<EndpointId> given = {});

  bool contains(EndpointId id) const;
  /// Sorted.
  ArrayRef<EndpointId> members() const { return ids; }

private:
  std::vector<EndpointId> ids;
  /// Only for large sets, since a rule with a capture makes thousands of small ones.
  llvm::BitVector bits;
};

/// What a selector names. It is left as a formula, because spelling out "!{m}/**" for each module
/// would take time quadratic in the size of the project.
class Selection {
public:
  bool contains(EndpointId id) const;
  /// Sorted.
  std::vector<EndpointId> members() const;
  /// No less than the number of members, and what it costs to list them.
  size_t sizeBound() const;

private:
  friend class Matcher;
  SmallVector<std::shared_ptr<const EndpointSet>, 2> plain, negated;
};

/// The selectors that it is given must outlive it.
class Matcher {
public:
  Matcher(const IncludeGraph &graph, const Config &config);

  /// A capture that `binding` lacks matches as `*` does.
  Selection select(const Selector &selector, const Binding &binding = {});

  bool matchesAnything(const Pattern &pattern) { return !match(pattern, {})->members().empty(); }

  /// Whether a plain pattern has a capture.
  bool hasCapture(const Selector &selector);

  /// The values that the plain patterns capture; a single empty binding if they have no capture.
  std::vector<Binding> bindings(ArrayRef<const Selector *> selectors);

  /// The config's groups, in its order.
  std::vector<Group> groups();

  /// The selected files that a finding may sit in.
  std::vector<FileId> blamable(const Selection &selection) const;

private:
  using SharedSet = std::shared_ptr<const EndpointSet>;
  using SetsByValues = std::map<Strings, SharedSet>;

  SharedSet match(const Pattern &pattern, const Binding &binding);
  /// The matches of a glob, apart for each value of the captures in `names`.
  const SetsByValues &index(const Pattern &pattern, const Strings &names);
  void forEachCandidate(const Pattern &pattern,
                        llvm::function_ref<void(EndpointId, StringRef)> visit) const;
  Selection combine(const Selector &selector, const Binding &binding);
  /// Its globs that have a capture, those of its groups too; false marks the negated ones.
  const std::map<const Pattern *, bool> &capturingPatterns(const Selector &selector);

  const IncludeGraph &graph;
  const Config &config;
  SharedSet nothing, everything;
  /// The endpoints beyond the file's own: one for each spelling of an excluded file.
  std::multimap<FileId, EndpointId> spellings;
  std::map<std::pair<const Pattern *, Strings>, SetsByValues> indexes;
  std::map<std::pair<const Selector *, Binding>, SharedSet> flattened;
  std::map<const Selector *, std::map<const Pattern *, bool>> capturing;
};

} // namespace layerlint
