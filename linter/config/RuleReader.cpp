#include "config/RuleReader.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// A misspelt key is reported as unknown, and not a second time as missing.
bool hasLookalike(const YamlNode &map, ArrayRef<std::string> keys, ArrayRef<std::string> known) {
  return llvm::any_of(map.children, [&](const YamlNode &value) {
    return !llvm::is_contained(known, value.key) && nearest(value.key, keys);
  });
}

void readEnds(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  if (!reader.expectMap(node, {"from", "to"}))
    return;
  if (const YamlNode *from = node.find("from"))
    rule.from = readSelector(reader, *from);
  if (const YamlNode *to = node.find("to"))
    rule.to = readSelector(reader, *to);
  if (node.children.empty())
    reader.refuse(node, inQuotes(node.key) + " needs 'from', 'to' or both");
}

void readLayers(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  if (!reader.expect(node, YamlNode::Kind::List))
    return;
  Selector takenFromAll;
  for (const YamlNode &item : node.children) {
    Selector row = readSelector(reader, item);
    if (std::vector<Selector> peers = splitMembers(row); !peers.empty())
      rule.rows.push_back(std::move(peers));
    else
      llvm::append_range(takenFromAll, row);
  }
  for (std::vector<Selector> &row : rule.rows)
    for (Selector &layer : row)
      llvm::append_range(layer, takenFromAll);
  if (node.children.empty())
    reader.refuse(node, "'layers' lists no layer");
}

void readIndependent(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  const size_t errorsBefore = reader.errorList().size();
  const Selector all = readSelector(reader, node);
  rule.rows = {splitMembers(all)};
  if (rule.rows.front().empty() && reader.errorList().size() == errorsBefore && !all.empty())
    reader.refuse(node, "'independent' lists no member");
}

void readLimit(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  const Strings keys{"files", "includes"};
  if (!reader.expectMap(node, keys))
    return;
  if (const YamlNode *files = node.find("files"))
    rule.from = readSelector(reader, *files);
  if (const YamlNode *includes = node.find("includes"))
    rule.mostIncludes = reader.number(*includes).value_or(0);
  else if (!hasLookalike(node, {"includes"}, keys))
    reader.refuse(node, "'limit' needs 'includes', the most files that one may include");
}

void readDrift(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  const Strings keys{"maps", "doxyfile", "diagram"};
  if (!reader.expectMap(node, keys))
    return;
  const YamlNode *maps = node.find("maps"), *doxyfile = node.find("doxyfile");
  const YamlNode *diagram = node.find("diagram");
  if (maps != nullptr)
    rule.maps = reader.texts(*maps);
  if (doxyfile != nullptr)
    rule.doxyfile = reader.text(*doxyfile);
  if (diagram != nullptr)
    rule.diagram = reader.text(*diagram);

  if (diagram != nullptr && (maps != nullptr || doxyfile != nullptr))
    reader.refuse(*diagram, "'diagram' cannot stand beside 'maps' or 'doxyfile'",
                  "write one rule for the diagram and one for the maps");
  else if (maps != nullptr && maps->is(YamlNode::Kind::List) && maps->children.empty())
    reader.refuse(*maps, "'maps' lists no map");
  else if (diagram == nullptr && maps == nullptr && !hasLookalike(node, keys, keys))
    reader.refuse(node, "'drift' needs 'maps' or 'diagram'");
}

void readRuleBody(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  switch (rule.kind) {
  case RuleKind::Forbid:
  case RuleKind::Require:
    return readEnds(reader, node, rule);
  case RuleKind::Layers:
    return readLayers(reader, node, rule);
  case RuleKind::Independent:
    return readIndependent(reader, node, rule);
  case RuleKind::Acyclic:
    rule.from = readSelector(reader, node);
    rule.rows = {splitMembers(rule.from)};
    return;
  case RuleKind::Limit:
    return readLimit(reader, node, rule);
  case RuleKind::Drift:
    return readDrift(reader, node, rule);
  }
}

void readRuleId(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  const std::optional<LocatedText> id = reader.text(node);
  if (!id)
    return;
  rule.id = id->text;
  rule.location = id->location;
  auto breaksWaiver = [](char c) { return uint8_t(c) <= ' ' || c == ',' || c == '(' || c == ')'; };
  if (rule.id.empty() || llvm::any_of(rule.id, breaksWaiver))
    reader.refuse(node, "the id " + inQuotes(rule.id) + " cannot be named in a waiver",
                  "use no spaces, commas or parentheses");
}

/// An option that would be ignored is an error, since its author expects it to do something.
const YamlNode *optionIf(bool applies, const YamlReader &reader, const YamlNode &map, StringRef key,
                         const Rule &rule) {
  const YamlNode *node = map.find(key);
  if (node == nullptr || applies)
    return node;
  reader.refuse(*node, inQuotes(key) + " has no meaning for a rule of the kind " +
                           inQuotes(ruleKindKeys()[size_t(rule.kind)]));
  return nullptr;
}

} // namespace

const Strings &ruleKindKeys() {
  static const Strings Keys{"forbid",  "layers", "independent", "acyclic",
                            "require", "limit",  "drift"};
  return Keys;
}

const Strings &ruleOptionKeys() {
  static const Strings Keys{"why",      "severity", "transitive", "unless_through",
                            "inactive", "optional", "covers"};
  return Keys;
}

std::optional<bool> readIgnoresInactive(const YamlReader &reader, const YamlNode &node) {
  const std::optional<size_t> chosen = reader.choice(node, {"check", "ignore"});
  return chosen ? std::optional(*chosen == 1) : std::nullopt;
}

void readRuleOptions(const YamlReader &reader, const YamlNode &node, Rule &rule) {
  if (const YamlNode *why = node.find("why"))
    rule.why = StringRef(reader.text(*why).value_or(LocatedText()).text).trim().str();
  if (const YamlNode *severity = node.find("severity")) {
    // Tools that rewrite YAML 1.1 turn `off` into `false`.
    const bool isFalse = severity->text == "false";
    rule.severity = isFalse ? Severity::Off
                            : Severity(reader.choice(*severity, {"error", "warning", "off"})
                                           .value_or(size_t(rule.severity)));
  }
  if (const YamlNode *inactive = node.find("inactive"))
    rule.ignoresInactive = readIgnoresInactive(reader, *inactive);
  if (const YamlNode *optional = node.find("optional"))
    rule.isOptional = reader.boolean(*optional).value_or(true);

  const bool isDrift = rule.kind == RuleKind::Drift;
  if (const YamlNode *transitive = node.find("transitive"))
    if (const std::optional<bool> value = reader.boolean(*transitive))
      rule.isTransitive = *value && optionIf(!isDrift, reader, node, "transitive", rule) != nullptr;
  if (const YamlNode *through = optionIf(!isDrift, reader, node, "unless_through", rule))
    rule.unlessThrough = readSelector(reader, *through);
  if (const YamlNode *covers =
          optionIf(rule.kind == RuleKind::Layers, reader, node, "covers", rule))
    rule.covers = readSelector(reader, *covers);
}

std::optional<Rule> readRule(const YamlReader &reader, const YamlNode &node) {
  Strings keys{"id"};
  llvm::append_range(keys, ruleKindKeys());
  llvm::append_range(keys, ruleOptionKeys());
  if (!reader.expectMap(node, keys, "a rule"))
    return std::nullopt;

  Rule rule{.location = reader.placeOf(node)};
  if (const YamlNode *id = node.find("id"))
    readRuleId(reader, *id, rule);
  else
    reader.refuse(node, "this rule has no 'id'", "add one, such as `id: ui-skips-db`");

  const YamlNode *body = nullptr;
  for (const YamlNode &value : node.children) {
    const auto kind = llvm::find(ruleKindKeys(), value.key);
    if (kind == ruleKindKeys().end())
      continue;
    if (body != nullptr) {
      reader.refuse(value,
                    "a rule has one kind, but this has " + inQuotes(body->key) + " and " +
                        inQuotes(value.key),
                    "write one rule for each");
      continue;
    }
    body = &value;
    rule.kind = RuleKind(kind - ruleKindKeys().begin());
    readRuleBody(reader, value, rule);
  }

  if (body != nullptr)
    readRuleOptions(reader, node, rule);
  else if (!hasLookalike(node, ruleKindKeys(), keys))
    reader.refuse(node, "this rule has no kind", "add one of " + listed(ruleKindKeys(), 9, "or"));
  return rule;
}

} // namespace layerlint
