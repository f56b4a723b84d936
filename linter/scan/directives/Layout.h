// Finds a file's include guard, and the branch and the neighbours of each of its includes.
#pragma once

#include "graph/FileLayout.h"
#include "scan/directives/DirectiveScanner.h"

namespace layerlint {

/// The directives behind a `Guard`. Those that the file lacks are null.
struct GuardDirectives {
  const Directive *opening = nullptr, *define = nullptr, *otherBranch = nullptr, *endif = nullptr;
  const Directive *pragma = nullptr;
  Guard::Flaw flaw = Guard::Flaw::None;
  bool isPragmaLate = false;
};

GuardDirectives findGuardDirectives(const ScannedDirectives &scanned);

/// Returns X for `#ifndef X` and `#if !defined(X)`, and an empty string for any other directive.
std::string guardCandidate(const ScannedDirectives &scanned, const Directive &directive);

/// Whether a guard that tests one macro and defines the other has a typing error, and is not a
/// condition around the whole file. This is the test of Clang's -Wheader-guard.
bool isMisspeltGuard(StringRef tested, StringRef defined);

/// `source` is the text that was scanned.
FileLayout layoutOf(const ScannedDirectives &scanned, StringRef source);

} // namespace layerlint
