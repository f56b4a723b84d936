#pragma once

#include "fix/ast/SourceText.h"
#include "fix/ast/UnitParser.h"
#include "fix/edit/FileEdit.h"
#include "project/Project.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <mutex>

namespace layerlint {

using ast::Position;

/// Something to parse: the source of a compile command, or a header alone with a command's options.
struct ParseUnit {
  FileId file = NoId;
  const TranslationUnit *command = nullptr;
  ast::ParseDepth depth = ast::ParseDepth::Full;
};

/// A scanned project as `explain` and `fix` see it: its files, the commands that read each one, and
/// a parser for them. Safe to share between threads.
class Codebase : public ast::UnitParser {
public:
  /// Both arguments must outlive the object.
  Codebase(const Project &project, const ScanResult &scan);

  const Project &project() const { return owner; }
  const IncludeGraph &graph() const { return scan.graph; }
  const Coverage &coverage() const { return scan.coverage; }

  /// Whether the file is the project's own: not generated, excluded or outside the root.
  bool isOwn(FileId file) const { return file != NoId && ownFiles.contains(file); }
  const ast::SourceText &sourceTextOf(FileId file) const;
  /// Whether the file is below the root or in a build folder.
  bool isInProject(FileId file) const {
    return file < graph().files().size() ? graph().file(file).kind != FileKind::Outside
                                         : owner.workspace().nameOf(pathOf(file)).has_value();
  }
  /// Whether a project file is not generated yet, or includes a header whose name a macro gives.
  bool hasUnknownContent(FileId file) const;
  /// Whether it is a header that another build may fill with other macros, such as config.h.
  bool mayHoldOptions(FileId file) const;

  /// A header that an `#include` line may lead to.
  struct Target {
    FileId file;
    /// Whether every build that takes the line gets there, and whether a known one does.
    bool isSure = false, isTaken = false;
  };
  /// Another build may have other include folders, and so take the line to another file of that
  /// name. Line 0 stands for the `-include` options of the file's commands.
  SmallVector<Target, 1> targetsOf(Position line) const;
  /// The other files that some line for this one may lead to.
  const std::set<FileId> &variantsOf(FileId file) const { return valueAt(variants, file); }
  /// The file and all that may include it, directly or not, in any branch. Among them are the files
  /// that sources are made from, such as a grammar or a `.in` file.
  const FileSet &includersOf(FileId file) const;
  /// The same for all the files that these lines are in.
  FileSet includersOf(ArrayRef<Position> lines) const;

  /// The compile commands that read the file, or if there are none, the inferred commands that do.
  /// The file's own commands come first, then those that read the fewest files.
  std::vector<const TranslationUnit *> commandsReading(FileId file) const;
  /// Those of `commandsReading` that take the `#include` on this line.
  std::vector<const TranslationUnit *> commandsTaking(Position line) const;
  const CompileOptions &optionsOf(const TranslationUnit &command) const {
    return scan.unitOptions[command.options];
  }
  /// How many `#include` lines of the project the command takes.
  size_t sizeOf(const TranslationUnit &command) const {
    return commandSizes[&command - graph().units().data()];
  }
  FileId sourceOf(const TranslationUnit &command) const { return findFile(command.sourcePath); }

  /// Parses the unit as it would be after `edits`.
  ast::ParseResult parseEdited(const ParseUnit &unit, const Edits &edits, bool recordsUses,
                               bool recordsFingerprint) const;

  /// Calls `work` for each index on all cores, and reports progress as "3 of 10 `what`".
  void runInParallel(StringRef what, size_t count, llvm::function_ref<void(size_t)> work) const;

private:
  bool areUnrelated(FileId first, FileId second);
  bool mayLeadTo(const Edge &edge, FileId file);
  void addPossibleIncludes();

  const Project &owner;
  const ScanResult &scan;
  std::vector<size_t> commandSizes;
  llvm::DenseSet<FileId> ownFiles;
  /// The includes that the graph lacks, by their line and by their target. The flag tells whether
  /// the target fits all of the line's spelling.
  std::map<Position, std::map<FileId, bool>> possibleTargets;
  llvm::DenseMap<FileId, std::set<FileId>> possibleIncluders, variants;
  /// For `areUnrelated`.
  std::map<FileId, std::set<StringRef>> declaredNames;
  mutable std::mutex cacheMutex;
  mutable std::map<FileId, ast::SourceText> sourceTexts;
  mutable std::map<FileId, FileSet> includers;
  llvm::DenseMap<FileId, std::vector<const TranslationUnit *>> readers;
};

} // namespace layerlint
