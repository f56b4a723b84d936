#include "init/Guesses.h"

#include "config/Config.h"
#include "support/Glob.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace layerlint {
namespace {

bool isVendorFolderName(StringRef name) {
  std::string letters = name.lower();
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return llvm::is_contained({"thirdparty", "3rdparty", "vendor", "vendored", "external",
                             "externals", "extern", "deps", "subprojects", "nodemodules",
                             "vcpkginstalled"},
                            letters);
}

} // namespace

std::string patternFor(StringRef path) {
  std::string pattern = path.str();
  std::ranges::replace_if(pattern, [](char c) { return StringRef("*{}\\").contains(c); }, '?');
  const bool startsLikeSyntax = !path.empty() && StringRef("!< ").contains(path.front());
  return (startsLikeSyntax ? "./" : "") + pattern;
}

Strings guessExcludes(const Workspace &workspace, ArrayRef<std::string> files) {
  std::map<StringRef, bool> isThirdParty;
  size_t excludedFiles = 0;
  for (const StringRef file : files) {
    for (size_t end = 0; (end = file.find('/', end + 1)) != StringRef::npos;) {
      const StringRef folder = file.take_front(end);
      const auto [entry, isNew] = isThirdParty.try_emplace(folder);
      if (isNew)
        entry->second =
            isVendorFolderName(baseName(folder)) ||
            workspace.snapshot().entryAt(workspace.resolve(folder.str() + "/.git")).kind !=
                EntryKind::Absent;
      if (entry->second) {
        ++excludedFiles;
        break;
      }
    }
  }
  Strings patterns;
  for (const auto &[folder, isExcluded] : isThirdParty)
    if (isExcluded && excludedFiles < files.size())
      patterns.push_back(patternFor(folder) + "/");
  return patterns;
}

Strings guessTestPatterns(ArrayRef<std::string> files) {
  Strings patterns, rest = files.vec();
  for (const std::string &candidate : testCodePatterns()) {
    const Glob glob = llvm::cantFail(Glob::parse(candidate));
    if (std::erase_if(rest, [&](StringRef file) { return glob.matches(file); }) > 0)
      patterns.emplace_back(candidate);
  }
  return rest.empty() ? Strings() : patterns;
}

Strings guessIncludeFlags(ArrayRef<std::string> files, std::set<std::string> missing) {
  std::map<StringRef, Strings> supplied;
  for (const StringRef file : files)
    for (size_t end = 0; (end = file.find('/', end + 1)) != StringRef::npos;)
      if (std::string spelling = file.drop_front(end + 1).str(); missing.contains(spelling))
        supplied[file.take_front(end)].push_back(std::move(spelling));

  Strings flags;
  while (!supplied.empty()) {
    const auto best = std::ranges::max_element(
        supplied, {}, [](const auto &entry) { return entry.second.size(); });
    flags.push_back("-I" + best->first.str());
    for (const std::string &spelling : best->second)
      missing.erase(spelling);
    for (auto &[folder, spellings] : supplied)
      std::erase_if(spellings, [&](const std::string &name) { return !missing.contains(name); });
    std::erase_if(supplied, [](const auto &entry) { return entry.second.empty(); });
  }
  return flags;
}

Strings patternsForSpellings(const std::set<std::string> &spellings) {
  std::map<std::string, Strings> families;
  for (const StringRef spelling : spellings) {
    std::string family = patternFor(spelling);
    if (spelling.ends_with(".pb.h"))
      family = "**/*.pb.h";
    else if (spelling.contains('/') && !spelling.starts_with('.') && !spelling.starts_with('/'))
      family = patternFor(spelling.split('/').first) + "/**";
    families[family].push_back(patternFor(spelling));
  }
  constexpr size_t FewestForGlob = 3;
  Strings patterns;
  for (const auto &[family, members] : families)
    llvm::append_range(patterns, members.size() >= FewestForGlob ? Strings{family} : members);
  return patterns;
}

} // namespace layerlint
