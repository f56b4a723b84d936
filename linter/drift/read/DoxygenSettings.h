// What a Doxyfile says of which files Doxygen read, and of how it drew them.
#pragma once

#include "drift/read/Doxyfile.h"
#include "workspace/Workspace.h"

#include <llvm/Support/GlobPattern.h>

namespace layerlint {

/// Paths are absolute and real.
class DoxygenSettings {
public:
  DoxygenSettings(DoxygenSettings &&) = default;
  DoxygenSettings &operator=(DoxygenSettings &&) = default;

  /// It is an error if nothing that INPUT names exists.
  static Expected<DoxygenSettings> read(const Workspace &workspace, StringRef path);

  /// Whether the file is in INPUT, and not excluded.
  bool reads(StringRef path) const;

  Strings pathsRead;

  /// Every entry of INPUT was found, so a file that `reads` denies is not documented.
  bool isComplete = true;
  bool extractsAll = false;
  bool showsFiles = true;
  bool listsSources = false;
  bool listsHeaders = true;
  bool expandsMacros = false;
  bool stripsPaths = false;
  unsigned maxNodes = 50;
  /// 0 for no limit.
  unsigned maxDepth = 0;
  Strings predefined;
  Strings includePath;
  Strings strippedFromIncludes;
  /// In lower case, with the dot: those that EXTENSION_MAPPING gives to C or C++.
  Strings mappedExtensions;

private:
  DoxygenSettings() = default;

  void readInput(const Doxyfile &doxyfile, const Snapshot &snapshot, StringRef start);
  void readPatterns(const Doxyfile &doxyfile);
  bool matches(ArrayRef<llvm::GlobPattern> patterns, StringRef path) const;
  bool isExcluded(StringRef path) const;

  std::string root;
  llvm::StringSet<> input, excluded;
  bool isRecursive = false;
  bool ignoresCase = false;
  /// A pattern refers to its text, and the set keeps that in place.
  llvm::StringSet<> patternTexts;
  std::vector<llvm::GlobPattern> filePatterns, excludePatterns;
};

/// Whether Doxygen reads files with this extension as C or C++ unless it is told otherwise. It
/// finds neither includes nor comments in the others, such as `.tpp`, `.cu` and `.inc`.
bool isParsedByDefault(StringRef extension);

} // namespace layerlint
