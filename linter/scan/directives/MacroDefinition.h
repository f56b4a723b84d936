// Checks a `#define` for the two things that the fast engine has to know without asking Clang:
// whether it defines a macro at all, and whether that macro may run a pragma.
#pragma once

#include "scan/directives/DirectiveParser.h"

namespace layerlint {

/// Sets `parsed.fallbackReason` unless Clang is sure to accept the definition, since Clang ignores
/// one that it rejects. Also notes the pragmas in its body. `afterName` is a part of `line.text`.
void checkMacroDefinition(const LogicalLine &line, StringRef afterName, ParsedDirective &parsed);

} // namespace layerlint
