#include "fix/explain/RemovalTrial.h"

#include "scan/directives/Characters.h"

namespace layerlint {
namespace {

/// Each attempt parses a unit again, and few differences are repaired after this many.
constexpr unsigned MostAttempts = 5;

Edits editsFor(const RemovalTrial::Original &original, const Edits &edits) {
  return editsWithin(edits, original.unit.file, original.table);
}

/// The identifiers between the quotes of a message such as "unknown type name 'ns::Point'".
std::vector<StringRef> quotedNamesOf(const ast::Diagnostic &diagnostic) {
  std::vector<StringRef> names;
  SmallVector<StringRef> parts;
  StringRef(diagnostic.message).split(parts, '\'');
  for (size_t index = 1; index < parts.size(); index += 2)
    forEachIdentifier(parts[index], [&](StringRef name) { names.push_back(name); });
  return names;
}

} // namespace

void RemovalTrial::setRemovedLines(ArrayRef<Position> lines) {
  removed = accepted;
  for (const Position line : lines)
    removed[line.file].removedLines.insert(line.line);
  for (Subject &subject : subjects)
    subject.needs.reset();
}

std::vector<const RemovalTrial::Original *> RemovalTrial::addUnits(ArrayRef<ParseUnit> units) {
  const size_t first = subjects.size();
  subjects.resize(first + units.size());
  codebase.runInParallel("files parsed", units.size(), [&](size_t index) {
    Subject &subject = subjects[first + index];
    subject.unit = units[index];
    subject.parse =
        codebase.parseEdited(subject.unit, accepted, /*recordsUses=*/true, isVerifiable);
    knownFacts.add(subject.unit, subject.parse);
    subject.table = IncludeReachability(std::exchange(subject.parse.inclusions, {}));
    subject.checkedEdits = editsFor(subject, accepted);
  });

  std::vector<const Original *> added;
  for (const Subject &subject : llvm::drop_begin(subjects, first))
    added.push_back(&subject);
  return added;
}

Proposal RemovalTrial::propose() {
  std::vector<Need> needs;
  for (Subject &subject : subjects) {
    if (subject.parse.hasErrors() &&
        (isVerifiable || subject.unit.command->evidence == Evidence::Active))
      continue;
    if (!subject.needs)
      subject.needs = findNeeds(subject.parse.uses, subject.table, accepted, removed);
    llvm::append_range(needs, *subject.needs);
  }
  return proposeRepairs(needs, accepted, removed, fallbacks, codebase);
}

RemovalTrial::Verification RemovalTrial::verify(const Edits &edits) {
  assert(isVerifiable && "the original parses have no fingerprint");
  std::vector<Subject *> changed;
  for (Subject &subject : subjects) {
    Edits relevant = editsFor(subject, edits);
    if (subject.parse.hasErrors() || relevant == subject.checkedEdits)
      continue;
    subject.checkedEdits = std::move(relevant);
    subject.difference.reset();
    subject.hasSuspects = false;
    if (subject.checkedEdits != editsFor(subject, accepted))
      changed.push_back(&subject);
  }
  codebase.runInParallel("files verified", changed.size(), [&](size_t index) {
    Subject &subject = *changed[index];
    subject.difference =
        ast::compareParses(subject.parse,
                           codebase.parseEdited(subject.unit, edits, /*recordsUses=*/false,
                                                /*recordsFingerprint=*/true),
                           subject.unit.file, codebase);
  });

  Verification verification;
  const RepairFallbacks earlier = fallbacks;
  for (Subject &subject : subjects) {
    if (!subject.difference)
      continue;
    if (revise(subject, earlier)) {
      verification.shouldRetry = true;
      repairedDifference = subject.difference->reason;
    } else {
      verification.objections.push_back({subject.unit.file, subject.difference->reason});
    }
  }
  return verification;
}

RemovalTrial::Verification RemovalTrial::checkOtherBuilds(ArrayRef<CheckedFile> files,
                                                          const Edits &edits) {
  std::vector<Objection> objections =
      layerlint::checkOtherBuilds(files, accepted, edits, knownFacts, codebase);
  Edits objected;
  for (const Objection &objection : objections)
    if (const auto edit = edits.find(objection.file); edit != edits.end())
      objected.insert(*edit);
  if (keepOrderIn(objected, RepairFallbacks(fallbacks)))
    return {.shouldRetry = true};
  return {std::move(objections)};
}

/// Changes what the next proposal is based on. Returns false if there is nothing left to try.
bool RemovalTrial::revise(Subject &subject, const RepairFallbacks &tried) {
  if (++subject.attempts > MostAttempts)
    return false;
  if (!std::exchange(subject.hasSuspects, true)) {
    addSuspects(subject);
    return true;
  }
  return keepOrderIn(subject.checkedEdits, tried);
}

/// Makes later proposals put new includes where the headers arrived before. Returns false if that
/// changes nothing.
bool RemovalTrial::keepOrderIn(const Edits &edits, const RepairFallbacks &tried) {
  bool canReorder = false;
  for (const auto &[file, edit] : edits) {
    if (!tried.keepOrder.contains(file) && !edit.includes.empty() &&
        valueAt(accepted, file).includes != edit.includes) {
      fallbacks.keepOrder.insert(file);
      canReorder = true;
    }
  }
  return canReorder;
}

/// Takes the symbols that a difference points to for uses that the recorded ones lack. What a
/// template instantiation needs is charged to the unit's source, which is where it was asked for.
void RemovalTrial::addSuspects(Subject &subject) {
  auto add = [&](ast::Use use) {
    if (codebase.isOwn(use.at.file))
      subject.parse.uses.push_back(use);
    if (use.at.file != subject.unit.file) {
      use.at = {subject.unit.file, UINT_MAX};
      subject.parse.uses.push_back(std::move(use));
    }
  };
  for (const ast::Diagnostic &diagnostic : subject.difference->newDiagnostics) {
    for (const StringRef name : quotedNamesOf(diagnostic)) {
      // Any file that declares the name may do, but each one of the project may have an overload.
      ast::Use any{.symbol = name.str(), .at = diagnostic.at};
      for (const auto &[file, kind, scope] : knownFacts.declarationsOf(name)) {
        if (kind == ast::DeclaredName::Kind::Member || kind == ast::DeclaredName::Kind::Namespace ||
            diagnostic.at.file == NoId)
          continue;
        any.providers.push_back(file);
        if (codebase.isInProject(file) && file != any.at.file &&
            codebase.textOf(any.at.file).contains(scope))
          add({.symbol = any.symbol, .at = any.at, .providers = {file}});
      }
      if (!any.providers.empty())
        add(std::move(any));
    }
  }
  for (const auto &[symbol, provider] : subject.difference->suspects)
    add({.symbol = symbol, .providers = {provider}});
  subject.needs.reset();
}

Edits editsWithin(const Edits &edits, FileId source, const IncludeReachability &table) {
  Edits relevant;
  for (const auto &entry : edits)
    if (entry.first == source || table.entryOf(entry.first) != nullptr)
      relevant.insert(entry);
  return relevant;
}

std::string describeErrors(const RemovalTrial::Original &original, const Codebase &codebase) {
  std::string cause = original.parse.failure;
  if (const ast::Diagnostic *error = original.parse.firstError(); cause.empty())
    cause = codebase.describe(error->at) + ": " + error->message;
  return "Clang cannot parse " + codebase.nameOf(original.unit.file) + ": " + cause;
}

} // namespace layerlint
