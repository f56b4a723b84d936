// Decides whether an edit could harm a build that no parse shows.
//
// It reads a file and its headers as the preprocessor would, but takes every `#if` branch. On the
// way it keeps the headers that are *lost*: those that a removed line may have brought in by now,
// and that no remaining line surely has. The edit is safe if no text may rely on a lost header.
// Where a parse has seen both the text and the header, its word counts. All else is searched by
// name, and what can act without a name, such as an operator or a registrar, stands in the way.
#pragma once

#include "fix/explain/ParseFacts.h"
#include "fix/explain/Proposal.h"

namespace layerlint {

/// A file that must keep its meaning when it is compiled or included by itself.
struct CheckedFile {
  FileId file;
  /// Whether a parse without errors compares its code before and after the edit.
  bool isVerified;
};

/// Returns one objection for each file that another build may miss something in, going from the
/// edits `before` to `after`. `facts` are about the code under `before`.
std::vector<Objection> checkOtherBuilds(ArrayRef<CheckedFile> files, const Edits &before,
                                        const Edits &after, const ParseFacts &facts,
                                        const Codebase &codebase);

} // namespace layerlint
