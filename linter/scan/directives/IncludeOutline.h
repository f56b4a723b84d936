// The `#include` lines of a file and the conditions around them, whichever branches are taken.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/directives/DirectiveScanner.h"

namespace layerlint {

struct IncludeLine {
  unsigned line = 0;
  unsigned column = 0;
  unsigned length = 0;
  bool isNext = false;
  bool isComputed = false;
  /// Under `#if 0`.
  bool isDead = false;
  /// The opening quote or bracket, then the spelling. For a computed include, the header that the
  /// file itself last defined the macro as, or nothing.
  std::string header;
  /// The enclosing conditionals, innermost first, include guard aside.
  std::string condition;
};

struct IncludeOutline {
  /// One for each include directive of the skim, in its order.
  std::vector<IncludeLine> includes;
  std::vector<Annotation> annotations;
};

IncludeOutline outlineOf(const ScannedDirectives &scanned);

/// `"a.h` for the operand `"a.h"`, `<a.h` for `<a.h>`; nothing for any other.
std::optional<StringRef> literalHeader(StringRef operand);

} // namespace layerlint
