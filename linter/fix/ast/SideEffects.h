#pragma once

#include "fix/ast/StableHasher.h"

namespace layerlint::ast {

/// Describes how a declaration affects the program even if no code refers to it, if it does.
std::optional<SideEffect> sideEffectOf(const clang::Decl &declaration, clang::ASTContext &context,
                                       Locator &locator, StableHasher &hasher);

} // namespace layerlint::ast
