// A file's directives, compiled to instructions for the fast engine. Every name is replaced by a
// number, and every branch holds the index of the next branch.
#pragma once

#include "scan/tree/SourceTree.h"

namespace layerlint {

/// The id of a macro's name in `DirectiveCache::macros`.
using MacroId = uint32_t;
/// The id of a `#define`'s text in `DirectiveCache::definitions`. Equal texts have equal ids.
using DefinitionId = uint32_t;
/// The id of an `#if` condition or a computed include, from `DirectiveCache::addCondition`.
using ConditionId = uint32_t;

inline constexpr DefinitionId Undefined = 0;
/// The definition of any macro that is built into Clang, such as `__has_include`.
inline constexpr DefinitionId Builtin = 1;

struct MacroValue {
  MacroId macro;
  DefinitionId definition;
};

enum class Opcode : uint8_t {
  /// `operand` is the macro and `detail` its definition; `#undef` defines it as `Undefined`.
  Define,
  /// Follows a `#define` of `assert`, with which Clang's imitation of MSVC's C also defines
  /// `static_assert`, if it is undefined. `operand` and `detail` are as for `Define`.
  DefineStaticAssert,
  /// The first branch of a conditional. `detail` is the index of the instruction that ends the
  /// branch.
  If,
  /// `#elif` and `#else`, with `detail` as for `If`.
  NextBranch,
  EndIf,
  /// `operand` is the header's name, and `detail` is the line's index in the file's include
  /// outline. An outside header has no outline, so there it is the line number.
  Include,
  /// As `Include`, but `operand` is the `ConditionId` of the macro call that gives the name.
  ComputedInclude,
  /// An `import` of C++20. `detail` is as for `Include`.
  CxxImport,
  PragmaOnce,
  PushMacro,
  PopMacro,
  /// A macro that wraps a `push_macro` or `pop_macro` of the macro `operand` has been defined. So
  /// code, which the engine does not read, may now push or pop it.
  PinMacro,
  /// An `#error`. `detail` is its line number.
  Error,
  /// Hands the unit to the reference engine. `operand` is the reason, in `SourceTree::names`.
  FallBack,
  /// Falls back if the code may expand to `_Pragma`. `operand` is its text, in
  /// `DirectiveCache::definitions`.
  MayRunPragma,
  /// A parenthesis whose partner lies beyond a directive. `operand` is the name before it, as a
  /// `MacroId`.
  OpenParenthesis,
  CloseParenthesis,
  Return,
};

/// How a branch is tested. `operand` is a `MacroId` for the first two, and a `ConditionId` for
/// `Expression`.
enum class BranchTest : uint8_t { Defined, NotDefined, Expression, Always };

enum class IncludeKeyword : uint8_t { Include, IncludeNext, Import };

struct Instruction {
  Opcode opcode;
  BranchTest test = BranchTest::Always;
  bool isQuoted = false;
  IncludeKeyword keyword = IncludeKeyword::Include;
  uint32_t operand = 0;
  uint32_t detail = 0;
};

struct DirectiveProgram {
  /// Ends with `Return`. For a file that only the reference engine can read, a `FallBack` is the
  /// one instruction before that.
  std::vector<Instruction> instructions;
  LexicalFeatures features;
  /// The macro of an include guard that surrounds all instructions, or `NoId`. While that macro is
  /// defined, the engine skips the file.
  MacroId guard = NoId;
  /// Greater than every `MacroId` in the instructions.
  MacroId macroLimit = 0;
};

class DirectiveCache;

/// Compiles a file's directives. Outside the project, conditionals that hold only code are dropped,
/// since they cannot change what is included; most in the standard library are such. Inside it they
/// are kept, so that an invalid condition is reported.
DirectiveProgram compile(const ScannedDirectives &scanned, bool inProject,
                         DirectiveCache &directiveCache);

} // namespace layerlint
