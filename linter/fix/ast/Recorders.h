// The recorders that copy what Clang's preprocessor and AST know into a `ParseResult`.
#pragma once

#include "fix/ast/Locator.h"
#include "fix/ast/StableHasher.h"
#include "fix/ast/TokenRecorder.h"
#include "support/Basics.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>

namespace layerlint::ast {

/// Adds the callbacks that record inclusions and pragmas, and that tell `tokens` which file is
/// being read. With `recordsUses` they also record the uses and names of macros.
void recordPreprocessor(clang::Preprocessor &preprocessor, Locator &locator, TokenRecorder &tokens,
                        bool recordsUses, ParseResult &result);

/// Adds to `result.uses` what each project file needs of other files, going by the code as it is
/// written. What only a template's instantiation needs is left to the fingerprint.
void recordUses(const clang::ASTContext &context, Locator &locator, ParseResult &result);

/// Appends the names that are declared at namespace scope, and the members of the project's
/// classes.
void recordDeclaredNames(const clang::ASTContext &context, Locator &locator, ParseResult &result);

/// Hashes the meaning of every definition and template instantiation, and lists the declarations
/// that have side effects.
void recordFingerprint(clang::ASTContext &context, Locator &locator, Fingerprint &fingerprint);

/// Describes how a declaration affects the program even if no code refers to it, if it does.
std::optional<SideEffect> sideEffectOf(const clang::Decl &declaration, clang::ASTContext &context,
                                       Locator &locator, StableHasher &hasher);

/// The headers with their brackets, the preferred one first. Empty if the symbol is not standard.
inline SmallVector<StringRef, 1>
standardHeadersOf(const std::optional<clang::tooling::stdlib::Symbol> &symbol) {
  SmallVector<StringRef, 1> names;
  if (symbol)
    for (const clang::tooling::stdlib::Header header : symbol->headers())
      names.push_back(header.name());
  return names;
}

} // namespace layerlint::ast
