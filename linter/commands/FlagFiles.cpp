#include "commands/FlagFiles.h"

#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {

Expected<FlagSet> readFlagFile(const Snapshot &snapshot, StringRef path) {
  FlagSet set{.folder = snapshot.realPath(folderOf(path)), .file = snapshot.realPath(path)};
  Expected<StringRef> bytes = snapshot.read(set.file, limits::ResponseFileBytes);
  if (!bytes)
    return bytes.takeError();
  std::string text = bytes->str();
  normalizeSource(text);
  for (const StringRef line : llvm::split(text, '\n'))
    if (!line.trim().empty())
      set.flags.push_back(line.trim().str());
  return set;
}

Expected<const FlagSet *> NearestFlagFile::find(const FlagSet &outer, StringRef source) {
  if (outer.file.empty())
    return &outer;
  for (StringRef folder = folderOf(source); !pathBelow(outer.folder, folder).value_or("").empty();
       folder = folderOf(folder)) {
    auto [known, isNew] = byFolder.try_emplace(folder);
    std::optional<FlagSet> &set = known->second;
    if (const std::string path = joinPath(folder, FlagFileName);
        isNew && snapshot.kindOf(path) == EntryKind::File) {
      Expected<FlagSet> read = readFlagFile(snapshot, path);
      if (!read)
        return read.takeError();
      set = std::move(*read);
    }
    if (set)
      return &*set;
  }
  return &outer;
}

} // namespace layerlint
