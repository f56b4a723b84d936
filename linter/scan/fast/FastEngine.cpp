// The fast engine finds the files that a command includes without preprocessing any code.
//
// The full preprocessor spends nearly all its time on tokens that cannot affect an `#include`, and
// spends it again for each command. This engine compiles each file's directives once, into a
// `DirectiveProgram`. For each command it runs those programs against a table of integers:
//
//   #define N text   macros[N] = the id of the text. Nothing is parsed.
//   #ifdef N         macros[N] != Undefined.
//   #if text         reuse a `CachedResult` whose macros are unchanged; else ask Clang.
//   #include name    ask Clang's header search, once for each name and search path.
//
// So it holds no copy of Clang's rules for macros, expressions or search order. It decides only
// whether a file is entered and where a search starts, and each such place names the function of
// Clang that it mirrors.
//
// Code can affect the directives in a few ways: `_Pragma("once")` in a macro, `__COUNTER__` or
// `__LINE__` in a condition, an `#include` among a macro's arguments. The engine follows none of
// them. When it meets one, or anything that Clang would report as an error, the command falls back
// to the reference engine. A fallback costs time, and never changes the result.
//
// For example, a header and its program:
//
//   #ifndef NET_H               0  If NotDefined NET_H, else go to 5
//   #define NET_H               1  Define NET_H
//   #if LEVEL > 1               2  If Expression "#if LEVEL > 1", else go to 4
//   #include "tls.h"            3  Include "tls.h"
//   #endif                      4  EndIf
//   int connect(Socket &);
//   #endif                      5  EndIf
//
// The first command to reach instruction 2 asks Clang, which says "true, and I read LEVEL as
// definition 17". Every later command in which LEVEL is definition 17 reuses that result, at the
// cost of one comparison.
//
// The parts, in the order that a file passes through them:
//
//   directives/DirectiveScanner.h   finds the directives in the text
//   DirectiveProgram.h              compiles them to instructions
//   this file                       runs the instructions, and reports to record/UnitRecorder.h
//   ConditionEvaluator.h            evaluates the conditions that have no cached result yet
//   clang/HeaderFinder.h            resolves the header names
//   DirectiveCache.h                holds the programs and results for all threads

#include "scan/fast/FastEngine.h"

#include "scan/fast/ConditionEvaluator.h"
#include "support/FileTypes.h"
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

    // As in Clang, the predefined macros and the command line's -D and -include options act as
    // files that are included at the top of the source.
    const Frame source = enterFile(
        {.file = unit->source, .folder = tree.find(SourceTree::Root, folderOf(unit->path))},
        /*includer=*/nullptr);
    const Frame start{.folder = SourceTree::Root, .includer = &source, .depth = 1};
    const bool succeeded =
        runProgram(evaluator->builtins(), start) && runProgram(evaluator->predefines(), start) &&
        runProgram(directiveCache.programOfText(unit->compileOptions->predefines), start) &&
        runProgram(*files[source.file].program, source);
    return succeeded ? std::nullopt : fallbackReason;
  }

private:
  /// A file on the include stack.
  struct Frame {
    /// `NoId` for the predefined macros and the command line, which are in no file.
    NodeId file = NoId;
    NodeId folder = NoId;
    uint32_t searchIndex = NoId;
    const Frame *includer = nullptr;
    unsigned depth = 0;
    bool inProject = false;
  };

  /// This thread's own data on a file, which it can use without locking the directive cache.
  struct FileState {
    const DirectiveProgram *program = nullptr;
    MacroId guard = NoId;
    NameId name = NoId;
    bool inProject = false;
    /// The numbers of the last unit that entered the file, and of the last that met its `#pragma
    /// once`.
    uint32_t enteredIn = 0, onceIn = 0;
    /// The folder through which the current unit first entered the file. Clang goes on looking
    /// there for the file's quoted includes, even if a symlink later leads to it from elsewhere.
    NodeId firstFolder = NoId;
  };

  ConditionEvaluator &evaluatorFor(const Toolchain &toolchain) {
    // Commands come sorted by toolchain, so only a few evaluators are needed at a time.
    constexpr size_t MostEvaluators = 16;
    if (evaluators.size() == MostEvaluators && !evaluators.contains(toolchain.id))
      evaluators.clear();
    std::unique_ptr<ConditionEvaluator> &known = evaluators[toolchain.id];
    if (!known)
      known = ConditionEvaluator::create(directiveCache, toolchain);
    return *known;
  }

  /// Hands the unit to the reference engine. Returns false, so that callers can `return
  /// fallBack(...)`.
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

  /// Runs a file's program. Returns false if the unit has to fall back to the reference engine.
  bool runProgram(const DirectiveProgram &program, const Frame &frame) {
    if (!program.fallbackReason.empty())
      return fallBack(program.fallbackReason, frame);
    if (!isLexedAsScanned(program.features))
      return fallBack("the language mode changes how literals or trigraphs are read", frame);
    macros.reserve(program.macroLimit);

    const Instruction *const instructions = program.instructions.data();
    for (const Instruction *instruction = instructions;; ++instruction) {
      switch (instruction->opcode) {
      case Opcode::Define:
        // Headers often have many definitions in a row, which are quicker to handle without the
        // switch.
        for (;; ++instruction) {
          if (macros.hasPins() && changesPinnedMacro(*instruction))
            return fallBackOnPin(instruction->operand, frame);
          macros.set(instruction->operand, instruction->detail);
          if (instruction[1].opcode != Opcode::Define)
            break;
        }
        break;
      case Opcode::If:
        // Jump from branch to branch until one is true. `#else` and `#endif` always are, so the
        // loop ends.
        while (!isTrue(*instruction, frame))
          instruction = instructions + instruction->detail;
        break;
      case Opcode::NextBranch:
        // Running into an `#elif` or `#else` means that the branch before it was taken, so skip to
        // the `#endif`.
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
      // Like Preprocessor::HandlePragmaOnce, ignore `#pragma once` in the main file unless that is
      // a header.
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
      // Falling back on every such macro would be slow: each header of libc++ pushes and pops `min`
      // and `max` through one.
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

  bool isTrue(const Instruction &instruction, const Frame &frame) {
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
          last != nullptr && stillApplies(*last, frame))
        return last->value;
    return searchResults(condition, frame);
  }

  LLVM_ATTRIBUTE_NOINLINE uint32_t searchResults(ConditionId condition, const Frame &frame) {
    // A macro that has a different value in every command makes the list of results long, and the
    // older ones never match again. So only the newest are tried.
    constexpr unsigned MostTried = 256;
    if (condition >= lastResults.size())
      lastResults.resize(condition + 1);
    const CachedResult *result = directiveCache.newestResult(condition);
    for (unsigned tried = 0; result != nullptr && tried < MostTried; ++tried) {
      if (stillApplies(*result, frame)) {
        lastResults[condition] = result;
        return result->value;
      }
      result = result->older;
    }
    return askClang(condition, frame);
  }

  bool stillApplies(const CachedResult &result, const Frame &frame) {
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
    Evaluation evaluation =
        evaluator->evaluateCondition(condition, macros, [&](NameId header, bool isNext) {
          return hasHeader(header, isNext, frame);
        });
    const uint32_t value = evaluation.result.value;
    if (!evaluation.fallbackReason.empty())
      fallBack(evaluation.fallbackReason, frame);
    else if (!evaluation.isError)
      directiveCache.addResult(condition, std::move(evaluation.result));
    else if (unit->kind == UnitKind::Command && frame.inProject)
      fallBack("Clang rejects a directive", frame); // Only the reference engine has its message.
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

    // Mirrors HeaderSearch::ShouldEnterIncludeFile. Skipping a file whose include guard is defined
    // only saves time, since running it again would do nothing.
    if (state.enteredIn == unitNumber &&
        (state.onceIn == unitNumber || macros[state.guard] != Undefined))
      return true;
    const Frame next = enterFile(found, &frame);

    // Clang stops including at a depth of 200, and only the reference engine can follow what it
    // does then.
    constexpr unsigned SafeDepth = 190;
    if (next.depth > SafeDepth || ++entries > limits::FilesEnteredPerCommand / 2)
      return fallBack("includes nest too deeply", frame);
    return runProgram(*state.program, next);
  }

  bool reportMissing(NameId header, const Frame &frame) {
    if (frame.file == NoId && unit->kind == UnitKind::Command)
      recorder->report({.kind = UnitDiagnostic::Kind::MissingForcedInclude,
                        .text = tree.names()[header].drop_front().str()});
    // A header of an Apple framework may include that framework's sub-frameworks, which are on no
    // search path.
    if (frame.file != NoId && StringRef(tree[frame.file].path).contains(".framework/"))
      return fallBack("a header may be in a sub-framework", frame);
    return true;
  }

  /// The returned reference is invalidated by the next call for another file.
  FileState &stateOf(NodeId file) {
    return file < files.size() && files[file].program != nullptr ? files[file] : loadState(file);
  }

  LLVM_ATTRIBUTE_NOINLINE FileState &loadState(NodeId file) {
    if (file >= files.size())
      files.resize(tree.size());
    const DirectiveProgram &program = directiveCache.programOf(file);
    return files[file] = {&program, program.guard, tree[file].name, tree.summary(file).inProject};
  }

  /// Records that the unit enters a file, and returns the file's frame for the include stack.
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
  /// For each condition, the cached result that applied last time. It nearly always applies again.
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
