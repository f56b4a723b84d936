// Reads HTML `<map>` elements from a `.map` file, from a page, or from text that a user pasted.
// Each tag is parsed by itself, since pasted text can have anything between the tags.
#include "drift/read/formats/PageName.h"
#include "drift/read/formats/Readers.h"
#include "support/FileTypes.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <pugixml.hpp>

namespace layerlint {
namespace {

bool opensTag(StringRef text, StringRef opening) {
  return text.consume_front(opening) && !text.empty() && llvm::isSpace(text.front());
}

/// The tag at the start of `text`; empty if another starts, or the text ends, before it closes.
StringRef leadingTag(StringRef text) {
  char quote = 0;
  for (size_t at = 1; at < text.size() && text[at] != '<'; ++at) {
    if (quote != 0)
      quote = text[at] == quote ? '\0' : quote;
    else if (text[at] == '"' || text[at] == '\'')
      quote = text[at];
    else if (text[at] == '>')
      return text.take_front(at + 1);
  }
  return {};
}

/// Reads all the `<map>` elements of one text that belong to include graphs.
class ImageMapReader {
public:
  ImageMapReader(const MapText &source, std::vector<IncludeMap> &maps)
      : source(source), maps(maps), lines(source.text), endOfLastTag(source.text.rfind('>') + 1) {}

  Expected<bool> run() {
    const size_t before = maps.size();
    for (; (at = source.text.find("<map", at)) != StringRef::npos; ++at)
      if (opensTag(source.text.substr(at), "<map"))
        if (Error error = readMap())
          return error;
    return maps.size() > before;
  }

private:
  /// Parses the tag at the current position. Its closing slash is optional, as browsers drop it.
  pugi::xml_node parseTag() {
    const StringRef tag = leadingTag(source.text.substr(at));
    buffer.assign(tag.drop_back(tag.empty() ? 0 : 1).rtrim('/')).append("/>");
    const bool isParsed = document.load_buffer_inplace(buffer.data(), buffer.size(),
                                                       pugi::parse_escapes, pugi::encoding_utf8);
    return isParsed ? document.first_child() : pugi::xml_node();
  }

  /// Starts a map that a page embeds. Its id is the letter `a` (since Doxygen 1.8.18), then the
  /// subject's escaped path, then `dep` if it is a map of includers.
  std::optional<IncludeMap> startEmbedded(StringRef id) const {
    const bool isIncluders = id.consume_back("dep");
    const std::string path = decodePageName(id);
    if (!isCFamilyFile(path))
      return std::nullopt;
    const bool hasPrefix = id.starts_with("a");
    const StringRef image = source.text.take_front(at).take_back(512).rsplit("src=\"").second;
    return IncludeMap{.path = source.path.str(),
                      .stem = stemOf(image.split('"').first).str(),
                      .subject = path.substr(hasPrefix ? 1 : 0),
                      .otherSubject = hasPrefix ? path : "",
                      .direction = isIncluders ? Direction::Includers : Direction::Includes};
  }

  Error readMap() {
    const size_t start = at;
    const pugi::xml_node opening = parseTag();
    if (at >= endOfLastTag)
      return damaged(source, at, "the map is cut off");
    const StringRef id = opening.attribute("id").as_string(opening.attribute("name").value());
    std::optional<IncludeMap> map = id.contains('.') ? std::nullopt : startEmbedded(id);
    if (!map)
      map = startMap(source, id, MapForm::Areas);
    if (!map)
      return Error::success();

    hasGraphvizNumbers = true;
    if (Error error = readAreas(*map))
      return error;
    if (!map->arrows.empty())
      map->form = MapForm::Arrows;
    else if (isOrdered(*map))
      map->form = MapForm::OrderedAreas;
    if (Error error = finishMap(*map, source, start))
      return error;
    maps.push_back(std::move(*map));
    return Error::success();
  }

  Error readAreas(IncludeMap &map) {
    while ((at = source.text.find('<', at + 1)) != StringRef::npos) {
      const StringRef rest = source.text.substr(at);
      if (rest.starts_with("</map>"))
        return Error::success();
      if (opensTag(rest, "<map"))
        break;
      if (!opensTag(rest, "<area"))
        continue;
      const pugi::xml_node area = parseTag();
      if (!area)
        return damaged(source, at, "the map is cut off or damaged: an <area> is incomplete");
      addArea(area, map);
      if (map.nodes.size() > limits::MapAreas)
        return damaged(source, at,
                       "the map has more than the limit of " + counted(limits::MapAreas, "node"));
    }
    return damaged(source, at, "the map is cut off: it has no closing </map>");
  }

  void addArea(pugi::xml_node area, IncludeMap &map) {
    const StringRef id = area.attribute("id").value();
    if (id.starts_with("edge")) {
      // An arrow's id is like `edge1_Node000001_Node000002`.
      const auto [from, to] = id.split('_').second.split('_');
      if (!from.empty())
        map.arrows.push_back({nodeNumber(from), nodeNumber(to)});
    } else if (!id.empty() || StringRef(area.attribute("shape").value()) != "poly" ||
               area.attribute("href")) {
      MapNode &node = map.nodes.emplace_back();
      node.line = lines.at(at);
      node.number = nodeNumber(id);
      setLink(node, area.attribute("href").value());
      hasGraphvizNumbers = hasGraphvizNumbers && id.starts_with("node");
    }
  }

  /// Whether the node numbers are the ones that Graphviz ordered the areas by. Ids such as `node2`
  /// are. Doxygen's own ids, such as `Node000002`, equal them only if the graph is not truncated.
  bool isOrdered(const IncludeMap &map) const {
    return llvm::all_of(map.nodes, [&](const MapNode &node) {
      return node.number != 0 && (hasGraphvizNumbers || node.number <= map.nodes.size());
    });
  }

  const MapText &source;
  std::vector<IncludeMap> &maps;
  LineCounter lines;
  size_t endOfLastTag;
  size_t at = 0;
  bool hasGraphvizNumbers = true;
  std::string buffer;
  pugi::xml_document document;
};

} // namespace

Expected<bool> readImageMaps(const MapText &source, std::vector<IncludeMap> &maps) {
  return ImageMapReader(source, maps).run();
}

} // namespace layerlint
