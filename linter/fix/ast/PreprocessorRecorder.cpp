#include "fix/ast/Recorders.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/Regex.h>

namespace layerlint::ast {
namespace {

using clang::MacroDefinition;
using clang::SourceLocation;
using clang::SourceRange;
using clang::Token;

/// Whether losing a pragma is known to be safe, or to show in the fingerprint if it is not. The
/// first kind affects only diagnostics or the next statement. The second kind, such as `pack`,
/// changes tokens or declarations in a way that Clang understands.
bool isCheckedPragma(StringRef text) {
  static const llvm::Regex Checked(
      "^(once|pack|push_macro|pop_macro|warning|message|mark|region|endregion|(no)?unroll|ivdep|"
      "omp +(parallel|for|simd|critical|atomic|barrier|single|section|sections|task)|"
      "(GCC|clang) +(diagnostic|system_header|visibility|warning|poison|loop|unroll|ivdep))"
      "([^A-Za-z_]|$)");
  return Checked.match(text);
}

/// Records the inclusions, pragmas and macros, and keeps the token recorder informed.
class DirectiveRecorder : public clang::PPCallbacks {
public:
  DirectiveRecorder(clang::Preprocessor &preprocessor, Locator &locator, TokenRecorder &tokens,
                    bool recordsUses, ParseResult &result)
      : preprocessor(preprocessor), locator(locator), tokens(tokens), recordsUses(recordsUses),
        result(result) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        SourceLocation /*where*/) override {
    if (reason == LexedFileChangeReason::ExitFile)
      return tokens.leaveFile();
    const FileId path = locator.fileOf(file);
    if (!result.inclusions.empty() && result.inclusions.back().target == path)
      result.inclusions.back().entersTarget = true;
    tokens.enterFile(file, /*isRepeat=*/path != NoId && !entered.insert(path).second);
  }

  void FileChanged(SourceLocation /*where*/, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/,
                   clang::FileID /*previous*/) override {
    tokens.notePresumedNameChange();
  }

  void InclusionDirective(SourceLocation hash, const Token & /*keyword*/, StringRef spelling,
                          bool isAngled, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef found, StringRef /*searchPath*/,
                          StringRef /*relativePath*/, const clang::Module * /*module*/,
                          bool /*imported*/, clang::SrcMgr::CharacteristicKind /*kind*/) override {
    tokens.endSection();
    if (found)
      result.inclusions.push_back(
          {.at = locator.positionOf(hash),
           .target = locator.fileOf(*found),
           .header = (isAngled ? "<" + spelling + ">" : "\"" + spelling + "\"").str(),
           .isInsideDeclaration = tokens.isInsideDeclaration()});
  }

  void MacroExpands(const Token &name, const MacroDefinition &definition, SourceRange /*range*/,
                    const clang::MacroArgs *arguments) override {
    tokens.noteExpansion(name, *definition.getMacroInfo(), arguments);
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
    using Kind = DeclaredName::Kind;
    if (const SourceLocation at = name.getLocation(); recordsUses)
      result.names.push_back({name.getIdentifierInfo()->getName().str(), locator.fileOf(at),
                              locator.isInProject(at) ? Kind::Macro : Kind::Library});
  }

  void PragmaDirective(SourceLocation where, clang::PragmaIntroducerKind kind) override {
    // Microsoft's `__pragma` has no text to read. In practice it only controls warnings.
    if (kind == clang::PIK___pragma || !locator.isInProject(where))
      return;
    const auto *lexer = static_cast<const clang::Lexer *>(preprocessor.getCurrentLexer());
    const StringRef rest =
        lexer->getBuffer().drop_front(lexer->getBufferLocation() - lexer->getBuffer().begin());
    const StringRef text = rest.take_until([](char c) { return c == '\n'; }).trim();
    if (text != "once")
      tokens.addEmptySection(locator.positionOf(where));
    if (!isCheckedPragma(text))
      addPragma(where, text);
  }

  void PragmaDiagnosticPush(SourceLocation /*where*/, StringRef /*space*/) override {
    ++diagnosticPushes;
  }

  void PragmaDiagnosticPop(SourceLocation /*where*/, StringRef /*space*/) override {
    --diagnosticPushes;
  }

  /// A warning that stays off after its header may be one that would fail a -Werror build.
  void PragmaDiagnostic(SourceLocation where, StringRef space, clang::diag::Severity severity,
                        StringRef option) override {
    if (diagnosticPushes <= 0 && severity < clang::diag::Severity::Error &&
        locator.isInProject(where))
      addPragma(where, space + " diagnostic for " + option);
  }

private:
  void addUse(const Token &name, const MacroDefinition &definition) {
    const clang::MacroInfo *macro = definition.getMacroInfo();
    if (!recordsUses || macro == nullptr)
      return;
    // A library header counts as a user only where a project's macro configures it.
    const bool isProjectMacro = locator.isInProject(macro->getDefinitionLoc());
    if (!isProjectMacro && !locator.isInProject(name.getLocation()))
      return;
    const FileId user = locator.fileOf(name.getLocation());
    const FileId provider = locator.fileOf(macro->getDefinitionLoc());
    if (provider == NoId || provider == user || !usedMacros.insert({user, macro}).second)
      return;
    namespace stdlib = clang::tooling::stdlib;
    Use use{name.getIdentifierInfo()->getName().str(),
            locator.positionOf(name.getLocation()),
            {provider}};
    if (!isProjectMacro)
      use.standardHeaders = standardHeadersOf(stdlib::Symbol::named(
          "", use.symbol,
          preprocessor.getLangOpts().CPlusPlus ? stdlib::Lang::CXX : stdlib::Lang::C));
    result.uses.push_back(std::move(use));
  }

  void addPragma(SourceLocation where, const Twine &text) {
    result.fingerprint.sideEffects.push_back(
        {locator.hashOf(where), ("#pragma " + text).str(), locator.positionOf(where)});
  }

  clang::Preprocessor &preprocessor;
  Locator &locator;
  TokenRecorder &tokens;
  const bool recordsUses;
  ParseResult &result;
  llvm::DenseSet<FileId> entered;
  llvm::DenseSet<std::pair<FileId, const clang::MacroInfo *>> usedMacros;
  int diagnosticPushes = 0;
};

} // namespace

void recordPreprocessor(clang::Preprocessor &preprocessor, Locator &locator, TokenRecorder &tokens,
                        bool recordsUses, ParseResult &result) {
  preprocessor.addPPCallbacks(
      std::make_unique<DirectiveRecorder>(preprocessor, locator, tokens, recordsUses, result));
}

} // namespace layerlint::ast
