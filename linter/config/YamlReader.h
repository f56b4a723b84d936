// Typed access to a YAML tree. A value of the wrong shape adds an error, and reading goes on.
#pragma once

#include "config/Yaml.h"

namespace layerlint {

/// A string of a YAML file, and where it stands.
struct LocatedText {
  std::string text;
  Location location;
};

class YamlReader {
public:
  YamlReader(std::string path, ErrorList &errors) : path(std::move(path)), errors(errors) {}

  Location placeOf(const YamlNode &node) const { return {path, node.line}; }
  /// The line of its key, if it has one.
  Location placeOfKey(const YamlNode &node) const;
  void refuse(const YamlNode &node, const Twine &cause, const Twine &help = "") const;
  ErrorList &errorList() const { return errors; }

  /// Whether `node` is of that kind. `what` names the node, if it has no key.
  bool expect(const YamlNode &node, YamlNode::Kind kind, StringRef what = "") const;
  /// Whether `node` is a map. Reports each key that is not one of `keys`.
  bool expectMap(const YamlNode &node, ArrayRef<std::string> keys, StringRef what = "") const;
  /// Whether the file is of the format `version`, or names none.
  bool expectVersion(const YamlNode &root, unsigned version) const;

  std::optional<LocatedText> text(const YamlNode &node) const;
  /// A string, or a list of strings. Lists in the list, as aliases make them, are spliced in.
  std::vector<LocatedText> texts(const YamlNode &node) const;
  /// The index of the value in `choices`.
  std::optional<size_t> choice(const YamlNode &node, ArrayRef<std::string> choices) const;
  std::optional<bool> boolean(const YamlNode &node) const;
  std::optional<size_t> number(const YamlNode &node) const;

private:
  void collectTexts(const YamlNode &node, const YamlNode &top, std::vector<LocatedText> &all) const;

  std::string path;
  ErrorList &errors;
};

} // namespace layerlint
