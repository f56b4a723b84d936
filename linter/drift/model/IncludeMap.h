// An include map is one of Doxygen's include graphs or include lists, in a shape that does not
// depend on the format it was read from. The source file that a map is about is its "subject".
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Which way a map leads from its subject.
enum class Direction : uint8_t {
  /// To the files that the subject includes.
  Includes,
  /// To the files that include the subject.
  Includers,
  /// Neither the map's content nor its file name tells which.
  Unknown,
};

inline Direction opposite(Direction direction) {
  return direction == Direction::Includes ? Direction::Includers : Direction::Includes;
}

/// How much a map's format tells, from least to most.
enum class MapForm : uint8_t {
  /// The `<area>` elements of an image map: which files the subject reaches, but no arrows.
  Areas,
  /// Areas with node numbers, in an order that starts with the subject's direct neighbours.
  OrderedAreas,
  /// Every arrow between the nodes shown, but no sign of where the graph was truncated.
  Arrows,
  /// Every arrow, and a mark on each node whose neighbours were cut off by truncation.
  MarkedArrows,
  /// The `#include` lines that the subject's HTML page lists.
  PageList,
  /// The subject's direct neighbours in XML, which links even the files that graphs hide.
  XmlList,
};

/// One file as a map shows it.
struct MapNode {
  /// The name of the page that the node links to, without folder, extension or `_source`. It is
  /// empty for a file that this run of Doxygen did not document, such as a system header.
  std::string page;
  /// The header's spelling in the `#include` line, if the format keeps it.
  std::string label;
  /// The line of the map's file on which the node stands.
  unsigned line = 0;
  /// Doxygen numbers the nodes of a graph depth first. `NoId` if the format has no numbers.
  uint32_t number = NoId;
  /// The link goes to the file's source listing, so the file may have no page of its own.
  bool isListing = false;
  /// Doxygen left out some of the node's neighbours to keep the graph small.
  bool isTruncated = false;
};

/// An arrow between two nodes, given by their indices. It leads away from the subject, whatever
/// the direction of the map.
struct Arrow {
  uint32_t from = 0;
  uint32_t to = 0;

  auto operator<=>(const Arrow &) const = default;
};

struct IncludeMap {
  /// The absolute path of the file that holds the map.
  std::string path;
  /// That file's name without its extension, such as `main_8cpp__incl`, unless a user renamed it.
  std::string stem;
  /// The subject's path as Doxygen wrote it: relative, absolute, or just the base name.
  std::string subject;
  /// What the subject's path may be instead, if the map's id can be read in two ways.
  std::string otherSubject;
  Direction direction = Direction::Unknown;
  MapForm form = MapForm::Areas;
  /// `subject` comes from the name of the map's file, so it is only the end of the path.
  bool isSubjectPartial = false;
  /// It is an image map from before Doxygen 1.8.17, which lacks the nodes that have no link.
  bool omitsUnlinked = false;
  /// The first node is the subject.
  std::vector<MapNode> nodes;
  /// Sorted, so the arrows from one node stand together.
  std::vector<Arrow> arrows;

  bool hasArrows() const { return form >= MapForm::Arrows; }
  /// A list has only the subject's direct neighbours, where a graph has all that it reaches.
  bool isList() const { return form >= MapForm::PageList; }
};

} // namespace layerlint
