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

/// An identifier in text that Clang did not compile, so that its meaning can only be guessed.
struct Mention {
  enum class Context : uint8_t { SkippedBranch, MacroBody, UnparsedFile, GccOverload };

  std::string name;
  Position at;
  Context context = Context::SkippedBranch;
  /// It follows `.` or `->`.
  bool isMember = false;
  /// It follows `::`, or its file says `using namespace std`.
  bool mayBeStandard = false;
  /// It is followed by `(`.
  bool isCalled = false;
  /// It stands in the condition of an `#if` or the like.
  bool isTested = false;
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
  /// Set if the use is only a guess from a `Mention` of the symbol's name.
  std::optional<Mention::Context> guessedIn;
};

/// An unqualified name and one file that declares it. Mentions are matched against these.
struct DeclaredName {
  enum class Kind : uint8_t {
    /// A macro or a name at namespace scope, in a project file.
    Project,
    /// A member of a class in a project file.
    Member,
    /// A name in namespace `std`.
    Standard,
    /// A function outside the project and outside `std`.
    LibraryFunction,
    /// Any other name outside the project.
    Library,
    /// A name in a skipped branch of a project file, which the branch may declare or only use.
    Guessed,
  };

  std::string name;
  FileId file = NoId;
  Kind kind = Kind::Project;
  /// The innermost namespace around a `Project` name. Empty for the global one.
  std::string scope;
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

/// The tokens that the preprocessor passed to the parser, less those that an edit inserted.
struct TokenRecord {
  /// One hash for each time that a project file was entered.
  std::vector<TokenHash> files;
  /// The stretches between `#include` lines, in the order of the translation unit. A file outside
  /// the project counts as a single section, with line 0 and hash 0.
  std::vector<TokenHash> sections;
  /// The lines that use `__LINE__` as a number, and not with `__FILE__` as a source location.
  std::vector<Position> lineNumberUses;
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
  std::vector<Mention> mentions;
  std::vector<DeclaredName> names;
  /// The names of functions that a branch for GCC may declare, with the files of those branches.
  std::map<std::string, SmallVector<FileId, 1>, std::less<>> gccOverloads;

  const Diagnostic *firstError() const {
    for (const Diagnostic &diagnostic : diagnostics)
      if (diagnostic.isError)
        return &diagnostic;
    return nullptr;
  }
  bool hasErrors() const { return !failure.empty() || firstError() != nullptr; }
};

} // namespace layerlint::ast
