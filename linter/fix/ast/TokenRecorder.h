#pragma once

#include "fix/ast/Locator.h"

#include <clang/Lex/Preprocessor.h>

#include <set>

namespace layerlint::ast {

/// Hashes the tokens that the preprocessor passes to the parser, by file and by section, and tracks
/// whether they are in the middle of a declaration.
class TokenRecorder {
public:
  TokenRecorder(const clang::Preprocessor &preprocessor, Locator &locator, TokenRecord &record,
                bool recordsSeen)
      : preprocessor(preprocessor), locator(locator), record(record), recordsSeen(recordsSeen) {}

  /// Takes any token that the preprocessor reads, and ignores those that the parser never sees.
  void add(const clang::Token &token);
  /// Call it after the last token.
  void finish();

  /// `isRepeat` says that the file has been entered before.
  void enterFile(clang::FileID file, bool isRepeat);
  void leaveFile();
  /// Makes the next token start a new section.
  void endSection() { isSectionOpen = false; }
  /// Adds a section for something that has no tokens, but whose place in the order matters.
  void addEmptySection(Position start);
  /// Notes a change of file or a `#line` directive, either of which may start or end inserted
  /// lines.
  void notePresumedNameChange() { hasPresumedNameChanged = true; }
  void noteExpansion(const clang::Token &macroName, const clang::MacroInfo &macro,
                     const clang::MacroArgs *arguments);

  /// Whether the tokens so far stop in the middle of a declaration other than `extern "C" {`.
  bool isInsideDeclaration() const;

private:
  struct OpenFile {
    TokenHash tokens;
    bool isInProject;
    bool isRepeat;
  };

  void trackNesting(const clang::Token &token);
  void startSection(const clang::Token &token);
  void noteSeen(const clang::Token &token);
  void noteLiteral(const clang::Token &token);

  const clang::Preprocessor &preprocessor;
  Locator &locator;
  TokenRecord &record;
  const bool recordsSeen;
  unsigned tokenCount = 0;

  std::vector<OpenFile> openFiles;
  std::set<FileId> outsideFilesSeen;
  bool isSectionOpen = false;
  bool hasPresumedNameChanged = false;
  bool isInInsertedLines = false;

  /// For each open brace, whether it belongs to `extern "C"`.
  std::vector<bool> openBraces;
  clang::tok::TokenKind previousKind = clang::tok::semi;

  std::set<Position> lineMacros, fileMacros, lineNumberLiterals;
};

} // namespace layerlint::ast
