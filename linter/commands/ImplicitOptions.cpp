#include "commands/ImplicitOptions.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <array>

namespace layerlint {
namespace {

/// Appends the words of a Clang config file, and of those that it includes with `@file`.
void appendConfigFile(StringRef path, ResponseFiles &files, llvm::StringSet<> &seen,
                      Strings &options) {
  if (seen.size() >= limits::Nesting || !seen.insert(tidyPath(path)).second)
    return;
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver saver(arena);
  SmallVector<const char *> words;
  llvm::cl::tokenizeConfigFile(files.textOf(path).value_or(""), saver, words);
  for (const StringRef word : words) {
    SmallVector<StringRef, 2> parts;
    word.split(parts, "<CFGDIR>");
    std::string option = llvm::join(parts, folderOf(path));
    if (option.starts_with('@'))
      appendConfigFile(joinPath(folderOf(path), option.substr(1)), files, seen, options);
    else
      options.push_back(std::move(option));
  }
}

/// The config files that Clang reads unasked: one for its name, and one for its target.
Strings defaultConfigFiles(const FilteredOptions &kept, StringRef compiler, ResponseFiles &files) {
  const std::string name = programName(compiler);
  const size_t driverStart = name.find("clang");
  if (!kept.usesDefaultConfig || driverStart == std::string::npos)
    return {};
  std::string target = StringRef(name).take_front(driverStart).rtrim('-').str();
  for (const auto [index, flag] : llvm::enumerate(kept.driverFlags))
    if (flag.starts_with("--target=") || (index > 0 && kept.driverFlags[index - 1] == "-target"))
      target = flag.substr(flag.find('=') + 1);
  auto pathOf = [&](const std::string &stem) {
    return joinPath(folderOf(compiler), stem + ".cfg");
  };
  const std::string driver = name.substr(driverStart);
  if (target.empty())
    return {pathOf(driver)};
  if (std::string both = pathOf(target + "-" + driver); files.textOf(both))
    return {both};
  return {pathOf(driver), pathOf(target)};
}

/// A spec's text with each `%{...}` and `%(...)` replaced by `%`.
std::string withoutSubstitutions(StringRef spec) {
  std::string plain;
  int depth = 0;
  for (const char c : spec) {
    const bool opens = (c == '{' || c == '(') && (depth > 0 || plain.ends_with('%'));
    depth += int(opens);
    if (depth == 0)
      plain += c;
    else if (c == '}' || c == ')')
      --depth;
  }
  return plain;
}

/// Appends the folders and macros that a GCC spec file gives the preprocessor unconditionally.
void appendSpecFile(StringRef text, Strings &options) {
  std::string specs;
  bool isForPreprocessor = false;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (line.starts_with("*") && line.ends_with(":"))
      isForPreprocessor = line.starts_with("*cpp") || line.starts_with("*cc1");
    else if (isForPreprocessor)
      specs += line.rtrim('\\').str() + " ";
  }
  const Strings words = splitWords(withoutSubstitutions(specs), CompilerFamily::Gnu);
  for (size_t i = 0; i < words.size(); ++i) {
    std::string option = words[i];
    for (const StringRef name : {"-I", "-isystem", "-idirafter", "-iquote", "-D", "-U"}) {
      if (option == name && i + 1 < words.size())
        option += words[++i];
      if (option.starts_with(name) && !StringRef(option).contains('%'))
        options.push_back(option);
    }
  }
}

std::optional<StringRef> findSpecFile(StringRef name, const OptionContext &context,
                                      StringRef compiler, ResponseFiles &files) {
  // A cross toolchain keeps nano.specs and the like beside its C library.
  const std::string target = StringRef(programName(compiler)).rsplit('-').first.str();
  for (const std::string &path :
       {context.absolute(name), (folderOf(compiler) + "/../" + target + "/lib/" + name).str(),
        (folderOf(compiler) + "/../lib/" + target + "/lib/" + name).str()})
    if (const std::optional<StringRef> text = files.textOf(path))
      return text;
  return std::nullopt;
}

} // namespace

Strings optionsFromFiles(const FilteredOptions &kept, const OptionContext &context,
                         StringRef compiler, ResponseFiles &files) {
  Strings configFiles = defaultConfigFiles(kept, compiler, files);
  for (const StringRef name : kept.configFiles)
    configFiles.push_back(name.find_first_of("/\\") != StringRef::npos
                              ? context.absolute(name)
                              : joinPath(folderOf(compiler), name));
  Strings options;
  llvm::StringSet<> seen;
  for (const std::string &path : configFiles)
    appendConfigFile(path, files, seen, options);
  for (const std::string &name : kept.specFiles)
    appendSpecFile(findSpecFile(name, context, compiler, files).value_or(""), options);
  return options;
}

std::vector<IncludeFolder> foldersFromEnvironment(const CommandLine &command, Language language,
                                                  const OptionContext &context) {
  static constexpr std::array<StringRef, 4> LanguageVariables{
      "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH", "OBJCPLUS_INCLUDE_PATH"};
  std::vector<IncludeFolder> folders;
  auto add = [&](StringRef variable, IncludeFolder::Group group) {
    StringRef value;
    for (const StringRef assignment : command.environment)
      if (assignment.split('=').first == variable)
        value = assignment.split('=').second;
    // An empty item, as in `CPATH=:lib`, stands for the working folder.
    if (!value.empty())
      for (const StringRef item : llvm::split(value, IsWindows || context.isMsvcStyle ? ';' : ':'))
        folders.push_back({group, context.absolute(item)});
  };
  if (context.isMsvcStyle) {
    add("INCLUDE", IncludeFolder::Group::System);
    add("EXTERNAL_INCLUDE", IncludeFolder::Group::System);
  } else {
    add("CPATH", IncludeFolder::Group::Angled);
    add(LanguageVariables[size_t(language)], IncludeFolder::Group::System);
  }
  return folders;
}

} // namespace layerlint
