// What a full parse by Clang records about a translation unit, as plain data. Clang's AST takes
// hundreds of megabytes, so it is freed as soon as this much has been copied out of it.
#pragma once

#include "graph/IncludeGraph.h"

#include <compare>
#include <map>

namespace layerlint::ast {

/// A line of a file. A line of an edited file keeps the number that it had before the edit.
struct Position {
  /// `NoId` for text that is in no file, such as the `-include` options of a command.
  FileId file = NoId;
  unsigned line = 0;

  auto operator<=>(const Position &) const = default;
};

/// An edited file marks the lines that were inserted with a `#line` directive that has this name.
inline constexpr StringRef InsertedLinesName = "<inserted>";

/// An `#include` line that the preprocessor took.
struct Inclusion {
  Position at;
  FileId target = NoId;
  /// The header's name, with its quotes or brackets.
  std::string header;
  /// False if an include guard made the preprocessor skip the target.
  bool entersTarget = false;
  /// The line is in the middle of a declaration, such as an enum or a namespace.
  bool isInsideDeclaration = false;
};

/// How to declare a class without defining it.
struct ForwardDeclaration {
  /// The enclosing namespaces, outermost first.
  Strings namespaces;
  /// Such as "struct Point;".
  std::string text;

  auto operator<=>(const ForwardDeclaration &) const = default;
};

/// The first line at which a file relies on a symbol from another file.
struct Use {
  /// The qualified name of a declaration, or the name of a macro.
  std::string symbol;
  Position at;
  /// Any one of these files satisfies the use. The file with the definition comes first.
  SmallVector<FileId, 2> providers;
  /// Set if a forward declaration satisfies the use too.
  std::optional<ForwardDeclaration> forward;
  /// For a symbol of the standard library, the headers that declare it, such as "<vector>".
  SmallVector<StringRef, 1> standardHeaders;
  /// The provider may be included after the use, as the body of a function template may.
  bool allowsLaterProvider = false;
  /// If the file never reaches a provider, the symbol may come from the file that includes it.
  bool mayRelyOnIncluder = true;
};

/// An unqualified name and one file that declares it.
struct DeclaredName {
  enum class Kind : uint8_t {
    // In a project file. `Type` is an enum or an alias, and `Other` a variable or the like.
    Macro,
    Function,
    Class,
    Type,
    Other,
    Member,
    Namespace,
    // In namespace `std`, and elsewhere outside the project.
    Standard,
    LibraryFunction,
    Library,
    // The rest are no declarations, but tie a file to the name all the same.
    /// The file has an operator or a specialisation for this class.
    Supplement,
    /// The file gives this class an attribute, such as a visibility, which templates pass on.
    Attributed,
    /// The file has a using-directive for the namespace of this class or variable.
    Imported,
    /// The file tests this macro.
    Tested,
    /// The file has this macro in a comment.
    Option,
  };

  std::string name;
  FileId file = NoId;
  Kind kind = Kind::Other;
  /// The innermost namespace around the name. Empty for the global one.
  std::string scope;
};

/// A class that the type of a variable, function or alias involves.
struct TypedName {
  std::string className;
  /// The file that declares the variable, function or alias.
  FileId file = NoId;
  bool isLocal = false, isMember = false;
  /// As `DeclaredName::scope`, of the class.
  std::string scope;

  auto operator<=>(const TypedName &) const = default;
};

struct Diagnostic {
  /// Clang's number for this kind of diagnostic.
  unsigned id = 0;
  Position at;
  std::string message;
  /// False for a warning, even for one that Clang treats as an error by default.
  bool isError = false;
};

/// A hash of some tokens of one file, after macro expansion.
struct TokenHash {
  Position start;
  uint64_t hash = 0;

  auto operator<=>(const TokenHash &) const = default;
};

/// A line and a column.
using TokenPlace = std::pair<unsigned, unsigned>;

/// The tokens that the preprocessor passed to the parser, less those that an edit inserted.
struct TokenRecord {
  /// One hash for each time that a project file was entered.
  std::vector<TokenHash> files;
  /// The stretches between `#include` lines, in the order of the translation unit. A file outside
  /// the project counts as a single section, with line 0 and hash 0.
  std::vector<TokenHash> sections;
  /// The lines that use `__LINE__` as a number, and not with `__FILE__` as a source location.
  std::vector<Position> lineNumberUses;
  /// For each project file, where those words are written that took part in the parse. Sorted.
  std::map<FileId, std::vector<TokenPlace>> seen;
};

/// The meaning of one definition or template instantiation: its types, casts and callees.
struct DefinitionHash {
  /// Identifies the definition in any parse of the translation unit.
  uint64_t key = 0;
  uint64_t hash = 0;
  Position at;
};

/// A project symbol that a template instantiation depends on.
struct InstantiationUse {
  /// The `DefinitionHash::key` of the instantiation.
  uint64_t key = 0;
  std::string symbol;
  FileId provider = NoId;
};

/// Something that affects the program even if no code refers to it: a static initialiser, a
/// function or variable that must be emitted, or a pragma.
struct SideEffect {
  uint64_t key = 0;
  std::string name;
  Position at;
  /// It is a static initialiser, and runs in the order in which it appears.
  bool isOrdered = false;
};

/// What must stay the same for an edit to leave the program's behaviour unchanged.
struct Fingerprint {
  /// Sorted by key.
  std::vector<DefinitionHash> definitions;
  std::vector<InstantiationUse> instantiationUses;
  std::vector<SideEffect> sideEffects;
};

struct ParseResult {
  /// Why Clang could not work on the unit at all. If it is set, the other fields are incomplete.
  std::string failure;
  std::vector<Diagnostic> diagnostics;
  /// In the order in which they were taken.
  std::vector<Inclusion> inclusions;
  TokenRecord tokens;
  Fingerprint fingerprint;

  std::vector<Use> uses;
  std::vector<DeclaredName> names;
  std::vector<std::pair<std::string, TypedName>> typedNames;

  const Diagnostic *firstError() const {
    for (const Diagnostic &diagnostic : diagnostics)
      if (diagnostic.isError)
        return &diagnostic;
    return nullptr;
  }
  bool hasErrors() const { return !failure.empty() || firstError() != nullptr; }
};

} // namespace layerlint::ast
