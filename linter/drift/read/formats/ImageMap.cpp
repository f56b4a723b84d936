// Reads the image maps that make Doxygen's pictures clickable: from a `.map` file, from a page, or
// from text that a user pasted. Each tag is parsed by itself, since pasted text can have anything
// between the tags.
//
// The format has changed with Doxygen's versions, and each is known by its shape:
//   early 1.5     `base referer`, then a line `rect URL CORNERS` for each linked node
//   later 1.5     an `<area>` for each linked node, with no `<map>` around them
//   up to 1.8.14  the same inside a `<map>`
//   since then    an `<area>` for every node, starting with the subject, which has no link
//   since 1.9.7   also an `<area>` for every arrow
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

/// Reads all the image maps of one text that belong to include graphs.
class ImageMapReader {
public:
  ImageMapReader(const MapText &source, std::vector<IncludeMap> &maps)
      : source(source), maps(maps), lines(source.text), endOfLastTag(source.text.rfind('>') + 1) {}

  Expected<bool> run() {
    const size_t before = maps.size();
    if (isBareImageMap(source)) {
      if (Error error = readBareMap())
        return error;
      return true;
    }
    for (; (at = source.text.find("<map", at)) != StringRef::npos; ++at)
      if (opensTag(source.text.substr(at), "<map"))
        if (Error error = readMapElement())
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

  /// Starts a map that a page embeds. Its id is the subject's escaped path, then `dep` if it is a
  /// map of includers. Since Doxygen 1.8.18 the letter `a` comes first. Up to 1.6, `_map` comes
  /// last, and in 1.5 the path is not escaped.
  std::optional<IncludeMap> startEmbedded(StringRef id) const {
    const bool hasSuffix = id.consume_back("_map");
    const bool isEscaped = !id.contains('.');
    const bool isIncluders = id.consume_back("dep");
    const std::string path = isEscaped ? decodePageName(id) : id.str();
    if (!isCFamilyFile(path) || (!isEscaped && !hasSuffix))
      return std::nullopt;
    const bool mayHavePrefix = !hasSuffix && id.starts_with("a");
    const StringRef image = source.text.take_front(at).take_back(512).rsplit("src=\"").second;
    return IncludeMap{.path = source.path.str(),
                      .stem = stemOf(image.split('"').first).str(),
                      .subject = path.substr(mayHavePrefix ? 1 : 0),
                      .otherSubject = mayHavePrefix ? path : "",
                      .direction = isIncluders ? Direction::Includers : Direction::Includes};
  }

  /// Starts a map whose id is the subject's path. If the id is `G` or absent, as up to Doxygen
  /// 1.8.0, only the file's name tells the subject.
  std::optional<IncludeMap> startStandalone(StringRef id) const {
    if (id != UnnamedGraph)
      return startMap(source, id, MapForm::Areas);
    const StringRef page = splitGraphName(stemOf(source.path)).page;
    std::optional<IncludeMap> map = startMap(source, decodePageName(page), MapForm::Areas);
    if (map)
      map->isSubjectPartial = true;
    return map;
  }

  Error readMapElement() {
    const size_t start = at;
    const pugi::xml_node opening = parseTag();
    if (at >= endOfLastTag)
      return damaged(source, at, "the map is cut off");
    const StringRef id = opening.attribute("id").as_string(opening.attribute("name").value());
    std::optional<IncludeMap> map = startEmbedded(id);
    if (!map)
      map = startStandalone(id);
    if (!map)
      return Error::success();
    startLine = lines.at(at++);
    if (Error error = readAreas(*map))
      return error;
    if (!source.text.substr(at).starts_with("</map>"))
      return damaged(source, at, "the map is cut off: it has no closing </map>");
    return finish(std::move(*map), start);
  }

  Error readBareMap() {
    std::optional<IncludeMap> map = startStandalone(UnnamedGraph);
    if (!map)
      return Error::success();
    for (const StringRef line : llvm::split(source.text, '\n')) {
      if (!line.starts_with("rect "))
        continue;
      const size_t offset = line.begin() - source.text.begin();
      if (line.count(',') < 2)
        return damaged(source, offset, "the map is cut off or damaged: a line is incomplete");
      map->nodes.push_back({.line = lines.at(offset)});
      setLink(map->nodes.back(), line.split(' ').second.split(' ').first);
    }
    if (Error error = readAreas(*map))
      return error;
    if (const size_t last = source.text.rfind('<'); last != StringRef::npos && last >= endOfLastTag)
      return damaged(source, last, "the map is cut off");
    return finish(std::move(*map), 0);
  }

  /// Stops at `</map>`, at another `<map>`, or at the end of the text.
  Error readAreas(IncludeMap &map) {
    hasGraphvizNumbers = true;
    hasSubjectArea = false;
    for (; (at = source.text.find('<', at)) != StringRef::npos; ++at) {
      const StringRef rest = source.text.substr(at);
      if (rest.starts_with("</map>") || opensTag(rest, "<map"))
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
    return Error::success();
  }

  void addArea(pugi::xml_node area, IncludeMap &map) {
    const StringRef id = area.attribute("id").value();
    const bool hasLink = !area.attribute("href").empty();
    if (id.starts_with("edge")) {
      // An arrow's id is like `edge1_Node000001_Node000002`.
      const auto [from, to] = id.split('_').second.split('_');
      if (!from.empty())
        map.arrows.push_back({nodeNumber(from), nodeNumber(to)});
    } else if (!id.empty() || StringRef(area.attribute("shape").value()) != "poly" || hasLink) {
      const uint32_t number = nodeNumber(id);
      if (map.nodes.empty())
        hasSubjectArea = number == NoId ? !hasLink : number == 1;
      map.nodes.push_back({.line = lines.at(at), .number = number});
      setLink(map.nodes.back(), area.attribute("href").value());
      hasGraphvizNumbers = hasGraphvizNumbers && id.starts_with("node");
    }
  }

  /// Whether the node numbers are the ones that Graphviz ordered the areas by. Ids such as `node2`
  /// are. Doxygen's own ids, such as `Node000002`, equal them only if the graph is not truncated.
  bool isOrdered(const IncludeMap &map) const {
    return llvm::all_of(map.nodes, [&](const MapNode &node) {
      return node.number != NoId && (hasGraphvizNumbers || node.number <= map.nodes.size());
    });
  }

  Error finish(IncludeMap map, size_t start) {
    if (!hasSubjectArea && map.arrows.empty()) {
      map.omitsUnlinked = true;
      map.nodes.insert(map.nodes.begin(), {.line = startLine, .number = 0});
    }
    if (!map.arrows.empty())
      map.form = MapForm::Arrows;
    else if (isOrdered(map))
      map.form = MapForm::OrderedAreas;
    if (Error error = finishMap(map, source, start))
      return error;
    maps.push_back(std::move(map));
    return Error::success();
  }

  const MapText &source;
  std::vector<IncludeMap> &maps;
  LineCounter lines;
  size_t endOfLastTag;
  size_t at = 0;
  /// The line on which the current map starts.
  unsigned startLine = 1;
  bool hasGraphvizNumbers = true;
  bool hasSubjectArea = false;
  std::string buffer;
  pugi::xml_document document;
};

} // namespace

bool isBareImageMap(const MapText &source) {
  const StringRef text = source.text.ltrim();
  if (!source.path.ends_with(".map"))
    return false;
  return text.empty() || text.starts_with("base referer") ||
         (opensTag(text, "<area") && !text.contains("</map>"));
}

Expected<bool> readImageMaps(const MapText &source, std::vector<IncludeMap> &maps) {
  return ImageMapReader(source, maps).run();
}

} // namespace layerlint
