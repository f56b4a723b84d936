// Doxygen has its own preprocessor, which skips some `#include` lines that a compiler reads, and
// reads some that a compiler does not. Finding them in the source text keeps them from being
// reported as drift.
#include "drift/read/DoxygenRunBuilder.h"

#include "support/Limits.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// How often the Doxygen command `\name` or `@name` occurs in the text.
int countCommand(StringRef text, StringRef name) {
  int count = 0;
  for (size_t at = text.find(name, 1); at != StringRef::npos; at = text.find(name, at + 1)) {
    const StringRef after = text.substr(at + name.size());
    if (StringRef("@\\").contains(text[at - 1]) && (after.empty() || !llvm::isAlnum(after.front())))
      ++count;
  }
  return count;
}

bool startsHeaderName(StringRef text) { return text.ltrim().find_first_of("\"<") == 0; }

/// False for `#include_next`, `%:include`, and a line with a comment before the header's name.
bool isPlainInclude(StringRef line) {
  line = line.ltrim(" \t");
  if (!line.consume_front("#"))
    return false;
  line = line.ltrim(" \t");
  return (line.consume_front("include") || line.consume_front("import")) && startsHeaderName(line);
}

/// Follows a file line by line, and knows whether Doxygen is skipping at the current line.
class SkipTracker {
public:
  explicit SkipTracker(const DoxygenSettings *settings) : settings(settings) {}

  void advancePast(StringRef line) {
    if (line.find_first_of("@\\") != StringRef::npos) {
      openConds += countCommand(line, "cond") - countCommand(line, "endcond");
      openVerbatims += countCommand(line, "verbatim") - countCommand(line, "endverbatim");
    }
    // Doxygen takes the string in `#pragma message("/*")` for the start of a comment.
    if (const size_t opening = line.rfind("/*"); opening != StringRef::npos)
      isInFalseComment = line.ltrim().starts_with("#") &&
                         !line.take_front(opening).contains("//") &&
                         !line.substr(opening).contains("*/");
    else if (line.contains("*/"))
      isInFalseComment = false;
    if (!guard && line.contains("#ifndef"))
      guard = llvm::getToken(line.split("#ifndef").second).first;
  }

  /// Why Doxygen may skip the `#include` on the current line; empty if it reads it.
  StringRef reasonToSkip(StringRef line) const {
    if (openConds > 0)
      return "Doxygen may skip what follows \\cond";
    if (openVerbatims > 0 || isInFalseComment)
      return "Doxygen may take the line for part of a comment";
    if (settings && guard && settings->predefinedMacros.contains(*guard))
      return "PREDEFINED has the macro of the include guard";
    return isPlainInclude(line) ? "" : "Doxygen may not read the line as it is written";
  }

private:
  const DoxygenSettings *settings;
  int openConds = 0;
  int openVerbatims = 0;
  bool isInFalseComment = false;
  /// The macro of the file's first `#ifndef`.
  std::optional<StringRef> guard;
};

/// Why Doxygen takes the line for an include although a compiler does not; empty if it does not.
StringRef reasonForPhantom(StringRef line, StringRef lineAbove) {
  if (lineAbove.rtrim('\r').ends_with("\\") && lineAbove.contains("//") && isPlainInclude(line))
    return "Doxygen does not continue a // comment over a backslash";
  line = line.ltrim();
  line.consume_front("export ");
  return line.consume_front("import") && startsHeaderName(line) ? "it imports that file as a module"
                                                                : "";
}

/// UTF-16 and UTF-32 have a zero byte among the first four, with or without a byte order mark.
bool hasWideEncoding(const DoxygenRunBuilder &builder, FileId id) {
  const std::optional<StringRef> bytes = llvm::expectedToOptional(
      builder.workspace.snapshot().read(builder.graph.file(id).path, limits::SourceBytes));
  return bytes && bytes->take_front(4).contains('\0');
}

} // namespace

void findDoxygenQuirks(DoxygenRunBuilder &builder, FileId id) {
  const std::string text = builder.sourceText(id);
  const bool isWide = hasWideEncoding(builder, id);
  DocFile &file = builder.run.files[id];
  ArrayRef<IncludeLookup> pending = file.lookups;
  SkipTracker tracker(builder.settings);
  StringRef lineAbove;
  unsigned number = 0;
  for (const StringRef line : llvm::split(text, '\n')) {
    for (++number; !pending.empty() && builder.graph.edge(pending.front().edge).line <= number;
         pending = pending.drop_front()) {
      const StringRef reason =
          isWide ? "Doxygen may not read the file's encoding" : tracker.reasonToSkip(line);
      if (!reason.empty())
        builder.run.skippedLines[pending.front().edge] = reason;
    }
    if (!pending.empty())
      tracker.advancePast(line);
    if (const StringRef reason = reasonForPhantom(line, lineAbove); !reason.empty())
      file.phantomIncludes.push_back({line.str(), reason});
    lineAbove = line;
  }
}

} // namespace layerlint
