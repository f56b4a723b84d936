#include "workspace/GitStatus.h"

#include "support/InputError.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <future>
#include <map>

namespace layerlint {
namespace {

GitObject objectOf(StringRef mode, StringRef id) {
  using Kind = GitObject::Kind;
  return {llvm::StringSwitch<Kind>(mode)
              .StartsWith("100", Kind::File)
              .Case("120000", Kind::Link)
              .Case("160000", Kind::Submodule)
              .Default(Kind::Absent),
          id.str()};
}

/// Exactly `count` fields that spaces separate. The last is a path, and may hold spaces itself.
SmallVector<StringRef, 11> splitFields(StringRef record, unsigned count) {
  SmallVector<StringRef, 11> fields;
  record.split(fields, ' ', int(count) - 1);
  fields.resize(count);
  return fields;
}

/// Reads one record of `git status --porcelain=v2`.
void addStatusRecord(const Git &git, StringRef record, GitStatus &status) {
  if (record.consume_front("# branch.oid ")) {
    if (record != "(initial)")
      status.head = record;
  } else if (record.consume_front("? ")) {
    if (!record.ends_with("/"))
      status.unstaged.push_back({joinPath(git.top(), record), {}, {GitObject::Kind::File}});
  } else if (record.consume_front("! ")) {
    status.ignored.push_back(joinPath(git.top(), record.rtrim('/')));
  } else if (record.starts_with("u ")) {
    status.unmerged.push_back(joinPath(git.top(), splitFields(record, 11).back()));
  } else if (record.starts_with("1 ")) {
    // "1 XY SUBMODULE HEAD_MODE INDEX_MODE DISK_MODE HEAD_ID INDEX_ID PATH"
    const auto fields = splitFields(record, 9);
    const std::string path = joinPath(git.top(), fields[8]);
    const GitObject inIndex = objectOf(fields[4], fields[7]);
    if (!fields[1].starts_with("."))
      status.staged.push_back({path, objectOf(fields[3], fields[6]), inIndex});
    if (!fields[1].ends_with("."))
      status.unstaged.push_back({path, inIndex, objectOf(fields[5], "")});
  }
}

/// Reads one record of `git ls-files -v --stage`, which is "TAG MODE ID STAGE<tab>PATH". The tag is
/// S for a file outside a sparse checkout, and in lower case for `--assume-unchanged`.
void addIndexRecord(const Git &git, StringRef record, GitStatus &status) {
  const char tag = record.front();
  if (tag != 'S' && !llvm::isLower(tag) && !record.starts_with("H 160000"))
    return;
  const auto [header, path] = record.split('\t');
  const auto fields = splitFields(header, 4);
  status.uncompared.push_back({joinPath(git.top(), path), objectOf(fields[1], fields[2])});
}

/// Where the disk ignores case, git keeps its own spelling of a file that was renamed in case only.
/// The disk's is the one that counts, so two spellings of one file become one change.
void useListedPaths(Changes &changes, const Snapshot &disk) {
  llvm::StringMap<size_t> positions;
  Changes merged;
  for (PathChange &change : changes) {
    change.path = disk.listedPath(change.path);
    const auto [known, isNew] = positions.try_emplace(change.path, merged.size());
    if (isNew) {
      merged.push_back(std::move(change));
      continue;
    }
    for (GitObject PathChange::*side : {&PathChange::before, &PathChange::after})
      if ((change.*side).kind != GitObject::Kind::Absent)
        merged[known->second].*side = change.*side;
  }
  changes = std::move(merged);
}

Expected<Changes> runDiff(const Git &git, Strings arguments) {
  arguments.insert(arguments.begin() + 1, {"-z", "--raw", "--no-abbrev", "--no-renames",
                                           "--no-ext-diff", "--ignore-submodules=none"});
  arguments.emplace_back("--");
  Expected<std::string> output = git.run(std::move(arguments));
  if (!output)
    return output.takeError();

  // Each change is ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and then a record with its path.
  Changes changes;
  const SmallVector<StringRef> records = splitRecords(*output);
  for (size_t i = 0; i + 1 < records.size(); i += 2) {
    const auto fields = splitFields(records[i].drop_front(), 5);
    changes.push_back({joinPath(git.top(), records[i + 1]), objectOf(fields[0], fields[2]),
                       objectOf(fields[1], fields[3])});
  }
  useListedPaths(changes, Snapshot());
  return changes;
}

} // namespace

Expected<GitStatus> readStatus(const Git &git) {
  // A commit hook spends much of its time waiting for git, so both commands run at once.
  auto indexLater =
      std::async(std::launch::async, [&] { return git.run({"ls-files", "-z", "-v", "--stage"}); });
  std::string differences, index;
  ErrorList errors;
  errors.add(
      git.run({"status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames",
               "--untracked-files=all", "--ignored=matching", "--ignore-submodules=dirty"})
          .moveInto(differences));
  errors.add(indexLater.get().moveInto(index));
  if (!errors.empty())
    return errors.take();

  GitStatus status;
  for (const StringRef record : splitRecords(differences))
    addStatusRecord(git, record, status);
  for (const StringRef record : splitRecords(index))
    addIndexRecord(git, record, status);
  const Snapshot disk;
  useListedPaths(status.staged, disk);
  useListedPaths(status.unstaged, disk);
  return status;
}

Expected<std::vector<PathObject>> entriesOutsideCheckout(const Git &git) {
  Expected<std::string> index = git.run({"ls-files", "-z", "-v", "--stage"});
  if (!index)
    return index.takeError();
  GitStatus status;
  for (const StringRef record : splitRecords(*index))
    if (llvm::toUpper(record.front()) == 'S')
      addIndexRecord(git, record, status);
  std::erase_if(status.uncompared, [](const PathObject &entry) {
    return sys::entryAt(entry.path).kind != EntryKind::Absent;
  });
  return std::move(status.uncompared);
}

Expected<Changes> changesBetween(const Git &git, StringRef from, StringRef to) {
  return runDiff(git, {"diff-tree", "-r", from.str(), to.str()});
}

Expected<Changes> changesToIndex(const Git &git, StringRef from) {
  return runDiff(git, {"diff-index", "--cached", from.str()});
}

// `git diff` would answer this too, but it rewrites the index to refresh it.
Expected<Changes> changesToWorkTree(const Git &git, const GitStatus &status, StringRef from) {
  Expected<Changes> changes = changesToIndex(git, from);
  if (!changes)
    return changes;
  std::map<std::string, size_t> positions;
  for (const auto [position, change] : llvm::enumerate(*changes))
    positions[change.path] = position;
  for (const PathChange &change : status.unstaged) {
    if (const auto known = positions.find(change.path); known != positions.end())
      (*changes)[known->second].after = change.after;
    else
      changes->push_back(change);
  }
  for (const std::string &path : status.unmerged)
    if (const auto known = positions.find(path); known != positions.end())
      (*changes)[known->second].after = {GitObject::Kind::File};
  return changes;
}

} // namespace layerlint
