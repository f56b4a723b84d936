// A waiver is a comment such as `// layerlint: allow(rule-id) the reason`. It exempts one
// `#include` line, or a whole file, from the rules that it names.
#pragma once

#include "findings/Finding.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace layerlint {

/// The parsed text of a waiver comment.
struct Waiver {
  /// True for `allow-file`, and false for `allow`, which covers one line.
  bool coversFile = false;
  Strings ruleIds;
  /// What is wrong with the comment, which then has no effect. Empty if it is well-formed.
  std::string error;
  /// How to correct `error`.
  std::string help;
};

/// Parses a comment from its "layerlint:" on. Returns nothing if the comment is ordinary prose.
std::optional<Waiver> parseWaiver(StringRef comment);

/// All the waivers of a project. It tracks which of them are in use, to warn about the others.
class Waivers {
public:
  /// `ruleIds` lists every rule of the config, including those that are off.
  Waivers(const IncludeGraph &graph, const Strings &ruleIds);

  /// The edges whose line is waived for `rule`, as one bit for each edge. Empty if there are none.
  llvm::BitVector waivedEdges(StringRef rule) const;

  /// Marks the rule's line waivers as used if they are on one of `edges`.
  void markUsed(StringRef rule, const llvm::BitVector &edges);
  /// Marks the rule's waivers on inactive lines as used, since another build may need them.
  void markInactiveUsed(StringRef rule);
  /// Marks every waiver of the rule as used. This is for a rule that did not run.
  void markAllUsed(StringRef rule);

  /// Returns whether an `allow-file` waiver hides the finding, and marks any such waiver as used.
  bool applyFileWaivers(const Finding &finding);

  /// One warning for each malformed waiver and each unused one. Unused waivers are reported only
  /// after a complete run, since an incomplete one may have missed what they hide.
  std::vector<Finding> warnings(bool isRunComplete) const;

private:
  /// A waiver, with the comment that it came from and the edges of the line that it covers.
  struct LocatedWaiver {
    Waiver waiver;
    FileId file;
    const Annotation *annotation;
    SmallVector<EdgeId, 1> edges;
    bool isUsed = false;

    /// Whether the waiver is well-formed and names `rule`.
    bool appliesTo(StringRef rule) const;
  };

  void markUsedIf(StringRef rule, llvm::function_ref<bool(EdgeId)> isNeeded);

  const IncludeGraph &graph;
  std::vector<LocatedWaiver> waivers;
  /// For each file and rule that has `allow-file` waivers, the positions of those not yet in use.
  std::map<std::pair<StringRef, std::string>, std::vector<size_t>> fileWaivers;
};

} // namespace layerlint
