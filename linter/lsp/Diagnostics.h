// Turns what `check` would print into the protocol's diagnostics.
#pragma once

#include "change/Check.h"
#include "lsp/Documents.h"

namespace layerlint::lsp {

/// By real path.
using Diagnostics = std::map<std::string, json::Array>;

/// A finding is shown on its line, and in each open file that reaches that line.
Diagnostics diagnosticsOf(const CheckResult &result, const Documents &documents);

/// An error that names no file is shown on the config.
Diagnostics diagnosticsOf(Error error, StringRef config, const Documents &documents);

/// Empty unless the file breaks the rule by reaching the finding's line. Only an origin has a whole
/// route. For any other file, this is its own line and then the finding's.
Route routeFrom(const IncludeGraph &graph, FileId file, const Finding &finding);

} // namespace layerlint::lsp
