// The one comparison of findings: with the baseline, with another revision, or with the same rule
// run without its waivers.
#pragma once

#include "findings/FindingSet.h"

namespace layerlint {

/// Works out the extents of findings. Findings that share origins get extents that share sources.
class ExtentMaker {
public:
  /// Without a graph, the files that reach a line are left out.
  explicit ExtentMaker(const IncludeGraph *graph) : graph(graph) {}

  FindingExtent extentOf(const Finding &finding);
  /// The name of a file among the finding's sources.
  std::string nameOf(FileId file, const Finding &finding) const;

private:
  FindingExtent withSourcesOf(const Finding &finding) const;

  const IncludeGraph *graph;
  const NameSet ownFileOnly{{OwnFile.str()}};
  /// By the start of a list of origins and the finding's file. The copy of the list keeps its
  /// address from being reused.
  std::map<std::pair<const Origin *, std::string>, std::pair<OriginList, FindingExtent>> made;
};

/// The set that covers `findings` and nothing else.
FindingSet setOf(const IncludeGraph *graph, ArrayRef<Finding> findings);

/// Tells which findings of a graph a set covers. Both must outlive the filter.
class FindingFilter {
public:
  /// `name` is what the notes that `hides` adds call the set.
  FindingFilter(const FindingSet &set, const IncludeGraph *graph, std::string name = "the baseline")
      : set(set), name(std::move(name)), maker(graph) {}

  /// Whether the set has the finding at all, be it with other sources, count or severity.
  bool lists(const Finding &finding) { return knownPartOf(finding).has_value(); }

  /// Whether the set has the finding, with all its sources, at its count and severity.
  bool covers(const Finding &finding);

  /// The same as `covers`. But if the set has only a part of the finding, this also changes the
  /// finding's route and notes to show what is new.
  bool hides(Finding &finding);

private:
  /// The entries for the finding's line and for its pair of parts as one, if there is either.
  std::optional<FindingExtent> knownPartOf(const Finding &finding);
  void showOnly(const NameSet &newSources, Finding &finding);

  const FindingSet &set;
  const std::string name;
  ExtentMaker maker;
  NameSetCache sets;
};

/// The findings of `after` that `before` does not cover, whichever files reach their lines, and
/// those that repeat a key more often than `before` does.
std::vector<const Finding *> addedFindings(ArrayRef<Finding> before, ArrayRef<Finding> after);

} // namespace layerlint
