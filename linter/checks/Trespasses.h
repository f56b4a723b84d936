// What `forbid`, `layers` and `independent` share: the lines by which some files enter others that
// they must stay out of. A rule states any number of bans, and gets one finding for each line and
// target.
#pragma once

#include "checks/Check.h"
#include "checks/routes/Approaches.h"

namespace layerlint {

struct Ban {
  using Test = llvm::function_ref<bool(uint32_t)>;

  /// Of a file.
  Test isFrom;
  /// Of an endpoint.
  Test isForbidden;
  /// Of a file: the rule holds it to account for its own routes, so no source lies behind it.
  Test answersForItself;
  /// The headline, given the edge that enters the forbidden file.
  llvm::function_ref<std::string(const Edge &)> describe;
};

class Trespasses {
public:
  /// `mayBeForbidden` holds for all that any ban will forbid.
  Trespasses(CheckContext &context, FindingKind kind, Ban::Test mayBeForbidden);

  /// Both find the same. Start from the side that has fewer members.
  void searchFrom(ArrayRef<EndpointId> from, const Ban &given);
  void searchBackFrom(ArrayRef<EndpointId> forbidden, const Ban &given);

  std::vector<Finding> takeFindings();

private:
  using SharedFiles = std::shared_ptr<const std::vector<FileId>>;
  struct Found {
    Finding finding;
    std::vector<Source> sources;
    /// One list for each ban. The lines of a file mostly share theirs.
    SmallVector<SharedFiles, 1> affected;
  };
  struct Exit {
    EdgeId line;
    FileId target;
    Ending ending;
  };

  bool enters(EdgeId edge) const;
  bool passes(EdgeId edge) const;
  bool passesIntoExcluded(EdgeId edge) const;
  bool isFrom(FileId file) const { return graph.isBlamable(file) && ban->isFrom(file); }

  std::vector<Exit> exitsOf(FileId holder);
  std::optional<Route> endingThroughExcluded(EdgeId line, FileId target, EdgeTest mayTake,
                                             unsigned mostConditions);
  void examine(FileId holder, bool staysInSweep);
  void addSources(Found &found, const Exit &exit);
  void addRoundabout(Finding &finding, const Exit &exit, ArrayRef<FileId> affected);
  bool markParticipants(ArrayRef<FileId> origins);
  bool markParticipantsAfter(const Exit &exit);
  Found &entryFor(EdgeId line, FileId target);

  CheckContext &context;
  const IncludeGraph &graph;
  FindingKind kind;
  const Ban *ban = nullptr;
  /// The usable edges, less those that cannot lead to anything forbidden.
  llvm::BitVector leading;
  RouteSearch sweep, back, forth;
  /// The edges that `sweep` took.
  SparseSet swept;
  /// To the holder at hand: from any file, and without crossing one that answers for itself.
  Approaches wide, near;
  std::map<std::tuple<FileId, unsigned, FileId>, Found> all;
};

} // namespace layerlint
