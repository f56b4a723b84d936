#include "lsp/CodeActions.h"

#include "support/Encoding.h"
#include "support/Words.h"

namespace layerlint::lsp {
namespace {

json::Object replacement(StringRef text, size_t offset, size_t length, StringRef newText) {
  return json::Object{{"range", json::Object{{"start", positionAt(text, offset)},
                                             {"end", positionAt(text, offset + length)}}},
                      {"newText", toUtf8(newText)}};
}

json::Object quickFix(const Twine &title, const Document &document, json::Array edits,
                      bool isPreferred) {
  return json::Object{
      {"title", printable(title.str())},
      {"kind", "quickfix"},
      {"isPreferred", isPreferred},
      {"edit", json::Object{{"changes", json::Object{{document.uri, std::move(edits)}}}}}};
}

/// The reason is left out, so the waiver has no effect, and a warning, until somebody writes one.
json::Object waiverEdit(const Finding &finding, StringRef text, bool isOnInclude) {
  const StringRef newline = text.contains("\r\n") ? "\r\n" : "\n";
  const std::string comment =
      "// layerlint: allow" + std::string(isOnInclude ? "(" : "-file(") + finding.rule + ") ";
  const StringRef line = textOfLine(text, isOnInclude ? finding.line : 1);
  const size_t start = line.empty() ? 0 : line.data() - text.data();
  const StringRef afterName = line.substr(finding.column - 1 + finding.length);
  if (isOnInclude && afterName.trim(" \t;").empty())
    return replacement(text, start + line.rtrim().size(), 0, " " + comment);
  return replacement(text, start, 0, comment + newline.str());
}

} // namespace

void addCodeActions(const Finding &finding, const Document &document, const IncludeGraph &graph,
                    json::Array &actions) {
  const std::optional<FileId> file = graph.find(finding.file);
  if (!file || finding.isAboutSuppression())
    return;
  const bool isOnInclude = finding.edge != NoId;
  actions.push_back(quickFix(
      "Waive '" + finding.rule + (isOnInclude ? "' on this line" : "' in this file"), document,
      json::Array{waiverEdit(finding, document.text, isOnInclude)}, /*isPreferred=*/false));
}

} // namespace layerlint::lsp
