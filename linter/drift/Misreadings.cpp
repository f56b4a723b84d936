#include "drift/Misreadings.h"

#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Empty if the file cannot be read any more.
std::string bytesOf(const DriftRequest &request, FileId file) {
  std::string bytes;
  llvm::consumeError(request.workspace.snapshot().readInto(request.graph.file(file).path,
                                                           limits::SourceBytes, bytes));
  return bytes;
}

/// How often `\name` or `@name` occurs.
size_t countCommand(StringRef text, StringRef name) {
  size_t count = 0;
  for (size_t at = text.find(name, 1); at != StringRef::npos; at = text.find(name, at + 1)) {
    const StringRef after = text.substr(at + name.size());
    if (StringRef("@\\").contains(text[at - 1]) && (after.empty() || !llvm::isAlnum(after.front())))
      ++count;
  }
  return count;
}

/// Not `#include_next`, `%:include`, or a line with a comment before the name.
bool isPlainInclude(StringRef line) {
  line = line.ltrim(" \t");
  if (!line.consume_front("#"))
    return false;
  line = line.ltrim(" \t");
  return (line.consume_front("include") || line.consume_front("import")) &&
         (line.ltrim().starts_with("\"") || line.ltrim().starts_with("<"));
}

bool hasGuardAmong(StringRef before, ArrayRef<std::string> definitions) {
  const StringRef guard = llvm::getToken(before.split("#ifndef").second).first;
  return !guard.empty() && llvm::any_of(definitions, [&](StringRef definition) {
    return definition.split('=').first == guard;
  });
}

/// As after `#pragma message("/*")`.
bool endsInFalseComment(StringRef before) {
  const size_t opening = before.rfind("/*");
  if (opening == StringRef::npos || before.substr(opening).contains("*/"))
    return false;
  const StringRef line = before.slice(before.rfind('\n', opening) + 1, opening);
  return line.ltrim().starts_with("#") && !line.contains("//");
}

} // namespace

StringRef whyOverlooked(const Catalog &catalog, const Edge &edge) {
  std::string bytes = bytesOf(catalog.request, edge.from);
  if (StringRef(bytes).take_front(4).contains('\0'))
    return "Doxygen may not read the file's encoding";
  const std::string text = decodeText(std::move(bytes));
  const StringRef line = textOfLine(text, edge.line);
  if (line.empty())
    return "";
  const StringRef before(text.data(), line.data() - text.data());
  if (countCommand(before, "cond") > countCommand(before, "endcond"))
    return "Doxygen may skip what follows \\cond";
  if (countCommand(before, "verbatim") > countCommand(before, "endverbatim") ||
      endsInFalseComment(before))
    return "Doxygen may take the line for part of a comment";
  if (catalog.settings && hasGuardAmong(before, catalog.settings->predefined))
    return "PREDEFINED has the macro of the include guard";
  return isPlainInclude(line) ? "" : "Doxygen may not read the line as it is written";
}

StringRef whyImagined(const DriftRequest &request, FileId includer, StringRef header) {
  const std::string text = decodeText(bytesOf(request, includer));
  StringRef previous;
  for (const StringRef line : llvm::split(text, '\n')) {
    const StringRef above = std::exchange(previous, line);
    if (!line.contains(baseName(header)))
      continue;
    if (isPlainInclude(line) && above.contains("//") && above.ends_with("\\"))
      return "Doxygen does not continue a // comment over a backslash";
    StringRef words = line.ltrim();
    words.consume_front("export ");
    if (words.consume_front("import") && words.ltrim().find_first_of("\"<") == 0)
      return "it imports that file as a module";
  }
  return "";
}

} // namespace layerlint
