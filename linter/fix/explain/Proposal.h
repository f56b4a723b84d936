// Works out the includes and forward declarations that make up for removed `#include` lines.
#pragma once

#include "fix/explain/Codebase.h"
#include "fix/explain/Needs.h"

namespace layerlint {

/// A reason not to remove a line.
struct Objection {
  /// The file that it arose in. `NoId` if no file can be singled out.
  FileId file = NoId;
  /// A sentence without a capital or a full stop.
  std::string reason;
};

/// What a file relies on one of its own removed lines for.
struct LineUses {
  /// The uses that only the line's target can satisfy. If there are any, the line has to stay.
  std::vector<ast::Use> needed;
  /// The uses that a forward declaration or another header can satisfy.
  std::vector<ast::Use> replaceable;
  /// What takes the line's place, such as `#include <string>` or `struct Point;`.
  Strings replacements;
  bool addsDeclaration = false;
};

struct Proposal {
  /// The removals and their repairs, on top of the edits that were accepted earlier.
  Edits edits;
  std::map<Position, LineUses> lines;
  /// One for each need that no include or declaration can safely meet.
  std::vector<Objection> objections;
};

/// The files in which a first choice has failed, so that the second is to be tried.
struct RepairFallbacks {
  /// These get forward declarations wherever possible, instead of includes.
  std::set<FileId> preferDeclarations;
  /// These get new includes where the headers arrived before, instead of in sorted order.
  std::set<FileId> keepOrder;
};

/// `before` holds the accepted edits, and `removed` also the removals that cause the needs.
Proposal proposeRepairs(ArrayRef<Need> needs, const Edits &before, Edits removed,
                        const RepairFallbacks &fallbacks, const Codebase &codebase);

/// Whether a file is meant to be included by one particular header only.
bool isFragment(StringRef path);

/// The headers behind `start` that a file may include in its place: those that it includes in every
/// build and with nothing set up for them, and that are meant to be included. `start` is first.
std::vector<FileId> plainHeadersBehind(FileId start, const IncludeReachability &table,
                                       const Codebase &codebase);

/// The one of the `plain` headers to include for `provider`: the provider itself, or else the
/// smallest that leads to it after the edits. `NoId` if there is none.
FileId publicHeaderOf(FileId provider, const Need &need, ArrayRef<FileId> plain, const Edits &edits,
                      const Codebase &codebase);

/// How `includer` should name `header`, with quotes or brackets: in a way that all of its commands
/// resolve, and that is most like the includes which it and its neighbours in `table` have.
std::string spellHeader(FileId header, FileId includer, const IncludeReachability &table,
                        const Codebase &codebase);

} // namespace layerlint
