#include "fix/ast/UseList.h"

#include "fix/ast/AstWalker.h"
#include "fix/ast/Recorders.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

namespace layerlint::ast {
namespace {

/// The declaration that the programmer wrote: for an instantiation, that of its template.
const clang::NamedDecl *writtenDeclarationOf(const clang::NamedDecl *declaration) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
    if (const clang::FunctionDecl *pattern = function->getTemplateInstantiationPattern())
      return pattern;
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration))
    if (const clang::VarDecl *pattern = variable->getTemplateInstantiationPattern())
      return pattern;
  return declaration;
}

/// Whether a redeclaration lets later code use the name. A friend declaration does not, and neither
/// does the definition of a member outside its class.
bool makesNameUsable(const clang::Decl &declaration) {
  if (declaration.isFirstDecl() && !llvm::isa<clang::TagDecl>(declaration))
    return true;
  return declaration.getFriendObjectKind() == clang::Decl::FOK_None && !declaration.isOutOfLine() &&
         !declaration.isLocalExternDecl();
}

} // namespace

bool UseList::isNew(const clang::Decl *declaration, bool isDefinition, clang::SourceLocation at) {
  return declaration != nullptr && locator.isInProject(at) &&
         seen.insert({locator.fileOf(at), declaration, isDefinition}).second;
}

void UseList::addDeclaration(const clang::NamedDecl *declaration, clang::SourceLocation at) {
  if (!isNew(declaration, /*isDefinition=*/false, at))
    return;
  declaration = writtenDeclarationOf(declaration);
  const clang::SourceManager &sources = locator.sources();
  const clang::NamedDecl *definition = writtenDefinitionOf(*declaration);
  Use use{.forward = forwardDeclarationOf(*declaration)};
  for (const clang::Decl *other : declaration->redecls()) {
    const FileId file = locator.fileOf(other->getLocation());
    if (file == NoId || (other != definition && !makesNameUsable(*other)))
      continue;
    if (file != locator.fileOf(at)) {
      if (!llvm::is_contained(use.providers, file))
        use.providers.insert(other == definition ? use.providers.begin() : use.providers.end(),
                             file);
    } else if (sources.isBeforeInTranslationUnit(sources.getExpansionLoc(other->getLocation()),
                                                 sources.getExpansionLoc(at))) {
      return;
    }
  }
  add(*declaration, at, std::move(use));
}

void UseList::addDefinition(const clang::RecordDecl *record, clang::SourceLocation at) {
  if (!isNew(record, /*isDefinition=*/true, at))
    return;
  if (const clang::NamedDecl *definition = writtenDefinitionOf(*record))
    add(*definition, at, {.providers = {locator.fileOf(definition->getLocation())}});
}

void UseList::addReference(const clang::NamedDecl *declaration, clang::SourceLocation at) {
  if (!isNew(declaration, /*isDefinition=*/true, at))
    return;
  addDeclaration(declaration, at);
  if (const clang::NamedDecl *definition = writtenDefinitionOf(*declaration);
      definition != nullptr && !definition->isFirstDecl())
    add(*definition, at,
        {.providers = {locator.fileOf(definition->getLocation())}, .allowsLaterProvider = true});
}

void UseList::add(const clang::NamedDecl &declaration, clang::SourceLocation at, Use use) {
  use.at = locator.positionOf(at);
  if (use.providers.empty() || use.providers.front() == NoId ||
      use.providers.front() == use.at.file)
    return;
  use.symbol = symbolNameOf(declaration);
  if (!locator.isInProject(declaration.getLocation()))
    use.standardHeaders = standardHeadersOf(standardSymbolOf(&declaration));
  uses.push_back(std::move(use));
}

/// Only a plain class of the project qualifies. A library may turn any of its classes into an alias
/// or a template, and an inline namespace or one named by a macro may differ between builds.
std::optional<ForwardDeclaration>
UseList::forwardDeclarationOf(const clang::NamedDecl &declaration) {
  const auto *record = llvm::dyn_cast<clang::RecordDecl>(&declaration);
  if (record != nullptr && record->getDefinition() != nullptr)
    record = record->getDefinition();
  if (record == nullptr || record->getIdentifier() == nullptr || record->isTemplated() ||
      llvm::isa<clang::ClassTemplateSpecializationDecl>(record) ||
      record->hasAttr<clang::AbiTagAttr>() || record->hasAttr<clang::VisibilityAttr>() ||
      !record->getLocation().isFileID() || !locator.isInProject(record->getLocation()))
    return std::nullopt;

  ForwardDeclaration forward{.text = (record->getKindName() + " " + record->getName() + ";").str()};
  for (const clang::DeclContext *scope = record->getDeclContext()->getRedeclContext();
       !scope->isTranslationUnit(); scope = scope->getParent()->getRedeclContext()) {
    const auto *space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
    if (space == nullptr || space->isAnonymousNamespace() || space->isInline() ||
        space->isStdNamespace() || space->hasAttrs() || !space->getLocation().isFileID())
      return std::nullopt;
    forward.namespaces.insert(forward.namespaces.begin(), space->getName().str());
  }
  return forward;
}

} // namespace layerlint::ast
