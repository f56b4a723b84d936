// Chooses where new lines go, so that a file keeps the order and the blocks of its includes.
//
// A new line stays in the run of `#include` lines around an `anchor`, the line through which the
// file got the header so far. So it is under the same conditions, and above the same code.
#pragma once

#include "fix/edit/SourceLines.h"

namespace layerlint {

/// Returns the line before which to include `header`, which has its quotes or brackets: beside the
/// includes that are most like it, in alphabetical order if they are. The result is at most
/// `lastLine`. `fileName` tells which include is the file's own header, which stays first.
unsigned placeInclude(const SourceLines &lines, StringRef fileName, StringRef header,
                      unsigned anchor, unsigned lastLine);

/// Returns the line before which to put a forward declaration, which is at most `lastLine`.
unsigned placeDeclaration(const SourceLines &lines, unsigned anchor, unsigned lastLine);

/// Whether `header` comes before `other` in a sorted block of includes.
bool isSortedBefore(StringRef header, StringRef other);

/// The line below `anchor` and any comment that starts on it, or `lastLine` if that is earlier.
unsigned placeAfter(const SourceLines &lines, unsigned anchor, unsigned lastLine);

} // namespace layerlint
