// The reader of each of Doxygen's formats, which `readMaps` calls, and the helpers that they share.
#pragma once

#include "drift/read/formats/MapText.h"

#include <pugixml.hpp>

namespace layerlint {

/// Each appends the include maps that it finds, and returns whether the text is in its format.
Expected<bool> readImageMaps(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readHtmlPage(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readDotGraphs(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readSvgGraph(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readXmlCompound(const MapText &source, std::vector<IncludeMap> &maps);

/// The id of every graph up to Doxygen 1.8.0. Later versions use the subject's path.
inline constexpr StringRef UnnamedGraph = "G";

/// Returns a map without nodes, or nothing if both the graph's id and the file's name show that it
/// is not an include graph.
std::optional<IncludeMap> startMap(const MapText &source, StringRef id, MapForm form);

/// `startMap` for a DOT or SVG graph whose nodes and arrows have been read into `graph`. The label
/// of the first node is the subject's path, so it stands in for the id of an unnamed graph.
std::optional<IncludeMap> mapOfGraph(const MapText &source, StringRef id, IncludeMap graph);

/// The error for a damaged map, on the line that holds the byte at `offset`.
Error damaged(const MapText &source, size_t offset, const Twine &cause);

/// Parses a copy of `xml`, whose offsets are those of the source. pugixml decodes it by its XML
/// declaration. Entities that it defines are never expanded, and files that it names never loaded.
Error parseXml(pugi::xml_document &document, StringRef xml, const MapText &source);

/// The source up to `offset`, with everything but its XML declaration turned into white space. This
/// lets `parseXml` start at an element that has other text before it.
std::string blankBefore(const MapText &source, size_t offset);

/// Returns 12 for `Node12`, `Node000012` and `node12`, and `NoId` for any other name.
uint32_t nodeNumber(StringRef name);

/// Completes a map after parsing: its arrows, which join node numbers until now, come to join
/// indices. Fails if the map has no node, or if its arrows do not fit its nodes.
Error finishMap(IncludeMap &map, const MapText &source, size_t offset);

/// Converts byte offsets to line numbers, in one pass over the text if the offsets ascend.
class LineCounter {
public:
  explicit LineCounter(StringRef text) : text(text) {}

  unsigned at(size_t offset) {
    if (offset < reached)
      *this = LineCounter(text);
    line += text.slice(reached, offset).count('\n');
    reached = offset;
    return line;
  }

private:
  StringRef text;
  size_t reached = 0;
  unsigned line = 1;
};

} // namespace layerlint
