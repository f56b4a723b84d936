// The one comparison of findings: with the baseline, with another revision, or with the same rule
// run without its waivers.
#pragma once

#include "findings/FindingSet.h"

namespace layerlint {

/// Works out the extents of findings. Findings that share their files get extents that share them.
class ExtentMaker {
public:
  /// Without a graph, the files that reach a line are left out.
  explicit ExtentMaker(const IncludeGraph *graph) : graph(graph) {}

  /// Its sources are all the affected files, so that a file which has a route to the line keeps its
  /// place when the route gets shorter.
  FindingExtent extentOf(const Finding &finding);
  /// The sources that are not origins.
  NameSet indirectSourcesOf(const Finding &finding) { return sourcesOf(finding).indirect; }
  /// The name of a file among the finding's sources.
  std::string nameOf(FileId file, const Finding &finding) const;

private:
  struct Sources {
    NameSet all, errors, indirect;
    StringRef via;
    /// These copies keep the addresses that `made` is keyed by from being reused.
    SharedIds affected;
    OriginList origins;
  };

  Sources sourcesOf(const Finding &finding);
  Sources listSources(const Finding &finding) const;
  StringRef headerOfBuildOn(ArrayRef<EdgeId> route) const;

  const IncludeGraph *graph;
  const NameSet ownFileOnly{{OwnFile.str()}};
  std::map<std::tuple<const FileId *, const Origin *, std::string>, Sources> made;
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
  bool lists(const Finding &finding);

  /// Whether the set has the finding, with all its sources, at its count and severity.
  bool covers(const Finding &finding);

  /// The same as `covers`. But if the set has only a part of the finding, this also changes the
  /// finding's route and notes to show what is new.
  bool hides(Finding &finding);

  /// What the set allows of `findings`, under their own keys and with nothing loose. This makes
  /// sets comparable that cover the same finding by different entries.
  FindingSet restatedFor(ArrayRef<Finding> findings);

private:
  /// All the entries that apply to one of the finding's keys as one, if there are any.
  std::optional<FindingExtent> knownPartOf(const Finding &finding, const FindingKey &key);
  bool isCoveredBy(const FindingExtent &known, const Finding &finding);
  void explainExcess(const FindingExtent &known, Finding &finding);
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
