// Finds the comments that are addressed to layerlint, such as waivers, and the line that each one
// is about.
#pragma once

#include "support/Basics.h"

namespace layerlint {

inline constexpr StringRef AnnotationMark = "layerlint:";

/// A comment that contains `AnnotationMark`.
struct AnnotationComment {
  unsigned line;
  unsigned column;
  /// The line that the comment is about. That is the line of the directive that it trails, or, for
  /// a comment on its own line, of the directive right below it. 0 if there is no such directive.
  unsigned subjectLine;
  /// The comment's text from `AnnotationMark` to the end of the line.
  std::string text;
};

/// Collects the annotations of one file from the comments that the directive scanner meets. An
/// annotation that was commented out, alone or with its line of code, is left out.
class AnnotationCollector {
public:
  explicit AnnotationCollector(StringRef source);

  /// `comment` is a part of the source, from its `//` or `/*` on. Calls must come in the order of
  /// the source. `trailsDirective` says that a directive stands before the comment on its line.
  void addComment(StringRef comment, bool trailsDirective) {
    if (hasAnnotations)
      readComment(comment, trailsDirective);
  }

  /// Gives a subject line, or 0 for none, to the annotations that are still waiting for one.
  void assignSubject(unsigned subjectLine) {
    for (; assigned < annotations.size(); ++assigned)
      annotations[assigned].subjectLine = subjectLine;
  }

  std::vector<AnnotationComment> take() && { return std::move(annotations); }

private:
  void readComment(StringRef comment, bool trailsDirective);
  void addAnnotation(StringRef text);

  const bool hasAnnotations;
  std::vector<AnnotationComment> annotations;
  size_t assigned = 0;
  /// The position of the last annotation, with the number and the start of its line.
  const char *position;
  unsigned line = 1;
  const char *lineStart;
};

} // namespace layerlint
