// Builds a `Config` from its parsed files.
#include "config/Config.h"
#include "config/ConfigFiles.h"
#include "config/RuleReader.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/StringSaver.h>

namespace layerlint {
namespace {

/// Reads compiler flags. One string is split as a shell would split it, but the items of a list are
/// not.
std::vector<LocatedText> readFlagWords(const YamlReader &reader, const YamlNode &node) {
  if (!node.is(YamlNode::Kind::Text))
    return reader.texts(node);
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(node.text, saver, words);
  std::vector<LocatedText> flags;
  for (const char *word : words)
    flags.push_back({word, reader.locationOf(node)});
  return flags;
}

/// Merges the files of one config in order, so that a later file adds to or replaces an earlier
/// one.
class ConfigLoader {
public:
  explicit ConfigLoader(ErrorList &errors) : errors(errors) {}

  Config load(StringRef path, const ConfigFiles &parsed) {
    config.path = path.str();
    config.filesRead = parsed.paths;
    config.isWhole = parsed.isWhole;
    // Groups come first, because an inherited rule uses a group as the last file defines it.
    for (const ConfigFile &file : parsed.files)
      readGroups(file);
    Error linkError = config.groups.link();
    for (const ConfigFile &file : parsed.files) {
      readBuildSettings(file);
      readOtherSettings(file);
      readRules(file);
      readOverrides(file);
    }
    if (config.isWhole)
      reportUnknownGroups();
    if (linkError)
      config.isWhole = false;
    errors.add(std::move(linkError));
    return std::move(config);
  }

private:
  void readBuildSettings(const ConfigFile &file) {
    const YamlReader &reader = file.reader;
    if (const YamlNode *build = file.find("build"))
      config.builds = reader.texts(*build);
    if (const YamlNode *flags = file.find("flags")) {
      config.flags.emplace();
      for (LocatedText &flag : readFlagWords(reader, *flags))
        config.flags->push_back(std::move(flag.text));
    }
    if (const YamlNode *flags = file.find("extra_flags"))
      for (LocatedText &flag : readFlagWords(reader, *flags))
        config.extraFlags.push_back(std::move(flag.text));
    if (const YamlNode *flags = file.find("remove_flags"))
      for (LocatedText &flag : reader.texts(*flags))
        addRemovedFlag(std::move(flag));
  }

  void addRemovedFlag(LocatedText flag) {
    if (Error error = llvm::GlobPattern::create(flag.text, limits::PatternAlternatives).takeError())
      errors.add(flag.location,
                 inQuotes(flag.text) + " is not a glob: " + causeOf(std::move(error)));
    else
      config.removeFlags.push_back(std::move(flag.text));
  }

  void readOtherSettings(const ConfigFile &file) {
    readPatterns(file, "exclude", parseExcludePattern, config.exclude);
    config.groups.resolve(config.exclude);
    readPatterns(file, "allow_missing", parseGlobPattern, config.allowMissing);
    if (const YamlNode *baseline = file.find("baseline"))
      config.baseline = file.reader.text(*baseline);
    if (const YamlNode *inactive = file.root.find("inactive"))
      config.ignoresInactive = readIgnoresInactive(file.reader, *inactive).value_or(false);
  }

  void readPatterns(const ConfigFile &file, StringRef key,
                    Expected<Pattern> (*parse)(const LocatedText &), Selector &patterns) {
    const YamlNode *node = file.find(key);
    if (node == nullptr)
      return;
    for (const LocatedText &entry : file.reader.texts(*node)) {
      if (Expected<Pattern> pattern = parse(entry))
        patterns.push_back(std::move(*pattern));
      else
        errors.add(pattern.takeError());
    }
  }

  /// The items or values under a top-level key. There are none if it is not of the given kind.
  ArrayRef<YamlNode> entriesOf(const ConfigFile &file, StringRef key, YamlNode::Kind kind) {
    const YamlNode *node = file.find(key);
    if (node == nullptr)
      return {};
    if (file.reader.expect(*node, kind))
      return node->children;
    config.isWhole = false;
    return {};
  }

  void readGroups(const ConfigFile &file) {
    const YamlReader &reader = file.reader;
    for (const YamlNode &value : entriesOf(file, "groups", YamlNode::Kind::Map)) {
      if (!isGroupName(value.key))
        reader.refuse(value, inQuotes(value.key) + " cannot name a group: it reads as a pattern",
                      "use letters, digits, - and _");
      config.groups.define({value.key, std::make_shared<Selector>(readSelector(reader, value)),
                            reader.locationOfKey(value)});
    }
  }

  void reportUnknownGroups() {
    for (const Rule &rule : config.rules)
      for (const Selector *selector : rule.selectors())
        config.groups.reportUnknownNames(*selector, errors);
    for (const GroupDefinition &group : config.groups)
      config.groups.reportUnknownNames(*group.selector, errors);
  }

  Rule *findRule(StringRef id) {
    const auto found = std::ranges::find(config.rules, id.str(), &Rule::id);
    return found != config.rules.end() ? &*found : nullptr;
  }

  void readRules(const ConfigFile &file) {
    const ConfigReader reader(file.reader, config.groups);
    for (const YamlNode &item : entriesOf(file, "rules", YamlNode::Kind::List)) {
      std::optional<Rule> rule = readRule(reader, item);
      if (!rule) {
        config.isWhole = false;
        continue;
      }
      if (const Rule *first = rule->id.empty() ? nullptr : findRule(rule->id))
        errors.add(rule->location, "duplicate rule id " + inQuotes(rule->id),
                   first->location.path == rule->location.path
                       ? "it is first used on line " + std::to_string(first->location.line)
                       : "it comes from " + baseName(first->location.path).str() +
                             "; `overrides` changes an inherited rule");
      config.rules.push_back(std::move(*rule));
    }
  }

  void readOverrides(const ConfigFile &file) {
    const ConfigReader reader(file.reader, config.groups);
    for (const YamlNode &options : entriesOf(file, "overrides", YamlNode::Kind::Map)) {
      Rule *rule = findRule(options.key);
      if (rule == nullptr && config.isWhole)
        reader.refuse(options, "there is no rule " + inQuotes(options.key) + " to override",
                      suggestion(options.key, config.ruleIds()));
      if (reader.expectMap(options, ruleOptionKeys()) && rule != nullptr)
        readRuleOptions(reader, options, *rule);
    }
  }

  ErrorList &errors;
  Config config;
};

} // namespace

Config parseConfig(const Workspace &workspace, StringRef path, StringRef text, ErrorList &errors) {
  return ConfigLoader(errors).load(
      path, parseConfigFiles(workspace.snapshot(), workspace.root(), path, text, errors));
}

Config readConfig(const Workspace &workspace, StringRef path, ErrorList &errors) {
  Expected<std::string> text = workspace.snapshot().readText(path, limits::ConfigBytes);
  if (text)
    return parseConfig(workspace, path, *text, errors);
  errors.add(text.takeError());
  return {.path = path.str(), .isWhole = false};
}

} // namespace layerlint
