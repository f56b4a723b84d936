#include "fix/ast/Statements.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint::ast {
namespace {

namespace tok = clang::tok;
using Tokens = ArrayRef<RawToken>;

bool hasAny(Tokens tokens, std::initializer_list<StringRef> texts) {
  return llvm::any_of(tokens, [&](const RawToken &token) {
    return token.depth == 0 && llvm::is_contained(texts, token.text);
  });
}

bool looksLikeMacro(const RawToken &token) {
  return token.isName() && token.text.size() > 1 && llvm::none_of(token.text, llvm::isLower);
}

/// Whether the tokens are `name` or `name(...)`.
bool isLoneCall(Tokens tokens) {
  return !tokens.empty() && tokens.front().isName() &&
         llvm::all_of(tokens.drop_front(), [](const RawToken &token) {
           return token.depth > 0 || token.text == "(" || token.text == ")";
         });
}

int angleChange(const RawToken &token) {
  return token.depth > 0
             ? 0
             : int(token.text == "<") - int(token.text == ">") - 2 * int(token.text == ">>");
}

Tokens withoutTemplateParameters(Tokens tokens) {
  while (tokens.size() > 1 && tokens[0].text == "template" && tokens[1].text == "<") {
    size_t next = 2;
    for (int open = 1; open > 0 && next < tokens.size(); ++next)
      open += angleChange(tokens[next]);
    tokens = tokens.drop_front(next);
  }
  return tokens;
}

/// The tokens before the body, the initialiser or the semicolon.
Tokens headOf(Tokens tokens) {
  StringRef previous;
  return withoutTemplateParameters(tokens).take_until([&](const RawToken &token) {
    return std::exchange(previous, token.text) != "operator" && token.depth == 0 &&
           llvm::is_contained({"{", "=", ";"}, token.text);
  });
}

bool isTypeHead(Tokens head) {
  return hasAny(head, {"class", "struct", "union", "enum"}) && head.back().text != ")";
}

bool isFunctionDefinition(Tokens tokens) {
  const Tokens head = headOf(tokens);
  return hasAny(head, {"("}) && !isTypeHead(head) && head.end() != tokens.end() &&
         head.end()->text == "{";
}

bool isInlineHead(Tokens head) {
  return llvm::any_of(head,
                      [](const RawToken &t) { return t.text.contains_insensitive("inline"); });
}

/// An attribute such as `constructor`, or a static member that is initialised in its class.
bool hasEffectInside(Tokens tokens) {
  bool hasAttribute = false;
  for (size_t at = 1; at < tokens.size(); ++at) {
    const StringRef before = tokens[at - 1].text, word = tokens[at].text.trim('_');
    hasAttribute = (hasAttribute && before != ";" && before != "{") ||
                   before.starts_with("__attribute") || before == "gnu" || before == "__declspec";
    if (hasAttribute && llvm::is_contained({"(", ",", "::"}, before) &&
        llvm::is_contained({"constructor", "destructor", "used", "section", "weak", "alias",
                            "allocate", "optimize"},
                           word))
      return true;
    if (tokens[at].depth == 1 &&
        ((before == "static" && word == "inline") || (before == "inline" && word == "static"))) {
      const Tokens rest = tokens.drop_front(at).drop_until([](const RawToken &token) {
        return llvm::is_contained({"(", "=", "{", ";", "constexpr"}, token.text);
      });
      if (!rest.empty() && rest.front().text != "(" && rest.front().text != "constexpr")
        return true;
    }
  }
  return false;
}

/// Such as `static const int Limit = 3`, which runs no code.
bool isPlainConstant(Tokens head, Tokens rest) {
  const size_t names = llvm::count_if(head, [](const RawToken &token) {
    return token.depth == 0 && token.isName() && !token.text.ends_with("_t");
  });
  return hasAny(head, {"const"}) && !hasAny(head, {"extern"}) && names <= 1 &&
         llvm::none_of(llvm::zip(rest, rest.drop_front()), [](const auto &pair) {
           const auto &[first, second] = pair;
           return (first.isName() && (second.text == "(" || second.text == "{")) ||
                  llvm::is_contained({"++", "--", "=", "+=", "|=", "new", "["}, second.text);
         });
}

bool mayHaveEffect(Tokens tokens) {
  const Tokens head = headOf(tokens), rest(head.end(), tokens.end());
  if (hasEffectInside(tokens) || hasAny(head.take_front(), {"asm", "__asm__", "template"}))
    return true;
  if (head.empty() || head.begin() != tokens.begin() ||
      hasAny(head, {"typedef", "using", "constexpr", "consteval", "namespace", "static_assert",
                    "_Static_assert"}))
    return false;
  if (isFunctionDefinition(tokens))
    return hasAny(head, {"new", "delete"}) || !(isInlineHead(head) || hasAny(head, {"static"}));
  if (!rest.empty() && rest.front().text == "=")
    return !hasAny(rest, {"delete", "default"}) && !isPlainConstant(head, rest);
  if (hasAny(head, {"extern"}))
    return false;
  if (isLoneCall(head))
    return head.size() > 1;
  // A type is harmless unless a variable follows it, as in `struct R { ... } registrar;`.
  if (isTypeHead(head) && !hasAny(head, {"static"}))
    return llvm::any_of(rest, [](const RawToken &t) { return t.depth == 0 && t.isName(); });
  const Tokens parentheses = head.drop_until([](const RawToken &t) { return t.text == "("; });
  // Without a semicolon, it is the body of a macro that only starts a declaration.
  if (parentheses.size() < 2 && rest.empty() && (!hasAny(head, {"static"}) || isInlineHead(head)))
    return false;
  if (parentheses.size() < 2)
    return head.size() > 1 && !head.back().isKeyword && !head.back().text.starts_with("__") &&
           (head.back().isName() || head.front().isWord());
  // `static Registrar r(png);` looks like a prototype.
  const RawToken &first = parentheses[1];
  return tok::isLiteral(first.kind) || first.text == "&" || first.text == "[" ||
         (hasAny(head, {"static", "inline"}) && !first.isKeyword);
}

/// Whether the token at this index is a name that the statement declares.
bool isDeclarator(Tokens tokens, size_t at, bool isEnum) {
  const RawToken &token = tokens[at];
  const StringRef before = at > 0 ? tokens[at - 1].text : "";
  const StringRef after = at + 1 < tokens.size() ? tokens[at + 1].text : ";";
  if (token.depth == 1)
    return isEnum ? before == "{" || before == ","
                  : after == ")" && at + 2 < tokens.size() &&
                        llvm::is_contained({"(", "["}, tokens[at + 2].text) &&
                        !tokens[at - 1].isName();
  if (token.depth > 0 || at == 0 || token.text == "final")
    return false;
  if (at + 2 < tokens.size() && looksLikeMacro(tokens[at + 1]) && tokens[at + 2].text == ";")
    return tokens[at - 1].text != "typedef";
  if (tokens[at - 1].isClassKey())
    return llvm::is_contained({"{", ":", "<", "final"}, after);
  return llvm::is_contained({"(", ";", "=", "[", ",", "{", ":", "final", "__attribute__"}, after);
}

void markDeclarators(Tokens tokens, std::vector<Word> &words) {
  tokens = withoutTemplateParameters(tokens);
  const Tokens head = headOf(tokens);
  if (hasAny(head, {"namespace"}) && hasAny(head, {"using"}))
    return;
  // A macro may declare any of its arguments.
  const bool isMacroCall = isLoneCall(head);
  const bool isEnum = hasAny(head, {"enum"}) && !hasAny(head, {"class", "struct"});
  bool isAfterDeclarator = false;
  int angles = 0;
  for (const auto [at, token] : llvm::enumerate(tokens)) {
    if (token.isName() && (isMacroCall ? at > 0 && at < head.size()
                                       : (!isAfterDeclarator || (isEnum && token.depth == 1)) &&
                                             angles <= 0 && isDeclarator(tokens, at, isEnum)))
      words[token.word].declares = true;
    angles += isAfterDeclarator ? 0 : angleChange(token);
    if (token.depth == 0 && llvm::is_contained({"=", ":", "{", "}"}, token.text))
      isAfterDeclarator = token.text != "}";
  }
}

void markFunctionBodies(Tokens tokens, std::vector<Word> &words) {
  const Tokens head = headOf(tokens);
  const unsigned depth = !head.empty() && isTypeHead(head) ? 1 : 0;
  bool isInBody = false;
  for (const RawToken &token : Tokens(head.end(), tokens.end())) {
    if (token.depth == depth)
      isInBody = token.text == "{";
    if (token.isWord())
      words[token.word].isInFunctionBody = isInBody;
  }
}

/// The class in `void Shape<T>::draw()`. Empty if the head defines no member of one.
Tokens classOfMember(Tokens head) {
  Tokens name = head.take_until(
      [](const RawToken &token) { return llvm::is_contained({"(", ":", "operator"}, token.text); });
  const bool isOperator = name.size() < head.size() && name.end()->text == "operator";
  name = name.drop_back(isOperator || name.empty() ? 0 : 1);
  name = name.drop_back(!name.empty() && name.back().text == "~" ? 1 : 0);
  if (name.size() < 2 || name.back().text != "::" || hasAny(head, {"using", "typedef"}))
    return {};
  name = name.drop_back();
  for (int angles = 0; name.size() > 1 &&
                       (angles += angleChange(name.back()), angles < 0 || !name.back().isWord());)
    name = name.drop_back();
  return name.take_back();
}

/// The operands of an operator, or of a function that the language or a library calls unasked.
Tokens operandsOf(Tokens head) {
  const Tokens rest = head.drop_until([](const RawToken &token) {
    return token.depth == 0 && llvm::is_contained({"operator", "begin", "end", "get", "swap",
                                                   "hash_value", "make_error_code"},
                                                  token.text);
  });
  return rest.size() > 1 && !rest[1].text.starts_with("\"\"") && hasAny(rest, {"("}) ? rest
                                                                                     : Tokens();
}

/// Whether the token ends a member of a class, if it is as deep in brackets as the members are.
bool endsMember(Tokens tokens, size_t at) {
  // In a constructor, braces may also hold the value of a field.
  const StringRef after = at + 1 < tokens.size() ? tokens[at + 1].text : "";
  return tokens[at].text == ";" || (tokens[at].text == "}" && after != "," && after != "{");
}

/// Also a deduction guide or a using-directive.
bool isSpecialisation(Tokens tokens) {
  const Tokens head = headOf(tokens);
  if (hasAny(head, {"using"}))
    return hasAny(head, {"namespace"});
  const bool isDeductionGuide = hasAny(head, {"->"}) && !hasAny(head, {"auto"});
  if (isDeductionGuide || head.begin() == tokens.begin())
    return isDeductionGuide;
  const Tokens named = head.take_until([](const RawToken &t) { return t.text == ":"; });
  return (tokens.size() > 2 && tokens[2].text == ">") ||
         (!named.empty() && named.back().text.ends_with(">"));
}

} // namespace

void StatementReader::add(RawToken token, bool isConditional) {
  unsigned &depth = nesting.depth;
  // A macro needs no semicolon, and may open a namespace.
  if (depth == 0 && token.isWord() && isLoneCall(pending) && looksLikeMacro(pending.front()) &&
      (token.startsLine || token.isClassKey() || token.text == "namespace" ||
       token.text == "template")) {
    isScopeInDoubt = true;
    finish();
  }
  // A branch within a body has no say in what the statement declares.
  isPendingConditional |= isConditional && depth == 0;
  text.hasUnconditionalCode |= !isConditional;
  if (depth == 0 && token.kind == tok::r_brace) {
    finish();
    if (!nesting.namespaces.empty())
      nesting.namespaces.pop_back();
    return;
  }
  if (depth == 0 && token.kind == tok::l_brace && !pending.empty() &&
      (hasAny(pending, {"namespace"}) || pending.back().kind == tok::string_literal))
    return openNamespace();

  if (depth > 0 && llvm::is_contained({tok::r_paren, tok::r_brace, tok::r_square}, token.kind))
    --depth;
  token.depth = depth;
  pending.push_back(token);
  if (llvm::is_contained({tok::l_paren, tok::l_brace, tok::l_square}, token.kind))
    ++depth;
  if (depth == 0 &&
      (token.kind == tok::semi || (token.kind == tok::r_brace && isFunctionDefinition(pending))))
    finish();
}

void StatementReader::openNamespace() {
  std::string &name = nesting.namespaces.emplace_back();
  if (hasAny(pending, {"namespace"})) {
    isScopeInDoubt |= isPendingConditional;
    for (const RawToken &token : llvm::drop_begin(pending)) {
      name += token.text;
      if (token.isName())
        text.namespaces.insert(token.text);
    }
    name += "::";
  }
  pending.clear();
  isPendingConditional = false;
}

void StatementReader::noteClass(Tokens head, Statement &statement) {
  if (head.size() < 2 || !head.front().isClassKey() ||
      (head.end() != Tokens(pending).end() && head.end()->text == "="))
    return;
  const Tokens name = head.drop_front().take_until(
      [](const RawToken &t) { return t.depth == 0 && (t.text == ":" || t.text == "final"); });
  if (name.empty() || !name.back().isName() || hasAny(name, {"*", "&", "::"}))
    return;
  const bool isDefinition = hasAny(pending, {"{"});
  statement.isAttributedClass = name.size() > 1 && isDefinition;
  if (isPendingConditional || (name.size() > 1 && !isDefinition))
    return;
  text.declaredClasses.insert(name.back().text);
  if (name.size() == 1 && !isScopeInDoubt && head.begin() == pending.data())
    text.plainClasses.insert(llvm::join(nesting.namespaces, "") + name.back().text.str());
}

void StatementReader::markTemplates(bool isClass) {
  bool mayBeDiscarded = false;
  // How deep in brackets the template under way is declared. A member is deeper than its class.
  std::optional<unsigned> depth;
  for (const auto [at, token] : llvm::enumerate(pending)) {
    const StringRef after = at + 1 < pending.size() ? pending[at + 1].text : "";
    if (depth == token.depth && token.depth > 0 && endsMember(pending, at))
      depth.reset();
    mayBeDiscarded = token.depth > (isClass ? 1 : 0) &&
                     (mayBeDiscarded || (token.text == "if" && after == "constexpr"));
    if (!token.isWord())
      continue;
    Word &word = text.words[token.word];
    if (!depth && token.text == "template" && after == "<") {
      depth = token.depth;
    } else if (!depth && token.text == "auto" && token.depth > 0 && word.call != NoId &&
               !word.isInFunctionBody) {
      depth = token.depth - 1;
      text.words[word.call].isInTemplate = true;
    }
    word.isInTemplate = depth.has_value();
    word.mayBeDiscarded = mayBeDiscarded;
  }
}

void StatementReader::noteMembers(Statement &statement) {
  const ArrayRef<Word> declared = text.wordsOf(statement).drop_until(std::mem_fn(&Word::declares));
  SmallVector<TemplateText, 1> names;
  uint32_t begin = statement.headEnd;
  bool isInValue = false;
  for (const auto [at, token] : llvm::enumerate(llvm::drop_end(pending))) {
    if (token.depth != 1)
      continue;
    if (endsMember(pending, at)) {
      for (const TemplateText &each : std::exchange(names, {}))
        statement.templates.push_back({each.name, begin, token.word, each.isOperator});
      begin = token.word;
      isInValue = false;
    }
    isInValue |= token.text == "=";
    if (!token.isWord())
      continue;
    Word &word = text.words[token.word];
    const StringRef before = pending[at - 1].text, after = pending[at + 1].text;
    word.declaresMethod = !isInValue && token.isName() && after == "(";
    const bool initialisesField = !names.empty() && (before == ":" || before == ",");
    const bool isType = before == "using" || (pending[at - 1].isClassKey() &&
                                              llvm::is_contained({"{", ":", "final"}, after));
    if (word.isInTemplate && token.isName() && (isType || (after == "(" && !initialisesField)))
      names.push_back({word.name});
    else if (word.isInTemplate && word.name == "operator" && !declared.empty())
      names.push_back({.name = declared.front().name, .isOperator = true});
  }
}

void StatementReader::finish() {
  if (llvm::any_of(pending, [](const RawToken &token) { return token.isWord(); })) {
    const Tokens head = headOf(pending);
    auto wordAfter = [](const RawToken &last) { return last.word + (last.isWord() ? 1 : 0); };
    Statement statement{
        .begin = pending.front().word,
        .headEnd = wordAfter(head.empty() ? pending.front() : head.back()),
        .end = wordAfter(pending.back()),
        .hasEffect = mayHaveEffect(pending),
        .scope = "::" + llvm::join(nesting.namespaces, ""),
    };
    for (const Tokens subject :
         {operandsOf(head), classOfMember(head), isSpecialisation(pending) ? head : Tokens()}) {
      if (!subject.empty()) {
        statement.isNameless = true;
        statement.subjectBegin = subject.front().word;
        statement.subjectEnd = wordAfter(subject.back());
      }
    }
    markDeclarators(pending, text.words);
    markFunctionBodies(pending, text.words);
    noteClass(head, statement);
    isScopeInDoubt |= isLoneCall(head) && head.size() == 1;
    const bool isClass = !head.empty() && isTypeHead(head);
    markTemplates(isClass);
    for (const Word &word : text.wordsOf(statement))
      if (word.declares && word.isInTemplate)
        statement.templates.push_back({word.name, statement.begin, statement.end});
    for (const RawToken &token : operandsOf(head))
      if (token.isName() && text.words[token.word].isInTemplate)
        statement.templates.push_back({token.text, statement.begin, statement.end, true});
    if (isClass)
      noteMembers(statement);
    text.statements.push_back(std::move(statement));
  }
  pending.clear();
  isPendingConditional = false;
}

} // namespace layerlint::ast
