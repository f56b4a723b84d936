#include "lsp/Diagnostics.h"

#include "report/FindingFormatter.h"
#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::lsp {
namespace {

/// The lines of files as the editor has them. Each file is split once.
class LineTable {
public:
  explicit LineTable(const Documents &documents) : documents(documents) {}

  Range range(const std::string &path, unsigned line, unsigned column = 1, unsigned length = 0) {
    const auto [entry, isNew] = files.try_emplace(path);
    auto &[text, lines] = entry->second;
    if (isNew) {
      if (const Document *open = documents.latest(path))
        text = open->text;
      else // A file that cannot be read has its diagnostic at the start of the line.
        llvm::consumeError(disk.readInto(path, limits::SourceBytes, text));
      normalizeSource(text);
      StringRef(text).split(lines, '\n');
    }
    return rangeInLine(line - 1 < lines.size() ? lines[line - 1].rtrim('\r') : "", line, column,
                       length);
  }

private:
  const Documents &documents;
  const Snapshot disk;
  llvm::StringMap<std::pair<std::string, SmallVector<StringRef, 0>>> files;
};

class DiagnosticBuilder {
public:
  DiagnosticBuilder(const CheckResult &result, const Documents &documents)
      : result(result), graph(result.analysis.scan.graph), documents(documents), lines(documents),
        root(result.project->options().root), formatter(graph, {root, root}, /*listsAll=*/false) {
    for (const auto &[uri, document] : documents.open())
      if (const std::optional<FileId> file =
              graph.find(result.project->workspace().nameOf(document.path).value_or(""));
          file && documents.latest(graph.file(*file).path) == &document)
        openFiles.push_back(*file);
  }

  Diagnostics run() {
    for (const Finding &finding : result.findings) {
      const std::optional<FileId> holder = graph.find(finding.file);
      const std::string path =
          holder ? graph.file(*holder).path : tidyPath(joinPath(root, finding.file));
      add(path, lines.range(path, finding.line, finding.column, finding.length), finding,
          finding.chain.size() > 1 ? ArrayRef(finding.chain) : ArrayRef<EdgeId>());
      for (const FileId file : openFiles)
        if (const Route route =
                graph.file(file).path == path ? Route() : routeFrom(graph, file, finding);
            !route.empty())
          add(graph.file(file).path, rangeOf(route.front()), finding, route);
    }
    return std::move(diagnostics);
  }

private:
  Range rangeOf(EdgeId id) {
    const Edge &edge = graph.edge(id);
    return lines.range(graph.file(edge.from).path, edge.line, edge.column, edge.length);
  }

  std::string messageOf(const Finding &finding) const {
    const std::vector<Rule> &rules = result.project->config().rules;
    const auto rule = std::ranges::find(rules, finding.rule, &Rule::id);
    const RuleSummary summary{.id = finding.rule,
                              .why = rule == rules.end() ? "" : rule->why,
                              .isWarning =
                                  rule != rules.end() && rule->severity == Severity::Warning};
    std::string message = printable(finding.message);
    for (const std::string &detail : formatter.details(finding, summary))
      if (!detail.starts_with("route: "))
        message += "\n" + detail;
    return message;
  }

  void add(const std::string &path, Range range, const Finding &finding, ArrayRef<EdgeId> route) {
    Diagnostic &diagnostic = diagnostics[path].emplace_back(
        Diagnostic{range, messageOf(finding), toUtf8(finding.rule), finding.isWarning});
    for (const EdgeId id : route)
      if (const Edge &edge = graph.edge(id); !graph.file(edge.from).path.empty())
        diagnostic.route.push_back(
            {documents.uriOf(graph.file(edge.from).path), rangeOf(id),
             printable(toString(edge.kind).str() + "s " + graph.targetName(edge))});
  }

  const CheckResult &result;
  const IncludeGraph &graph;
  const Documents &documents;
  LineTable lines;
  const std::string &root;
  const report::FindingFormatter formatter;
  std::vector<FileId> openFiles;
  Diagnostics diagnostics;
};

} // namespace

json::Value toJSON(const Diagnostic &diagnostic) {
  constexpr int ErrorSeverity = 1, WarningSeverity = 2;
  json::Object object{{"range", diagnostic.range},
                      {"severity", diagnostic.isWarning ? WarningSeverity : ErrorSeverity},
                      {"source", "layerlint"},
                      {"message", diagnostic.message}};
  if (!diagnostic.rule.empty())
    object["code"] = diagnostic.rule;
  json::Array steps;
  for (const auto &[uri, range, message] : diagnostic.route)
    steps.push_back(json::Object{{"location", json::Object{{"uri", uri}, {"range", range}}},
                                 {"message", message}});
  if (!steps.empty())
    object["relatedInformation"] = std::move(steps);
  return object;
}

Route routeFrom(const IncludeGraph &graph, FileId file, const Finding &finding) {
  const Origin *origin = std::ranges::lower_bound(finding.origins, file, {}, &Origin::file);
  if (origin != finding.origins.end() && origin->file == file)
    return finding.origins.routeOf(*origin);
  if (finding.edge == NoId || !finding.participants || !llvm::is_contained(*finding.affected, file))
    return {};
  for (const EdgeId id : graph.edgesFrom(file))
    if (finding.participants->test(graph.edge(id).to))
      return {id, finding.edge};
  return {};
}

Diagnostics diagnosticsOf(const CheckResult &result, const Documents &documents) {
  return DiagnosticBuilder(result, documents).run();
}

Diagnostics diagnosticsOf(Error error, StringRef config, const Documents &documents) {
  Diagnostics diagnostics;
  LineTable lines(documents);
  auto add = [&](const Location &location, const std::string &cause, const std::string &help) {
    // The line of an error in a pack, or the folder of a missing database, is in no file to show.
    const bool isShown =
        isAbsolute(location.path) &&
        (location.line != 0 || Snapshot().kindOf(location.path) == EntryKind::File);
    const std::string path = isShown ? location.path : config.str();
    diagnostics[path].push_back(
        {lines.range(path, isShown ? std::max(location.line, 1U) : 1),
         printable(isShown || location.path.empty() ? cause : location.path + ": " + cause) +
             (help.empty() ? "" : "\nhelp: " + printable(help))});
  };
  llvm::handleAllErrors(
      std::move(error),
      [&](const InputError &input) { add(input.location, input.cause, input.help); },
      [&](const llvm::ErrorInfoBase &other) { add({}, other.message(), ""); });
  return diagnostics;
}

} // namespace layerlint::lsp
