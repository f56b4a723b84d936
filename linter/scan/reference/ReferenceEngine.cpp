#include "scan/reference/ReferenceEngine.h"

#include "scan/clang/PreprocessorSession.h"
#include "scan/clang/TreeFileSystem.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <clang/Lex/LexDiagnostic.h>

namespace layerlint {
namespace {

/// Whether this error leaves the branches or includes different from what the author meant. Other
/// errors, such as those in code, are left for the compiler to report.
bool breaksStructure(unsigned diagnostic) {
  namespace diag = clang::diag;
  return llvm::is_contained<unsigned>(
      {diag::err_pp_unterminated_conditional, diag::err_pp_endif_without_if,
       diag::pp_err_else_without_if, diag::pp_err_else_after_else, diag::pp_err_elif_without_if,
       diag::pp_err_elif_after_else, diag::err_unterminated_block_comment,
       diag::err_unterminated_raw_string, diag::err_pp_expects_filename,
       diag::err_pp_empty_filename, diag::err_conflict_marker},
      diagnostic);
}

/// Reports the files that Clang enters, its `#include` lines and its errors to the recorder.
class IncludeObserver : public clang::PPCallbacks {
public:
  IncludeObserver(SourceTree &tree, const ScanUnit &unit, UnitRecorder &recorder,
                  clang::Preprocessor &pp)
      : tree(tree), unit(unit), recorder(recorder), preprocessor(pp),
        sources(pp.getSourceManager()),
        moduleWords{pp.getIdentifierInfo("export"), pp.getIdentifierInfo("import"),
                    pp.getIdentifierInfo("module")} {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation /*where*/) override {
    if (reason == LexedFileChangeReason::EnterFile && nodeFor(file) != NoId)
      recorder.enter(nodeFor(file));
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token & /*keyword*/,
                          StringRef spelling, bool isAngled, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef found, StringRef /*searchPath*/,
                          StringRef /*relativePath*/, const clang::Module * /*module*/,
                          bool /*imported*/, clang::SrcMgr::CharacteristicKind /*kind*/) override {
    noteLookup(spelling);
    mayLackMacros = mayLackMacros || !found;
    const NodeId includer = nodeFor(sources.getFileID(hash));
    const NodeId target = found ? nodeOf(found->getUniqueID()) : NoId;
    const NameId spelled = tree.names().intern((isAngled ? "<" : "\"") + spelling.str());
    if (includer == NoId) {
      if (!found && unit.kind == UnitKind::Command)
        recorder.report(
            {.kind = UnitDiagnostic::Kind::MissingForcedInclude, .text = spelling.str()});
      return recorder.takeForced(spelled, target);
    }
    const FileSummary &summary = tree.summary(includer);
    const unsigned line = lineOf(hash);
    if (!summary.inProject)
      return recorder.takeOutside(includer, line, spelled, target);

    const std::vector<IncludeLine> &lines = summary.outline.includes;
    const auto listed = std::ranges::lower_bound(lines, line, {}, &IncludeLine::line);
    const bool isListed = listed != lines.end() && listed->line == line && !listed->isImport;
    // Clang may have replaced backslashes in `spelling`, so a literal name is taken from the
    // outline.
    const NameId header =
        isListed && !listed->isComputed ? tree.names().intern(listed->header) : spelled;
    recorder.take(includer,
                  isListed ? uint32_t(listed - lines.begin())
                           : ResolvedInclude::NotInOutline | line,
                  header, target);
  }

  void HasInclude(clang::SourceLocation /*where*/, StringRef spelling, bool /*isAngled*/,
                  clang::OptionalFileEntryRef /*found*/,
                  clang::SrcMgr::CharacteristicKind /*kind*/) override {
    noteLookup(spelling);
  }

  void HasEmbed(clang::SourceLocation /*where*/, StringRef spelling, bool /*isAngled*/,
                clang::OptionalFileEntryRef /*found*/) override {
    noteLookup(spelling);
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition & /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs * /*arguments*/) override {
    noteToken(name);
  }

  /// Takes the C++20 imports of the line that `token` starts, if there are any. They come from the
  /// outline, because Clang follows an import only by loading the built module.
  void noteToken(const clang::Token &token) {
    if (token.isAnnotation() || token.is(clang::tok::raw_identifier) ||
        !llvm::is_contained(moduleWords, token.getIdentifierInfo()) ||
        !token.getLocation().isFileID())
      return;
    const NodeId file = nodeFor(sources.getFileID(token.getLocation()));
    if (file == NoId)
      return;
    const std::vector<IncludeLine> &lines = tree.summary(file).outline.includes;
    for (const IncludeLine &line :
         std::ranges::equal_range(lines, lineOf(token.getLocation()), {}, &IncludeLine::line))
      if (line.isImport && recorder.takeImport(file, uint32_t(&line - lines.data())))
        mayLackMacros = true;
  }

  void noteLimit(const PreprocessorSession::ExceededLimit &limit) {
    UnitDiagnostic diagnostic{.kind = UnitDiagnostic::Kind::Failure, .text = limit.description};
    diagnostic.file = nodeFor(sources.getFileID(limit.location));
    if (diagnostic.file != NoId)
      diagnostic.line = sources.getSpellingLineNumber(limit.location);
    recorder.report(std::move(diagnostic));
  }

  void noteError(const clang::Diagnostic &error) {
    // An unbuilt file is read with another file's flags, so an error there need not be a fault in
    // the code.
    if (unit.kind != UnitKind::Command || error.getLocation().isInvalid())
      return;
    const clang::SourceLocation where = sources.getExpansionLoc(error.getLocation());
    UnitDiagnostic diagnostic{UnitDiagnostic::Kind::BadDirective,
                              nodeFor(sources.getFileID(where))};
    if (diagnostic.file == NoId)
      return;
    if (error.getID() == clang::diag::err_pp_hash_error) {
      diagnostic.kind = UnitDiagnostic::Kind::ErrorDirective;
    } else if (error.getID() == clang::diag::err_pp_include_too_deep) {
      diagnostic.kind = UnitDiagnostic::Kind::TooDeep;
    } else {
      const bool isInCondition = preprocessor.isParsingIfOrElifDirective() &&
                                 error.getID() != clang::diag::err_pp_used_poisoned_id;
      // An error after a missing header is not reported, since its likely cause is a macro which
      // that header would have defined.
      if (mayLackMacros || !tree.summary(diagnostic.file).inProject ||
          !(isInCondition || breaksStructure(error.getID())))
        return;
      diagnostic.text = QuietDiagnostics::messageOf(error);
    }
    diagnostic.line = sources.getSpellingLineNumber(where);
    recorder.report(std::move(diagnostic));
  }

private:
  NodeId nodeFor(clang::FileID file) const {
    const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
    return entry ? nodeOf(entry->getUniqueID()) : NoId;
  }

  unsigned lineOf(clang::SourceLocation token) const {
    // A token's location can be that of a line splice before it, so advance to its first character.
    return sources.getSpellingLineNumber(preprocessor.AdvanceToTokenCharacter(token, 0));
  }

  void noteLookup(StringRef spelling) {
    recorder.noteLookup(tree.names().intern(baseName(tidySpelling(spelling))));
  }

  SourceTree &tree;
  const ScanUnit &unit;
  UnitRecorder &recorder;
  clang::Preprocessor &preprocessor;
  clang::SourceManager &sources;
  const std::array<const clang::IdentifierInfo *, 3> moduleWords;
  /// A header was not found or was imported, so macros that the code relies on may be undefined.
  bool mayLackMacros = false;
};

class ReferenceEngine : public Engine {
public:
  explicit ReferenceEngine(SourceTree &tree)
      : tree(tree), files({}, makeFileSystem(tree, FileUse::Preprocess)) {}

  std::optional<std::string> run(const ScanUnit &unit, const Toolchain &toolchain,
                                 UnitRecorder &recorder) override {
    PreprocessorSession session(toolchain, unit.compileOptions->includeFolders, files);
    clang::SourceManager &sources = session.sources();
    const clang::FileEntryRef source = llvm::cantFail(files.getFileRef(unit.path));
    sources.setMainFileID(sources.createFileID(source, {}, clang::SrcMgr::C_User));

    clang::Preprocessor &preprocessor = session.startPreprocessor(isHeaderFile(unit.path));
    session.followIncludesOnly();
    preprocessor.setPredefines(preprocessor.getPredefines() + unit.compileOptions->predefines);
    auto callbacks = std::make_unique<IncludeObserver>(tree, unit, recorder, preprocessor);
    IncludeObserver &observer = *callbacks;
    preprocessor.addPPCallbacks(std::move(callbacks));
    session.onToken = [&](const clang::Token &token) { observer.noteToken(token); };
    session.diagnostics().onError = [&](const clang::Diagnostic &error) {
      if (!session.isExhausted()) // Later errors come from stopping the session.
        observer.noteError(error);
    };

    preprocessor.EnterMainSourceFile();
    session.finish();
    session.diagnostics().onError = nullptr;
    if (const auto &limit = session.exceededLimit())
      observer.noteLimit(*limit);
    return std::nullopt;
  }

private:
  SourceTree &tree;
  clang::FileManager files;
};

} // namespace

std::unique_ptr<Engine> makeReferenceEngine(SourceTree &tree) {
  return std::make_unique<ReferenceEngine>(tree);
}

} // namespace layerlint
