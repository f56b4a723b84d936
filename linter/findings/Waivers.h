// Comments that excuse an `#include` line, or a whole file, from named rules.
#pragma once

#include "findings/Finding.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

struct Waiver {
  bool coversFile = false;
  Strings ids;
  /// Why it waives nothing; empty if it is well-formed.
  std::string fault;
  std::string help;
};

/// `comment` starts at the mark that addresses layerlint. Returns nothing for prose.
std::optional<Waiver> parseWaiver(StringRef comment);

/// The waivers of a project, and which of them have hidden something.
class Waivers {
public:
  /// `ruleIds` includes the rules that are off.
  Waivers(const IncludeGraph &graph, const Strings &ruleIds);

  /// One bit for each edge; empty if no line is waived for the rule.
  llvm::BitVector waivedEdges(StringRef rule) const;

  /// Credits the rule's line waivers that sit on one of `edges`.
  void credit(StringRef rule, const llvm::BitVector &edges);
  /// Credits the rule's line waivers on inactive lines, which another build may need.
  void creditInactive(StringRef rule);
  /// Credits all the waivers of a rule that did not run.
  void creditAll(StringRef rule);

  /// Whether a file waiver hides the finding; if so, it is credited.
  bool hidesByFile(const Finding &finding);

  /// Malformed waivers, and unless the run was incomplete, those that hid nothing.
  std::vector<Finding> warnings(bool isRunComplete) const;

private:
  struct Placed {
    Waiver waiver;
    FileId file;
    const Annotation *annotation;
    SmallVector<EdgeId, 1> edges;
    bool isUsed = false;

    bool names(StringRef rule) const;
  };

  void creditWhere(StringRef rule, llvm::function_ref<bool(EdgeId)> matters);

  const IncludeGraph &graph;
  /// Sorted by file.
  std::vector<Placed> all;
};

} // namespace layerlint
