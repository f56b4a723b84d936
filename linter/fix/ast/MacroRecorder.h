#pragma once

#include "fix/ast/CompilerTests.h"
#include "fix/ast/Locator.h"

#include <clang/Lex/Preprocessor.h>

namespace layerlint::ast {

/// Makes the callbacks that record which macros each file defines and uses, and which names appear
/// in the text that is not compiled: skipped branches and macro bodies.
std::unique_ptr<clang::PPCallbacks> makeMacroRecorder(const clang::Preprocessor &preprocessor,
                                                      Locator &locator,
                                                      const CompilerTests &compilerTests,
                                                      ParseResult &result);

} // namespace layerlint::ast
