#include "scan/assemble/ScanProblems.h"

#include "support/Limits.h"
#include "support/Paths.h"
#include "support/StandardHeaders.h"
#include "support/Words.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace {

/// How to make a compiler find `file` by `spelling`, which the file's name ends with if case and
/// the direction of slashes are ignored.
std::string adviceToFind(StringRef file, StringRef spelling) {
  if (!endsWithPath(file, tidyPath(spelling)))
    return "spell it as the file is named, with the same case and with forward slashes";
  const StringRef folder = file.drop_back(tidyPath(spelling).size()).rtrim('/');
  return "add -I" + (folder.empty() ? "." : folder.str()) +
         " to the build, or to `flags` or `extra_flags`";
}

/// `namesakes` are the project's files with the header's base name.
std::string adviceFor(const MissingHeader &missing, StringRef spelling,
                      ArrayRef<StringRef> namesakes) {
  if (!missing.guess.empty())
    return "it was guessed to be " + missing.guess + ": " + adviceToFind(missing.guess, spelling);
  Strings fits;
  for (const StringRef file : namesakes)
    if (endsWithPath(file, spelling))
      fits.push_back(file.str());
  if (fits.size() == 1)
    return "it may be " + fits.front() + ": " + adviceToFind(fits.front(), spelling);
  if (!fits.empty())
    return "it may be " + listed(fits, 3, "or") + ": add the right folder to the build with -I";
  return "if it is generated, build first or list it under `allow_missing`; if it is a library's, "
         "install that or add its folder to `extra_flags`";
}

/// The includes that some compile command for C++ resolves, as a bit for each `ResolvedIncludeId`.
llvm::BitVector includesOfCxxCommands(const ScanState &state) {
  llvm::BitVector includes(state.resolvedIncludes.size());
  llvm::BitVector visits(state.lists.size());
  for (const ScannedUnit &scanned : state.units)
    if (scanned.unit.kind == UnitKind::Command &&
        isCxx(scanned.unit.compileOptions->driver.language))
      for (const ListId visit : *scanned.result.visits)
        visits.set(visit);
  for (const ListId visit : visits.set_bits())
    for (const ResolvedIncludeId id : state.visit(visit).includes)
      includes.set(id);
  return includes;
}

class DiagnosticReporter {
public:
  DiagnosticReporter(SourceTree &tree, FileClassifier &classifier, const ScanOptions &options,
                     ScanLog &log)
      : tree(tree), classifier(classifier), options(options), log(log) {}

  /// Logs a unit's diagnostics, and returns whether any of them makes it count as failed.
  bool reportUnit(const ScannedUnit &scanned) {
    causesInUnit.clear();
    bool failed = false;
    for (const UnitDiagnostic &diagnostic : scanned.result.diagnostics)
      failed = report(diagnostic, scanned.unit) || failed;
    return failed;
  }

private:
  /// Logs a diagnostic as a problem or a note. Returns whether it makes its command count as
  /// failed.
  bool report(const UnitDiagnostic &diagnostic, const ScanUnit &unit) {
    Problem problem{.file =
                        classifier.nameOf(diagnostic.file != NoId ? diagnostic.file : unit.source),
                    .line = diagnostic.line,
                    .unit = unit.kind == UnitKind::Command ? "command" : "file"};
    bool fails = false;
    switch (diagnostic.kind) {
    case UnitDiagnostic::Kind::Failure:
      problem.cause = (unit.kind == UnitKind::Command ? "a compile command failed: "
                                                      : "an unbuilt file could not be read: ") +
                      diagnostic.text;
      problem.help = "fix the command with `remove_flags` and `extra_flags`, or `exclude` the file";
      fails = true;
      break;
    case UnitDiagnostic::Kind::BadDirective:
      if (classifier.kindOf(diagnostic.file) != FileKind::Project)
        return false;
      problem.cause = "a compile command failed: " + diagnostic.text;
      problem.help = "fix the line, or define what it needs in `extra_flags`";
      fails = true;
      break;
    case UnitDiagnostic::Kind::MissingForcedInclude:
      if (options.mayBeMissing(diagnostic.text))
        return false;
      problem.cause = "a compile command failed: its forced or precompiled header " +
                      diagnostic.text + " is not found";
      problem.help = "build first, list it under `allow_missing`, or drop it with `remove_flags`";
      fails = true;
      break;
    case UnitDiagnostic::Kind::ErrorDirective:
      problem.cause = "the preprocessor reached " + sourceLine(diagnostic);
      problem.help = "the rest of the file was still checked";
      break;
    case UnitDiagnostic::Kind::TooDeep:
      problem.cause = "#include nests too deeply";
      problem.help = "a header that includes itself may lack its guard";
      break;
    case UnitDiagnostic::Kind::ToolchainNote:
      problem.cause = diagnostic.text;
      problem.help = "if the code tests that compiler's macros, define them in `extra_flags`";
      break;
    case UnitDiagnostic::Kind::UnknownOption:
      problem.cause = "the option " + diagnostic.text +
                      " may change where headers are found, but was not applied";
      problem.help = "add its folders to `extra_flags`, and name it in `remove_flags`";
      break;
    }
    // A problem counts commands, so a cause that one command meets on several lines counts once.
    problem.count = causesInUnit.insert(problem.cause).second ? 1 : 0;
    (fails ? log.problems : log.notes).add(std::move(problem));
    return fails;
  }

  const std::string &sourceLine(const UnitDiagnostic &diagnostic) {
    auto [entry, added] = lines.try_emplace({diagnostic.file, diagnostic.line});
    if (added)
      entry->second =
          textOfLine(tree.text(diagnostic.file), diagnostic.line).trim().take_front(200);
    return entry->second;
  }

  SourceTree &tree;
  FileClassifier &classifier;
  const ScanOptions &options;
  ScanLog &log;
  std::map<std::pair<NodeId, unsigned>, std::string> lines;
  llvm::StringSet<> causesInUnit;
};

} // namespace

std::string asWritten(StringRef header) {
  return header.str() + (header.starts_with("<") ? ">" : "\"");
}

void reportMissingHeaders(ArrayRef<MissingHeader> missing, const ScanState &state,
                          const IncludeGraph &graph, ScanLog &log) {
  if (missing.empty())
    return;
  llvm::StringMap<SmallVector<StringRef, 1>> byBaseName;
  for (const File &file : graph.files())
    if (file.kind != FileKind::Outside && !file.isMissing &&
        !StringRef(file.name).starts_with(BuildPrefix))
      byBaseName[baseName(file.name)].push_back(file.name);

  const llvm::BitVector isFromCxx = includesOfCxxCommands(state);
  for (const MissingHeader &line : missing) {
    ++log.coverage.unresolved;
    const StringRef header = state.tree.names()[state.resolvedIncludes[line.include].header];
    const StringRef spelling = header.drop_front();
    Problem problem{
        .file = line.file, .line = line.line, .cause = asWritten(header) + " is not found"};
    if (!header.starts_with("<") || !isStandardHeader(spelling)) {
      problem.help = adviceFor(line, spelling, byBaseName[baseName(spelling)]);
      problem.missingHeader = spelling;
    } else if (!spelling.ends_with(".h") && !isFromCxx[line.include]) {
      problem.cause += ": it is a C++ header, and the command compiles C";
      problem.help = "put the line under `#ifdef __cplusplus`, or compile the source as C++";
    } else {
      problem.cause = "headers of the standard library are not found";
      problem.help = "install the compiler that the commands name, or point `extra_flags` at its "
                     "headers with --sysroot or -isystem";
    }
    log.problems.add(std::move(problem));
  }
}

void reportDiagnostics(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                       ScanLog &log) {
  DiagnosticReporter reporter(state.tree, classifier, options, log);
  for (const ScannedUnit &scanned : state.units)
    if (reporter.reportUnit(scanned) && scanned.unit.kind == UnitKind::Command)
      ++log.coverage.failed;
  for (const NodeId file : state.enteredFiles)
    if (const std::string &readError = state.tree.knownSummary(file)->readError; !readError.empty())
      log.problems.add({.file = classifier.nameOf(file),
                        .cause = "a file " + readError,
                        .help = "fix it, or `exclude` it if nothing includes it",
                        .unit = "file"});
}

} // namespace layerlint
