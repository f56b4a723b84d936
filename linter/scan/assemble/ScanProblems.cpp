#include "scan/assemble/ScanProblems.h"

#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"
#include "support/clang/StandardHeaders.h"

namespace layerlint {
namespace {

/// `namesakes` are the project's files with the header's base name.
std::string adviceFor(StringRef spelling, ArrayRef<StringRef> namesakes) {
  for (const StringRef file : namesakes) {
    if (!endsWithPath(file, spelling))
      continue;
    const StringRef folder = file.drop_back(spelling.size()).rtrim('/');
    return "it may be " + file.str() + ": add -I" + (folder.empty() ? "." : folder.str()) +
           " to the build, or to `flags` or `extra_flags`";
  }
  return "if it is generated, build first or list it under `allow_missing`; if it is a library's, "
         "install that or add its folder to `extra_flags`";
}

class DiagnosticReporter {
public:
  DiagnosticReporter(SourceTree &tree, FileClassifier &classifier, const ScanOptions &options,
                     ScanLog &log)
      : tree(tree), classifier(classifier), options(options), log(log) {}

  /// Logs a diagnostic as a problem or a note. Returns whether it makes its command count as
  /// failed.
  bool report(const UnitDiagnostic &diagnostic, const ScanUnit &unit) {
    Problem problem{.file =
                        classifier.nameOf(diagnostic.file != NoId ? diagnostic.file : unit.source),
                    .line = diagnostic.line,
                    .unit = "command"};
    bool fails = false;
    switch (diagnostic.kind) {
    case UnitDiagnostic::Kind::Failure:
      problem.cause = "a compile command failed: " + diagnostic.text;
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
    }
    (fails ? log.problems : log.notes).add(std::move(problem));
    return fails;
  }

private:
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
};

} // namespace

std::string asWritten(StringRef header) {
  return header.str() + (header.starts_with("<") ? ">" : "\"");
}

void reportMissingHeaders(ArrayRef<MissingHeader> missing, const IncludeGraph &graph,
                          ScanLog &log) {
  if (missing.empty())
    return;
  llvm::StringMap<SmallVector<StringRef, 1>> byBaseName;
  for (const File &file : graph.files())
    if (file.kind != FileKind::Outside && !StringRef(file.name).starts_with(BuildPrefix))
      byBaseName[baseName(file.name)].push_back(file.name);

  for (const MissingHeader &line : missing) {
    ++log.coverage.unresolved;
    const StringRef spelling = StringRef(line.header).drop_front();
    if (line.header.starts_with('<') && isStandardHeader(spelling)) {
      log.problems.add({line.file, line.line, "headers of the standard library are not found",
                        "install the compiler that the commands name, or point `extra_flags` at "
                        "its headers with --sysroot or -isystem"});
      continue;
    }
    log.problems.add({line.file, line.line, asWritten(line.header) + " is not found",
                      adviceFor(spelling, byBaseName[baseName(spelling)])});
  }
}

void reportDiagnostics(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                       ScanLog &log) {
  DiagnosticReporter reporter(state.tree, classifier, options, log);
  for (const ScannedUnit &scanned : state.units) {
    bool failed = false;
    for (const UnitDiagnostic &diagnostic : scanned.result.diagnostics)
      failed = reporter.report(diagnostic, scanned.unit) || failed;
    if (failed && scanned.unit.kind == UnitKind::Command)
      ++log.coverage.failed;
  }
  for (const NodeId file : state.enteredFiles)
    if (const std::string &readError = state.tree[file].summary->readError; !readError.empty())
      log.problems.add({.file = classifier.nameOf(file),
                        .cause = "a file " + readError,
                        .help = "fix it, or `exclude` it if nothing includes it",
                        .unit = "file"});
}

} // namespace layerlint
