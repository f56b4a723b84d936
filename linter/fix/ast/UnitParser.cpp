#include "fix/ast/UnitParser.h"

#include "fix/ast/Compat.h"
#include "fix/ast/Recorders.h"
#include "scan/clang/PreprocessorSession.h"
#include "scan/clang/TreeFileSystem.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Parse/ParseAST.h>
#include <llvm/Support/CrashRecoveryContext.h>

namespace layerlint::ast {
namespace {

/// These macros get fixed values, since otherwise two parses of the same code could differ. The
/// value of `__FILE__` depends on which `#include` line is the first to name the file.
constexpr StringRef FixedBuiltinMacros = R"(
#undef __FILE__
#define __FILE__ "/folder/file"
#undef __DATE__
#define __DATE__ "Jan  1 2000"
#undef __TIME__
#define __TIME__ "00:00:00"
#undef __TIMESTAMP__
#define __TIMESTAMP__ "Sat Jan  1 00:00:00 2000"
)";

/// Copies Clang's errors and warnings into a `ParseResult` for as long as it lives.
class DiagnosticRecorder : clang::DiagnosticConsumer {
public:
  DiagnosticRecorder(clang::DiagnosticsEngine &engine, Locator &locator, ParseResult &result)
      : engine(engine), previous(engine.getClient()), locator(locator), result(result) {
    engine.setClient(this, /*ShouldOwnClient=*/false);
    engine.setIgnoreAllWarnings(false);
    engine.setSuppressSystemWarnings(true);
    // Some build may turn any warning into an error. Those that are left out are slow to find, or
    // are given for most code, so that no build has them on.
    engine.setEnableAllWarnings(true);
    for (const StringRef group : {"documentation", "documentation-pedantic", "unsafe-buffer-usage",
                                  "padded", "unreachable-code-aggressive", "c++98-compat-pedantic"})
      engine.setSeverityForGroup(clang::diag::Flavor::WarningOrError, group,
                                 clang::diag::Severity::Ignored);
  }
  ~DiagnosticRecorder() override { engine.setClient(previous, /*ShouldOwnClient=*/false); }

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override {
    if (level < clang::DiagnosticsEngine::Warning)
      return;
    const unsigned id = diagnostic.getID();
    // GCC may know the attribute, and apply it to a function that is defined elsewhere.
    if (const clang::SourceLocation at = diagnostic.getLocation();
        id == clang::diag::warn_unknown_attribute_ignored)
      result.fingerprint.sideEffects.push_back(
          {locator.hashOf(at), "an attribute that Clang does not know", locator.positionOf(at)});
    // GCC accepts much of what Clang rejects by default, such as a narrowing conversion.
    const bool isError = !isWarningByNature(*engine.getDiagnosticIDs(), id);
    constexpr size_t MostErrors = 20;
    if (!isError || ++errors <= MostErrors)
      result.diagnostics.push_back({id, locator.positionOf(diagnostic.getLocation()),
                                    QuietDiagnostics::messageOf(diagnostic), isError});
  }

  clang::DiagnosticsEngine &engine;
  clang::DiagnosticConsumer *previous;
  Locator &locator;
  ParseResult &result;
  size_t errors = 0;
};

/// Runs the recorders that a request asks for, once the whole AST has been built.
class RecordingConsumer : public clang::ASTConsumer {
public:
  RecordingConsumer(const ParseRequest &request, FileId source, Locator &locator,
                    ParseResult &result)
      : request(request), source(source), locator(locator), result(result) {}

  bool shouldSkipFunctionBody(clang::Decl *function) override {
    return locator.fileOf(function->getLocation()) != source;
  }

  void HandleTranslationUnit(clang::ASTContext &context) override {
    if (request.recordsUses) {
      recordUses(context, locator, result);
      recordDeclaredNames(context, locator, result);
    }
    if (request.recordsFingerprint)
      recordFingerprint(context, locator, result.fingerprint);
  }

private:
  const ParseRequest &request;
  FileId source;
  Locator &locator;
  ParseResult &result;
};

/// Returns the toolchain with the settings that a full parse needs. Above all, `__GNUC__` goes back
/// to Clang's own value: with GCC's, which the scan uses, system headers turn on extensions that
/// Clang cannot parse.
Toolchain adaptForParsing(Toolchain toolchain) {
  constexpr unsigned GccVersionOfClang = 40201;
  auto invocation = std::make_shared<clang::CompilerInvocation>(*toolchain.invocation);
  clang::LangOptions &language = invocation->getLangOpts();
  language.GNUCVersion = std::min<unsigned>(language.GNUCVersion, GccVersionOfClang);
  language.SpellChecking = false;
  language.DelayedTemplateParsing = false;
  toolchain.invocation = std::move(invocation);
  return toolchain;
}

/// Gives Clang the edited files and the main file. Returns false if the source does not exist.
bool loadSources(const ParseRequest &request, FileNumbers &numbers, clang::SourceManager &sources) {
  clang::FileManager &files = sources.getFileManager();
  for (const auto &[file, text] : request.editedFiles)
    if (const clang::OptionalFileEntryRef entry = files.getOptionalFileRef(numbers.pathOf(file)))
      sources.overrideFileContents(*entry, llvm::MemoryBuffer::getMemBuffer(text));

  const clang::OptionalFileEntryRef source = files.getOptionalFileRef(request.source);
  if (!source)
    return false;
  // As the main file, a header would lose the effect of its `#pragma once`.
  sources.setMainFileID(request.isHeader
                            ? sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(
                                  "#include \"" + request.source + "\"\n"))
                            : sources.createFileID(*source, {}, clang::SrcMgr::C_User));
  return true;
}

void runClang(const ParseRequest &request, SourceTree &tree, FileNumbers &numbers,
              const Toolchain &toolchain, ParseResult &result) {
  clang::FileManager files({}, makeFileSystem(tree, FileUse::Preprocess));
  PreprocessorSession session(toolchain, request.options->includeFolders, files);
  if (!loadSources(request, numbers, session.sources())) {
    result.failure = "it cannot be read";
    return;
  }
  Locator locator(session.sources(), numbers);
  const DiagnosticRecorder diagnostics(session.diagnostics().get(), locator, result);
  if (request.isHeader)
    session.diagnostics().get().setSeverityForGroup(clang::diag::Flavor::WarningOrError,
                                                    "empty-translation-unit",
                                                    clang::diag::Severity::Ignored);
  clang::Preprocessor &preprocessor = session.startPreprocessor(/*mainFileIsHeader=*/false);
  preprocessor.setPredefines(preprocessor.getPredefines() + FixedBuiltinMacros.str() +
                             request.options->predefines);
  TokenRecorder tokens(preprocessor, locator, result.tokens, request.recordsUses);
  session.onToken = [&](const clang::Token &token) { tokens.add(token); };
  recordPreprocessor(preprocessor, locator, tokens, request.recordsUses, result);

  if (request.depth == ParseDepth::Preprocess) {
    preprocessor.EnterMainSourceFile();
    session.finish();
  } else {
    clang::LangOptions language = session.language();
    const auto context = llvm::makeIntrusiveRefCnt<clang::ASTContext>(
        language, session.sources(), preprocessor.getIdentifierTable(),
        preprocessor.getSelectorTable(), preprocessor.getBuiltinInfo(), clang::TU_Complete);
    context->InitBuiltinTypes(preprocessor.getTargetInfo());
    RecordingConsumer consumer(request, numbers.idOf(tree.findFile(request.source)), locator,
                               result);
    clang::ParseAST(preprocessor, &consumer, *context, /*PrintStats=*/false, clang::TU_Complete,
                    /*CompletionConsumer=*/nullptr, request.depth == ParseDepth::SourceBodies);
  }
  tokens.finish();
  if (session.isExhausted())
    result.failure = "its includes, macros or conditions nest beyond layerlint's limits";
}

} // namespace

struct UnitParser::Shared {
  Shared(const Workspace &workspace, const IncludeGraph &graph)
      : graph(graph), tree(workspace), listing(workspace.list()),
        copies(*tree.table(), workspace, listing, originals), toolchains(tree),
        numbers(graph, tree) {
    // As in the scan, or an edit to a header would be verified against its unedited copy.
    tree.setCopyFinder(&copies);
  }

  const IncludeGraph &graph;
  SourceTree tree;
  const Listing listing;
  Originals originals;
  CopyFinder copies;
  Toolchains toolchains;
  FileNumbers numbers;
};

UnitParser::UnitParser(const Workspace &workspace, const IncludeGraph &graph)
    : shared(std::make_unique<Shared>(workspace, graph)) {
  llvm::CrashRecoveryContext::Enable();
}

UnitParser::~UnitParser() { llvm::CrashRecoveryContext::Disable(); }

ParseResult UnitParser::parse(const ParseRequest &request) const {
  const Language language = request.options->driver.language;
  if (language != Language::C && language != Language::Cxx)
    return {.failure = "only C and C++ can be analysed"};
  const Toolchain &toolchain = shared->toolchains.get(*request.options);
  // With another target's macros and headers, the result would be about another program.
  if (!toolchain.notes.empty())
    return {.failure = toolchain.notes.back()};

  ParseResult result;
  llvm::CrashRecoveryContext recovery;
  if (!recovery.RunSafely([&] {
        runClang(request, shared->tree, shared->numbers, adaptForParsing(toolchain), result);
      }))
    return {.failure = "Clang crashed on it"};
  return result;
}

FileId UnitParser::findFile(StringRef path) const {
  return shared->numbers.idOf(shared->tree.findFile(path));
}

StringRef UnitParser::pathOf(FileId file) const { return shared->numbers.pathOf(file); }

std::string UnitParser::nameOf(FileId file) const {
  if (file == NoId)
    return "the command line";
  if (pathOf(file).empty())
    return shared->graph.file(file).name;
  return shared->tree.workspace().nameOf(pathOf(file)).value_or(pathOf(file).str());
}

std::string UnitParser::describe(Position position) const {
  return nameOf(position.file) + (position.line == 0 ? "" : ":" + std::to_string(position.line));
}

StringRef UnitParser::textOf(FileId file) const {
  const NodeId node = shared->tree.findFile(pathOf(file));
  return node == NoId ? StringRef("") : shared->tree.text(node);
}

} // namespace layerlint::ast
