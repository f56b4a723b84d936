#include "fix/edit/FileChange.h"

#include "support/AtomicFile.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"
#include "workspace/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <set>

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
std::string undo(ArrayRef<const FileChange *> written) {
  std::set<std::string> stillChanged;
  for (const FileChange *change : llvm::reverse(written))
    if (llvm::errorToBool(writeAtomically(change->path, change->before)))
      stillChanged.insert(change->path);
  return stillChanged.empty() ? NothingWritten.str()
                              : "only these files were changed: " +
                                    listed(Strings(stillChanged.begin(), stillChanged.end()));
}

/// Removes the temporary file that a run which was killed may have left.
void removeLeftovers(StringRef folder) {
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    if (StringRef name = baseName(entry->path()); name.consume_front(".layerlint-") &&
                                                  name.size() == 8 &&
                                                  llvm::all_of(name, llvm::isHexDigit))
      std::ignore = fs::remove(entry->path());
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

/// Myers' algorithm, which finds the fewest changes in time proportional to their number.
std::vector<DiffLine> matchLines(ArrayRef<StringRef> before, ArrayRef<StringRef> after) {
  // `ends[d][r]` is how far into `before` one gets with `d` changes, of which `r` are removals.
  std::vector<std::vector<size_t>> ends;
  auto endsInRemoval = [&](size_t d, size_t r) {
    return r == d || (r > 0 && ends[d - 1][r - 1] >= ends[d - 1][r]);
  };
  auto startOf = [&](size_t d, size_t r) -> size_t {
    return d == 0 ? 0 : endsInRemoval(d, r) ? ends[d - 1][r - 1] + 1 : ends[d - 1][r];
  };
  size_t changes = 0, removals = 0;
  for (ends.emplace_back();; ++removals) {
    if (removals > changes) {
      ends.emplace_back();
      ++changes;
      removals = 0;
    }
    size_t old = startOf(changes, removals), now = old + changes - 2 * removals;
    for (; old < before.size() && now < after.size() && before[old] == after[now]; ++now)
      ++old;
    ends[changes].push_back(old);
    if (old == before.size() && now == after.size())
      break;
  }
  std::vector<DiffLine> diff;
  for (;; --changes) {
    const size_t start = startOf(changes, removals);
    for (size_t old = ends[changes][removals]; old > start; --old)
      diff.push_back({' ', before[old - 1]});
    if (changes == 0)
      return {diff.rbegin(), diff.rend()};
    const bool isRemoval = endsInRemoval(changes, removals);
    diff.push_back(isRemoval ? DiffLine{'-', before[start - 1]}
                             : DiffLine{'+', after[start + changes - 2 * removals - 1]});
    removals -= isRemoval ? 1 : 0;
  }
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

void mergeChanges(std::vector<FileChange> &changes) {
  std::ranges::stable_sort(changes, {}, &FileChange::path);
  for (FileChange &change : std::exchange(changes, {})) {
    if (!changes.empty() && changes.back().path == change.path)
      changes.back().after = std::move(change.after);
    else
      changes.push_back(std::move(change));
  }
  std::erase_if(changes, [](const FileChange &change) { return change.before == change.after; });
}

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
  std::set<StringRef> folders;
  for (const FileChange &change : changes) {
    if (const std::string conflict = conflictOf(change); !conflict.empty())
      return errorAt({change.path}, conflict, NothingWritten);
    folders.insert(folderOf(change.path));
  }
  llvm::for_each(folders, removeLeftovers);

  std::vector<const FileChange *> written;
  for (const bool isAdding : {true, false}) {
    for (const FileChange &change : changes) {
      const bool gains = !change.withAdditions.empty();
      if (isAdding ? !gains : gains && change.after == change.withAdditions)
        continue;
      if (Error error =
              writeAtomically(change.path, isAdding ? change.withAdditions : change.after))
        return errorAt({change.path}, causeOf(std::move(error)), undo(written));
      written.push_back(&change);
    }
  }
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
