// The input and the output of one run of the preprocessor.
#pragma once

#include "commands/CompileOptions.h"
#include "scan/state/IdListTable.h"
#include "scan/tree/SourceTree.h"

namespace layerlint {

/// Why a file is preprocessed. The kinds that give stronger evidence come first.
enum class UnitKind : uint8_t {
  /// The file is the source of a compile command.
  Command,
  /// No compile command reaches the file, so it is read with the flags of the nearest one.
  Inferred,
  /// The file is excluded, and only skipped `#include` lines lead to it. Its own lines are
  /// resolved, but all count as skipped.
  ResolvedOnly,
};

/// A file to preprocess, and the options to do it with. What it refers to lasts for one scan.
struct ScanUnit {
  NodeId source;
  /// The source's path as the command names it. If that is a symlink, quoted includes are looked up
  /// beside the link.
  StringRef path;
  const CompileOptions *compileOptions = nullptr;
  UnitKind kind = UnitKind::Command;
  /// The working folder and the object file of a compile command.
  StringRef folder, output;
};

/// What one `#include` line resolves to.
struct ResolvedInclude {
  /// A flag in `position` for a line of an outside header, or one that Clang took but the directive
  /// scanner did not find. The other bits are then the line number.
  static constexpr uint32_t NotInOutline = 1U << 31;
  /// The flags for a header that an option forces on the source `file`. The other bits are then the
  /// option's `NameId`.
  static constexpr uint32_t Forced = NotInOutline | 1U << 30;

  NodeId file;
  /// The line's index in the file's include outline. Unlike a line number, it survives edits to
  /// code and comments.
  uint32_t position;
  /// The included file, or `NoId` if it is not found.
  NodeId target;
  /// The opening quote or bracket, then the spelling.
  NameId header;
  /// 1 if the line was taken, and 0 if it lies in a skipped branch. As wide as the other fields, so
  /// that the cache stores no padding.
  uint32_t isTaken;

  bool isForced() const { return position >= Forced; }
  NameId forcingOption() const { return position & ~Forced; }
  unsigned lineNumber() const { return position & ~NotInOutline; }

  bool operator==(const ResolvedInclude &) const = default;
};

using ResolvedIncludeId = uint32_t;

/// An error or note from preprocessing one unit, in the raw form that the cache stores.
/// assemble/ScanProblems.h turns these into the `Problem`s that users see.
struct UnitDiagnostic {
  enum class Kind : uint8_t {
    /// The unit could not be preprocessed.
    Failure,
    /// A conditional or include of a project file that Clang rejects.
    BadDirective,
    /// The header of an `-include` option is not found. `text` is its name.
    MissingForcedInclude,
    /// The preprocessor reached an `#error`.
    ErrorDirective,
    /// Includes nest beyond Clang's limit.
    TooDeep,
    /// Clang could not follow the command exactly. `text` says how it differs.
    ToolchainNote,
    /// The option `text` may change the search path, and was dropped.
    UnknownOption,
  };
  Kind kind;
  NodeId file = NoId;
  unsigned line = 0;
  std::string text;

  bool operator==(const UnitDiagnostic &) const = default;
};

/// A project file that a unit entered, and what each of its `#include` lines resolved to there.
/// Nearly all units that enter a file have the same visit of it, so each is stored once, in
/// `ScanState::lists`, as the file followed by its includes.
///
/// The visit of an outside header has only the lines that were taken, and also those of the headers
/// that it brought in.
struct FileVisit {
  explicit FileVisit(ArrayRef<uint32_t> list) : file(list.front()), includes(list.drop_front()) {}

  NodeId file;
  ArrayRef<ResolvedIncludeId> includes;
};

/// What preprocessing one unit found. Each `ListId` refers to `ScanState::lists`.
struct UnitResult {
  /// The `ListId` of a `FileVisit` for each file of the project or a build folder, in the order
  /// of entering. Those of outside headers follow.
  SharedIds visits;
  /// The `NodeId`s of the other files that were entered, such as system headers.
  ListId outsideFiles = IdListTable::EmptyList;
  /// The base names of the headers that were looked for, apart from those that the entered files
  /// and the visits show. The cached result is dropped when a file with such a name appears or goes
  /// away.
  ListId lookedUpNames = IdListTable::EmptyList;
  std::vector<UnitDiagnostic> diagnostics;
  /// The reference engine produced the result, so an edit to code can change it too.
  bool dependsOnCode = false;
  /// Why the unit fell back to the reference engine. Empty if it did not.
  std::string fallbackReason;

  /// False if the preprocessor could not even start.
  bool hasEnteredFiles() const {
    return !visits->empty() || outsideFiles != IdListTable::EmptyList;
  }
};

} // namespace layerlint
