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

/// The path of the file that the page is about; empty for any other kind of page.
std::string subjectOf(const MapText &source) {
  const std::string whole = plainText(between(source.text, "<title>", "</title>"));
  StringRef title = whole;
  if (title.contains(": "))
    title = title.rsplit(": ").second;
  if (title.consume_back(" File Reference"))
    return title.str();

  // The title differs in other languages and with a custom HTML header. Then only the page's file
  // name tells whether it is about a source file.
  std::string name = decodePageName(stemOf(source.path));
  if (!isCFamilyFile(name))
    return "";
  for (const StringRef word : llvm::split(title, ' '))
    if (endsWithPath(word, name))
      return word.str();
  return name;
}

/// Reads lines such as `<code>#include &lt;<a href="a_8h.html">a.h</a>&gt;</code><br />`.
void readIncludeLines(const MapText &source, IncludeMap &map) {
  LineCounter lines(source.text);
  for (const StringRef line : llvm::split(source.text, '\n')) {
    StringRef rest = line.contains("<div class=\"textblock\">")
                         ? line.rsplit("<div class=\"textblock\">").second
                         : line;
    const bool isInclude =
        (rest.consume_front("<code>") || rest.consume_front("<span class=\"tt\">")) &&
        (rest.starts_with("#include ") || rest.starts_with("#import ")) && rest.contains("><br");
    if (!isInclude) {
      if (map.nodes.size() > 1)
        break;
      continue;
    }
    map.arrows.push_back({0, uint32_t(map.nodes.size())});
    MapNode &node = map.nodes.emplace_back();
    node.line = lines.at(line.begin() - source.text.begin());
    node.label = StringRef(plainText(rest)).split(' ').second.trim("<>\" ");
    if (!rest.contains("class=\"elRef\""))
      setLink(node, between(rest, "href=\"", "\""));
    // These lines link to a file's source listing even if the file also has a page.
    node.isListing = false;
  }
}

} // namespace

Expected<bool> readHtmlPage(const MapText &source, std::vector<IncludeMap> &maps) {
  if (!source.text.contains("<html") || !source.text.contains("Doxygen"))
    return false;
  const std::string subject = subjectOf(source);
  if (!subject.empty() && !source.text.contains("</html>") &&
      !source.text.contains("<!-- contents -->"))
    return damaged(source, source.text.size(), "the page is cut off: it has no closing </html>");

  const size_t firstEmbedded = maps.size();
  if (Expected<bool> found = readImageMaps(source, maps); !found)
    return found;
  if (subject.empty())
    return true;
  for (IncludeMap &map : llvm::drop_begin(maps, firstEmbedded)) {
    map.subject = subject;
    map.otherSubject.clear();
    map.nodes.front().page = stemOf(source.path);
  }

  IncludeMap list{.path = source.path.str(),
                  .subject = subject,
                  .direction = Direction::Includes,
                  .form = MapForm::PageList,
                  .nodes = {{.page = stemOf(source.path).str(), .line = 1}}};
  readIncludeLines(source, list);
  if (list.nodes.size() > 1 || isCFamilyFile(subject))
    maps.push_back(std::move(list));
  return true;
}

} // namespace layerlint
