#include "drift/read/formats/Mermaid.h"

#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <array>

namespace layerlint {
namespace {

/// Whether an id that has reached `text` goes on with its first character. Some characters can be
/// in an id, but not where they start a link, a class name or a comment.
bool continuesId(StringRef text) {
  const char c = text.front();
  const StringRef next = text.substr(1, 1);
  if (c == '-')
    return !next.empty() && !StringRef(">-.").contains(next);
  if (c == '.')
    return next != "-";
  if (c == '=' || c == '%')
    return next != text.take_front(1);
  if (c == ':')
    return !text.starts_with(":::");
  return llvm::isAlnum(c) || !llvm::isASCII(c) || StringRef("_+/\\!#$'*?,`").contains(c);
}

StringRef leadingId(StringRef text) {
  size_t at = 0;
  while (at < text.size() && continuesId(text.substr(at)))
    ++at;
  return text.take_front(at);
}

/// Text that is pasted from a web page has spaces such as U+00A0, which Mermaid accepts. Each of
/// their bytes becomes an ASCII space, so that columns stay as they are.
std::string withAsciiSpaces(StringRef original) {
  static constexpr std::array<StringRef, 20> Spaces{
      "\u00A0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004",
      "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200A", "\u200B",
      "\u2028", "\u2029", "\u202F", "\u205F", "\u3000", "\uFEFF"};
  std::string text = original.str();
  for (const StringRef space : Spaces)
    for (size_t at = 0; (at = text.find(space, at)) != std::string::npos;)
      text.replace(at, space.size(), space.size(), ' ');
  return text;
}

/// The value of `label` in the data of a shape, such as `shape: cyl, label: "db"`.
std::optional<StringRef> labelInShapeData(StringRef data) {
  StringRef value = data.split("label").second.ltrim(" \"");
  if (!value.consume_front(":"))
    return std::nullopt;
  value = value.ltrim();
  const bool isQuoted = value.starts_with("\"") || value.starts_with("'");
  return isQuoted ? value.drop_front().split(value.front()).first.trim('`')
                  : value.take_front(value.find_first_of(",\n}")).trim();
}

bool startsStroke(StringRef text) {
  return text.starts_with("--") || text.starts_with("-.") || text.starts_with("==");
}

/// The meaning of the line between two nodes: `-->`, `<-->`, `---` or `~~~`.
enum class Stroke : uint8_t { Forward, Both, Plain, Invisible };

/// Consumes a line such as `--`, `-.->` or `==>`. Returns nothing if it opens a label instead.
std::optional<Stroke> takeStroke(StringRef &text) {
  const StringRef stroke = text.take_while([](char c) { return StringRef("-=.").contains(c); });
  text = text.substr(stroke.size());
  const bool isDotted = stroke.contains('.');
  if (stroke.size() < 2 || stroke.ends_with("."))
    return std::nullopt;
  // Mermaid itself reads `a --orange` as an arrow with a round head, to `range`.
  if (text.consume_front(">") || text.consume_front("x") || text.consume_front("o"))
    return Stroke::Forward;
  return stroke.size() > 2 || isDotted ? std::optional(Stroke::Plain) : std::nullopt;
}

/// Whether the first word of a diagram names a kind, such as `classDiagram` or `block-beta`.
bool isDiagramKeyword(StringRef word) {
  return word.contains("Diagram") || word.ends_with("-beta") || word.starts_with("C4") ||
         llvm::is_contained<StringRef>({"architecture", "block", "gantt", "gitGraph", "journey",
                                        "kanban", "mindmap", "pie", "quadrantChart", "timeline"},
                                       word);
}

/// The spaces at the start of the first line that is not blank.
std::string indentOf(StringRef text) {
  const StringRef blank = text.drop_back(text.ltrim().size());
  return blank.substr(blank.rfind('\n') + 1).str();
}

/// A recursive descent parser for the flowcharts of one file.
class ChartParser {
public:
  ChartParser(StringRef path, StringRef whole, ErrorList &errors)
      : path(path), whole(whole), errors(errors) {}

  /// `block` is a part of the whole text. Returns nothing if it is another kind of diagram.
  std::optional<Flowchart> parse(StringRef block) {
    chart = {};
    ids.clear();
    open.clear();
    rest = block.ltrim();
    if (rest.starts_with("---")) // Front matter.
      rest = rest.substr(rest.find("\n" + indentOf(block) + "---")).ltrim().substr(3);
    skipSeparators();
    if (!acceptKeyword("flowchart") && !acceptKeyword("graph") && !acceptKeyword("flowchart-elk")) {
      if (!firstOtherKind && isDiagramKeyword(leadingId(rest)))
        firstOtherKind = {leadingId(rest), lineOf(rest)};
      return std::nullopt;
    }
    rest = rest.ltrim(" \t");
    for (const StringRef direction : {"TB", "TD", "BT", "BR", "RL", "LR", "v"})
      acceptKeyword(direction);
    rest = rest.ltrim("<>^");

    for (skipSeparators(); !rest.empty() && errors.size() < MostErrors; skipSeparators()) {
      const StringRef start = rest;
      const unsigned startLine = lineOf(start);
      if (!parseStatement() || !atStatementEnd())
        reportUnreadable(start, startLine);
    }
    if (!open.empty())
      errors.add({path.str(), chart.nodes[open.back().node].line}, "this subgraph has no 'end'");
    return std::move(chart);
  }

  /// The keyword and line of the first diagram that was not a flowchart.
  std::optional<std::pair<StringRef, unsigned>> firstOtherKind;

private:
  static constexpr size_t MostErrors = 20;

  struct OpenSubgraph {
    uint32_t node;
    std::vector<uint32_t> mentioned;
  };

  /// Must be called with ascending positions, since it counts each line end only once.
  unsigned lineOf(StringRef position) {
    const size_t offset = position.begin() - whole.begin();
    for (; counted < offset; ++counted)
      if (whole[counted] == '\n') {
        ++line;
        lineStart = counted + 1;
      }
    return line;
  }

  void reportUnreadable(StringRef statement, unsigned at) {
    const StringRef text = statement.take_until([](char c) { return c == '\n'; });
    if (arrowCount > limits::DiagramArrows || open.size() > limits::Nesting) {
      errors.add({path.str(), at}, "the diagram has more than " + Twine(limits::DiagramArrows) +
                                       " arrows, or subgraphs more than " + Twine(limits::Nesting) +
                                       " deep");
      rest = rest.take_back(0);
      open.clear();
      return;
    }
    errors.add({path.str(), at},
               "cannot read this line of the flowchart: " + printable(text.take_front(80).rtrim()),
               "write nodes and arrows as in 'ui[Screens] -->|uses| core'");
    skipLine();
  }

  void skipLine() { rest = rest.substr(rest.find('\n')); }

  /// Skips to just after `closing`, which does not count between quotes. A label can span lines,
  /// but then a bracket shows that it was never closed, and nothing is skipped.
  bool skipPast(StringRef closing) {
    bool inQuotes = false, isOnLaterLine = false;
    for (StringRef text = rest; !text.empty(); text = text.drop_front()) {
      if (!inQuotes && text.consume_front(closing)) {
        rest = text;
        return true;
      }
      if (!inQuotes && isOnLaterLine && closing != "}" && StringRef("[({").contains(text.front()))
        return false;
      isOnLaterLine = isOnLaterLine || text.front() == '\n';
      inQuotes = inQuotes != (text.front() == '"');
    }
    return false;
  }

  void skipSeparators() {
    while ((rest = rest.ltrim(" \t\n;")).starts_with("%%")) {
      // A directive can span lines. If it never ends, the caller reports the line.
      const size_t end = rest.starts_with("%%{") ? rest.find("}%%") : 0;
      if (end == StringRef::npos)
        return;
      rest = rest.substr(end);
      skipLine();
    }
  }

  bool atStatementEnd() {
    rest = rest.ltrim(" \t");
    return rest.empty() || rest.front() == '\n' || rest.front() == ';' || rest.starts_with("%%");
  }

  /// A word that a link or a shape follows is no keyword, but a node that is named like one.
  bool acceptKeyword(StringRef keyword) {
    const StringRef after = rest.substr(keyword.size());
    const StringRef next = after.ltrim(" \t");
    if (leadingId(rest) != keyword ||
        (!after.empty() && StringRef("[(&@").contains(after.front())) || startsStroke(next))
      return false;
    rest = after;
    return true;
  }

  /// These are followed by a colon or a brace, with or without a space before it.
  bool acceptAccessibilityKeyword() {
    StringRef after = rest;
    if ((!after.consume_front("accDescr") && !after.consume_front("accTitle")) ||
        after.ltrim(" \t").find_first_of(":{") != 0)
      return false;
    rest = after;
    return true;
  }

  bool parseStatement() {
    if (acceptKeyword("subgraph"))
      return parseSubgraph();
    if (!open.empty() && acceptKeyword("end")) {
      closeSubgraph();
      return true;
    }
    if (acceptAccessibilityKeyword()) {
      if (rest.ltrim().starts_with("{"))
        return skipPast("}");
      skipLine();
      return true;
    }
    for (const StringRef keyword :
         {"style", "classDef", "class", "linkStyle", "click", "direction"}) {
      if (acceptKeyword(keyword)) {
        skipStyle();
        return true;
      }
    }
    return parseChain();
  }

  void skipStyle() {
    for (bool inQuotes = false; !rest.empty() && rest.front() != '\n'; rest = rest.drop_front()) {
      if (!inQuotes && rest.front() == ';')
        return;
      inQuotes = inQuotes != (rest.front() == '"');
    }
  }

  /// `subgraph id`, `subgraph id [Title]`, `subgraph Any title` or `subgraph "Any [title]"`.
  bool parseSubgraph() {
    rest = rest.ltrim(" \t");
    const size_t afterQuotes = rest.starts_with("\"") ? rest.find('"', 1) : 0;
    if (afterQuotes == StringRef::npos)
      return false;
    const StringRef id = rest.take_front(rest.find_first_of("\n;[", afterQuotes));
    const uint32_t node = nodeNamed(id.trim(" \t\"`"));
    rest = rest.substr(id.size());
    chart.nodes[node].isSubgraph = true;
    open.push_back({node});
    return parseShape(node) && open.size() <= limits::Nesting;
  }

  uint32_t nodeNamed(StringRef id) {
    const auto [entry, isNew] = ids.try_emplace(id, uint32_t(chart.nodes.size()));
    if (isNew)
      chart.nodes.push_back({.id = id.str(), .line = lineOf(rest)});
    if (!open.empty())
      open.back().mentioned.push_back(entry->second);
    return entry->second;
  }

  /// As in Mermaid, a node belongs to the first subgraph to end that mentions it. So an inner
  /// subgraph wins over the one around it.
  void closeSubgraph() {
    for (const uint32_t node : open.back().mentioned)
      if (chart.nodes[node].parent == NoId &&
          llvm::none_of(open, [&](const OpenSubgraph &each) { return each.node == node; }))
        chart.nodes[node].parent = open.back().node;
    open.pop_back();
  }

  /// Any of `[..]`, `(..)`, `{..}`, `>..]`, and their doubled and mixed forms.
  bool parseShape(uint32_t node) {
    const StringRef start = rest.ltrim(" \t");
    const size_t kind = start.empty() ? StringRef::npos : StringRef("[({>").find(start.front());
    if (kind == StringRef::npos)
      return true;
    const char closing = "])}]"[kind];
    rest = start;
    if (!skipPast(StringRef(&closing, 1)))
      return false;
    rest = rest.ltrim(closing);
    const StringRef label = start.drop_back(rest.size()).drop_front().trim("[](){}/\\-");
    chart.nodes[node].label = label.trim("\"` \n");
    return true;
  }

  /// The form `@{ shape: cyl, label: "db" }`, which may follow an id, a shape or a class.
  bool parseShapeData(uint32_t node) {
    const StringRef start = rest;
    if (!rest.consume_front("@{"))
      return true;
    if (!skipPast("}"))
      return false;
    if (const std::optional<StringRef> label = labelInShapeData(start.drop_back(rest.size())))
      chart.nodes[node].label = *label;
    return true;
  }

  /// `a`, or `a & b & c`.
  bool parseNodes(std::vector<uint32_t> &nodes) {
    nodes.clear();
    do {
      const StringRef id = leadingId(rest = rest.ltrim(" \t"));
      if (id.empty())
        return false;
      if (linkIds.contains(id) && rest.substr(id.size()).starts_with("@{"))
        return skipPast("}");
      nodes.push_back(nodeNamed(id));
      rest = rest.substr(id.size());
      if (!parseShape(nodes.back()))
        return false;
      if (rest.consume_front(":::"))
        rest = rest.substr(leadingId(rest).size());
      if (!parseShapeData(nodes.back()))
        return false;
      rest = rest.ltrim(" \t");
    } while (rest.consume_front("&"));
    return true;
  }

  /// The end of a link whose label stands in its middle, as in `-- uses -->`.
  std::optional<Stroke> parseLabelledEnd(StringRef opening) {
    const StringRef closing = opening.starts_with("-.") ? ".-" : opening.take_front(2);
    if (!skipPast(closing))
      return std::nullopt;
    rest = StringRef(rest.begin() - closing.size(), rest.size() + closing.size());
    return takeStroke(rest);
  }

  std::optional<Stroke> parseLink() {
    if (const StringRef id = leadingId(rest);
        !id.empty() && rest.substr(id.size()).starts_with("@")) {
      linkIds.insert(id);
      rest = rest.substr(id.size() + 1);
    }
    if (rest.starts_with("~~~")) {
      rest = rest.ltrim('~');
      return Stroke::Invisible;
    }
    const bool hasTail =
        rest.consume_front("<") || rest.consume_front("x") || rest.consume_front("o");
    const StringRef opening = rest;
    if (!startsStroke(opening))
      return std::nullopt;
    std::optional<Stroke> kind = takeStroke(rest);
    if (!kind)
      kind = parseLabelledEnd(opening);
    return hasTail && kind == Stroke::Forward ? Stroke::Both : kind;
  }

  /// A chain may break its line before a link.
  bool continuesChain() {
    if (!atStatementEnd())
      return true;
    const StringRef next = rest.ltrim();
    if (!startsStroke(next))
      return false;
    rest = next;
    return true;
  }

  bool parseChain() {
    std::vector<uint32_t> sources, targets;
    if (!parseNodes(sources))
      return false;
    for (; continuesChain(); std::swap(sources, targets)) {
      const StringRef start = rest;
      ChartArrow arrow{.line = lineOf(start)};
      arrow.column = unsigned(counted - lineStart + 1);
      const std::optional<Stroke> kind = parseLink();
      arrow.length = unsigned(start.size() - rest.size());
      rest = rest.ltrim(" \t");
      if (!kind || (rest.consume_front("|") && !skipPast("|")))
        return false;
      rest = rest.ltrim();
      if (!parseNodes(targets) || !addArrows(arrow, *kind, sources, targets))
        return false;
    }
    return true;
  }

  bool addArrows(ChartArrow arrow, Stroke kind, ArrayRef<uint32_t> sources,
                 ArrayRef<uint32_t> targets) {
    arrowCount += sources.size() * targets.size();
    if (arrowCount > limits::DiagramArrows)
      return false;
    if (kind == Stroke::Invisible)
      return true;
    arrow.isDirected = kind != Stroke::Plain;
    for (const uint32_t from : sources) {
      for (const uint32_t to : targets) {
        std::tie(arrow.from, arrow.to) = std::pair(from, to);
        chart.arrows.push_back(arrow);
        std::swap(arrow.from, arrow.to);
        if (kind == Stroke::Both)
          chart.arrows.push_back(arrow);
      }
    }
    return true;
  }

  StringRef path;
  StringRef whole;
  ErrorList &errors;
  size_t counted = 0;
  size_t lineStart = 0;
  unsigned line = 1;
  size_t arrowCount = 0;

  StringRef rest;
  Flowchart chart;
  llvm::StringMap<uint32_t> ids;
  llvm::StringSet<> linkIds;
  /// The subgraphs whose `end` has not been reached, outermost first.
  std::vector<OpenSubgraph> open;
};

/// Whether a line has `-->` between two words. In a chart that is commented out, that is an arrow,
/// and its author did not mean it to end the comment.
bool isArrowLine(StringRef line) {
  const auto [before, after] = line.rsplit("-->");
  return !before.empty() && !after.empty();
}

/// The content of each `mermaid` fence outside HTML comments; the whole text if it is not Markdown.
std::vector<StringRef> diagramBlocks(StringRef path, StringRef text, ErrorList &errors) {
  std::vector<StringRef> blocks;
  StringRef fence;
  const char *content = nullptr;
  bool isMarkdown = false, isInComment = false;
  for (const StringRef line : llvm::split(text, '\n')) {
    const StringRef trimmed = line.trim();
    // Markdown does not render the lines from one that starts with `<!--` to one that has `-->`.
    if (fence.empty() && (isInComment || trimmed.starts_with("<!--"))) {
      isInComment = !trimmed.contains("-->") || (isInComment && isArrowLine(trimmed));
      isMarkdown = true;
      continue;
    }
    const StringRef marks = trimmed.take_while([&](char c) { return c == trimmed.front(); });
    const StringRef language = trimmed.substr(marks.size()).ltrim(" {.");
    if (marks.size() < 3 || !StringRef("`~:").contains(marks.front()))
      continue;
    const bool isMermaid = language.take_while(llvm::isAlpha).equals_insensitive("mermaid");
    if (fence.empty() && !language.contains('`') && (isMermaid || marks.front() != ':')) {
      fence = marks;
      isMarkdown = true;
      content = isMermaid ? line.end() : nullptr;
    } else if (!fence.empty() && marks.starts_with(fence) && language.empty()) {
      if (content)
        blocks.emplace_back(content, line.begin() - content);
      fence = "";
      content = nullptr;
    }
  }
  if (content)
    errors.add({path.str(), lineAt(text, fence.begin() - text.begin())},
               "the diagram is cut off: its fence is never closed");
  if (!isMarkdown)
    blocks.push_back(text);
  return blocks;
}

} // namespace

Expected<std::vector<Flowchart>> readFlowcharts(StringRef path, StringRef original) {
  const std::string text = withAsciiSpaces(original);
  ErrorList errors;
  ChartParser parser(path, text, errors);
  std::vector<Flowchart> charts;
  for (const StringRef block : diagramBlocks(path, text, errors))
    if (std::optional<Flowchart> chart = parser.parse(block))
      charts.push_back(std::move(*chart));
  if (charts.empty() && errors.empty() && parser.firstOtherKind)
    errors.add({path.str(), parser.firstOtherKind->second},
               "the diagram is a " + inQuotes(printable(parser.firstOtherKind->first)) +
                   ", but only flowcharts are read",
               "draw the groups in a diagram that starts with 'flowchart' or 'graph'");
  else if (charts.empty() && errors.empty())
    errors.add({path.str()}, "the file holds no Mermaid flowchart",
               "start one with 'flowchart TD', in a ```mermaid fence if the file is Markdown");
  if (!errors.empty())
    return errors.take();
  return charts;
}

} // namespace layerlint
