// Parses YAML into a plain tree with line numbers. yaml-cpp's own tree is not used, because it
// silently accepts duplicate keys, ignores `<<` merge keys, and lets aliases form loops.
#pragma once

#include "support/InputError.h"

namespace layerlint {

struct YamlNode {
  /// `Invalid` stands for a value whose error has been reported already.
  enum class Kind : uint8_t { Null, Text, List, Map, Invalid };

  Kind kind = Kind::Null;
  unsigned line = 1;
  std::string text;
  /// The items of a list, or the values of a map.
  std::vector<YamlNode> children;
  /// If the node is a value in a map: its key, and the line of that key.
  std::string key;
  unsigned keyLine = 0;

  bool is(Kind wanted) const { return kind == wanted; }
  /// Returns the value of the key `name`, or null if this is not a map with that key.
  const YamlNode *find(StringRef name) const;
};

/// Returns an `Invalid` node if the syntax is broken. After other errors, such as a duplicate key,
/// the rest of the tree is still usable.
YamlNode parseYaml(StringRef text, StringRef path, ErrorList &errors);

/// Writes `text` as a YAML string on one line, valid inside `[ ]` and `{ }` too. It is quoted only
/// if it has to be.
std::string yamlScalar(StringRef text);

} // namespace layerlint
