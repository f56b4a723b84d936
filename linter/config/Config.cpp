#include "config/Config.h"

#include "config/GroupCheck.h"
#include "config/RuleReader.h"
#include "support/Embedded.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/StringSaver.h>

namespace layerlint {
namespace {

constexpr unsigned ConfigVersion = 1;
constexpr StringRef PackPrefix = "built-in pack ";

/// A single string is split as a shell would; the items of a list are taken as they are.
std::vector<LocatedText> readFlagWords(const YamlReader &reader, const YamlNode &node) {
  if (!node.is(YamlNode::Kind::Text))
    return reader.texts(node);
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(node.text, saver, words);
  std::vector<LocatedText> flags;
  for (const char *word : words)
    flags.push_back({word, reader.placeOf(node)});
  return flags;
}

/// Needs no graph, since `exclude` decides what goes into the graph.
bool selectsByName(const Config &config, const Selector &selector, StringRef name,
                   std::map<const Selector *, bool> &known) {
  if (const auto found = known.find(&selector); found != known.end())
    return found->second;
  bool hasPlain = false, isSelected = false;
  for (const Pattern &pattern : selector) {
    const GroupDefinition *group = config.group(pattern.text);
    // `vendor` and `src/vendor` mean their folders, but `*.h` does not match a folder `x.h`.
    const std::string &prefix = pattern.glob.literalPrefix();
    const bool isFolder = !prefix.empty() && StringRef(pattern.text).ends_with(prefix);
    const bool matches = group != nullptr ? selectsByName(config, group->selector, name, known)
                                          : pattern.kind == Pattern::Kind::Path &&
                                                (pattern.glob.matches(name) ||
                                                 (isFolder && pathBelow(prefix, name)));
    if (matches && pattern.isNegated)
      return known[&selector] = false;
    hasPlain = hasPlain || !pattern.isNegated;
    isSelected = isSelected || matches;
  }
  return known[&selector] = isSelected || !hasPlain;
}

class ConfigLoader {
public:
  ConfigLoader(const Workspace &workspace, ErrorList &errors)
      : workspace(workspace), snapshot(workspace.snapshot()), errors(errors) {}

  Config load(StringRef path, StringRef text) {
    config.path = path.str();
    config.filesRead = {realPath(path)};
    addFile(config.path, realPath(path), text);
    if (config.isWhole)
      config.isWhole = checkGroups(config, errors);
    return std::move(config);
  }

private:
  /// `path` names the file in messages, and `identity` in the search for loops.
  void addFile(const std::string &path, const std::string &identity, StringRef text) {
    const YamlReader reader(path, errors);
    const YamlNode root = parseYaml(text, path, errors);
    if (root.is(YamlNode::Kind::Null))
      return;
    if (!reader.expectVersion(root, ConfigVersion) ||
        !reader.expectMap(root, configKeys(), "the config")) {
      config.isWhole = false;
      return;
    }

    chain.push_back(identity);
    if (const YamlNode *extends = valueOf(root, "extends"))
      for (const LocatedText &base : reader.texts(*extends))
        extend(base, path);
    chain.pop_back();
    loaded.insert(identity);

    readBuildSettings(reader, root);
    readOtherSettings(reader, root);
    if (const YamlNode *groups = valueOf(root, "groups"))
      readGroups(reader, *groups);
    if (const YamlNode *rules = valueOf(root, "rules"))
      readRules(reader, *rules);
    if (const YamlNode *overrides = valueOf(root, "overrides"))
      readOverrides(reader, *overrides);
  }

  /// A key whose entries are all commented out counts as absent.
  static const YamlNode *valueOf(const YamlNode &map, StringRef key) {
    const YamlNode *node = map.find(key);
    return node != nullptr && !node->is(YamlNode::Kind::Null) ? node : nullptr;
  }

  void refuseBase(const LocatedText &base, const Twine &cause, const Twine &help = "") {
    errors.add(base.location, "cannot extend " + inQuotes(base.text) + ": " + cause, help);
    config.isWhole = false;
  }

  void extend(const LocatedText &base, StringRef extender) {
    const bool isPack = StringRef(base.text).find_first_of("/.") == StringRef::npos;
    const std::string identity = isPack ? PackPrefix.str() + base.text : locate(base, extender);
    if (llvm::is_contained(chain, identity))
      return refuseBase(base, "the files extend each other in a loop");
    if (loaded.contains(identity))
      return;
    if (chain.size() >= limits::Nesting || loaded.size() >= limits::IncludedFiles)
      return refuseBase(base, "`extends` is past its limit of " +
                                  counted(limits::Nesting, "level") + " or " +
                                  counted(limits::IncludedFiles, "file"));

    if (isPack) {
      if (const std::optional<StringRef> text = embeddedFile("rules/" + base.text + ".yaml"))
        return addFile(identity, identity, *text);
      return refuseBase(base, "there is no such pack",
                        suggestion(base.text, builtinPacks(),
                                   "the packs are " + listed(builtinPacks()) +
                                       "; a file's name needs a dot or a slash"));
    }
    Expected<std::string> text = snapshot.readText(identity, limits::ConfigBytes);
    if (!text)
      return refuseBase(base, "it " + causeOf(text.takeError()));
    config.filesRead.push_back(identity);
    addFile(identity, identity, *text);
  }

  /// Like any path of a config, it starts at the root. A shared file may also name its neighbours.
  std::string locate(const LocatedText &base, StringRef extender) const {
    for (const StringRef folder : {StringRef(workspace.root()), folderOf(extender)})
      if (std::string path = realPath(joinPath(folder, base.text));
          snapshot.kindOf(path) == EntryKind::File && path != realPath(extender))
        return path;
    return realPath(joinPath(folderOf(extender), base.text));
  }

  void readBuildSettings(const YamlReader &reader, const YamlNode &root) {
    if (const YamlNode *build = valueOf(root, "build"))
      config.builds = reader.texts(*build);
    if (const YamlNode *flags = valueOf(root, "flags")) {
      config.flags.emplace();
      for (LocatedText &flag : readFlagWords(reader, *flags))
        config.flags->push_back(std::move(flag.text));
    }
    if (const YamlNode *flags = valueOf(root, "extra_flags"))
      for (LocatedText &flag : readFlagWords(reader, *flags))
        config.extraFlags.push_back(std::move(flag.text));
    if (const YamlNode *flags = valueOf(root, "remove_flags"))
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

  void readOtherSettings(const YamlReader &reader, const YamlNode &root) {
    readPaths(reader, valueOf(root, "exclude"), config.exclude);
    readPaths(reader, valueOf(root, "allow_missing"), config.allowMissing);
    if (const YamlNode *baseline = valueOf(root, "baseline"))
      config.baseline = reader.text(*baseline);
    if (const YamlNode *inactive = root.find("inactive"))
      config.ignoresInactive = readIgnoresInactive(reader, *inactive).value_or(false);
  }

  void readPaths(const YamlReader &reader, const YamlNode *node, Selector &patterns) {
    if (node == nullptr)
      return;
    for (const LocatedText &entry : reader.texts(*node)) {
      if (Expected<Pattern> pattern = parsePathPattern(entry))
        patterns.push_back(std::move(*pattern));
      else
        errors.add(pattern.takeError());
    }
  }

  void readGroups(const YamlReader &reader, const YamlNode &node) {
    if (!reader.expect(node, YamlNode::Kind::Map)) {
      config.isWhole = false;
      return;
    }
    for (const YamlNode &value : node.children) {
      if (!isGroupName(value.key))
        reader.refuse(value, inQuotes(value.key) + " cannot name a group: it reads as a pattern",
                      "use letters, digits, - and _");
      GroupDefinition group{value.key, readSelector(reader, value), reader.placeOfKey(value)};
      const auto inherited = std::ranges::find(config.groups, value.key, &GroupDefinition::name);
      (inherited != config.groups.end() ? *inherited : config.groups.emplace_back()) =
          std::move(group);
    }
  }

  Rule *findRule(StringRef id) {
    const auto found = std::ranges::find(config.rules, id.str(), &Rule::id);
    return found != config.rules.end() ? &*found : nullptr;
  }

  void readRules(const YamlReader &reader, const YamlNode &node) {
    if (!reader.expect(node, YamlNode::Kind::List)) {
      config.isWhole = false;
      return;
    }
    for (const YamlNode &item : node.children) {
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

  void readOverrides(const YamlReader &reader, const YamlNode &node) {
    if (!reader.expect(node, YamlNode::Kind::Map))
      return;
    for (const YamlNode &options : node.children) {
      Rule *rule = findRule(options.key);
      if (rule == nullptr && config.isWhole)
        reader.refuse(options, "there is no rule " + inQuotes(options.key) + " to override",
                      suggestion(options.key, config.ruleIds()));
      if (reader.expectMap(options, ruleOptionKeys()) && rule != nullptr)
        readRuleOptions(reader, options, *rule);
    }
  }

  const Workspace &workspace;
  const Snapshot &snapshot;
  ErrorList &errors;
  Config config;
  Strings chain;
  llvm::StringSet<> loaded;
};

} // namespace

const GroupDefinition *Config::group(StringRef name) const {
  const auto found =
      llvm::find_if(groups, [&](const GroupDefinition &g) { return g.name == name; });
  return found != groups.end() ? &*found : nullptr;
}

Strings Config::ruleIds() const {
  Strings ids;
  for (const Rule &rule : rules)
    ids.push_back(rule.id);
  return ids;
}

bool Config::excludes(StringRef name) const {
  auto isPlain = [](const Pattern &pattern) { return !pattern.isNegated; };
  std::map<const Selector *, bool> known;
  return llvm::any_of(exclude, isPlain) && selectsByName(*this, exclude, name, known);
}

Config parseConfig(const Workspace &workspace, StringRef path, StringRef text, ErrorList &errors) {
  return ConfigLoader(workspace, errors).load(path, text);
}

Config readConfig(const Workspace &workspace, StringRef path, ErrorList &errors) {
  Expected<std::string> text = workspace.snapshot().readText(realPath(path), limits::ConfigBytes);
  if (text)
    return parseConfig(workspace, path, *text, errors);
  errors.add(text.takeError());
  return {.path = path.str(), .isWhole = false};
}

const Strings &configKeys() {
  static const Strings Keys{"version",  "build",         "flags",    "extra_flags", "remove_flags",
                            "exclude",  "allow_missing", "baseline", "extends",     "overrides",
                            "inactive", "groups",        "rules"};
  return Keys;
}

Strings builtinPacks() {
  Strings packs;
  for (const EmbeddedFile &file : embeddedFiles())
    if (StringRef name = file.name; name.consume_front("rules/") && name.consume_back(".yaml"))
      packs.push_back(name.str());
  llvm::sort(packs);
  return packs;
}

} // namespace layerlint
