#include "fix/ast/TokenRecorder.h"

#include "graph/Components.h"

#include <clang/Lex/MacroArgs.h>

#include <algorithm>

namespace layerlint::ast {
namespace {

StringRef textOfToken(const clang::Token &token) {
  if (token.isLiteral() && token.getLiteralData() != nullptr)
    return {token.getLiteralData(), token.getLength()};
  return token.is(clang::tok::identifier) ? token.getIdentifierInfo()->getName() : "";
}

bool isDirectiveName(const clang::Token &token, const clang::SourceManager &sources) {
  if (!token.getLocation().isFileID() ||
      token.getIdentifierInfo()->getPPKeywordID() == clang::tok::pp_not_keyword)
    return false;
  const auto [file, offset] = sources.getDecomposedLoc(token.getLocation());
  return sources.getBufferData(file).take_front(offset).rtrim(" \t").ends_with("#");
}

} // namespace

void TokenRecorder::add(const clang::Token &token) {
  // Clang counts only the tokens that it passes on, and not those of directives or macro calls.
  if (std::exchange(tokenCount, preprocessor.getTokenCount()) == preprocessor.getTokenCount() ||
      openFiles.empty())
    return;
  // A pragma's annotation is counted but not shown, so the next directive seems to be counted.
  if (!token.isLiteral() && token.getIdentifierInfo() != nullptr &&
      isDirectiveName(token, locator.sources()))
    return;
  trackNesting(token);
  if (std::exchange(hasPresumedNameChanged, false)) {
    const clang::PresumedLoc where = locator.sources().getPresumedLoc(token.getLocation());
    isInInsertedLines = where.isValid() && where.getFilename() == InsertedLinesName;
  }
  if (isInInsertedLines)
    return;
  if (!isSectionOpen)
    startSection(token);
  OpenFile &file = openFiles.back();
  if (!file.isInProject)
    return;

  noteSeen(token);
  const uint64_t hash = llvm::hash_combine(token.getKind(), textOfToken(token));
  file.tokens.hash = llvm::hash_combine(file.tokens.hash, hash);
  record.sections.back().hash = llvm::hash_combine(record.sections.back().hash, hash);
  if (token.isLiteral() && token.getLocation().isMacroID() && !lineMacros.empty())
    noteLiteral(token);
}

void TokenRecorder::noteSeen(const clang::Token &token) {
  const bool isWord = token.isLiteral() || token.getIdentifierInfo() != nullptr ||
                      token.isOneOf(clang::tok::spaceship, clang::tok::l_brace);
  if (!recordsSeen || !isWord)
    return;
  const clang::SourceLocation written = locator.sources().getSpellingLoc(token.getLocation());
  if (!locator.isInProject(written))
    return;
  const clang::PresumedLoc place = locator.sources().getPresumedLoc(written);
  if (place.isValid())
    record.seen[locator.fileOf(written)].emplace_back(place.getLine(), place.getColumn());
}

void TokenRecorder::startSection(const clang::Token &token) {
  isSectionOpen = true;
  const OpenFile &file = openFiles.back();
  if (file.isInProject)
    record.sections.push_back({locator.positionOf(token.getLocation())});
  else if (outsideFilesSeen.insert(file.tokens.start.file).second)
    record.sections.push_back(file.tokens);
}

void TokenRecorder::trackNesting(const clang::Token &token) {
  if (token.is(clang::tok::l_brace))
    openBraces.push_back(previousKind == clang::tok::string_literal);
  else if (token.is(clang::tok::r_brace) && !openBraces.empty())
    openBraces.pop_back();
  previousKind = token.getKind();
}

bool TokenRecorder::isInsideDeclaration() const {
  return llvm::is_contained(openBraces, false) ||
         !llvm::is_contained({clang::tok::semi, clang::tok::l_brace, clang::tok::r_brace},
                             previousKind);
}

void TokenRecorder::enterFile(clang::FileID file, bool isRepeat) {
  openFiles.push_back({{{locator.fileOf(file)}}, locator.isInProject(file), isRepeat});
  endSection();
  // A file that only defines macros can still change the library headers that follow it.
  if (openFiles.back().isInProject && !isRepeat)
    addEmptySection({locator.fileOf(file), 1});
  if (openFiles.back().isInProject && recordsSeen)
    record.seen[locator.fileOf(file)];
}

void TokenRecorder::addEmptySection(Position start) {
  record.sections.push_back({start});
  endSection();
}

void TokenRecorder::leaveFile() {
  const OpenFile &file = openFiles.back();
  // In an include cycle, a file can be entered again only for its include guard to skip it all.
  if (file.isInProject && (!file.isRepeat || file.tokens.hash != 0))
    record.files.push_back(file.tokens);
  openFiles.pop_back();
  endSection();
}

void TokenRecorder::noteExpansion(const clang::Token &macroName, const clang::MacroInfo &macro,
                                  const clang::MacroArgs *arguments) {
  noteSeen(macroName);
  // An argument that is pasted takes part too, though only within another word.
  const ArrayRef<clang::Token> body = macro.tokens();
  for (size_t at = 1; recordsSeen && arguments != nullptr && at + 1 < body.size(); ++at)
    for (const size_t side : {at - 1, at + 1})
      if (body[at].is(clang::tok::hashhash))
        if (const int index = macro.getParameterNum(body[side].getIdentifierInfo()); index >= 0)
          noteSeen(*arguments->getUnexpArgument(index));

  const StringRef name = macroName.getIdentifierInfo()->getName();
  if (name == "__LINE__")
    lineMacros.insert(locator.positionOf(macroName.getLocation()));
  else if (name == "__FILE__" || name == "__FILE_NAME__")
    fileMacros.insert(locator.positionOf(macroName.getLocation()));
}

/// A `__LINE__` that is pasted into a unique name never becomes a literal, and is harmless.
void TokenRecorder::noteLiteral(const clang::Token &token) {
  const clang::SourceManager &sources = locator.sources();
  if (!sources.isWrittenInScratchSpace(sources.getSpellingLoc(token.getLocation())))
    return;
  if (const Position at = locator.positionOf(token.getLocation()); lineMacros.contains(at))
    lineNumberLiterals.insert(at);
}

void TokenRecorder::finish() {
  while (!openFiles.empty())
    leaveFile();
  for (std::vector<TokenPlace> &places : llvm::make_second_range(record.seen))
    sortAndDeduplicate(places);
  std::ranges::set_difference(lineNumberLiterals, fileMacros,
                              std::back_inserter(record.lineNumberUses));
}

} // namespace layerlint::ast
