// The `#include` lines of a file and the conditions around them, whichever branches are taken.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/directives/DirectiveScanner.h"
#include "support/Interner.h"

namespace layerlint {

/// Stands before the name of a module where a header's name has its opening quote or bracket.
inline constexpr char ModuleMark = '@';

inline bool isModuleName(StringRef header) { return header.starts_with(ModuleMark); }

/// One `#include`, `#include_next` or `#import` line, or one import of C++20, as it is written.
/// Its texts lie in the source tree's names, or in the cache file.
struct IncludeLine {
  unsigned line = 0;
  unsigned column = 0;
  unsigned length = 0;
  /// The line is an `#include_next`.
  bool isNext = false;
  /// The line imports a module or a header unit.
  bool isImport = false;
  /// The header's name comes from a macro.
  bool isComputed = false;
  /// The line lies under `#if 0`.
  bool isDead = false;
  /// The opening quote or bracket, then the spelling. For a computed include, the header that the
  /// file itself last defined the macro as, or nothing. For a module, `ModuleMark` and its full
  /// name.
  StringRef header;
  /// The conditionals around the line as text, innermost first, without the include guard.
  StringRef condition;
};

/// The include lines and annotation comments of one file.
struct IncludeOutline {
  /// One for each include directive of the file, in their order.
  std::vector<IncludeLine> includes;
  std::vector<Annotation> annotations;
  /// The modules and partitions that the file declares, as `name` or `name:partition`. There is
  /// more than one only if conditionals choose between them.
  Strings modules;
  /// The file has no code, and defines no macro but its guard. The source tree clears this unless
  /// the file is generated.
  bool holdsOnlyIncludes = false;
  /// The source tree sets this, for outside headers too. Null if the file cannot be read.
  SharedLayout layout;
};

/// The texts of the lines are kept in `texts`.
IncludeOutline outlineOf(const ScannedDirectives &scanned, Interner &texts);

/// Returns `"a.h` for the operand `"a.h"`, and `<a.h` for `<a.h>`. Returns nothing for a computed
/// include.
std::optional<StringRef> literalHeader(StringRef operand);

} // namespace layerlint
