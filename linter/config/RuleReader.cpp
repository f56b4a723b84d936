#include "config/RuleReader.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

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

/// Finds an option in `map`, and refuses it unless it `applies` to the rule's kind. Ignoring it
/// would mislead its author, who expects it to do something.
const YamlNode *findOption(const YamlReader &reader, const YamlNode &map, StringRef key,
                           const RuleKind &kind, bool applies) {
  const YamlNode *node = map.find(key);
  if (node == nullptr || applies)
    return node;
  reader.refuse(*node,
                inQuotes(key) + " has no meaning for a rule of the kind " + inQuotes(kind.key));
  return nullptr;
}

} // namespace

const Strings &ruleOptionKeys() {
  static const Strings Keys{"why",      "severity", "transitive", "unless_through",
                            "inactive", "optional", "covers"};
  return Keys;
}

std::optional<bool> readIgnoresInactive(const YamlReader &reader, const YamlNode &node) {
  const std::optional<size_t> chosen = reader.choice(node, {"check", "ignore"});
  return chosen ? std::optional(*chosen == 1) : std::nullopt;
}

void readRuleOptions(const ConfigReader &reader, const YamlNode &node, Rule &rule) {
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

  const RuleKind &kind = *rule.kind;
  const auto *drift = std::get_if<DriftOptions>(&rule.options);
  const bool acceptsTransitive = kind.searchesRoutes || (drift != nullptr && drift->diagram);
  if (const YamlNode *transitive = node.find("transitive"))
    if (const std::optional<bool> value = reader.boolean(*transitive))
      rule.isTransitive =
          *value && findOption(reader, node, "transitive", kind, acceptsTransitive) != nullptr;
  if (const YamlNode *through =
          findOption(reader, node, "unless_through", kind, kind.searchesRoutes))
    rule.unlessThrough = reader.selector(*through);
  if (const YamlNode *covers = findOption(reader, node, "covers", kind, kind.acceptsCovers))
    rule.covers = reader.selector(*covers);
}

std::optional<Rule> readRule(const ConfigReader &reader, const YamlNode &node) {
  Strings keys{"id"};
  llvm::append_range(keys, ruleKindKeys());
  llvm::append_range(keys, ruleOptionKeys());
  if (!reader.expectMap(node, keys, "a rule"))
    return std::nullopt;

  Rule rule{.location = reader.locationOf(node)};
  if (const YamlNode *id = node.find("id"))
    readRuleId(reader, *id, rule);
  else
    reader.refuse(node, "this rule has no 'id'", "add one, such as `id: ui-skips-db`");

  const YamlNode *body = nullptr;
  for (const YamlNode &value : node.children) {
    const RuleKind *kind =
        llvm::find_if(ruleKinds(), [&](const RuleKind &row) { return row.key == value.key; });
    if (kind == ruleKinds().end())
      continue;
    if (body != nullptr) {
      reader.refuse(value,
                    "a rule has one kind, but this has " + inQuotes(body->key) + " and " +
                        inQuotes(value.key),
                    "write one rule for each");
      continue;
    }
    body = &value;
    rule.kind = kind;
    rule.options = kind->read(reader, value);
  }

  if (body != nullptr)
    readRuleOptions(reader, node, rule);
  else if (!hasMisspeltKey(node, ruleKindKeys(), keys))
    reader.refuse(node, "this rule has no kind",
                  "add one of " + listed(ruleKindKeys(), SIZE_MAX, "or"));
  return rule;
}

} // namespace layerlint
