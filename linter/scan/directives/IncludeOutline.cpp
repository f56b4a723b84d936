#include "scan/directives/IncludeOutline.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace layerlint {
namespace {

std::string withoutBlanks(StringRef text) {
  std::string packed = text.str();
  std::erase_if(packed, [](char c) { return uint8_t(c) <= ' '; });
  return packed;
}

/// Whether a branch is `#if 0` or `#elif 0`, which is a way to comment code out.
bool isSwitchedOff(const ScannedDirectives &scanned, const Directive &branch) {
  return (branch.kind == DirectiveKind::If || branch.kind == DirectiveKind::Elif) &&
         scanned.textOf(branch).trim("() \t") == "0";
}

/// Returns X for `#ifndef X` and `#if !defined(X)`, and an empty string for any other directive.
std::string guardCandidate(const ScannedDirectives &scanned, const Directive &directive) {
  if (directive.kind == DirectiveKind::Ifndef)
    return scanned.textOf(directive).str();
  const std::string packed = withoutBlanks(scanned.textOf(directive));
  StringRef rest = StringRef(packed).ltrim('(');
  if (directive.kind != DirectiveKind::If || !rest.consume_front("!"))
    return "";
  rest = rest.ltrim('(');
  if (!rest.consume_front("defined"))
    return "";
  rest = rest.trim("()");
  return leadingIdentifier(rest) == rest ? rest.str() : "";
}

/// Whether the conditional that opens at `first` defines `macro` and holds all the code.
bool guardsTheRest(const ScannedDirectives &scanned, size_t first, StringRef macro) {
  bool defines = false, closed = false;
  unsigned depth = 1;
  for (const Directive &directive : ArrayRef(scanned.directives).drop_front(first + 1)) {
    if (closed && directive.followsCode)
      return false;
    if (closed)
      continue;
    if (opensConditional(directive.kind))
      ++depth;
    else if (directive.kind == DirectiveKind::Endif)
      closed = --depth == 0;
    else if (depth == 1 && continuesConditional(directive.kind))
      return false;
    else if (depth == 1 && directive.kind == DirectiveKind::Define)
      defines = defines || leadingIdentifier(scanned.textOf(directive)) == macro;
  }
  return defines && closed && !scanned.endsWithCode;
}

const Directive *findGuard(const ScannedDirectives &scanned) {
  // A few conditionals may come first, as in `#ifdef _MSC_VER`, `#pragma once`, `#endif`.
  constexpr unsigned MostTries = 4;
  unsigned depth = 0, tries = 0;
  for (const auto &[index, directive] : llvm::enumerate(scanned.directives)) {
    if (directive.followsCode || tries == MostTries)
      break;
    if (directive.kind == DirectiveKind::Endif && depth > 0)
      --depth;
    if (!opensConditional(directive.kind) || depth++ > 0)
      continue;
    ++tries;
    const std::string macro = guardCandidate(scanned, directive);
    if (!macro.empty() && guardsTheRest(scanned, index, macro))
      return &directive;
  }
  return nullptr;
}

/// Whether `opening` starts a guard that need not hold all the code: `#ifndef X`, directly followed
/// by `#define X` with no value or with 1, and with no other branch.
bool opensPartialGuard(const ScannedDirectives &scanned, const Directive &opening) {
  const ArrayRef<Directive> rest =
      ArrayRef(scanned.directives).drop_front(&opening - scanned.directives.data() + 1);
  const std::string macro = guardCandidate(scanned, opening);
  if (macro.empty() || rest.empty() || rest.front().kind != DirectiveKind::Define)
    return false;
  StringRef value = scanned.textOf(rest.front());
  if (!value.consume_front(macro) || (!value.empty() && value != " 1"))
    return false;
  unsigned depth = 1;
  for (const Directive &directive : rest) {
    depth += opensConditional(directive.kind) ? 1 : 0;
    if (depth == 1 && continuesConditional(directive.kind))
      return false;
    if (directive.kind == DirectiveKind::Endif && --depth == 0)
      return true;
  }
  return false;
}

class OutlineBuilder {
public:
  explicit OutlineBuilder(const ScannedDirectives &scanned)
      : scanned(scanned), guard(findGuard(scanned)) {}

  IncludeOutline run() && {
    for (const Directive &directive : scanned.directives)
      visit(directive);
    for (const AnnotationComment &comment : scanned.annotations) {
      const auto subject =
          std::ranges::lower_bound(outline.includes, comment.subjectLine, {}, &IncludeLine::line);
      const bool onInclude =
          subject != outline.includes.end() && subject->line == comment.subjectLine;
      if (!onInclude || !subject->isDead)
        outline.annotations.push_back({comment.line, comment.column,
                                       onInclude ? comment.subjectLine : 0,
                                       printable(comment.text)});
    }
    return std::move(outline);
  }

private:
  struct Conditional {
    const Directive *opening;
    const Directive *branch = nullptr;
    bool isGuard = false;
    bool outerIsDead = false;
    bool isDead = false;
  };

  void visit(const Directive &directive) {
    if (opensConditional(directive.kind))
      open.push_back({.opening = &directive,
                      .isGuard = &directive == guard ||
                                 (open.empty() && opensPartialGuard(scanned, directive)),
                      .outerIsDead = !open.empty() && open.back().isDead});
    if (opensConditional(directive.kind) || continuesConditional(directive.kind))
      enterBranch(directive);
    else if (directive.kind == DirectiveKind::Endif && !open.empty())
      open.pop_back();
    else if (directive.kind == DirectiveKind::Define)
      noteDefinition(scanned.textOf(directive));
    else if (isInclude(directive.kind))
      addInclude(directive);
  }

  void enterBranch(const Directive &directive) {
    if (open.empty())
      return;
    Conditional &conditional = open.back();
    conditional.branch = &directive;
    conditional.isDead = conditional.outerIsDead || isSwitchedOff(scanned, directive);
  }

  void noteDefinition(StringRef text) {
    const StringRef name = leadingIdentifier(text);
    if (const std::optional<StringRef> header = literalHeader(text.substr(name.size()).ltrim()))
      if (open.empty() || !open.back().isDead)
        headerMacros[name] = *header;
  }

  std::string spell(const Directive &directive) const {
    static constexpr std::array<StringRef, 6> Keywords{"#if",   "#ifdef",   "#ifndef",
                                                       "#elif", "#elifdef", "#elifndef"};
    constexpr size_t Longest = 200;
    const StringRef text = scanned.textOf(directive);
    return (Keywords[size_t(directive.kind) - size_t(DirectiveKind::If)] + " " +
            printable(text.take_front(Longest)) + (text.size() > Longest ? "..." : ""))
        .str();
  }

  std::string condition() const {
    constexpr size_t MostShown = 4;
    std::string text;
    for (const Conditional &conditional : llvm::reverse(ArrayRef(open).take_back(MostShown))) {
      if (conditional.isGuard)
        continue;
      if (!text.empty())
        text += ", inside ";
      text += conditional.branch->kind == DirectiveKind::Else
                  ? "the #else of " + spell(*conditional.opening)
                  : spell(*conditional.branch);
    }
    return text;
  }

  void addInclude(const Directive &directive) {
    const StringRef operand = scanned.textOf(directive);
    const std::optional<StringRef> literal = literalHeader(operand);
    outline.includes.push_back({.line = directive.line,
                                .column = directive.column,
                                .length = unsigned(literal ? literal->size() + 1 : operand.size()),
                                .isNext = directive.kind == DirectiveKind::IncludeNext,
                                .isComputed = !literal,
                                .isDead = !open.empty() && open.back().isDead,
                                .header = literal.value_or(headerMacros.lookup(operand)).str(),
                                .condition = condition()});
  }

  const ScannedDirectives &scanned;
  const Directive *guard;
  std::vector<Conditional> open;
  llvm::StringMap<StringRef> headerMacros;
  IncludeOutline outline;
};

} // namespace

std::optional<StringRef> literalHeader(StringRef operand) {
  if (!operand.starts_with("\"") && !operand.starts_with("<"))
    return std::nullopt;
  const size_t close = operand.find(operand.front() == '<' ? '>' : '"', 1);
  if (close == StringRef::npos || close == 1 || operand[close - 1] == '\\')
    return std::nullopt;
  return operand.take_front(close);
}

IncludeOutline outlineOf(const ScannedDirectives &scanned) { return OutlineBuilder(scanned).run(); }

} // namespace layerlint
