// The fast engine: which files does a command include, without preprocessing any code?
//
// The full preprocessor spends nearly all its time on tokens that cannot affect an `#include`, and
// spends it again for each command. This engine reads each file once, into a `DirectiveProgram` of
// its directives, and replays programs against a table of integers:
//
//   #define N text   macros[N] = the id of the text. Nothing is parsed.
//   #ifdef N         macros[N] != Undefined.
//   #if text         look for an earlier `CachedResult` whose macro reads still hold; else ask
//   Clang. #include name    ask Clang's header search, once for each name and search path.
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
//   this file              steps to entered files and taken lines, for UnitRecorder.h
//   Oracle.h               the conditions that no answer covers yet
//   clang/HeaderFinder.h   the header names that were not resolved yet
//   Library.h              the programs and answers, shared by all threads

#include "scan/fast/FastEngine.h"

#include "scan/fast/ConditionEvaluator.h"
#include "support/Limits.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

class FastEngine : public Engine {
public:
  FastEngine(DirectiveCache &directiveCache, HeaderFinder &finder)
      : directiveCache(directiveCache), tree(directiveCache.tree), finder(finder) {}

  std::optional<std::string> run(const ScanUnit &nextUnit, const Toolchain &toolchain,
                                 UnitRecorder &nextRecorder) override {
    unit = &nextUnit;
    recorder = &nextRecorder;
    toolchainId = toolchain.id;
    evaluator = &evaluatorFor(toolchain);
    macros.clear();
    ++unitNumber;
    entries = 0;
    fallbackReason.reset();

    // As in Clang, the predefines and the command line are included at the top of the source, and
    // a quoted name in them starts at the working folder.
    const Frame source = enterFile(
        {.file = unit->source, .folder = tree.find(SourceTree::Root, folderOf(unit->path))},
        /*includer=*/nullptr);
    const Frame start{.folder = SourceTree::Root, .includer = &source, .depth = 1};
    const bool isSure = walk(evaluator->builtins(), start) &&
                        walk(evaluator->predefines(), start) &&
                        walk(directiveCache.programOfText(unit->profile->predefines), start) &&
                        walk(*files[source.file].program, source);
    return isSure ? std::nullopt : fallbackReason;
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
    const DirectiveProgram *program = nullptr;
    MacroId guard = NoId;
    NameId name = NoId;
    bool inProject = false;
    /// The last units that entered the file, and that met its `#pragma once`.
    uint32_t enteredIn = 0, onceIn = 0;
    /// Clang keeps the name under which a command first entered the file, and with it the folder.
    NodeId firstFolder = NoId;
  };

  ConditionEvaluator &evaluatorFor(const Toolchain &toolchain) {
    // Commands come sorted by dialect, so few oracles are needed at a time.
    constexpr size_t MostEvaluators = 16;
    if (evaluators.size() == MostEvaluators && !evaluators.contains(toolchain.id))
      evaluators.clear();
    std::unique_ptr<ConditionEvaluator> &known = evaluators[toolchain.id];
    if (!known)
      known = ConditionEvaluator::create(directiveCache, toolchain);
    return *known;
  }

  /// Always false, so that callers can return it.
  bool fallBack(const Twine &reason, const Frame &frame) {
    if (!fallbackReason) {
      fallbackReason = reason.str();
      if (frame.file != NoId)
        *fallbackReason +=
            ", in " +
            tree.workspace().nameOf(tree[frame.file].path).value_or(tree[frame.file].path);
    }
    return false;
  }

  bool isLexedAsScanned(const LexicalFeatures &used) const {
    const LexicalFeatures &fine = evaluator->rules().supportedFeatures;
    return used.rawStrings <= fine.rawStrings && used.digitSeparators <= fine.digitSeparators &&
           used.digraphs <= fine.digraphs && used.trigraphs <= fine.trigraphs &&
           used.starredLineComments <= fine.starredLineComments;
  }

  /// Replays a program. Returns false once there is a doubt.
  bool walk(const DirectiveProgram &program, const Frame &frame) {
    if (!program.fallbackReason.empty())
      return fallBack(program.fallbackReason, frame);
    if (!isLexedAsScanned(program.features))
      return fallBack("the language mode changes how literals or trigraphs are read", frame);
    macros.reserve(program.macroLimit);

    const Instruction *const instructions = program.instructions.data();
    for (const Instruction *instruction = instructions;; ++instruction) {
      switch (instruction->opcode) {
      case Opcode::Define:
        // Definitions come in long runs, which are quicker without the switch.
        for (;; ++instruction) {
          if (macros.hasPins() && changesPinnedMacro(*instruction))
            return fallBackOnPin(instruction->operand, frame);
          macros.set(instruction->operand, instruction->detail);
          if (instruction[1].opcode != Opcode::Define)
            break;
        }
        break;
      case Opcode::If:
        // `#else` and `#endif` always hold, so this ends at the branch to take, or at the end.
        while (!holds(*instruction, frame))
          instruction = instructions + instruction->detail;
        break;
      case Opcode::NextBranch:
        // Reached from above, so the branch before it was taken.
        while (instruction->opcode != Opcode::EndIf)
          instruction = instructions + instruction->detail;
        break;
      case Opcode::EndIf:
        break;
      case Opcode::Include:
        if (!include(*instruction, instruction->operand, instruction->isQuoted, frame))
          return false;
        break;
      case Opcode::Return:
        return !fallbackReason;
      default:
        if (!runRareInstruction(*instruction, frame))
          return false;
      }
    }
  }

  bool changesPinnedMacro(const Instruction &definition) const {
    return macros.isPinned(definition.operand) && macros[definition.operand] != definition.detail;
  }

  bool fallBackOnPin(MacroId macro, const Frame &frame) {
    return fallBack(directiveCache.macros[macro] + " changes, and another macro pushes or pops it",
                    frame);
  }

  bool runRareInstruction(const Instruction &instruction, const Frame &frame) {
    switch (instruction.opcode) {
    case Opcode::ComputedInclude: {
      const NameId header = evaluate(instruction.operand, frame);
      return !fallbackReason &&
             (header == NoId ||
              include(instruction, header, tree.names()[header].starts_with("\""), frame));
    }
    case Opcode::PragmaOnce:
      // Preprocessor::HandlePragmaOnce ignores it in a source that is compiled.
      if (frame.file != NoId && (frame.depth > 0 || isHeaderFile(unit->path)))
        files[frame.file].onceIn = unitNumber;
      return true;
    case Opcode::PushMacro:
      macros.push(instruction.operand);
      return true;
    case Opcode::PopMacro:
      macros.pop(instruction.operand);
      return true;
    case Opcode::PinMacro:
      // Every header of libc++ pushes and pops `min` and `max` through a macro.
      macros.pin(instruction.operand);
      return !macros.hasPushedOther(instruction.operand) ||
             fallBackOnPin(instruction.operand, frame);
    case Opcode::Error:
      if (unit->kind == UnitKind::Command && frame.file != NoId)
        recorder->report({UnitDiagnostic::Kind::ErrorDirective, frame.file, instruction.detail});
      return true;
    case Opcode::FallBackIfMacro:
      return macros[instruction.operand] == Undefined ||
             fallBack(directiveCache.macros[instruction.operand] +
                          "() wraps a pragma or an #include",
                      frame);
    default:
      return fallBack(tree.names()[instruction.operand], frame);
    }
  }

  bool holds(const Instruction &instruction, const Frame &frame) {
    switch (instruction.test) {
    case BranchTest::Defined:
      return macros[instruction.operand] != Undefined;
    case BranchTest::NotDefined:
      return macros[instruction.operand] == Undefined;
    case BranchTest::Expression:
      return evaluate(instruction.operand, frame) == 1;
    case BranchTest::Always:
      return true;
    }
    llvm_unreachable("unknown test");
  }

  uint32_t evaluate(ConditionId condition, const Frame &frame) {
    if (condition < lastResults.size())
      if (const CachedResult *last = lastResults[condition];
          last != nullptr && stillHolds(*last, frame))
        return last->value;
    return searchResults(condition, frame);
  }

  LLVM_ATTRIBUTE_NOINLINE uint32_t searchResults(ConditionId condition, const Frame &frame) {
    // A macro with another value in every command makes the list long and its old end useless.
    constexpr unsigned MostTried = 256;
    if (condition >= lastResults.size())
      lastResults.resize(condition + 1);
    const CachedResult *result = directiveCache.newestResult(condition);
    for (unsigned tried = 0; result != nullptr && tried < MostTried; ++tried) {
      if (stillHolds(*result, frame)) {
        lastResults[condition] = result;
        return result->value;
      }
      result = result->older;
    }
    return askClang(condition, frame);
  }

  bool stillHolds(const CachedResult &result, const Frame &frame) {
    if (result.toolchain != toolchainId)
      return false;
    for (const CachedResult::MacroRead &read : result.reads)
      if (macros[read.macro] != read.definition)
        return false;
    return result.probes.empty() || probesAgree(result, frame);
  }

  LLVM_ATTRIBUTE_NOINLINE bool probesAgree(const CachedResult &result, const Frame &frame) {
    return llvm::all_of(result.probes, [&](const CachedResult::HeaderProbe &probe) {
      return hasHeader(probe.header, probe.isNext, frame) == probe.wasFound;
    });
  }

  uint32_t askClang(ConditionId condition, const Frame &frame) {
    if (fallbackReason)
      return NoId;
    Evaluation evaluation = evaluator->ask(condition, macros, [&](NameId header, bool isNext) {
      return hasHeader(header, isNext, frame);
    });
    const uint32_t value = evaluation.result.value;
    if (!evaluation.fallbackReason.empty())
      fallBack(evaluation.fallbackReason, frame);
    else if (!evaluation.isError)
      directiveCache.addResult(condition, std::move(evaluation.result));
    else if (unit->kind == UnitKind::Command && frame.inProject)
      fallBack("Clang rejects a directive", frame); // The reference engine words the error.
    return value;
  }

  bool hasHeader(NameId header, bool isNext, const Frame &frame) {
    const FoundHeader found = lookUp(header, tree.names()[header].starts_with("\""), isNext, frame);
    recorder->noteLookup(found.baseName);
    return found.file != NoId;
  }

  /// Mirrors Preprocessor::LookupFile and getIncludeNextStart.
  FoundHeader lookUp(NameId header, bool isQuoted, bool isNext, const Frame &frame) {
    if (isNext && frame.searchIndex != NoId)
      return finder.search(header, frame.searchIndex);
    for (const Frame *includer = &frame; isQuoted && includer != nullptr;
         includer = evaluator->rules().searchesAllIncluders ? includer->includer : nullptr) {
      if (FoundHeader found = finder.beside(includer->folder, header); found.file != NoId) {
        found.searchIndex = frame.searchIndex;
        return found;
      }
    }
    return finder.search(header);
  }

  bool include(const Instruction &instruction, NameId header, bool isQuoted, const Frame &frame) {
    const FoundHeader found = lookUp(header, isQuoted, instruction.isIncludeNext, frame);
    if (frame.inProject)
      recorder->take(frame.file, instruction.detail, header, found.file);
    if (found.file == NoId) {
      recorder->noteLookup(found.baseName);
      return reportMissing(header, frame);
    }
    const FileState &state = stateOf(found.file);
    if (state.name != found.baseName)
      recorder->noteLookup(found.baseName);

    // Mirrors HeaderSearch::ShouldEnterIncludeFile. Entering a guarded file again would do no
    // harm; passing over it only saves time.
    if (state.enteredIn == unitNumber &&
        (state.onceIn == unitNumber || macros[state.guard] != Undefined))
      return true;
    const Frame next = enterFile(found, &frame);

    // Clang stops at a depth of 200, with rules of its own for what follows.
    constexpr unsigned SafeDepth = 190;
    if (next.depth > SafeDepth || ++entries > limits::FilesEnteredPerCommand / 2)
      return fallBack("includes nest too deeply", frame);
    return walk(*state.program, next);
  }

  bool reportMissing(NameId header, const Frame &frame) {
    if (frame.file == NoId && unit->kind == UnitKind::Command)
      recorder->report({.kind = UnitDiagnostic::Kind::MissingForcedInclude,
                        .text = tree.names()[header].drop_front().str()});
    // A header of a framework may name its own sub-frameworks, which no search path holds.
    if (frame.file != NoId && StringRef(tree[frame.file].path).contains(".framework/"))
      return fallBack("a header may be in a sub-framework", frame);
    return true;
  }

  /// The reference lasts until the next call for another file.
  FileState &stateOf(NodeId file) {
    return file < files.size() && files[file].program != nullptr ? files[file] : learnFile(file);
  }

  LLVM_ATTRIBUTE_NOINLINE FileState &learnFile(NodeId file) {
    if (file >= files.size())
      files.resize(tree.size());
    const DirectiveProgram &program = directiveCache.programOf(file);
    return files[file] = {&program, program.guard, tree[file].name, tree.summary(file).inProject};
  }

  /// Records that a file is entered.
  Frame enterFile(const FoundHeader &found, const Frame *includer) {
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

  DirectiveCache &directiveCache;
  SourceTree &tree;
  HeaderFinder &finder;
  std::map<uint32_t, std::unique_ptr<ConditionEvaluator>> evaluators;
  std::vector<FileState> files;
  /// For each question, the answer that held last time. It nearly always holds again.
  std::vector<const CachedResult *> lastResults;

  const ScanUnit *unit = nullptr;
  UnitRecorder *recorder = nullptr;
  ConditionEvaluator *evaluator = nullptr;
  uint32_t toolchainId = 0;
  MacroTable macros;
  uint32_t unitNumber = 0;
  size_t entries = 0;
  std::optional<std::string> fallbackReason;
};

} // namespace

std::unique_ptr<Engine> makeFastEngine(DirectiveCache &directiveCache, HeaderFinder &finder) {
  return std::make_unique<FastEngine>(directiveCache, finder);
}

} // namespace layerlint
