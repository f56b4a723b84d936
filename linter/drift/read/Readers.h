// The reader of each format, and what they share. Only MapText.cpp calls them.
#pragma once

#include "drift/read/MapText.h"

#include <pugixml.hpp>

namespace layerlint {

/// Each appends the include maps that it finds, and returns whether the text is in its format.
Expected<bool> readImageMaps(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readHtmlPage(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readDotGraphs(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readSvgGraph(const MapText &source, std::vector<IncludeMap> &maps);
Expected<bool> readXmlCompound(const MapText &source, std::vector<IncludeMap> &maps);

/// A map with no node yet, or nothing if neither its id nor the file's name is that of an include
/// graph.
std::optional<IncludeMap> startMap(const MapText &source, StringRef id, MapForm form);

/// The error for a map that cannot be trusted, at a byte of its text.
Error damaged(const MapText &source, size_t offset, const Twine &cause);

/// Parses a copy of `xml`, which starts at `offset` in the source. Entities that a document
/// defines are never expanded, and nothing that it names is loaded.
Error parseXml(pugi::xml_document &document, StringRef xml, const MapText &source, size_t offset);

/// 12 for `Node12`, `Node000012` and `node12`; else 0.
unsigned nodeNumber(StringRef name);

/// Turns arrows between node numbers into arrows between indices, and refuses an empty map.
Error finishMap(IncludeMap &map, const MapText &source, size_t offset);

/// The lines of offsets that mostly ascend, in one pass over the text.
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
