// YAML as a plain tree that knows its lines. yaml-cpp's own tree keeps duplicate keys without a
// word, ignores `<<`, and lets aliases form loops.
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
  /// Set for a value of a map.
  std::string key;
  unsigned keyLine = 0;

  bool is(Kind wanted) const { return kind == wanted; }
  const YamlNode *find(StringRef name) const;
};

/// Returns an `Invalid` node if the syntax is broken. Other faults leave the rest readable.
YamlNode parseYaml(StringRef text, StringRef path, ErrorList &errors);

/// `text` as a scalar that reads back the same in any context, quoted only if it has to be.
std::string yamlScalar(StringRef text);

} // namespace layerlint
