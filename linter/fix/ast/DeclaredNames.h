#pragma once

#include "fix/ast/Locator.h"

#include <clang/AST/ASTContext.h>

namespace layerlint::ast {

/// Appends the names that are declared at namespace scope, and the members of the project's
/// classes. Then drops each `Guessed` name that is known to be declared by compiled code.
void recordDeclaredNames(const clang::ASTContext &context, Locator &locator,
                         std::vector<DeclaredName> &names);

} // namespace layerlint::ast
