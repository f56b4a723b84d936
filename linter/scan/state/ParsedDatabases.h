// The compile databases, reduced to what the planner needs. Nothing in them depends on the sources
// or on the config's patterns, so the cache can keep them while those change.
#pragma once

#include "commands/CommandParser.h"
#include "workspace/FileTable.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// One entry of a compile database.
struct ParsedEntry {
  /// The absolute path of the source, which need not exist.
  std::string source;
  std::string folder;
  std::string output;
  /// An index into `ParsedDatabases::options`. `NoId` if the entry is to be skipped or has an
  /// error.
  uint32_t options = NoId;
  /// Why the command cannot be read. Usually empty.
  std::string error;
  /// The source in the table of files, once it was found there by a path without symlinks.
  NodeId node = NoId;
};

struct ParsedDatabase {
  std::string path;
  /// Never empty.
  std::vector<ParsedEntry> entries;
};

struct ParsedDatabases {
  std::vector<ParsedDatabase> databases;
  /// The distinct options of all entries.
  std::vector<CompileOptions> options;
  /// The paths and flag edits that the databases were parsed with. Empty if they are out of date.
  std::string settings;
};

/// Reads the databases at `paths`, and reports the errors of all of them.
Expected<ParsedDatabases> parseDatabases(const Workspace &workspace, ArrayRef<std::string> paths,
                                         const FlagEdits &edits);

} // namespace layerlint
