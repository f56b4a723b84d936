#include "drift/read/MapText.h"

#include "drift/read/PageName.h"
#include "drift/read/Readers.h"
#include "support/InputError.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseMap.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>

namespace layerlint {
namespace {

struct Format {
  StringRef extension;
  StringRef opening;
  Expected<bool> (*read)(const MapText &, std::vector<IncludeMap> &);
};

// A page comes before the image maps that it embeds.
constexpr std::array<Format, 5> Formats{{{".html", " File Reference", readHtmlPage},
                                         {".map", "<map ", readImageMaps},
                                         {".xml", "kind=\"file\"", readXmlCompound},
                                         {".svg", "class=\"graph\"", readSvgGraph},
                                         {".dot", "digraph ", readDotGraphs}}};

} // namespace

Expected<std::vector<IncludeMap>> readMaps(const MapText &source) {
  // The extension decides nothing, but trying its format first saves searching for the others.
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

Error damaged(const MapText &source, size_t offset, const Twine &cause) {
  return errorAt({source.path.str(), lineAt(source.text.rtrim(), offset)}, cause,
                 "generate the file again with Doxygen");
}

Error parseXml(pugi::xml_document &document, StringRef xml, const MapText &source, size_t offset) {
  const pugi::xml_parse_result result = document.load_buffer(
      xml.data(), xml.size(), pugi::parse_minimal | pugi::parse_escapes, pugi::encoding_utf8);
  if (result)
    return Error::success();
  return damaged(source, offset + size_t(result.offset),
                 "the map is cut off or damaged: " + StringRef(result.description()).lower());
}

unsigned nodeNumber(StringRef name) {
  constexpr unsigned Most = 1U << 30;
  unsigned number = 0;
  if (!name.consume_front_insensitive("node") || name.getAsInteger(10, number) || number > Most)
    return 0;
  return number;
}

Error finishMap(IncludeMap &map, const MapText &source, size_t offset) {
  if (map.nodes.empty())
    return damaged(source, offset, "the map is empty");
  llvm::DenseMap<unsigned, uint32_t> indices;
  for (const auto &[index, node] : llvm::enumerate(map.nodes))
    indices.try_emplace(node.number, uint32_t(index));
  for (Arrow &arrow : map.arrows) {
    for (uint32_t *end : {&arrow.from, &arrow.to}) {
      const auto found = indices.find(*end);
      if (*end == 0 || found == indices.end())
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
