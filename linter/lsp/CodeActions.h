#pragma once

#include "lsp/Documents.h"

namespace layerlint::lsp {

/// Adds the quick fixes for a finding in `document`: its repair if it is about style, and a waiver.
void addCodeActions(const Finding &finding, const Document &document, const IncludeGraph &graph,
                    json::Array &actions);

} // namespace layerlint::lsp
