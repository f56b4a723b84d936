#include "commands/ProfileMaker.h"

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

/// Takes out what differs between the commands of one target: the source and the outputs.
void dropPerFileWords(Strings &arguments, StringRef file) {
  const StringRef name = file.substr(file.find_last_of("/\\") + 1);
  Strings kept;
  kept.reserve(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const StringRef word = arguments[i];
    const StringRef before = kept.empty() ? "" : StringRef(kept.back());
    const bool isPassedOn =
        before.starts_with("-X") || before == "-include" || before == "-imacros";
    if (!isPassedOn && (word == "-o" || word == "-MF" || word == "-MT" || word == "-MQ"))
      ++i;
    else if (isPassedOn || (word != file && (word.starts_with("-") || word.contains('=') ||
                                             word.starts_with("/FI") || word.starts_with("/T") ||
                                             !endsWithPath(word, name))))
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

/// GPU sources are read as their host side, which needs no SDK to be found.
std::string gpuMacros(const CommandLine &command, StringRef language, StringRef file) {
  std::string macros = command.family == CompilerFamily::Nvcc ? "#define __NVCC__ 1\n" : "";
  if (language == "hip" || extensionOf(file) == ".hip")
    macros += "#define __HIP__ 1\n#define __HIPCC__ 1\n";
  else if (language == "cu" || language == "cuda" || extensionOf(file) == ".cu")
    macros += "#define __CUDACC__ 1\n";
  return macros;
}

} // namespace

std::string ProfileMaker::sourceOf(const DatabaseEntry &entry) {
  const bool hasWindowsSeparators = StringRef(entry.file).contains('\\') &&
                                    tree.findFile(joinPath(entry.folder, entry.file)) == NoId;
  return OptionContext{.folder = entry.folder,
                       .isMsvcStyle = hasWindowsSeparators,
                       .folderExists = entry.file.starts_with('/') || tree.isFolder(entry.folder)}
      .absolute(entry.file);
}

void ProfileMaker::learnPrecompiledHeader(const DatabaseEntry &entry) {
  if (!isHeaderFile(entry.file))
    return;
  StringRef output = entry.output;
  if (auto flag = llvm::find(entry.arguments, "-o"); entry.arguments.end() - flag >= 2)
    output = flag[1];
  // GCC also accepts a folder of variants, which qmake uses: app.gch/c++.
  if (folderOf(output).ends_with(".gch"))
    output = folderOf(output);
  const StringRef name = baseName(withoutPchSuffix(output).value_or(entry.file));
  precompiledHeaders.try_emplace(name, sourceOf(entry));
}

std::string ProfileMaker::forcedIncludes(const KeptOptions &kept, const OptionContext &context) {
  std::string directives;
  auto include = [&](StringRef header) { directives += ("#include \"" + header + "\"\n").str(); };
  // The working folder comes first, then the search path. A header that is in neither may exist
  // only in its precompiled form, as in Meson's builds.
  auto locate = [&](StringRef name) -> std::optional<std::string> {
    if (std::string path = context.absolute(name); tree.findFile(path) != NoId)
      return path;
    for (const SearchEntry &entry : kept.search)
      if (tree.findFile(joinPath(entry.path, name)) != NoId)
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

std::string ProfileMaker::locateCompiler(const CommandLine &command) {
  const bool hasFolder = StringRef(command.compiler).contains('/');
  const std::string written =
      hasFolder ? joinPath(command.folder, command.compiler) : command.compiler;
  auto [entry, added] = compilers.try_emplace(written);
  if (added) {
    std::string path = written;
    if (!hasFolder) {
      const llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(written);
      path = found && found->starts_with('/') ? *found : joinPath("/usr/bin", written);
    }
    // The name tells the target; the folder that a symlink leads to holds the headers.
    entry->second = joinPath(folderOf(realPath(path)), baseName(path));
  }
  return entry->second;
}

const Profile &ProfileMaker::keep(Profile profile) {
  profile.seal();
  const uint64_t key = profile.key;
  return profiles.try_emplace(key, std::move(profile)).first->second;
}

const Profile *ProfileMaker::build(const CommandLine &command, StringRef file) {
  const bool isNvcc = command.family == CompilerFamily::Nvcc;
  const OptionContext context{command.folder, command.family == CompilerFamily::Msvc, edits.removed,
                              tree.isFolder(command.folder)};
  KeptOptions kept, extra;
  keepOptions(isNvcc ? translateNvcc(command.arguments) : command.arguments, context, kept);
  const OptionContext extraContext{.folder = tree.workspace().root(),
                                   .isMsvcStyle = context.isMsvcStyle,
                                   .acceptsGnuOptions = true};
  keepOptions(edits.added, extraContext, kept);

  // What `extra_flags` forces in is relative to the root, so it is located apart.
  keepOptions(edits.added, extraContext, extra);
  kept.forcedIncludes.resize(kept.forcedIncludes.size() - extra.forcedIncludes.size());
  kept.precompiledHeaders.resize(kept.precompiledHeaders.size() - extra.precompiledHeaders.size());

  const std::optional<Language> language = chooseLanguage(kept.language, file, command.compiler);
  if (!language)
    return nullptr;
  Profile profile{.dialect = {locateCompiler(command), context.isMsvcStyle, *language,
                              kept.standard, kept.dialectFlags},
                  .search = kept.search,
                  .prelude = gpuMacros(command, kept.language, file) + kept.macros +
                             forcedIncludes(kept, context) + forcedIncludes(extra, extraContext)};
  if (isNvcc)
    for (const StringRef folder : {"../include", "../include/cccl"})
      profile.search.push_back(
          {SearchEntry::Group::After, joinPath(folderOf(profile.dialect.compiler), folder)});
  return &keep(std::move(profile));
}

Expected<const Profile *> ProfileMaker::make(DatabaseEntry entry) {
  CommandLine command = findCompiler(std::move(entry.folder), std::move(entry.arguments));
  std::erase_if(command.arguments, [&](StringRef word) {
    return word.starts_with("@") &&
           llvm::any_of(edits.removed, [&](const auto &pattern) { return pattern.match(word); });
  });
  if (Error error = expandResponseFiles(tree.workspace().snapshot(), command, filesRead)) {
    if (languageOfFile(entry.file) || isHeaderFile(entry.file))
      return error;
    llvm::consumeError(std::move(error));
    return nullptr;
  }
  dropPerFileWords(command.arguments, entry.file);

  std::string options = command.folder + '\0' + command.compiler + '\0';
  options += extensionOf(entry.file);
  for (const std::string &argument : command.arguments)
    (options += '\0') += argument;
  auto [known, added] = byOptions.try_emplace(options);
  if (added)
    known->second = build(command, entry.file);
  return known->second;
}

const Profile &ProfileMaker::transfer(const Profile &profile, StringRef file) {
  const Language language = languageOfFile(file).value_or(profile.dialect.language);
  if (language == profile.dialect.language)
    return profile;
  const Profile *&known = transferred[{&profile, language}];
  if (known == nullptr) {
    Profile changed = profile;
    changed.dialect.language = language;
    known = &keep(std::move(changed));
  }
  return *known;
}

} // namespace layerlint
