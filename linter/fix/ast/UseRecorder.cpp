// Naming a class needs only a declaration of it. The definition is needed by what is done with the
// class: holding it by value, accessing a member, converting a pointer to a base, and so on.
#include "fix/ast/Recorders.h"

#include "fix/ast/AstWalker.h"
#include "fix/ast/Compat.h"
#include "fix/ast/UseList.h"

#include <clang/AST/ASTConcept.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace layerlint::ast {
namespace {

using clang::QualType;
using clang::SourceLocation;

bool isStdTemplate(const clang::RecordDecl *record, ArrayRef<StringRef> names) {
  return record != nullptr && record->isInStdNamespace() && record->getIdentifier() != nullptr &&
         llvm::is_contained(names, record->getName());
}

class UseListener : public AstListener {
public:
  UseListener(Locator &locator, ParseResult &result)
      : locator(locator), result(result), uses(locator, result.uses) {}

  bool enter(const clang::Decl &declaration) override {
    if (!locator.isInProject(declaration.getLocation()) || isInstantiation(declaration))
      return false;
    if (const auto *value = llvm::dyn_cast<clang::ValueDecl>(&declaration))
      addTypedName(*value, value->getType());
    else if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration))
      addTypedName(*alias, alias->getUnderlyingType());
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
      visitFunction(*function);
    else if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration))
      visitClass(*record);
    else
      visitOtherDeclaration(declaration);
    return true;
  }

  void visit(const clang::Stmt &statement) override {
    if (const auto *expression = llvm::dyn_cast<clang::Expr>(&statement)) {
      visitNames(*expression);
      visitOperands(*expression);
      if (expression->isPRValue())
        needValue(expression->getType(), expression->getExprLoc());
    } else if (const auto *handler = llvm::dyn_cast<clang::CXXCatchStmt>(&statement)) {
      needPointee(handler->getCaughtType(), handler->getCatchLoc());
    }
  }

  void visit(clang::TypeLoc type) override {
    const SourceLocation at = type.getBeginLoc();
    if (const auto tag = type.getAs<clang::TagTypeLoc>())
      uses.addDeclaration(tag.getDecl(), at);
    else if (const auto alias = type.getAs<clang::TypedefTypeLoc>())
      uses.addDeclaration(alias.getTypePtr()->getDecl(), at);
    else if (const auto imported = type.getAs<clang::UsingTypeLoc>())
      uses.addDeclaration(usingShadowOf(imported), at);
    else if (const auto instance = type.getAs<clang::TemplateSpecializationTypeLoc>())
      uses.addDeclaration(instance.getTypePtr()->getTemplateName().getAsTemplateDecl(), at);
    else if (const auto deduced = type.getAs<clang::DeducedTemplateSpecializationTypeLoc>())
      uses.addDeclaration(deduced.getTypePtr()->getTemplateName().getAsTemplateDecl(), at);
  }

  void visit(clang::NestedNameSpecifierLoc qualifier) override {
    needDefinition(typeOfQualifier(qualifier), qualifier.getLocalBeginLoc());
    uses.addDeclaration(namespaceAliasOfQualifier(qualifier), qualifier.getLocalBeginLoc());
  }

  void visit(const clang::ConceptReference &reference) override {
    uses.addDeclaration(reference.getNamedConcept(), reference.getConceptNameLoc());
  }

private:
  void visitFunction(const clang::FunctionDecl &function) {
    const SourceLocation at = function.getLocation();
    uses.addDeclaration(function.getPrimaryTemplate(), at);
    if (!function.isThisDeclarationADefinition() || function.isDeleted() ||
        (function.isDefaulted() && !function.doesThisDeclarationHaveABody()))
      return;
    // An earlier declaration gives the definition its linkage, attributes and default arguments.
    uses.addDeclaration(function.getPreviousDecl(), at);
    needValue(function.getReturnType(), at);
    for (const clang::ParmVarDecl *parameter : function.parameters())
      needValue(parameter->getType(), at);
    if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function))
      for (const clang::FieldDecl *field :
           llvm::cast<clang::CXXMethodDecl>(function).getParent()->fields())
        needValue(field->getType(), at);
  }

  void visitClass(const clang::CXXRecordDecl &record) {
    if (const auto *special = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record))
      uses.addDeclaration(special->getSpecializedTemplate(), record.getLocation());
    if (record.isThisDeclarationADefinition())
      for (const clang::CXXBaseSpecifier &base : record.bases())
        needValue(base.getType(), base.getBaseTypeLoc());
  }

  void visitField(const clang::FieldDecl &field) {
    const auto *owner = llvm::dyn_cast<clang::CXXRecordDecl>(field.getParent());
    if (owner != nullptr && isStdTemplate(field.getType()->getAsRecordDecl(), {"unique_ptr"})) {
      // In the "pimpl" idiom, only the file with the destructor knows the class that is owned.
      if (owner->hasUserDeclaredDestructor())
        return needDefinition(field.getType(), field.getLocation());
      // An implicit destructor needs that class in each file that names the owner.
      addTypedName(*owner, field.getType());
    }
    needValue(field.getType(), field.getLocation());
  }

  void visitOtherDeclaration(const clang::Decl &declaration) {
    const SourceLocation at = declaration.getLocation();
    if (const auto *field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
      visitField(*field);
    } else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      if (!llvm::isa<clang::ParmVarDecl>(variable) &&
          variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly) {
        uses.addDeclaration(variable->getPreviousDecl(), at);
        needValue(variable->getType(), at);
      }
    } else if (const auto *imported = llvm::dyn_cast<clang::UsingDecl>(&declaration)) {
      for (const clang::UsingShadowDecl *shadow : imported->shadows())
        uses.addDeclaration(shadow->getTargetDecl(), at);
    } else if (const auto *directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(&declaration)) {
      uses.addDeclaration(directive->getNominatedNamespaceAsWritten(), at);
    } else if (const auto *alias = llvm::dyn_cast<clang::NamespaceAliasDecl>(&declaration)) {
      uses.addDeclaration(alias->getAliasedNamespace(), at);
    }
  }

  /// Records the declarations that an expression refers to.
  void visitNames(const clang::Expr &expression) {
    const SourceLocation at = expression.getExprLoc();
    if (const auto *reference = llvm::dyn_cast<clang::DeclRefExpr>(&expression)) {
      if (llvm::isa<clang::UsingShadowDecl>(reference->getFoundDecl()))
        uses.addDeclaration(reference->getFoundDecl(), at);
      uses.addReference(reference->getDecl(), at);
    } else if (const auto *access = llvm::dyn_cast<clang::MemberExpr>(&expression)) {
      uses.addReference(access->getMemberDecl(), at);
    } else if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(&expression)) {
      uses.addReference(construction->getConstructor(), at);
    } else if (const auto *allocation = llvm::dyn_cast<clang::CXXNewExpr>(&expression)) {
      uses.addReference(allocation->getOperatorNew(), at);
    } else if (const auto *overloads = llvm::dyn_cast<clang::OverloadExpr>(&expression)) {
      // In a template, an operator has every visible overload as a candidate, related or not.
      if (overloads->getName().isIdentifier())
        addCandidates(*overloads, at);
    }
  }

  /// Which function a template calls is open until it is instantiated. The templates of a source
  /// file have no other users, so there the instantiations tell all.
  void addCandidates(const clang::OverloadExpr &overloads, SourceLocation at) {
    const auto *lookup = llvm::dyn_cast<clang::UnresolvedLookupExpr>(&overloads);
    const bool isOpen = lookup != nullptr && lookup->requiresADL();
    if (isOpen && locator.sources().isWrittenInMainFile(at))
      return;
    const size_t known = result.uses.size();
    for (const clang::NamedDecl *candidate : overloads.decls())
      uses.addDeclaration(candidate, at);
    for (Use &use : llvm::drop_begin(result.uses, known))
      use.mayRelyOnIncluder = !isOpen;
  }

  /// Records the classes that text which names the declaration may need without naming them.
  void addTypedName(const clang::NamedDecl &named, QualType type) {
    while (!type.isNull() && !type->getPointeeType().isNull())
      type = type->getPointeeType();
    if (type.isNull() || named.getIdentifier() == nullptr)
      return;
    if (const auto *function = type->getAs<clang::FunctionType>())
      return addTypedName(named, function->getReturnType());
    if (const clang::ArrayType *array = type->getAsArrayTypeUnsafe())
      return addTypedName(named, array->getElementType());
    const clang::TagDecl *tag = type->getAsTagDecl();
    if (tag == nullptr)
      return;
    const clang::NamedDecl *alias = tag->getTypedefNameForAnonDecl();
    if (const clang::IdentifierInfo *name = (alias != nullptr ? alias : tag)->getIdentifier())
      result.typedNames.push_back(
          {named.getName().str(),
           {name->getName().str(), locator.fileOf(named.getLocation()),
            llvm::isa<clang::ParmVarDecl>(named) || named.getDeclContext()->isFunctionOrMethod(),
            named.getDeclContext()->isRecord(), namespaceOf(*tag)}});
    if (const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(tag))
      for (const clang::TemplateArgument &argument :
           instance->getTemplateArgs().asArray().take_front(2))
        if (argument.getKind() == clang::TemplateArgument::Type)
          addTypedName(named, argument.getAsType());
  }

  /// Records the classes that an operation needs the definitions of.
  void visitOperands(const clang::Expr &expression) {
    const SourceLocation at = expression.getExprLoc();
    if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&expression)) {
      if (!cast->path_empty() || cast->getCastKind() == clang::CK_Dynamic) {
        needPointee(cast->getType(), at);
        needPointee(cast->getSubExpr()->getType(), at);
      }
    } else if (const auto *size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&expression)) {
      needDefinition(size->getTypeOfArgument().getNonReferenceType(), at);
    } else if (const auto *offset = llvm::dyn_cast<clang::OffsetOfExpr>(&expression)) {
      needDefinition(offset->getTypeSourceInfo()->getType(), at);
    } else if (const auto *deletion = llvm::dyn_cast<clang::CXXDeleteExpr>(&expression)) {
      needValue(deletion->getDestroyedType(), at);
    } else if (const auto *allocation = llvm::dyn_cast<clang::CXXNewExpr>(&expression)) {
      needValue(allocation->getAllocatedType(), at);
    } else if (const auto *identity = llvm::dyn_cast<clang::CXXTypeidExpr>(&expression)) {
      needDefinition(identity->isTypeOperand() ? identity->getTypeOperandSourceInfo()->getType()
                                               : identity->getExprOperand()->getType(),
                     at);
    } else if (llvm::isa<clang::ArraySubscriptExpr>(expression)) {
      needDefinition(expression.getType(), at);
    } else if (isPointerArithmetic(expression)) {
      for (const clang::Stmt *operand : expression.children())
        needPointee(llvm::cast<clang::Expr>(operand)->getType(), at);
    }
  }

  static bool isPointerArithmetic(const clang::Expr &expression) {
    if (const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&expression))
      return unary->isIncrementDecrementOp();
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&expression);
    return binary != nullptr && (binary->isAdditiveOp() || binary->isCompoundAssignmentOp());
  }

  /// The class that a type, or the element of an array type, is. Null for any other type.
  static const clang::RecordDecl *classOf(QualType type) {
    if (type.isNull() || type->isDependentType())
      return nullptr;
    return type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  }

  void needDefinition(QualType type, SourceLocation at) { uses.addDefinition(classOf(type), at); }

  /// Needs the class that a pointer or reference refers to, or else the type's own.
  void needPointee(QualType type, SourceLocation at) {
    const bool isIndirect = !type.isNull() && (type->isPointerType() || type->isReferenceType());
    needDefinition(isIndirect ? type->getPointeeType() : type, at);
  }

  /// An object of the type is made or destroyed, which needs its template arguments too. GCC is
  /// stricter here than Clang: it rejects `unique_ptr<T> f() { return nullptr; }` without `T`.
  void needValue(QualType type, SourceLocation at) {
    const clang::RecordDecl *record = classOf(type);
    if (record == nullptr || !valuesSeen.insert({locator.fileOf(at), record}).second)
      return;
    uses.addDefinition(record, at);
    const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
    if (instance != nullptr && !isStdTemplate(instance, {"shared_ptr", "weak_ptr"}))
      needArgumentValues(instance->getTemplateArgs().asArray(), at);
  }

  void needArgumentValues(ArrayRef<clang::TemplateArgument> arguments, SourceLocation at) {
    for (const clang::TemplateArgument &argument : arguments) {
      if (argument.getKind() == clang::TemplateArgument::Type)
        needValue(argument.getAsType(), at);
      else if (argument.getKind() == clang::TemplateArgument::Pack)
        needArgumentValues(argument.pack_elements(), at);
    }
  }

  Locator &locator;
  ParseResult &result;
  UseList uses;
  llvm::DenseSet<std::pair<FileId, const clang::RecordDecl *>> valuesSeen;
};

} // namespace

void recordUses(const clang::ASTContext &context, Locator &locator, ParseResult &result) {
  UseListener listener(locator, result);
  walkAst(context, listener);
}

} // namespace layerlint::ast
