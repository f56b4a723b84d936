#include "fix/edit/SourceLines.h"

#include <llvm/Support/Path.h>

#include <algorithm>

namespace layerlint {
namespace {

struct ExistingInclude {
  unsigned line;
  StringRef header;
};

/// The includes that only blank lines and comments separate from the anchor, in order.
std::vector<ExistingInclude> includesAround(const SourceLines &lines, unsigned anchor) {
  auto isInRun = [&](unsigned line) {
    return line >= 1 && line <= lines.size() &&
           (lines.isBlank(line) || lines.isComment(line) || parseIncludeText(lines[line]));
  };
  unsigned line = anchor;
  while (isInRun(line - 1))
    --line;
  std::vector<ExistingInclude> includes;
  for (; isInRun(line); ++line)
    if (const std::optional<IncludeText> include = parseIncludeText(lines[line]))
      includes.push_back({line, include->header});
  return includes;
}

/// How many leading folders two headers have in common.
size_t sharedFolders(StringRef header, StringRef other) {
  const size_t length = std::ranges::mismatch(header, other).in1 - header.begin();
  return header.take_front(length).count('/');
}

/// The includes that no blank line separates from `includes[index]`.
ArrayRef<ExistingInclude> blockOf(const SourceLines &lines, ArrayRef<ExistingInclude> includes,
                                  size_t index) {
  auto continuesBlock = [&](size_t next) {
    for (unsigned line = includes[next - 1].line; line < includes[next].line; ++line)
      if (lines.isBlank(line))
        return false;
    return true;
  };
  size_t begin = index, end = index + 1;
  while (begin > 0 && continuesBlock(begin))
    --begin;
  while (end < includes.size() && continuesBlock(end))
    ++end;
  return includes.slice(begin, end - begin);
}

} // namespace

unsigned aboveAnnotations(const SourceLines &lines, unsigned line) {
  auto annotatesNextLine = [](StringRef text) {
    return (text.contains("layerlint:") && !text.contains("allow-file")) ||
           text.contains("NOLINTNEXTLINE") || text.contains("cppcheck-suppress ");
  };
  while (lines.isComment(line - 1) && annotatesNextLine(lines[line - 1]))
    --line;
  return line;
}

bool isSortedBefore(StringRef header, StringRef other) {
  return header.drop_back().compare_insensitive(other.drop_back()) < 0;
}

unsigned placeAfter(const SourceLines &lines, unsigned anchor, unsigned lastLine) {
  const StringRef text = lines[anchor];
  const size_t opening = text.rfind("/*");
  bool isInComment = opening != StringRef::npos && !text.take_front(opening).contains("//") &&
                     !text.substr(opening).contains("*/");
  unsigned line = anchor;
  for (; isInComment && line < lines.size(); ++line)
    isInComment = !lines[line + 1].contains("*/");
  return std::min(line + 1, lastLine);
}

unsigned placeInclude(const SourceLines &lines, StringRef fileName, StringRef header,
                      unsigned anchor, unsigned lastLine) {
  std::vector<ExistingInclude> alike = includesAround(lines, anchor);
  std::erase_if(alike, [&](const ExistingInclude &include) {
    return include.header.front() != header.front() ||
           llvm::sys::path::stem(include.header.drop_front().drop_back()) ==
               llvm::sys::path::stem(fileName);
  });
  if (alike.empty() || !parseIncludeText(lines[anchor]))
    return placeAfter(lines, anchor, lastLine);

  const auto neighbour = std::ranges::max_element(alike, {}, [&](const ExistingInclude &include) {
    return std::tuple(sharedFolders(header, include.header),
                      header.contains('.') == include.header.contains('.'),
                      -std::abs(int(include.line) - int(anchor)));
  });
  const ArrayRef<ExistingInclude> block = blockOf(lines, alike, neighbour - alike.begin());
  unsigned line = neighbour->line + 1;
  if (std::ranges::is_sorted(block, isSortedBefore, &ExistingInclude::header)) {
    const auto *next =
        std::ranges::upper_bound(block, header, isSortedBefore, &ExistingInclude::header);
    line = next == block.begin() ? aboveAnnotations(lines, next->line) : (next - 1)->line + 1;
  }
  return line <= lastLine ? line : placeAfter(lines, anchor, lastLine);
}

unsigned placeDeclaration(const SourceLines &lines, unsigned anchor, unsigned lastLine) {
  const std::vector<ExistingInclude> includes = includesAround(lines, anchor);
  const unsigned last = std::max(anchor, includes.empty() ? 0 : includes.back().line);
  const unsigned end = placeAfter(lines, last, UINT_MAX);
  return end <= lastLine ? end : placeAfter(lines, anchor, lastLine);
}

} // namespace layerlint
