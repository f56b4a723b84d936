#include "scan/directives/Layout.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Whether the scanner made the entry as a hint for the engines, and the file has no such line.
bool isEngineHint(DirectiveKind kind) {
  return kind == DirectiveKind::MayPushMacro || kind >= DirectiveKind::FallBack;
}

class GuardFinder {
public:
  explicit GuardFinder(const ScannedDirectives &scanned) : scanned(scanned) { listSteps(); }

  GuardDirectives run() const {
    Candidate best;
    for (size_t first = 0; first < steps.size() && best.found.opening == nullptr; ++first)
      if (steps[first].depth == 0 && opensConditional(steps[first].directive->kind))
        best = examine(first);

    GuardDirectives guard = best.found;
    for (const Pragma &pragma : pragmas) {
      const bool isInGuard =
          pragma.depth == 1 && pragma.nextStep > best.first && pragma.nextStep <= best.last;
      if (guard.pragma == nullptr && (pragma.depth == 0 || isInGuard || opensOnlyBranch(pragma))) {
        guard.pragma = pragma.directive;
        guard.isPragmaLate =
            isInGuard ? guard.flaw == Guard::Flaw::TextBefore : pragma.depth == 0 && pragma.isLate;
      }
    }
    // Beside a pragma, an `#ifndef` that is no complete guard is taken for an ordinary condition.
    const bool isTypo = guard.flaw == Guard::Flaw::OtherMacro &&
                        isMisspeltGuard(guardCandidate(scanned, *guard.opening),
                                        leadingIdentifier(scanned.textOf(*guard.define)));
    if (guard.pragma != nullptr && !isTypo && guard.flaw != Guard::Flaw::None)
      return {.pragma = guard.pragma, .isPragmaLate = guard.isPragmaLate};
    return guard;
  }

private:
  /// A directive other than `#pragma once`. `depth` counts the conditionals around it.
  struct Step {
    const Directive *directive;
    unsigned depth;
    bool followsCode, followsText;
  };
  struct Pragma {
    const Directive *directive;
    unsigned depth;
    size_t nextStep;
    bool isLate;
  };
  struct Candidate {
    GuardDirectives found;
    size_t first = 0, last = 0;
  };

  /// Leaves out each conditional that holds only a `#pragma once`, which may stand beside a guard.
  void listSteps() {
    unsigned depth = 0;
    bool sawCode = false;
    for (const Directive &directive : scanned.directives) {
      sawCode = sawCode || directive.followsCode;
      endsWithText = endsWithText || sawCode || directive.followsOther;
      if (directive.kind == DirectiveKind::PragmaOnce)
        pragmas.push_back({&directive, depth, steps.size(), sawCode || !steps.empty()});
      if (directive.kind == DirectiveKind::PragmaOnce || isEngineHint(directive.kind))
        continue;
      const bool closes = directive.kind == DirectiveKind::Endif && depth > 0;
      depth -= closes ? 1 : 0;
      if (closes && !endsWithText && opensConditional(steps.back().directive->kind) &&
          !pragmas.empty() && pragmas.back().nextStep == steps.size()) {
        sawCode = steps.back().followsCode;
        endsWithText = steps.pop_back_val().followsText;
        pragmas.pop_back();
        continue;
      }
      steps.push_back(
          {&directive, depth, std::exchange(sawCode, false), std::exchange(endsWithText, false)});
      depth += opensConditional(directive.kind) ? 1 : 0;
    }
    endsWithText = endsWithText || scanned.endsWithCode || scanned.endsWithOther;
  }

  /// Whether the pragma comes first in an `#if` that holds the whole file, and so guards all of it.
  bool opensOnlyBranch(const Pragma &pragma) const {
    return pragma.depth == 1 && pragma.nextStep == 1 && !pragma.directive->followsCode &&
           !steps.front().followsText && !endsWithText &&
           llvm::none_of(ArrayRef(steps).drop_front(), [&](const Step &step) {
             return step.depth == 0 ? &step != &steps.back()
                                    : step.depth == 1 && continuesConditional(step.directive->kind);
           });
  }

  StringRef valueOf(const Directive &define) const {
    const StringRef text = scanned.textOf(define);
    return trimBlanks(text.drop_front(leadingIdentifier(text).size()));
  }

  /// Finds the parts of the conditional that opens at `first`, as far as it has them.
  Candidate partsOf(size_t first, StringRef macro) const {
    Candidate candidate{{.opening = steps[first].directive}, first, first};
    GuardDirectives &found = candidate.found;
    while (found.endif == nullptr && ++candidate.last < steps.size()) {
      const auto &[directive, depth, followsCode, followsText] = steps[candidate.last];
      const DirectiveKind kind = directive->kind;
      const bool namesMacro = leadingIdentifier(scanned.textOf(*directive)) == macro;
      // An `#else` that only complains of a second include does no harm.
      if (found.otherBranch != nullptr &&
          (followsCode || (depth > 0 && kind != DirectiveKind::Error)))
        found.flaw = Guard::Flaw::OtherBranch;
      if (depth == 0)
        found.endif = directive;
      else if (depth == 1 && continuesConditional(kind))
        found.otherBranch = directive;
      else if (kind == DirectiveKind::Undef && namesMacro)
        found.define = nullptr;
      else if (depth == 1 && kind == DirectiveKind::Define && namesMacro &&
               found.otherBranch == nullptr)
        found.define = directive;
    }
    return candidate;
  }

  Candidate examine(size_t first) const {
    const std::string macro = guardCandidate(scanned, *steps[first].directive);
    Candidate candidate = macro.empty() ? Candidate() : partsOf(first, macro);
    GuardDirectives &found = candidate.found;
    if (found.endif == nullptr)
      return {};
    const bool isFirst = first == 0 && !steps[first].followsText;
    const bool isLast = candidate.last + 1 == steps.size() && !endsWithText;
    const Step &next = steps[first + 1];
    const bool startsWithFlag =
        next.directive->kind == DirectiveKind::Define && !next.followsCode &&
        (valueOf(*next.directive).empty() || valueOf(*next.directive) == "1");
    // `#ifndef SIZE`, `#define SIZE 8`, `#endif` gives a default value.
    const bool holdsOneLine = candidate.last == first + 2 && !steps[candidate.last].followsText;
    const bool followsPragma = !pragmas.empty() && pragmas.front().depth == 0;
    if (holdsOneLine && (!isFirst || !isLast || !startsWithFlag || followsPragma))
      return {};
    if (isFirst && isLast && found.define == nullptr && startsWithFlag &&
        leadingIdentifier(scanned.textOf(*next.directive)) != macro) {
      found.define = next.directive;
      found.flaw = Guard::Flaw::OtherMacro;
    } else if (!isFirst || !isLast) {
      found.flaw = isFirst ? Guard::Flaw::TextAfter : Guard::Flaw::TextBefore;
      if (!startsWithFlag || found.define != next.directive)
        return {};
    }
    return found.define != nullptr ? candidate : Candidate();
  }

  const ScannedDirectives &scanned;
  SmallVector<Step, 64> steps;
  SmallVector<Pragma, 1> pragmas;
  /// Code or a directive without a kind follows the last step.
  bool endsWithText = false;
};

Guard guardOf(const ScannedDirectives &scanned, StringRef source) {
  const GuardDirectives found = findGuardDirectives(scanned);
  Guard guard{
      .flaw = found.flaw, .hasPragma = found.pragma != nullptr, .isPragmaLate = found.isPragmaLate};
  if (const Directive *shown = found.opening != nullptr ? found.opening : found.pragma) {
    guard.line = shown->line;
    guard.column = unsigned(shown->offset - source.rfind('\n', shown->offset));
    guard.length = unsigned(textOfLine(source.substr(shown->offset), 1).rtrim().size());
  }
  if (found.opening == nullptr)
    return guard;
  guard.macro = guardCandidate(scanned, *found.opening);
  if (found.flaw == Guard::Flaw::OtherMacro)
    guard.definedMacro = leadingIdentifier(scanned.textOf(*found.define));
  guard.endifComment =
      source.slice(found.endif->offset, found.endif->endOffset).split("endif").second.trim();
  return guard;
}

} // namespace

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

bool isMisspeltGuard(StringRef tested, StringRef defined) {
  constexpr size_t Longest = 1024;
  const size_t length = std::max(tested.size(), defined.size());
  return length <= Longest && tested.edit_distance_insensitive(defined) <= length / 2;
}

GuardDirectives findGuardDirectives(const ScannedDirectives &scanned) {
  return GuardFinder(scanned).run();
}

FileLayout layoutOf(const ScannedDirectives &scanned, StringRef source) {
  FileLayout layout{.guard = guardOf(scanned, source), .setsState = scanned.endsWithOther};
  // The includes whose branch is still open, and for each open branch the first of those in it.
  SmallVector<uint32_t, 32> openIncludes, branchStarts;
  bool isSeparated = false;
  for (const Directive &directive : scanned.directives) {
    const DirectiveKind kind = directive.kind;
    const auto position = uint32_t(layout.includes.size());
    const bool setsState = directive.followsOther || kind == DirectiveKind::Define ||
                           kind == DirectiveKind::Undef || kind == DirectiveKind::PushMacro ||
                           kind == DirectiveKind::PopMacro;
    layout.setsState = layout.setsState || setsState;
    isSeparated = isSeparated || setsState || directive.followsCode;
    if (isInclude(kind)) {
      openIncludes.push_back(position);
      layout.includes.push_back({.isSeparated = std::exchange(isSeparated, false) && position > 0,
                                 .isNext = kind == DirectiveKind::IncludeNext});
    } else if (kind == DirectiveKind::Undef && position > 0) {
      layout.undefs.emplace_back(position, scanned.textOf(directive));
    } else if (opensConditional(kind)) {
      branchStarts.push_back(openIncludes.size());
    } else if ((continuesConditional(kind) || kind == DirectiveKind::Endif) &&
               !branchStarts.empty()) {
      while (openIncludes.size() > branchStarts.back())
        layout.includes[openIncludes.pop_back_val()].branchEnd = position;
      if (kind == DirectiveKind::Endif)
        branchStarts.pop_back();
    }
  }
  std::erase_if(layout.undefs,
                [&](const auto &undef) { return undef.first == layout.includes.size(); });
  return layout;
}

} // namespace layerlint
