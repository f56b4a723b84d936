// The quick fixes of a finding: the repair of its style, and a waiver.
#pragma once

#include "lsp/Documents.h"

namespace layerlint::lsp {

/// Nothing unless the finding is one of style that can be repaired.
std::optional<json::Object> repairAction(const Finding &finding, const Document &document);

/// Waives a rule on the include at a 1-based line, or with a line of 0 in the whole file. Nothing
/// if that waiver is there already, and only lacks its reason.
std::optional<json::Object> waiverAction(StringRef rule, unsigned line, const Document &document);

} // namespace layerlint::lsp
