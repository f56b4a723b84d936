#include "fix/ast/Mentions.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

#include <set>

namespace layerlint::ast {
namespace {

namespace tok = clang::tok;

struct RawToken {
  tok::TokenKind kind;
  /// Empty unless it is an identifier or a keyword.
  StringRef word;
  unsigned line;
  /// The name of the directive that the token is an operand of, such as "define".
  StringRef directive;
  bool isFirstOperand;
};

/// Returns the tokens of the range, less the `#` and the name of each directive.
std::vector<RawToken> lexRaw(StringRef text, size_t begin, size_t end, unsigned line) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.LineComment = true;
  language.RawStringLiterals = true;
  clang::Lexer lexer({}, language, text.begin(), text.begin() + begin, text.end());

  std::vector<RawToken> tokens;
  StringRef directive;
  size_t indexInDirective = 0;
  bool isInDirective = false;
  for (clang::Token token;;) {
    lexer.LexFromRawLexer(token);
    const size_t offset = lexer.getBufferLocation() - text.begin() - token.getLength();
    if (token.is(tok::eof) || offset >= end)
      return tokens;
    line += text.slice(std::exchange(begin, offset), offset).count('\n');
    const StringRef word = token.is(tok::raw_identifier) ? token.getRawIdentifier() : "";
    if (token.isAtStartOfLine()) {
      isInDirective = token.is(tok::hash);
      indexInDirective = 0;
      directive = "";
    } else if (isInDirective && ++indexInDirective == 1) {
      directive = word;
    }
    if (!isInDirective || indexInDirective > 1)
      tokens.push_back({token.getKind(), word, line, directive, indexInDirective == 2});
  }
}

/// Tells whether a token could declare a name for other files: whether it is outside parentheses,
/// and outside all braces but those of a namespace, an enum or `extern "C"`.
class NestingTracker {
public:
  void add(const RawToken &token) {
    if (token.kind == tok::l_paren || token.kind == tok::l_brace)
      open.push_back(token.kind == tok::l_brace && expectsOpenScope);
    else if ((token.kind == tok::r_paren || token.kind == tok::r_brace) && !open.empty())
      open.pop_back();
    if (token.word == "namespace" || token.word == "enum" || token.word == "extern")
      expectsOpenScope = true;
    else if (token.kind == tok::semi || token.kind == tok::l_brace || token.kind == tok::l_paren)
      expectsOpenScope = false;
  }

  bool isAtTopLevel() const { return !llvm::is_contained(open, false); }

private:
  /// For each open bracket, whether the names inside it are visible outside.
  std::vector<bool> open;
  bool expectsOpenScope = false;
};

bool isCondition(StringRef directive) {
  return directive.starts_with("if") || directive.starts_with("elif");
}

} // namespace

UncompiledText readUncompiledText(StringRef fileText, size_t begin, size_t end, Position start,
                                  Mention::Context context) {
  const std::vector<RawToken> tokens = lexRaw(fileText, begin, end, start.line);
  const bool usesNamespaceStd = fileText.contains("using namespace std");
  const bool hasInclude = llvm::any_of(
      tokens, [](const RawToken &token) { return token.directive.starts_with("include"); });

  UncompiledText result{.hasInclude = hasInclude};
  std::set<std::tuple<StringRef, bool, bool, bool, bool>> seen;
  NestingTracker nesting;
  for (const auto [index, token] : llvm::enumerate(tokens)) {
    if (token.directive.empty())
      nesting.add(token);
    const bool isCode = token.directive.empty() || token.directive == "define";
    if (token.word.empty() || token.word == "defined" || !(isCode || isCondition(token.directive)))
      continue;
    if (token.directive == "define" && token.isFirstOperand) {
      result.definedMacros.push_back(token.word.str());
      continue;
    }
    const tok::TokenKind before = index > 0 ? tokens[index - 1].kind : tok::unknown;
    const bool isMember = before == tok::period || before == tok::arrow;
    const bool mayBeStandard = before == tok::coloncolon || usesNamespaceStd;
    const bool isCalled = index + 1 < tokens.size() && tokens[index + 1].kind == tok::l_paren;
    const bool isTested = isCondition(token.directive);
    if (seen.emplace(token.word, isMember, mayBeStandard, isCalled, isTested).second)
      result.mentions.push_back({token.word.str(),
                                 {start.file, token.line},
                                 context,
                                 isMember,
                                 mayBeStandard,
                                 isCalled,
                                 isTested});

    if (token.directive.empty() && nesting.isAtTopLevel() && !isMember)
      result.possibleDeclarations.push_back(token.word.str());
    else if (hasInclude && isTested)
      result.includeConditions.push_back(token.word.str());
  }
  return result;
}

} // namespace layerlint::ast
