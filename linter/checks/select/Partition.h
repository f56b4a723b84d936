#pragma once

#include "checks/select/Matcher.h"

namespace layerlint {

/// Endpoints dealt into named parts that do not overlap: layers, members, or captured parts.
class Partition {
public:
  explicit Partition(const IncludeGraph &graph) : owners(graph.endpoints().size(), NoId) {}

  /// One part for each plain pattern, or for each value that it captures. Patterns that capture
  /// the same value give one part, so include/x and src/x can go together. Where parts overlap,
  /// the smaller one wins, as a subfolder would.
  static Partition ofMembers(const IncludeGraph &graph, Matcher &matcher,
                             ArrayRef<Selector> members);

  struct Part {
    std::string name;
    Binding binding;
    std::vector<EndpointId> members;
  };

  /// Returns the members that an earlier part has, and keeps.
  std::vector<EndpointId> add(Part part);
  /// Takes time in proportion to the members, not to the graph.
  void clear();

  /// `NoId` if it is in no part.
  uint32_t partOf(EndpointId id) const { return owners[id]; }
  ArrayRef<Part> parts() const { return all; }

private:
  std::vector<uint32_t> owners;
  std::vector<Part> all;
};

} // namespace layerlint
