// Tells from tokens alone where the names of a namespace may be in scope.
#pragma once

#include "fix/explain/Codebase.h"

namespace layerlint {

/// The namespace that the words are a using-directive for. Empty if they are none.
StringRef namespaceUsedBy(ArrayRef<ast::Word> words);

/// A namespace goes by the last part of its name. The text may call it by an alias or a macro.
class Namespaces {
public:
  /// `files` are all the project files that are looked at.
  Namespaces(const Codebase &codebase, ArrayRef<FileId> files);

  /// Whether `qualifier::name` may look in the namespace.
  bool mayQualify(StringRef qualifier, StringRef space);
  /// Whether the file opens the namespace, has a directive for it, or may define a member of it.
  bool isSeenIn(FileId file, StringRef space);
  /// The files that may bring the namespace into the scope of later files.
  ArrayRef<FileId> openersOf(StringRef space);
  /// Calls `visit` for each statement that may lie in the namespace.
  void forEachStatementIn(StringRef space,
                          llvm::function_ref<void(FileId, const ast::Statement &)> visit);

private:
  using Names = llvm::DenseSet<StringRef>;

  /// The name itself, and the macros and aliases that may stand for it or for a class in it.
  const Names &spellingsOf(StringRef space);
  bool isMacroCall(const ast::SourceText &text, const ast::Statement &statement) const {
    return macros.contains(text.words[statement.begin].name);
  }

  const Codebase &codebase;
  std::vector<FileId> files;
  Names opened, macros;
  /// For each name, the macros and aliases whose definition has it.
  llvm::DenseMap<StringRef, SmallVector<StringRef, 1>> definedFrom;
  /// By the name as those files spell it.
  llvm::DenseMap<StringRef, SmallVector<FileId, 1>> spelledOpeners;
  std::map<StringRef, Names> spellings;
  std::map<StringRef, std::vector<FileId>> openers;
  llvm::DenseMap<std::pair<FileId, StringRef>, bool> seen;
};

} // namespace layerlint
