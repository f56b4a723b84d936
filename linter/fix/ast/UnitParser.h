// Runs Clang's parser on one translation unit, with the headers and the toolchain that the scan
// used, and with edits that exist only in memory.
#pragma once

#include "commands/CompileOptions.h"
#include "fix/ast/ParseResult.h"
#include "workspace/Workspace.h"

#include <map>
#include <memory>

namespace layerlint::ast {

/// How much of Clang's work to do. Each depth takes about three times as long as the one before.
enum class ParseDepth : uint8_t {
  /// Only preprocess, which fills `inclusions`, `tokens` and `diagnostics`.
  Preprocess,
  /// Parse, but skip the function bodies of every file other than the source.
  SourceBodies,
  Full,
};

struct ParseRequest {
  /// An absolute path.
  std::string source;
  const CompileOptions *options = nullptr;
  /// The source is parsed as the only `#include` of an otherwise empty file.
  bool isHeader = false;
  ParseDepth depth = ParseDepth::Full;
  /// Whether to fill `uses`, `names`, `typedNames` and `tokens.seen`.
  bool recordsUses = false;
  bool recordsFingerprint = false;
  /// The text to parse in place of some files.
  std::map<FileId, std::string> editedFiles;
};

/// Safe to share between threads. Clang recurses deeply, so call `parse` from `parallelFor`.
class UnitParser {
public:
  /// Results name files by their ids in `graph`, or by higher ones if it does not have them.
  UnitParser(const Workspace &workspace, const IncludeGraph &graph);
  ~UnitParser();

  /// Errors in the code, and even a crash of Clang, are reported in the result.
  ParseResult parse(const ParseRequest &request) const;

  /// Follows symlinks. Returns `NoId` if there is no such file.
  FileId findFile(StringRef path) const;
  StringRef pathOf(FileId file) const;
  /// The name that findings use, or the absolute path of a file outside the project.
  std::string nameOf(FileId file) const;
  /// Such as "src/a.cpp:12". A line of 0 is left out.
  std::string describe(Position position) const;
  /// The text that Clang sees, which has no byte order mark and is never UTF-16.
  StringRef textOf(FileId file) const;

private:
  struct Shared;
  std::unique_ptr<Shared> shared;
};

} // namespace layerlint::ast
