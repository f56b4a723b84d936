#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/Support/JSON.h>

namespace layerlint::report {

/// Extends LLVM's JSON stream with strings that may be invalid UTF-8, such as file names, and with
/// the JSON form of include edges.
class JsonWriter : public llvm::json::OStream {
public:
  using OStream::OStream;

  /// Prints the single value that `write` produces, indented and followed by a newline.
  static void document(llvm::raw_ostream &out, llvm::function_ref<void(JsonWriter &)> write);
  /// Returns the same document as a string.
  static std::string document(llvm::function_ref<void(JsonWriter &)> write);

  void text(StringRef key, StringRef value);
  void texts(StringRef key, ArrayRef<std::string> values);
  void number(StringRef key, size_t value) { attribute(key, int64_t(value)); }

  /// Writes an object on a single line, so that grep and diff work on long lists of objects.
  void row(llvm::function_ref<void(JsonWriter &)> fields);
  /// Writes the `file`, `line` and `target` attributes of an edge.
  void edgeFields(const IncludeGraph &graph, EdgeId edge);
  /// Writes an array with a one-line object for each edge.
  void edgeRows(const IncludeGraph &graph, ArrayRef<EdgeId> edges);
};

} // namespace layerlint::report
