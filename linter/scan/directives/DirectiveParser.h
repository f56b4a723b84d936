// Parses one directive, after the directive scanner has removed its line splices and comments.
#pragma once

#include "scan/directives/DirectiveScanner.h"

namespace layerlint {

/// What follows the `#` of a directive, as one line without comments.
struct LogicalLine {
  std::string text;
  /// The offset and length in `text` of each string and character literal.
  SmallVector<std::pair<size_t, size_t>> literals;

  /// A copy of `part` of the text, with each byte of a literal replaced by a quote.
  std::string withoutLiterals(StringRef part) const;
};

struct ParsedDirective {
  /// Nothing if the directive cannot affect which files are included.
  std::optional<DirectiveKind> kind;
  StringRef operand;
  /// Why the fast engine cannot follow it; empty if it can.
  StringRef fallbackReason;
  /// The directive is `#error`, `#warning` or `#pragma mark`, whose operand is free text.
  bool isMessage = false;
  /// The directive may start or end a branch, so it matters even where it is skipped.
  bool mayBeConditional = false;
  /// The directive holds text that a `_Pragma` could turn into a pragma that affects includes.
  bool mayHoldPragma = false;
  /// The macros that a `#define` pushes or pops wherever it is used.
  SmallVector<StringRef, 0> pushedMacros;
};

ParsedDirective parseDirective(const LogicalLine &line);

/// Whether a `<` after this start of a directive opens the name of a header.
bool expectsHeaderName(StringRef start);

} // namespace layerlint
