#include "scan/clang/PreprocessorSession.h"

#include "support/Limits.h"

#include <clang/Basic/Builtins.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/PCHContainerOperations.h>

#if LLVM_ADDRESS_SANITIZER_BUILD
// Our copies of LLVM's inline allocator poison slabs that Clang's uninstrumented code then uses,
// and LLVM replaces the signal stack that the sanitizer would free when a thread ends.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:use_sigaltstack=0";
}
#endif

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
    options->AddPath(isInSysroot ? options->Sysroot + "/" + path.str() : path.str(),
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

/// Counts the files entered and the macros expanded, and stops the session at their limits.
class PreprocessorSession::LimitEnforcer : public clang::PPCallbacks {
public:
  explicit LimitEnforcer(PreprocessorSession &session) : session(session) {}

  void LexedFileChanged(clang::FileID /*file*/, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation /*where*/) override {
    if (reason == LexedFileChangeReason::EnterFile)
      countTowards(files, limits::FilesEnteredPerCommand);
  }

  void MacroExpands(const clang::Token & /*name*/, const clang::MacroDefinition & /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs * /*arguments*/) override {
    countTowards(expansions, limits::MacroExpansionsPerCommand);
  }

private:
  void countTowards(size_t &count, size_t limit) {
    // Clang aborts when its 31-bit source locations run out.
    constexpr unsigned MostLocations = 1U << 30;
    if (++count > limit || session.exhausted ||
        session.sourceManager.getNextLocalOffset() > MostLocations)
      session.stopAtLimit();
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
void PreprocessorSession::stopAtLimit() {
  if (std::exchange(exhausted, true))
    return;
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
  // Otherwise Clang would try similar names for a missing header, and include what it finds.
  preprocessor->SetSuppressIncludeNotFoundError(true);
}

void PreprocessorSession::finish() {
  // Preprocessor::LexTokensUntilEOF would also stop at a stray quote or backslash.
  clang::Token token;
  do {
    tokensAtLastYield = tokens;
    preprocessor->Lex(token);
  } while (token.isNot(clang::tok::eof));
}

bool PreprocessorSession::isOversized(const clang::Token &token) const {
  return token.getLength() > limits::MadeTokenBytes &&
         sourceManager.isWrittenInScratchSpace(sourceManager.getSpellingLoc(token.getLocation()));
}

void PreprocessorSession::watch(const clang::Token &token) {
  if (token.isOneOf(clang::tok::eod, clang::tok::eof) || token.isAnnotation()) {
    if (token.is(clang::tok::eod))
      tokensAtLastYield = tokens;
    return;
  }
  // Clang recurses for each parenthesis and unary operator of a condition, with no limit.
  const bool isTooDeep = stack.isHalfFull();
  ++tokens;
  if (isTooDeep || tokens > limits::TokensPerCommand ||
      tokens - tokensAtLastYield > limits::TokensPerExpansion || isOversized(token))
    stopAtLimit();
  // `#pragma clang __debug` makes Clang print or crash on purpose, so it is blanked out.
  const clang::IdentifierInfo *word =
      token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr;
  const clang::IdentifierInfo *wordBefore = std::exchange(lastWord, word);
  if (isTooDeep || (exhausted && token.getLocation().isMacroID()) ||
      (word == debugWord && wordBefore == clangWord))
    blankOut(token);
  if (onToken)
    onToken(token);
}

} // namespace layerlint
