// The same tokens can mean something else once a header is gone: a call may pick another overload,
// a template another specialisation, and a cast or `delete` may work on an incomplete class. All of
// these show in the AST, so each definition gets a hash of its nodes and of what they bind to.
//
// Clang instantiates members, default arguments and initialisers only when code needs them. So each
// of these has a hash of its own, and one that only a lost header needed is simply absent.
#include "fix/ast/Recorders.h"

#include "fix/ast/AstWalker.h"
#include "fix/ast/Compat.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace layerlint::ast {
namespace {

/// Whether the declaration gets a hash of its own, and is not just part of the one around it.
bool hasOwnHash(const clang::Decl &declaration) {
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    return !variable->isLocalVarDecl();
  return llvm::isa<clang::FunctionDecl, clang::TagDecl, clang::FieldDecl, clang::TypedefNameDecl,
                   clang::TemplateDecl, clang::StaticAssertDecl, clang::FriendDecl>(declaration);
}

/// Whether the declaration is a definition that Clang has finished with, so that it can be
/// compared.
bool isComparable(const clang::Decl &declaration) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
    return function->doesThisDeclarationHaveABody();
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(&declaration))
    return tag->isThisDeclarationADefinition();
  if (const auto *field = llvm::dyn_cast<clang::FieldDecl>(&declaration))
    return field->getInClassInitializer() != nullptr;
  // A default argument is hashed with each call that uses it.
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    return !llvm::isa<clang::ParmVarDecl>(variable) &&
           (variable->hasInit() ||
            (!isInstantiation(*variable) && variable->isThisDeclarationADefinition()));
  return llvm::isa<clang::TypedefNameDecl>(declaration);
}

/// The value or operator that a node holds besides its type and its children.
uint64_t valueOfNode(const clang::Expr &expression) {
  if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&expression))
    return cast->getCastKind();
  if (const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&expression))
    return binary->getOpcode();
  if (const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&expression))
    return unary->getOpcode();
  if (const auto *integer = llvm::dyn_cast<clang::IntegerLiteral>(&expression))
    return llvm::hash_value(integer->getValue());
  if (const auto *boolean = llvm::dyn_cast<clang::CXXBoolLiteralExpr>(&expression))
    return uint64_t(boolean->getValue());
  if (expression.isValueDependent())
    return 0;
  if (const auto *trait = llvm::dyn_cast<clang::TypeTraitExpr>(&expression))
    return uint64_t(isTraitTrue(*trait));
  if (const auto *test = llvm::dyn_cast<clang::CXXNoexceptExpr>(&expression))
    return uint64_t(test->getValue());
  if (const auto *test = llvm::dyn_cast<clang::ConceptSpecializationExpr>(&expression))
    return uint64_t(test->isSatisfied());
  if (const auto *test = llvm::dyn_cast<clang::RequiresExpr>(&expression))
    return uint64_t(test->isSatisfied());
  return 0;
}

class FingerprintListener : public AstListener {
public:
  FingerprintListener(clang::ASTContext &context, Locator &locator, Fingerprint &fingerprint)
      : context(context), locator(locator), hasher(context, locator), fingerprint(fingerprint) {}

  bool enter(const clang::Decl &declaration) override {
    // A library's template matters only through its instantiations.
    if (llvm::isa<clang::FunctionDecl, clang::TagDecl, clang::VarDecl>(declaration) &&
        declaration.isTemplated() && !locator.isInProject(declaration.getLocation()))
      return false;
    if (std::optional<SideEffect> effect = sideEffectOf(declaration, context, locator, hasher))
      fingerprint.sideEffects.push_back(std::move(*effect));

    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
      recordIfUsed(*function);
    if (hasOwnHash(declaration))
      open(declaration);
    else if (const auto *local = llvm::dyn_cast<clang::VarDecl>(&declaration))
      addLocal(*local);
    return true;
  }

  void leave(const clang::Decl &declaration) override {
    if (!hasOwnHash(declaration))
      return;
    if (scopes.back().isComparable)
      fingerprint.definitions.push_back(scopes.back().definition);
    scopes.pop_back();
  }

  void visit(const clang::Stmt &statement) override {
    if (scopes.empty() || !scopes.back().isComparable)
      return;
    // In a template, the form of an expression depends on which overloads happen to be visible.
    if (const auto *open = llvm::dyn_cast<clang::Expr>(&statement);
        open != nullptr && (open->isTypeDependent() || llvm::isa<clang::OverloadExpr>(open)))
      return;
    add(statement.getStmtClass());
    // The length of `__PRETTY_FUNCTION__` depends on the name by which a lambda's file was
    // included.
    if (llvm::isa<clang::PredefinedExpr, clang::StringLiteral>(statement))
      return;
    if (const auto *expression = llvm::dyn_cast<clang::Expr>(&statement)) {
      add(llvm::hash_combine(hasher.ofType(expression->getType()), valueOfNode(*expression)));
      addBindings(*expression);
    }
  }

private:
  struct Scope {
    DefinitionHash definition;
    bool isComparable;
    /// It is an instantiation, or lies inside one.
    bool isInstantiated;
  };

  /// Many calls have no node in the AST, such as those through a vtable or an inherited
  /// constructor. So each function that the program uses in any way must keep its body and its
  /// attributes.
  void recordIfUsed(const clang::FunctionDecl &function) {
    if (!function.isUsed() || function.isTemplated() || function.isImplicit())
      return;
    const uint64_t key = llvm::hash_combine(hasher.identityOf(function), StringRef("used"));
    const clang::NamedDecl *definition = writtenDefinitionOf(function);
    const clang::SourceLocation at =
        (definition != nullptr ? definition : &function)->getLocation();
    fingerprint.definitions.push_back({key, hasher.bindingOf(&function), locator.positionOf(at)});
    if (locator.isInProject(at))
      fingerprint.instantiationUses.push_back({key, symbolNameOf(function), locator.fileOf(at)});
  }

  void addLocal(const clang::VarDecl &local) {
    add(hasher.ofType(local.getType()));
    if (local.isStaticLocal() && !local.isTemplated())
      add(local.getVisibility());
    if (const auto *cleanup = local.getAttr<clang::CleanupAttr>(); cleanup && !scopes.empty())
      bind(cleanup->getFunctionDecl());
  }

  void open(const clang::Decl &declaration) {
    const bool isInstantiated =
        isInstantiation(declaration) || (!scopes.empty() && scopes.back().isInstantiated);
    scopes.push_back({{}, isComparable(declaration), isInstantiated});
    if (!scopes.back().isComparable)
      return;

    // An instantiation has the key of the explicit specialisation that it may take the place of.
    const bool isSpecialised = isInstantiated || !templateArgumentsOf(declaration).empty();
    const clang::NamedDecl *written = writtenDefinitionOf(declaration);
    const clang::SourceLocation at = (written != nullptr ? written : &declaration)->getLocation();
    scopes.back().definition = {
        llvm::hash_combine(hasher.identityOf(declaration), llvm::isa<clang::TagDecl>(declaration),
                           isSpecialised && !declaration.isTemplated() ? 0 : locator.hashOf(at)),
        0, locator.positionOf(at)};
    add(hasher.bindingOf(&declaration));
    if (isSpecialised)
      noteSpecialisation(declaration);
    addProperties(declaration);
  }

  void addProperties(const clang::Decl &declaration) {
    if (const auto *value = llvm::dyn_cast<clang::ValueDecl>(&declaration))
      add(hasher.ofType(value->getType()));
    if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration))
      add(hasher.ofType(alias->getUnderlyingType()));
    if (declaration.isTemplated() || declaration.isInvalidDecl())
      return;

    if (const auto *record = llvm::dyn_cast<clang::RecordDecl>(&declaration)) {
      addLayout(*record);
    } else if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      add(context.GetGVALinkageForFunction(function) == clang::GVA_StrongExternal);
      if (!scopes.back().isInstantiated)
        add(function->getVisibility());
    } else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      add(variable->getFormalLinkage() == clang::Linkage::Internal);
      add(variable->getVisibility());
    }
  }

  void addLayout(const clang::RecordDecl &record) {
    if (!record.isCompleteDefinition())
      return;
    const clang::ASTRecordLayout &layout = context.getASTRecordLayout(&record);
    add(llvm::hash_combine(layout.getSize().getQuantity(), layout.getAlignment().getQuantity()));
    for (const clang::FieldDecl *field : record.fields())
      add(llvm::hash_combine(hasher.ofType(field->getType()),
                             layout.getFieldOffset(field->getFieldIndex())));
    if (const auto *derived = llvm::dyn_cast<clang::CXXRecordDecl>(&record))
      for (const clang::CXXBaseSpecifier &base : derived->bases())
        add(hasher.ofType(base.getType()));
  }

  void addBindings(const clang::Expr &expression) {
    if (const auto *reference = llvm::dyn_cast<clang::DeclRefExpr>(&expression)) {
      bind(reference->getDecl());
    } else if (const auto *access = llvm::dyn_cast<clang::MemberExpr>(&expression)) {
      bind(access->getMemberDecl());
    } else if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(&expression)) {
      bind(construction->getConstructor());
      bindDestructor(construction->getType());
    } else if (const auto *allocation = llvm::dyn_cast<clang::CXXNewExpr>(&expression)) {
      bind(allocation->getOperatorNew());
      bind(allocation->getOperatorDelete()); // It runs if the constructor throws.
    } else if (const auto *deletion = llvm::dyn_cast<clang::CXXDeleteExpr>(&expression)) {
      bind(deletion->getOperatorDelete());
      bindDestructor(deletion->getDestroyedType());
    } else if (const auto *size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&expression)) {
      add(hasher.ofType(size->getTypeOfArgument()));
    } else if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&expression);
               cast != nullptr && !cast->path_empty()) {
      noteUse(cast->getType()->getPointeeCXXRecordDecl());
      noteUse(cast->getSubExpr()->getType()->getPointeeCXXRecordDecl());
    }
  }

  /// The AST has no node for the call of a destructor. An incomplete class has none to call.
  void bindDestructor(clang::QualType type) {
    if (type.isNull() || type->isDependentType())
      return;
    const clang::CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    add(record != nullptr && record->hasDefinition());
    noteUse(record);
    if (record != nullptr && record->hasDefinition() && record->hasUserDeclaredDestructor())
      bind(record->getDestructor());
  }

  void bind(const clang::NamedDecl *declaration) {
    add(hasher.bindingOf(declaration));
    noteUse(declaration);
  }

  /// Notes what can decide which specialisation is chosen, and what it then contains.
  void noteSpecialisation(const clang::Decl &declaration) {
    const bool wasInstantiated = std::exchange(scopes.back().isInstantiated, true);
    noteUse(llvm::dyn_cast<clang::NamedDecl>(&declaration));
    for (const clang::TemplateArgument &argument : templateArgumentsOf(declaration))
      if (argument.getKind() == clang::TemplateArgument::Type)
        noteUse(argument.getAsType()->getAsRecordDecl());
    scopes.back().isInstantiated = wasInstantiated;
  }

  /// Remembers a project symbol that can explain a change in the current instantiation.
  void noteUse(const clang::NamedDecl *declaration) {
    if (declaration == nullptr || !scopes.back().isInstantiated ||
        declaration->getDeclContext()->isFunctionOrMethod())
      return;
    if (const clang::NamedDecl *definition = writtenDefinitionOf(*declaration))
      declaration = definition;
    const uint64_t key = scopes.back().definition.key;
    if (locator.isInProject(declaration->getLocation()) && noted.insert({key, declaration}).second)
      fingerprint.instantiationUses.push_back(
          {key, symbolNameOf(*declaration), locator.fileOf(declaration->getLocation())});
  }

  void add(uint64_t value) {
    if (!scopes.empty())
      scopes.back().definition.hash = llvm::hash_combine(scopes.back().definition.hash, value);
  }

  clang::ASTContext &context;
  Locator &locator;
  StableHasher hasher;
  Fingerprint &fingerprint;
  /// The declarations with a hash of their own that the walk is inside of, outermost first.
  std::vector<Scope> scopes;
  llvm::DenseSet<std::pair<uint64_t, const clang::Decl *>> noted;
};

} // namespace

void recordFingerprint(clang::ASTContext &context, Locator &locator, Fingerprint &fingerprint) {
  FingerprintListener listener(context, locator, fingerprint);
  walkAst(context, listener);
  std::ranges::sort(fingerprint.definitions, {}, &DefinitionHash::key);
}

} // namespace layerlint::ast
