#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/Support/JSON.h>

namespace layerlint::report {

/// LLVM's JSON stream, which keeps keys in the order written, for text of any encoding.
class JsonWriter : public llvm::json::OStream {
public:
  using OStream::OStream;

  /// The one value that `write` gives, indented, with a final line end.
  static std::string document(llvm::function_ref<void(JsonWriter &)> write);

  void text(StringRef key, StringRef value);
  void texts(StringRef key, ArrayRef<std::string> values);
  void number(StringRef key, size_t value) { attribute(key, int64_t(value)); }

  /// An object that takes one line, so that long lists of them can be searched and compared.
  void row(llvm::function_ref<void(JsonWriter &)> fields);
  /// The `file`, `line` and `target` of an edge.
  void edgeFields(const IncludeGraph &graph, EdgeId edge);
  /// An array with a row for each edge.
  void edgeRows(const IncludeGraph &graph, ArrayRef<EdgeId> edges);
};

} // namespace layerlint::report
