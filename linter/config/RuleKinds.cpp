#include "config/RuleKinds.h"

#include "config/StyleKinds.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace layerlint {
namespace {

/// Names each member by its plain pattern alone. They all have the same negated patterns, and
/// repeating those would bury the names.
Strings memberNames(ArrayRef<Selector> members) {
  Strings names;
  for (const Selector &member : members)
    names.push_back(describe({member.front()}));
  return names;
}

KindOptions readForbid(const ConfigReader &reader, const YamlNode &node) {
  if (reader.expectMap(node, {"from", "to"}) && node.children.empty())
    reader.refuse(node, inQuotes(node.key) + " needs 'from', 'to' or both");
  return ForbidOptions{reader.selectorAt(node, "from"), reader.selectorAt(node, "to")};
}

KindOptions readRequire(const ConfigReader &reader, const YamlNode &node) {
  const Strings keys{"from", "to", "first", "after"};
  if (reader.expectMap(node, keys) && llvm::all_of(node.children, [](const YamlNode &value) {
        return value.key == "first" || value.key == "after";
      }))
    reader.refuse(node, "'require' needs 'from', 'to' or both");
  RequireOptions options{reader.selectorAt(node, "from"), reader.selectorAt(node, "to")};
  if (const YamlNode *first = node.find("first"))
    options.isFirst = reader.boolean(*first).value_or(true);
  if (const YamlNode *after = node.find("after")) {
    options.after = reader.selector(*after);
    if (!options.isFirst && !hasMisspeltKey(node, {"first"}, keys))
      reader.refuse(*after, "'after' applies only with `first: true`");
  }
  return options;
}

KindOptions readLayers(const ConfigReader &reader, const YamlNode &node) {
  LayersOptions options;
  if (!reader.expect(node, YamlNode::Kind::List))
    return options;
  // An item with only negated patterns is not a layer. It takes files out of every layer.
  Selector negatedEverywhere;
  for (const YamlNode &item : node.children) {
    const Selector level = reader.patterns(item);
    if (hasPlainPattern(level))
      options.levels.push_back(splitMembers(level));
    else
      llvm::append_range(negatedEverywhere, level);
  }
  for (std::vector<Selector> &level : options.levels)
    for (Selector &layer : level)
      llvm::append_range(layer, negatedEverywhere);
  if (node.children.empty())
    reader.refuse(node, "'layers' lists no layer");
  return options;
}

KindOptions readAllow(const ConfigReader &reader, const YamlNode &node) {
  AllowOptions options;
  if (!reader.expect(node, YamlNode::Kind::Map))
    return options;
  for (const YamlNode &list : node.children) {
    AllowOptions::Entry entry{reader.selector({YamlNode::Kind::Text, list.keyLine, list.key})};
    if (llvm::any_of(entry.files, [](const Pattern &key) { return key.matchesSpellings(); }))
      reader.refuse(list, "the key " + inQuotes(list.key) + " names outside headers",
                    "a key names your own files, and its list what they may include");
    if (list.is(YamlNode::Kind::Null))
      reader.refuse(list, inQuotes(list.key) + " has no list",
                    "write [] to allow only its own files");
    else if (!list.is(YamlNode::Kind::List) || !list.children.empty())
      entry.allowed = reader.selector(list);
    options.entries.push_back(std::move(entry));
  }
  if (node.children.empty())
    reader.refuse(node, "'allow' has no key",
                  "write one for each part, as in `app/: [net/, core/]`");
  return options;
}

KindOptions readIndependent(const ConfigReader &reader, const YamlNode &node) {
  const size_t errorsBefore = reader.errorList().size();
  const Selector all = reader.patterns(node);
  if (!all.empty() && !hasPlainPattern(all) && reader.errorList().size() == errorsBefore)
    reader.refuse(node, "'independent' lists no member");
  return IndependentOptions{splitMembers(all)};
}

KindOptions readAcyclic(const ConfigReader &reader, const YamlNode &node) {
  const Selector files = reader.selector(node);
  return AcyclicOptions{files, splitMembers(files)};
}

KindOptions readLimit(const ConfigReader &reader, const YamlNode &node) {
  const Strings keys{"files", "includes"};
  LimitOptions options;
  if (!reader.expectMap(node, keys))
    return options;
  options.files = reader.selectorAt(node, "files");
  if (const YamlNode *includes = node.find("includes"))
    options.maxIncludes = reader.number(*includes).value_or(0);
  else if (!hasMisspeltKey(node, {"includes"}, keys))
    reader.refuse(node, "'limit' needs 'includes', the most files that one may include");
  return options;
}

KindOptions readLinks(const ConfigReader &reader, const YamlNode &node) {
  LinksOptions options;
  if (!reader.expectMap(node, {"direct"}))
    return options;
  if (const YamlNode *direct = node.find("direct"))
    options.needsDirectLinks = reader.boolean(*direct).value_or(false);
  return options;
}

KindOptions readDrift(const ConfigReader &reader, const YamlNode &node) {
  const Strings keys{"maps", "doxyfile", "diagram", "arrows", "ignore"};
  DriftOptions options;
  if (!reader.expectMap(node, keys))
    return options;
  const YamlNode *maps = node.find("maps"), *doxyfile = node.find("doxyfile");
  const YamlNode *diagram = node.find("diagram");
  if (maps != nullptr)
    options.maps = reader.texts(*maps);
  if (doxyfile != nullptr)
    options.doxyfile = reader.text(*doxyfile);
  if (diagram != nullptr)
    options.diagram = reader.text(*diagram);
  const YamlNode *arrows = node.find("arrows"), *ignore = node.find("ignore");
  if (arrows != nullptr)
    options.arrowsPointToUsers = reader.choice(*arrows, {"uses", "used-by"}) == 1U;
  if (ignore != nullptr)
    for (const LocatedText &name : reader.texts(*ignore))
      options.ignoredNodes.push_back(name.text);

  if (diagram != nullptr && (maps != nullptr || doxyfile != nullptr))
    reader.refuse(*diagram, "'diagram' cannot be combined with 'maps' or 'doxyfile'",
                  "write one rule for the diagram and one for the maps");
  else if (maps != nullptr && (arrows != nullptr || ignore != nullptr))
    reader.refuse(arrows != nullptr ? *arrows : *ignore,
                  "'arrows' and 'ignore' apply only to a 'diagram'");
  else if (maps != nullptr && maps->is(YamlNode::Kind::List) && maps->children.empty())
    reader.refuse(*maps, "'maps' lists no map");
  else if (diagram == nullptr && maps == nullptr && !hasMisspeltKey(node, keys, keys))
    reader.refuse(node, "'drift' needs 'maps' or 'diagram'");
  return options;
}

} // namespace

ArrayRef<RuleKind> ruleKinds() {
  static constexpr std::array Kinds{
      RuleKind{.key = "forbid", .read = readForbid},
      RuleKind{.key = "layers", .read = readLayers, .acceptsCovers = true},
      RuleKind{.key = "allow", .read = readAllow, .acceptsCovers = true},
      RuleKind{.key = "independent", .read = readIndependent},
      RuleKind{.key = "acyclic", .read = readAcyclic},
      RuleKind{.key = "require", .read = readRequire},
      RuleKind{.key = "limit", .read = readLimit},
      RuleKind{.key = "links", .read = readLinks, .searchesRoutes = false},
      RuleKind{.key = "drift", .read = readDrift, .searchesRoutes = false},
      RuleKind{.key = "guard", .read = readGuard, .searchesRoutes = false},
      RuleKind{.key = "spelling", .read = readSpelling, .searchesRoutes = false},
      RuleKind{.key = "unique", .read = readUnique, .searchesRoutes = false},
  };
  static_assert(Kinds.size() == std::variant_size_v<KindOptions>, "each options type has a row");
  return Kinds;
}

Strings ruleKindKeys() {
  Strings keys;
  for (const RuleKind &kind : ruleKinds())
    keys.push_back(kind.key.str());
  return keys;
}

std::string ForbidOptions::description(StringRef verb) const {
  return describe(from) + " may not " + verb.str() + " " + describe(to);
}

SelectorList LayersOptions::selectors() const {
  SelectorList all;
  for (const std::vector<Selector> &level : levels)
    llvm::append_range(all, llvm::make_pointer_range(level));
  return all;
}

std::string LayersOptions::description(StringRef verb) const {
  Strings names;
  for (const std::vector<Selector> &level : levels)
    names.push_back(llvm::join(memberNames(level), " | "));
  return "a layer may " + verb.str() + " only those below it: " + llvm::join(names, " > ");
}

SelectorList AllowOptions::selectors() const {
  SelectorList all;
  for (const Entry &entry : entries)
    all.insert(all.end(), {&entry.files, &entry.allowed});
  return all;
}

std::string AllowOptions::description(StringRef verb) const {
  Strings keys;
  for (const Entry &entry : entries)
    keys.push_back(describe(entry.files));
  return listed(keys, 6) + " may " + verb.str() + " only what the rule lists for each";
}

SelectorList IndependentOptions::selectors() const {
  SelectorList all;
  llvm::append_range(all, llvm::make_pointer_range(members));
  return all;
}

std::string IndependentOptions::description(StringRef verb) const {
  return "the members of " + listed(memberNames(members), 6) + " may not " + verb.str() +
         " each other";
}

std::string AcyclicOptions::description(StringRef /*verb*/) const {
  return describe(files) + " may not form include cycles";
}

std::string RequireOptions::description(StringRef verb) const {
  return describe(from) + " must " + verb.str() + " " + describe(to) + (isFirst ? " first" : "") +
         (after.empty() ? "" : ", after " + describe(after));
}

std::string LimitOptions::description(StringRef verb) const {
  return describe(files) + " may " + verb.str() + " at most " +
         counted(maxIncludes, "project file");
}

std::string LinksOptions::description(StringRef /*verb*/) const {
  return std::string("a CMake target may include only the headers of targets that it links") +
         (needsDirectLinks ? " directly" : "");
}

std::string DriftOptions::description(StringRef /*verb*/) const {
  return "the includes must agree with " + (diagram ? diagram->text : "Doxygen's include maps");
}

} // namespace layerlint
