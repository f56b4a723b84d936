// Guesses by name what text needs of some headers, where no parse can tell.
#pragma once

#include "fix/explain/Namespaces.h"
#include "fix/explain/ParseFacts.h"

namespace layerlint {

/// A word that may rely on a header.
struct NameMatch {
  const ast::Word *word;
  /// The name that the header declares. If it is not the word itself, the word stands for it as a
  /// macro, a template or something of that type, which `via` declares.
  StringRef name;
  FileId via = NoId;
  FileId header;
  ast::DeclaredName::Kind kind;
  /// The parser saw neither the word nor the declaration as another build may see them.
  bool isWordUnseen, isDeclarationUnseen;
  /// Another header that declares the name does as well, since no overload can be meant.
  bool acceptsOthers;
  /// A forward declaration does as well.
  bool acceptsDeclaration;
  /// If there are any, the name is in scope only after one of these files.
  ArrayRef<FileId> scopeOpeners;
};

/// The words of one file that may rely on the headers, each list in the order of the file.
struct FileMatches {
  std::vector<NameMatch> matches;
  /// The same for the bodies of the file's macros.
  std::vector<NameMatch> macroMatches;
  /// The words of code that the parser never saw, and the macros that conditions test.
  std::vector<const ast::Word *> unseen;
  /// The names that the file declares, or that its compiled code has.
  llvm::DenseSet<StringRef> ownNames;
};

/// What a header may do for code that names nothing of it. Each is a line, or 0.
struct NamelessTraits {
  /// A registrar, a pragma or the like, in text that the parser never saw.
  unsigned unseenEffect = 0;
  /// An operator, a specialisation or a using-directive that is tied to no class of the project.
  unsigned nameless = 0, unseenNameless = 0;
};

class NameMatcher {
public:
  /// `headers` are those that may be lost, and `visible` all the project files that are looked at.
  NameMatcher(const Codebase &codebase, const ParseFacts &facts, ArrayRef<FileId> headers,
              ArrayRef<FileId> visible);

  /// If `isCompiled` is false, all of the file's words count as unseen.
  const FileMatches &matchesOf(FileId file, bool isCompiled);
  NamelessTraits traitsOf(FileId header) const { return traits.lookup(header); }
  bool isProjectMacro(StringRef name) const {
    return llvm::any_of(bodiesOf(name), std::mem_fn(&Body::macro));
  }
  /// The visible files that declare the class in every build.
  ArrayRef<FileId> filesDeclaringClass(StringRef name) { return classDeclarers[name]; }

private:
  using Kind = ast::DeclaredName::Kind;
  struct Provider {
    FileId file;
    Kind kind;
    bool isUnseen = false;
    StringRef scope;
  };
  /// Text that becomes part of the code that names it: a macro, a declaration with a template, or
  /// one that the parser did not see in full, and so knows no type for.
  struct Body {
    FileId file;
    ArrayRef<ast::Word> words;
    const ast::MacroText *macro = nullptr;
    bool isTemplate = false, isOperator = false;
  };
  /// A name that a word stands for. The word itself is the first of these.
  struct Implied {
    ast::Word word;
    /// The file whose text leads to the name.
    FileId via = NoId;
    bool isUnseen = false;
    /// It is only the class of something that is named.
    bool isType = false;
    /// It stands in a template, where its type was either known at once or comes from the user.
    bool isInTemplate = false;
  };

  ArrayRef<Body> bodiesOf(StringRef name) const { return valueAt(bodies, name); }
  void addBodies(FileId file);
  void addProviders(FileId header);
  void addStatement(FileId header, const ast::Statement &statement,
                    const llvm::DenseSet<StringRef> &ownNames);
  bool addImportedNames(FileId header, StringRef space, bool isDirectiveUnseen);
  bool isType(StringRef name) const;
  bool isUnseen(FileId file, ArrayRef<ast::Word> words) const;
  bool mayExpandToEffect(ArrayRef<ast::Word> words, bool isConditional,
                         llvm::DenseSet<StringRef> &expanded) const;
  std::vector<bool> findVaryingWords(FileId file);
  bool mayNeedWholeArguments(StringRef name) const;
  bool variesByBuild(StringRef name);
  ArrayRef<Implied> impliedBy(StringRef name, bool isType);
  ArrayRef<StringRef> piecesOf(StringRef macro);
  void match(FileId file, const ast::Word &word, bool isUnseen, const ast::Word *call,
             std::vector<NameMatch> &matches);
  void matchPasted(FileId file, ArrayRef<ast::Word> words, size_t index, bool isUnseen,
                   std::vector<NameMatch> &matches);
  bool isLookedUpIn(StringRef space, FileId file, const Implied &name, bool isLibrary);
  void matchName(FileId file, const ast::Word &word, const Implied &name, bool needsClass,
                 std::vector<NameMatch> &matches);

  const Codebase &codebase;
  const ParseFacts &facts;
  Namespaces namespaces;
  /// The headers' functions that take a class, whose namespace a call then searches unasked, and
  /// their templates, which may take one.
  llvm::DenseSet<StringRef> foundByArgument, templates;
  std::map<StringRef, SmallVector<Provider, 1>> providers;
  llvm::DenseMap<FileId, NamelessTraits> traits;
  llvm::DenseMap<StringRef, SmallVector<Body, 1>> bodies;
  llvm::DenseMap<StringRef, SmallVector<FileId, 1>> classDeclarers;
  llvm::DenseMap<StringRef, bool> varying;
  std::map<std::pair<StringRef, bool>, std::vector<Implied>> implied;
  llvm::DenseMap<StringRef, std::vector<StringRef>> pieces;
  std::map<std::pair<FileId, bool>, FileMatches> files;
};

} // namespace layerlint
