#pragma once

#include "drift/model/DoxygenRun.h"
#include "drift/read/DoxyfilePaths.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/GlobPattern.h>

namespace layerlint {

/// What a Doxyfile says about which files Doxygen read, and how it drew them. All paths are
/// absolute and real.
class DoxygenSettings {
public:
  DoxygenSettings(DoxygenSettings &&) noexcept = default;
  DoxygenSettings &operator=(DoxygenSettings &&) noexcept = default;

  /// Fails if the Doxyfile cannot be parsed, or if nothing that its INPUT names exists.
  static Expected<DoxygenSettings> read(const Workspace &workspace, StringRef path,
                                        ArrayRef<IncludeMap> maps = {});

  /// Whether Doxygen reads the file: it is in INPUT, and not excluded.
  bool reads(StringRef path) const;

  /// The Doxyfile and the files that it includes.
  Strings pathsRead;

  /// Every folder of INPUT was found. Otherwise Doxygen may have read more than `reads` admits.
  bool isInputComplete = true;
  /// EXTRACT_ALL.
  bool extractsAll = false;
  /// SHOW_FILES.
  bool showsFiles = true;
  /// SOURCE_BROWSER.
  bool listsSources = false;
  /// VERBATIM_HEADERS.
  bool listsHeaders = true;
  /// MACRO_EXPANSION.
  bool expandsMacros = false;
  /// STRIP_FROM_PATH is set.
  bool stripsPaths = false;
  /// STRIP_FROM_INC_PATH is set.
  bool stripsIncludePaths = false;
  GraphLimits graphLimits;
  /// The names in PREDEFINED.
  llvm::StringSet<> predefinedMacros;
  Strings includePath;
  /// The extensions that EXTENSION_MAPPING maps to C or C++, in lower case and with their dot.
  Strings mappedExtensions;

private:
  DoxygenSettings() = default;

  void readInput(const Doxyfile &doxyfile, const DoxyfilePaths &paths, const Snapshot &snapshot);
  void readPatterns(const Doxyfile &doxyfile, const DoxyfilePaths &paths);
  bool matches(ArrayRef<llvm::GlobPattern> patterns, StringRef path) const;
  bool isExcluded(StringRef path) const;

  std::string root;
  llvm::StringSet<> input, excluded;
  bool isRecursive = false;
  bool ignoresCase = false;
  /// Owns the text of each pattern, since a `GlobPattern` only points to it.
  llvm::StringSet<> patternTexts;
  std::vector<llvm::GlobPattern> filePatterns, excludePatterns;
};

/// Whether Doxygen parses files with this extension as C or C++ without EXTENSION_MAPPING. It
/// finds neither includes nor comments in other files, such as `.tpp`, `.cu` and `.inc`.
bool isParsedByDefault(StringRef extension);

/// Whether VERBATIM_HEADERS gives the file a source listing, which depends on its extension.
bool isListedAsHeader(StringRef path);

} // namespace layerlint
