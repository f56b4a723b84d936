// Evaluates selectors against all the files of an include graph.
#pragma once

#include "config/Config.h"
#include "config/Groups.h"
#include "graph/Group.h"

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <memory>
#include <set>

namespace layerlint {

struct TargetModel;

/// An immutable set of a graph's endpoints.
class EndpointSet {
public:
  explicit EndpointSet(std::vector<EndpointId> unsorted = {});

  bool contains(EndpointId id) const;
  /// The endpoints in ascending order.
  ArrayRef<EndpointId> members() const { return ids; }

private:
  std::vector<EndpointId> ids;
  /// Speeds up `contains`. Sparse sets go without, since a rule with a capture makes thousands.
  llvm::BitVector bits;
};

/// The endpoints that a selector selects under one binding of its captures. They are not listed
/// until `members` is called, because listing "!{m}/**" for each value of `m` would take time
/// quadratic in the size of the project. A selection is valid as long as its `SelectorIndex`.
class Selection {
public:
  bool contains(EndpointId id) const;
  /// The endpoints in ascending order.
  std::vector<EndpointId> members() const;
  /// The members that a finding may be placed in: project files that are not excluded.
  std::vector<FileId> projectFiles() const;
  /// An upper bound on the number of members, which is also the cost of listing them.
  size_t maxSize() const;

private:
  friend class SelectorIndex;

  const IncludeGraph *graph = nullptr;
  /// Every member is in one of these sets.
  SmallVector<const EndpointSet *, 2> candidates;
  /// Decides which of the candidates are members. If it is null, they all are.
  const Selector *selector = nullptr;
  /// What each glob of `selector`, and of the groups that it uses, matches.
  llvm::SmallDenseMap<const Pattern *, const EndpointSet *> matches;
};

/// Finds what selectors select in one graph, and caches the files that each glob matches. The
/// selectors that it is given must outlive it.
class SelectorIndex {
public:
  /// Without `targets`, a `@target/` pattern matches nothing.
  explicit SelectorIndex(const IncludeGraph &graph, const TargetModel *targets = nullptr);

  const IncludeGraph &graph() const { return indexed; }
  const TargetModel *targets() const { return targetModel; }

  /// A capture that has no value in `binding` matches any value.
  Selection select(const Selector &selector, const Binding &binding = {});
  /// Like `select`, but never lists the members in advance. Use it for a few `contains` tests.
  Selection selectLazily(const Selector &selector, const Binding &binding);
  /// The members of each group, in the order of the table. A definition with a capture gives a
  /// group for each value, and an error if there are too many.
  std::vector<Group> selectGroups(const GroupTable &groups, ErrorList &errors);

  /// Whether a pattern that is not a group matches at least one endpoint.
  bool matchesAnything(const Pattern &pattern) { return !match(pattern, {}).members().empty(); }
  /// Whether a plain pattern of the selector, or of a group that it uses, has a capture.
  bool hasCapture(const Selector &selector);
  /// Whether the selector, or a group that it uses, has a `<...>` or `@std` pattern.
  bool hasHeaderPattern(const Selector &selector);
  /// The combinations of values that the plain patterns capture, or one empty binding if they have
  /// no capture. Returns nothing if there are more than `limits::CaptureValues`.
  std::optional<std::vector<Binding>> bindings(ArrayRef<const Selector *> selectors);

private:
  /// The globs of a selector and of the groups that it uses.
  struct Globs {
    std::vector<const Pattern *> all;
    /// Those that add files: neither they nor a group on the way to them is negated.
    std::vector<const Pattern *> plain;
    /// Whether the selector or one of its plain groups starts from every project file.
    bool addsAllFiles = false;
    bool hasNegation = false;
  };
  using SetsByValues = std::map<Strings, EndpointSet>;

  const Globs &globsOf(const Selector &selector);
  const EndpointSet &match(const Pattern &pattern, const Binding &binding);
  const SetsByValues &matchesByValues(const Pattern &pattern, const Strings &names);
  void forEachOwnedFile(const Pattern &pattern,
                        llvm::function_ref<void(EndpointId, StringRef name)> visit) const;
  void forEachCandidate(const Pattern &pattern,
                        llvm::function_ref<void(EndpointId, StringRef name)> visit) const;

  const IncludeGraph &indexed;
  const TargetModel *targetModel;
  EndpointSet noFiles, projectFiles;
  /// For each file, the endpoints of its spellings and other names.
  std::multimap<FileId, EndpointId> spellings;
  /// Keyed by the pattern's text, sign and subproject, and the names of the captures that have a
  /// value.
  std::map<std::tuple<std::string, bool, std::string, Strings>, SetsByValues> globMatches;
  /// The members of selectors that were evaluated without a binding.
  std::map<const Selector *, EndpointSet> listedSelections;
  std::map<const Selector *, Globs> globs;
};

/// Maps a list of capture names to the tuples of values that were captured by the patterns
/// with exactly those names.
using CapturedValues = std::map<Strings, std::set<Strings>>;

/// Joins the tuples on the names that they share, like a full outer join in SQL. A tuple with no
/// partner stays as a partial binding, so that `require` still checks the files that have it.
/// Returns nothing if a join gives more than `limits::CaptureValues` bindings.
std::optional<std::vector<Binding>> joinCaptures(const CapturedValues &captured);

/// A pattern that matches no file would let its rule pass without looking, so it is an error.
/// Reports each plain path pattern of `selector` that matches no file, and suggests a similar one
/// that does. `fallbackHelp` is the advice when there is nothing to suggest.
void reportUnmatchedPatterns(SelectorIndex &selectors, const Selector &selector,
                             StringRef fallbackHelp, ErrorList &errors);

/// Does the same for a whole config. It skips the rules that are optional or off, and the groups
/// that only such rules use.
void reportUnmatchedPatterns(SelectorIndex &selectors, const Config &config, ErrorList &errors);

} // namespace layerlint
