#include "fix/explain/OtherBuilds.h"

#include "fix/explain/NameMatcher.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/SparseSet.h"
#include "support/Words.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace layerlint {
namespace {

using StepKind = ast::TextStep::Kind;
using FileIds = llvm::SetVector<FileId>;

/// An `#include` of one file, or the start or end of a branch.
struct IncludeStep : ast::TextStep {
  FileId target = NoId;
  /// Some command of the database takes the line.
  bool isTaken = true;
  bool isRemoved = false, isAdded = false;
  /// The parse has Clang's macros, so it may take a line that the command's own compiler skips, or
  /// the reverse. The line then counts as taken, but the parse does not show what it loses.
  bool isDisputed = false;
};

/// The includes of every file, in all branches, both before and after an edit.
class EditedIncludes {
public:
  EditedIncludes(const Edits &before, const Edits &after, const ParseFacts &facts,
                 const Codebase &codebase)
      : before(before), after(after), facts(facts), codebase(codebase) {}

  ArrayRef<IncludeStep> stepsOf(FileId file) {
    const auto [entry, isNew] = steps.try_emplace(file);
    if (isNew && codebase.isInProject(file))
      entry->second = readSteps(file);
    else if (isNew)
      for (const FileId target : facts.includesOf(file))
        entry->second.push_back({.target = target});
    return entry->second;
  }

  /// Calls `enter` for `start`, and for the targets of the steps that pass `follows` in each file
  /// for which it returns true.
  template <class Enter, class Follows>
  void search(FileId start, Enter enter, Follows follows) {
    for (SmallVector<FileId, 32> pending{start}; !pending.empty();)
      if (const FileId file = pending.pop_back_val(); enter(file))
        for (const IncludeStep &step : stepsOf(file))
          if (step.target != NoId && follows(step))
            pending.push_back(step.target);
  }

  /// The file, and those that it includes in every build after the edit.
  const llvm::DenseSet<FileId> &surelyReadWith(FileId start) {
    llvm::DenseSet<FileId> &found = sureIncludes[start];
    search(
        start, [&](FileId file) { return found.insert(file).second; },
        [](const IncludeStep &step) { return !step.isConditional && !step.isRemoved; });
    return found;
  }

private:
  std::vector<IncludeStep> readSteps(FileId file) const {
    const FileEdit &old = valueAt(before, file), &now = valueAt(after, file);
    std::vector<AddedInclude> added = now.includes;
    std::ranges::stable_sort(added, {}, &AddedInclude::line);
    auto nextAdded = added.begin();

    std::vector<IncludeStep> found;
    // Line 0 has the headers that the file's commands name with `-include`.
    addTargets(file, {}, found);
    int depth = 0;
    auto addNewLines = [&](unsigned line) {
      for (; nextAdded != added.end() && nextAdded->line <= line; ++nextAdded)
        found.push_back({{.line = nextAdded->line - 1, .isConditional = depth > 0},
                         nextAdded->target,
                         true,
                         false,
                         !llvm::is_contained(old.includes, *nextAdded)});
    };
    for (const ast::TextStep &step : codebase.sourceTextOf(file).steps) {
      addNewLines(step.line);
      depth += int(step.kind == StepKind::Open) - int(step.kind == StepKind::Close);
      if (step.kind != StepKind::Include)
        found.push_back({step});
      else if (!old.removedLines.contains(step.line))
        addTargets(file, {step, NoId, true, now.removedLines.contains(step.line)}, found);
    }
    addNewLines(UINT_MAX);
    return codebase.variantsOf(file).empty() ? found : asOneVariant(file, found);
  }

  /// Another build may read another file in this one's place. So all of it is one branch, after
  /// which only what every variant includes is sure.
  std::vector<IncludeStep> asOneVariant(FileId file, ArrayRef<IncludeStep> own) const {
    std::vector<IncludeStep> found{{{StepKind::Open}}}, common;
    for (const IncludeStep &step : own) {
      found.push_back(step);
      found.back().isConditional = true;
      if (step.target != NoId && !step.isConditional && !step.isRemoved &&
          llvm::all_of(codebase.variantsOf(file), [&](FileId variant) {
            return llvm::any_of(codebase.sourceTextOf(variant).steps,
                                [&](const ast::TextStep &other) {
                                  return other.header == step.header && !other.isConditional;
                                });
          }))
        common.emplace_back(step).line = UINT_MAX;
    }
    found.push_back({{StepKind::Close, UINT_MAX}});
    llvm::append_range(found, common);
    return found;
  }

  /// A target that the line has in some builds only gets a branch of its own.
  void addTargets(FileId file, const IncludeStep &line, std::vector<IncludeStep> &found) const {
    for (const Codebase::Target &target : codebase.targetsOf({file, line.line})) {
      IncludeStep step = line;
      const bool isOutside = !codebase.isInProject(target.file);
      const FileId parsed = isOutside ? facts.findOutsideHeader(line.header) : NoId;
      step.target = parsed != NoId ? parsed : target.file;
      const bool isParsed = facts.wasTaken({file, line.line});
      step.isDisputed =
          line.line != 0 && target.isSure && facts.wasRead(file) && isParsed != target.isTaken;
      step.isTaken = target.isTaken || (isParsed && target.isSure);
      step.isConditional |= !target.isSure;
      if (!target.isSure)
        found.push_back({{StepKind::Open, line.line}});
      found.push_back(step);
      if (!target.isSure)
        found.push_back({{StepKind::Close, line.line}});
    }
  }

  const Edits &before;
  const Edits &after;
  const ParseFacts &facts;
  const Codebase &codebase;
  llvm::DenseMap<FileId, std::vector<IncludeStep>> steps;
  llvm::DenseMap<FileId, llvm::DenseSet<FileId>> sureIncludes;
};

/// What all files of one check share.
struct BuildCheck {
  const Edits &after;
  const ParseFacts &facts;
  const Codebase &codebase;
  EditedIncludes includes;
  /// The files that may reach a removed line.
  FileSet includers;
  /// A first pass has no matcher, and only collects the headers that are lost at some point.
  std::optional<NameMatcher> matcher;
  FileIds everLost;
};

/// Reads one file and its headers in order, and finds the first text that relies on a lost header.
class LossWalker {
public:
  LossWalker(BuildCheck &check, CheckedFile root)
      : check(check), codebase(check.codebase), includes(check.includes), root(root) {}

  /// Returns the objection, or an empty string.
  std::string run() {
    // A precompiled header hides a loss from the parse, but other builds go without it.
    for (const FileId header : check.facts.includesOf(NoId))
      markRead(header, /*isTaken=*/true);
    enter(root.file, /*isTaken=*/true);
    if (!lost().empty() && check.matcher) {
      checkEffects();
      // A template or an inline function may be defined after its use, but no namespace.
      for (const NameMatch &match : matchesOf(root.file).matches)
        if (match.isWordUnseen && match.kind != ast::DeclaredName::Kind::Namespace)
          checkMatches(root.file, match, InUnseenText);
      checkMatches(root.file, matchesOf(root.file).macroMatches, "in the body of a macro");
    }
    if (extensionOf(codebase.pathOf(root.file)) == ".c" &&
        !codebase.sourceTextOf(root.file).hasUnconditionalCode && sureFiles.size() == 1 &&
        llvm::any_of(includes.stepsOf(root.file),
                     [](const IncludeStep &step) { return step.isRemoved && !step.isConditional; }))
      object(codebase.nameOf(root.file) + " could be left empty, which ISO C forbids");
    return objection;
  }

private:
  /// The headers that one removed line brought in, and that are still missing.
  struct Loss {
    FileId start;
    bool isTaken;
    /// Each header's number in the order of reading, and whether every build first reads it there.
    llvm::DenseMap<FileId, std::pair<unsigned, bool>> files{};
    /// One of the headers is being read again, and never saw those with a higher number than this.
    unsigned lastSeen = UINT_MAX;
  };
  /// For each lost header, whether the parse went without it too, and so has shown what it does.
  using LostHeaders = llvm::MapVector<FileId, bool>;

  void object(const Twine &reason) {
    if (objection.empty())
      objection = reason.str();
  }

  // Keeping track of what is included and what is lost.

  bool isReadOnce(FileId file) const {
    return !codebase.isInProject(file) || codebase.sourceTextOf(file).isGuarded;
  }

  void markRead(FileId start, bool isTaken) {
    includes.search(
        start, [&](FileId file) { return visible.insert(file); },
        [](const IncludeStep &step) { return !step.isRemoved; });
    if (isTaken)
      includes.search(
          start, [&](FileId file) { return markTaken(file); },
          [](const IncludeStep &step) { return step.isTaken && !step.isRemoved; });
  }

  bool markTaken(FileId file) {
    const bool isNew = readByParse.insert(file);
    if (isNew && lostNow && lostNow->contains(file))
      lostNow.reset();
    return isNew;
  }

  bool markSure(FileId file) {
    for (Loss &loss : losses)
      if (loss.files.erase(file))
        lostNow.reset();
    return sureFiles.insert(file);
  }

  void addToLoss(FileId file, bool isInEveryBuild, Loss &loss) {
    if ((sureFiles.contains(file) && isReadOnce(file)) ||
        !loss.files.try_emplace(file, unsigned(loss.files.size()), isInEveryBuild).second)
      return;
    for (const IncludeStep &step : includes.stepsOf(file))
      if (step.target != NoId && !step.isAdded)
        addToLoss(step.target, isInEveryBuild && !step.isConditional, loss);
  }

  void lose(const IncludeStep &line, bool isTaken) {
    Loss loss{line.target, isTaken};
    addToLoss(line.target, /*isInEveryBuild=*/true, loss);
    losses.push_back(std::move(loss));
    lostNow.reset();
  }

  /// A header that is included again brings back all that it includes, in whichever branch.
  const LostHeaders &lost() {
    if (lostNow)
      return *lostNow;
    lostNow.emplace();
    for (const Loss &loss : losses) {
      llvm::DenseSet<FileId> taken, all;
      includes.search(
          loss.start,
          [&](FileId file) { return loss.files.contains(file) && taken.insert(file).second; },
          [](const IncludeStep &step) {
            return step.isTaken && !step.isDisputed && !step.isAdded;
          });
      auto add = [&](FileId file) {
        if (!loss.files.contains(file) || !all.insert(file).second)
          return false;
        if (loss.files.at(file).first > loss.lastSeen)
          return true;
        lostNow->insert({file, true}).first->second &=
            root.isVerified && loss.isTaken && taken.contains(file) && !readByParse.contains(file);
        if (!check.matcher)
          check.everLost.insert(file);
        return true;
      };
      includes.search(loss.start, add, [](const IncludeStep &step) { return !step.isAdded; });
    }
    return *lostNow;
  }

  void enter(FileId file, bool isTaken) {
    constexpr unsigned MaxVisits = 8;
    if (!objection.empty() || (sureFiles.contains(file) && isReadOnce(file)))
      return;
    const bool isPlain = !codebase.isInProject(file) || ++visits[file] > MaxVisits ||
                         (lost().empty() && !check.includers.test(file));
    if (!isPlain)
      return walk(file, isTaken);
    markRead(file, isTaken);
    const size_t known = sureFiles.size();
    includes.search(
        file, [&](FileId next) { return markSure(next); },
        [](const IncludeStep &step) { return !step.isConditional && !step.isRemoved; });
    // A macro of the project may configure a library, as `_GNU_SOURCE` does.
    auto isInProject = [&](const auto &entry) { return codebase.isInProject(entry.first); };
    if (check.matcher && llvm::any_of(lost(), isInProject))
      for (const FileId header : sureFiles.getArrayRef().drop_front(known))
        for (const NameMatch &match : matchesOf(header).matches)
          if (codebase.isInProject(match.header))
            checkMatches(header, match, "in a condition");
  }

  void walk(FileId file, bool isTaken) {
    if (check.matcher && lost().contains(file))
      checkWrappers(file);
    SmallVector<unsigned, 4> outerLimits;
    for (Loss &loss : losses) {
      outerLimits.push_back(loss.lastSeen);
      if (const auto [number, isInEveryBuild] = loss.files.lookup(file); isInEveryBuild)
        loss.lastSeen = std::min(loss.lastSeen, number);
    }
    markSure(file);
    visible.insert(file);
    if (isTaken)
      markTaken(file);

    std::vector<std::pair<size_t, std::vector<Loss>>> branches;
    unsigned line = 0;
    for (const IncludeStep &step : includes.stepsOf(file)) {
      checkLines(file, std::exchange(line, step.line), step.line);
      if (step.kind == StepKind::Open) {
        branches.emplace_back(sureFiles.size(), losses);
      } else if (step.kind == StepKind::Close) {
        // What a branch includes makes up only for what the same branch has lost.
        while (sureFiles.size() > branches.back().first)
          sureFiles.pop_back();
        std::ranges::move(branches.back().second, losses.begin());
        branches.pop_back();
        lostNow.reset();
      } else if (step.isRemoved) {
        lose(step, isTaken && step.isTaken && !step.isDisputed);
      } else {
        includers[file] =
            step.followsCode || step.followsMacro ? Includer::HalfRead : Includer::BeforeItsCode;
        enter(step.target, isTaken && step.isTaken);
        includers.erase(file);
      }
    }
    checkLines(file, line, UINT_MAX);
    for (auto [loss, limit] : llvm::zip(losses, outerLimits))
      if (std::exchange(loss.lastSeen, limit) != limit)
        lostNow.reset();
  }

  // Holding text against the lost headers.

  const FileMatches &matchesOf(FileId file) {
    const bool isUnparsed =
        file == root.file && !root.isVerified && !isHeaderFile(codebase.pathOf(file));
    return check.matcher->matchesOf(file, !isUnparsed);
  }

  /// Checks the words after line `first`, up to and including line `last`.
  void checkLines(FileId file, unsigned first, unsigned last) {
    auto between = [&](auto list, auto lineOf) {
      const auto *begin = std::ranges::upper_bound(list, first, {}, lineOf);
      return decltype(list)(begin, std::ranges::upper_bound(begin, list.end(), last, {}, lineOf));
    };
    const ArrayRef<ast::Word> words =
        between(ArrayRef(codebase.sourceTextOf(file).words), &ast::Word::line);
    if (words.empty() || lost().empty() || !check.matcher)
      return;
    const FileMatches &found = matchesOf(file);
    checkMatches(file,
                 between(ArrayRef(found.matches), [](const NameMatch &m) { return m.word->line; }),
                 InUnseenText);
    const auto unseen = between(ArrayRef(found.unseen), &ast::Word::line);
    const auto *code = llvm::find_if(words, [](const ast::Word &w) { return !w.isInDirective; });
    if (code != words.end())
      checkEffects();
    for (const auto &[header, isVerified] : lost()) {
      if (code != words.end())
        checkNameless(file, *code, unseen, header, isVerified);
      if (!unseen.empty())
        checkUnknownNames(file, unseen, header);
    }
  }

  bool isDeclaredSurely(StringRef name, bool isMember) const {
    return llvm::any_of(check.facts.declarationsOf(name),
                        [&](const ParseFacts::Declaration &known) {
                          return sureFiles.contains(known.file) &&
                                 isMember == (known.kind == ast::DeclaredName::Kind::Member);
                        });
  }

  bool isClassDeclaredSurely(StringRef name) {
    const std::string ending = (" " + name + ";").str();
    for (const auto &[file, edit] : check.after)
      for (const AddedDeclaration &added : edit.declarations)
        if (sureFiles.contains(file) && added.declaration.text.ends_with(ending) &&
            !codebase.sourceTextOf(file).isConditional(added.line))
          return true;
    return llvm::any_of(check.matcher->filesDeclaringClass(name),
                        [&](FileId file) { return sureFiles.contains(file); });
  }

  /// Whether the files by which the word would get to the name have been read. One that has been
  /// read to its end, and includes the name's header itself, cannot miss it.
  bool canBeMeantHere(FileId file, const NameMatch &match) {
    auto isRead = [&](FileId opener) {
      return visible.contains(opener) && includers.lookup(opener) != Includer::BeforeItsCode;
    };
    if (!match.scopeOpeners.empty() && llvm::none_of(match.scopeOpeners, isRead))
      return false;
    if (match.via == NoId || match.via == file)
      return true;
    const bool isHalfRead = includers.lookup(match.via) == Includer::HalfRead;
    return visible.contains(match.via) &&
           (isHalfRead || !includes.surelyReadWith(match.via).contains(match.header));
  }

  bool hasOtherProvider(const NameMatch &match) {
    return (match.acceptsOthers &&
            isDeclaredSurely(match.name, match.kind == ast::DeclaredName::Kind::Member)) ||
           (match.acceptsDeclaration && isClassDeclaredSurely(match.name));
  }

  void checkMatches(FileId file, ArrayRef<NameMatch> matches, StringRef where) {
    for (const NameMatch &match : matches) {
      const auto header = lost().find(match.header);
      if (header == lost().end() || !canBeMeantHere(file, match) ||
          (header->second && !match.isWordUnseen && !match.isDeclarationUnseen) ||
          hasOtherProvider(match))
        continue;
      const std::string name = codebase.nameOf(match.header);
      const std::string use =
          codebase.describe({file, match.word->line}) + " names " + inQuotes(match.word->name) +
          (match.name == match.word->name ? "" : " (and so " + inQuotes(match.name) + ")");
      if (match.isWordUnseen)
        return object(use + " " + where + "; it may need " + name + IncludeItThere);
      return object(use +
                    (match.isDeclarationUnseen
                         ? ", which " + name + " may declare in another build"
                         : ", and would get " + name + " in some builds only") +
                    IncludeItThere);
    }
  }

  void checkEffects() {
    for (const auto &[header, isVerified] : lost()) {
      const ast::SideEffect *seen = isVerified ? nullptr : check.facts.sideEffectIn(header);
      const unsigned line =
          seen != nullptr ? seen->at.line : check.matcher->traitsOf(header).unseenEffect;
      if (line != 0)
        object(codebase.nameOf(root.file) + " would lose " + codebase.describe({header, line}) +
               ", which may have an effect in another build even if nothing refers to it");
      if (!codebase.isInProject(header))
        continue;
      // <assert.h> is read again each time, with the macros that are set by then.
      for (const IncludeStep &step : includes.stepsOf(header))
        if (step.followsMacro && (step.header == "assert.h" || step.header == "cassert") &&
            codebase.textOf(header).contains("NDEBUG"))
          object(codebase.describe({header, step.line}) + " may turn `assert` on or off for " +
                 codebase.nameOf(root.file));
    }
  }

  /// A header that is now read first through another line is no longer under its wrapper's pragmas.
  void checkWrappers(FileId file) {
    for (const FileId wrapper : llvm::make_first_range(lost()))
      for (const IncludeStep &step : includes.stepsOf(wrapper))
        if (step.target == file && (step.followsPragma || step.followsCode))
          object(codebase.nameOf(file) + " would no longer be read through " +
                 codebase.describe({wrapper, step.line}) + ", which may set something up for it");
  }

  void checkNameless(FileId file, const ast::Word &code, ArrayRef<const ast::Word *> unseen,
                     FileId header, bool isVerified) {
    const NamelessTraits traits = check.matcher->traitsOf(header);
    const unsigned line = traits.unseenNameless != 0 ? traits.unseenNameless : traits.nameless;
    if (line == 0)
      return;
    const auto *word = llvm::find_if(unseen, [](const ast::Word *w) { return !w->isTested; });
    if (word != unseen.end() || traits.unseenNameless != 0 || !isVerified)
      object("in another build, the code at " +
             codebase.describe({file, (word != unseen.end() ? **word : code).line}) +
             " may use the operator, specialisation or namespace of " +
             codebase.describe({header, line}) + IncludeItThere);
  }

  /// A header that cannot be read may declare any name, and a generated one may set any option.
  void checkUnknownNames(FileId file, ArrayRef<const ast::Word *> unseen, FileId header) {
    const bool isUnknown = codebase.isInProject(header) ? codebase.hasUnknownContent(header)
                                                        : !check.facts.wasRead(header);
    if (!isUnknown && !codebase.mayHoldOptions(header))
      return;
    const std::string name = codebase.nameOf(header);
    const bool isStandard = name.starts_with('<') && !StringRef(name).contains('.');
    for (const ast::Word *word : unseen) {
      // Most macros that a project tests are its own options, and no library's.
      const bool mayBeSet =
          codebase.mayHoldOptions(header) || name.starts_with("<config") ||
          (file == root.file && !isStandard && !check.matcher->isProjectMacro(word->name));
      const bool fits = word->isTested ? mayBeSet && !word->name.starts_with("_")
                                       : isUnknown && !word->isKeyword && !word->isMember &&
                                             (word->isQualified || !isStandard) &&
                                             !matchesOf(file).ownNames.contains(word->name);
      if (fits && !isDeclaredSurely(word->name, /*isMember=*/false))
        return object(codebase.describe({file, word->line}) + " names " + inQuotes(word->name) +
                      ", which " + name + " may declare in another build" + IncludeItThere);
    }
  }

  static constexpr StringRef InUnseenText = "in text that another build may compile";
  static constexpr const char *IncludeItThere = ", so include that there first";

  BuildCheck &check;
  const Codebase &codebase;
  EditedIncludes &includes;
  const CheckedFile root;
  /// The files that have been read by now: in every build that gets here, in the parse, and in any.
  FileIds sureFiles;
  SparseSet readByParse, visible;
  llvm::DenseMap<FileId, unsigned> visits;
  /// Whether a file is in the middle of an `#include`, and has had anything but includes before it.
  enum class Includer : uint8_t { None, BeforeItsCode, HalfRead };
  llvm::DenseMap<FileId, Includer> includers;
  std::vector<Loss> losses;
  std::optional<LostHeaders> lostNow;
  std::string objection;
};

} // namespace

std::vector<Objection> checkOtherBuilds(ArrayRef<CheckedFile> files, const Edits &before,
                                        const Edits &after, const ParseFacts &facts,
                                        const Codebase &codebase) {
  BuildCheck check{after, facts, codebase, {before, after, facts, codebase}};
  for (const auto &[file, edit] : after)
    if (valueAt(before, file).removedLines != edit.removedLines)
      check.includers |= codebase.includersOf(file);
  FileIds visible;
  for (const CheckedFile root : files) {
    LossWalker(check, root).run();
    check.includes.search(
        root.file, [&](FileId file) { return codebase.isInProject(file) && visible.insert(file); },
        [](const IncludeStep &) { return true; });
  }
  if (!check.everLost.empty())
    check.matcher.emplace(codebase, facts, check.everLost.getArrayRef(), visible.getArrayRef());

  std::vector<Objection> objections;
  for (const CheckedFile root : files) {
    std::string reason = LossWalker(check, root).run();
    // One matcher for all files is quick, but it may follow a name through text that this file
    // never reads. So each objection is confirmed with a matcher for its file alone.
    if (!reason.empty() && files.size() > 1)
      llvm::append_range(objections, checkOtherBuilds(root, before, after, facts, codebase));
    else if (!reason.empty())
      objections.push_back({root.file, std::move(reason)});
  }
  return objections;
}

} // namespace layerlint
