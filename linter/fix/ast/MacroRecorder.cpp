#include "fix/ast/Recorders.h"

#include "fix/ast/Mentions.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint::ast {
namespace {

using clang::MacroDefinition;
using clang::SourceLocation;
using clang::SourceRange;
using clang::Token;

class MacroRecorder : public clang::PPCallbacks {
public:
  MacroRecorder(const clang::Preprocessor &preprocessor, Locator &locator,
                const CompilerTests &compilerTests, ParseResult &result)
      : preprocessor(preprocessor), locator(locator), compilerTests(compilerTests), result(result) {
  }

  void MacroExpands(const Token &name, const MacroDefinition &definition, SourceRange /*range*/,
                    const clang::MacroArgs * /*arguments*/) override {
    addUse(name, definition);
  }
  void Defined(const Token &name, const MacroDefinition &definition,
               SourceRange /*range*/) override {
    addUse(name, definition);
  }
  void Ifdef(SourceLocation /*where*/, const Token &name,
             const MacroDefinition &definition) override {
    addUse(name, definition);
  }
  void Ifndef(SourceLocation /*where*/, const Token &name,
              const MacroDefinition &definition) override {
    addUse(name, definition);
  }

  /// In `#if !FAST`, Clang has no callback for a name that is not a macro.
  void If(SourceLocation /*where*/, SourceRange condition, ConditionValueKind /*value*/) override {
    for (Mention &mention : read(condition).mentions) {
      mention.isTested = true;
      if (!preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(mention.name)))
        result.mentions.push_back(std::move(mention));
    }
  }

  void MacroDefined(const Token &name, const clang::MacroDirective *directive) override {
    const Position at = locator.positionOf(name.getLocation());
    if (at.file == NoId)
      return;
    const bool isInProject = locator.isInProject(name.getLocation());
    result.names.push_back(
        {name.getIdentifierInfo()->getName().str(), at.file,
         isInProject ? DeclaredName::Kind::Project : DeclaredName::Kind::Library});

    const clang::MacroInfo &macro = *directive->getMacroInfo();
    if (!isInProject || macro.tokens_empty())
      return;
    const SourceRange body(macro.tokens().front().getLocation(), macro.tokens().back().getEndLoc());
    for (Mention &mention : read(body, Mention::Context::MacroBody).mentions)
      if (macro.getParameterNum(preprocessor.getIdentifierInfo(mention.name)) < 0)
        result.mentions.push_back(std::move(mention));
  }

  void SourceRangeSkipped(SourceRange range, SourceLocation /*endif*/) override {
    const FileId file = locator.fileOf(range.getBegin());
    UncompiledText text = read(range);
    if (compilerTests.gccMayTakeSkippedRange())
      addGccBranch(text, locator.positionOf(range.getBegin()));
    llvm::append_range(result.mentions, text.mentions);
    // Another build may take this branch, and with it declare names that other files rely on. A
    // condition stands for all that is declared by the headers which the branch includes.
    for (const Strings *names : {&text.definedMacros, &text.includeConditions})
      for (const std::string &name : *names)
        result.names.push_back({name, file, DeclaredName::Kind::Project});
    for (std::string &name : text.possibleDeclarations)
      if (preprocessor.getIdentifierInfo(name)->getTokenID() == clang::tok::identifier)
        result.names.push_back({std::move(name), file, DeclaredName::Kind::Guessed});
  }

private:
  /// GCC's branches are spelled in many ways, so one name stands for all of their conditions: the
  /// code of any such branch may need what any other includes.
  void addGccBranch(UncompiledText &text, Position start) {
    constexpr const char *AnyGccBranch = "__GNUC__";
    if (text.hasInclude)
      text.includeConditions.emplace_back(AnyGccBranch);
    if (llvm::any_of(text.mentions, [](const Mention &mention) { return !mention.isTested; }))
      text.mentions.push_back({AnyGccBranch, start});
    for (const Mention &mention : text.mentions)
      if (mention.isCalled && llvm::is_contained(text.possibleDeclarations, mention.name))
        result.gccOverloads[mention.name].push_back(start.file);
  }

  void addUse(const Token &name, const MacroDefinition &definition) {
    const StringRef word = name.getIdentifierInfo()->getName();
    const clang::MacroInfo *macro = definition.getMacroInfo();
    if (macro == nullptr) {
      if (isFirstEntryOfProjectFile(name.getLocation()))
        result.mentions.push_back(
            {.name = word.str(), .at = locator.positionOf(name.getLocation()), .isTested = true});
      return;
    }
    // A library header counts as a user only where a project's macro configures it.
    const bool isProjectMacro = locator.isInProject(macro->getDefinitionLoc());
    if (!isProjectMacro && !locator.isInProject(name.getLocation()))
      return;
    const FileId user = locator.fileOf(name.getLocation());
    const FileId provider = locator.fileOf(macro->getDefinitionLoc());
    if (provider == NoId || provider == user || !seen.insert({user, macro}).second)
      return;
    Use use{word.str(), locator.positionOf(name.getLocation()), {provider}};
    if (!isProjectMacro)
      use.standardHeaders = standardHeadersOfMacro(word, preprocessor.getLangOpts());
    result.uses.push_back(std::move(use));
  }

  /// A file that is entered again is skipped by its include guard, which hides no other build.
  bool isFirstEntryOfProjectFile(SourceLocation location) {
    if (!location.isFileID() || !locator.isInProject(location))
      return false;
    const clang::FileID entry = locator.sources().getFileID(location);
    return firstEntries.try_emplace(locator.fileOf(entry), entry).first->second == entry;
  }

  UncompiledText read(SourceRange range,
                      Mention::Context context = Mention::Context::SkippedBranch) {
    const clang::SourceManager &sources = locator.sources();
    const SourceLocation begin = sources.getExpansionLoc(range.getBegin());
    if (!isFirstEntryOfProjectFile(begin))
      return {};
    return readUncompiledText(sources.getBufferData(sources.getFileID(begin)),
                              sources.getFileOffset(begin),
                              sources.getFileOffset(sources.getExpansionLoc(range.getEnd())),
                              locator.positionOf(begin), context);
  }

  const clang::Preprocessor &preprocessor;
  Locator &locator;
  const CompilerTests &compilerTests;
  ParseResult &result;
  llvm::DenseSet<std::pair<FileId, const clang::MacroInfo *>> seen;
  llvm::DenseMap<FileId, clang::FileID> firstEntries;
};

} // namespace

std::unique_ptr<clang::PPCallbacks> makeMacroRecorder(const clang::Preprocessor &preprocessor,
                                                      Locator &locator,
                                                      const CompilerTests &compilerTests,
                                                      ParseResult &result) {
  return std::make_unique<MacroRecorder>(preprocessor, locator, compilerTests, result);
}

} // namespace layerlint::ast
