#include "fix/ast/SourceText.h"

#include "fix/ast/Statements.h"
#include "scan/directives/Characters.h"

#include <clang/Basic/IdentifierTable.h>
#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

namespace layerlint::ast {
namespace {

namespace tok = clang::tok;
using Tokens = ArrayRef<RawToken>;

const clang::LangOptions &widestLanguage() {
  static const clang::LangOptions Language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.CPlusPlus17 = true;
    options.CPlusPlus20 = options.LineComment = options.RawStringLiterals = true;
    options.Bool = options.WChar = options.GNUKeywords = options.DeclSpecKeyword = true;
    return options;
  }();
  return Language;
}

bool isKeyword(StringRef word) {
  static const clang::IdentifierTable Keywords(widestLanguage());
  const auto found = Keywords.find(word);
  return found != Keywords.end() && found->second->getTokenID() != tok::identifier;
}

/// Returns the tokens, and adds the macros that comments define or undefine.
std::vector<RawToken> lexRaw(StringRef text, std::vector<MacroText> &macros) {
  clang::Lexer lexer({}, widestLanguage(), text.begin(), text.begin(), text.end());
  lexer.SetCommentRetentionState(true);
  std::vector<RawToken> tokens;
  unsigned line = 1;
  size_t counted = 0, lineStart = 0;
  bool startsLine = false;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
    const size_t offset = lexer.getBufferLocation() - text.begin() - token.getLength();
    for (; counted < offset; ++counted) {
      if (text[counted] == '\n' || (text[counted] == '\r' && text[counted + 1] != '\n')) {
        ++line;
        lineStart = counted + 1;
      }
    }
    StringRef spelling = text.substr(offset, token.getLength());
    // A line splice counts as part of the token that directly follows it.
    spelling = spelling.ltrim(token.needsCleaning() ? "\\ \t\r\n" : "");
    startsLine |= token.isAtStartOfLine();
    if (token.isNot(tok::comment)) {
      tokens.push_back({token.getKind(), spelling, line, unsigned(offset - lineStart + 1),
                        std::exchange(startsLine, false),
                        token.is(tok::raw_identifier) && isKeyword(spelling)});
      continue;
    }
    while (!(spelling = spelling.split('#').second.ltrim()).empty())
      if (spelling.consume_front("undef ") || spelling.consume_front("define "))
        macros.push_back({MacroText::Kind::Comment, leadingIdentifier(spelling.ltrim()), line});
  }
  return tokens;
}

/// The library name that a token relies on without showing it, as `4_kib` does on `_kib`.
StringRef impliedNameOf(const RawToken &token, StringRef before, StringRef after) {
  if (token.text == "typeid")
    return "type_info";
  if (token.text == "<=>")
    return "strong_ordering";
  if (token.text == "new" && after == "(")
    return "nothrow_t";
  if (token.text == "{" && (before == ":" || before == "="))
    return "initializer_list";
  if (token.isKeyword && token.text.starts_with("co_"))
    return "coroutine_traits";
  if (token.kind == tok::numeric_constant) {
    const StringRef unit = token.text.ltrim("0123456789.'");
    const bool isDuration = llvm::is_contained({"h", "min", "s", "ms", "us", "ns"}, unit);
    return isDuration ? unit : unit.substr(unit.find('_'));
  }
  return tok::isLiteral(token.kind) ? token.text.substr(token.text.find_last_of("\"'") + 1) : "";
}

/// Turns tokens into words, with what their neighbours say about them.
class WordReader {
public:
  explicit WordReader(std::vector<Word> &words) : words(words) {}

  /// Returns the token with its `word` set.
  RawToken add(Tokens tokens, size_t at) {
    RawToken token = tokens[at];
    token.word = words.size();
    const StringRef before = at > 0 ? tokens[at - 1].text : "";
    const StringRef after = at + 1 < tokens.size() ? tokens[at + 1].text : "";
    const uint32_t call = calls.empty() ? NoId : calls.back();
    if (token.kind == tok::l_paren)
      calls.push_back(lastName != NoId ? lastName : call);
    else if (token.kind == tok::r_paren && !calls.empty())
      calls.pop_back();
    lastName = token.isName() ? token.word : NoId;

    if (token.isWord()) {
      const bool followsUnaryStar =
          before == "*" && at > 1 &&
          llvm::is_contained({"(", "=", ",", "{", ";", "<<", "return", "sizeof"},
                             tokens[at - 2].text);
      words.push_back({.name = token.text,
                       .line = token.line,
                       .column = token.column,
                       .qualifier = before == "::" && at > 1 ? tokens[at - 2].text : "",
                       .call = call,
                       .isKeyword = token.isKeyword,
                       .isMember = before == "." || before == "->",
                       .isQualified = before == "::",
                       .isCalled = after == "(" || after == "<",
                       .isIndirect = llvm::is_contained({"*", "&", "&&", ";", ">"}, after),
                       .isDereferenced = followsUnaryStar || before == "delete" ||
                                         llvm::is_contained({".", "->", "["}, after),
                       .isTemplateArgument = before == "<" || after == ">" || after == ">>"});
    } else if (at > 1 && tokens[at - 2].text == "_Pragma") {
      forEachIdentifier(token.text, [&](StringRef name) {
        words.push_back(
            {.name = name, .line = token.line, .isCalled = true, .isInDirective = true});
      });
    }
    if (const StringRef name = impliedNameOf(token, before, after); !name.empty())
      words.push_back({.name = name,
                       .line = token.line,
                       .column = token.column,
                       .call = call,
                       .isQualified = true,
                       .isCalled = true,
                       .declares = before == "operator" && token.text.starts_with("\"\"")});
    return token;
  }

private:
  std::vector<Word> &words;
  std::vector<uint32_t> calls;
  uint32_t lastName = NoId;
};

class TextReader {
public:
  explicit TextReader(StringRef source)
      : source(source), tokens(lexRaw(source, text.macros)), words(text.words), statements(text) {}

  SourceText run() {
    std::vector<Tokens> lines;
    for (Tokens rest = tokens; !rest.empty(); rest = rest.drop_front(lines.back().size()))
      lines.push_back(rest.take_front(
          1 + rest.drop_front().take_until([](const RawToken &t) { return t.startsLine; }).size()));
    const StringRef guard = findGuard(lines);
    text.isGuarded = !guard.empty();
    text.isPrivate = source.contains("IWYU pragma: private");
    for (const Tokens line : lines) {
      if (line.front().kind == tok::hash) {
        readDirective(directiveOf(line), line.drop_front(std::min<size_t>(2, line.size())), guard);
        continue;
      }
      hasCode = true;
      for (const RawToken &token : line)
        statements.add(words.add(tokens, &token - tokens.data()), !branches.empty());
    }
    statements.finish();
    if (!statements.nesting.namespaces.empty())
      text.lastingScopes.insert(text.namespaces.begin(), text.namespaces.end());
    if (openPushes != 0)
      text.lastingPragma = lastPragma;
    return std::move(text);
  }

private:
  struct Branch {
    /// The state at the `#if`, and at the end of the first branch that has changed it.
    std::pair<StatementReader::Nesting, int> start, end;
  };

  static StringRef directiveOf(Tokens line) {
    return line.size() > 1 && line[0].kind == tok::hash ? line[1].text : "";
  }

  /// The macro of an include guard that encloses all of the code. Empty if there is none.
  static StringRef findGuard(ArrayRef<Tokens> lines) {
    auto isAside = [](Tokens line) {
      return directiveOf(line) == "pragma" || directiveOf(line) == "include";
    };
    lines = lines.drop_while(isAside);
    if (lines.size() < 3 || lines[1].size() < 3 || directiveOf(lines[1]) != "define")
      return "";
    const StringRef name = lines[1][2].text;
    std::string test;
    for (const RawToken &token : lines[0])
      test += token.text == "(" || token.text == ")" ? "" : token.text;
    if (test != "#ifndef" + name.str() && test != "#if!defined" + name.str())
      return "";
    int depth = 0;
    for (const auto [index, line] : llvm::enumerate(lines)) {
      const StringRef directive = directiveOf(line);
      depth += int(directive.starts_with("if")) - int(directive == "endif");
      if (depth == 0 || (depth == 1 && directive.starts_with("el")))
        return depth == 0 && llvm::all_of(lines.drop_front(index + 1), isAside) ? name : "";
    }
    return "";
  }

  void readDirective(StringRef name, Tokens operands, StringRef guard) {
    const unsigned line = (operands.begin() - 1)->line;
    if (name.starts_with("if") && !guard.empty() && !std::exchange(hasPassedGuard, true))
      return;
    if (name.starts_with("if") || name.starts_with("el") || name == "endif")
      return readConditional(name, operands, line);
    if (name.starts_with("include") || name == "import")
      return readInclude(operands, line);
    if (name == "error")
      text.isPrivate |= llvm::any_of(operands, [](const RawToken &token) {
        return token.text.contains_insensitive("includ") || token.text.contains("directly");
      });
    if (operands.empty())
      return;
    if (name == "pragma")
      readPragma(operands, line);
    else if (name == "define" && operands.front().text == guard)
      text.macros.push_back({MacroText::Kind::Define, guard, line});
    else if (name == "define" || name == "undef" || name.starts_with("cmakedefine"))
      readMacro(operands, name == "undef" ? MacroText::Kind::Undef : MacroText::Kind::Define);
  }

  void addDirectiveWords(Tokens operands, bool Word::*role) {
    for (const RawToken &token : operands) {
      if (token.isName() && token.text != "defined") {
        text.words.push_back(
            {.name = token.text, .line = token.line, .isCalled = true, .isInDirective = true});
        text.words.back().*role = true;
      }
    }
  }

  void readConditional(StringRef name, Tokens operands, unsigned line) {
    if (name.starts_with("if")) {
      branches.push_back({{statements.nesting, openPushes}, {statements.nesting, openPushes}});
    } else if (branches.empty()) {
      return;
    } else if (text.steps.back().kind == TextStep::Kind::Open) {
      text.steps.pop_back();
    } else {
      text.steps.push_back({TextStep::Kind::Close, line});
    }
    text.usesPreprocessor = true;
    Branch &branch = branches.back();
    if (branch.end == branch.start)
      branch.end = {statements.nesting, openPushes};
    std::tie(statements.nesting, openPushes) = name == "endif" ? branch.end : branch.start;
    if (name == "endif")
      return branches.pop_back();
    text.steps.push_back({TextStep::Kind::Open, line});
    const Tokens tested = operands.take_until(
        [](const RawToken &token) { return token.text.starts_with("__has_include"); });
    addDirectiveWords(tested, &Word::isTested);
    // The header's name in `__has_include(<a/b.h>)` is no macro.
    addDirectiveWords(operands.drop_front(tested.size()).drop_until([](const RawToken &token) {
      return token.text == ")";
    }),
                      &Word::isTested);
  }

  void readInclude(Tokens operands, unsigned line) {
    const size_t offset = (operands.begin() - 1)->text.end() - source.begin();
    const StringRef written = source.slice(offset, source.find_first_of("\r\n", offset));
    const StringRef name =
        operands.empty() ? "" : source.substr(operands[0].text.begin() - source.begin());
    TextStep step{TextStep::Kind::Include, line,   "", !branches.empty(), hasMacro,
                  lastPragma != 0,         hasCode};
    if (name.starts_with("\"") || name.starts_with("<"))
      step.header = name.slice(1, name.find_first_of("\">\r\n", 1));
    else
      addDirectiveWords(operands, &Word::isTested);
    text.hasComputedInclude |= step.header.empty();
    step.isExported = written.contains("IWYU pragma: export");
    text.steps.push_back(step);
  }

  void readPragma(Tokens operands, unsigned line) {
    auto has = [&](std::initializer_list<StringRef> names) {
      return llvm::any_of(operands,
                          [&](const RawToken &t) { return llvm::is_contained(names, t.text); });
    };
    if (operands.front().text == "once") {
      // Some headers ask for it only from the compilers that have it, and have a guard too.
      text.isGuarded |= branches.empty();
      return;
    }
    if (has({"mark", "region", "endregion", "message"}))
      return;
    text.usesPreprocessor = true;
    lastPragma = line;
    const bool pushes = has({"push", "push_options", "push_macro"});
    const bool pops = has({"pop", "pop_options", "pop_macro"});
    const bool isSetting =
        has({"diagnostic", "warning", "pack", "visibility", "optimize", "target"});
    openPushes += int(pushes) - int(pops);
    if (!isSetting && !pushes && !pops)
      addDirectiveWords(operands.drop_front(), &Word::isCalled);
    if (!pushes && !pops && !has({"system_header"}) &&
        (isSetting ? openPushes <= 0 : statements.nesting.depth == 0))
      text.lastingPragma = line;
  }

  void readMacro(Tokens operands, MacroText::Kind kind) {
    hasMacro = text.usesPreprocessor = true;
    addDirectiveWords(operands.take_front(), &Word::setsMacro);
    MacroText macro{kind, operands[0].text, operands[0].line, !branches.empty()};
    Tokens body = operands.drop_front(), parameters;
    if (!body.empty() && body[0].text == "(" && body[0].text.begin() == macro.name.end()) {
      parameters = body.take_until([](const RawToken &token) { return token.text == ")"; });
      body = body.drop_front(std::min(parameters.size() + 1, body.size()));
    }
    SourceText expansion;
    WordReader bodyWords(expansion.words);
    StatementReader bodyStatements(expansion);
    for (size_t at = 0; at < body.size(); ++at) {
      bodyStatements.add(bodyWords.add(body, at), /*isConditional=*/true);
      macro.pastes |= body[at].kind == tok::hashhash;
      macro.hasEffect |= at > 1 && body[at - 2].text == "_Pragma" &&
                         !body[at].text.contains("diagnostic") &&
                         !body[at].text.contains("warning");
    }
    bodyStatements.finish();
    macro.hasEffect |= llvm::any_of(expansion.statements, std::mem_fn(&Statement::hasEffect));
    bool followsNamespace = false;
    for (const Word &word : expansion.words) {
      const bool isParameter =
          llvm::any_of(parameters, [&](const RawToken &p) { return p.text == word.name; });
      followsNamespace |= word.name == "namespace";
      if (followsNamespace || (isParameter && word.isQualified))
        text.lastingScopes.insert(isParameter ? word.qualifier : word.name);
      if (!isParameter)
        macro.body.push_back(word);
    }
    text.macros.push_back(std::move(macro));
  }

  StringRef source;
  SourceText text;
  const std::vector<RawToken> tokens;
  WordReader words;
  StatementReader statements;
  std::vector<Branch> branches;
  bool hasPassedGuard = false, hasMacro = false, hasCode = false;
  unsigned lastPragma = 0;
  int openPushes = 0;
};

} // namespace

SourceText readSourceText(StringRef text) { return TextReader(text).run(); }

void forEachWordOfCode(const std::string &text, llvm::function_ref<void(StringRef)> visit) {
  clang::Lexer lexer({}, widestLanguage(), text.data(), text.data(), text.data() + text.size());
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
    std::string spelling(lexer.getBufferLocation() - token.getLength(), token.getLength());
    if (token.needsCleaning())
      std::erase_if(spelling, [](char c) { return c == '\\' || c == '\r' || c == '\n'; });
    forEachIdentifier(spelling, visit);
  }
}

} // namespace layerlint::ast
