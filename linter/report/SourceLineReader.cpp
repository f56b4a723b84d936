#include "report/SourceLineReader.h"

#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace layerlint::report {
namespace {

constexpr size_t MaxBytesBefore = 60, MaxBytesMarked = 160, MaxBytesAfter = 80;
constexpr size_t TabWidth = 4;

bool isContinuationByte(char byte) { return (uint8_t(byte) & 0xC0) == 0x80; }

std::string truncateEnd(StringRef bytes, size_t maxBytes) {
  if (bytes.size() <= maxBytes)
    return bytes.str();
  for (int tries = 0; tries < 3 && isContinuationByte(bytes[maxBytes]); ++tries)
    --maxBytes;
  return bytes.take_front(maxBytes).str() + "...";
}

std::string truncateStart(StringRef bytes, size_t maxBytes) {
  if (bytes.size() <= maxBytes)
    return bytes.str();
  for (int tries = 0; tries < 3 && isContinuationByte(bytes[bytes.size() - maxBytes]); ++tries)
    --maxBytes;
  return "..." + bytes.take_back(maxBytes).str();
}

/// Expands tabs and replaces unprintable characters. Advances `displayColumn`, the terminal column
/// where the text starts, to where it ends.
std::string toDisplayText(StringRef bytes, size_t &displayColumn) {
  const std::string text = toUtf8(bytes);
  std::string shown;
  for (StringRef rest = text; !rest.empty();) {
    const StringRef character = rest.take_front(llvm::getNumBytesForUTF8(rest.front()));
    rest = rest.drop_front(character.size());
    if (character == "\t") {
      const size_t blanks = TabWidth - displayColumn % TabWidth;
      shown.append(blanks, ' ');
      displayColumn += blanks;
      continue;
    }
    const int width = llvm::sys::unicode::columnWidthUTF8(character);
    shown += width < 0 ? "?" : character;
    displayColumn += width < 0 ? 1 : width;
  }
  return shown;
}

} // namespace

size_t displayWidth(StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : size_t(width);
}

StringRef SourceLineReader::readLine(StringRef file, unsigned line) {
  if (file != loadedName) {
    loadedName = file;
    const std::optional<FileId> id = graph.find(file);
    const std::string path = id && !graph.file(*id).path.empty()
                                 ? graph.file(*id).path
                                 : snapshot.realPath(joinPath(root, file));
    // The error is dropped: the scan reports unreadable files, and a finding needs no excerpt.
    content = llvm::expectedToOptional(snapshot.read(path, limits::SourceBytes)).value_or("");
    normalizeSource(content);
    lines.clear();
    StringRef(content).split(lines, '\n');
  }
  return line >= 1 && line <= lines.size() ? lines[line - 1].rtrim(" \t\r") : StringRef();
}

std::optional<SourceExcerpt> SourceLineReader::excerpt(StringRef file, unsigned line,
                                                       unsigned column, unsigned length) {
  const StringRef bytes = readLine(file, line);
  if (bytes.empty())
    return std::nullopt;
  const size_t start = length == 0 || column == 0 ? 0 : column - 1;
  size_t displayColumn = 0;
  SourceExcerpt excerpt;
  excerpt.before =
      toDisplayText(truncateStart(bytes.take_front(start), MaxBytesBefore), displayColumn);
  excerpt.marked =
      toDisplayText(truncateEnd(bytes.substr(start, length), MaxBytesMarked), displayColumn);
  excerpt.after =
      toDisplayText(truncateEnd(bytes.substr(start + length), MaxBytesAfter), displayColumn);
  return excerpt;
}

unsigned SourceLineReader::utf16Column(StringRef file, unsigned line, unsigned column) {
  const size_t offset = std::max(column, 1U) - 1;
  const StringRef before = readLine(file, line).take_front(offset);
  size_t units = offset - before.size();
  for (const char byte : toUtf8(before))
    if (!isContinuationByte(byte))
      units += uint8_t(byte) >= 0xF0 ? 2 : 1;
  return unsigned(units) + 1;
}

} // namespace layerlint::report
