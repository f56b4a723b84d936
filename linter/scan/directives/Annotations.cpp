#include "scan/directives/Annotations.h"

#include "scan/directives/ModuleLines.h"
#include "support/System.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Whether a line of a comment is an `#include` or `import` that was commented out.
bool isCommentedOutInclude(StringRef line) {
  line = line.ltrim("/*! \t");
  if (!line.consume_front("#"))
    return parseModuleLine(line).has_value();
  line = line.ltrim();
  if (!line.consume_front("include_next") && !line.consume_front("include") &&
      !line.consume_front("import"))
    return false;
  const StringRef operand = line.split("//").first.split("/*").first.trim();
  return operand.starts_with("\"") || operand.starts_with("<") || !operand.contains(' ');
}

/// Whether the text before an annotation, on its line of a comment, shows that the annotation was
/// commented out or is only being quoted.
bool disablesAnnotation(StringRef before) {
  if (isCommentedOutInclude(before) || before.count('"') % 2 == 1 || before.count('`') % 2 == 1)
    return true;
  // A second comment mark may only separate two remarks, as in `// NOLINT // layerlint: ...`. It
  // shows commented-out text if it follows nothing, or the end of a statement.
  const size_t innerMark = std::min(before.find("//"), before.find("/*"));
  if (innerMark == StringRef::npos)
    return false;
  const StringRef code = before.take_front(innerMark).trim("*! \t");
  return code.empty() || StringRef(";,{}").contains(code.back());
}

} // namespace

AnnotationCollector::AnnotationCollector(StringRef source)
    : hasAnnotations(sys::containsBytes(source, AnnotationMark)), position(source.data()),
      lineStart(source.data()) {}

void AnnotationCollector::readComment(StringRef comment, bool trailsDirective) {
  comment.consume_back("*/");
  for (const StringRef text :
       llvm::split(comment.drop_front(std::min<size_t>(comment.size(), 2)), '\n')) {
    // An annotation above a commented-out line was about that line, not about the next live one.
    if (!trailsDirective && isCommentedOutInclude(text))
      assignSubject(0);
    size_t mark = text.find(AnnotationMark);
    if (mark == StringRef::npos || disablesAnnotation(text.take_front(mark)))
      continue;
    while (mark != StringRef::npos) {
      const size_t next = text.find(AnnotationMark, mark + 1);
      addAnnotation(text.slice(mark, next).rtrim('\r'));
      mark = next;
    }
  }
}

void AnnotationCollector::addAnnotation(StringRef text) {
  for (; position < text.data(); ++position) {
    if (*position == '\n') {
      ++line;
      lineStart = position + 1;
    }
  }
  annotations.push_back({line, unsigned(position - lineStart) + 1, 0, text.str()});
}

} // namespace layerlint
