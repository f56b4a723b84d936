#include "scan/directives/IncludeOutline.h"

#include "scan/directives/Layout.h"
#include "scan/directives/ModuleLines.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace layerlint {
namespace {

/// Whether a branch is `#if 0` or `#elif 0`, which is a way to comment code out.
bool isSwitchedOff(const ScannedDirectives &scanned, const Directive &branch) {
  return (branch.kind == DirectiveKind::If || branch.kind == DirectiveKind::Elif) &&
         scanned.textOf(branch).trim("() \t") == "0";
}

/// The value of a branch's condition if no macro can change it, as in `#if 1` and `#if 0 && X`.
std::optional<bool> constantValue(const ScannedDirectives &scanned, const Directive &branch) {
  if (branch.kind != DirectiveKind::If && branch.kind != DirectiveKind::Elif)
    return std::nullopt;
  const std::string packed = withoutBlanks(scanned.textOf(branch));
  StringRef text = packed;
  if (!text.contains("||") && !text.contains('?') &&
      (text.starts_with("0&&") || text.ends_with("&&0")))
    return false;
  text = text.trim("()");
  if (text == "0" || text == "false" || text == "1" || text == "true")
    return text == "1" || text == "true";
  return std::nullopt;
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
  OutlineBuilder(const ScannedDirectives &scanned, Interner &texts)
      : scanned(scanned), texts(texts), guard(findGuard(scanned)) {}

  IncludeOutline run() && {
    for (const Directive &directive : scanned.directives) {
      visit(directive);
      if (isNeverTaken() != (neverTakenBounds.size() % 2 == 1))
        neverTakenBounds.push_back(directive.line);
    }
    for (const AnnotationComment &comment : scanned.annotations)
      addAnnotation(comment);
    outline.holdsOnlyIncludes =
        !scanned.endsWithCode &&
        llvm::none_of(scanned.directives, std::mem_fn(&Directive::followsCode)) &&
        std::ranges::count(scanned.directives, DirectiveKind::Define, &Directive::kind) <=
            (guard != nullptr ? 1 : 0);
    return std::move(outline);
  }

private:
  struct Conditional {
    const Directive *opening;
    const Directive *branch = nullptr;
    bool isGuard = false;
    bool outerIsDead = false;
    bool isDead = false;
    /// Whether no build takes the branch around the conditional, and the current branch. That
    /// covers more than `#if 0`, such as the `#else` of an `#if 1`.
    bool outerIsNeverTaken = false;
    bool isNeverTaken = false;
    bool hasTrueBranch = false;
  };

  bool isNeverTaken() const { return !open.empty() && open.back().isNeverTaken; }

  /// Keeps an annotation unless it is switched off along with the code around it.
  void addAnnotation(const AnnotationComment &comment) {
    const auto subject =
        std::ranges::lower_bound(outline.includes, comment.subjectLine, {}, &IncludeLine::line);
    const bool onInclude =
        subject != outline.includes.end() && subject->line == comment.subjectLine;
    const auto nextBound = std::ranges::lower_bound(neverTakenBounds, comment.line);
    const bool isInNeverTaken = (nextBound - neverTakenBounds.begin()) % 2 == 1 &&
                                (nextBound == neverTakenBounds.end() || *nextBound != comment.line);
    // An include that is never taken is still judged, unless it is under `#if 0`, so it keeps its
    // own waiver. It keeps none for the whole file.
    const bool isAboutInclude = onInclude && !StringRef(comment.text).contains("allow-file");
    if (isAboutInclude ? !subject->isDead : !isInNeverTaken)
      outline.annotations.push_back({comment.line, comment.column,
                                     onInclude ? comment.subjectLine : 0, printable(comment.text)});
  }

  void visit(const Directive &directive) {
    if (opensConditional(directive.kind))
      open.push_back({.opening = &directive,
                      .isGuard = &directive == guard ||
                                 (open.empty() && opensPartialGuard(scanned, directive)),
                      .outerIsDead = !open.empty() && open.back().isDead,
                      .outerIsNeverTaken = isNeverTaken()});
    if (opensConditional(directive.kind) || continuesConditional(directive.kind))
      enterBranch(directive);
    else if (directive.kind == DirectiveKind::Endif && !open.empty())
      open.pop_back();
    else if (directive.kind == DirectiveKind::Define)
      noteDefinition(scanned.textOf(directive));
    else if (directive.kind == DirectiveKind::ModuleDeclaration)
      declareModule(scanned.textOf(directive));
    else if (isCxxImport(directive.kind))
      addImport(directive);
    else if (isInclude(directive.kind))
      addInclude(directive);
  }

  void enterBranch(const Directive &directive) {
    if (open.empty())
      return;
    Conditional &conditional = open.back();
    conditional.branch = &directive;
    conditional.isDead = conditional.outerIsDead || isSwitchedOff(scanned, directive);
    const std::optional<bool> value = constantValue(scanned, directive);
    conditional.isNeverTaken =
        conditional.outerIsNeverTaken || conditional.hasTrueBranch || !value.value_or(true);
    conditional.hasTrueBranch = conditional.hasTrueBranch || value.value_or(false);
  }

  void noteDefinition(StringRef text) {
    const StringRef name = leadingIdentifier(text);
    if (const std::optional<StringRef> header = literalHeader(text.substr(name.size()).ltrim()))
      if (open.empty() || !open.back().isDead)
        headerMacros[name] = *header;
    if (hasImports && !isNeverTaken())
      macroBodies[name] = text.substr(name.size());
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

  StringRef keep(StringRef text) { return text.empty() ? "" : texts[texts.intern(text)]; }

  void addInclude(const Directive &directive) {
    const StringRef operand = scanned.textOf(directive);
    const std::optional<StringRef> literal = literalHeader(operand);
    outline.includes.push_back({.line = directive.line,
                                .column = directive.column,
                                .length = unsigned(literal ? literal->size() + 1 : operand.size()),
                                .isNext = directive.kind == DirectiveKind::IncludeNext,
                                .isComputed = !literal,
                                .isDead = !open.empty() && open.back().isDead,
                                .header = keep(literal.value_or(headerMacros.lookup(operand))),
                                .condition = keep(condition())});
  }

  void declareModule(StringRef name) {
    if (isNeverTaken())
      return;
    outline.modules.push_back(name.str());
    ownModule = name.split(':').first;
  }

  void addImport(const Directive &directive) {
    addInclude(directive);
    IncludeLine &line = outline.includes.back();
    line.isImport = true;
    line.isComputed = false;
    if (directive.kind == DirectiveKind::HeaderImport)
      return;
    StringRef name = scanned.textOf(directive);
    // The name may be a macro that the file itself has defined.
    const std::string expanded = ("import " + macroBodies.lookup(name) + ";").str();
    const std::optional<ModuleLine> meant = parseModuleLine(expanded);
    if (meant && meant->kind == DirectiveKind::HeaderImport) {
      line.header = keep(StringRef(meant->name).drop_back());
      return;
    }
    if (directive.kind == DirectiveKind::ModuleImplementation && !isNeverTaken())
      ownModule = name;
    if (meant)
      name = meant->name;
    line.header = keep((Twine(ModuleMark) + (name.starts_with(":") ? ownModule : "") + name).str());
  }

  const ScannedDirectives &scanned;
  Interner &texts;
  const Directive *guard;
  const bool hasImports = llvm::any_of(
      scanned.directives, [](const Directive &directive) { return isCxxImport(directive.kind); });
  /// What follows each macro's name in its definition. Kept only in a file with imports.
  llvm::StringMap<StringRef> macroBodies;
  /// The module that the file belongs to, without any partition.
  StringRef ownModule;
  /// The lines at which the branches that are never taken start and end, in turn.
  std::vector<unsigned> neverTakenBounds;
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

IncludeOutline outlineOf(const ScannedDirectives &scanned, Interner &texts) {
  return OutlineBuilder(scanned, texts).run();
}

} // namespace layerlint
