#include "commands/CompileOptions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace layerlint {

void CompileOptions::computeHashes() {
  std::string text{char(driver.isMsvcStyle), char(driver.language)};
  auto add = [&](StringRef part) { (text += part) += '\0'; };
  add(driver.compiler);
  add(driver.linkedName);
  add(driver.standard);
  for (const std::string &flag : llvm::concat<std::string>(driver.flags, driver.unknownOptions))
    add(flag);
  driverHash = llvm::xxh3_64bits(text);

  for (const IncludeFolder &folder : includeFolders) {
    text += char(folder.group);
    add(folder.path);
  }
  searchHash = llvm::xxh3_64bits(text);

  add(predefines);
  add(forcingOption);
  hash = llvm::xxh3_64bits(text);
}

} // namespace layerlint
