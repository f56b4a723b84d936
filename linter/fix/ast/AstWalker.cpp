#include "fix/ast/AstWalker.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace layerlint::ast {
namespace {

using llvm::dyn_cast;

// Clang chooses the names of these functions, and calls them without virtual dispatch.
// NOLINTBEGIN(readability-identifier-naming)
class ForwardingVisitor : public clang::RecursiveASTVisitor<ForwardingVisitor> {
public:
  explicit ForwardingVisitor(AstListener &listener) : listener(listener) {}

  static bool shouldVisitTemplateInstantiations() { return true; }
  static bool shouldVisitImplicitCode() { return true; }
  static bool shouldWalkTypesOfTypeLocs() { return false; }

  bool TraverseDecl(clang::Decl *declaration) {
    if (declaration != nullptr && listener.enter(*declaration)) {
      RecursiveASTVisitor::TraverseDecl(declaration);
      listener.leave(*declaration);
    }
    return true;
  }

  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc qualifier) {
    if (qualifier)
      listener.visit(qualifier);
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

  bool VisitStmt(clang::Stmt *statement) {
    listener.visit(*statement);
    return true;
  }

  bool VisitTypeLoc(clang::TypeLoc type) {
    listener.visit(type);
    return true;
  }

  bool VisitConceptReference(clang::ConceptReference *reference) {
    listener.visit(*reference);
    return true;
  }

private:
  AstListener &listener;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

void walkAst(const clang::ASTContext &context, AstListener &listener) {
  ForwardingVisitor visitor(listener);
  for (clang::Decl *declaration : context.getTranslationUnitDecl()->decls())
    // The class of a lambda is visited with the expression that it belongs to.
    if (const auto *record = dyn_cast<clang::CXXRecordDecl>(declaration);
        record == nullptr || !record->isLambda())
      visitor.TraverseDecl(declaration);
}

bool isInstantiation(const clang::Decl &declaration) {
  if (const auto *function = dyn_cast<clang::FunctionDecl>(&declaration))
    return function->isTemplateInstantiation();
  if (const auto *variable = dyn_cast<clang::VarDecl>(&declaration))
    return clang::isTemplateInstantiation(variable->getTemplateSpecializationKind()) ||
           (llvm::isa<clang::VarTemplateSpecializationDecl>(variable) &&
            variable->getTemplateSpecializationKind() == clang::TSK_Undeclared);
  if (const auto *record = dyn_cast<clang::CXXRecordDecl>(&declaration))
    return clang::isTemplateInstantiation(record->getTemplateSpecializationKind()) ||
           (llvm::isa<clang::ClassTemplateSpecializationDecl>(record) &&
            record->getTemplateSpecializationKind() == clang::TSK_Undeclared);
  return false;
}

const clang::NamedDecl *writtenDefinitionOf(const clang::Decl &declaration) {
  if (const auto *function = dyn_cast<clang::FunctionDecl>(&declaration)) {
    const clang::FunctionDecl *pattern = function->getTemplateInstantiationPattern();
    return (pattern != nullptr ? pattern : function)->getDefinition();
  }
  if (const auto *variable = dyn_cast<clang::VarDecl>(&declaration)) {
    const clang::VarDecl *pattern = variable->getTemplateInstantiationPattern();
    return (pattern != nullptr ? pattern : variable)->getDefinition();
  }
  if (const auto *record = dyn_cast<clang::CXXRecordDecl>(&declaration))
    if (const clang::CXXRecordDecl *pattern = record->getTemplateInstantiationPattern())
      return pattern->getDefinition();
  const auto *tag = dyn_cast<clang::TagDecl>(&declaration);
  return tag != nullptr ? tag->getDefinition() : nullptr;
}

std::string namespaceOf(const clang::Decl &declaration) {
  const auto *space =
      dyn_cast<clang::NamespaceDecl>(declaration.getDeclContext()->getRedeclContext());
  return space != nullptr && !space->isInline() ? space->getName().str() : "";
}

std::string symbolNameOf(const clang::NamedDecl &declaration) {
  const clang::DeclContext *parent = declaration.getDeclContext();
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(declaration))
    return symbolNameOf(*llvm::cast<clang::NamedDecl>(parent));
  std::string name = declaration.getNameAsString();
  if (const auto *tag = dyn_cast<clang::TagDecl>(&declaration); tag != nullptr && name.empty())
    if (const clang::TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl())
      name = alias->getNameAsString();

  for (; parent != nullptr; parent = parent->getParent()) {
    const auto *scope = dyn_cast<clang::NamedDecl>(parent);
    // Libraries put their version in an inline namespace, which users do not write.
    const bool isHidden =
        parent->isTransparentContext() || (parent->isInlineNamespace() && parent->isStdNamespace());
    if (scope != nullptr && !isHidden) {
      const std::string scopeName = symbolNameOf(*scope);
      if (!scopeName.empty())
        return name.empty() ? scopeName : scopeName + "::" + name;
    }
  }
  return name;
}

} // namespace layerlint::ast
