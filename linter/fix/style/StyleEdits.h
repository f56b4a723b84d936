// Turns a finding of a style rule into edits of its file's text. This needs no graph, so an editor
// can offer the edits too. What other files make unsafe is for StyleFix.h to find out.
#pragma once

#include "findings/Finding.h"
#include "scan/directives/Layout.h"

namespace layerlint {

/// Replaces `length` bytes from `offset` on.
struct TextEdit {
  size_t offset = 0, length = 0;
  std::string replacement;
};

/// The text of one file, scanned once for any number of findings.
class StyleEditor {
public:
  /// `text` is in UTF-8 or another encoding that extends ASCII, with any line ends, and may start
  /// with a byte order mark.
  explicit StyleEditor(StringRef text);

  /// The edits that repair the finding, sorted and not overlapping. An error says why it has to be
  /// repaired by hand.
  Expected<std::vector<TextEdit>> editsFor(const Finding &finding) const;

  const GuardDirectives &guard() const { return guardLines; }
  /// The macros that the guard tests and defines, without repeats.
  Strings guardMacros() const;

private:
  using TextEdits = std::vector<TextEdit>;

  StringRef textOf(const Directive &directive) const;
  size_t startOfLine(size_t offset) const;
  StringRef lineEndAt(size_t offset) const;
  size_t placeForGuard() const;
  std::optional<size_t> commentOffsetOf(const Directive &directive) const;
  Error replace(const Directive &directive, std::string text, bool keepsComment,
                TextEdits &edits) const;

  Error editInclude(const Finding &finding, TextEdits &edits) const;
  Error deleteInclude(const Directive &directive, TextEdits &edits) const;
  Error editGuard(const StyleDetails &wanted, TextEdits &edits) const;
  Error addGuard(const StyleDetails &wanted, TextEdits &edits) const;
  Error renameGuard(const StyleDetails &wanted, TextEdits &edits) const;
  Error replaceGuardByPragma(TextEdits &edits) const;

  /// The text without its byte order mark, and the same after `normalizeSource`.
  std::string original, source;
  size_t markLength = 0;
  ScannedDirectives scanned;
  GuardDirectives guardLines;
};

/// `edits` are sorted, and do not overlap.
std::string applyTextEdits(StringRef text, ArrayRef<TextEdit> edits);

} // namespace layerlint
