// Doxygen's output, matched to the project's files, together with every fact about the sources and
// the disk that comparing it with the include graph needs.
#pragma once

#include "drift/model/IncludeMap.h"
#include "graph/Coverage.h"
#include "graph/IncludeGraph.h"

#include <llvm/ADT/DenseMap.h>

namespace layerlint {

/// An index into `DoxygenRun::files`. A file of the include graph has its `FileId`, and the files
/// that only the maps know come after those.
using DocFileId = uint32_t;

/// What the project has today of a file.
enum class FileState : uint8_t {
  /// Its `#include` lines are in the graph.
  Scanned,
  /// It exists, or may exist, but its lines are unknown: it is generated, excluded or external.
  Unscanned,
  /// The maps link to a page whose name fits several files, or does not reveal any file.
  Ambiguous,
  Deleted,
};

/// Whether the maps have to show a file where it is included, from least to most certain.
enum class DocStatus : uint8_t {
  /// Doxygen did not read the file.
  NotInInput,
  /// Doxygen may have read the file, and may or may not draw it.
  MaybeHidden,
  /// No map names the file, but files with the same folder and extension are documented.
  LikelyDocumented,
  /// The XML lists the file, but the graphs may hide it.
  InXmlOnly,
  /// The file has a page or a source listing, to which every map links.
  Documented,
};

/// The documented files that Doxygen may take one `#include` line to mean.
struct IncludeLookup {
  EdgeId edge = NoId;
  SmallVector<DocFileId, 1> candidates;
  /// The line names one documented file beyond doubt, and it is the file that Clang opens.
  bool agreesWithClang = false;
  /// The name leads to that file from the includer's own folder, so no search is needed.
  bool isBesideIncluder = false;
};

/// A line that Doxygen takes for an `#include` although a compiler does not.
struct PhantomInclude {
  std::string lineText;
  /// Why Doxygen does so, as a clause for a message.
  StringRef reason;
};

/// A file of the project, or one that only the maps name.
struct DocFile {
  /// The name for messages: the project's name for the file, or else what the maps call it.
  std::string name;
  /// The absolute path if that is known, and else the end of the path that the maps reveal.
  std::string path;
  FileState state = FileState::Scanned;
  DocStatus status = DocStatus::NotInInput;
  /// The page by which the maps link to the file; empty if that is not known.
  std::string page;
  /// Some map is about this file.
  bool isSubject = false;
  /// No map names the file, although the Doxyfile or its siblings suggest that one would.
  bool mayBeNew = false;
  /// Doxygen looks for includes in files with this extension.
  bool isParsed = false;
  /// For an ambiguous page or a symlink, the files that it may stand for.
  SmallVector<DocFileId, 0> candidates;
  /// One entry for each edge from the file, if it is scanned and Doxygen may have read it.
  std::vector<IncludeLookup> lookups;
  std::vector<PhantomInclude> phantomIncludes;

  /// Whether this is a page, such as `a00012`, that could be about any file at all.
  bool isAnonymous() const { return state == FileState::Ambiguous && path.empty(); }
};

/// An include map whose nodes have been matched to files.
struct ResolvedMap : IncludeMap {
  /// The map's path as findings give it, relative to the root.
  std::string name;
  /// The file of each node, or `NoId` for a node without a link.
  std::vector<DocFileId> files;

  DocFileId subjectFile() const { return files.front(); }
};

/// The Doxyfile's settings that truncate graphs.
struct GraphLimits {
  /// DOT_GRAPH_MAX_NODES.
  unsigned maxNodes = 50;
  /// MAX_DOT_GRAPH_DEPTH, where 0 means no limit.
  unsigned maxDepth = 0;
};

/// The output of one run of Doxygen. Each run has its own INPUT and its own page names.
struct DoxygenRun {
  std::vector<DocFile> files;
  std::vector<ResolvedMap> maps;
  /// The `#include` lines that Doxygen may have skipped, each with the reason as a clause.
  llvm::DenseMap<EdgeId, StringRef> skippedLines;
  /// Unknown without a Doxyfile.
  std::optional<GraphLimits> limits;
  /// False if the Doxyfile shows that Doxygen did not expand macros in computed includes.
  bool mayExpandMacros = true;
  /// The maps and pages that could not be matched to one file.
  std::vector<Problem> undecided;
};

/// Everything that the `maps` and `doxyfile` of one rule name.
struct DoxygenDocs {
  std::vector<DoxygenRun> runs;
  Strings pathsRead;
};

} // namespace layerlint
