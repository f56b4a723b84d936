#include "fix/ast/Recorders.h"

#include "fix/ast/AstWalker.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>

namespace layerlint::ast {
namespace {

class NameCollector {
public:
  NameCollector(Locator &locator, ParseResult &result) : locator(locator), result(result) {}

  void collect(const clang::DeclContext &scope, bool isInStd) {
    for (const clang::Decl *declaration : scope.decls()) {
      if (declaration->isImplicit())
        continue;
      if (const auto *generic = llvm::dyn_cast<clang::TemplateDecl>(declaration))
        if (generic->getTemplatedDecl() != nullptr)
          declaration = generic->getTemplatedDecl();

      const auto *named = llvm::dyn_cast<clang::NamedDecl>(declaration);
      if (named != nullptr && !nameOf(*named).empty() && providesName(*named))
        result.names.push_back({nameOf(*named).str(), locator.fileOf(named->getLocation()),
                                kindOf(*named, isInStd), namespaceOf(*named)});
      // <iosfwd> has the name `ostream`, but another header has the class.
      if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(declaration);
          alias != nullptr && isInStd)
        if (const clang::TagDecl *tag = alias->getUnderlyingType()->getAsTagDecl();
            tag != nullptr && tag->getIdentifier() != nullptr)
          result.typedNames.push_back(
              {alias->getName().str(),
               {tag->getName().str(), locator.fileOf(alias->getLocation())}});
      const auto *inner = llvm::dyn_cast<clang::DeclContext>(declaration);
      if (inner != nullptr && !inner->isFunctionOrMethod() &&
          (!inner->isRecord() || locator.isInProject(declaration->getLocation())))
        collect(*inner, isInStd || inner->isStdNamespace());
    }
  }

private:
  /// A literal operator goes by its suffix.
  static StringRef nameOf(const clang::NamedDecl &named) {
    const clang::IdentifierInfo *name = named.getDeclName().getCXXLiteralIdentifier();
    name = name != nullptr ? name : named.getIdentifier();
    return name != nullptr ? name->getName() : "";
  }

  /// Uncompiled code may need the whole of a class, so only its definition provides its name.
  static bool providesName(const clang::NamedDecl &named) {
    if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(&named))
      return tag->isThisDeclarationADefinition() || tag->getDefinition() == nullptr;
    return true;
  }

  DeclaredName::Kind kindOf(const clang::NamedDecl &named, bool isInStd) {
    using Kind = DeclaredName::Kind;
    if (llvm::isa<clang::NamespaceDecl>(named))
      return Kind::Namespace;
    if (!locator.isInProject(named.getLocation())) {
      if (isInStd)
        return Kind::Standard;
      return llvm::isa<clang::FunctionDecl>(named) ? Kind::LibraryFunction : Kind::Library;
    }
    if (isInStd)
      return Kind::Standard;
    if (!named.getDeclContext()->getRedeclContext()->isFileContext())
      return Kind::Member;
    if (llvm::isa<clang::TypeDecl>(named))
      return llvm::isa<clang::RecordDecl>(named) ? Kind::Class : Kind::Type;
    return llvm::isa<clang::FunctionDecl, clang::UsingDecl>(named) ? Kind::Function : Kind::Other;
  }

  Locator &locator;
  ParseResult &result;
};

} // namespace

void recordDeclaredNames(const clang::ASTContext &context, Locator &locator, ParseResult &result) {
  NameCollector(locator, result).collect(*context.getTranslationUnitDecl(), /*isInStd=*/false);
}

} // namespace layerlint::ast
