// Keeps the parsed compile databases from one run to the next, so that a run after an edit to a
// source parses no JSON and no command line.
#pragma once

#include "scan/state/ParsedDatabases.h"
#include "scan/state/ScanOptions.h"

namespace layerlint {

/// `parseDatabases`, through the cache. The cached result is used while `extra_flags`,
/// `remove_flags` and `PATH` are the same, and so is every path that parsing looked at: the
/// databases, response files, forced includes and compilers. `edits` must be made from `options`.
Expected<ParsedDatabases> parseDatabasesCached(const Workspace &workspace,
                                               ArrayRef<std::string> paths, const FlagEdits &edits,
                                               const ScanOptions &options);

} // namespace layerlint
