#include "commands/ResponseFiles.h"

#include "commands/VendorOptions.h"
#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// The option files of TI, IAR and armcc can have lines of comments.
Strings wordsOfFile(StringRef text, CompilerFamily family) {
  if (family < CompilerFamily::Ti)
    return splitWords(text, family);
  Strings words;
  for (const StringRef line : llvm::split(text, '\n'))
    if (const StringRef start = line.ltrim();
        !start.starts_with("#") && !start.starts_with(";") && !start.starts_with("//"))
      llvm::append_range(words, splitWords(line, family));
  return words;
}

} // namespace

const ResponseFiles::File &ResponseFiles::load(StringRef path) {
  auto [known, isNew] = files.try_emplace(path);
  File &file = known->second;
  if (!isNew)
    return file;
  std::string real = snapshot.realPath(path);
  if (const EntryKind kind = snapshot.kindAt(real);
      kind == EntryKind::Absent || kind == EntryKind::Link)
    return file;
  if (Error error = snapshot.readInto(real, limits::ResponseFileBytes, file.text))
    file.failure = causeOf(std::move(error));
  normalizeSource(file.text);
  file.realPath = std::move(real);
  return file;
}

std::optional<StringRef> ResponseFiles::textOf(StringRef path) {
  const File &file = load(path);
  if (file.realPath.empty() || !file.failure.empty())
    return std::nullopt;
  return file.text;
}

Error ResponseFiles::expandFile(Expansion &expansion, StringRef name, StringRef parentFolder,
                                size_t depth) {
  // CMake names a module map that only the build writes. It holds nothing about includes.
  if (name.ends_with(".modmap"))
    return Error::success();
  // GCC looks for a nested file in the command's folder, and Clang beside the file that names it.
  const File *file = &load(joinPath(expansion.command.folder, name));
  if (file->realPath.empty())
    file = &load(joinPath(parentFolder, name));
  if (file->realPath.empty())
    return failure("the response file " + name + " does not exist");
  if (!file->failure.empty())
    return failure("the response file " + name + " " + file->failure);
  if (depth == limits::Nesting || ++expansion.files > limits::IncludedFiles)
    return failure("the response file " + name + " nests without end");
  expansion.bytes += file->text.size();
  if (expansion.bytes > limits::ResponseFileBytes)
    return failure("its response files are larger than the limit of " +
                   Twine(limits::ResponseFileBytes / limits::MiB) + " MiB");
  return expandWords(expansion, wordsOfFile(file->text, expansion.command.family),
                     folderOf(file->realPath), depth + 1);
}

Error ResponseFiles::expandWords(Expansion &expansion, Strings words, StringRef parentFolder,
                                 size_t depth) {
  const CompilerFamily family = expansion.command.family;
  for (size_t i = 0; i < words.size(); ++i) {
    std::optional<StringRef> names;
    for (const StringRef option : optionFileOptionsOf(family))
      if (!names)
        names = takeOptionValue(option, words, i);
    // nvcc takes a list of files.
    const char separator = names && family == CompilerFamily::Nvcc ? ',' : '\0';
    if (!names && words[i].starts_with('@'))
      names = StringRef(words[i]).drop_front();
    if (!names) {
      expansion.words.push_back(std::move(words[i]));
      continue;
    }
    for (const StringRef name : llvm::split(*names, separator))
      if (Error error = expandFile(expansion, name, parentFolder, depth))
        return error;
  }
  return Error::success();
}

Error ResponseFiles::expand(CommandLine &command) {
  Expansion expansion{command};
  expansion.words.reserve(command.arguments.size());
  Error error = expandWords(expansion, std::move(command.arguments), command.folder, 0);
  command.arguments = std::move(expansion.words);
  return error;
}

} // namespace layerlint
