#include "drift/read/formats/MapText.h"

#include "drift/read/formats/PageName.h"
#include "drift/read/formats/Readers.h"
#include "support/FileTypes.h"
#include "support/InputError.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>

namespace layerlint {
namespace {

/// A format's usual extension, a text that is near the start of such a file, and its reader.
struct Format {
  StringRef extension;
  StringRef opening;
  Expected<bool> (*read)(const MapText &, std::vector<IncludeMap> &);
};

// The reader of pages is tried before that of image maps, since a page embeds image maps.
constexpr std::array<Format, 5> Formats{{{".html", " File Reference", readHtmlPage},
                                         {".map", "<map ", readImageMaps},
                                         {".xml", "kind=\"file\"", readXmlCompound},
                                         {".svg", "class=\"graph\"", readSvgGraph},
                                         {".dot", "digraph ", readDotGraphs}}};

} // namespace

Expected<std::vector<IncludeMap>> readMaps(const MapText &source) {
  // The content decides the format, but trying the extension's format first is faster.
  std::array formats = Formats;
  std::ranges::stable_partition(
      formats, [&](const Format &format) { return source.path.ends_with(format.extension); });

  std::vector<IncludeMap> maps;
  for (const Format &format : formats) {
    Expected<bool> isRecognised = format.read(source, maps);
    if (!isRecognised)
      return isRecognised.takeError();
    if (*isRecognised)
      break;
  }
  return maps;
}

bool startsLikeMap(StringRef text) {
  return llvm::any_of(Formats, [&](const Format &format) { return text.contains(format.opening); });
}

std::optional<IncludeMap> startMap(const MapText &source, StringRef id, MapForm form) {
  StringRef stem = stemOf(source.path);
  stem.consume_back("_org");
  const GraphName name = splitGraphName(stem);
  if (id.empty() || (name.direction == Direction::Unknown && !isCFamilyFile(id)))
    return std::nullopt;
  return IncludeMap{.path = source.path.str(),
                    .stem = stem.str(),
                    .subject = id.str(),
                    .direction = name.direction,
                    .form = form};
}

std::optional<IncludeMap> mapOfGraph(const MapText &source, StringRef id, IncludeMap graph) {
  if (id == UnnamedGraph && !graph.nodes.empty())
    id = graph.nodes.front().label;
  std::optional<IncludeMap> map = startMap(source, id, MapForm::MarkedArrows);
  if (map) {
    map->nodes = std::move(graph.nodes);
    map->arrows = std::move(graph.arrows);
  }
  return map;
}

Error damaged(const MapText &source, size_t offset, const Twine &cause) {
  return errorAt({source.path.str(), lineAt(source.text.rtrim(), offset)}, cause,
                 "generate the file again with Doxygen");
}

Error parseXml(pugi::xml_document &document, StringRef xml, const MapText &source) {
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_minimal | pugi::parse_escapes);
  if (result)
    return Error::success();
  return damaged(source, size_t(result.offset),
                 "the map is cut off or damaged: " + StringRef(result.description()).lower());
}

std::string blankBefore(const MapText &source, size_t offset) {
  std::string start = source.text.take_front(offset).str();
  const size_t kept = start.starts_with("<?xml") ? start.find('>') + 1 : 0;
  std::replace_if(start.begin() + kept, start.end(), [](char c) { return c != '\n'; }, ' ');
  return start;
}

uint32_t nodeNumber(StringRef name) {
  constexpr unsigned Most = 1U << 30;
  unsigned number = 0;
  if (!name.consume_front_insensitive("node") || name.getAsInteger(10, number) || number > Most)
    return NoId;
  return number;
}

Error finishMap(IncludeMap &map, const MapText &source, size_t offset) {
  if (map.nodes.empty())
    return damaged(source, offset, "the map is empty");
  llvm::DenseMap<unsigned, uint32_t> indices;
  for (const auto &[index, node] : llvm::enumerate(map.nodes))
    if (node.number != NoId)
      indices.try_emplace(node.number, uint32_t(index));
  for (Arrow &arrow : map.arrows) {
    for (uint32_t *end : {&arrow.from, &arrow.to}) {
      const auto found = *end == NoId ? indices.end() : indices.find(*end);
      if (found == indices.end())
        return damaged(source, offset, "the map is damaged: an arrow ends at no node");
      *end = found->second;
    }
  }
  if (map.hasArrows() && map.arrows.empty() && map.nodes.size() > 1)
    return damaged(source, offset, "the map is damaged: its nodes have no arrows");
  std::ranges::sort(map.arrows);
  map.arrows.shrink_to_fit();
  map.nodes.shrink_to_fit();
  map.nodes.front().page = splitGraphName(map.stem).page;
  return Error::success();
}

} // namespace layerlint
