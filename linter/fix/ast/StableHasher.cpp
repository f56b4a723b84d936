#include "fix/ast/StableHasher.h"

#include "fix/ast/AstWalker.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint::ast {

using llvm::hash_combine;

ArrayRef<clang::TemplateArgument> templateArgumentsOf(const clang::Decl &declaration) {
  if (const auto *record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration))
    return record->getTemplateArgs().asArray();
  if (const auto *variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&declaration))
    return variable->getTemplateArgs().asArray();
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
    if (const clang::TemplateArgumentList *arguments = function->getTemplateSpecializationArgs())
      return arguments->asArray();
  return {};
}

uint64_t StableHasher::ofType(clang::QualType type) {
  if (type.isNull() || type->isDependentType())
    return 0;
  const clang::SplitQualType parts = type.getCanonicalType().split();
  uint64_t hash = types.lookup(parts.Ty);
  if (hash == 0) {
    hash = hash_combine(parts.Ty->getTypeClass(), ofUnqualifiedType(*parts.Ty));
    types[parts.Ty] = hash;
  }
  return hash_combine(hash, parts.Quals.getAsOpaqueValue());
}

uint64_t StableHasher::ofUnqualifiedType(const clang::Type &type) {
  if (const clang::TagDecl *tag = type.getAsTagDecl())
    return identityOf(*tag);
  if (const clang::QualType pointee = type.getPointeeType(); !pointee.isNull())
    return ofType(pointee);
  if (const auto *array = llvm::dyn_cast<clang::ArrayType>(&type)) {
    const auto *sized = llvm::dyn_cast<clang::ConstantArrayType>(array);
    return hash_combine(ofType(array->getElementType()),
                        sized != nullptr ? sized->getZExtSize() : 0);
  }
  // The exception specification is left out, because Clang evaluates it only on demand.
  if (const auto *function = llvm::dyn_cast<clang::FunctionType>(&type)) {
    uint64_t hash = hash_combine(ofType(function->getReturnType()), function->getCallConv());
    if (const auto *prototype = llvm::dyn_cast<clang::FunctionProtoType>(function))
      for (const clang::QualType parameter : prototype->param_types())
        hash = hash_combine(hash, ofType(parameter));
    return hash;
  }
  return llvm::hash_value(clang::QualType(&type, 0).getAsString());
}

uint64_t StableHasher::ofArguments(ArrayRef<clang::TemplateArgument> arguments) {
  uint64_t hash = arguments.size();
  for (const clang::TemplateArgument &argument : arguments) {
    uint64_t value = 0;
    if (argument.getKind() == clang::TemplateArgument::Type)
      value = ofType(argument.getAsType());
    else if (argument.getKind() == clang::TemplateArgument::Integral)
      value = llvm::hash_value(argument.getAsIntegral());
    else if (argument.getKind() == clang::TemplateArgument::Pack)
      value = ofArguments(argument.pack_elements());
    else if (argument.getKind() == clang::TemplateArgument::Declaration)
      value = identityOf(*argument.getAsDecl());
    else if (argument.getKind() == clang::TemplateArgument::Template)
      if (const clang::TemplateDecl *generic = argument.getAsTemplate().getAsTemplateDecl())
        value = identityOf(*generic);
    hash = hash_combine(hash, argument.getKind(), value);
  }
  return hash;
}

uint64_t StableHasher::ofName(const clang::NamedDecl &declaration) {
  const clang::DeclarationName name = declaration.getDeclName();
  if (name.getAsIdentifierInfo() != nullptr)
    return llvm::hash_value(declaration.getName());
  if (const auto *conversion = llvm::dyn_cast<clang::CXXConversionDecl>(&declaration))
    return ofType(conversion->getConversionType());
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(&declaration)) {
    const clang::TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl();
    return alias != nullptr ? ofName(*alias) : locator.hashOf(tag->getLocation());
  }
  return hash_combine(name.getNameKind(), name.getCXXOverloadedOperator());
}

uint64_t StableHasher::identityOf(const clang::Decl &declaration) {
  // The 0 that is stored first ends the recursion if an entity's signature refers to itself.
  if (const auto [known, isNew] = identities.try_emplace(&declaration, 0); !isNew)
    return known->second;
  const auto *named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
  if (named == nullptr)
    return 0;

  const clang::DeclContext *scope = declaration.getDeclContext()->getRedeclContext();
  uint64_t hash = hash_combine(identityOf(*llvm::cast<clang::Decl>(scope)), ofName(*named),
                               ofArguments(templateArgumentsOf(declaration)));
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(named))
    for (const clang::ParmVarDecl *parameter : function->parameters())
      hash = hash_combine(hash, ofType(parameter->getType().getUnqualifiedType()));
  if (const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(named))
    hash = hash_combine(hash, method->isConst(), method->getRefQualifier());
  return identities[&declaration] = hash;
}

uint64_t StableHasher::ofAttributes(const clang::Decl &declaration) {
  // System headers declare a function several times over, with attributes that only give hints.
  // A builtin is declared implicitly, at the place where it happens to be used first.
  const clang::Decl &latest = *declaration.getMostRecentDecl();
  const bool isInProject = !latest.isImplicit() && locator.isInProject(latest.getLocation());
  std::set<std::pair<clang::attr::Kind, std::string>> attributes;
  for (const clang::Attr *attribute : latest.attrs()) {
    if (!isInProject && !llvm::isa<clang::AsmLabelAttr>(attribute))
      continue;
    std::string text;
    llvm::raw_string_ostream out(text);
    attribute->printPretty(out, context.getPrintingPolicy());
    // Clang prints a list of expressions, such as the locks of `acquire_capability`, as addresses.
    for (size_t at = 0; (at = text.find("0x", at)) != std::string::npos;)
      text.erase(at, 2 + StringRef(text).substr(at + 2).take_while(llvm::isHexDigit).size());
    attributes.emplace(attribute->getKind(), std::move(text));
  }
  return llvm::hash_combine_range(attributes.begin(), attributes.end());
}

uint64_t StableHasher::bindingOf(const clang::Decl *declaration) {
  if (declaration == nullptr)
    return 0;
  if (const uint64_t known = bindings.lookup(declaration))
    return known;

  uint64_t hash = hash_combine(identityOf(*declaration), isInstantiation(*declaration),
                               ofAttributes(*declaration));
  // Clang defines an implicit member only once some code uses it, and places the parameters of an
  // instantiation in whichever declaration of its template came last.
  if (const clang::NamedDecl *definition = writtenDefinitionOf(*declaration);
      definition != nullptr && !definition->isImplicit() &&
      !llvm::isa<clang::ParmVarDecl>(definition))
    hash = hash_combine(hash, locator.hashOf(definition->getLocation()));

  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
    hash = hash_combine(hash, function->isExternC(), function->getFormalLinkage());
  else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration))
    hash = hash_combine(hash, variable->isExternC(), variable->getTLSKind());
  else if (const auto *constant = llvm::dyn_cast<clang::EnumConstantDecl>(declaration))
    hash = hash_combine(hash, constant->getInitVal());
  return bindings[declaration] = hash;
}

} // namespace layerlint::ast
