#include "config/BaselineFile.h"

#include "config/YamlReader.h"
#include "support/Limits.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

constexpr unsigned BaselineVersion = 1;
constexpr StringRef BaselineHeading = "# Known findings, written by `layerlint baseline`.";

void readBaselineEntry(const YamlReader &reader, const YamlNode &node, Baseline &baseline) {
  static const Strings Keys{"rule", "file", "target", "from", "to", "count", "sources"};
  if (!reader.expectMap(node, Keys, "a baseline entry"))
    return;
  auto field = [&](StringRef name) {
    const YamlNode *value = node.find(name);
    return value != nullptr ? reader.text(*value).value_or(LocatedText()).text : "";
  };
  const BaselineKey key{field("rule"), field("file"), field("target"), field("from"), field("to")};
  if (key.rule.empty() || key.file.empty() == key.fromPart.empty() ||
      key.fromPart.empty() != key.toPart.empty())
    return reader.refuse(node,
                         "a baseline entry needs 'rule', with 'file' or with 'from' and 'to'");

  // A merge can leave one key twice; together they allow what either did.
  BaselineEntry &entry = baseline.try_emplace(key, BaselineEntry{.line = node.line}).first->second;
  if (const YamlNode *count = node.find("count"))
    entry.count = std::max(entry.count, reader.number(*count).value_or(0));
  if (const YamlNode *sources = node.find("sources"))
    for (LocatedText &source : reader.texts(*sources))
      entry.sources.insert(std::move(source.text));
  else if (!key.file.empty())
    entry.sources.insert(key.file);
}

} // namespace

Expected<Baseline> parseBaseline(StringRef text, StringRef path) {
  ErrorList errors;
  const YamlReader reader(path.str(), errors);
  const YamlNode root = parseYaml(text, path, errors);
  Baseline baseline;
  if (reader.expectVersion(root, BaselineVersion) &&
      reader.expectMap(root, {"version", "findings"}, "the baseline")) {
    const YamlNode *findings = root.find("findings");
    if (root.find("version") == nullptr || findings == nullptr)
      reader.refuse(root, "a baseline needs 'version' and 'findings'",
                    "`layerlint baseline` writes a new one");
    else if (!findings->is(YamlNode::Kind::Null) && reader.expect(*findings, YamlNode::Kind::List))
      for (const YamlNode &entry : findings->children)
        readBaselineEntry(reader, entry, baseline);
  }
  if (!errors.empty())
    return errors.take();
  return baseline;
}

Expected<Baseline> readBaseline(const Snapshot &snapshot, StringRef path) {
  Expected<std::string> text = snapshot.readText(path, limits::BaselineBytes);
  if (!text)
    return text.takeError();
  return parseBaseline(*text, path);
}

std::string formatBaseline(const Baseline &baseline) {
  std::string text = (BaselineHeading + " `--prune` drops those that are fixed.\nversion: " +
                      Twine(BaselineVersion) + "\nfindings:" + (baseline.empty() ? " []\n" : "\n"))
                         .str();
  auto addField = [&](StringRef name, StringRef value) {
    if (!value.empty())
      text += "    " + name.str() + ": " + yamlScalar(value) + "\n";
  };
  for (const auto &[key, entry] : baseline) {
    text += "  - rule: " + yamlScalar(key.rule) + "\n";
    addField("file", key.file);
    addField("target", key.target);
    addField("from", key.fromPart);
    addField("to", key.toPart);
    if (entry.count != 0)
      text += "    count: " + std::to_string(entry.count) + "\n";
    if (entry.sources.empty() || entry.sources == std::set{key.file})
      continue;
    text += "    sources:\n";
    for (const std::string &source : entry.sources)
      text += "      - " + yamlScalar(source) + "\n";
  }
  return text;
}

bool mayOverwriteWithBaseline(const Snapshot &snapshot, StringRef path) {
  if (snapshot.entryAt(path).kind == EntryKind::Absent || baseName(path) == BaselineName)
    return true;
  Expected<std::string> text = snapshot.readText(path, limits::BaselineBytes);
  if (!text) {
    llvm::consumeError(text.takeError());
    return false;
  }
  return StringRef(*text).trim().empty() || StringRef(*text).contains(BaselineHeading) ||
         !llvm::errorToBool(parseBaseline(*text, path).takeError());
}

} // namespace layerlint
