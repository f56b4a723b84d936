// How a config names files: globs, outside headers and groups, added and subtracted.
#pragma once

#include "config/YamlReader.h"
#include "support/Glob.h"

#include <map>

namespace layerlint {

struct Pattern {
  enum class Kind : uint8_t {
    /// A glob over project names.
    Path,
    /// `<glob>`, over the spellings of headers that are not the project's.
    Header,
    Group,
  };

  Kind kind = Kind::Path;
  bool isNegated = false;
  /// As written, without its `!`.
  std::string text;
  Glob glob;
  Location location;
};

/// The union of the plain patterns, less the negated ones. With no plain pattern, it starts from
/// every project file.
using Selector = std::vector<Pattern>;

/// A value for each capture name.
using Binding = std::map<std::string, std::string>;

bool isGroupName(StringRef text);

Expected<Pattern> parsePattern(const LocatedText &written);

/// For `exclude` and `allow_missing`, where a bare word need not be a group.
Expected<Pattern> parsePathPattern(const LocatedText &written);

Selector readSelector(const YamlReader &reader, const YamlNode &node);

/// Each plain pattern as a selector of its own, followed by all the negated ones.
std::vector<Selector> splitMembers(const Selector &all);

/// Whether a plain pattern matches `name`, and no negated one does. Knows no groups.
bool matchesPlainly(const Selector &selector, StringRef name);

/// For messages: "ui/**", or "db except db/api.h". Captures show their values in `binding`.
std::string describe(const Selector &selector, const Binding &binding = {},
                     StringRef conjunction = "and");

/// "net", or with two captures "net/http".
std::string valuesOf(const Binding &binding);

} // namespace layerlint
