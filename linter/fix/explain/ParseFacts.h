#pragma once

#include "fix/ast/SourceText.h"
#include "fix/explain/Codebase.h"

#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace layerlint {

/// What the parses of the unedited code have shown so far, merged over all of them. It lets the
/// text that no parse saw be searched by name. Only `add` is safe to call from several threads.
class ParseFacts {
public:
  struct Declaration {
    FileId file;
    ast::DeclaredName::Kind kind;
    std::string scope;

    auto operator<=>(const Declaration &) const = default;
  };

  explicit ParseFacts(const Codebase &codebase) : codebase(codebase) {}

  /// Takes the names and the seen tokens out of the result.
  void add(const ParseUnit &unit, ast::ParseResult &parse);

  const std::set<Declaration> &declarationsOf(StringRef name) const {
    return valueAt(declared, name);
  }
  /// The names that a file declares.
  const std::set<StringRef> &namesIn(FileId file) const { return valueAt(namesByFile, file); }
  /// The variables, functions and aliases of this name, with each class that their types involve.
  const std::set<ast::TypedName> &typesOf(StringRef name) const { return valueAt(typed, name); }

  /// Whether every parse that read the file passed this word to the parser. False if none did.
  bool isSeen(FileId file, const ast::Word &word) const;
  bool wasRead(FileId file) const { return readFiles.contains(file); }
  /// Whether some parse took the `#include` on this line of the project.
  bool wasTaken(Position line) const { return takenLines.contains(line); }
  /// Whether it was more than preprocessed.
  bool wasParsed(FileId file) const { return parsedFiles.contains(file); }
  /// The first side effect that a parse found in the file, or null.
  const ast::SideEffect *sideEffectIn(FileId file) const;

  /// The headers that a file outside the project includes, or for `NoId`, a command line.
  const std::set<FileId> &includesOf(FileId file) const { return valueAt(outsideIncludes, file); }
  /// The header outside the project that has this name, or `NoId` if no parse has read one.
  FileId findOutsideHeader(StringRef name) const;

private:
  const Codebase &codebase;
  std::mutex mutex;
  llvm::StringMap<std::set<Declaration>> declared;
  llvm::StringMap<std::set<ast::TypedName>> typed;
  std::map<FileId, std::set<StringRef>> namesByFile;
  std::map<FileId, std::vector<ast::TokenPlace>> seen;
  std::map<FileId, ast::SideEffect> sideEffects;
  std::map<FileId, std::set<FileId>> outsideIncludes;
  llvm::StringMap<FileId> outsideHeaders;
  llvm::DenseSet<FileId> readFiles, parsedFiles;
  std::set<Position> takenLines;
};

} // namespace layerlint
