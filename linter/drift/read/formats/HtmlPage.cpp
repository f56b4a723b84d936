// Reads the HTML page of a source file: its `#include` lines, and the image maps of its graphs.
#include "drift/read/formats/PageName.h"
#include "drift/read/formats/Readers.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <pugixml.hpp>

namespace layerlint {
namespace {

StringRef between(StringRef text, StringRef opening, StringRef closing) {
  return text.split(opening).second.split(closing).first;
}

/// HTML without its tags, and with its entities decoded.
std::string plainText(StringRef html) {
  std::string xml = "<t>";
  while (!html.empty()) {
    const auto [text, tag] = html.split('<');
    xml += text;
    html = tag.split('>').second;
  }
  xml += "</t>";
  pugi::xml_document document;
  document.load_buffer_inplace(xml.data(), xml.size(), pugi::parse_escapes, pugi::encoding_utf8);
  return document.first_child().child_value();
}

/// Sets the subject of `map` to the file that the page is about. Returns false for any other kind
/// of page.
bool readSubject(const MapText &source, IncludeMap &map) {
  const std::string whole = plainText(between(source.text, "<title>", "</title>"));
  StringRef title = whole;
  if (title.contains(": "))
    title = title.rsplit(": ").second;
  if (title.consume_back(" File Reference")) {
    map.subject = title;
    return true;
  }

  // The title differs in other languages and with a custom HTML header. Then only the page's file
  // name tells whether it is about a source file, and the title may add the folders.
  map.subject = decodePageName(stemOf(source.path));
  if (!isCFamilyFile(map.subject))
    return false;
  const size_t at = title.rfind_insensitive(map.subject);
  map.isSubjectPartial = at == StringRef::npos;
  if (!map.isSubjectPartial)
    map.subject = title.slice(title.rfind(' ', at) + 1, at + map.subject.size());
  return true;
}

/// The include that a line of the page lists, such as `#include &lt;<a
/// href="a_8h.html">a.h</a>&gt;`, up to the end of the line. The first include shares its line with
/// whatever tag comes before it.
StringRef listedInclude(StringRef line) {
  for (const StringRef opening : {"<code>#i", "<span class=\"tt\">#i"}) {
    const size_t at = line.find(opening);
    if (at == StringRef::npos || (at > 0 && line[at - 1] != '>'))
      continue;
    const StringRef rest = line.substr(at + opening.size() - 2);
    if ((rest.starts_with("#include ") || rest.starts_with("#import ")) && rest.contains("><br"))
      return rest;
  }
  return "";
}

void readIncludeLines(const MapText &source, IncludeMap &map) {
  // The file's description comes after the list, and may quote `#include` lines of its own.
  const StringRef top = source.text.take_front(
      std::min(source.text.find("name=\"details\""), source.text.find("name=\"_details\"")));
  LineCounter lines(source.text);
  for (const StringRef line : llvm::split(top, '\n')) {
    const StringRef include = listedInclude(line).split("><br").first;
    if (include.empty() && map.nodes.size() > 1)
      break;
    if (include.empty())
      continue;
    map.arrows.push_back({0, uint32_t(map.nodes.size())});
    MapNode &node = map.nodes.emplace_back();
    node.line = lines.at(line.begin() - source.text.begin());
    node.label = StringRef(plainText(include)).split(' ').second.trim("<>\" ");
    if (!include.contains("class=\"elRef\""))
      setLink(node, between(include, "href=\"", "\""));
    // These lines link to a file's source listing even if the file also has a page.
    node.isListing = false;
  }
}

} // namespace

Expected<bool> readHtmlPage(const MapText &source, std::vector<IncludeMap> &maps) {
  if (!source.text.contains("<html") || !source.text.contains("oxygen"))
    return false;
  IncludeMap list{.path = source.path.str(),
                  .direction = Direction::Includes,
                  .form = MapForm::PageList,
                  .nodes = {{.page = stemOf(source.path).str(), .line = 1}}};
  const bool isAboutFile = readSubject(source, list);
  if (isAboutFile && !source.text.contains("</html>") && !source.text.contains("<!-- contents -->"))
    return damaged(source, source.text.size(), "the page is cut off: it has no closing </html>");

  std::vector<IncludeMap> embedded;
  if (Expected<bool> found = readImageMaps(source, embedded); !found)
    return found;
  for (IncludeMap &map : embedded) {
    // Doxygen also embeds an empty map if Graphviz failed, so one proves nothing.
    if (map.nodes.size() == 1 && map.omitsUnlinked)
      continue;
    if (isAboutFile) {
      map.subject = list.subject;
      map.isSubjectPartial = list.isSubjectPartial;
      map.otherSubject.clear();
      map.nodes.front().page = list.nodes.front().page;
    }
    maps.push_back(std::move(map));
  }
  if (!isAboutFile)
    return true;
  readIncludeLines(source, list);
  if (list.nodes.size() > 1 || isCFamilyFile(list.subject))
    maps.push_back(std::move(list));
  return true;
}

} // namespace layerlint
