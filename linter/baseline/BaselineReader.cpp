#include "baseline/Baseline.h"
#include "config/YamlReader.h"
#include "support/Limits.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace layerlint {
namespace {

/// Whether YAML reads `text` as itself, when it is an unquoted value between braces.
bool isPlainYaml(StringRef text) {
  auto isSafe = [](char c) {
    return llvm::isAlnum(c) || uint8_t(c) >= 0x80 || StringRef("/._-+<> ").contains(c);
  };
  return !text.empty() && text.trim(' ') == text && llvm::all_of(text, isSafe);
}

/// Splits a line of the form `  - {key: value, key: value}` into `map`. Returns false for any other
/// line, and for one with a value that needs a real YAML parser.
bool splitPlainEntry(StringRef line, unsigned number, YamlNode &map) {
  if (!line.consume_front("  - {") || !line.consume_back("}"))
    return false;
  map.kind = YamlNode::Kind::Map;
  map.line = number;
  map.children.clear();
  for (const StringRef field : llvm::split(line, ", ")) {
    const auto [key, value] = field.split(": ");
    if (!isPlainYaml(key) || !isPlainYaml(value) || map.find(key) != nullptr)
      return false;
    map.children.push_back({YamlNode::Kind::Text, number, value.str(), {}, key.str(), number});
  }
  return true;
}

class BaselineReader {
public:
  explicit BaselineReader(StringRef path) : path(path), reader(path.str(), errors) {}

  Expected<BaselineFile> read(StringRef text) {
    if (text.size() > limits::BaselineBytes)
      return tooLarge(path, limits::BaselineBytes);
    const bool hasLineForEachEntry =
        text.contains("\nversion: 3\n") || text.contains("\nversion: 2\n");
    const std::string rest = hasLineForEachEntry ? readPlainLines(text) : text.str();
    if (rest.size() > limits::BaselineYamlBytes)
      return tooLarge(path, limits::BaselineYamlBytes);
    readDocument(parseYaml(rest, path, errors));
    if (!errors.empty())
      return errors.take();
    addListedSources();
    return std::move(file);
  }

private:
  /// The baseline is read on every commit, and yaml-cpp is slow. So this reads the simple lines of
  /// today's format, which are nearly all, and returns the text with those left blank for yaml-cpp.
  /// It also blanks the repeated headings that a merge of two new files leaves.
  std::string readPlainLines(StringRef text) {
    std::string rest;
    YamlNode entry;
    bool hasVersion = false, hasList = false;
    unsigned number = 0;
    for (const StringRef line : llvm::split(text, '\n')) {
      ++number;
      if (line == "version: 2")
        file.version = 2;
      const bool isVersion = line == "version: 2" || line == "version: 3";
      const bool isRepeat = (isVersion && std::exchange(hasVersion, true)) ||
                            (line == "findings:" && std::exchange(hasList, true));
      if (hasList && splitPlainEntry(line, number, entry))
        readEntry(entry);
      else if (!isRepeat)
        rest += line;
      rest += '\n';
    }
    return rest;
  }

  void readDocument(const YamlNode &root) {
    const YamlNode *version = root.find("version"), *findings = root.find("findings");
    unsigned stated = BaselineVersion;
    if (version != nullptr && (version->text == "1" || version->text == "2"))
      file.version = stated = version->text == "1" ? 1 : 2;
    if (!reader.expectVersion(root, stated) ||
        !reader.expectMap(root, {"version", "findings"}, "the baseline"))
      return;
    if (version == nullptr || findings == nullptr)
      return reader.refuse(root, "a baseline needs 'version' and 'findings'",
                           "`layerlint baseline` writes a new one");
    if (!findings->is(YamlNode::Kind::Null) && reader.expect(*findings, YamlNode::Kind::List))
      for (const YamlNode &entry : findings->children)
        readEntry(entry);
  }

  std::string field(const YamlNode &entry, StringRef name) const {
    const YamlNode *value = entry.find(name);
    return value != nullptr && reader.expect(*value, YamlNode::Kind::Text) ? value->text : "";
  }

  Strings listField(const YamlNode &entry, StringRef name) const {
    Strings values;
    if (const YamlNode *list = entry.find(name))
      for (LocatedText &value : reader.texts(*list))
        values.push_back(std::move(value.text));
    return values;
  }

  void readEntry(const YamlNode &node) {
    static const Strings Keys{"rule", "file", "target",  "source",  "set",  "severity", "count",
                              "from", "to",   "example", "sources", "kind", "loose",    "via"};
    if (!reader.expectMap(node, Keys, "a baseline entry"))
      return;
    FindingKey key{field(node, "rule"), field(node, "file"), field(node, "target"),
                   field(node, "from"), field(node, "to"),   field(node, "kind")};
    const std::string set = field(node, "set"), source = field(node, "source");
    if (!set.empty() && !source.empty() && node.children.size() == 2)
      return setMembers[set].push_back(source);
    if (key.rule.empty() || (key.file.empty() ? key.from.empty() || key.to.empty()
                                              : key.kind.empty() && !(key.from + key.to).empty()))
      return reader.refuse(node,
                           "a baseline entry needs 'rule', with 'file' or with 'from' and 'to'");
    if (const YamlNode *kind = node.find("kind"))
      reader.choice(*kind, {"unlinked", "indirect", "leaked", "private", "stale"});

    const YamlNode *severity = node.find("severity");
    const bool isWarning =
        severity != nullptr && reader.choice(*severity, {"error", "warning"}) == 1;
    Strings sources = listField(node, "sources");
    if (!source.empty())
      sources.push_back(source);
    std::ranges::replace(sources, key.file, OwnFile.str());
    if (!set.empty())
      file.sets[set].users.push_back({key, isWarning});

    // One key can have many lines, and together they allow what any of them does.
    FindingExtent &entry = file.entries.try_emplace(file.entries.end(), std::move(key))->second;
    entry.add(detailsOf(node), sets);
    if (!sources.empty())
      llvm::append_range(listedSources[{&entry, isWarning}], sources);
    else if (set.empty() && node.find("sources") == nullptr)
      addSources(entry, ownFileOnly, isWarning);
  }

  /// All that a line says about its entry, apart from the sources.
  FindingExtent detailsOf(const YamlNode &node) const {
    FindingExtent entry{.line = node.line, .via = field(node, "via")};
    if (const YamlNode *loose = node.find("loose"))
      entry.isLoose = reader.boolean(*loose).value_or(false);
    if (const YamlNode *count = node.find("count"))
      entry.count = reader.number(*count).value_or(0);
    if (const Strings example = listField(node, "example"); example.size() == 2) {
      entry.exampleFile = example[0];
      entry.exampleTarget = example[1];
    } else if (!example.empty()) {
      reader.refuse(node, "'example' must be a file and its target");
    }
    return entry;
  }

  void addSources(FindingExtent &entry, const NameSet &sources, bool isWarning) {
    entry.add({sources, isWarning ? NameSet() : sources}, sets);
  }

  /// A merge can leave a set without members, and so an entry without sources, which is dropped.
  void addListedSources() {
    for (auto &[name, set] : file.sets) {
      set.members = NameSet(std::move(setMembers[name]));
      for (const SharedSet::User &user : set.users)
        addSources(file.entries.at(user.key), set.members, user.isWarning);
    }
    for (auto &[user, sources] : listedSources)
      addSources(*user.first, NameSet(std::move(sources)), /*isWarning=*/user.second);
    std::erase_if(file.entries, [](const auto &item) { return item.second.sources.empty(); });
  }

  const StringRef path;
  ErrorList errors;
  const YamlReader reader;
  BaselineFile file;
  NameSetCache sets;
  const NameSet ownFileOnly{{OwnFile.str()}};
  /// Sources are gathered first and sorted once, since a `NameSet` cannot grow cheaply.
  std::map<std::pair<FindingExtent *, bool>, Strings> listedSources;
  std::map<std::string, Strings> setMembers;
};

} // namespace

Expected<BaselineFile> parseBaseline(StringRef text, StringRef path) {
  return BaselineReader(path).read(text);
}

} // namespace layerlint
