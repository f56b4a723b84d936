// Parses one directive, after the directive scanner has removed its line splices and comments.
#pragma once

#include "scan/directives/DirectiveScanner.h"

namespace layerlint {

struct ParsedDirective {
  /// Nothing if the directive cannot affect which files are included.
  std::optional<DirectiveKind> kind;
  StringRef operand;
  /// Why the fast engine cannot follow it; empty if it can.
  StringRef fallbackReason;
  /// The directive is `#error` or `#warning`, whose operand is free text.
  bool isMessage = false;
  /// The macros that a `#define` pushes or pops wherever it is used.
  SmallVector<StringRef, 0> pushedMacros;
};

/// `line` is what follows the `#`. Returns nothing for a directive of no interest.
std::optional<ParsedDirective> parseDirective(StringRef line);

bool isIncludeKeyword(StringRef word);

/// Whether the arguments that start at `text` spell a pragma that affects includes, as in
/// `_Pragma("once")` or `PRAGMA(push_macro("min"))`.
bool startsLikePragma(StringRef text);

} // namespace layerlint
