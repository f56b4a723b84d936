// The kinds of rule, such as `forbid` and `layers`.
//
// To add a kind, write its options type here and list it in `KindOptions`, give it a row in
// `ruleKinds`, and write its `check` in a file of checks/.
#pragma once

#include "config/Groups.h"

#include <variant>

namespace layerlint {

// Each options type holds what stands under its kind's key in a rule, and has two functions:
// - `selectors` lists its selectors, so that their patterns can be checked against the project.
// - `description` says what the rule demands. `verb` is "include", or "reach" if it is transitive.

using SelectorList = std::vector<const Selector *>;

/// No `from` file may include a `to` file.
struct ForbidOptions {
  Selector from, to;

  SelectorList selectors() const { return {&from, &to}; }
  std::string description(StringRef verb) const;
};

/// A layer may include only the layers below it.
struct LayersOptions {
  /// The top level comes first. The layers of one level are peers, and may not include each other.
  std::vector<std::vector<Selector>> levels;

  SelectorList selectors() const;
  std::string description(StringRef verb) const;
};

/// The files under each key may include only that key's files, and what its list selects.
struct AllowOptions {
  struct Entry {
    /// The key, as a selector of one pattern.
    Selector files;
    /// Unlike other selectors, this one selects nothing if it is empty.
    Selector allowed;
  };
  std::vector<Entry> entries;

  SelectorList selectors() const;
  std::string description(StringRef verb) const;
};

/// No member may include another.
struct IndependentOptions {
  /// A selector with a capture stands for one member for each captured value.
  std::vector<Selector> members;

  SelectorList selectors() const;
  std::string description(StringRef verb) const;
};

/// The files may not form a cycle. If the selector has a capture, the captured parts may not.
struct AcyclicOptions {
  Selector files;
  /// `files`, as split by `splitMembers`. A member with a capture gives one part for each value.
  std::vector<Selector> members;

  SelectorList selectors() const { return {&files}; }
  std::string description(StringRef verb) const;
};

/// Each `from` file must include a `to` file.
struct RequireOptions {
  Selector from, to;
  /// The include must come before all others, except those that `after` selects.
  bool isFirst = false;
  /// Unlike other selectors, this one selects nothing if it is empty.
  Selector after;

  SelectorList selectors() const { return {&from, &to, &after}; }
  std::string description(StringRef verb) const;
};

/// None of the files may include more than `maxIncludes` project files.
struct LimitOptions {
  Selector files;
  size_t maxIncludes = 0;

  SelectorList selectors() const { return {&files}; }
  std::string description(StringRef verb) const;
};

/// A CMake target may include only the headers of the targets that it links.
struct LinksOptions {
  /// Whether a link that only another library passes on is too little.
  bool needsDirectLinks = false;

  SelectorList selectors() const { return {}; }
  std::string description(StringRef verb) const;
};

/// The includes must agree with Doxygen's `maps`, or else with a Mermaid `diagram`.
struct DriftOptions {
  std::vector<LocatedText> maps;
  std::optional<LocatedText> doxyfile, diagram;
  /// `arrows: used-by`, for a diagram.
  bool arrowsPointToUsers = false;
  /// `ignore`: the nodes of a diagram that are not groups.
  Strings ignoredNodes;

  SelectorList selectors() const { return {}; }
  std::string description(StringRef verb) const;
};

/// Each header must have an include guard.
struct GuardOptions {
  enum class Style : uint8_t { Any, Ifndef, Pragma };

  Selector files;
  Style style = Style::Any;
  /// The macros that are allowed, with `*` and captures. Empty if any is.
  Strings names;
  /// What `/` in a captured value becomes.
  std::string separator = "_";
  bool keepsCase = false;
  /// The comment after the `#endif`, in which `{guard}` is the macro.
  std::optional<std::string> endif;

  SelectorList selectors() const { return {&files}; }
  std::string description(StringRef verb) const;
};

/// Each `#include` must spell its header in one way.
struct SpellingOptions {
  enum class Form : uint8_t { Angle, Quotes, QuotesForProject, QuotesIfBeside, Any };
  struct Root {
    /// The folder without a final `/`, which is empty for the config's own folder.
    LocatedText folder;
    Glob glob;
    /// What stands before a header's path from the folder.
    std::string prefix;
  };

  Selector from;
  /// Unlike other selectors, this one selects outside headers too if it is empty.
  Selector to;
  Form form = Form::Any;
  std::vector<Root> roots;
  /// `beside`: a header in the includer's folder may go by its bare name.
  bool allowsBareName = false;

  SelectorList selectors() const { return {&from, &to}; }
  std::string description(StringRef verb) const;
};

/// None of the files may include a header twice.
struct UniqueOptions {
  Selector files;

  SelectorList selectors() const { return {&files}; }
  std::string description(StringRef verb) const;
};

using KindOptions = std::variant<ForbidOptions, LayersOptions, AllowOptions, IndependentOptions,
                                 AcyclicOptions, RequireOptions, LimitOptions, LinksOptions,
                                 DriftOptions, GuardOptions, SpellingOptions, UniqueOptions>;

/// One row of the table of rule kinds.
struct RuleKind {
  /// The key that gives a rule this kind.
  StringRef key;
  /// Reads the value of that key.
  KindOptions (*read)(const ConfigReader &reader, const YamlNode &node);
  /// Whether the kind searches routes in the graph. Only then do `transitive` and `unless_through`
  /// apply, and a waiver removes its line from the graph instead of just hiding a finding.
  bool searchesRoutes = true;
  bool acceptsCovers = false;
};

ArrayRef<RuleKind> ruleKinds();
/// The `key` of each kind.
Strings ruleKindKeys();

} // namespace layerlint
