#include "init/Guesses.h"

#include "config/Config.h"
#include "graph/MainFolders.h"
#include "support/Glob.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace layerlint {
namespace {

bool isVendorFolderName(StringRef name) {
  std::string letters = name.lower();
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return llvm::is_contained({"thirdparty", "3rdparty", "vendor", "vendored", "external",
                             "externals", "extern", "deps", "dependencies", "subprojects",
                             "nodemodules", "vcpkginstalled"},
                            letters);
}

/// Joins the patterns that start with `**/` and end in `suffix` into one, such as `**/{a,b}/**`.
Strings joinAlternatives(const Strings &patterns, StringRef suffix) {
  Strings others, words;
  for (const std::string &pattern : patterns) {
    StringRef word = pattern;
    if (word.consume_front("**/") && word.consume_back(suffix) && !word.contains('{'))
      words.push_back(word.str());
    else
      others.push_back(pattern);
  }
  if (words.size() < 2)
    return patterns;
  others.push_back("**/{" + llvm::join(words, ",") + "}" + suffix.str());
  return others;
}

} // namespace

Strings guessExcludes(const Workspace &workspace, ArrayRef<std::string> files) {
  std::map<StringRef, bool> isThirdParty;
  size_t excludedFiles = 0;
  for (const StringRef file : files) {
    for (size_t end = 0; (end = file.find('/', end + 1)) != StringRef::npos;) {
      const StringRef folder = file.take_front(end);
      const auto [entry, isNew] = isThirdParty.try_emplace(folder);
      if (isNew)
        entry->second = isVendorFolderName(baseName(folder)) ||
                        workspace.snapshot().kindAt(workspace.resolve(folder.str() + "/.git")) !=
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
  Strings candidates = testCodePatterns();
  for (const char *folder : {"example", "examples", "sample", "samples", "demo", "demos"})
    candidates.push_back(std::string("**/") + folder + "/**");
  Strings patterns, rest = files.vec();
  for (const std::string &candidate : candidates) {
    const Glob glob = llvm::cantFail(Glob::parse(candidate));
    if (std::erase_if(rest, [&](StringRef file) { return glob.matches(file); }) > 0)
      patterns.push_back(candidate);
  }
  return rest.empty() ? Strings() : joinAlternatives(joinAlternatives(patterns, "/**"), ".*");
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
