// Typed access to the values of a parsed YAML file.
#pragma once

#include "config/Yaml.h"

namespace layerlint {

/// A string from a YAML file, with the file and line that it is on.
struct LocatedText {
  std::string text;
  Location location;
};

/// Reads the values of one YAML file. A value of the wrong type adds an error to the list, and
/// reading goes on, so that one run reports all the errors of a file.
class YamlReader {
public:
  YamlReader(std::string path, ErrorList &errors) : path(std::move(path)), errors(errors) {}

  Location locationOf(const YamlNode &node) const { return {path, node.line}; }
  /// The location of the node's key, or of the node itself if it has no key.
  Location locationOfKey(const YamlNode &node) const;
  /// Adds an error about `node`, unless the parser has already reported one for it.
  void refuse(const YamlNode &node, const Twine &cause, const Twine &help = "") const;
  ErrorList &errorList() const { return errors; }

  /// Returns whether `node` is of that kind, and adds an error if not. `what` names a node that has
  /// no key.
  bool expect(const YamlNode &node, YamlNode::Kind kind, StringRef what = "") const;
  /// Like `expect` for a map, and also reports each key that is not one of `keys`.
  bool expectMap(const YamlNode &node, ArrayRef<std::string> keys, StringRef what = "") const;
  /// Returns false, with an error, if the file's `version` key has another value than `version`.
  bool expectVersion(const YamlNode &root, unsigned version) const;

  std::optional<LocatedText> text(const YamlNode &node) const;
  /// Reads a string or a list of strings. Nested lists, which YAML aliases produce, are flattened.
  std::vector<LocatedText> texts(const YamlNode &node) const;
  /// Reads one of the words in `choices`, and returns its index.
  std::optional<size_t> choice(const YamlNode &node, ArrayRef<std::string> choices) const;
  std::optional<bool> boolean(const YamlNode &node) const;
  std::optional<size_t> number(const YamlNode &node) const;

private:
  void collectTexts(const YamlNode &node, const YamlNode &top, std::vector<LocatedText> &all) const;

  std::string path;
  ErrorList &errors;
};

/// Whether `map` has a key that is not `known` and looks like one of `wanted`. Such a key is
/// already reported as unknown, so the wanted one should not be reported as missing too.
bool hasMisspeltKey(const YamlNode &map, ArrayRef<std::string> wanted, ArrayRef<std::string> known);

} // namespace layerlint
