#include "scan/directives/DirectiveScanner.h"

#include "scan/directives/DirectiveParser.h"
#include "support/Words.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

namespace layerlint {
namespace {

using CharSet = std::array<bool, 256>;

constexpr CharSet setOf(std::string_view chars) {
  CharSet set{};
  set[0] = true; // Every search stops at the terminating NUL.
  for (const char c : chars)
    set[uint8_t(c)] = true;
  return set;
}

constexpr CharSet StopsCode = setOf("\n\\/\"'()\x1a");
constexpr CharSet StopsDirective = setOf("\n\\/\"'<");

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }

class DirectiveScanner {
public:
  explicit DirectiveScanner(const std::string &source)
      : begin(source.data()), end(begin + source.size()), at(begin), counted(begin),
        hasAnnotations(::memmem(begin, source.size(), AnnotationMark.data(),
                                AnnotationMark.size()) != nullptr) {}

  ScannedDirectives run() && {
    findTrigraphs();
    while (at < end)
      scanLine();
    result.endsWithCode = sawCode;
    return std::move(result);
  }

private:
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
  bool skipComment() {
    const char *second = skipSplices(at + 1);
    if (*second != '/' && *second != '*')
      return false;
    const char *start = at;
    at = *second == '/' ? endOfLineComment(second + 1) : endOfBlockComment(second + 1);
    if (hasAnnotations)
      noteAnnotations(StringRef(start, size_t(at - start)));
    return true;
  }

  void noteAnnotations(StringRef comment) {
    comment.consume_back("*/");
    for (size_t mark = comment.find(AnnotationMark); mark != StringRef::npos;) {
      const size_t next = comment.find(AnnotationMark, mark + 1);
      const char *start = comment.data() + mark;
      const unsigned atLine = lineOf(start);
      // Count from the previous annotation on this line, since searching back to the start of a
      // long line for each one would take quadratic time.
      const bool sharesLine =
          !result.annotations.empty() && result.annotations.back().line == atLine;
      const unsigned column =
          sharesLine ? result.annotations.back().column + unsigned(start - lastAnnotation)
                     : columnOf(start);
      lastAnnotation = start;
      result.annotations.push_back(
          {atLine, column, 0, textOfLine(comment.slice(mark, next), 1).str()});
      mark = next;
    }
  }

  void assignAnnotations(unsigned subjectLine) {
    for (; assigned < result.annotations.size(); ++assigned)
      result.annotations[assigned].subjectLine = subjectLine;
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
    constexpr size_t Horizon = 4096;
    const StringRef rest = textOfLine(restFrom(at).take_front(Horizon), 1);
    return rest.size() == Horizon || rest.contains("/*") || rest.contains("R\"") ||
           rest.rtrim().ends_with("\\");
  }

  bool skipDigitSeparators() {
    const StringRef token = adjoiningToken();
    if (token.empty() || token.end() == at)
      return false;
    result.features.digitSeparators = result.features.digitSeparators || mayReachNextLine();
    at = numberEnd = token.end();
    return true;
  }

  bool skipRawString() {
    const StringRef prefix = adjoiningToken();
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R")
      return false;
    constexpr size_t LongestDelimiter = 16;
    const StringRef rest = restFrom(at + 1);
    const size_t open = rest.take_front(LongestDelimiter + 1).find_first_of("( \t\r\n\\)");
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

  StringRef calleeOf(const char *parenthesis) const {
    while (parenthesis > begin && (isBlank(parenthesis[-1]) || parenthesis[-1] == '\n'))
      --parenthesis;
    // A comment before the parenthesis hides the callee's name, so assume that it is `_Pragma`.
    if (StringRef(begin, size_t(parenthesis - begin)).ends_with("*/"))
      return "_Pragma";
    return wordBefore(parenthesis);
  }

  void add(DirectiveKind kind, StringRef text, unsigned atLine, unsigned column = 1) {
    result.directives.push_back({kind, std::exchange(sawCode, false), atLine, column,
                                 unsigned(result.texts.size()), unsigned(text.size())});
    result.texts += text;
  }

  /// Called at a parenthesis in code. Notes a call such as `_Pragma("once")`, the one kind of code
  /// that can change what is included.
  void openParenthesis() {
    if (startsLikePragma(restFrom(at + 1)))
      add(DirectiveKind::FallBackIfMacro, calleeOf(at), lineOf(at));
    openParentheses.push_back(at++);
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

  void skipCode() {
    while (true) {
      while (!StopsCode[uint8_t(*at)])
        ++at;
      if (at == end || *at == '\n')
        break;
      if (*at == '(') {
        openParenthesis();
      } else if (*at == ')') {
        if (!openParentheses.empty())
          openParentheses.pop_back();
        ++at;
      } else if (*at == '"' || *at == '\'') {
        skipLiteral();
      } else if (*at != '/' || !skipComment()) {
        skipOddCharacter();
      }
    }
    sawCode = true;
    assignAnnotations(0);
  }

  /// Copies an angled header name unchanged, so that the `//` in `<a//b.h>` starts no comment.
  bool copyHeaderName() {
    if (!isIncludeKeyword(StringRef(logicalLine).trim()))
      return false;
    const StringRef rest = textOfLine(restFrom(at), 1);
    const StringRef name = rest.take_front(rest.find('>') + 1);
    if (name.contains("/*"))
      result.fallbackReason = "a header name holds a comment mark";
    logicalLine += name;
    at += name.size();
    return !name.empty();
  }

  void copyLiteral() {
    const char *start = at;
    skipLiteral();
    for (start = skipSplices(start); start < at; start = skipSplices(start + 1))
      logicalLine += *start;
  }

  /// Fills `logicalLine` with the rest of a directive; returns whether a comment crossed a line.
  bool readLogicalLine() {
    bool commentCrossedLine = false;
    logicalLine.clear();
    while (true) {
      const char *start = at;
      while (!StopsDirective[uint8_t(*at)])
        ++at;
      logicalLine.append(start, at);
      if (at == end || *at == '\n')
        return commentCrossedLine;
      start = at;
      if (*at == '"' || *at == '\'') {
        copyLiteral();
      } else if (*at == '/' && skipComment()) {
        commentCrossedLine = commentCrossedLine || std::find(start, at, '\n') != at;
        logicalLine += ' ';
      } else if (skipSplices(at) != at) {
        at = skipSplices(at);
      } else if (*at != '<' || !copyHeaderName()) {
        logicalLine += *at == '\0' ? ' ' : *at;
        ++at;
      }
    }
  }

  /// Keeps the stack of open parentheses right across directives. Each branch of an `#if` may open
  /// the same parenthesis, and only one of them counts.
  void trackParentheses(DirectiveKind kind, unsigned atLine) {
    if (opensConditional(kind)) {
      parenthesesAtIf.push_back(openParentheses.size());
    } else if (continuesConditional(kind) && !parenthesesAtIf.empty()) {
      openParentheses.resize(std::min(openParentheses.size(), parenthesesAtIf.back()));
    } else if (kind == DirectiveKind::Endif && !parenthesesAtIf.empty()) {
      parenthesesAtIf.pop_back();
    } else if (isInclude(kind)) {
      // Clang drops an #include that stands among a macro's arguments.
      for (const char *parenthesis : ArrayRef(openParentheses).take_back(8))
        add(DirectiveKind::FallBackIfMacro, calleeOf(parenthesis), atLine);
    }
  }

  void readDirective(const char *hash) {
    const unsigned hashLine = lineOf(hash);
    const char *body = at;
    const bool commentCrossedLine = readLogicalLine();
    assignAnnotations(hashLine);
    const std::optional<ParsedDirective> parsed = parseDirective(logicalLine);
    if (!parsed)
      return;
    // Clang reads the message of an `#error` as raw text if the line is reached, but as tokens if
    // it is skipped. So a comment in it may or may not hide the next lines.
    if (parsed->isMessage && (commentCrossedLine || StringRef(logicalLine).contains('\n')))
      result.fallbackReason = "a comment or raw string starts inside #error or #warning";
    if (parsed->kind) {
      trackParentheses(*parsed->kind, hashLine);
      unsigned column = 1;
      if (isInclude(*parsed->kind)) {
        const size_t operand = textOfLine(restFrom(body), 1).find(parsed->operand);
        column = columnOf(operand == StringRef::npos ? hash : body + operand);
      }
      add(*parsed->kind, parsed->operand, hashLine, column);
    }
    for (const StringRef macro : parsed->pushedMacros)
      add(DirectiveKind::MayPushMacro, macro, hashLine);
    if (!parsed->fallbackReason.empty())
      add(DirectiveKind::FallBack, parsed->fallbackReason, hashLine);
  }

  void checkOddLineStart() {
    const StringRef rest = restFrom(at);
    if (rest.starts_with("<<<<<<<") || rest.starts_with(">>>> "))
      result.fallbackReason = "the file holds a merge conflict";
    else if (uint8_t(*at) >= 0x80 && textOfLine(rest, 1).contains('#'))
      result.fallbackReason = "a Unicode space may precede a directive";
  }

  void scanLine() {
    bool sawComment = false;
    while (at < end) {
      if (isBlank(*at) || *at == '\0')
        ++at;
      else if (*at == '\\' && skipSplices(at) != at)
        at = skipSplices(at);
      else if (*at == '/' && skipComment())
        sawComment = true;
      else
        break;
    }

    const char *first = at;
    if (at == end || *at == '\n') {
      if (!sawComment)
        assignAnnotations(0);
    } else if (*at == '#' && *skipSplices(at + 1) != '#') {
      ++at;
      readDirective(first);
    } else if (*at == '%' && *skipSplices(at + 1) == ':') {
      result.features.digraphs = true;
      at = skipSplices(at + 1) + 1;
      readDirective(first);
    } else {
      checkOddLineStart();
      skipCode();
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
  const char *lastAnnotation = begin;
  unsigned line = 1;
  const bool hasAnnotations;
  size_t assigned = 0;
  bool sawCode = false;
  std::string logicalLine;
  std::vector<const char *> openParentheses;
  std::vector<size_t> parenthesesAtIf;
  ScannedDirectives result;
};

} // namespace

bool isIdentifierChar(char c) {
  const char lower = char(c | 0x20);
  return (lower >= 'a' && lower <= 'z') || isDigit(c) || c == '_' || c == '$' || uint8_t(c) >= 0x80;
}

StringRef leadingIdentifier(StringRef text) {
  if (text.empty() || isDigit(text.front()))
    return text.take_front(0);
  return text.take_front(size_t(std::ranges::find_if_not(text, isIdentifierChar) - text.begin()));
}

ScannedDirectives scanDirectives(const std::string &source) {
  return DirectiveScanner(source).run();
}

} // namespace layerlint
