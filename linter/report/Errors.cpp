// Formats the errors that stop a command, such as an invalid config.
#include "report/DiagnosticPrinter.h"
#include "report/PathFormatter.h"
#include "report/Report.h"
#include "support/InputError.h"
#include "support/Paths.h"

namespace layerlint {

std::string renderErrors(Error errors, StringRef currentFolder, bool useColour) {
  std::string text;
  llvm::raw_string_ostream out(text);
  report::DiagnosticPrinter printer(out, useColour);
  auto write = [&](const Location &location, StringRef cause, const std::string &help) {
    // A file in a parent of the current folder, often the config, also gets a relative path.
    const StringRef folder = folderOf(location.path);
    const bool isAbove =
        isAbsolute(folder) && hasParent(folder) && pathBelow(folder, currentFolder);
    const report::PathFormatter paths(isAbove ? folder : currentFolder, currentFolder);
    printer.headline(paths.formatLocation(location.path, location.line), "error", cause.trim());
    printer.detail("help", help);
  };
  llvm::handleAllErrors(
      std::move(errors),
      [&](const InputError &known) { write(known.location, known.cause, known.help); },
      [&](const llvm::ErrorInfoBase &other) { write({}, other.message(), ""); });
  return text;
}

} // namespace layerlint
