#include "scan/clang/PreprocessorSession.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <clang/Basic/Builtins.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/PCHContainerOperations.h>

namespace layerlint {
namespace {

std::shared_ptr<clang::HeaderSearchOptions> searchOptionsFor(const Toolchain &toolchain,
                                                             ArrayRef<IncludeFolder> search) {
  using namespace clang::frontend;
  static constexpr std::array<IncludeDirGroup, 5> Groups{Quoted, Angled, Angled, System, After};

  auto options =
      std::make_shared<clang::HeaderSearchOptions>(toolchain.invocation->getHeaderSearchOpts());
  const std::vector<clang::HeaderSearchOptions::Entry> fromDriver =
      std::exchange(options->UserEntries, {});
  for (const IncludeFolder &entry : search) {
    StringRef path = entry.path;
    const bool isInSysroot = path.consume_front("=");
    options->AddPath(isInSysroot ? joinPath(options->Sysroot, path.ltrim('/')) : path.str(),
                     Groups[size_t(entry.group)], entry.group == IncludeFolder::Group::Framework,
                     /*IgnoreSysRoot=*/true);
  }
  llvm::append_range(options->UserEntries, fromDriver);
  for (const std::string &folder : toolchain.ownHeaders)
    options->AddPath(folder, After, /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
  options->ImplicitModuleMaps = false;
  return options;
}

} // namespace

/// Counts the files entered and the tokens that macros make, and stops the session at their limits.
class PreprocessorSession::LimitEnforcer : public clang::PPCallbacks {
public:
  explicit LimitEnforcer(PreprocessorSession &session) : session(session) {}

  void LexedFileChanged(clang::FileID /*file*/, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation where) override {
    if (reason != LexedFileChangeReason::EnterFile)
      return;
    session.enforce(++files, limits::FilesEnteredPerCommand, "it enters", "files", where);
    checkLocations(where);
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                    clang::SourceRange /*range*/, const clang::MacroArgs *arguments) override {
    const clang::SourceLocation where = name.getLocation();
    const bool isInCondition = session.preprocessor->isParsingIfOrElifDirective();
    if (where.isFileID() && !isInCondition)
      session.tokensMade = 0;
    const size_t size = sizeOfExpansion(*definition.getMacroInfo(), arguments);
    session.tokensMade += size + 1;
    if (isInCondition)
      session.enforce(session.tokensMade, limits::TokensPerCondition, "a condition expands to",
                      "tokens", where);
    session.enforce(session.tokensMade, limits::TokensPerExpansion, "a macro call expands to",
                    "tokens", where);
    session.enforce(++expansions, limits::MacroExpansionsPerCommand, "it expands", "macros", where);
    checkLocations(where);
  }

private:
  /// How many tokens Clang is about to make of a macro call. It has to be known beforehand, since
  /// one call can multiply its arguments beyond any memory. Expanding an argument here costs
  /// nothing, because Clang keeps the result for its own use.
  size_t sizeOfExpansion(const clang::MacroInfo &macro, const clang::MacroArgs *arguments) const {
    const ArrayRef<clang::Token> body = macro.tokens();
    size_t size = body.size();
    for (size_t at = 0; arguments != nullptr && at < body.size() && !session.exceeded; ++at) {
      const int parameter = macro.getParameterNum(body[at].getIdentifierInfo());
      if (parameter < 0)
        continue;
      const clang::Token *written = arguments->getUnexpArgument(parameter);
      const bool isOperand = (at > 0 && body[at - 1].isOneOf(clang::tok::hash, clang::tok::hashat,
                                                             clang::tok::hashhash)) ||
                             (at + 1 < body.size() && body[at + 1].is(clang::tok::hashhash));
      auto &editable = const_cast<clang::MacroArgs &>(*arguments); // NOLINT(*-const-cast)
      size += isOperand || !arguments->ArgNeedsPreexpansion(written, *session.preprocessor)
                  ? clang::MacroArgs::getArgLength(written)
                  : editable.getPreExpArgument(parameter, *session.preprocessor).size();
      if (size > limits::TokensPerExpansion)
        break;
    }
    return size;
  }

  /// Clang aborts when its 31-bit source locations run out.
  void checkLocations(clang::SourceLocation where) {
    session.enforce(session.sourceManager.getNextLocalOffset() / limits::MiB, 1024,
                    "it reads and makes", "MiB of text", where);
  }

  PreprocessorSession &session;
  size_t files = 0;
  size_t expansions = 0;
};

PreprocessorSession::PreprocessorSession(const Toolchain &toolchain, ArrayRef<IncludeFolder> search,
                                         clang::FileManager &files)
    : toolchain(toolchain), sourceManager(quiet.get(), files),
      languageOptions(toolchain.invocation->getLangOpts()),
      searchOptions(searchOptionsFor(toolchain, search)),
      headers(std::make_unique<clang::HeaderSearch>(passOptions(searchOptions), sourceManager,
                                                    quiet.get(), languageOptions, nullptr)) {
  clang::ApplyHeaderSearchOptions(*headers, *searchOptions, languageOptions,
                                  llvm::Triple(toolchain.invocation->getTargetOpts().Triple));
}

PreprocessorSession::~PreprocessorSession() = default;

void PreprocessorSession::blankOut(const clang::Token &token) const {
  auto &editable = const_cast<clang::Token &>(token); // NOLINT(*-const-cast)
  editable.setKind(clang::tok::identifier);
  editable.setIdentifierInfo(emptyName);
}

// Clang's preprocessor cannot be interrupted, so this leaves it nothing to do: it enters no more
// files, all macros are undefined, and the macro calls that are under way expand to nothing.
void PreprocessorSession::stopAtLimit(std::string description, clang::SourceLocation where) {
  exceeded = {std::move(description), sourceManager.getExpansionLoc(where)};
  preprocessorOptions->SingleFileParseMode = true;
  for (const auto &entry : preprocessor->getIdentifierTable()) {
    if (const clang::MacroInfo *macro = preprocessor->getMacroInfo(entry.second))
      for (const clang::Token &token : macro->tokens())
        if (!token.isOneOf(clang::tok::l_paren, clang::tok::r_paren)) // __VA_OPT__ counts these.
          blankOut(token);
    entry.second->setHasMacroDefinition(false);
  }
  preprocessor->appendDefMacroDirective(emptyName, preprocessor->AllocateMacroInfo({}));
}

clang::Preprocessor &PreprocessorSession::startPreprocessor(bool mainFileIsHeader) {
  const clang::CompilerInvocation &invocation = *toolchain.invocation;
  languageOptions.IsHeaderFile = mainFileIsHeader;
  // With no module to load, `import "a.h";` would only make Clang pass over a later #include.
  languageOptions.CPlusPlusModules = false;
  targetOptions = std::make_shared<clang::TargetOptions>(invocation.getTargetOpts());
  target = clang::TargetInfo::CreateTargetInfo(quiet.get(), passOptions(targetOptions));
  adjustTarget(*target, quiet.get(), languageOptions);

  preprocessorOptions =
      std::make_shared<clang::PreprocessorOptions>(invocation.getPreprocessorOpts());
  preprocessorOptions->DisablePragmaDebugCrash = true;
  // Otherwise all the text between a `<#` and a later `#>` would be one token.
  preprocessorOptions->LexEditorPlaceholders = false;
  preprocessor =
      std::make_unique<clang::Preprocessor>(passOptions(preprocessorOptions), quiet.get(),
                                            languageOptions, sourceManager, *headers, noModules);
  preprocessor->Initialize(*target);
  preprocessor->getBuiltinInfo().initializeBuiltins(preprocessor->getIdentifierTable(),
                                                    languageOptions);
  clang::InitializePreprocessor(*preprocessor, *preprocessorOptions, clang::RawPCHContainerReader(),
                                invocation.getFrontendOpts(), invocation.getCodeGenOpts());

  preprocessor->addPPCallbacks(std::make_unique<LimitEnforcer>(*this));
  emptyName = preprocessor->getIdentifierInfo("<nothing>");
  clangWord = preprocessor->getIdentifierInfo("clang");
  debugWord = preprocessor->getIdentifierInfo("__debug");
  preprocessor->setPreprocessToken(true);
  preprocessor->setTokenWatcher([this](const clang::Token &token) { watch(token); });
  return *preprocessor;
}

void PreprocessorSession::followIncludesOnly() {
  preprocessor->IgnorePragmas();
  preprocessor->setPredefines(preprocessor->getPredefines() + toolchain.ownMacros);
  // Otherwise Clang would try similar names for a missing header, and include what it finds.
  preprocessor->SetSuppressIncludeNotFoundError(true);
}

void PreprocessorSession::finish() {
  // Preprocessor::LexTokensUntilEOF would also stop at a stray quote or backslash.
  clang::Token token;
  do {
    preprocessor->Lex(token);
  } while (token.isNot(clang::tok::eof));
}

void PreprocessorSession::watch(const clang::Token &token) {
  // Clang counts the tokens that it yields to its caller, be that `finish` or a parser.
  if (const unsigned count = preprocessor->getTokenCount(); std::exchange(yielded, count) != count)
    tokensAtLastYield = tokens;
  if (token.isOneOf(clang::tok::eod, clang::tok::eof) || token.isAnnotation()) {
    if (token.is(clang::tok::eod)) {
      tokensAtLastYield = tokens;
      tokensMade = 0;
    }
    return;
  }
  // Clang recurses for each parenthesis and unary operator of a condition, with no limit.
  const bool isTooDeep = stack.isHalfFull();
  const clang::SourceLocation where = token.getLocation();
  if (isTooDeep && !exceeded)
    stopAtLimit("a condition or macro call nests beyond the limit of the stack", where);
  enforce(++tokens, limits::TokensPerCommand, "it reads", "tokens", where);
  enforce(tokens - tokensAtLastYield, limits::TokensPerExpansion, "a macro call reads", "tokens",
          where);
  if (token.getLength() > limits::MadeTokenBytes &&
      sourceManager.isWrittenInScratchSpace(sourceManager.getSpellingLoc(where)))
    enforce(token.getLength(), limits::MadeTokenBytes, "a macro makes a token of", "bytes", where);
  // `#pragma clang __debug` makes Clang print or crash on purpose, so it is blanked out.
  const clang::IdentifierInfo *word =
      token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr;
  const clang::IdentifierInfo *wordBefore = std::exchange(lastWord, word);
  if (isTooDeep || (exceeded && token.getLocation().isMacroID()) ||
      (word == debugWord && wordBefore == clangWord))
    blankOut(token);
  if (onToken)
    onToken(token);
}

} // namespace layerlint
