#include "report/SourceLines.h"

#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace layerlint::report {
namespace {

constexpr size_t MostBefore = 60, MostMarked = 160, MostAfter = 80;
constexpr size_t TabWidth = 4;

bool continuesCharacter(char byte) { return (uint8_t(byte) & 0xC0) == 0x80; }

std::string headOf(StringRef bytes, size_t most) {
  if (bytes.size() <= most)
    return bytes.str();
  for (int tries = 0; tries < 3 && continuesCharacter(bytes[most]); ++tries)
    --most;
  return bytes.take_front(most).str() + "...";
}

std::string tailOf(StringRef bytes, size_t most) {
  if (bytes.size() <= most)
    return bytes.str();
  for (int tries = 0; tries < 3 && continuesCharacter(bytes[bytes.size() - most]); ++tries)
    --most;
  return "..." + bytes.take_back(most).str();
}

/// `cell` is where the text starts on its line, and is moved to where it ends.
std::string showable(StringRef bytes, size_t &cell) {
  const std::string text = toUtf8(bytes);
  std::string shown;
  for (StringRef rest = text; !rest.empty();) {
    const StringRef character = rest.take_front(llvm::getNumBytesForUTF8(rest.front()));
    rest = rest.drop_front(character.size());
    if (character == "\t") {
      const size_t blanks = TabWidth - cell % TabWidth;
      shown.append(blanks, ' ');
      cell += blanks;
      continue;
    }
    const int width = llvm::sys::unicode::columnWidthUTF8(character);
    shown += width < 0 ? "?" : character;
    cell += width < 0 ? 1 : width;
  }
  return shown;
}

} // namespace

size_t displayWidth(StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : size_t(width);
}

StringRef SourceLines::bytesOf(StringRef file, unsigned line) {
  if (file != loadedName) {
    loadedName = file;
    const std::optional<FileId> id = graph.find(file);
    const std::string path =
        id && !graph.file(*id).path.empty() ? graph.file(*id).path : realPath(joinPath(root, file));
    // A finding stands without its excerpt, and the scan reports files that cannot be read.
    if (llvm::errorToBool(snapshot.readInto(path, limits::SourceBytes, content)))
      content.clear();
    normalizeSource(content);
    lines.clear();
    StringRef(content).split(lines, '\n');
  }
  return line >= 1 && line <= lines.size() ? lines[line - 1].rtrim(" \t\r") : StringRef();
}

std::optional<Excerpt> SourceLines::excerpt(StringRef file, unsigned line, unsigned column,
                                            unsigned length) {
  const StringRef bytes = bytesOf(file, line);
  if (bytes.empty())
    return std::nullopt;
  const size_t start = length == 0 || column == 0 ? 0 : column - 1;
  size_t cell = 0;
  Excerpt excerpt;
  excerpt.before = showable(tailOf(bytes.take_front(start), MostBefore), cell);
  excerpt.marked = showable(headOf(bytes.substr(start, length), MostMarked), cell);
  excerpt.after = showable(headOf(bytes.substr(start + length), MostAfter), cell);
  return excerpt;
}

unsigned SourceLines::utf16Column(StringRef file, unsigned line, unsigned column) {
  const size_t offset = std::max(column, 1U) - 1;
  const StringRef before = bytesOf(file, line).take_front(offset);
  size_t units = offset - before.size();
  for (const char byte : toUtf8(before))
    if (!continuesCharacter(byte))
      units += uint8_t(byte) >= 0xF0 ? 2 : 1;
  return unsigned(units) + 1;
}

} // namespace layerlint::report
