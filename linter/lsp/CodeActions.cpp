#include "lsp/CodeActions.h"

#include "fix/style/StyleEdits.h"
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

std::string titleOf(const StyleDetails &style) {
  using enum StyleDetails::Repair;
  return style.repair == Respell           ? "Write " + style.text
         : style.repair == DeleteLine      ? "Delete this line"
         : style.repair == WritePragmaOnce ? "Guard the header with #pragma once"
                                           : "Guard the header with " + style.text;
}

} // namespace

std::optional<json::Object> repairAction(const Finding &finding, const Document &document) {
  const std::optional<std::vector<TextEdit>> edits =
      finding.style.repair == StyleDetails::Repair::None
          ? std::nullopt
          : llvm::expectedToOptional(StyleEditor(document.text).editsFor(finding));
  if (!edits)
    return std::nullopt;
  json::Array replacements;
  for (const TextEdit &edit : *edits)
    replacements.push_back(replacement(document.text, edit.offset, edit.length, edit.replacement));
  return quickFix(titleOf(finding.style), document, std::move(replacements), /*isPreferred=*/true);
}

std::optional<json::Object> waiverAction(StringRef rule, unsigned line, const Document &document) {
  const StringRef text = document.text, include = textOfLine(text, std::max(line, 1U)).rtrim();
  // The reason is left out, so the waiver has no effect, and a warning, until somebody writes one.
  const std::string waiver =
      ("layerlint: allow" + Twine(line != 0 ? "(" : "-file(") + rule + ")").str();
  if (line == 0 ? text.contains(waiver)
                : include.contains(waiver) ||
                      (line > 1 && textOfLine(text, line - 1).rtrim().ends_with(waiver)))
    return std::nullopt;

  // It goes above a line that runs on or has a comment, unless a comment ends in that line.
  const auto [before, after] = include.split('#');
  const bool isAtEnd = line != 0 && !include.ends_with("\\") &&
                       (before.contains("*/") || (!after.contains("//") && !after.contains("/*")));
  const size_t start = line == 0 || include.empty() ? 0 : include.data() - text.data();
  const std::string comment = "// " + waiver + " ", lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
  return quickFix("Waive '" + rule + (line != 0 ? "' on this line" : "' in this file"), document,
                  json::Array{isAtEnd ? replacement(text, start + include.size(), 0, " " + comment)
                                      : replacement(text, start, 0, comment + lineEnd)},
                  /*isPreferred=*/false);
}

} // namespace layerlint::lsp
