// The steps that match one Doxygen run's maps to the project, and the state that they share.
#pragma once

#include "drift/model/DoxygenRun.h"
#include "drift/read/DoxygenSettings.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Holds a `DoxygenRun` while it is being filled in, and finds its files by name.
class DoxygenRunBuilder {
public:
  /// Starts with the files of the graph. `settings` is null if the rule names no Doxyfile.
  DoxygenRunBuilder(const Workspace &workspace, const IncludeGraph &graph,
                    const DoxygenSettings *settings);

  const Workspace &workspace;
  const IncludeGraph &graph;
  const DoxygenSettings *settings;
  DoxygenRun run;

  DocFileId add(DocFile file);
  /// The files that have the base name of `path`. Case is ignored, as Doxygen ignores it on some
  /// systems and under some settings.
  ArrayRef<DocFileId> withBaseName(StringRef path) const;
  /// Returns `NoId` if no file has this path.
  DocFileId atPath(StringRef path) const;
  /// Whether the Doxyfile proves that Doxygen did not read the file.
  bool isRuledOut(DocFileId id) const;
  /// An absolute path as messages give it, relative to the root.
  std::string nameOfPath(StringRef path) const;
  /// The text of a file of the graph; empty if it cannot be read.
  std::string sourceText(FileId id) const;
  void addUndecided(const IncludeMap &map, unsigned line, const Twine &cause, const Twine &help);

private:
  llvm::StringMap<SmallVector<DocFileId, 1>> byBaseName;
};

/// Runs the steps below, in their order.
DoxygenRun buildRun(const Workspace &workspace, const IncludeGraph &graph,
                    const DoxygenSettings *settings, std::vector<IncludeMap> maps);

/// Finds the file that each map is about. A map whose subject fits several files is dropped.
void resolveSubjects(DoxygenRunBuilder &builder, std::vector<IncludeMap> maps);
/// Finds the file that each of the maps' other nodes links to.
void resolvePages(DoxygenRunBuilder &builder);
/// Changes a deleted file to unscanned if the build or a submodule may bring it back.
void keepFilesThatMayReturn(DoxygenRunBuilder &builder);
/// Sets `DocFile::status` and `DocFile::mayBeNew`.
void assignDocStatus(DoxygenRunBuilder &builder);
/// Sets `DocFile::lookups` for one file that Doxygen may have read.
void lookUpIncludes(DoxygenRunBuilder &builder, FileId id);
/// Clears `IncludeLookup::agreesWithClang` where the maps show that this Doxygen found only the
/// headers beside their includers.
void checkThatSearchWorked(DoxygenRunBuilder &builder);
/// Records the lines of one file that Doxygen's preprocessor reads differently from a compiler.
void findDoxygenQuirks(DoxygenRunBuilder &builder, FileId id);

} // namespace layerlint
