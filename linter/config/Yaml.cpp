#include "config/Yaml.h"

#include "support/Limits.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/YAMLTraits.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>

namespace layerlint {
namespace {

constexpr StringRef QuoteHelp = "put it in quotes: YAML has its own use for !, *, ?, &, {, [ and @";

/// Whether the quoted string at the start of `source` runs to the end of the file, or over a line
/// that looks like a key or a list item and is indented by at most `indent`. yaml-cpp accepts both,
/// and would silently take the rules that follow as part of the string.
bool isQuoteLeftOpen(StringRef source, size_t indent) {
  const char quote = source.front();
  for (size_t at = 1; at < source.size(); ++at) {
    const StringRef rest = source.drop_front(at);
    if (quote == '"' ? rest.starts_with("\\\"") || rest.starts_with("\\\\")
                     : rest.starts_with("''")) {
      ++at;
    } else if (rest.front() == quote) {
      return false;
    } else if (rest.front() == '\n') {
      const StringRef line = rest.drop_front().split('\n').first;
      const StringRef firstWord = line.ltrim(' ').split(' ').first;
      if (line.find_first_not_of(' ') <= indent && (firstWord == "-" || firstWord.ends_with(':')))
        return true;
    }
  }
  return true;
}

/// Builds a tree of `YamlNode` from the events of yaml-cpp's parser.
class TreeBuilder final : public YAML::EventHandler {
  using Kind = YamlNode::Kind;

public:
  TreeBuilder(StringRef text, StringRef path, ErrorList &errors)
      : text(text), path(path), errors(errors) {}

  YamlNode root;

  void OnDocumentStart(const YAML::Mark &) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark &mark, YAML::anchor_t anchor) override {
    finish({Kind::Null, lineOf(mark)}, anchor);
  }

  void OnScalar(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                const std::string &value) override {
    if (tag == "!" && !acceptsQuoting(mark))
      return finish({Kind::Invalid, lineOf(mark)}, anchor);
    finish({acceptsTag(mark, tag) ? Kind::Text : Kind::Invalid, lineOf(mark), value}, anchor);
  }

  void OnAlias(const YAML::Mark &mark, YAML::anchor_t anchor) override {
    const auto found = anchors.find(anchor);
    if (found == anchors.end())
      throw YAML::ParserException(mark, "this alias lies inside its own anchor");
    countAliasCopy(found->second, open.size(), mark);
    finish(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    start(Kind::List, mark, tag, anchor);
  }
  void OnSequenceEnd() override { end(); }

  void OnMapStart(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    start(Kind::Map, mark, tag, anchor);
  }
  void OnMapEnd() override { end(); }

private:
  static unsigned lineOf(const YAML::Mark &mark) { return unsigned(mark.line + 1); }

  /// Refuses custom tags. YAML reads an unquoted `!pattern` as a tag on an empty string.
  bool acceptsTag(const YAML::Mark &mark, StringRef tag) {
    if (tag == "?" || tag == "!" || tag.empty() || tag == "tag:yaml.org,2002:str" ||
        tag == "tag:yaml.org,2002:seq" || tag == "tag:yaml.org,2002:map")
      return true;
    errors.add({path, lineOf(mark)}, inQuotes(tag) + " is read as a YAML tag", QuoteHelp);
    return false;
  }

  /// Checks a scalar that yaml-cpp gave the tag "!": one that is quoted, or follows a lone `!`.
  bool acceptsQuoting(const YAML::Mark &mark) {
    StringRef source = text.substr(mark.pos);
    if (source.starts_with('&'))
      source = source.drop_until(llvm::isSpace).ltrim();
    if (source.starts_with('!')) {
      errors.add({path, lineOf(mark)}, "'!' is read as a YAML tag", QuoteHelp);
      return false;
    }
    const size_t indent = text.substr(mark.pos - mark.column).find_first_not_of(" -");
    if ((source.starts_with('"') || source.starts_with('\'')) && isQuoteLeftOpen(source, indent))
      throw YAML::ParserException(mark, "the quote that opens on this line is not closed");
    return true;
  }

  static void limitDepth(size_t depth, const YAML::Mark &mark) {
    if (depth >= limits::Nesting)
      throw YAML::ParserException(mark, "nested deeper than the limit of " +
                                            counted(limits::Nesting, "level"));
  }

  /// Counts the values that an alias copies, and stops the parse at the limit. A long string counts
  /// as several values, so that the bytes are bounded too.
  void countAliasCopy(const YamlNode &node, size_t depth, const YAML::Mark &mark) {
    limitDepth(depth, mark);
    aliasedValues += 1 + (node.text.size() + node.key.size()) / 256;
    if (aliasedValues > limits::YamlAliasedValues)
      throw YAML::ParserException(mark, "aliases expand past the limit of " +
                                            counted(limits::YamlAliasedValues, "value"));
    for (const YamlNode &child : node.children)
      countAliasCopy(child, depth + 1, mark);
  }

  void start(Kind kind, const YAML::Mark &mark, StringRef tag, YAML::anchor_t anchor) {
    limitDepth(open.size(), mark);
    open.emplace_back(YamlNode{acceptsTag(mark, tag) ? kind : Kind::Invalid, lineOf(mark)}, anchor);
  }

  void end() {
    auto [node, anchor] = std::move(open.back());
    open.pop_back();
    if (node.is(Kind::Map))
      pairKeysWithValues(node);
    finish(std::move(node), anchor);
  }

  /// While a map is being parsed, its children alternate between keys and values. This leaves only
  /// the values, each with its key, and applies `<<` merges.
  void pairKeysWithValues(YamlNode &map) {
    std::vector<YamlNode> items = std::exchange(map.children, {}), merged;
    llvm::StringMap<unsigned> lines;
    for (size_t i = 0; i + 1 < items.size(); i += 2) {
      const YamlNode &key = items[i];
      YamlNode &value = items[i + 1];
      if (!key.is(Kind::Text)) {
        if (!key.is(Kind::Invalid))
          errors.add({path, key.line}, "a key must be a word", QuoteHelp);
      } else if (key.text == "<<") {
        collectMerged(std::move(value), key.line, merged);
      } else if (auto [first, isNew] = lines.try_emplace(key.text, key.line); !isNew) {
        errors.add({path, key.line}, "duplicate key " + inQuotes(key.text),
                   "it is first given on line " + Twine(first->second));
      } else {
        value.key = key.text;
        value.keyLine = key.line;
        // yaml-cpp gives an empty value the line of the next token, which would mislead.
        value.line = value.is(Kind::Null) ? key.line : value.line;
        map.children.push_back(std::move(value));
      }
    }
    for (YamlNode &value : merged)
      if (lines.try_emplace(value.key, value.keyLine).second)
        map.children.push_back(std::move(value));
  }

  void collectMerged(YamlNode value, unsigned line, std::vector<YamlNode> &merged) {
    if (!value.is(Kind::List) && !value.is(Kind::Map))
      return errors.add({path, line}, "'<<' takes a map, or a list of maps");
    for (YamlNode &child : value.children) {
      if (value.is(Kind::Map))
        merged.push_back(std::move(child));
      else
        collectMerged(std::move(child), line, merged);
    }
  }

  void finish(YamlNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor)
      anchors[anchor] = node;
    if (open.empty())
      root = std::move(node);
    else
      open.back().first.children.push_back(std::move(node));
  }

  StringRef text;
  std::string path;
  ErrorList &errors;
  /// The lists and maps that have started but not ended, outermost first.
  std::vector<std::pair<YamlNode, YAML::anchor_t>> open;
  std::map<YAML::anchor_t, YamlNode> anchors;
  size_t aliasedValues = 0;
};

bool hasNoBreakSpaceAsSyntax(StringRef content) {
  constexpr StringRef NoBreakSpace = "\xC2\xA0";
  content = content.ltrim("- ");
  const auto [key, value] = content.split(':');
  return content.starts_with(NoBreakSpace) ||
         (value.starts_with(NoBreakSpace) && key.find_first_of(" #\"'") == StringRef::npos);
}

/// Finds mistakes that yaml-cpp would misread silently, or report with a misleading message.
Error checkYamlLines(StringRef text, const std::string &path) {
  unsigned number = 0;
  for (const StringRef line : llvm::split(text, '\n')) {
    const Location location{path, ++number};
    if (line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>"))
      return errorAt(location, "this is the mark of an unresolved merge conflict");
    if (llvm::any_of(line, [](char c) { return uint8_t(c) < 0x20 && c != '\t'; }))
      return errorAt(location, "this line has a control character, so it is not YAML");
    const StringRef content = line.ltrim(" \t");
    if (line.starts_with('\t') && !content.empty() && !content.starts_with('#'))
      return errorAt(location, "this line is indented with a tab", "YAML is indented with spaces");
    if (hasNoBreakSpaceAsSyntax(content))
      return errorAt(location, "this line has a no-break space where YAML needs a plain one",
                     "they come with text copied from a web page; type the spaces again");
    if (line.starts_with("```"))
      return errorAt(location, "this line is a Markdown fence",
                     "keep only what is between the fences");
  }
  return Error::success();
}

bool hasUnquotedPattern(StringRef line) {
  for (size_t at = 1; at < line.size(); ++at)
    if (StringRef("*!@").contains(line[at]) && StringRef(" [,").contains(line[at - 1]))
      return true;
  return line.contains('?') || line.contains("/{") || line.contains(".{") || line.contains("}/");
}

std::string helpForSyntaxError(StringRef message, StringRef line) {
  if (message.contains("quote"))
    return "close it, or if it is part of the text, put all of the text in quotes of the other "
           "kind";
  if (message.contains("limit") || !hasUnquotedPattern(line))
    return "";
  return "if a pattern or a text is on this line, " + QuoteHelp.str();
}

} // namespace

const YamlNode *YamlNode::find(StringRef name) const {
  const auto found =
      std::ranges::find(children, name, [](const YamlNode &child) { return StringRef(child.key); });
  return is(Kind::Map) && found != children.end() ? &*found : nullptr;
}

YamlNode parseYaml(StringRef text, StringRef path, ErrorList &errors) {
  if (Error error = checkYamlLines(text, path.str())) {
    errors.add(std::move(error));
    return {YamlNode::Kind::Invalid};
  }
  std::istringstream stream(text.str());
  TreeBuilder first(text, path, errors), second(text, path, errors);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(first);
    // Some stray tokens make yaml-cpp yield empty documents for ever, so no third is asked for.
    if (parser.HandleNextDocument(second) && (parser || !second.root.is(YamlNode::Kind::Null)))
      errors.add({path.str(), second.root.line}, "a second YAML document starts here",
                 "remove the '---' or the stray text, or fix the indentation");
  } catch (const YAML::Exception &error) {
    const unsigned lastLine = lineAt(text, text.rtrim().size());
    const unsigned line = std::min(unsigned(std::max(error.mark.line, 0)) + 1, lastLine);
    errors.add({path.str(), line}, "invalid YAML: " + error.msg,
               helpForSyntaxError(error.msg, textOfLine(text, line)));
    return {YamlNode::Kind::Invalid};
  }
  return std::move(first.root);
}

std::string yamlScalar(StringRef text) {
  // Other YAML tools would read these words as booleans or numbers unless they are quoted.
  const bool isAmbiguous = llvm::yaml::parseBool(text) || llvm::yaml::isNumeric(text);
  // The emitter is given a flow list, where the most characters need quotes.
  YAML::Emitter emitter;
  emitter << YAML::Flow << YAML::BeginSeq << (isAmbiguous ? YAML::DoubleQuoted : YAML::Auto)
          << text.str() << YAML::EndSeq;
  return StringRef(emitter.c_str(), emitter.size()).drop_front().drop_back().str();
}

} // namespace layerlint
