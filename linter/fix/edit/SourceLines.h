// Reads a source file line by line, as far as editing its `#include` lines needs.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// The lines of a file, numbered from 1. A line ends with LF, CR LF or a lone CR, as for Clang.
class SourceLines {
public:
  /// `text` must outlive the object.
  explicit SourceLines(StringRef text);

  unsigned size() const { return lines.size(); }
  StringRef byteOrderMark() const { return mark; }
  /// The line without its end. Empty for line 0, and past the last line.
  StringRef operator[](unsigned line) const { return withEnd(line).rtrim("\r\n"); }
  StringRef withEnd(unsigned line) const {
    return line >= 1 && line <= size() ? lines[line - 1] : "";
  }
  /// The line end that the file uses at or just before this line. LF if it has none at all.
  StringRef lineEndNear(unsigned line) const;

  bool isBlank(unsigned line) const { return (*this)[line].trim().empty(); }
  /// Whether the line holds a whole comment, and nothing else.
  bool isComment(unsigned line) const;
  /// The name of the directive on the line, such as "endif". Empty if there is none.
  StringRef directiveAt(unsigned line) const;

private:
  StringRef mark;
  std::vector<StringRef> lines;
};

/// The parts of an `#include` line that names its header literally.
struct IncludeText {
  /// All that comes before the header, such as "#  include ".
  StringRef directive;
  /// With its quotes or brackets.
  StringRef header;
  StringRef comment;
};

/// Returns nothing unless the line holds one whole `#include`, with at most a comment after it.
std::optional<IncludeText> parseIncludeText(StringRef line);

} // namespace layerlint
