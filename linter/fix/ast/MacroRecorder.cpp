#include "fix/ast/Recorders.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint::ast {
namespace {

using clang::MacroDefinition;
using clang::SourceLocation;
using clang::SourceRange;
using clang::Token;

class MacroRecorder : public clang::PPCallbacks {
public:
  MacroRecorder(const clang::Preprocessor &preprocessor, Locator &locator, ParseResult &result)
      : preprocessor(preprocessor), locator(locator), result(result) {}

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

  void MacroDefined(const Token &name, const clang::MacroDirective * /*directive*/) override {
    const Position at = locator.positionOf(name.getLocation());
    if (at.file == NoId)
      return;
    const bool isInProject = locator.isInProject(name.getLocation());
    result.names.push_back({name.getIdentifierInfo()->getName().str(), at.file,
                            isInProject ? DeclaredName::Kind::Macro : DeclaredName::Kind::Library});
  }

private:
  void addUse(const Token &name, const MacroDefinition &definition) {
    const StringRef word = name.getIdentifierInfo()->getName();
    const clang::MacroInfo *macro = definition.getMacroInfo();
    if (macro == nullptr)
      return;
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

  const clang::Preprocessor &preprocessor;
  Locator &locator;
  ParseResult &result;
  llvm::DenseSet<std::pair<FileId, const clang::MacroInfo *>> seen;
};

} // namespace

std::unique_ptr<clang::PPCallbacks> makeMacroRecorder(const clang::Preprocessor &preprocessor,
                                                      Locator &locator, ParseResult &result) {
  return std::make_unique<MacroRecorder>(preprocessor, locator, result);
}

} // namespace layerlint::ast
