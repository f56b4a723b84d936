// Tells which standard header declares a symbol. The file that a standard library declares it in,
// such as bits/stl_vector.h, is a private one that code must not include.
#pragma once

#include "support/Basics.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>

namespace layerlint::ast {

/// The headers with their brackets, the preferred one first. Empty if the symbol is not standard.
inline SmallVector<StringRef, 1>
standardHeadersOf(const std::optional<clang::tooling::stdlib::Symbol> &symbol) {
  SmallVector<StringRef, 1> names;
  if (symbol)
    for (const clang::tooling::stdlib::Header header : symbol->headers())
      names.push_back(header.name());
  return names;
}

inline SmallVector<StringRef, 1> standardHeadersOfMacro(StringRef name,
                                                        const clang::LangOptions &language) {
  namespace stdlib = clang::tooling::stdlib;
  return standardHeadersOf(
      stdlib::Symbol::named("", name, language.CPlusPlus ? stdlib::Lang::CXX : stdlib::Lang::C));
}

} // namespace layerlint::ast
