#include "config/YamlReader.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace layerlint {
namespace {

StringRef kindName(YamlNode::Kind kind) {
  static constexpr std::array<StringRef, 5> Names{"empty", "a single value", "a list", "a map", ""};
  return Names[size_t(kind)];
}

/// Names a node in a message: as `what` if that is given, and else by its key.
std::string subjectOf(const YamlNode &node, StringRef what) {
  if (!what.empty())
    return what.str();
  return node.key.empty() ? "this entry" : inQuotes(node.key);
}

} // namespace

Location YamlReader::locationOfKey(const YamlNode &node) const {
  return {path, node.keyLine != 0 ? node.keyLine : node.line};
}

void YamlReader::refuse(const YamlNode &node, const Twine &cause, const Twine &help) const {
  if (!node.is(YamlNode::Kind::Invalid))
    errors.add(locationOfKey(node), cause, help);
}

bool YamlReader::expect(const YamlNode &node, YamlNode::Kind kind, StringRef what) const {
  if (node.is(kind))
    return true;
  const bool mayBePattern = kind == YamlNode::Kind::Text && node.is(YamlNode::Kind::Map);
  refuse(node,
         subjectOf(node, what) + " must be " + kindName(kind) + ", but is " + kindName(node.kind),
         mayBePattern ? "put it in quotes if it starts with { or has a colon" : "");
  return false;
}

bool YamlReader::expectMap(const YamlNode &node, ArrayRef<std::string> keys, StringRef what) const {
  if (!expect(node, YamlNode::Kind::Map, what))
    return false;
  for (const YamlNode &value : node.children) {
    if (llvm::is_contained(keys, value.key))
      continue;
    // In `{from: a, b}` and `{why: one, two}`, the comma ends the value.
    const bool followsComma = value.is(YamlNode::Kind::Null) && value.keyLine == node.line &&
                              &value != &node.children.front();
    errors.add(locationOfKey(value),
               "unknown key " + inQuotes(value.key) + " in " + subjectOf(node, what),
               suggestion(value.key, keys,
                          followsComma ? "a comma ends a value here: use quotes, or [ ] for a list"
                                       : "the keys are " + listed(keys)));
  }
  return true;
}

bool YamlReader::expectVersion(const YamlNode &root, unsigned version) const {
  const YamlNode *node = root.find("version");
  const std::optional<size_t> given = node != nullptr ? number(*node) : std::nullopt;
  if (!given || *given == version)
    return true;
  refuse(*node, "version " + Twine(*given) + " is not one that this layerlint reads",
         *given > version ? "it reads version " + std::to_string(version) + "; upgrade layerlint"
                          : "write `version: " + std::to_string(version) + "`");
  return false;
}

std::optional<LocatedText> YamlReader::text(const YamlNode &node) const {
  if (!expect(node, YamlNode::Kind::Text))
    return std::nullopt;
  return LocatedText{node.text, locationOf(node)};
}

void YamlReader::collectTexts(const YamlNode &node, const YamlNode &top,
                              std::vector<LocatedText> &all) const {
  if (node.is(YamlNode::Kind::List)) {
    for (const YamlNode &item : node.children)
      collectTexts(item, top, all);
    return;
  }
  const std::string what =
      &node == &top || top.key.empty() ? "" : "an entry of " + inQuotes(top.key);
  if (!expect(node, YamlNode::Kind::Text, what))
    return;
  if (node.text.empty())
    refuse(node, subjectOf(node, what) + " is empty");
  else
    all.push_back({node.text, locationOf(node)});
}

std::vector<LocatedText> YamlReader::texts(const YamlNode &node) const {
  std::vector<LocatedText> all;
  collectTexts(node, node, all);
  return all;
}

std::optional<size_t> YamlReader::choice(const YamlNode &node,
                                         ArrayRef<std::string> choices) const {
  if (!expect(node, YamlNode::Kind::Text))
    return std::nullopt;
  if (const auto *found = llvm::find(choices, node.text); found != choices.end())
    return size_t(found - choices.begin());
  refuse(node,
         inQuotes(node.key) + " must be " + listed(choices, SIZE_MAX, "or") + ", not " +
             inQuotes(node.text),
         suggestion(node.text, choices));
  return std::nullopt;
}

std::optional<bool> YamlReader::boolean(const YamlNode &node) const {
  const std::string word = StringRef(node.text).lower();
  if (llvm::is_contained({"true", "yes", "on"}, word))
    return true;
  if (llvm::is_contained({"false", "no", "off"}, word))
    return false;
  choice(node, {"true", "false"});
  return std::nullopt;
}

std::optional<size_t> YamlReader::number(const YamlNode &node) const {
  if (!expect(node, YamlNode::Kind::Text))
    return std::nullopt;
  if (size_t value = 0; !StringRef(node.text).getAsInteger(10, value))
    return value;
  refuse(node, inQuotes(node.key) + " must be a whole number, not " + inQuotes(node.text));
  return std::nullopt;
}

bool hasMisspeltKey(const YamlNode &map, ArrayRef<std::string> wanted,
                    ArrayRef<std::string> known) {
  return llvm::any_of(map.children, [&](const YamlNode &value) {
    return !llvm::is_contained(known, value.key) && nearest(value.key, wanted);
  });
}

} // namespace layerlint
