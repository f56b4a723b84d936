// Reads the SVG that Graphviz draws. It has one `<g>` element for each node and for each edge, and
// an edge's title names the titles of its two nodes.
#include "drift/read/formats/PageName.h"
#include "drift/read/formats/Readers.h"

#include <pugixml.hpp>

namespace layerlint {
namespace {

bool hasClass(pugi::xml_node element, StringRef name) {
  return StringRef(element.name()) == "g" && name == element.attribute("class").value();
}

MapNode readNode(pugi::xml_node group) {
  MapNode node{.number = nodeNumber(group.child_value("title"))};
  const pugi::xml_node link =
      group.find_node([](pugi::xml_node element) { return StringRef(element.name()) == "a"; });
  for (const pugi::xml_node part : (link ? link : group).children()) {
    if (StringRef(part.name()) == "text")
      node.label += part.child_value();
    const StringRef stroke = part.attribute("stroke").value();
    node.isTruncated = node.isTruncated || stroke == "red" || stroke == "#ff0000" ||
                       StringRef(part.attribute("style").value()).contains("stroke:red");
  }
  setLink(node, link.attribute("xlink:href").as_string(link.attribute("href").value()));
  return node;
}

IncludeMap readNodesAndArrows(pugi::xml_node graph, const MapText &source) {
  IncludeMap map;
  LineCounter lines(source.text);
  for (const pugi::xml_node group : graph.children()) {
    if (hasClass(group, "node")) {
      map.nodes.push_back(readNode(group));
      map.nodes.back().line = lines.at(size_t(group.offset_debug()));
    } else if (hasClass(group, "edge")) {
      const auto [from, to] = StringRef(group.child_value("title")).split("->");
      map.arrows.push_back({nodeNumber(from), nodeNumber(to)});
    }
  }
  return map;
}

} // namespace

Expected<bool> readSvgGraph(const MapText &source, std::vector<IncludeMap> &maps) {
  const size_t start = source.text.find("<svg");
  if (start == StringRef::npos || !source.text.contains("class=\"graph\""))
    return false;

  // The graph's title tells whether it is an include graph, so other kinds need not be parsed.
  const StringRef title = source.text.split("class=\"graph\"").second.split("<title>").second;
  pugi::xml_document document;
  document.load_string(("<t>" + title.split("</title>").first + "</t>").str().c_str());
  const StringRef id = document.first_child().child_value();
  if (id != UnnamedGraph && !startMap(source, id, MapForm::MarkedArrows))
    return false;

  constexpr StringRef Closing = "</svg>";
  const size_t end = source.text.rfind(Closing);
  if (end == StringRef::npos)
    return damaged(source, source.text.size(), "the map is cut off: it has no closing </svg>");
  const StringRef svg = source.text.slice(start, end + Closing.size());
  if (Error error = parseXml(document, blankBefore(source, start).append(svg), source))
    return error;

  const pugi::xml_node graph =
      document.find_node([](pugi::xml_node element) { return hasClass(element, "graph"); });
  std::optional<IncludeMap> map =
      mapOfGraph(source, graph.child_value("title"), readNodesAndArrows(graph, source));
  if (!map)
    return true;
  if (Error error = finishMap(*map, source, start))
    return error;
  maps.push_back(std::move(*map));
  return true;
}

} // namespace layerlint
