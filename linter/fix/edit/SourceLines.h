// Reads a source file line by line, and chooses where new lines go.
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
};

/// Returns nothing unless the line holds one whole `#include`, with at most a comment after it.
std::optional<IncludeText> parseIncludeText(StringRef line);

// A new line stays in the run of `#include` lines around an `anchor`, the line through which the
// file got the header so far. So it is under the same conditions, and above the same code.

/// Returns the line before which to include `header`, which has its quotes or brackets: beside the
/// includes that are most like it, in alphabetical order if they are. The result is at most
/// `lastLine`. `fileName` tells which include is the file's own header, which stays first.
unsigned placeInclude(const SourceLines &lines, StringRef fileName, StringRef header,
                      unsigned anchor, unsigned lastLine);

/// Returns the line before which to put a forward declaration, which is at most `lastLine`.
unsigned placeDeclaration(const SourceLines &lines, unsigned anchor, unsigned lastLine);

/// The first of the comments that apply to the line below them, such as a waiver, or else `line`.
unsigned aboveAnnotations(const SourceLines &lines, unsigned line);

/// Whether `header` comes before `other` in a sorted block of includes.
bool isSortedBefore(StringRef header, StringRef other);

/// The line below `anchor` and any comment that starts on it, or `lastLine` if that is earlier.
unsigned placeAfter(const SourceLines &lines, unsigned anchor, unsigned lastLine);

} // namespace layerlint
