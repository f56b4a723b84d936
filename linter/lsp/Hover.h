#pragma once

#include "scan/Scan.h"

namespace layerlint::lsp {

/// Markdown that gives the file which an include names, and what the line costs the build.
/// `scanned` must list its reads.
std::string hoverText(const ScanResult &scanned, StringRef file, unsigned line, unsigned jobs);

} // namespace layerlint::lsp
