#include "fix/style/StyleEdits.h"

#include "fix/ast/SourceText.h"
#include "scan/directives/IncludeOutline.h"
#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

using StyleRepair = StyleDetails::Repair;

constexpr StringRef SplitDirective = "a comment or a line splice splits the directive";
constexpr StringRef ChangedText = "the text has changed since it was checked";

/// The length of the comment that `text` starts with, or 0.
size_t lengthOfComment(StringRef text) {
  if (text.starts_with("/*"))
    return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (!text.starts_with("//"))
    return 0;
  size_t end = text.find('\n');
  while (end != StringRef::npos && trimBlanks(text.take_front(end)).ends_with("\\"))
    end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

/// Whether the comment after an `#endif` only names its guard, even if by an earlier name.
bool namesGuard(StringRef endif, ArrayRef<std::string> macros) {
  const StringRef comment = endif.substr(endif.find('/')).trim("/* \t");
  bool isFound = !comment.contains(' ') || comment.ends_with_insensitive("guard");
  forEachIdentifier(comment,
                    [&](StringRef word) { isFound = isFound || llvm::is_contained(macros, word); });
  return isFound && !comment.contains('\n') && !comment.contains(AnnotationMark) &&
         !comment.contains("NOLINT");
}

/// Whether a comment is for a tool, and applies to its own line or the next.
bool isLineAnnotation(StringRef comment) {
  return (comment.contains(AnnotationMark) && !comment.contains("allow-file")) ||
         (comment.contains("NOLINT") && !comment.contains("NOLINTBEGIN") &&
          !comment.contains("NOLINTEND"));
}

/// Whether the comments that open a file, with code right below them, are about that code.
bool isAboutNextLine(StringRef comments) {
  const bool isDoc = llvm::any_of(std::array{"///", "//!", "/**", "/*!"}, [&](StringRef mark) {
    return comments.ltrim().starts_with(mark);
  });
  return isDoc &&
         llvm::none_of(std::array{"@file", "\\file", "copyright", "licen"},
                       [&](StringRef word) { return comments.contains_insensitive(word); });
}

} // namespace

StyleEditor::StyleEditor(StringRef text) : source(text) {
  normalizeSource(source);
  original = text.take_back(source.size());
  markLength = text.size() - original.size();
  scanned = scanDirectives(source);
  guardLines = findGuardDirectives(scanned);
}

Strings StyleEditor::guardMacros() const {
  if (guardLines.opening == nullptr)
    return {};
  Strings macros{guardCandidate(scanned, *guardLines.opening)};
  if (const StringRef defined = leadingIdentifier(scanned.textOf(*guardLines.define));
      defined != macros.front())
    macros.push_back(defined.str());
  return macros;
}

/// From the `#` on, with any comment but without the line end.
StringRef StyleEditor::textOf(const Directive &directive) const {
  return StringRef(source).slice(directive.offset, directive.endOffset).rtrim('\r');
}

size_t StyleEditor::startOfLine(size_t offset) const {
  return StringRef(source).rfind('\n', offset) + 1;
}

/// The line end that the file uses at `offset`, or on its last line that has one.
StringRef StyleEditor::lineEndAt(size_t offset) const {
  const size_t next = source.find('\n', offset);
  const size_t end = next != std::string::npos ? next : source.rfind('\n');
  if (end == std::string::npos)
    return "\n";
  return original[end] == '\r' ? "\r" : end > 0 && source[end - 1] == '\r' ? "\r\n" : "\n";
}

/// The start of a line below the file's opening comments, and above those about its first code.
size_t StyleEditor::placeForGuard() const {
  size_t lineStart = 0, blockStart = 0, at = 0, annotation = StringRef::npos;
  bool isLineEmpty = true, hasEarlierBlock = false, sawComment = false;
  while (at < source.size()) {
    if (const size_t length = lengthOfComment(StringRef(source).substr(at)); length != 0) {
      if (isLineAnnotation(StringRef(source).substr(at, length)))
        annotation = std::min(annotation, lineStart);
      at += length;
      isLineEmpty = false;
      sawComment = true;
    } else if (source[at] == '\n') {
      lineStart = ++at;
      if (std::exchange(isLineEmpty, true))
        std::tie(blockStart, hasEarlierBlock, annotation) =
            std::tuple(at, sawComment, StringRef::npos);
    } else if (isBlank(source[at])) {
      ++at;
    } else {
      const bool staysBelow =
          hasEarlierBlock || isAboutNextLine(StringRef(source).slice(blockStart, at));
      return staysBelow ? blockStart : std::min(annotation, lineStart);
    }
  }
  return source.size();
}

/// Where the comments at the end of a directive start, with the blanks before them. Returns nothing
/// if more of the directive follows a comment, or if it has a line splice.
std::optional<size_t> StyleEditor::commentOffsetOf(const Directive &directive) const {
  const StringRef text = textOf(directive);
  const size_t nameEnd =
      isInclude(directive.kind) ? text.find_first_of("\">", text.find_first_of("\"<") + 1) : 0;
  const StringRef code =
      text.take_front(std::min(text.find("//", nameEnd), text.find("/*", nameEnd))).rtrim();
  for (StringRef rest = text.drop_front(code.size()); !(rest = rest.ltrim()).empty();) {
    if (lengthOfComment(rest) == 0)
      return std::nullopt;
    rest = rest.drop_front(lengthOfComment(rest));
  }
  return code.contains('\n') ? std::nullopt : std::optional(directive.offset + code.size());
}

/// Writes `text` in place of a directive. A line that is left empty goes too.
Error StyleEditor::replace(const Directive &directive, std::string text, bool keepsComment,
                           TextEdits &edits) const {
  const std::optional<size_t> comment = commentOffsetOf(directive);
  if (!comment)
    return failure(SplitDirective);
  const StringRef all = source;
  size_t start = directive.offset, end = directive.offset + textOf(directive).size();
  if (keepsComment && !all.slice(*comment, end).trim().empty()) {
    end = text.empty() ? all.find('/', *comment) : *comment;
  } else if (const size_t lineStart = startOfLine(start);
             text.empty() && all.slice(lineStart, start).trim().empty() &&
             !all.take_front(lineStart).rtrim().ends_with("\\")) {
    start = lineStart;
    end = std::min<size_t>(directive.endOffset + 1, all.size());
  }
  edits.push_back({start, end - start, std::move(text)});
  return Error::success();
}

Error StyleEditor::deleteInclude(const Directive &directive, TextEdits &edits) const {
  const StringRef all = source, text = textOf(directive);
  if (text.contains("IWYU pragma"))
    return failure("the line has an IWYU pragma");
  if ((text.contains("stddef.h") || text.contains("stdarg.h")) && all.contains("__need_"))
    return failure("a __need_ macro may ask for another part of the header");
  if (Error error = replace(directive, "", !isLineAnnotation(text), edits))
    return error;
  // A waiver above the line must not pass to the next line.
  TextEdit &edit = edits.back();
  if (const size_t start = startOfLine(directive.offset); start > 0) {
    const size_t aboveStart = startOfLine(start - 1);
    const StringRef above = all.slice(aboveStart, start).trim();
    if (!above.starts_with("#") && isLineAnnotation(above)) {
      if (lengthOfComment(above) != above.size() || edit.offset != start)
        return failure("the comment above applies to the line");
      edit = {aboveStart, edit.offset + edit.length - aboveStart};
    }
  }
  return Error::success();
}

Error StyleEditor::editInclude(const Finding &finding, TextEdits &edits) const {
  const auto onLine =
      std::ranges::equal_range(scanned.directives, finding.line, {}, &Directive::line);
  const auto directive = llvm::find_if(
      onLine, [](const Directive &each) { return isInclude(each.kind) && each.endOffset != 0; });
  const std::optional<StringRef> header =
      directive == onLine.end() ? std::nullopt : literalHeader(scanned.textOf(*directive));
  if (!header)
    return failure(ChangedText);
  if (finding.style.repair == StyleRepair::DeleteLine)
    return deleteInclude(*directive, edits);
  const StringRef text = textOf(*directive);
  const StringRef written = scanned.textOf(*directive).take_front(header->size() + 1);
  const size_t at = text.find_first_of("\"</");
  if (!text.substr(at).starts_with(written))
    return failure(SplitDirective);
  edits.push_back({directive->offset + at, written.size(), finding.style.text});
  return Error::success();
}

/// For a file without an `#ifndef` guard. The new guard takes the place of a leading pragma.
Error StyleEditor::addGuard(const StyleDetails &wanted, TextEdits &edits) const {
  const bool wantsPragma = wanted.repair == StyleRepair::WritePragmaOnce;
  const Directive *pragma = guardLines.pragma;
  const size_t place = placeForGuard();
  const std::string end = lineEndAt(place).str();
  const std::string opening =
      wantsPragma ? "#pragma once" : "#ifndef " + wanted.text + end + "#define " + wanted.text;
  const bool lacksLastEnd = !source.empty() && source.back() != '\n';
  const bool isInPlace = pragma == scanned.directives.data() && pragma != nullptr &&
                         !pragma->followsCode && !pragma->followsOther;
  if (!isInPlace && place == source.size())
    edits.push_back({place, 0, lacksLastEnd ? end + opening : opening + end});
  else if (!isInPlace)
    edits.push_back({place, 0, opening + end + end});
  if (pragma != nullptr)
    if (Error error = replace(*pragma, isInPlace ? opening : "", /*keepsComment=*/true, edits))
      return error;
  if (!wantsPragma) {
    const std::string last = lineEndAt(source.size()).str();
    const std::string endif = StringRef("#endif " + wanted.endifComment.value_or("")).rtrim().str();
    edits.push_back({source.size(), 0, lacksLastEnd ? last + last + endif : last + endif + last});
  }
  return Error::success();
}

Error StyleEditor::renameGuard(const StyleDetails &wanted, TextEdits &edits) const {
  const Strings old = guardMacros();
  const Directive &endif = *guardLines.endif;
  const StringRef comment = textOf(endif).split("endif").second;
  const bool getsComment =
      wanted.endifComment && withoutBlanks(*wanted.endifComment) != withoutBlanks(comment);
  for (const Directive *directive : {guardLines.opening, guardLines.define, &endif})
    forEachIdentifier(
        directive == &endif && getsComment ? "" : textOf(*directive), [&](StringRef word) {
          if (word != wanted.text && llvm::is_contained(old, word))
            edits.push_back({size_t(word.data() - source.data()), word.size(), wanted.text});
        });
  if (getsComment) {
    if (comment.contains('\n') || comment.contains(AnnotationMark) || comment.contains("NOLINT") ||
        !textOf(endif).contains("endif"))
      return failure("the comment after the #endif would be lost");
    // The blanks before the old comment stay.
    const bool keepsBlanks = !wanted.endifComment->empty() && !comment.trim().empty();
    const StringRef replaced = keepsBlanks ? comment.ltrim() : comment;
    const bool needsBlank = !wanted.endifComment->empty() && replaced.size() == comment.size();
    edits.push_back({size_t(replaced.data() - source.data()), replaced.size(),
                     (needsBlank ? " " : "") + *wanted.endifComment});
  }
  if (guardLines.pragma != nullptr && !wanted.keepsPragma)
    return replace(*guardLines.pragma, "", /*keepsComment=*/true, edits);
  return Error::success();
}

Error StyleEditor::replaceGuardByPragma(TextEdits &edits) const {
  if (guardLines.otherBranch != nullptr)
    return failure("the guard has an #else");
  const Strings macros = guardMacros();
  const Directive *opening = guardLines.opening, *pragma = guardLines.pragma;
  const bool keepsPragma = pragma != nullptr && pragma < opening;
  for (const Directive *directive :
       {opening, guardLines.define, keepsPragma ? nullptr : pragma, guardLines.endif}) {
    if (directive == nullptr)
      continue;
    const bool isAboutGuard =
        directive == guardLines.endif && namesGuard(textOf(*directive), macros);
    if (Error error =
            replace(*directive, directive == opening && !keepsPragma ? "#pragma once" : "",
                    !isAboutGuard, edits))
      return error;
  }
  // The blank line above the `#endif` goes with it, and so does the last line end if it had none.
  TextEdit &last = edits.back();
  const size_t end = last.offset + last.length;
  if (last.offset != startOfLine(guardLines.endif->offset) || end < guardLines.endif->endOffset)
    return Error::success();
  if (const size_t above = startOfLine(last.offset - 1);
      StringRef(source).slice(above, last.offset).trim().empty() &&
      !StringRef(source).take_front(above).rtrim().ends_with("\\"))
    last.offset = above;
  const bool followsEdit = llvm::any_of(llvm::drop_end(edits), [&](const TextEdit &edit) {
    return edit.offset + edit.length >= last.offset;
  });
  if (guardLines.endif->endOffset == source.size() && !followsEdit)
    last.offset -= lineEndAt(last.offset - 1).size();
  last.length = end - last.offset;
  return Error::success();
}

Error StyleEditor::editGuard(const StyleDetails &wanted, TextEdits &edits) const {
  if (!scanned.fallbackReason.empty())
    return failure(scanned.fallbackReason);
  const Strings old = guardMacros();
  if (guardLines.flaw == Guard::Flaw::OtherMacro && !isMisspeltGuard(old.front(), old.back()))
    return failure("#ifndef " + old.front() + " may be a condition, and not a guard");
  if (guardLines.flaw != Guard::Flaw::None && guardLines.flaw != Guard::Flaw::OtherMacro)
    return failure("what lies outside the guard may be meant to be read again");

  if (guardLines.define != nullptr && old != Strings{wanted.text})
    if (const StringRef value =
            scanned.textOf(*guardLines.define).drop_front(old.back().size()).trim();
        !value.empty() && value != "1" && value != old.back())
      return failure(old.back() + " has a value, which other code may use");

  TextEdits blanks;
  for (const Directive *directive : {guardLines.opening, guardLines.define, guardLines.endif})
    if (directive != nullptr)
      blanks.push_back({directive->offset, textOf(*directive).size()});
  StringRef used;
  if (old != Strings{wanted.text})
    ast::forEachWordOfCode(applyTextEdits(source, blanks), [&](StringRef word) {
      if (const auto macro = llvm::find(old, word); macro != old.end() || word == wanted.text)
        used = macro != old.end() ? *macro : wanted.text;
    });
  if (!used.empty())
    return failure(used + " appears elsewhere in the file");

  if (guardLines.opening == nullptr)
    return addGuard(wanted, edits);
  return wanted.repair == StyleRepair::WritePragmaOnce ? replaceGuardByPragma(edits)
                                                       : renameGuard(wanted, edits);
}

Expected<std::vector<TextEdit>> StyleEditor::editsFor(const Finding &finding) const {
  const StyleDetails &wanted = finding.style;
  if (wanted.repair == StyleRepair::None)
    return failure(wanted.obstacle.empty() ? "this finding has no repair" : wanted.obstacle);
  const bool isGuard = finding.kind == FindingKind::Guard;
  TextEdits edits;
  if (Error error = isGuard ? editGuard(wanted, edits) : editInclude(finding, edits))
    return error;
  std::ranges::stable_sort(edits, {}, &TextEdit::offset);
  if (isGuard) {
    // An `#if` that is not closed, or a line splice, can keep the edits from giving a guard.
    const StyleEditor edited(applyTextEdits(original, edits));
    const GuardDirectives &now = edited.guard();
    if (now.flaw != Guard::Flaw::None ||
        (wanted.text.empty() ? now.pragma == nullptr || now.isPragmaLate
                             : edited.guardMacros() != Strings{wanted.text}))
      return failure("the edit would not give the file a complete guard");
  }
  for (TextEdit &edit : edits)
    edit.offset += markLength;
  return edits;
}

std::string applyTextEdits(StringRef text, ArrayRef<TextEdit> edits) {
  std::string edited;
  size_t copied = 0;
  for (const TextEdit &edit : edits) {
    assert(edit.offset >= copied && "the edits overlap");
    edited += text.slice(copied, edit.offset);
    edited += edit.replacement;
    copied = edit.offset + edit.length;
  }
  return edited += text.substr(copied);
}

} // namespace layerlint
