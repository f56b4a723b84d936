#pragma once

#include "fix/ast/Locator.h"

#include <clang/AST/ASTContext.h>

namespace layerlint::ast {

/// Hashes the meaning of every definition and template instantiation, and lists the declarations
/// that have side effects.
void recordFingerprint(clang::ASTContext &context, Locator &locator, Fingerprint &fingerprint);

} // namespace layerlint::ast
