// Why layerlint could not start.
#include "report/Console.h"
#include "report/PathStyle.h"
#include "report/Report.h"
#include "support/InputError.h"
#include "support/Paths.h"

namespace layerlint {

std::string renderErrors(Error errors, StringRef currentFolder, bool useColour) {
  report::Console console(useColour);
  auto write = [&](const Location &place, StringRef cause, const std::string &help) {
    // A file in a folder above, such as the config, is as near as one below.
    const StringRef folder = folderOf(place.path);
    const bool isAbove = folder.size() > 1 && pathBelow(folder, currentFolder);
    const bool isRelative = !StringRef(place.path).starts_with("/");
    const report::PathStyle paths(isAbove && !isRelative ? folder : currentFolder, currentFolder);
    console.headline(paths.at(place.path, place.line), "error", cause.trim());
    console.detail("help", help);
  };
  llvm::handleAllErrors(
      std::move(errors),
      [&](const InputError &known) { write(known.location, known.cause, known.help); },
      [&](const llvm::ErrorInfoBase &other) { write({}, other.message(), ""); });
  return console.take();
}

} // namespace layerlint
