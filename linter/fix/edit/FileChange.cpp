#include "fix/edit/FileChange.h"

#include "support/AtomicFile.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Words.h"
#include "workspace/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace layerlint {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef NothingWritten = "no file was changed";

/// Says why the file is not as it was when the change was planned. Empty if it is.
std::string conflictOf(const FileChange &change) {
  std::string now;
  if (Error error = Snapshot().readInto(change.path, limits::SourceBytes, now))
    return causeOf(std::move(error));
  return now != change.before ? "has changed since it was read" : obstacleToWriting(change.path);
}

/// Puts back the old content, and returns the help for the error that made this necessary.
std::string undo(ArrayRef<FileChange> written) {
  Strings stillChanged;
  for (const FileChange &change : written) {
    Expected<PendingFile> original = PendingFile::create(change.path, change.before);
    if (llvm::errorToBool(original ? original->commit() : original.takeError()))
      stillChanged.push_back(change.path);
  }
  return stillChanged.empty() ? NothingWritten.str()
                              : "only these files were changed: " + listed(stillChanged);
}

constexpr size_t ContextLines = 3;

/// A line of the diff. `sign` is '-', '+' or a space.
struct DiffLine {
  char sign;
  StringRef text;
};

/// As git does, this ends a line only at LF, and keeps the line end.
std::vector<StringRef> splitAfterNewlines(StringRef text) {
  std::vector<StringRef> lines;
  for (; !text.empty(); text = text.drop_front(lines.back().size()))
    lines.push_back(text.take_front(std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

/// The fewest lines to skip on each side so that both go on with the same line, or both end.
std::pair<size_t, size_t> linesToSkip(ArrayRef<StringRef> before, ArrayRef<StringRef> after) {
  for (size_t total = 0; total + 1 < before.size() + after.size(); ++total)
    for (size_t removed = total < after.size() ? 0 : total - after.size() + 1;
         removed <= total && removed < before.size(); ++removed)
      if (before[removed] == after[total - removed])
        return {removed, total - removed};
  return {before.size(), after.size()};
}

/// This greedy matching is always correct, and is minimal for edits of a few separate lines.
std::vector<DiffLine> matchLines(ArrayRef<StringRef> before, ArrayRef<StringRef> after) {
  std::vector<DiffLine> diff;
  auto take = [&](ArrayRef<StringRef> &lines, size_t count, char sign) {
    for (const StringRef line : lines.take_front(count))
      diff.push_back({sign, line});
    lines = lines.drop_front(count);
  };
  while (!before.empty() || !after.empty()) {
    const auto [removed, added] = linesToSkip(before, after);
    take(before, removed, '-');
    take(after, added, '+');
    if (!before.empty()) {
      take(before, 1, ' ');
      after = after.drop_front();
    }
  }
  return diff;
}

/// git ends a name that has a space with a tab, and quotes one with special characters as C does.
std::string headerName(const Twine &prefixedName) {
  const std::string name = prefixedName.str();
  if (llvm::none_of(name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }))
    return StringRef(name).contains(' ') ? name + "\t" : name;
  std::string quoted;
  llvm::raw_string_ostream(quoted).write_escaped(name);
  return "\"" + quoted + "\"";
}

/// The range of a hunk on the side that lacks the lines marked with `otherSign`.
std::string rangeOf(ArrayRef<DiffLine> earlier, ArrayRef<DiffLine> hunk, char otherSign) {
  auto isOnSide = [&](const DiffLine &line) { return line.sign != otherSign; };
  const size_t count = llvm::count_if(hunk, isOnSide);
  return llvm::formatv("{0},{1}", llvm::count_if(earlier, isOnSide) + (count > 0 ? 1 : 0), count);
}

} // namespace

std::string obstacleToWriting(StringRef path) {
  fs::file_status status;
  if (const std::error_code code = fs::status(path, status))
    return "cannot be read: " + code.message();
  // The permission bits count too, because root may write to any file.
  if ((status.permissions() & fs::all_write) == 0 || !fs::can_write(path))
    return "is read-only";
  return status.getLinkCount() > 1 ? "has several hard links, which writing would separate" : "";
}

Error writeAllOrNone(ArrayRef<FileChange> changes) {
  std::vector<PendingFile> pending;
  for (const FileChange &change : changes) {
    Expected<PendingFile> file = PendingFile::create(change.path, change.after);
    if (!file)
      return errorAt({change.path}, causeOf(file.takeError()), NothingWritten);
    pending.push_back(std::move(*file));
  }
  for (const FileChange &change : changes)
    if (const std::string conflict = conflictOf(change); !conflict.empty())
      return errorAt({change.path}, conflict, NothingWritten);

  for (const auto [index, file] : llvm::enumerate(pending))
    if (Error error = file.commit())
      return errorAt({changes[index].path}, causeOf(std::move(error)),
                     undo(changes.take_front(index)));
  return Error::success();
}

std::string unifiedDiff(StringRef name, StringRef before, StringRef after) {
  if (before == after)
    return "";
  const std::vector<DiffLine> lines =
      matchLines(splitAfterNewlines(before), splitAfterNewlines(after));
  std::string text = "--- " + headerName("a/" + name) + "\n+++ " + headerName("b/" + name) + "\n";
  for (size_t first = 0; first < lines.size(); ++first) {
    if (lines[first].sign == ' ')
      continue;
    size_t last = first;
    for (size_t next = first; next < lines.size() && next <= last + 2 * ContextLines + 1; ++next)
      if (lines[next].sign != ' ')
        last = next;

    const ArrayRef<DiffLine> earlier =
        ArrayRef(lines).take_front(first - std::min(first, ContextLines));
    const ArrayRef<DiffLine> hunk =
        ArrayRef(lines).take_front(last + 1 + ContextLines).drop_front(earlier.size());
    text += "@@ -" + rangeOf(earlier, hunk, '+') + " +" + rangeOf(earlier, hunk, '-') + " @@\n";
    for (const auto &[sign, line] : hunk)
      text +=
          (Twine(sign) + line + (line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n"))
              .str();
    first = last;
  }
  return text;
}

} // namespace layerlint
