#include "commands/Profile.h"

#include "support/Paths.h"

#include <llvm/Support/xxhash.h>

namespace layerlint {

void Profile::seal() {
  std::string text{char(dialect.isMsvcStyle), char(dialect.language)};
  auto add = [&](StringRef part) { (text += part) += '\0'; };
  add(dialect.compiler);
  add(dialect.standard);
  for (const std::string &flag : dialect.flags)
    add(flag);
  dialectKey = llvm::xxh3_64bits(text);

  for (const SearchEntry &entry : search) {
    text += char(entry.group);
    add(entry.path);
  }
  searchKey = llvm::xxh3_64bits(text);

  add(prelude);
  key = llvm::xxh3_64bits(text);
}

std::optional<Language> languageOfFile(StringRef path) {
  const StringRef extension = extensionOf(path);
  if (extension == ".c")
    return Language::C;
  if (extension == ".m")
    return Language::ObjC;
  if (extension == ".mm")
    return Language::ObjCxx;
  if (extension == ".hip" || (isCFamilyFile(path) && extension != ".h" && extension != ".inl"))
    return Language::Cxx;
  return std::nullopt;
}

} // namespace layerlint
