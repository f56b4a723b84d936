#include "report/JsonWriter.h"

#include "support/Encoding.h"

namespace layerlint::report {

void JsonWriter::document(llvm::raw_ostream &out, llvm::function_ref<void(JsonWriter &)> write) {
  JsonWriter json(out, 2);
  write(json);
  out << '\n';
}

std::string JsonWriter::document(llvm::function_ref<void(JsonWriter &)> write) {
  std::string text;
  llvm::raw_string_ostream out(text);
  document(out, write);
  return text;
}

void JsonWriter::text(StringRef key, StringRef value) { attribute(key, toUtf8(value)); }

void JsonWriter::texts(StringRef key, ArrayRef<std::string> values) {
  attributeArray(key, [&] {
    for (const std::string &item : values)
      value(toUtf8(item));
  });
}

void JsonWriter::row(llvm::function_ref<void(JsonWriter &)> fields) {
  rawValue([&](llvm::raw_ostream &stream) {
    JsonWriter line(stream);
    line.object([&] { fields(line); });
  });
}

void JsonWriter::edgeFields(const IncludeGraph &graph, EdgeId edge) {
  text("file", graph.file(graph.edge(edge).from).name);
  number("line", graph.edge(edge).line);
  text("target", graph.file(graph.edge(edge).to).name);
}

void JsonWriter::edgeRows(const IncludeGraph &graph, ArrayRef<EdgeId> edges) {
  array([&] {
    for (const EdgeId edge : edges)
      row([&](JsonWriter &line) { line.edgeFields(graph, edge); });
  });
}

} // namespace layerlint::report
