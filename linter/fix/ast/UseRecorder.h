#pragma once

#include "fix/ast/Locator.h"

#include <clang/AST/ASTContext.h>

namespace layerlint::ast {

/// Adds to `result.uses` what each project file needs of other files, going by the code as it is
/// written. What only a template's instantiation needs is left to the fingerprint.
void recordUses(const clang::ASTContext &context, Locator &locator, ParseResult &result);

} // namespace layerlint::ast
