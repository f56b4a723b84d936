// Finds the identifiers in text that Clang does not compile, such as a skipped `#if` branch.
#pragma once

#include "fix/ast/ParseResult.h"

namespace layerlint::ast {

struct UncompiledText {
  /// Each distinct mention, at its first line.
  std::vector<Mention> mentions;
  /// The names that the text defines as macros.
  Strings definedMacros;
  /// The names outside parentheses and bodies that are no members. Some of them may be declared
  /// here.
  Strings possibleDeclarations;
  /// The names that its `#if` lines test, if it also has an `#include` line.
  Strings includeConditions;
  bool hasInclude = false;
};

/// Reads the bytes from `begin` to `end` of `fileText`, which must be followed by a NUL. `start` is
/// the position of the first of them.
UncompiledText readUncompiledText(StringRef fileText, size_t begin, size_t end, Position start,
                                  Mention::Context context);

} // namespace layerlint::ast
