// Chooses the sets of sources that the baseline file lists once, for many entries. The choice only
// shortens the file, and never changes what it allows.
//
// Two branches that each prune must merge into a baseline that passes. So a set that the previous
// file had keeps its name, and pruning only deletes lines from it. Whatever no longer fits in it is
// written on new lines that depend on no old one, since the other branch may delete any of those.
#pragma once

#include "baseline/Baseline.h"

namespace layerlint {

/// The sources that one entry has at one severity, as the file lists them.
struct SourceListing {
  SharedSet::User user;
  /// The names of the shared sets that it uses.
  Strings sets;
  /// The sources that are in none of those, and take a line each.
  NameSet others;
};

struct BaselineLayout {
  /// In the order of the entries, with errors before warnings.
  std::vector<SourceListing> listings;
  /// The members of each shared set, by its name.
  std::map<std::string, NameSet> sets;
};

BaselineLayout chooseSharedSets(const Baseline &baseline, const BaselineFile &previous);

} // namespace layerlint
