// One run of the preprocessor, and what it tells. This is all that an engine and the cache know.
#pragma once

#include "commands/CompileOptions.h"
#include "scan/tree/SourceTree.h"

namespace layerlint {

/// Best evidence first.
enum class UnitKind : uint8_t {
  /// A compile command.
  Command,
  /// A file that no command reaches, under the nearest command's flags.
  Inferred,
  /// An excluded file that only skipped lines lead to. Its lines are resolved, but none is taken.
  ResolvedOnly,
};

struct ScanUnit {
  NodeId source;
  /// The source as the command names it. If that is a symlink, quoted names start beside it.
  std::string path;
  const CompileOptions *profile = nullptr;
  UnitKind kind = UnitKind::Command;
  /// The working folder and the object file of a compile command.
  std::string folder, output;
};

/// What one `#include` line of a project file resolves to.
struct ResolvedInclude {
  /// Set in `position` if Clang took a line that the outline lacks; the rest is then its number.
  static constexpr uint32_t NotInOutline = 1U << 31;

  NodeId file;
  /// An index into the file's outline, so that an edit to code or comments leaves it true.
  uint32_t position;
  /// `NoId` if it is not found.
  NodeId target;
  /// The opening quote or bracket, then the spelling.
  NameId header;
  /// 0 in a skipped branch, else 1.
  uint32_t isTaken;

  bool operator==(const ResolvedInclude &) const = default;
};

using ResolvedIncludeId = uint32_t;

struct UnitDiagnostic {
  enum class Kind : uint8_t {
    /// The unit could not be preprocessed.
    Failure,
    /// A conditional or include of a project file that Clang rejects.
    BadDirective,
    /// The text is the name that `-include` gave.
    MissingForcedInclude,
    ErrorDirective,
    TooDeep,
    ToolchainNote,
  };
  Kind kind;
  NodeId file = NoId;
  unsigned line = 0;
  std::string text;
};

struct UnitResult {
  /// Every file that was entered, system headers too.
  std::vector<NodeId> entered;
  std::vector<ResolvedIncludeId> resolvedIncludes;
  /// Base names that were looked for, beyond those of the entered files.
  std::vector<NameId> lookedUpNames;
  std::vector<UnitDiagnostic> diagnostics;
  /// The full preprocessor ran, so an edit to code can change the result too.
  bool dependsOnCode = false;
  /// Why the fast engine gave the unit up, if it did.
  std::string fallbackReason;
};

} // namespace layerlint
