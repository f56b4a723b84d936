#include "scan/directives/ModuleLines.h"

#include "scan/directives/Characters.h"

namespace layerlint {
namespace {

/// Reads the tokens of one line. After each, it passes over blanks, line splices and comments.
class ModuleLineParser {
public:
  explicit ModuleLineParser(StringRef text) : text(text) { skipSpace(); }

  std::optional<ModuleLine> run() && {
    const bool isExported = consumeWord("export");
    const bool isValid =
        consumeWord("import") ? readImport() : consumeWord("module") && readModule(isExported);
    if (text.starts_with("[[") || leadingIdentifier(text) == "__attribute__")
      text = text.drop_until([](char c) { return c == ';' || c == '\n'; });
    if (!isValid || !text.consume_front(";"))
      return std::nullopt;
    line.rest = text;
    return std::move(line);
  }

private:
  bool readImport() {
    line.namePosition = text.data();
    if (text.starts_with("\"") || text.starts_with("<")) {
      line.kind = DirectiveKind::HeaderImport;
      return readHeaderName();
    }
    line.kind = DirectiveKind::ModuleImport;
    return text.starts_with(":") ? readPartition() : readName();
  }

  bool readModule(bool isExported) {
    line.namePosition = text.data();
    line.belongsAtTop = !isExported;
    if (text.starts_with(";") || text.starts_with(":"))
      return !isExported && (text.starts_with(";") || readPartition());
    if (!readName())
      return false;
    const bool isPartition = text.starts_with(":");
    line.kind = isExported || isPartition ? DirectiveKind::ModuleDeclaration
                                          : DirectiveKind::ModuleImplementation;
    return !isPartition || readPartition();
  }

  bool readHeaderName() {
    const size_t close = text.find_first_of(text.front() == '<' ? ">\n" : "\"\n", 1);
    if (close == StringRef::npos || close == 1 || text[close] == '\n' || text[close - 1] == '\\')
      return false;
    append(close + 1);
    return true;
  }

  bool readPartition() {
    append(1);
    return readName();
  }

  /// Reads identifiers with dots between them.
  bool readName() {
    while (!leadingIdentifier(text).empty()) {
      append(leadingIdentifier(text).size());
      if (!text.starts_with("."))
        return true;
      append(1);
    }
    return false;
  }

  /// Moves the next `length` bytes to the name.
  void append(size_t length) {
    line.name += text.take_front(length);
    text = text.drop_front(length);
    skipSpace();
  }

  bool consumeWord(StringRef word) {
    if (!text.starts_with(word))
      return false;
    const StringRef rest = text.drop_front(word.size());
    if (!rest.empty() && isIdentifierChar(rest.front()) && unicodeSpaceLength(rest) == 0)
      return false;
    text = rest;
    skipSpace();
    return true;
  }

  void skipSpace() {
    while (true) {
      text = skipBlanks(text);
      if (text.consume_front("/*"))
        text = text.split("*/").second;
      else if (const size_t length = unicodeSpaceLength(text); length > 0)
        text = text.drop_front(length);
      else if (!text.consume_front("\\\n") && !text.consume_front("\\\r\n"))
        return;
    }
  }

  StringRef text;
  ModuleLine line;
};

} // namespace

std::optional<ModuleLine> parseModuleLine(StringRef text) { return ModuleLineParser(text).run(); }

bool declaresTypeCalledImport(StringRef text) {
  constexpr StringRef Word = "import";
  for (size_t at = text.find(Word); at != StringRef::npos; at = text.find(Word, at + 1)) {
    const StringRef before = trimBlanks(text.take_front(at));
    const StringRef after = text.drop_front(at + Word.size()).ltrim();
    const bool followsKeyword =
        before.ends_with("struct") || before.ends_with("class") || before.ends_with("using");
    if (followsKeyword && before.end() != text.begin() + at &&
        (after.starts_with("{") || after.starts_with("=")))
      return true;
  }
  return false;
}

} // namespace layerlint
