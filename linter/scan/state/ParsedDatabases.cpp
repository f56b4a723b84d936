#include "scan/state/ParsedDatabases.h"

#include <llvm/ADT/DenseMap.h>

namespace layerlint {

Expected<ParsedDatabases> parseDatabases(const Workspace &workspace, ArrayRef<std::string> paths,
                                         const FlagEdits &edits) {
  ParsedDatabases parsed;
  ErrorList errors;
  CommandParser parser(workspace, edits);
  llvm::DenseMap<const CompileOptions *, uint32_t> indices{{nullptr, NoId}};
  for (const std::string &path : paths) {
    std::vector<DatabaseEntry> entries;
    errors.add(readCompileDatabase(workspace.snapshot(), path).moveInto(entries));
    for (const DatabaseEntry &entry : entries)
      parser.recordPrecompiledHeader(entry);

    ParsedDatabase &database = parsed.databases.emplace_back(ParsedDatabase{path});
    database.entries.reserve(entries.size());
    for (const DatabaseEntry &entry : entries) {
      ParsedEntry &result = database.entries.emplace_back(
          ParsedEntry{parser.sourceOf(entry), entry.folder, entry.output});
      Expected<const CompileOptions *> options = parser.parse(entry);
      if (!options) {
        result.error = causeOf(options.takeError());
        continue;
      }
      const auto [index, added] = indices.try_emplace(*options, parsed.options.size());
      if (added)
        parsed.options.push_back(**options);
      result.options = index->second;
    }
  }
  if (!errors.empty())
    return errors.take();
  return parsed;
}

} // namespace layerlint
