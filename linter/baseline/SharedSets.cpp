#include "baseline/SharedSets.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MD5.h>

#include <algorithm>

namespace layerlint {
namespace {

/// A set is harder to read than plain lines, so a new one has to save this many of them.
constexpr int64_t LeastLinesSaved = 100;

/// Listings that have the sources `members` in common.
struct SetCandidate {
  NameSet members;
  std::vector<SourceListing *> users;
};

/// A set takes a line for each member and each user, in place of one for each pair of them.
int64_t linesSaved(size_t members, size_t users) {
  return std::max<int64_t>(0, int64_t(members * users) - int64_t(members + users));
}

int64_t linesSaved(const SetCandidate &set) {
  return linesSaved(set.members.size(), set.users.size());
}

size_t countCommon(const NameSet &a, const NameSet &b) {
  size_t count = 0;
  const std::string *other = b.names().begin();
  for (const std::string &name : a.names()) {
    while (other != b.names().end() && *other < name)
      ++other;
    count += other != b.names().end() && *other == name ? 1 : 0;
  }
  return count;
}

class SharedSetChooser {
public:
  SharedSetChooser(const Baseline &baseline, const BaselineFile &previous)
      : baseline(baseline), previous(previous) {}

  BaselineLayout choose() {
    for (const FindingKey &key : llvm::make_first_range(baseline))
      for (const bool isWarning : {false, true})
        if (NameSet sources = sourcesOf({key, isWarning}, baseline); !sources.empty())
          layout.listings.push_back({{key, isWarning}, {}, std::move(sources)});
    for (SourceListing &listing : layout.listings)
      if (listing.others.size() > 1 && sourcesOf(listing.user, previous.entries).empty())
        newListings.push_back(&listing);

    for (const auto &[name, set] : previous.sets)
      keepSet(name, set);
    // What a round leaves over can share further sets, such as those of a second umbrella header.
    constexpr int MostRounds = 8;
    for (int round = 0; round < MostRounds; ++round)
      if (!addNewSets())
        break;
    return std::move(layout);
  }

private:
  NameSet sourcesOf(const SharedSet::User &user, const Baseline &entries) {
    const auto found = entries.find(user.key);
    if (found == entries.end())
      return {};
    const FindingExtent &entry = found->second;
    return user.isWarning ? sets.subtract(entry.sources, entry.errorSources) : entry.errorSources;
  }

  /// Keeps the users that still have most of the set's members, and the members that all of those
  /// have. Sources and entries that are new to the baseline join the set if they fit.
  void keepSet(const std::string &name, const SharedSet &old) {
    SetCandidate kept;
    for (const SharedSet::User &user : old.users) {
      const NameSet sources = sourcesOf(user, baseline);
      if (2 * sets.intersect(old.members, sources).size() <= old.members.size())
        continue;
      const NameSet listedElsewhere = sets.subtract(sourcesOf(user, previous.entries), old.members);
      const NameSet fitting = sets.subtract(sets.subtract(sources, listedElsewhere), ownFileOnly);
      kept.members = kept.users.empty() ? fitting : sets.intersect(kept.members, fitting);
      kept.users.push_back(
          &*std::ranges::lower_bound(layout.listings, user, std::less(), &SourceListing::user));
    }
    if (kept.members.empty())
      return;
    for (SourceListing *listing : newListings)
      if (listing->others.size() >= kept.members.size() &&
          sets.intersect(kept.members, listing->others).size() == kept.members.size())
        kept.users.push_back(listing);
    addSet(name, kept);
  }

  void addSet(const std::string &name, const SetCandidate &set) {
    layout.sets[name] = set.members;
    for (SourceListing *listing : set.users) {
      if (!llvm::is_contained(listing->sets, name))
        listing->sets.push_back(name);
      listing->others = sets.subtract(listing->others, set.members);
    }
  }

  /// One candidate for each distinct set of sources that still take a line each.
  std::vector<SetCandidate> groupEqualListings() {
    constexpr size_t FewestMembers = 3;
    std::vector<SetCandidate> groups;
    llvm::DenseMap<const void *, size_t> byIdentity;
    llvm::DenseMap<ArrayRef<std::string>, size_t> byNames;
    for (SourceListing &listing : layout.listings) {
      if (listing.others.size() < FewestMembers)
        continue;
      const auto [known, isNew] = byIdentity.try_emplace(listing.others.identity());
      if (isNew)
        known->second = byNames.try_emplace(listing.others.names(), groups.size()).first->second;
      if (known->second == groups.size())
        groups.push_back({sets.subtract(listing.others, ownFileOnly), {}});
      groups[known->second].users.push_back(&listing);
    }
    return groups;
  }

  /// Merges `group` into the candidate with which that saves the most lines, if there is one.
  /// Entries are sorted by file, so the similar ones are among the latest.
  static void mergeOrAppend(SetCandidate group, std::vector<SetCandidate> &candidates) {
    constexpr size_t MostCompared = 64;
    SetCandidate *best = nullptr;
    int64_t bestGain = 0;
    for (SetCandidate &other : llvm::MutableArrayRef(candidates).take_back(MostCompared)) {
      const int64_t gain = linesSaved(countCommon(group.members, other.members),
                                      group.users.size() + other.users.size()) -
                           linesSaved(group) - linesSaved(other);
      if (gain > bestGain) {
        best = &other;
        bestGain = gain;
      }
    }
    if (best == nullptr)
      return candidates.push_back(std::move(group));
    best->members = NameSetCache().intersect(best->members, group.members);
    llvm::append_range(best->users, group.users);
  }

  bool addNewSets() {
    std::vector<SetCandidate> candidates;
    for (SetCandidate &group : groupEqualListings())
      mergeOrAppend(std::move(group), candidates);
    std::erase_if(candidates,
                  [](const SetCandidate &set) { return linesSaved(set) < LeastLinesSaved; });
    for (const SetCandidate &set : candidates)
      addSet(nameFor(set), set);
    return !candidates.empty();
  }

  /// A hash of the content, so that two branches give one name only to the same set.
  std::string nameFor(const SetCandidate &set) const {
    llvm::MD5 hash;
    for (const std::string &member : set.members.names())
      hash.update(member + '\n');
    for (const SourceListing *listing : set.users)
      hash.update(listing->user.key.rule + '\n' + listing->user.key.describe() + '\n');
    std::string name = ("s" + hash.final().digest().substr(0, 7)).str();
    while (layout.sets.contains(name) || previous.sets.contains(name))
      name += 'x';
    return name;
  }

  const Baseline &baseline;
  const BaselineFile &previous;
  BaselineLayout layout;
  /// The listings with several sources that the previous file did not have.
  std::vector<SourceListing *> newListings;
  NameSetCache sets;
  const NameSet ownFileOnly{{OwnFile.str()}};
};

} // namespace

BaselineLayout chooseSharedSets(const Baseline &baseline, const BaselineFile &previous) {
  return SharedSetChooser(baseline, previous).choose();
}

} // namespace layerlint
