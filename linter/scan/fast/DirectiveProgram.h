// A file's directives, compiled for replay: every name is a number and every branch knows where
// the next one starts.
#pragma once

#include "scan/tree/SourceTree.h"

namespace layerlint {

/// A macro's name, in `DirectiveCache::macros`.
using MacroId = uint32_t;
/// The text of a `#define`, in `DirectiveCache::definitions`. Equal texts have equal ids.
using DefinitionId = uint32_t;
/// The text of a condition or of a computed include, in `DirectiveCache::conditions`.
using ConditionId = uint32_t;

inline constexpr DefinitionId Undefined = 0;
/// A macro that is part of Clang, such as `__has_include`.
inline constexpr DefinitionId Builtin = 1;

enum class Opcode : uint8_t {
  /// `operand` is the macro and `detail` its definition; `#undef` defines it as `Undefined`.
  Define,
  /// The first branch of a conditional. `detail` is the index of the step that ends the branch.
  If,
  /// `#elif` and `#else`, with `detail` as for `If`.
  NextBranch,
  EndIf,
  /// `operand` is the header's name, and `detail` the line's position in the outline.
  Include,
  /// As `Include`, but `operand` is a question.
  ComputedInclude,
  PragmaOnce,
  PushMacro,
  PopMacro,
  /// From here on, code may push or pop the macro `operand` unseen.
  PinMacro,
  /// `detail` is the line.
  Error,
  /// `operand` is the reason, in `SourceTree::names`; `detail` is the line.
  FallBack,
  FallBackIfMacro,
  Return,
};

/// How a branch decides. `operand` is a macro for the first two, and a question for the third.
enum class BranchTest : uint8_t { Defined, NotDefined, Expression, Always };

struct Instruction {
  Opcode opcode;
  BranchTest test = BranchTest::Always;
  bool isQuoted = false;
  bool isIncludeNext = false;
  uint32_t operand = 0;
  uint32_t detail = 0;
};

struct DirectiveProgram {
  /// Ends with `Return`.
  std::vector<Instruction> instructions;
  LexicalFeatures features;
  /// Why the file cannot be walked at all; empty if it can.
  StringRef fallbackReason;
  /// The include guard, if nothing that matters lies outside it: a shortcut for entering again.
  MacroId guard = NoId;
  /// Above every macro that the steps name.
  MacroId macroLimit = 0;
};

class DirectiveCache;

/// `inProject` keeps the conditionals that hold only code. They cannot change what is included,
/// and most of the standard library's are such, but an error in one of the project's is reported.
DirectiveProgram compile(const ScannedDirectives &scanned, bool inProject,
                         DirectiveCache &directiveCache);

} // namespace layerlint
