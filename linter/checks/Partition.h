// Divides files into the parts that a rule speaks of, such as its layers or its members.
#pragma once

#include "checks/Check.h"

namespace layerlint {

/// Assigns endpoints to named parts. An endpoint is in at most one part: the first that adds it.
class Partition {
public:
  struct Part {
    /// How messages refer to the part.
    std::string name;
    /// The captured values that make up the part, if it comes from a capture.
    Binding binding;
    std::vector<EndpointId> members;
    /// The captured values in the order of the path, as in "net/http", or else `name`.
    std::string shortName;
  };

  explicit Partition(const IncludeGraph &graph) : owners(graph.endpoints().size(), NoId) {}

  /// Makes one part of each selector, or one of each value that it captures. Selectors that capture
  /// the same value give one part, so that include/x and src/x can belong together. A file that
  /// several parts select goes to the smallest, as it would to a subfolder.
  static Partition ofMembers(const RuleContext &context, ArrayRef<Selector> members);

  /// Adds a part, less the members that earlier parts already have. Returns those members.
  std::vector<EndpointId> add(Part part);
  /// Removes all parts, in time proportional to their members and not to the size of the graph.
  void clear();

  /// The index in `parts` of the endpoint's part, or `NoId` if it is in none.
  uint32_t partOf(EndpointId id) const { return owners[id]; }
  ArrayRef<Part> parts() const { return all; }
  /// Whether any part has a file that a finding may be placed in.
  bool hasProjectFile(const IncludeGraph &graph) const;

private:
  std::vector<uint32_t> owners;
  std::vector<Part> all;
};

/// Names the part that `selector` selects under `binding`. The captured values are shown within the
/// pattern, or after it if they are hidden in a group.
std::string nameOfPart(const Selector &selector, const Binding &binding);

} // namespace layerlint
