// What one build can tell about the other builds of the same code.
#pragma once

#include "checks/links/TargetModel.h"
#include "findings/FindingSet.h"

#include <llvm/ADT/StringSet.h>

#include <set>

namespace layerlint {

/// A graph with a further compile command that takes every line that some build might. That is each
/// line in any `#if` branch but `#if 0`, to each file that another search path could find for it. A
/// file whose includes are not all known is taken to include what `entries` say that it did.
IncludeGraph largestPossibleGraph(const IncludeGraph &graph, const FindingSet &entries);

/// A graph whose compile commands take only the lines outside any `#if`.
IncludeGraph smallestPossibleGraph(const IncludeGraph &graph);

/// The CMake targets of this build, as far as a build with more targets would agree with them. A
/// source that no command compiles is the sign that there may be more.
class BuiltTargets {
public:
  BuiltTargets(std::unique_ptr<TargetModel> targets, const IncludeGraph &graph);

  /// Whether this build has the targets that an entry is about, and gives them the entry's files.
  bool canJudge(const FindingKey &key, const FindingExtent &entry, bool isOfLinksRule) const;

private:
  bool hasSureOwner(StringRef name) const;
  bool canJudgeLink(const FindingKey &key) const;

  const std::unique_ptr<TargetModel> model;
  const IncludeGraph &graph;
  const StoredNameIndex index;
  llvm::StringSet<> targetNames, foldersWithUnbuiltSource;
  llvm::BitVector isReadByUnbuiltSource;
  /// The dependencies between targets that unbuilt sources would add to a target beside them.
  std::set<std::pair<StringRef, StringRef>> unbuiltPairs;
};

} // namespace layerlint
