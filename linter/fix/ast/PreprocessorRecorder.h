#pragma once

#include "fix/ast/TokenRecorder.h"

namespace layerlint::ast {

/// Adds the callbacks that record inclusions and pragmas, and that tell `tokens` which file is
/// being read. With `recordsUses` they also record the uses of macros, the names of macros, and
/// the mentions in skipped branches and macro bodies.
void recordPreprocessor(clang::Preprocessor &preprocessor, Locator &locator, TokenRecorder &tokens,
                        bool recordsUses, ParseResult &result);

} // namespace layerlint::ast
