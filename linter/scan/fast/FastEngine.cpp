// The fast engine: which files does a command include, without preprocessing any code?
//
// The full preprocessor spends nearly all its time on tokens that cannot affect an `#include`, and
// spends it again for each command. This engine reads each file once, into a `Program` of its
// directives, and replays programs against a table of integers:
//
//   #define N text   macros[N] = the id of the text. Nothing is parsed.
//   #ifdef N         macros[N] != Undefined.
//   #if text         look for an earlier `Answer` whose macro reads still hold; else ask Clang.
//   #include name    ask Clang's header search, once for each name and search path.
//
// So it holds no copy of Clang's rules for macros, expressions or search order. What it does own is
// small, and each part names the function of Clang that it mirrors: whether a file is entered, and
// where a search starts.
//
// Code can reach back into the directives in a few ways: `_Pragma("once")` in a macro,
// `__COUNTER__` or `__LINE__` in a condition, an `#include` among a macro's arguments. The engine
// follows none of them. It notices them, as it does anything that Clang would report as an error,
// and gives the command up to the reference engine. A doubt can only cost time.
//
// For example, a header and its program:
//
//   #ifndef NET_H               0  If NotDefined NET_H, else go to 5
//   #define NET_H               1  Define NET_H
//   #if LEVEL > 1               2  If question "#if LEVEL > 1", else go to 4
//   #include "tls.h"            3  Include "tls.h"
//   #endif                      4  EndIf
//   int connect(Socket &);
//   #endif                      5  EndIf
//
// The first command to reach step 2 asks Clang, which says "true, and I read LEVEL as definition
// 17". Every later command in which LEVEL is definition 17 takes that answer for one comparison.
//
// The parts, in the order that a file passes through them:
//
//   sources/Skimmer.h      text to directives, with a doubt wherever text is not enough
//   Program.h              directives to steps
//   this file              steps to entered files and taken lines, for Recorder.h
//   Oracle.h               the conditions that no answer covers yet
//   clang/HeaderFinder.h   the header names that were not resolved yet
//   Library.h              the programs and answers, shared by all threads

#include "scan/Engine.h"
#include "scan/fast/Oracle.h"
#include "support/Limits.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

class FastEngine : public Engine {
public:
  FastEngine(Library &library, HeaderFinder &finder)
      : library(library), tree(library.tree), finder(finder) {}

  std::optional<std::string> run(const Unit &nextUnit, const Toolchain &toolchain,
                                 Recorder &nextRecorder) override {
    unit = &nextUnit;
    recorder = &nextRecorder;
    toolchainId = toolchain.id;
    oracle = &oracleFor(toolchain);
    macros.clear();
    ++unitNumber;
    entries = 0;
    doubt.reset();

    // As in Clang, the predefines and the command line are included at the top of the source, and
    // a quoted name in them starts at the working folder.
    const Frame source =
        admit({.file = unit->source, .folder = tree.find(SourceTree::Root, folderOf(unit->path))},
              /*includer=*/nullptr);
    const Frame start{.folder = SourceTree::Root, .includer = &source, .depth = 1};
    const bool isSure = walk(oracle->builtins(), start) && walk(oracle->predefines(), start) &&
                        walk(library.programOfText(unit->profile->prelude), start) &&
                        walk(*files[source.file].program, source);
    return isSure ? std::nullopt : doubt;
  }

private:
  /// A file on the include stack.
  struct Frame {
    /// `NoId` for the predefines and the command line.
    NodeId file = NoId;
    NodeId folder = NoId;
    uint32_t searchIndex = NoId;
    const Frame *includer = nullptr;
    unsigned depth = 0;
    bool inProject = false;
  };

  /// What this thread knows of a file, which saves taking the library's lock.
  struct FileState {
    const Program *program = nullptr;
    MacroId guard = NoId;
    NameId name = NoId;
    bool inProject = false;
    /// The last units that entered the file, and that met its `#pragma once`.
    uint32_t enteredIn = 0, onceIn = 0;
    /// Clang keeps the name under which a command first entered the file, and with it the folder.
    NodeId firstFolder = NoId;
  };

  Oracle &oracleFor(const Toolchain &toolchain) {
    // Commands come sorted by dialect, so few oracles are needed at a time.
    constexpr size_t MostOracles = 16;
    if (oracles.size() == MostOracles && !oracles.contains(toolchain.id))
      oracles.clear();
    std::unique_ptr<Oracle> &known = oracles[toolchain.id];
    if (!known)
      known = Oracle::create(library, toolchain);
    return *known;
  }

  /// Always false, so that callers can return it.
  bool giveUp(const Twine &reason, const Frame &frame) {
    if (!doubt) {
      doubt = reason.str();
      if (frame.file != NoId)
        *doubt += ", in " +
                  tree.workspace().nameOf(tree[frame.file].path).value_or(tree[frame.file].path);
    }
    return false;
  }

  bool lexesAsSkimmed(const LexicalFeatures &used) const {
    const LexicalFeatures &fine = oracle->rules().readsAsSkimmed;
    return used.rawStrings <= fine.rawStrings && used.digitSeparators <= fine.digitSeparators &&
           used.digraphs <= fine.digraphs && used.trigraphs <= fine.trigraphs &&
           used.starredLineComments <= fine.starredLineComments;
  }

  /// Replays a program. Returns false once there is a doubt.
  bool walk(const Program &program, const Frame &frame) {
    if (!program.doubt.empty())
      return giveUp(program.doubt, frame);
    if (!lexesAsSkimmed(program.features))
      return giveUp("the language mode changes how literals or trigraphs are read", frame);
    macros.reserve(program.macroLimit);

    const Step *const steps = program.steps.data();
    for (const Step *step = steps;; ++step) {
      switch (step->operation) {
      case Operation::Define:
        // Definitions come in long runs, which are quicker without the switch.
        for (;; ++step) {
          if (macros.hasPins() && changesPinnedMacro(*step))
            return giveUpOnPin(step->operand, frame);
          macros.set(step->operand, step->detail);
          if (step[1].operation != Operation::Define)
            break;
        }
        break;
      case Operation::If:
        // `#else` and `#endif` always hold, so this ends at the branch to take, or at the end.
        while (!holds(*step, frame))
          step = steps + step->detail;
        break;
      case Operation::NextBranch:
        // Reached from above, so the branch before it was taken.
        while (step->operation != Operation::EndIf)
          step = steps + step->detail;
        break;
      case Operation::EndIf:
        break;
      case Operation::Include:
        if (!include(*step, step->operand, step->isQuoted, frame))
          return false;
        break;
      case Operation::Return:
        return !doubt;
      default:
        if (!takeRareStep(*step, frame))
          return false;
      }
    }
  }

  bool changesPinnedMacro(const Step &definition) const {
    return macros.isPinned(definition.operand) && macros[definition.operand] != definition.detail;
  }

  bool giveUpOnPin(MacroId macro, const Frame &frame) {
    return giveUp(library.macros[macro] + " changes, and another macro pushes or pops it", frame);
  }

  bool takeRareStep(const Step &step, const Frame &frame) {
    switch (step.operation) {
    case Operation::ComputedInclude: {
      const NameId header = answerTo(step.operand, frame);
      return !doubt && (header == NoId ||
                        include(step, header, tree.names()[header].starts_with("\""), frame));
    }
    case Operation::PragmaOnce:
      // Preprocessor::HandlePragmaOnce ignores it in a source that is compiled.
      if (frame.file != NoId && (frame.depth > 0 || isHeaderFile(unit->path)))
        files[frame.file].onceIn = unitNumber;
      return true;
    case Operation::PushMacro:
      macros.push(step.operand);
      return true;
    case Operation::PopMacro:
      macros.pop(step.operand);
      return true;
    case Operation::PinMacro:
      // Every header of libc++ pushes and pops `min` and `max` through a macro.
      macros.pin(step.operand);
      return !macros.hasPushedOther(step.operand) || giveUpOnPin(step.operand, frame);
    case Operation::Error:
      if (unit->kind == UnitKind::Command && frame.file != NoId)
        recorder->remark({Remark::Kind::ErrorDirective, frame.file, step.detail});
      return true;
    case Operation::DoubtIfMacro:
      return macros[step.operand] == Undefined ||
             giveUp(library.macros[step.operand] + "() wraps a pragma or an #include", frame);
    default:
      return giveUp(tree.names()[step.operand], frame);
    }
  }

  bool holds(const Step &step, const Frame &frame) {
    switch (step.test) {
    case Test::Defined:
      return macros[step.operand] != Undefined;
    case Test::NotDefined:
      return macros[step.operand] == Undefined;
    case Test::Expression:
      return answerTo(step.operand, frame) == 1;
    case Test::Always:
      return true;
    }
    llvm_unreachable("unknown test");
  }

  uint32_t answerTo(QuestionId question, const Frame &frame) {
    if (question < lastAnswers.size())
      if (const Answer *last = lastAnswers[question]; last != nullptr && stillHolds(*last, frame))
        return last->value;
    return searchAnswers(question, frame);
  }

  LLVM_ATTRIBUTE_NOINLINE uint32_t searchAnswers(QuestionId question, const Frame &frame) {
    // A macro with another value in every command makes the list long and its old end useless.
    constexpr unsigned MostTried = 256;
    if (question >= lastAnswers.size())
      lastAnswers.resize(question + 1);
    const Answer *answer = library.newestAnswer(question);
    for (unsigned tried = 0; answer != nullptr && tried < MostTried; ++tried) {
      if (stillHolds(*answer, frame)) {
        lastAnswers[question] = answer;
        return answer->value;
      }
      answer = answer->older;
    }
    return askClang(question, frame);
  }

  bool stillHolds(const Answer &answer, const Frame &frame) {
    if (answer.toolchain != toolchainId)
      return false;
    for (const Answer::MacroRead &read : answer.reads)
      if (macros[read.macro] != read.definition)
        return false;
    return answer.probes.empty() || probesAgree(answer, frame);
  }

  LLVM_ATTRIBUTE_NOINLINE bool probesAgree(const Answer &answer, const Frame &frame) {
    return llvm::all_of(answer.probes, [&](const Answer::HeaderProbe &probe) {
      return hasHeader(probe.header, probe.isNext, frame) == probe.wasFound;
    });
  }

  uint32_t askClang(QuestionId question, const Frame &frame) {
    if (doubt)
      return NoId;
    Verdict verdict = oracle->ask(question, macros, [&](NameId header, bool isNext) {
      return hasHeader(header, isNext, frame);
    });
    const uint32_t value = verdict.answer.value;
    if (!verdict.doubt.empty())
      giveUp(verdict.doubt, frame);
    else if (!verdict.isError)
      library.addAnswer(question, std::move(verdict.answer));
    else if (unit->kind == UnitKind::Command && frame.inProject)
      giveUp("Clang rejects a directive", frame); // The reference engine words the error.
    return value;
  }

  bool hasHeader(NameId header, bool isNext, const Frame &frame) {
    const Found found = lookUp(header, tree.names()[header].starts_with("\""), isNext, frame);
    recorder->seek(found.baseName);
    return found.file != NoId;
  }

  /// Mirrors Preprocessor::LookupFile and getIncludeNextStart.
  Found lookUp(NameId header, bool isQuoted, bool isNext, const Frame &frame) {
    if (isNext && frame.searchIndex != NoId)
      return finder.search(header, frame.searchIndex);
    for (const Frame *includer = &frame; isQuoted && includer != nullptr;
         includer = oracle->rules().searchesAllIncluders ? includer->includer : nullptr) {
      if (Found found = finder.beside(includer->folder, header); found.file != NoId) {
        found.searchIndex = frame.searchIndex;
        return found;
      }
    }
    return finder.search(header);
  }

  bool include(const Step &step, NameId header, bool isQuoted, const Frame &frame) {
    const Found found = lookUp(header, isQuoted, step.isIncludeNext, frame);
    if (frame.inProject)
      recorder->take(frame.file, step.detail, header, found.file);
    if (found.file == NoId) {
      recorder->seek(found.baseName);
      return reportMissing(header, frame);
    }
    const FileState &state = stateOf(found.file);
    if (state.name != found.baseName)
      recorder->seek(found.baseName);

    // Mirrors HeaderSearch::ShouldEnterIncludeFile. Entering a guarded file again would do no
    // harm; passing over it only saves time.
    if (state.enteredIn == unitNumber &&
        (state.onceIn == unitNumber || macros[state.guard] != Undefined))
      return true;
    const Frame next = admit(found, &frame);

    // Clang stops at a depth of 200, with rules of its own for what follows.
    constexpr unsigned SafeDepth = 190;
    if (next.depth > SafeDepth || ++entries > limits::FilesEnteredPerCommand / 2)
      return giveUp("includes nest too deeply", frame);
    return walk(*state.program, next);
  }

  bool reportMissing(NameId header, const Frame &frame) {
    if (frame.file == NoId && unit->kind == UnitKind::Command)
      recorder->remark({.kind = Remark::Kind::MissingForcedInclude,
                        .text = tree.names()[header].drop_front().str()});
    // A header of a framework may name its own sub-frameworks, which no search path holds.
    if (frame.file != NoId && StringRef(tree[frame.file].path).contains(".framework/"))
      return giveUp("a header may be in a sub-framework", frame);
    return true;
  }

  /// The reference lasts until the next call for another file.
  FileState &stateOf(NodeId file) {
    return file < files.size() && files[file].program != nullptr ? files[file] : learnFile(file);
  }

  LLVM_ATTRIBUTE_NOINLINE FileState &learnFile(NodeId file) {
    if (file >= files.size())
      files.resize(tree.size());
    const Program &program = library.programOf(file);
    return files[file] = {&program, program.guard, tree[file].name, tree.facts(file).inProject};
  }

  /// Records that a file is entered.
  Frame admit(const Found &found, const Frame *includer) {
    FileState &state = stateOf(found.file);
    if (std::exchange(state.enteredIn, unitNumber) != unitNumber) {
      recorder->enter(found.file);
      state.firstFolder = found.folder;
    }
    return {found.file,
            state.firstFolder,
            found.searchIndex,
            includer,
            includer != nullptr ? includer->depth + 1 : 0,
            state.inProject};
  }

  Library &library;
  SourceTree &tree;
  HeaderFinder &finder;
  std::map<uint32_t, std::unique_ptr<Oracle>> oracles;
  std::vector<FileState> files;
  /// For each question, the answer that held last time. It nearly always holds again.
  std::vector<const Answer *> lastAnswers;

  const Unit *unit = nullptr;
  Recorder *recorder = nullptr;
  Oracle *oracle = nullptr;
  uint32_t toolchainId = 0;
  MacroTable macros;
  uint32_t unitNumber = 0;
  size_t entries = 0;
  std::optional<std::string> doubt;
};

} // namespace

std::unique_ptr<Engine> makeFastEngine(Library &library, HeaderFinder &finder) {
  return std::make_unique<FastEngine>(library, finder);
}

} // namespace layerlint
