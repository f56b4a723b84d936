#include "fix/edit/FileEdit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

namespace layerlint {
namespace {

/// A line of the edited file.
struct EditedLine {
  /// Its number in the unedited file, or for a new line, that of the line which it goes before.
  unsigned number;
  /// Set for a new line. It has no line end.
  std::optional<std::string> newText;
};

/// For each line, the new lines that go before it. An empty one asks for a blank line, if there is
/// none at that place yet.
using NewLines = std::map<unsigned, Strings>;

/// If the code from `line` on starts by opening the leading ones of `namespaces`, drops those and
/// returns the first line inside. Otherwise returns `line`.
unsigned enterNamespaces(const SourceLines &lines, unsigned line,
                         ArrayRef<std::string> &namespaces) {
  static const llvm::Regex Opening("^namespace +([A-Za-z0-9_:]+) *(\\{?)$");
  for (unsigned next = line; next <= lines.size() && !namespaces.empty(); ++next) {
    if (lines.isBlank(next) || lines.isComment(next))
      continue;
    SmallVector<StringRef, 3> match, names;
    if (!Opening.match(lines[next].trim(), &match))
      break;
    if (match[2].empty()) {
      ++next;
      if (lines[next].trim() != "{")
        break;
    }
    match[1].split(names, "::");
    if (!llvm::equal(names, namespaces.take_front(names.size())))
      break;
    namespaces = namespaces.drop_front(names.size());
    line = next + 1;
  }
  return line;
}

void addDeclarations(const SourceLines &lines, unsigned line, ArrayRef<std::string> namespaces,
                     const Strings &declarations, NewLines &newLines) {
  const unsigned inside = enterNamespaces(lines, line, namespaces);
  const bool isSpaced = inside == line || lines.isBlank(inside);
  Strings &out = newLines[inside];
  if (isSpaced)
    out.emplace_back();
  for (const std::string &name : namespaces)
    out.push_back("namespace " + name + " {");
  llvm::append_range(out, declarations);
  for (const std::string &name : llvm::reverse(namespaces))
    out.push_back("} // namespace " + name);
  if (isSpaced)
    out.emplace_back();
}

NewLines newLinesOf(const SourceLines &lines, const FileEdit &edit) {
  NewLines newLines;
  for (const AddedInclude &include : edit.includes)
    newLines[include.line].push_back(include.text);
  std::map<std::pair<unsigned, Strings>, Strings> byNamespace;
  for (const auto &[line, declaration] : edit.declarations)
    byNamespace[{line, declaration.namespaces}].push_back(declaration.text);
  for (const auto &[place, declarations] : byNamespace)
    addDeclarations(lines, place.first, place.second, declarations, newLines);
  return newLines;
}

std::vector<EditedLine> editedLinesOf(const SourceLines &lines, const FileEdit &edit) {
  NewLines newLines = newLinesOf(lines, edit);
  // The comments that apply to a line, or that start on it, go with it.
  std::set<unsigned> removed;
  for (const unsigned line : edit.removedLines)
    for (const unsigned gone :
         llvm::seq(aboveAnnotations(lines, line), placeAfter(lines, line, UINT_MAX)))
      removed.insert(gone);
  std::vector<EditedLine> result;
  auto isAfterBlank = [&] {
    if (result.empty())
      return true;
    const EditedLine &last = result.back();
    return last.newText ? last.newText->empty() : lines.isBlank(last.number);
  };
  for (unsigned line = 1; line <= lines.size() + 1; ++line) {
    if (const auto added = newLines.find(line); added != newLines.end())
      for (std::string &text : added->second)
        if (!text.empty() || !isAfterBlank())
          result.push_back({line, std::move(text)});
    const bool endsWithNewBlank = !result.empty() && result.back().newText == "";
    if (endsWithNewBlank && lines.isBlank(line))
      result.pop_back();
    // Removing a line that stands alone must not leave two blank lines in a row.
    const bool isSurplus = removed.contains(line - 1) && lines.isBlank(line) && isAfterBlank();
    if (line <= lines.size() && !removed.contains(line) && !isSurplus)
      result.push_back({line});
  }
  return result;
}

} // namespace

std::string applyEdit(const SourceLines &lines, const FileEdit &edit) {
  std::string text = lines.byteOrderMark().str();
  StringRef lastEnd;
  for (const auto &[number, newText] : editedLinesOf(lines, edit)) {
    lastEnd = lines.lineEndNear(newText ? number - 1 : number);
    text += newText ? StringRef(*newText) : lines[number];
    text += lastEnd;
  }
  const bool lacksFinalEnd = lines.withEnd(lines.size()) == lines[lines.size()];
  if (lacksFinalEnd && !edit.removedLines.contains(lines.size()))
    text.resize(text.size() - lastEnd.size());
  return text;
}

std::string applyEditKeepingLineNumbers(const SourceLines &lines, const FileEdit &edit) {
  std::string text;
  unsigned expected = 1;
  // A `#line` in a skipped branch has no effect, so each branch with one needs another after it.
  int depth = 0, renumberedDepth = 0;
  for (const auto &[number, newText] : editedLinesOf(lines, edit)) {
    if (newText || number != expected) {
      text += llvm::formatv("#line {0} \"{1}\"\n", number,
                            newText ? ast::InsertedLinesName : "<edited>");
      renumberedDepth = depth;
    }
    text += newText ? StringRef(*newText) : lines[number];
    text += '\n';
    expected = newText ? 0 : number + 1;

    const StringRef directive = newText ? "" : lines.directiveAt(number);
    const bool endsBranch = directive == "endif" || directive.starts_with("el");
    if (endsBranch && depth <= renumberedDepth && !lines[number].rtrim().ends_with("\\"))
      expected = 0;
    depth += int(directive.starts_with("if")) - int(directive == "endif");
  }
  return text;
}

unsigned lineAfterEdit(const SourceLines &lines, const FileEdit &edit, unsigned line) {
  for (const auto [index, edited] : llvm::enumerate(editedLinesOf(lines, edit)))
    if (edited.number == line && !edited.newText)
      return index + 1;
  return 0;
}

} // namespace layerlint
