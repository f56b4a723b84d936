// Reads the DOT files that Doxygen writes for Graphviz. Only statements about `Node1`, `Node2` and
// so on are parsed, so defaults, subgraphs and any text around the lines do no harm.
#include "drift/read/formats/PageName.h"
#include "drift/read/formats/Readers.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Splits DOT into words, quoted strings (with their quotes), `->` and single characters.
class DotLexer {
public:
  explicit DotLexer(StringRef text) : rest(text) { advance(); }

  /// The next token, which is empty at the end of the text.
  StringRef peek() const { return token; }

  StringRef take() {
    const StringRef taken = token;
    advance();
    return taken;
  }

  bool accept(StringRef wanted) { return token == wanted && !take().empty(); }

private:
  void skipBlanks() {
    for (rest = rest.ltrim(); rest.starts_with("//") || rest.starts_with("/*");
         rest = rest.ltrim()) {
      const StringRef closing = rest[1] == '/' ? "\n" : "*/";
      rest = rest.substr(2).split(closing).second;
    }
  }

  size_t tokenLength() const {
    if (rest.starts_with("->"))
      return 2;
    if (!rest.starts_with("\""))
      return std::max<size_t>(
          1, rest.find_if_not([](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }));
    size_t at = 1;
    while (at < rest.size() && rest[at] != '"')
      at += rest[at] == '\\' ? 2 : 1;
    return at + 1;
  }

  void advance() {
    skipBlanks();
    token = rest.take_front(tokenLength());
    rest = rest.substr(token.size());
  }

  StringRef rest;
  StringRef token;
};

/// Removes the quotes and escapes of a string, and the `\l` with which Doxygen wraps long labels.
std::string unquote(StringRef token) {
  if (token.consume_front("\""))
    token.consume_back("\"");
  std::string text;
  for (size_t at = 0; at < token.size(); ++at) {
    const bool isEscape = token[at] == '\\' && at + 1 < token.size();
    at += isEscape ? 1 : 0;
    if (!StringRef("\r\n").contains(token[at]) && (!isEscape || token[at] != 'l'))
      text += token[at];
  }
  return text;
}

/// Reads one `digraph` into an include map.
class DotReader {
public:
  DotReader(const MapText &source, size_t start)
      : source(source), lexer(source.text.substr(start)) {}

  /// Reads `digraph "id"`, or `digraph G`.
  std::string readId() {
    lexer.take();
    return unquote(lexer.peek());
  }

  /// Returns the offset after the closing brace, if there is one.
  std::optional<size_t> readBody(IncludeMap &map, LineCounter &lines) {
    map.direction = Direction::Includes;
    for (size_t depth = 0; !lexer.peek().empty();) {
      const StringRef token = lexer.take();
      const size_t offset = token.begin() - source.text.begin();
      if (token == "{")
        ++depth;
      else if (token == "}" && depth-- <= 1)
        return offset + 1;
      else if (token.starts_with("Node") && nodeNumber(token) != NoId)
        readStatement(nodeNumber(token), lines.at(offset), map);
    }
    return std::nullopt;
  }

private:
  void readStatement(unsigned number, unsigned line, IncludeMap &map) {
    bool isArrow = false;
    for (; lexer.accept("->"); isArrow = true) {
      map.arrows.push_back({number, nodeNumber(lexer.take())});
      number = map.arrows.back().to;
    }
    MapNode node{.line = line, .number = number};
    if (!lexer.accept("["))
      return;
    while (!lexer.peek().empty() && !lexer.accept("]")) {
      const StringRef key = lexer.take();
      if (!lexer.accept("="))
        continue;
      const StringRef value = lexer.take();
      if (isArrow && key == "dir" && unquote(value) == "back")
        map.direction = Direction::Includers;
      else if (!isArrow && key == "label")
        node.label = unquote(value);
      else if (!isArrow && key == "URL")
        setLink(node, unquote(value));
      else if (!isArrow && key == "color")
        node.isTruncated = unquote(value) == "red";
    }
    if (!isArrow)
      map.nodes.push_back(std::move(node));
  }

  const MapText &source;
  DotLexer lexer;
};

} // namespace

Expected<bool> readDotGraphs(const MapText &source, std::vector<IncludeMap> &maps) {
  const size_t before = maps.size();
  LineCounter lines(source.text);
  for (size_t at = 0; (at = source.text.find("digraph ", at)) != StringRef::npos;) {
    const size_t start = at++;
    DotReader reader(source, start);
    const std::string id = reader.readId();
    if (id != UnnamedGraph && !startMap(source, id, MapForm::MarkedArrows))
      continue;
    IncludeMap graph;
    const std::optional<size_t> end = reader.readBody(graph, lines);
    at = end.value_or(source.text.size());
    const Direction direction = graph.direction;
    std::optional<IncludeMap> map = mapOfGraph(source, id, std::move(graph));
    if (!map)
      continue;
    if (!end)
      return damaged(source, source.text.size(), "the map is cut off: it has no closing brace");
    map->direction = direction;
    if (Error error = finishMap(*map, source, start))
      return error;
    maps.push_back(std::move(*map));
  }
  return maps.size() > before;
}

} // namespace layerlint
