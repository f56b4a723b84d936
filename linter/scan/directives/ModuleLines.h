// Parses the lines of C++20 that declare and import modules.
//
// They have no `#`, but the language defines them as directives, so that tools can find them
// without parsing: each starts a line, and has a form that other code almost never has.
#pragma once

#include "scan/directives/DirectiveScanner.h"

namespace layerlint {

struct ModuleLine {
  /// Nothing for `module;` and `module :private;`, which only divide a file into parts.
  std::optional<DirectiveKind> kind;
  /// `name`, `name:partition`, `:partition`, or a header's name with its quotes or brackets.
  std::string name;
  /// Where the name starts in the text.
  const char *namePosition = nullptr;
  /// The line starts with `module` alone. Only the top of a file can have such a line; elsewhere it
  /// may declare a variable of a type that is called `module`.
  bool belongsAtTop = false;
  /// The text after the semicolon.
  StringRef rest;
};

/// Returns nothing unless `text` starts with a complete `import` or `module` declaration.
std::optional<ModuleLine> parseModuleLine(StringRef text);

/// Whether `text` declares a type called `import`, as code from before C++20 may. After that,
/// `import name;` declares a variable.
bool declaresTypeCalledImport(StringRef text);

} // namespace layerlint
