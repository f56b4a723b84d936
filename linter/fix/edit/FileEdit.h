// The changes that `fix` makes to a file. All line numbers are those of the unedited file.
#pragma once

#include "fix/ast/ParseResult.h"
#include "fix/edit/SourceLines.h"

#include <map>
#include <set>

namespace layerlint {

struct AddedInclude {
  /// It goes before this line.
  unsigned line = 0;
  FileId target = NoId;
  /// The whole line, without its end.
  std::string text;

  bool operator==(const AddedInclude &) const = default;
};

struct AddedDeclaration {
  /// It goes before this line, or into the namespace that the code at this line opens.
  unsigned line = 0;
  ast::ForwardDeclaration declaration;

  auto operator<=>(const AddedDeclaration &) const = default;
};

struct FileEdit {
  std::set<unsigned> removedLines;
  /// Those that go before the same line keep this order.
  std::vector<AddedInclude> includes;
  std::set<AddedDeclaration> declarations;

  bool operator==(const FileEdit &) const = default;
};

using Edits = std::map<FileId, FileEdit>;

/// The value of a key in any kind of map, or an empty value if there is none. It copies nothing.
template <class Map, class Key>
const typename Map::mapped_type &valueAt(const Map &map, const Key &key) {
  static const typename Map::mapped_type Empty{};
  const auto found = map.find(key);
  return found != map.end() ? found->second : Empty;
}

/// Returns the edited text. It keeps the file's line ends, byte order mark and other bytes.
std::string applyEdit(const SourceLines &lines, const FileEdit &edit);

/// Returns the edited text with `#line` directives that give each line its old number, and that
/// mark the new lines with `ast::InsertedLinesName`. This makes its parse comparable to the old
/// one.
std::string applyEditKeepingLineNumbers(const SourceLines &lines, const FileEdit &edit);

/// The number that a line has after the edit, or 0 if it is gone.
unsigned lineAfterEdit(const SourceLines &lines, const FileEdit &edit, unsigned line);

} // namespace layerlint
