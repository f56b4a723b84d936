// One traversal of the AST for all recorders. Each instantiation of Clang's `RecursiveASTVisitor`
// takes long to compile, so there is only one, and it calls virtual functions.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/TypeLoc.h>

namespace layerlint::ast {

/// Is told of each node of the AST, including implicit code and template instantiations.
class AstListener {
public:
  virtual ~AstListener() = default;

  /// Returns whether to visit what is inside the declaration, and then to call `leave`.
  virtual bool enter(const clang::Decl &declaration) = 0;
  virtual void leave(const clang::Decl & /*declaration*/) {}

  virtual void visit(const clang::Stmt & /*statement*/) {}
  virtual void visit(clang::TypeLoc /*type*/) {}
  /// The part of a name before a `::`.
  virtual void visit(clang::NestedNameSpecifierLoc /*qualifier*/) {}
  virtual void visit(const clang::ConceptReference & /*reference*/) {}
};

void walkAst(const clang::ASTContext &context, AstListener &listener);

/// Whether the compiler made the declaration from a template, or from a member of one.
bool isInstantiation(const clang::Decl &declaration);

/// The declaration whose text defines a function, variable or class. For an instantiation, that is
/// the template or partial specialisation that was chosen. Null if the unit has no definition.
const clang::NamedDecl *writtenDefinitionOf(const clang::Decl &declaration);

/// The namespace that has the declaration as a member. Empty for an inline one, or if there is
/// none.
std::string namespaceOf(const clang::Decl &declaration);

/// The qualified name without template arguments, such as "std::vector::push_back". A constructor
/// or destructor has the name of its class.
std::string symbolNameOf(const clang::NamedDecl &declaration);

} // namespace layerlint::ast
