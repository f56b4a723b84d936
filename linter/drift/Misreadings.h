// Where Doxygen's own preprocessor reads a source file otherwise than a compiler does. These look
// at the file's text, so they are asked only about what would else be a finding.
#pragma once

#include "drift/Catalog.h"

namespace layerlint {

/// Why Doxygen may not have seen the line, as a clause; empty if it has.
StringRef whyOverlooked(const Catalog &catalog, const Edge &edge);

/// Why Doxygen may see an include of `header` where the code has none; empty if it cannot.
StringRef whyImagined(const DriftRequest &request, FileId includer, StringRef header);

} // namespace layerlint
