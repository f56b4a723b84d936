#include "scan/fast/ConditionEvaluator.h"

#include "scan/clang/PreprocessorSession.h"
#include "support/SparseSet.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace layerlint {
namespace {

/// Whether the value of a builtin macro depends on where or when it is used, or on a file's bytes.
bool isPositional(StringRef macro) {
  return llvm::is_contained<StringRef>(
      {"__LINE__", "__COUNTER__", "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__INCLUDE_LEVEL__",
       "__DATE__", "__TIME__", "__TIMESTAMP__", "__has_embed", "_Pragma", "__pragma"},
      macro);
}

/// Whether this is the test for `__COUNTER__` that Boost.Test and Google Benchmark use. It is true
/// whatever the counter's value is, so it needs no fallback.
bool probesCounter(StringRef directive) {
  std::string packed = directive.str();
  std::erase_if(packed, llvm::isSpace);
  return packed == "#ifdefined(__COUNTER__)&&(__COUNTER__+1==__COUNTER__+0)";
}

/// A Clang preprocessor, with a record of the macro definitions that it has been given so far.
class EvaluationSession {
public:
  EvaluationSession(DirectiveCache &directiveCache, const Toolchain &toolchain)
      : directiveCache(directiveCache),
        files({}, llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()),
        session(toolchain, {}, files), preprocessor(session.startPreprocessor(false)) {
    session.followIncludesOnly();
    for (const auto &entry : preprocessor.macros()) {
      const MacroId macro = idOf(entry.first);
      builtinMacros[macro] = preprocessor.getMacroInfo(entry.first);
      sessionMacros.reserve(macro + 1);
      sessionMacros.set(macro, Builtin);
    }
    preprocessor.addPPCallbacks(std::make_unique<EvaluationCallbacks>(*this));
    session.onToken = [this](const clang::Token &token) { watch(token); };
    session.diagnostics().onError = [this](const clang::Diagnostic &) { sawError = true; };
  }

  const clang::LangOptions &language() const { return session.language(); }
  StringRef predefines() const { return preprocessor.getPredefines(); }
  auto builtins() const { return llvm::make_first_range(builtinMacros); }
  bool isExhausted() const { return session.isExhausted(); }

  Evaluation evaluate(StringRef directive, const MacroTable &macros,
                      ConditionEvaluator::HeaderTest test) {
    hasHeader = test;
    definitionFailed = false;
    pendingUpdates.clear();
    visited.clear();
    updateNamesIn(directive, macros, /*exhaustive=*/false);

    Evaluation evaluation;
    for (bool triedEverything = false; !isExhausted();) {
      evaluation = runOnce(directive);
      visited.clear();
      bool wasStale = false;
      for (const MacroValue &read : evaluation.result.reads) {
        wasStale = wasStale || read.definition != macros[read.macro];
        update(read.macro, macros, /*exhaustive=*/false);
      }
      if (wasStale)
        continue;
      // Clang fires no callback for a macro call that fails, so an error may come from an outdated
      // definition that was not noted. Update every reachable macro, and try once more.
      if (!evaluation.result.isError || std::exchange(triedEverything, true))
        break;
      visited.clear();
      reachable.clear();
      updateNamesIn(directive, macros, /*exhaustive=*/true);
    }
    // For the same reason, an error is taken to depend on every reachable macro.
    if (evaluation.result.isError)
      llvm::append_range(evaluation.result.reads, reachable);

    if (!positional.empty() && !probesCounter(directive))
      evaluation.fallbackReason = "a directive reads " + positional.str();
    if (definitionFailed)
      evaluation.fallbackReason = "Clang rejects a macro's definition";
    return evaluation;
  }

  /// Whether Clang rejected a definition, and so may hold other ones than `sessionMacros` says.
  bool isOutOfSync() const { return definitionFailed; }

private:
  class EvaluationCallbacks : public clang::PPCallbacks {
  public:
    explicit EvaluationCallbacks(EvaluationSession &owner) : owner(owner) {}

    void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                      clang::SourceRange /*range*/, const clang::MacroArgs * /*args*/) override {
      const clang::IdentifierInfo *identifier = name.getIdentifierInfo();
      owner.noteRead(identifier);
      if (definition.getMacroInfo()->isBuiltinMacro() && isPositional(identifier->getName()))
        owner.positional = identifier->getName();
      // While Clang expands a macro or its arguments, it has no current search folder to continue
      // from, and `__has_include_next` acts as `__has_include`.
      if (identifier->getName().starts_with("__has_include"))
        owner.probeIsNext = identifier->isStr("__has_include_next") &&
                            owner.preprocessor.getCurrentLexer() != nullptr;
    }

    void HasInclude(clang::SourceLocation /*where*/, StringRef spelling, bool isAngled,
                    clang::OptionalFileEntryRef /*found*/,
                    clang::SrcMgr::CharacteristicKind /*kind*/) override {
      const NameId header = owner.headerName(spelling, isAngled);
      owner.probeSucceeded = owner.hasHeader(header, owner.probeIsNext);
      owner.result.probes.push_back({header, owner.probeIsNext, owner.probeSucceeded});
    }

    void If(clang::SourceLocation /*where*/, clang::SourceRange /*range*/,
            ConditionValueKind value) override {
      owner.result.value = value == CVK_True ? 1 : 0;
      owner.isListening = false;
    }

    void InclusionDirective(clang::SourceLocation /*hash*/, const clang::Token & /*keyword*/,
                            StringRef spelling, bool isAngled, clang::CharSourceRange /*range*/,
                            clang::OptionalFileEntryRef /*found*/, StringRef /*searchPath*/,
                            StringRef /*relativePath*/, const clang::Module * /*module*/,
                            bool /*imported*/,
                            clang::SrcMgr::CharacteristicKind /*kind*/) override {
      owner.result.value = owner.headerName(spelling, isAngled);
    }

  private:
    EvaluationSession &owner;
  };

  NameId headerName(StringRef spelling, bool isAngled) {
    return directiveCache.tree.names().intern((isAngled ? "<" : "\"") + spelling.str());
  }

  MacroId idOf(const clang::IdentifierInfo *identifier) {
    auto [entry, added] = ids.try_emplace(identifier);
    if (added)
      entry->second = directiveCache.macros.intern(identifier->getName());
    return entry->second;
  }

  void noteRead(const clang::IdentifierInfo *identifier) {
    if (!isListening)
      return;
    // The first identifier is the directive's keyword, and `defined` cannot be a macro.
    if (std::exchange(expectsKeyword, false) || identifier->isStr("defined"))
      return;
    if (const MacroId macro = idOf(identifier); read.insert(macro))
      result.reads.push_back({macro, sessionMacros[macro]});
  }

  void watch(const clang::Token &token) {
    if (token.isAnnotation() || token.is(clang::tok::raw_identifier))
      return;
    if (token.is(clang::tok::numeric_constant) && std::exchange(probeSucceeded, false)) {
      // This session has no search path, so that it can serve every command, and Clang has just
      // expanded `__has_include` to 0. This token is the one that the expression parser reads next,
      // so it is changed to 1 when the fast engine has found the header.
      const_cast<clang::Token &>(token).setLiteralData("1"); // NOLINT(*-const-cast)
    } else if (const clang::IdentifierInfo *identifier = token.getIdentifierInfo()) {
      noteRead(identifier);
    }
  }

  /// Queues the `#undef` and `#define` lines that bring the macro `first` up to date in Clang. The
  /// macros named in a new definition are updated with it, as they are likely to be read next. With
  /// `exhaustive`, so are those named in unchanged definitions.
  void update(MacroId first, const MacroTable &macros, bool exhaustive) {
    SmallVector<MacroId> pending{first};
    while (!pending.empty()) {
      const MacroId macro = pending.pop_back_val();
      const DefinitionId wanted = macros[macro];
      if (!visited.insert(macro) || (sessionMacros[macro] == wanted && !exhaustive))
        continue;
      if (exhaustive)
        reachable.push_back({macro, wanted});
      if (sessionMacros[macro] != wanted)
        defineInSession(macro, wanted);
      if (wanted > Builtin)
        appendNames(directiveCache.definitions[wanted], pending);
    }
  }

  void updateNamesIn(StringRef text, const MacroTable &macros, bool exhaustive) {
    SmallVector<MacroId> names;
    appendNames(text, names);
    for (const MacroId macro : names)
      update(macro, macros, exhaustive);
  }

  void appendNames(StringRef text, SmallVector<MacroId> &names) {
    forEachIdentifier(text,
                      [&](StringRef name) { names.push_back(directiveCache.macros.intern(name)); });
  }

  void defineInSession(MacroId macro, DefinitionId definition) {
    const StringRef name = directiveCache.macros[macro];
    if (definition == Builtin) {
      preprocessor.appendDefMacroDirective(preprocessor.getIdentifierInfo(name),
                                           builtinMacros[macro]);
    } else {
      if (sessionMacros[macro] != Undefined)
        (pendingUpdates += "#undef " + name.str()) += '\n';
      // The empty comment keeps a final backslash in the definition from joining the next line.
      if (definition != Undefined)
        (pendingUpdates += "#define " + directiveCache.definitions[definition].str()) += " /**/\n";
    }
    sessionMacros.reserve(macro + 1);
    sessionMacros.set(macro, definition);
  }

  void preprocess(StringRef text) {
    sawError = false;
    const clang::FileID file =
        session.sources().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text));
    preprocessor.EnterSourceFile(file, nullptr, {});
    session.finish();
  }

  Evaluation runOnce(StringRef directive) {
    if (!pendingUpdates.empty()) {
      preprocess(std::exchange(pendingUpdates, {}));
      definitionFailed = definitionFailed || sawError;
    }
    const bool isCondition = directive.starts_with("#if ");
    result = {.value = isCondition ? 0 : NoId};
    read.clear();
    positional = "";
    isListening = expectsKeyword = true;
    preprocess(directive.str() + (isCondition ? " /**/\n#endif\n" : " /**/\n"));
    isListening = probeSucceeded = false;
    result.isError = sawError;
    return {std::move(result)};
  }

  DirectiveCache &directiveCache;
  clang::FileManager files;
  PreprocessorSession session;
  clang::Preprocessor &preprocessor;
  llvm::DenseMap<const clang::IdentifierInfo *, MacroId> ids;
  llvm::DenseMap<MacroId, clang::MacroInfo *> builtinMacros;
  MacroTable sessionMacros;
  std::string pendingUpdates;
  SparseSet visited, read;
  /// The macros that the last exhaustive update visited.
  std::vector<MacroValue> reachable;

  ConditionEvaluator::HeaderTest hasHeader;
  CachedResult result;
  /// A macro such as `__LINE__` that the directive expanded, if any.
  StringRef positional;
  bool isListening = false;
  bool expectsKeyword = false;
  bool probeIsNext = false;
  bool probeSucceeded = false;
  bool sawError = false;
  bool definitionFailed = false;
};

class ClangConditionEvaluator : public ConditionEvaluator {
public:
  ClangConditionEvaluator(DirectiveCache &directiveCache, const Toolchain &toolchain)
      : directiveCache(directiveCache), toolchain(toolchain),
        session(std::make_unique<EvaluationSession>(directiveCache, toolchain)),
        predefined(directiveCache.programOfText(session->predefines())) {
    const clang::LangOptions &language = session->language();
    languageRules = {
        .supportedFeatures = {.rawStrings = language.RawStringLiterals != 0,
                              .digitSeparators = language.CPlusPlus14 != 0 || language.C23 != 0,
                              .digraphs = language.Digraphs != 0,
                              .trigraphs = language.Trigraphs == 0,
                              .starredLineComments = language.LineComment != 0},
        .searchesAllIncluders = language.MSVCCompat != 0,
        .importsHeaders = language.MSVCCompat == 0 || language.ObjC != 0,
        .definesStaticAssert = language.MSVCCompat != 0 && language.CPlusPlus == 0};
    for (const MacroId macro : session->builtins())
      builtin.instructions.push_back(
          {.opcode = Opcode::Define, .operand = macro, .detail = Builtin});
    builtin.instructions.push_back({Opcode::Return});
    builtin.macroLimit = directiveCache.macros.size();
  }

  const LanguageRules &rules() const override { return languageRules; }
  const DirectiveProgram &builtins() const override { return builtin; }
  const DirectiveProgram &predefines() const override { return predefined; }

  Evaluation evaluateCondition(ConditionId condition, const MacroTable &macros,
                               HeaderTest hasHeader) override {
    Evaluation evaluation = session->evaluate(directiveCache.textOf(condition), macros, hasHeader);
    // Some limits count all the conditions of a session together, so this condition may not be at
    // fault. The reference engine will find out.
    if (session->isExhausted())
      evaluation.fallbackReason = "conditions expand a great many macros";
    if (session->isExhausted() || session->isOutOfSync())
      session = std::make_unique<EvaluationSession>(directiveCache, toolchain);
    evaluation.result.toolchain = toolchain.id;
    return evaluation;
  }

private:
  DirectiveCache &directiveCache;
  const Toolchain &toolchain;
  std::unique_ptr<EvaluationSession> session;
  const DirectiveProgram &predefined;
  DirectiveProgram builtin;
  LanguageRules languageRules;
};

} // namespace

std::unique_ptr<ConditionEvaluator> ConditionEvaluator::create(DirectiveCache &directiveCache,
                                                               const Toolchain &toolchain) {
  return std::make_unique<ClangConditionEvaluator>(directiveCache, toolchain);
}

} // namespace layerlint
