#include "commands/CommandParser.h"

#include "commands/Nvcc.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Program.h>

namespace layerlint {
namespace {

std::optional<StringRef> withoutPchSuffix(StringRef path) {
  if (path.consume_back(".gch") || path.consume_back(".pch"))
    return path;
  return std::nullopt;
}

/// Removes the source and the outputs, so that the commands of one target have equal arguments.
void dropPerFileWords(Strings &arguments, StringRef file) {
  const StringRef name = file.substr(file.find_last_of("/\\") + 1);
  Strings kept;
  kept.reserve(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const StringRef word = arguments[i];
    const StringRef before = kept.empty() ? "" : StringRef(kept.back());
    const bool isValueOfOption =
        before.starts_with("-X") || before == "-include" || before == "-imacros";
    if (!isValueOfOption && (word == "-o" || word == "-MF" || word == "-MT" || word == "-MQ"))
      ++i;
    else if (isValueOfOption ||
             (word != file &&
              (word.starts_with("-") || word.contains('=') || word.starts_with("/FI") ||
               word.starts_with("/T") || !endsWithPath(word, name))))
      kept.push_back(std::move(arguments[i]));
  }
  arguments = std::move(kept);
}

std::optional<Language> chooseLanguage(StringRef stated, StringRef file, StringRef compiler) {
  if (stated.empty() || stated == "none") {
    const std::optional<Language> implied = languageOfFile(file);
    if (!implied && !isHeaderFile(file))
      return std::nullopt;
    if (implied.value_or(Language::C) == Language::C)
      return baseName(compiler).contains("++") ? Language::Cxx : Language::C;
    return implied;
  }
  stated.consume_back("-header");
  if (stated == "c")
    return Language::C;
  if (stated.starts_with("objective-c"))
    return stated.contains("++") ? Language::ObjCxx : Language::ObjC;
  if (stated.starts_with("c++") || stated == "cu" || stated == "cuda" || stated == "hip")
    return Language::Cxx;
  return std::nullopt;
}

/// The macros that a CUDA or HIP compiler predefines. GPU sources are read as plain C++ with these
/// macros, because Clang's own CUDA and HIP modes need the vendor's SDK.
std::string gpuMacros(const CommandLine &command, StringRef language, StringRef file) {
  std::string macros = command.family == CompilerFamily::Nvcc ? "#define __NVCC__ 1\n" : "";
  if (language == "hip" || extensionOf(file) == ".hip")
    macros += "#define __HIP__ 1\n#define __HIPCC__ 1\n";
  else if (language == "cu" || language == "cuda" || extensionOf(file) == ".cu")
    macros += "#define __CUDACC__ 1\n";
  return macros;
}

} // namespace

std::string CommandParser::sourceOf(const DatabaseEntry &entry) {
  const bool hasWindowsSeparators =
      StringRef(entry.file).contains('\\') && !paths.isFile(joinPath(entry.folder, entry.file));
  return OptionContext{.folder = entry.folder,
                       .isMsvcStyle = hasWindowsSeparators,
                       .folderExists = isAbsolute(entry.file) || paths.isFolder(entry.folder)}
      .absolute(entry.file);
}

void CommandParser::recordPrecompiledHeader(const DatabaseEntry &entry) {
  if (!isHeaderFile(entry.file))
    return;
  StringRef output = entry.output;
  // GCC also accepts a folder of variants, which qmake uses: app.gch/c++.
  if (folderOf(output).ends_with(".gch"))
    output = folderOf(output);
  const StringRef name = baseName(withoutPchSuffix(output).value_or(entry.file));
  precompiledHeaders.try_emplace(name, sourceOf(entry));
}

std::string CommandParser::forcedIncludes(const FilteredOptions &kept,
                                          const OptionContext &context) {
  std::string directives;
  auto include = [&](StringRef header) { directives += ("#include \"" + header + "\"\n").str(); };
  // A compiler looks for a forced header in its working folder, then in the include folders. In
  // Meson's builds only the precompiled form is there, so the header's own command is tried last.
  auto locate = [&](StringRef name) -> std::optional<std::string> {
    if (std::string path = context.absolute(name); paths.isFile(path))
      return path;
    for (const IncludeFolder &folder : kept.includeFolders)
      if (isAbsolute(folder.path) && paths.isFile(joinPath(folder.path, name)))
        return name.str();
    if (auto known = precompiledHeaders.find(baseName(name)); known != precompiledHeaders.end())
      return known->second;
    return std::nullopt;
  };

  for (const std::string &compiled : kept.precompiledHeaders) {
    const StringRef header = withoutPchSuffix(compiled).value_or(compiled);
    if (llvm::any_of(kept.forcedIncludes,
                     [&](StringRef forced) { return baseName(forced) == baseName(header); }))
      continue;
    std::optional<std::string> found;
    for (const StringRef extension : {"", ".h", ".hpp", ".hxx"})
      if (!found && isHeaderFile((header + extension).str()))
        found = locate((header + extension).str());
    if (!found)
      found = locate(baseName(header));
    if (found || kept.forcedIncludes.empty())
      include(found.value_or(header.str()));
  }
  for (const std::string &name : kept.forcedIncludes)
    include(locate(name).value_or(name));
  return directives;
}

std::string CommandParser::locateCompiler(const CommandLine &command) {
  const bool hasFolder = StringRef(command.compiler).contains('/');
  const std::string written =
      hasFolder ? joinPath(command.folder, command.compiler) : command.compiler;
  auto [entry, added] = compilers.try_emplace(written);
  if (added) {
    std::string path = written;
    if (!hasFolder) {
      const llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(written);
      path = found && isAbsolute(*found) ? *found : joinPath("/usr/bin", written);
    }
    // If the compiler is a symlink, its own name gives the target, and the headers are near the
    // file that it leads to.
    entry->second = joinPath(folderOf(workspace.snapshot().realPath(path)), baseName(path));
  }
  return entry->second;
}

const CompileOptions &CommandParser::intern(CompileOptions options) {
  options.computeHashes();
  const uint64_t hash = options.hash;
  return byHash.try_emplace(hash, std::move(options)).first->second;
}

const CompileOptions *CommandParser::parseOptions(const CommandLine &command, StringRef file) {
  const bool isNvcc = command.family == CompilerFamily::Nvcc;
  const OptionContext context{command.folder, command.family == CompilerFamily::Msvc, edits.removed,
                              paths.isFolder(command.folder)};
  FilteredOptions kept, extra;
  filterOptions(isNvcc ? translateNvcc(command.arguments) : command.arguments, context, kept);
  const OptionContext extraContext{
      .folder = workspace.root(), .isMsvcStyle = context.isMsvcStyle, .acceptsGnuOptions = true};
  filterOptions(edits.added, extraContext, kept);

  // An `-include` in `extra_flags` is relative to the root and not to the command's folder, so it
  // is taken out of `kept` and looked up separately.
  filterOptions(edits.added, extraContext, extra);
  kept.forcedIncludes.resize(kept.forcedIncludes.size() - extra.forcedIncludes.size());
  kept.precompiledHeaders.resize(kept.precompiledHeaders.size() - extra.precompiledHeaders.size());

  const std::optional<Language> language = chooseLanguage(kept.language, file, command.compiler);
  if (!language)
    return nullptr;
  CompileOptions options{.driver = {locateCompiler(command), context.isMsvcStyle, *language,
                                    kept.standard, kept.driverFlags},
                         .includeFolders = kept.includeFolders,
                         .predefines = gpuMacros(command, kept.language, file) + kept.macros +
                                       forcedIncludes(kept, context) +
                                       forcedIncludes(extra, extraContext)};
  if (isNvcc)
    for (const StringRef folder : {"../include", "../include/cccl"})
      options.includeFolders.push_back(
          {IncludeFolder::Group::After, joinPath(folderOf(options.driver.compiler), folder)});
  return &intern(std::move(options));
}

Expected<const CompileOptions *> CommandParser::parse(const DatabaseEntry &entry) {
  CommandLine command = findCompiler(entry.folder, entry.words());
  std::erase_if(command.arguments, [&](StringRef word) {
    return word.starts_with("@") &&
           llvm::any_of(edits.removed, [&](const auto &pattern) { return pattern.match(word); });
  });
  if (Error error = responses.expand(command)) {
    if (languageOfFile(entry.file) || isHeaderFile(entry.file))
      return error;
    llvm::consumeError(std::move(error));
    return nullptr;
  }
  dropPerFileWords(command.arguments, entry.file);

  std::string words = command.folder + '\0' + command.compiler + '\0';
  words += extensionOf(entry.file);
  for (const std::string &argument : command.arguments)
    (words += '\0') += argument;
  auto [known, added] = byWords.try_emplace(words);
  if (added)
    known->second = parseOptions(command, entry.file);
  return known->second;
}

const CompileOptions &CommandParser::forFile(const CompileOptions &options, StringRef file) {
  const Language language = languageOfFile(file).value_or(options.driver.language);
  if (language == options.driver.language)
    return options;
  const CompileOptions *&known = byLanguage[{&options, language}];
  if (known == nullptr) {
    CompileOptions changed = options;
    changed.driver.language = language;
    known = &intern(std::move(changed));
  }
  return *known;
}

} // namespace layerlint
