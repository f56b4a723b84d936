// The parts of the AST and of diagnostics that differ between Clang 19 and 22.
#pragma once

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/DiagnosticIDs.h>
#include <llvm/Config/llvm-config.h>

namespace layerlint::ast {

#if LLVM_VERSION_MAJOR >= 22

/// The type before a `::`. Null if a namespace stands there.
inline clang::QualType typeOfQualifier(clang::NestedNameSpecifierLoc qualifier) {
  const clang::TypeLoc type = qualifier.getAsTypeLoc();
  return type ? type.getType() : clang::QualType();
}

/// The namespace alias before a `::`. Null if anything else stands there.
inline const clang::NamedDecl *namespaceAliasOfQualifier(clang::NestedNameSpecifierLoc qualifier) {
  return llvm::dyn_cast_or_null<clang::NamespaceAliasDecl>(
      qualifier.getAsNamespaceAndPrefix().Namespace);
}

/// The `using` declaration through which a type was named.
inline const clang::NamedDecl *usingShadowOf(clang::UsingTypeLoc type) { return type.getDecl(); }

inline bool isTraitTrue(const clang::TypeTraitExpr &trait) {
  return trait.isStoredAsBoolean() && trait.getBoolValue();
}

/// Whether a flag can turn the diagnostic off, even if Clang makes it an error by default.
inline bool isWarningByNature(const clang::DiagnosticIDs &ids, unsigned id) {
  return ids.isWarningOrExtension(id);
}

#else

inline clang::QualType typeOfQualifier(clang::NestedNameSpecifierLoc qualifier) {
  return {qualifier.getNestedNameSpecifier()->getAsType(), 0};
}

inline const clang::NamedDecl *namespaceAliasOfQualifier(clang::NestedNameSpecifierLoc qualifier) {
  return qualifier.getNestedNameSpecifier()->getAsNamespaceAlias();
}

inline const clang::NamedDecl *usingShadowOf(clang::UsingTypeLoc type) {
  return type.getFoundDecl();
}

inline bool isTraitTrue(const clang::TypeTraitExpr &trait) { return trait.getValue(); }

inline bool isWarningByNature(const clang::DiagnosticIDs & /*ids*/, unsigned id) {
  return clang::DiagnosticIDs::isBuiltinWarningOrExtension(id);
}

#endif

} // namespace layerlint::ast
