#pragma once

#include "ast/Locator.h"

#include <clang/AST/ASTContext.h>

namespace layerlint::ast {

/// Appends what each project file needs of other files, going by the code as it is written. What
/// only a template's instantiation needs is left to the fingerprint.
void recordUses(const clang::ASTContext &context, Locator &locator, std::vector<Use> &uses);

} // namespace layerlint::ast
