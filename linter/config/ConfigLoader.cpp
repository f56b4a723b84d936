// Builds a `Config` from its parsed files.
#include "config/Config.h"
#include "config/ConfigFiles.h"
#include "config/RuleReader.h"
#include "config/Subprojects.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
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

/// Adds `inner` to `outer` as an unnamed group, so that its negated patterns apply only within it.
void addAsOnePattern(Selector inner, Selector &outer) {
  if (hasPlainPattern(inner))
    outer.push_back(
        {.kind = Pattern::Kind::Group, .group = std::make_shared<Selector>(std::move(inner))});
}

/// Merges the files of one config in order, so that a later file adds to or replaces an earlier
/// one.
class ConfigLoader {
public:
  /// `folder` is empty for the root's config, and else like "engine/". `applied` has the folders of
  /// all subprojects so far, so that one that two configs list is applied once.
  ConfigLoader(const Workspace &workspace, StringRef folder, llvm::StringSet<> &applied,
               ErrorList &errors)
      : workspace(workspace), applied(applied), errors(errors) {
    config.groups = GroupTable(folder.str());
  }

  Config read(StringRef path) {
    Expected<std::string> text = workspace.snapshot().readText(path, limits::ConfigBytes);
    if (text)
      return parse(path, *text);
    errors.add(text.takeError());
    return {.path = path.str(), .isWhole = false};
  }

  Config parse(StringRef path, StringRef text) {
    const ConfigFiles parsed = parseConfigFiles(
        workspace.snapshot(), workspace.resolve("./" + config.groups.folder()), path, text, errors);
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
      readSubprojects(file);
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
    Selector exclude = readPatterns(file, "exclude", parseExcludePattern);
    config.groups.resolve(exclude);
    llvm::append_range(config.exclude, exclude);
    llvm::append_range(config.allowMissing, readPatterns(file, "allow_missing", parseGlobPattern));
    if (const YamlNode *baseline = file.find("baseline"))
      config.baseline = file.reader.text(*baseline);
    if (const YamlNode *inactive = file.root.find("inactive"))
      config.ignoresInactive = readIgnoresInactive(file.reader, *inactive).value_or(false);
  }

  Selector readPatterns(const ConfigFile &file, StringRef key,
                        Expected<Pattern> (*parse)(const LocatedText &)) {
    Selector patterns;
    const YamlNode *node = file.find(key);
    if (node == nullptr)
      return patterns;
    for (const LocatedText &entry : file.reader.texts(*node)) {
      if (Expected<Pattern> pattern = parse(entry))
        patterns.push_back(std::move(*pattern));
      else
        errors.add(pattern.takeError());
    }
    return patterns;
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
    for (const YamlNode &entry : entriesOf(file, "groups", YamlNode::Kind::Map))
      config.groups.read(file.reader, entry);
  }

  void reportUnknownGroups() {
    for (const Rule &rule : config.rules)
      for (const Selector *selector : rule.selectors())
        (rule.subproject ? rule.subproject->groups : config.groups)
            .reportUnknownNames(*selector, errors);
    for (const GroupDefinition &group : config.groups)
      config.groups.reportUnknownNames(*group.selector, errors);
  }

  Rule *findRule(StringRef id) {
    const auto found = std::ranges::find(config.rules, id.str(), &Rule::id);
    return found != config.rules.end() ? &*found : nullptr;
  }

  void addRule(Rule rule) {
    if (const Rule *first = rule.id.empty() ? nullptr : findRule(rule.id))
      errors.add(rule.location, "duplicate rule id " + inQuotes(rule.id),
                 first->location.path == rule.location.path
                     ? "it is first used on line " + std::to_string(first->location.line)
                     : "it comes from " + baseName(first->location.path).str() +
                           "; `overrides` changes an inherited rule");
    config.rules.push_back(std::move(rule));
  }

  void readRules(const ConfigFile &file) {
    const ConfigReader reader(file.reader, config.groups);
    for (const YamlNode &item : entriesOf(file, "rules", YamlNode::Kind::List)) {
      if (std::optional<Rule> rule = readRule(reader, item))
        addRule(std::move(*rule));
      else
        config.isWhole = false;
    }
  }

  void readSubprojects(const ConfigFile &file) {
    const YamlNode *node = file.find("subprojects");
    if (node == nullptr)
      return;
    const size_t errorsBefore = errors.size();
    const Strings folders =
        findSubprojects(workspace, config.groups.folder(), file.reader.texts(*node), errors);
    config.isWhole = config.isWhole && errors.size() == errorsBefore;
    for (const std::string &folder : folders)
      if (applied.insert(folder).second)
        addSubproject(ConfigLoader(workspace, folder, applied, errors)
                          .read(joinPath(workspace.root(), folder + ConfigName.str())),
                      folder);
  }

  /// Takes over a subproject's rules and exclusions. Its build settings and baseline are not used.
  void addSubproject(Config inner, StringRef folder) {
    config.isWhole = config.isWhole && inner.isWhole;
    llvm::append_range(config.filesRead, inner.filesRead);
    addAsOnePattern(std::move(inner.exclude), config.exclude);
    addAsOnePattern(std::move(inner.allowMissing), config.allowMissing);
    const auto subproject =
        std::make_shared<Subproject>(Subproject{inner.path, std::move(inner.groups)});
    config.subprojects.push_back(subproject);
    llvm::append_range(config.subprojects, inner.subprojects);
    for (Rule &rule : inner.rules) {
      rule.id.insert(0, folder.drop_front(config.groups.folder().size()).str());
      rule.ignoresInactive = rule.ignoresInactive.value_or(inner.ignoresInactive);
      if (!rule.subproject)
        rule.subproject = subproject;
      addRule(std::move(rule));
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

  const Workspace &workspace;
  llvm::StringSet<> &applied;
  ErrorList &errors;
  Config config;
};

} // namespace

Config parseConfig(const Workspace &workspace, StringRef path, StringRef text, ErrorList &errors) {
  llvm::StringSet<> applied;
  return ConfigLoader(workspace, "", applied, errors).parse(path, text);
}

Config readConfig(const Workspace &workspace, StringRef path, ErrorList &errors) {
  llvm::StringSet<> applied;
  return ConfigLoader(workspace, "", applied, errors).read(path);
}

} // namespace layerlint
