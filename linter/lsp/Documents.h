// The editor's open buffers, and the conversion of its URIs and positions.
#pragma once

#include "lsp/Transport.h"
#include "project/Project.h"

namespace layerlint::lsp {

struct Document {
  std::string uri, path;
  std::string text;
  int64_t version = 0;

  /// Whether the disk has this text.
  bool isSaved() const;
};

class Documents {
public:
  /// The real path of a `file:` URI. Nothing for any other, such as that of an untitled buffer.
  std::optional<std::string> pathOf(StringRef uri);
  /// The URI by which the editor knows a real path, also if it opened the project through a
  /// symlink.
  std::string uriOf(StringRef path) const;

  /// The open buffers whose text the disk lacks.
  UnsavedFiles unsaved() const;

  /// Opens or changes a buffer.
  void set(Document document);
  void close(const std::string &uri);
  /// Of the buffers of a real path, the one that was edited last. Null if there is none.
  const Document *latest(StringRef path) const { return byPath.lookup(path); }

  /// By URI. Through a symlink, one file can be open under several.
  const std::map<std::string, Document> &open() const { return byUri; }

private:
  std::map<std::string, Document> byUri;
  llvm::StringMap<const Document *> byPath;
  /// For a real folder, the path by which the editor reaches it, if that differs.
  std::map<std::string, std::string> linkedFolders;
};

/// A part of one line, as the protocol counts: from 0, and in UTF-16 code units.
struct Range {
  unsigned line = 0;
  size_t start = 0, end = 0;

  bool operator==(const Range &) const = default;
};

json::Value toJSON(const Range &range);

/// The range of `length` bytes at a 1-based line and byte column, in UTF-16 code units as the
/// protocol counts. A length of 0 stands for the whole line.
Range rangeInLine(StringRef lineText, unsigned line, unsigned column, unsigned length);

/// The position of a byte offset in a text.
json::Object positionAt(StringRef text, size_t offset);

} // namespace layerlint::lsp
