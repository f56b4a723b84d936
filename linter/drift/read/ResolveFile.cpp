#include "drift/read/ResolveFile.h"

#include "support/Words.h"

namespace layerlint {

Expected<std::string> resolveFile(const Workspace &workspace, const LocatedText &named,
                                  StringRef noun) {
  std::string path = workspace.resolve(named.text);
  if (workspace.snapshot().kindOf(path) != EntryKind::File)
    return errorAt(named.location, "the " + noun + " " + inQuotes(named.text) + " is not a file",
                   "correct the path, which starts at the project's root");
  return path;
}

} // namespace layerlint
