#pragma once

#include "fix/explain/Codebase.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Tells which files declare a name. It is the only way to guess what text needs if Clang has not
/// compiled it, and it errs on the side of a need.
class NameIndex {
public:
  explicit NameIndex(const Codebase &codebase) : codebase(codebase) {}

  void add(ArrayRef<ast::DeclaredName> names);

  /// The uses that the mentions may be. Each mention needs some file that declares its name. It
  /// also needs every project file that may well have the overload which is meant: one that
  /// declares the name in a namespace which the mention's file names, or as a member, if that file
  /// has one of the `known` uses of it.
  std::vector<ast::Use> usesOf(ArrayRef<ast::Mention> mentions,
                               ArrayRef<ast::Use> known = {}) const;

private:
  struct Declaration {
    FileId file;
    ast::DeclaredName::Kind kind;
    std::string scope;

    bool operator==(const Declaration &) const = default;
  };

  const Codebase &codebase;
  llvm::StringMap<std::vector<Declaration>> declarations;
};

} // namespace layerlint
