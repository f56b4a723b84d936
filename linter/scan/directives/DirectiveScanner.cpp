#include "scan/directives/DirectiveScanner.h"

#include "scan/directives/DirectiveParser.h"
#include "scan/directives/ModuleLines.h"
#include "scan/directives/PragmaText.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace layerlint {
namespace {

/// The first NUL or one of `Stops` from `at` on. `*end` is a NUL. This is the scanner's inner loop,
/// so it compares sixteen bytes at a time.
template <char... Stops>
const char *findStop(const char *at, const char *end) {
  using Block = char __attribute__((vector_size(16)));
  static_assert(std::endian::native == std::endian::little);
  for (Block block; end - at >= ptrdiff_t{sizeof block}; at += sizeof block) {
    std::memcpy(&block, at, sizeof block);
    const auto [low, high] =
        std::bit_cast<std::array<uint64_t, 2>>(((block == '\0') | ... | (block == Stops)));
    if ((low | high) != 0)
      return at + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
  }
  while (((*at != '\0') && ... && (*at != Stops)))
    ++at;
  return at;
}

class DirectiveScanner {
public:
  explicit DirectiveScanner(const std::string &source)
      : begin(source.data()), end(begin + source.size()), at(begin), counted(begin),
        annotations(source) {}

  ScannedDirectives run() && {
    findTrigraphs();
    while (at < end)
      scanLine();
    result.endsWithCode = sawCode;
    result.endsWithOther = sawOther;
    addOpenParentheses();
    result.annotations = std::move(annotations).take();
    return std::move(result);
  }

private:
  /// How far the scanner looks ahead on a line, which keeps it linear on very long ones.
  static constexpr size_t Horizon = 4096;
  static constexpr StringRef OddPrefix = "a character beyond ASCII adjoins a literal";

  StringRef restFrom(const char *from) const { return {from, size_t(end - from)}; }

  const char *find(const char *from, char wanted) const {
    const void *found = std::memchr(from, wanted, size_t(end - from));
    return found != nullptr ? static_cast<const char *>(found) : end;
  }

  /// The line number of a position. Calls must come in the order of their positions.
  unsigned lineOf(const char *position) {
    if (position > counted) {
      line += unsigned(std::count(counted, position, '\n'));
      counted = position;
    }
    return line;
  }

  unsigned columnOf(const char *position) const {
    const size_t before = size_t(position - begin);
    return unsigned(before - StringRef(begin, before).rfind('\n'));
  }

  /// Skips any backslash-newline pairs at `from`. Like Clang, it accepts blanks between the two.
  static const char *skipSplices(const char *from) {
    while (*from == '\\') {
      const char *next = from + 1;
      while (isBlank(*next))
        ++next;
      if (*next != '\n')
        break;
      from = next + 1;
    }
    return from;
  }

  /// The backslash that joins the line ending at `newline` to the next line, or null.
  const char *spliceBefore(const char *newline) const {
    while (newline > begin && isBlank(newline[-1]))
      --newline;
    return newline > begin && newline[-1] == '\\' ? newline - 1 : nullptr;
  }

  void findTrigraphs() {
    for (const char *mark = find(begin, '?'); mark < end; mark = find(mark + 1, '?'))
      if (mark[1] == '?' && (mark[2] == '=' || mark[2] == '/' || mark[2] == '\''))
        result.features.trigraphs = true;
  }

  const char *endOfLineComment(const char *body) {
    result.features.starredLineComments |= *body == '*';
    const char *newline = find(body, '\n');
    while (newline < end && spliceBefore(newline) != nullptr)
      newline = find(newline + 1, '\n');
    return newline;
  }

  const char *endOfBlockComment(const char *body) {
    for (const char *slash = find(body, '/'); slash < end; slash = find(slash + 1, '/')) {
      const char *after = slash;
      while (after > body && after[-1] == '\n' && spliceBefore(after - 1) != nullptr)
        after = spliceBefore(after - 1);
      if (after > body && after[-1] == '*')
        return slash + 1;
    }
    result.fallbackReason = "a comment is not closed";
    return end;
  }

  /// Called at a slash. Moves past the comment that starts there, and returns whether one does.
  bool skipComment(bool trailsDirective) {
    const char *second = skipSplices(at + 1);
    if (*second != '/' && *second != '*')
      return false;
    const char *start = at;
    at = *second == '/' ? endOfLineComment(second + 1) : endOfBlockComment(second + 1);
    annotations.addComment(StringRef(start, size_t(at - start)), trailsDirective);
    return true;
  }

  /// The identifier or number that ends just before `position`.
  StringRef wordBefore(const char *position) const {
    const char *start = position;
    while (start > begin && isIdentifierChar(start[-1]))
      --start;
    return {start, size_t(position - start)};
  }

  static const char *endOfNumber(const char *from) {
    while (isIdentifierChar(*from) || *from == '.' || (*from == '\'' && isIdentifierChar(from[1])))
      ++from;
    return from;
  }

  /// Called at a quote. Returns the identifier that ends just before it, or the number that ends
  /// there or continues through it.
  StringRef adjoiningToken() const {
    const char *start = at;
    while (start > numberEnd && (isIdentifierChar(start[-1]) || start[-1] == '.'))
      --start;
    for (; start < at; ++start) {
      const char *stop =
          isDigit(*start) ? endOfNumber(start) : leadingIdentifier(restFrom(start)).end();
      if (stop >= at)
        return {start, size_t(stop - start)};
      start = stop; // At a dot.
    }
    return {};
  }

  /// Whether a language mode that lexes the rest of this line differently could also read the next
  /// line differently.
  bool mayReachNextLine() const {
    const StringRef rest = textOfLine(restFrom(at).take_front(Horizon), 1);
    return rest.size() == Horizon || rest.contains("/*") || rest.contains("R\"") ||
           rest.rtrim().ends_with("\\");
  }

  bool skipDigitSeparators() {
    const StringRef token = adjoiningToken();
    if (llvm::any_of(token, isBeyondAscii) && llvm::any_of(token, isDigit) && mayReachNextLine())
      result.fallbackReason = OddPrefix;
    if (token.empty() || token.end() == at)
      return false;
    result.features.digitSeparators = result.features.digitSeparators || mayReachNextLine();
    at = numberEnd = token.end();
    return true;
  }

  bool skipRawString() {
    const StringRef prefix = adjoiningToken();
    if (llvm::any_of(prefix, isBeyondAscii))
      result.fallbackReason = OddPrefix;
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R")
      return false;
    constexpr size_t LongestDelimiter = 16;
    const StringRef rest = restFrom(at + 1);
    const size_t open = rest.take_front(LongestDelimiter + 1).find_if([](char c) {
      return !llvm::isPrint(c) || StringRef(" ()\\").contains(c);
    });
    const bool isOpened = open != StringRef::npos && rest[open] == '(';
    const size_t close =
        isOpened ? rest.find((")" + rest.take_front(open) + "\"").str(), open) : StringRef::npos;
    if (close == StringRef::npos) {
      // Like Clang, run on to the end of the file, or after a bad delimiter to the next quote.
      result.fallbackReason = "a raw string is malformed";
      at = isOpened ? end : std::min(find(at + 1, '"'), end - 1) + 1;
      return true;
    }
    result.features.rawStrings =
        result.features.rawStrings || rest.take_front(close).contains('\n') || mayReachNextLine();
    at = rest.data() + close + open + 2;
    return true;
  }

  /// Called at a quote. Moves past the literal; like Clang, it ends an unclosed one at the end of
  /// its line.
  void skipLiteral() {
    const char quote = *at;
    if (quote == '\'' ? skipDigitSeparators() : at > begin && at[-1] == 'R' && skipRawString())
      return;
    for (at = skipSplices(at + 1); at < end && *at != '\n'; at = skipSplices(at + 1)) {
      if (*at == quote) {
        ++at;
        return;
      }
      if (*at == '\\') {
        at = skipSplices(at + 1);
        if (at == end || *at == '\n')
          return;
      }
    }
  }

  /// The name before a parenthesis. Where that is hidden or may come from a macro call, it returns
  /// `_Pragma`, which is always a macro.
  StringRef calleeOf(const char *parenthesis) const {
    constexpr size_t Longest = 1024;
    const char *wordEnd = parenthesis;
    while (wordEnd > begin && (isBlank(wordEnd[-1]) || wordEnd[-1] == '\n' || wordEnd[-1] == '\0'))
      --wordEnd;
    const StringRef before = StringRef(begin, size_t(wordEnd - begin)).take_back(Longest);
    const StringRef word = wordBefore(wordEnd).take_back(Longest);
    const bool followsLineComment = std::find(wordEnd, parenthesis, '\n') != parenthesis &&
                                    before.substr(before.rfind('\n') + 1).contains("//");
    const bool isUnknown = followsLineComment || before.ends_with("*/") || before.ends_with(")") ||
                           before.ends_with("\\") || llvm::any_of(word, isBeyondAscii);
    return isUnknown ? "_Pragma" : word;
  }

  void add(DirectiveKind kind, StringRef text, unsigned atLine, unsigned column = 1) {
    result.directives.push_back({kind, std::exchange(sawCode, false),
                                 std::exchange(sawOther, false), atLine, column,
                                 unsigned(result.texts.size()), unsigned(text.size())});
    result.texts += text;
  }

  /// Call this before each directive and at the end of the file.
  void addOpenParentheses() {
    for (const char *parenthesis : openParentheses)
      add(DirectiveKind::OpenParenthesis, calleeOf(parenthesis), line);
    openParentheses.clear();
  }

  void closeParenthesis() {
    if (openParentheses.empty())
      add(DirectiveKind::CloseParenthesis, "", line);
    else
      openParentheses.pop_back();
  }

  /// Records the code around `at`, where there is text such as `once`. A call like
  /// `_Pragma("once")` is the one kind of code that can change what is included.
  void notePossiblePragma() {
    constexpr size_t Reach = 256, MostCallees = 8, MostInFile = 1000;
    if (++possiblePragmas > MostInFile) {
      result.fallbackReason = "the code has a great many words that may be pragmas";
      return;
    }
    const size_t offset = size_t(at - begin);
    std::string code =
        restFrom(begin).slice(offset - std::min(offset, Reach), offset + Reach).str();
    for (const char *parenthesis : ArrayRef(openParentheses).take_back(MostCallees))
      (code += ' ') += calleeOf(parenthesis);
    add(DirectiveKind::MayRunPragma, code, line);
  }

  /// Called at a double quote. Whether the string could be the text of such a pragma.
  bool stringMayBePragma() const {
    constexpr size_t Enough = 32;
    const char *next = at + 1;
    if (at > begin && at[-1] == 'R')
      next += restFrom(next).take_front(Enough).find('(') + 1;
    while (isBlank(*(next = skipSplices(next))))
      ++next;
    if (*next == '/')
      next = skipLeadingComments(restFrom(next)).data();
    if (!mayStartPragma(*next))
      return false;
    llvm::SmallString<Enough> start;
    for (; next < end && start.size() < Enough; next = skipSplices(next + 1))
      start += *next;
    return startsLikePragma(start);
  }

  /// Called at a backslash, a Ctrl-Z, a NUL, or a slash that starts no comment.
  void skipOddCharacter() {
    const char *next = skipSplices(at);
    if (*at == '\x1a')
      result.fallbackReason = "the file holds a Ctrl-Z";
    else if (next != at && at > begin && (isIdentifierChar(at[-1]) || at[-1] == '.') &&
             (isIdentifierChar(*next) || *next == '"' || *next == '\''))
      result.fallbackReason = "a line splice splits a word";
    at = std::max(next, at + 1);
  }

  /// Moves to the end of a line of code. `moduleLine` is its number if it imports or declares a
  /// module, and otherwise 0.
  void skipCode(unsigned moduleLine) {
    while (true) {
      // Every argument of a call starts here, after a parenthesis, comma, comment or line break.
      at = std::find_if_not(at, end, isBlank);
      if (mayStartPragma(*at) &&
          (startsLikePragma(restFrom(at)) || startsLikePastedPragma(restFrom(at))))
        notePossiblePragma();
      at = findStop<'\n', '\\', '/', '"', '\'', '(', ')', ',', '\x1a'>(at, end);
      if (at == end || *at == '\n')
        break;
      if (*at == '(') {
        openParentheses.push_back(at++);
      } else if (*at == ')') {
        closeParenthesis();
        ++at;
      } else if (*at == ',') {
        ++at;
      } else if (*at == '"' || *at == '\'') {
        if (*at == '"' && stringMayBePragma())
          notePossiblePragma();
        skipLiteral();
      } else if (*at != '/' || !skipComment(moduleLine != 0)) {
        skipOddCharacter();
      }
    }
    sawCode = true;
    annotations.assignSubject(moduleLine);
  }

  bool isImportAType() {
    if (!hasImportType)
      hasImportType = declaresTypeCalledImport(StringRef(begin, size_t(at - begin)));
    return *hasImportType;
  }

  /// Records the `import` and `module` declarations that start at `at`, without moving. Returns
  /// their line number, or 0 if there are none.
  unsigned readModuleLines() {
    const StringRef code = restFrom(at);
    if (!openParentheses.empty() ||
        !(code.starts_with("import") || code.starts_with("export") || code.starts_with("module")))
      return 0;
    unsigned atLine = 0;
    const char *lineStart = at - (columnOf(at) - 1);
    for (std::optional<ModuleLine> parsed = parseModuleLine(code);
         parsed && (!parsed->belongsAtTop || mayDeclareModule);
         parsed = parseModuleLine(parsed->rest)) {
      if (parsed->kind == DirectiveKind::ModuleImport && isImportAType())
        break;
      atLine = lineOf(at);
      // Compilers tolerate code between `module;` and the module's declaration.
      hasGlobalFragment = hasGlobalFragment || !parsed->kind;
      if (parsed->kind)
        add(*parsed->kind, parsed->name, atLine, unsigned(parsed->namePosition - lineStart) + 1);
    }
    return atLine;
  }

  /// Copies an angled header name unchanged, so that the `//` in `<a//b.h>` starts no comment.
  bool copyHeaderName() {
    if (!expectsHeaderName(logicalLine.text))
      return false;
    const StringRef rest = textOfLine(restFrom(at).take_front(Horizon), 1);
    const StringRef name = rest.take_front(rest.find('>') + 1);
    // Clang reads the name as other tokens if the line is skipped, or if a splice hides its end.
    const bool hasQuote = name.contains('\'') || name.contains('"');
    if (name.contains("/*") || (name.empty() && rest.rtrim().ends_with("\\")) ||
        ((hasQuote || name.contains("//")) && mayReachNextLine()))
      result.fallbackReason = "a header name holds a comment mark, a quote or a line splice";
    logicalLine.text += name;
    at += name.size();
    return !name.empty();
  }

  void copyLiteral() {
    const char *start = at;
    const size_t offset = logicalLine.text.size();
    skipLiteral();
    for (start = skipSplices(start); start < at; start = skipSplices(start + 1))
      logicalLine.text += *start;
    logicalLine.literals.emplace_back(offset, logicalLine.text.size() - offset);
  }

  /// Moves past a Unicode space, and returns whether there is one.
  bool skipUnicodeSpace() {
    const size_t length = isBeyondAscii(*at) ? unicodeSpaceLength(restFrom(at)) : 0;
    at += length;
    sawUnicodeSpace = sawUnicodeSpace || length > 0;
    return length > 0;
  }

  /// Fills `logicalLine` with the rest of a directive; returns whether a comment crossed a line.
  bool readLogicalLine() {
    bool commentCrossedLine = false;
    std::string &text = logicalLine.text;
    text.clear();
    logicalLine.literals.clear();
    while (true) {
      const char *start = at;
      // The last four are the bytes that the Unicode spaces start with.
      at = findStop<'\n', '\\', '/', '"', '\'', '<', '\xC2', '\xE1', '\xE2', '\xE3'>(at, end);
      text.append(start, at);
      if (at == end || *at == '\n')
        return commentCrossedLine;
      start = at;
      if (*at == '"' || *at == '\'') {
        copyLiteral();
      } else if ((*at == '/' && skipComment(/*trailsDirective=*/true)) || skipUnicodeSpace()) {
        commentCrossedLine = commentCrossedLine || std::find(start, at, '\n') != at;
        text += ' ';
      } else if (skipSplices(at) != at) {
        at = skipSplices(at);
      } else if (*at != '<' || !copyHeaderName()) {
        text += *at == '\0' ? ' ' : *at;
        ++at;
      }
    }
  }

  void readDirective(const char *hash) {
    const unsigned hashLine = lineOf(hash);
    const char *body = at;
    const bool commentCrossedLine = readLogicalLine();
    annotations.assignSubject(hashLine);
    const ParsedDirective parsed = parseDirective(logicalLine);
    // Clang reads a message as raw text if the line is reached, but as tokens if it is skipped. So
    // a comment in it may or may not hide the next lines.
    if (parsed.isMessage && (commentCrossedLine || StringRef(logicalLine.text).contains('\n')))
      result.fallbackReason = "a comment or raw string starts inside a directive's message";
    // Clang takes a Unicode space for a blank, except in a branch that it skips.
    if (parsed.mayBeConditional && (sawUnicodeSpace || !parsed.fallbackReason.empty()))
      result.fallbackReason = "a conditional is malformed or not in ASCII";

    if (parsed.kind) {
      unsigned column = 1;
      if (isInclude(*parsed.kind)) {
        const size_t operand = textOfLine(restFrom(body), 1).find(parsed.operand);
        column = columnOf(operand == StringRef::npos ? hash : body + operand);
        result.features.trigraphs = result.features.trigraphs || parsed.operand.contains("??");
      }
      addOpenParentheses();
      add(*parsed.kind, parsed.operand, hashLine, column);
      result.directives.back().offset = unsigned(hash - begin);
      result.directives.back().endOffset = unsigned(at - begin);
    } else if (!trimBlanks(logicalLine.text).empty()) {
      sawOther = true;
    }
    for (const StringRef macro : parsed.pushedMacros)
      add(DirectiveKind::MayPushMacro, macro, hashLine);
    if (parsed.mayHoldPragma)
      add(DirectiveKind::MayRunPragma, StringRef(logicalLine.text).take_front(Horizon), hashLine);
    if (!parsed.fallbackReason.empty())
      add(DirectiveKind::FallBack, parsed.fallbackReason, hashLine);
  }

  /// Called at the first character of a line of code.
  void checkOddLineStart() {
    const StringRef rest = restFrom(at);
    if (*at == '<' || *at == '>') {
      if (rest.starts_with("<<<<<<<") || rest.starts_with(">>>> "))
        result.fallbackReason = "the file holds a merge conflict";
    } else if (isBeyondAscii(*at) || *at == '\\') {
      // Clang drops some characters, such as invalid UTF-8, and may then find a directive.
      const StringRef text = textOfLine(rest, 1);
      if (text.contains('#') || text.contains("%:") || mayReachNextLine())
        result.fallbackReason = "a character beyond ASCII may precede a directive";
    }
  }

  void scanLine() {
    bool sawComment = false;
    sawUnicodeSpace = false;
    while (at < end) {
      if (isBlank(*at) || *at == '\0')
        ++at;
      else if (*at == '\\' && skipSplices(at) != at)
        at = skipSplices(at);
      else if (*at == '/' && skipComment(/*trailsDirective=*/false))
        sawComment = true;
      else if (!skipUnicodeSpace())
        break;
    }

    const char *first = at;
    if (at == end || *at == '\n') {
      if (!sawComment)
        annotations.assignSubject(0);
    } else if (*at == '#' && *skipSplices(at + 1) != '#') {
      ++at;
      readDirective(first);
    } else if (*at == '%' && *skipSplices(at + 1) == ':') {
      result.features.digraphs = true;
      at = skipSplices(at + 1) + 1;
      readDirective(first);
    } else {
      checkOddLineStart();
      const unsigned moduleLine = readModuleLines();
      mayDeclareModule = mayDeclareModule && (moduleLine != 0 || hasGlobalFragment);
      skipCode(moduleLine);
    }
    if (at < end)
      ++at;
  }

  const char *const begin;
  const char *const end;
  const char *at;
  const char *counted;
  /// Where the last number with a digit separator ended.
  const char *numberEnd = begin;
  unsigned line = 1;
  AnnotationCollector annotations;
  /// Whether there was code since the last directive, and a Unicode space on this line.
  bool sawCode = false, sawUnicodeSpace = false;
  /// Whether there was a directive without a kind since the last that has one.
  bool sawOther = false;
  bool mayDeclareModule = true, hasGlobalFragment = false;
  /// Whether a type called `import` is declared above the first import, once that is reached.
  std::optional<bool> hasImportType;
  size_t possiblePragmas = 0;
  LogicalLine logicalLine;
  /// The parentheses that were opened since the last directive, and are still open.
  std::vector<const char *> openParentheses;
  ScannedDirectives result;
};

} // namespace

ScannedDirectives scanDirectives(const std::string &source) {
  return DirectiveScanner(source).run();
}

} // namespace layerlint
