// A selector is how a config names files: a list of globs, `<header>` spellings and groups, each of
// which adds files or, with a leading `!`, takes them away.
#pragma once

#include "config/YamlReader.h"
#include "support/Glob.h"

#include <map>
#include <memory>

namespace layerlint {

struct Pattern;

inline constexpr StringRef TargetPrefix = "@target/";

/// Selects what its plain patterns match, less what its negated ones match. If it has no plain
/// pattern, it starts from every project file.
using Selector = std::vector<Pattern>;

/// One entry of a selector.
struct Pattern {
  enum class Kind : uint8_t {
    /// A glob over the paths of files, relative to the root.
    Path,
    /// `<glob>`, over the spellings of headers that are not the project's own.
    Header,
    /// `@std`, the headers of the C and C++ standard libraries.
    StandardHeaders,
    /// `@target/glob`, over the names of the CMake targets that own a file.
    Target,
    /// The name of a group.
    Group,
  };

  Kind kind = Kind::Path;
  bool isNegated = false;
  /// The pattern as written, without its `!`.
  std::string text;
  Glob glob;
  /// The selector of the group that `text` names, once `GroupTable::resolve` has found one. It
  /// then takes the place of `glob`.
  std::shared_ptr<const Selector> group;
  Location location;
  /// Whether `group` was made from a definition with a capture, for the value that `text` gives.
  /// Only the project's files can tell whether such a group exists.
  bool isCapturedGroup = false;
  /// For a `Header` pattern of a subproject: its folder. Files of the wider project are outside
  /// headers to a subproject, so the pattern also matches those by their spelling.
  std::string subprojectFolder;

  /// Whether the pattern is about outside headers, which it matches by their spelling.
  bool matchesSpellings() const {
    return !group && (kind == Kind::Header || kind == Kind::StandardHeaders);
  }
  /// Picks the name of a file that `glob` applies to. An empty name never matches.
  StringRef nameToMatch(StringRef path, StringRef spelling) const;
};

/// The value of each capture, such as "net" for the `{module}` of `src/{module}/**`.
using Binding = std::map<std::string, std::string>;

/// Whether `text` has the form of a group's name, and not that of a path or a glob.
bool isGroupName(StringRef text);

/// Parses a pattern of a rule or a group, where a bare word is the name of a group.
Expected<Pattern> parsePattern(const LocatedText &written);
/// Parses an entry of `allow_missing`, where a bare word is a glob too.
Expected<Pattern> parseGlobPattern(const LocatedText &written);
/// Parses an entry of `exclude`: a glob that may also name a folder without the final `/`.
Expected<Pattern> parseExcludePattern(const LocatedText &written);

/// Reads a pattern or a list of patterns, and leaves their group names unresolved.
Selector readSelector(const YamlReader &reader, const YamlNode &node);

/// Makes a pattern from the config in `folder`, such as "engine/", relative to the root.
void moveIntoFolder(Pattern &pattern, StringRef folder);

bool hasPlainPattern(const Selector &selector);
/// Whether the selector, or a group that it uses, has a `@target/` pattern.
bool hasTargetPattern(const Selector &selector);

/// The names that the plain patterns capture, in the order in which they are written.
Strings captureNames(const Selector &selector);
/// Replaces each capture in the text of a pattern by its value in `binding`, if it has one.
std::string substituteCaptures(std::string text, const Binding &binding);

/// Decides whether `selector` selects one file. This is the only place that gives meaning to
/// negation and groups. `matches` tells whether a pattern that is not a group matches the file.
bool evaluateSelector(const Selector &selector, bool isProjectFile,
                      llvm::function_ref<bool(const Pattern &)> matches);

/// Evaluates a selector for a file that is known only by name, as it is before the graph is built.
/// Here a selector with no plain pattern selects nothing.
bool selectsName(const Selector &selector, StringRef path, StringRef spelling = "");

/// Makes one selector of each plain pattern, followed by all the negated ones.
std::vector<Selector> splitMembers(const Selector &all);

/// Words a selector for a message, such as "db/ (except db/api.h)". Captures are replaced by their
/// values in `binding`.
std::string describe(const Selector &selector, const Binding &binding = {},
                     StringRef conjunction = "and", size_t maxShown = 3);

} // namespace layerlint
