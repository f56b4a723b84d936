#pragma once

#include "fix/ast/Locator.h"

#include <clang/AST/Decl.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/ADT/DenseSet.h>

namespace layerlint::ast {

/// Turns references to declarations into `Use` records, one for each file and declaration. It finds
/// every file that could provide the declaration, and leaves out what a file provides for itself.
/// A null declaration is ignored.
class UseList {
public:
  UseList(Locator &locator, std::vector<Use> &uses) : locator(locator), uses(uses) {}

  /// Any declaration of the entity will do.
  void addDeclaration(const clang::NamedDecl *declaration, clang::SourceLocation at);
  /// The class must be complete.
  void addDefinition(const clang::RecordDecl *record, clang::SourceLocation at);
  /// Code refers to a function or variable, so it needs a declaration. It also needs the definition
  /// if no other translation unit can supply it, as for an inline function.
  void addReference(const clang::NamedDecl *declaration, clang::SourceLocation at);

private:
  bool isNew(const clang::Decl *declaration, bool isDefinition, clang::SourceLocation at);
  void add(const clang::NamedDecl &declaration, clang::SourceLocation at, Use use);
  std::optional<ForwardDeclaration> forwardDeclarationOf(const clang::NamedDecl &declaration);

  Locator &locator;
  std::vector<Use> &uses;
  llvm::DenseSet<std::tuple<FileId, const clang::Decl *, unsigned>> seen;
  clang::tooling::stdlib::Recognizer standardSymbolOf;
};

} // namespace layerlint::ast
