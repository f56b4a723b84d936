#include "fix/ast/Recorders.h"

#include "fix/ast/AstWalker.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

namespace layerlint::ast {
namespace {

/// Whether the variable is like `const std::string Name = "x"`. Its constructor runs at start-up,
/// but only code that names the variable can tell.
bool isStringConstant(const clang::VarDecl &variable) {
  const clang::CXXRecordDecl *type = variable.getType()->getAsCXXRecordDecl();
  if (type == nullptr || symbolNameOf(*type) != "std::basic_string" ||
      (variable.isExternallyVisible() && !variable.isInline()) || !variable.hasInit())
    return false;
  const clang::Expr *value = variable.getInit()->IgnoreUnlessSpelledInSource();
  if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(value);
      construction != nullptr && construction->getNumArgs() > 0)
    return llvm::all_of(construction->arguments(), [](const clang::Expr *argument) {
      return argument->isDefaultArgument() ||
             llvm::isa<clang::StringLiteral>(argument->IgnoreImplicit());
    });
  return llvm::isa<clang::StringLiteral>(value);
}

bool isWithinStd(const clang::Decl &declaration) {
  const clang::DeclContext *scope = declaration.getDeclContext();
  while (scope != nullptr && !scope->isStdNamespace())
    scope = scope->getParent();
  return scope != nullptr;
}

bool hasSideEffect(const clang::Decl &declaration, clang::ASTContext &context) {
  if (declaration.isTemplated() || declaration.isInvalidDecl())
    return false;
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    // Even as an inline function, a program's own `operator new` replaces the library's.
    const bool replacesAllocator = function->isThisDeclarationADefinition() &&
                                   function->isReplaceableGlobalAllocationFunction();
    return replacesAllocator || context.DeclMustBeEmitted(function);
  }
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    return variable->isFileVarDecl() && !isStringConstant(*variable) &&
           (context.DeclMustBeEmitted(variable) ||
            (variable->hasAttr<clang::SectionAttr>() && variable->hasInit()));
  return llvm::isa<clang::FileScopeAsmDecl>(declaration);
}

} // namespace

std::optional<SideEffect> sideEffectOf(const clang::Decl &declaration, clang::ASTContext &context,
                                       Locator &locator, StableHasher &hasher) {
  // The standard library's own objects, such as the one in <iostream> that sets up `std::cout`,
  // serve only the code that includes their header.
  if (isWithinStd(declaration) && !locator.isInProject(declaration.getLocation()))
    return std::nullopt;
  if (!hasSideEffect(declaration, context))
    return std::nullopt;

  const auto *named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
  const bool runsCode = variable != nullptr
                            ? !variable->hasConstantInitialization() && variable->hasInit()
                            : declaration.hasAttr<clang::ConstructorAttr>();
  return SideEffect{
      llvm::hash_combine(hasher.identityOf(declaration), locator.hashOf(declaration.getLocation())),
      named != nullptr ? symbolNameOf(*named) : "asm",
      locator.positionOf(declaration.getLocation()), runsCode && !isInstantiation(declaration)};
}

} // namespace layerlint::ast
