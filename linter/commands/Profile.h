// A compile command reduced to what can affect preprocessing, with every path absolute.
//
// It has three parts because they vary at different rates. A project has a handful of dialects,
// each of which costs a run of Clang's driver; dozens of search paths; and up to one set of
// macros for each command.
#pragma once

#include "support/Basics.h"

namespace layerlint {

enum class Language : uint8_t { C, Cxx, ObjC, ObjCxx };

struct Dialect {
  /// Never run. Its name gives the target, and its folder the toolchain's headers.
  std::string compiler;
  bool isMsvcStyle = false;
  Language language = Language::Cxx;
  /// The value of `-std=`. It is ignored if it belongs to another language.
  std::string standard;
  Strings flags;
};

struct SearchEntry {
  enum class Group : uint8_t { Quoted, Angled, Framework, System, After };
  Group group;
  std::string path;
};

struct Profile {
  Dialect dialect;
  std::vector<SearchEntry> search;
  /// `-D`, `-U` and `-include`, written as directives that precede the source.
  std::string prelude;

  /// Hashes that are the same in every run: of the dialect, of the dialect with the search path,
  /// and of all three parts. `seal` sets them.
  uint64_t dialectKey = 0;
  uint64_t searchKey = 0;
  uint64_t key = 0;

  void seal();
};

/// The language that a file's extension implies. Nothing for `.h`, which either may use.
std::optional<Language> languageOfFile(StringRef path);

/// Whether `-std=standard` is a C++ standard.
inline bool isCxxStandard(StringRef standard) { return standard.contains("++"); }
inline bool isCxx(Language language) {
  return language == Language::Cxx || language == Language::ObjCxx;
}

} // namespace layerlint
