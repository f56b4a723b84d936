// One documented include graph, in the same shape whichever format it was read from.
#pragma once

#include "support/Basics.h"

namespace layerlint {

enum class Direction : uint8_t {
  /// What the subject includes.
  Includes,
  /// What includes the subject.
  Includers,
  /// Neither the map nor its name tells.
  Unknown,
};

inline Direction opposite(Direction direction) {
  return direction == Direction::Includes ? Direction::Includers : Direction::Includes;
}

/// How much a map reveals, least first.
enum class MapForm : uint8_t {
  /// Only which files are reached.
  Areas,
  /// The same, numbered, in an order that starts with the subject's direct neighbours.
  OrderedAreas,
  /// Every arrow between the nodes shown, but not where the graph was cut.
  Arrows,
  /// Arrows, and a mark on each node that has lost some.
  MarkedArrows,
  /// The `#include` lines on the subject's HTML page.
  PageList,
  /// The subject's direct neighbours in XML, which links even files that graphs hide.
  XmlList,
};

struct MapNode {
  /// The page that it links to, without folder, extension or `_source`. Empty for a file that
  /// this run of Doxygen did not document.
  std::string page;
  /// The header's spelling, in the formats that keep it.
  std::string label;
  unsigned line = 0;
  /// Doxygen numbers nodes depth first. 0 if the format drops the number.
  unsigned number = 0;
  /// The link goes to a source listing, so the file may have no page of its own.
  bool isListing = false;
  bool isCut = false;
};

/// Indices of nodes. It leads away from the subject, in either direction of graph.
struct Arrow {
  uint32_t from = 0;
  uint32_t to = 0;

  auto operator<=>(const Arrow &) const = default;
};

struct IncludeMap {
  /// The file that holds it.
  std::string path;
  /// The graph's name as Doxygen saved it, such as `main_8cpp__incl`; anything if it was renamed.
  std::string stem;
  /// The file that it is about, as Doxygen saw it: relative, absolute or a base name.
  std::string subject;
  /// Another reading of the subject, where the format allows two.
  std::string otherSubject;
  Direction direction = Direction::Unknown;
  MapForm form = MapForm::Areas;
  /// The subject comes first.
  std::vector<MapNode> nodes;
  std::vector<Arrow> arrows;

  bool hasArrows() const { return form >= MapForm::Arrows; }
  bool isList() const { return form >= MapForm::PageList; }
};

} // namespace layerlint
