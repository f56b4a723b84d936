// Reads the XML that Doxygen writes for a source file.
#include "drift/read/formats/PageName.h"
#include "drift/read/formats/Readers.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <pugixml.hpp>

namespace layerlint {
namespace {

/// Reads the include lists and graphs of one `<compounddef kind="file">` element.
class CompoundReader {
public:
  CompoundReader(const MapText &source, size_t start, pugi::xml_node compound)
      : source(source), start(start), compound(compound), lines(source.text) {}

  StringRef subject() const { return compound.child("location").attribute("file").value(); }

  IncludeMap readList(const char *tag, Direction direction) {
    IncludeMap map = emptyMap(direction, MapForm::XmlList);
    map.nodes.push_back(nodeAt(compound, compound.attribute("id").value()));
    for (const pugi::xml_node entry : compound.children(tag)) {
      map.arrows.push_back({0, uint32_t(map.nodes.size())});
      map.nodes.push_back(nodeAt(entry, entry.attribute("refid").value()));
      map.nodes.back().label = entry.child_value();
    }
    return map;
  }

  Error readGraph(const char *tag, Direction direction, std::vector<IncludeMap> &maps) {
    IncludeMap map = emptyMap(direction, MapForm::MarkedArrows);
    const StringRef page = baseName(compound.attribute("id").value());
    auto numberOf = [](pugi::xml_attribute id) { return id.as_uint() % (1U << 30); };
    for (const pugi::xml_node entry : compound.child(tag).children("node")) {
      const pugi::xml_node link = entry.child("link");
      MapNode node =
          nodeAt(entry, link.attribute("external") ? "" : link.attribute("refid").value());
      node.label = entry.child_value("label");
      node.number = numberOf(entry.attribute("id"));
      for (const pugi::xml_node child : entry.children("childnode"))
        map.arrows.push_back({node.number, numberOf(child.attribute("refid"))});
      map.nodes.push_back(std::move(node));
    }
    const auto root = std::ranges::find(map.nodes, page, &MapNode::page);
    if (root == map.nodes.end())
      return Error::success();
    std::iter_swap(map.nodes.begin(), root);
    if (Error error = finishMap(map, source, start))
      return error;
    map.nodes.front().page = page;
    maps.push_back(std::move(map));
    return Error::success();
  }

private:
  IncludeMap emptyMap(Direction direction, MapForm form) const {
    return {.path = source.path.str(),
            .subject = subject().str(),
            .direction = direction,
            .form = form};
  }

  MapNode nodeAt(pugi::xml_node element, StringRef id) {
    MapNode node{.line = lines.at(size_t(element.offset_debug()))};
    setLink(node, id);
    return node;
  }

  const MapText &source;
  size_t start;
  pugi::xml_node compound;
  LineCounter lines;
};

} // namespace

Expected<bool> readXmlCompound(const MapText &source, std::vector<IncludeMap> &maps) {
  const size_t start = source.text.find("<compounddef ");
  if (start == StringRef::npos)
    return false;
  const StringRef text = source.text.substr(start);
  if (!text.split('>').first.contains("kind=\"file\""))
    return true;
  if (text.rfind("</doxygen>") == StringRef::npos)
    return damaged(source, source.text.size(), "the map is cut off: it has no closing </doxygen>");

  // The members and the listing, which lie between the graphs and the location, are nearly all of
  // the file. They are left unparsed.
  StringRef head = text.take_front(text.rfind("<location "));
  const StringRef location = text.substr(head.size()).split("</compounddef>").first;
  for (const StringRef member : {"<sectiondef", "<briefdescription"})
    head = head.split(member).first;
  pugi::xml_document document;
  const std::string xml = (blankBefore(source, start) + head + location + "</compounddef>").str();
  if (Error error = parseXml(document, xml, source))
    return error;

  CompoundReader reader(source, start, document.first_child());
  if (reader.subject().empty())
    return damaged(source, start, "the map is damaged: it does not say which file it is about");
  IncludeMap includes = reader.readList("includes", Direction::Includes);
  IncludeMap includers = reader.readList("includedby", Direction::Includers);
  if (includes.arrows.empty() && includers.arrows.empty() && !isCFamilyFile(reader.subject()))
    return true;
  maps.push_back(std::move(includes));
  maps.push_back(std::move(includers));
  if (source.standsAlone) {
    if (Error error = reader.readGraph("incdepgraph", Direction::Includes, maps))
      return error;
    if (Error error = reader.readGraph("invincdepgraph", Direction::Includers, maps))
      return error;
  }
  return true;
}

} // namespace layerlint
