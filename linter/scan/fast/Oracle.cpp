#include "scan/fast/Oracle.h"

#include "scan/clang/Session.h"
#include "support/SparseSet.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace layerlint {
namespace {

/// Builtin macros whose value depends on the place or the time of their use, or on a file's bytes.
bool isPositional(StringRef macro) {
  return llvm::is_contained<StringRef>(
      {"__LINE__", "__COUNTER__", "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__INCLUDE_LEVEL__",
       "__DATE__", "__TIME__", "__TIMESTAMP__", "__has_embed", "_Pragma", "__pragma"},
      macro);
}

/// Boost.Test and Google Benchmark probe for `__COUNTER__` in a way that holds at any count.
bool probesCounter(StringRef directive) {
  std::string packed = directive.str();
  std::erase_if(packed, llvm::isSpace);
  return packed == "#ifdefined(__COUNTER__)&&(__COUNTER__+1==__COUNTER__+0)";
}

/// One Clang session, with the definitions that it has been told so far.
class Evaluator {
public:
  Evaluator(Library &library, const Toolchain &toolchain)
      : library(library), files({}, llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()),
        session(toolchain, {}, files), preprocessor(session.startPreprocessor(false)) {
    for (const auto &entry : preprocessor.macros()) {
      const MacroId macro = idOf(entry.first);
      builtinMacros[macro] = preprocessor.getMacroInfo(entry.first);
      told.reserve(macro + 1);
      told.set(macro, Builtin);
    }
    preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
    session.onToken = [this](const clang::Token &token) { watch(token); };
    session.diagnostics().onError = [this](const clang::Diagnostic &) { sawError = true; };
  }

  const clang::LangOptions &language() const { return session.language(); }
  StringRef predefines() const { return preprocessor.getPredefines(); }
  auto builtins() const { return llvm::make_first_range(builtinMacros); }
  bool isExhausted() const { return session.isExhausted(); }

  Verdict evaluate(StringRef directive, const MacroTable &macros, Oracle::HeaderTest test) {
    hasHeader = test;
    definitionFailed = false;
    corrections.clear();
    visited.clear();
    correctNamesIn(directive, macros, /*exhaustive=*/false);

    Verdict verdict;
    for (bool triedEverything = false; !isExhausted();) {
      verdict = runOnce(directive);
      visited.clear();
      bool wasStale = false;
      for (const Answer::MacroRead &read : verdict.answer.reads) {
        wasStale = wasStale || read.definition != macros[read.macro];
        correct(read.macro, macros, /*exhaustive=*/false);
      }
      if (wasStale)
        continue;
      // A macro call that fails is reported to no one, so a stale definition can hide behind it.
      if (!verdict.isError || std::exchange(triedEverything, true))
        break;
      visited.clear();
      correctNamesIn(directive, macros, /*exhaustive=*/true);
    }

    if (!positional.empty() && !probesCounter(directive))
      verdict.doubt = "a directive reads " + positional.str();
    if (definitionFailed)
      verdict.doubt = "Clang rejects a macro's definition";
    return verdict;
  }

  /// Clang may hold other definitions than `told` says.
  bool isConfused() const { return definitionFailed; }

private:
  class Listener : public clang::PPCallbacks {
  public:
    explicit Listener(Evaluator &owner) : owner(owner) {}

    void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                      clang::SourceRange /*range*/, const clang::MacroArgs * /*args*/) override {
      const clang::IdentifierInfo *identifier = name.getIdentifierInfo();
      owner.noteRead(identifier);
      if (definition.getMacroInfo()->isBuiltinMacro() && isPositional(identifier->getName()))
        owner.positional = identifier->getName();
      if (identifier->getName().starts_with("__has_include"))
        owner.probeIsNext = identifier->isStr("__has_include_next");
    }

    void HasInclude(clang::SourceLocation /*where*/, StringRef spelling, bool isAngled,
                    clang::OptionalFileEntryRef /*found*/,
                    clang::SrcMgr::CharacteristicKind /*kind*/) override {
      const NameId header = owner.headerName(spelling, isAngled);
      owner.probeSucceeded = owner.hasHeader(header, owner.probeIsNext);
      owner.answer.probes.push_back({header, owner.probeIsNext, owner.probeSucceeded});
    }

    void If(clang::SourceLocation /*where*/, clang::SourceRange /*range*/,
            ConditionValueKind value) override {
      owner.answer.value = value == CVK_True ? 1 : 0;
      owner.isListening = false;
    }

    void InclusionDirective(clang::SourceLocation /*hash*/, const clang::Token & /*keyword*/,
                            StringRef spelling, bool isAngled, clang::CharSourceRange /*range*/,
                            clang::OptionalFileEntryRef /*found*/, StringRef /*searchPath*/,
                            StringRef /*relativePath*/, const clang::Module * /*module*/,
                            bool /*imported*/,
                            clang::SrcMgr::CharacteristicKind /*kind*/) override {
      owner.answer.value = owner.headerName(spelling, isAngled);
    }

  private:
    Evaluator &owner;
  };

  NameId headerName(StringRef spelling, bool isAngled) {
    return library.tree.names().intern((isAngled ? "<" : "\"") + spelling.str());
  }

  MacroId idOf(const clang::IdentifierInfo *identifier) {
    auto [entry, added] = ids.try_emplace(identifier);
    if (added)
      entry->second = library.macros.intern(identifier->getName());
    return entry->second;
  }

  void noteRead(const clang::IdentifierInfo *identifier) {
    if (!isListening)
      return;
    // The first identifier is the directive's keyword, and `defined` cannot be a macro.
    if (std::exchange(expectsKeyword, false) || identifier->isStr("defined"))
      return;
    if (const MacroId macro = idOf(identifier); read.insert(macro))
      answer.reads.push_back({macro, told[macro]});
  }

  void watch(const clang::Token &token) {
    if (token.isAnnotation() || token.is(clang::tok::raw_identifier))
      return;
    if (token.is(clang::tok::numeric_constant) && std::exchange(probeSucceeded, false)) {
      // This session has no search path, so that one session serves them all, and Clang has just
      // expanded `__has_include` to 0. The watcher is handed the very token that the expression
      // parser reads next: the one place where the walk's answer can be put in.
      const_cast<clang::Token &>(token).setLiteralData("1"); // NOLINT(*-const-cast)
    } else if (const clang::IdentifierInfo *identifier = token.getIdentifierInfo()) {
      noteRead(identifier);
    }
  }

  /// Queues the directives that bring `macro` up to date. Names in a new definition are corrected
  /// with it, as they are likely to be read next. `exhaustive` follows unchanged ones too.
  void correct(MacroId first, const MacroTable &macros, bool exhaustive) {
    SmallVector<MacroId> pending{first};
    while (!pending.empty()) {
      const MacroId macro = pending.pop_back_val();
      const DefinitionId wanted = macros[macro];
      if (!visited.insert(macro) || (told[macro] == wanted && !exhaustive))
        continue;
      if (told[macro] != wanted)
        tell(macro, wanted);
      if (wanted > Builtin)
        appendNames(library.definitions[wanted], pending);
    }
  }

  void correctNamesIn(StringRef text, const MacroTable &macros, bool exhaustive) {
    SmallVector<MacroId> names;
    appendNames(text, names);
    for (const MacroId macro : names)
      correct(macro, macros, exhaustive);
  }

  void appendNames(StringRef text, SmallVector<MacroId> &names) {
    while (!(text = text.drop_until(isIdentifierChar)).empty()) {
      const StringRef word = text.take_while(isIdentifierChar);
      if (!llvm::isDigit(word.front()))
        names.push_back(library.macros.intern(word));
      text = text.drop_front(word.size());
    }
  }

  void tell(MacroId macro, DefinitionId definition) {
    const StringRef name = library.macros[macro];
    if (definition == Builtin) {
      preprocessor.appendDefMacroDirective(preprocessor.getIdentifierInfo(name),
                                           builtinMacros[macro]);
    } else {
      if (told[macro] != Undefined)
        (corrections += "#undef " + name.str()) += '\n';
      // The comment keeps a final backslash from joining the next line.
      if (definition != Undefined)
        (corrections += "#define " + library.definitions[definition].str()) += " /**/\n";
    }
    told.reserve(macro + 1);
    told.set(macro, definition);
  }

  void preprocess(StringRef text) {
    sawError = false;
    const clang::FileID file =
        session.sources().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text));
    preprocessor.EnterSourceFile(file, nullptr, {});
    session.finish();
  }

  Verdict runOnce(StringRef directive) {
    if (!corrections.empty()) {
      preprocess(std::exchange(corrections, {}));
      definitionFailed = definitionFailed || sawError;
    }
    const bool isCondition = directive.starts_with("#if ");
    answer = {.value = isCondition ? 0 : NoId};
    read.clear();
    positional = "";
    isListening = expectsKeyword = true;
    preprocess(directive.str() + (isCondition ? " /**/\n#endif\n" : " /**/\n"));
    isListening = probeSucceeded = false;
    return {std::move(answer), sawError};
  }

  Library &library;
  clang::FileManager files;
  Session session;
  clang::Preprocessor &preprocessor;
  llvm::DenseMap<const clang::IdentifierInfo *, MacroId> ids;
  llvm::DenseMap<MacroId, clang::MacroInfo *> builtinMacros;
  MacroTable told;
  std::string corrections;
  SparseSet visited, read;

  Oracle::HeaderTest hasHeader;
  Answer answer;
  /// A positional macro that the directive expanded, if any.
  StringRef positional;
  bool isListening = false;
  bool expectsKeyword = false;
  bool probeIsNext = false;
  bool probeSucceeded = false;
  bool sawError = false;
  bool definitionFailed = false;
};

class ClangOracle : public Oracle {
public:
  ClangOracle(Library &library, const Toolchain &toolchain)
      : library(library), toolchain(toolchain),
        evaluator(std::make_unique<Evaluator>(library, toolchain)),
        predefined(library.programOfText(evaluator->predefines())) {
    const clang::LangOptions &language = evaluator->language();
    languageRules = {{.rawStrings = language.RawStringLiterals != 0,
                      .digitSeparators = language.CPlusPlus14 != 0 || language.C23 != 0,
                      .digraphs = language.Digraphs != 0,
                      .trigraphs = language.Trigraphs == 0,
                      .starredLineComments = language.LineComment != 0},
                     language.MSVCCompat != 0};
    for (const MacroId macro : evaluator->builtins())
      builtin.steps.push_back(
          {.operation = Operation::Define, .operand = macro, .detail = Builtin});
    builtin.steps.push_back({Operation::Return});
    builtin.macroLimit = library.macros.size();
  }

  const LanguageRules &rules() const override { return languageRules; }
  const Program &builtins() const override { return builtin; }
  const Program &predefines() const override { return predefined; }

  Verdict ask(QuestionId question, const MacroTable &macros, HeaderTest hasHeader) override {
    Verdict verdict = evaluator->evaluate(library.textOf(question), macros, hasHeader);
    // A session's budget covers all its questions, so running out of it need not be this one's
    // fault. The reference engine will tell.
    if (evaluator->isExhausted())
      verdict.doubt = "conditions expand a great many macros";
    if (evaluator->isExhausted() || evaluator->isConfused())
      evaluator = std::make_unique<Evaluator>(library, toolchain);
    verdict.answer.toolchain = toolchain.id;
    return verdict;
  }

private:
  Library &library;
  const Toolchain &toolchain;
  std::unique_ptr<Evaluator> evaluator;
  const Program &predefined;
  Program builtin;
  LanguageRules languageRules;
};

} // namespace

std::unique_ptr<Oracle> Oracle::create(Library &library, const Toolchain &toolchain) {
  return std::make_unique<ClangOracle>(library, toolchain);
}

} // namespace layerlint
