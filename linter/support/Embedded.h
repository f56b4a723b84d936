// Files that are linked into the binary, so that it works wherever it is copied.
// cmake/Embed.cmake generates the definition.
#pragma once

#include "support/Basics.h"

namespace layerlint {

struct EmbeddedFile {
  StringRef name;
  StringRef content;
};

/// `include/...` (Clang's builtin headers), `rules/...`, `cmake/...` and `report/...`.
ArrayRef<EmbeddedFile> embeddedFiles();

inline std::optional<StringRef> embeddedFile(StringRef name) {
  for (const EmbeddedFile &file : embeddedFiles())
    if (file.name == name)
      return file.content;
  return std::nullopt;
}

} // namespace layerlint
