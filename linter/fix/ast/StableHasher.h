#pragma once

#include "fix/ast/Locator.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/DenseMap.h>

namespace layerlint::ast {

/// Hashes types and declarations so that the values can be compared between two parses. They depend
/// neither on addresses, nor on the order of includes, nor on what Clang has instantiated so far.
class StableHasher {
public:
  StableHasher(const clang::ASTContext &context, Locator &locator)
      : context(context), locator(locator) {}

  /// Ignores aliases. All types that depend on a template parameter hash alike.
  uint64_t ofType(clang::QualType type);
  /// Says which entity it is: its scope, name, template arguments and parameter types.
  uint64_t identityOf(const clang::Decl &declaration);
  /// Says what a reference to the entity binds to: its identity, where it is defined if it is, and
  /// its linkage and attributes.
  uint64_t bindingOf(const clang::Decl *declaration);

private:
  /// Hashes the attributes from all declarations of the entity.
  uint64_t ofAttributes(const clang::Decl &declaration);
  uint64_t ofUnqualifiedType(const clang::Type &type);
  uint64_t ofArguments(ArrayRef<clang::TemplateArgument> arguments);
  uint64_t ofName(const clang::NamedDecl &declaration);

  const clang::ASTContext &context;
  Locator &locator;
  llvm::DenseMap<const clang::Type *, uint64_t> types;
  llvm::DenseMap<const clang::Decl *, uint64_t> identities, bindings;
};

/// The template arguments of a specialisation, and none for any other declaration.
ArrayRef<clang::TemplateArgument> templateArgumentsOf(const clang::Decl &declaration);

} // namespace layerlint::ast
