// Turns what `check` would print into the protocol's diagnostics.
#pragma once

#include "change/Check.h"
#include "lsp/Documents.h"

namespace layerlint::lsp {

/// Plain data, since each edit makes and compares all of them, and sends few.
struct Diagnostic {
  struct Step {
    std::string uri;
    Range range;
    std::string message;

    bool operator==(const Step &) const = default;
  };

  Range range;
  std::string message;
  /// Empty for an error in the config or the build.
  std::string rule;
  bool isWarning = false;
  std::vector<Step> route;

  bool operator==(const Diagnostic &) const = default;
};

json::Value toJSON(const Diagnostic &diagnostic);

/// By real path.
using Diagnostics = std::map<std::string, std::vector<Diagnostic>>;

/// A finding is shown on its line, and in each open file that reaches that line.
Diagnostics diagnosticsOf(const CheckResult &result, const Documents &documents);

/// An error that names no file is shown on the config.
Diagnostics diagnosticsOf(Error error, StringRef config, const Documents &documents);

/// Empty unless the file breaks the rule by reaching the finding's line. Only an origin has a whole
/// route. For any other file, this is its own line and then the finding's.
Route routeFrom(const IncludeGraph &graph, FileId file, const Finding &finding);

} // namespace layerlint::lsp
