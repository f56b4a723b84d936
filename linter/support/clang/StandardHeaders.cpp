#include "support/clang/StandardHeaders.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/ADT/STLExtras.h>

#include <array>

namespace layerlint {

bool isStandardHeader(StringRef spelling) {
  using clang::tooling::stdlib::Header;
  using clang::tooling::stdlib::Lang;
  // Clang's tables are made from lists of symbols. They lack the newest headers, and some that
  // declare only macros.
  static constexpr std::array<StringRef, 27> UnknownToClang{
      "ccomplex",      "ciso646",        "contracts", "cstdalign", "cstdbool",    "ctgmath",
      "debugging",     "expected",       "flat_map",  "flat_set",  "generator",   "hazard_pointer",
      "hive",          "inplace_vector", "linalg",    "mdspan",    "meta",        "print",
      "rcu",           "simd",           "stdbit.h",  "stdbool.h", "stdckdint.h", "stdfloat",
      "text_encoding", "tgmath.h",       "version"};
  const std::string name = ("<" + spelling + ">").str();
  return Header::named(name, Lang::CXX) || Header::named(name, Lang::C) ||
         llvm::is_contained(UnknownToClang, spelling);
}

} // namespace layerlint
