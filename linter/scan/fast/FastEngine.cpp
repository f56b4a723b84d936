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
// them. When it meets one, or an error whose message has to be shown, the command falls back to the
// reference engine. A fallback costs time, and never changes the result.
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
//   HeaderEffects.h                 lets a command reuse what a system header did in an earlier one
//   clang/HeaderFinder.h            resolves the header names
//   DirectiveCache.h                holds the programs and results for all threads

#include "scan/fast/FastEngine.h"

#include "scan/fast/ConditionEvaluator.h"
#include "scan/fast/HeaderEffects.h"
#include "support/FileTypes.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Hashing.h>

#include <map>

namespace layerlint {
namespace {

/// Clang stops including at a depth of 200, and only the reference engine can follow what it does
/// then.
constexpr unsigned SafeDepth = 190;

uint64_t hashOf(NodeId file, NodeId folder) {
  return llvm::hash_value(uint64_t{file} << 32 | folder);
}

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
    outsideState = llvm::hash_combine(toolchain.id, unit->compileOptions->searchHash);
    parentheses = argumentParentheses = 0;
    mayLackMacros = false;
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
        runFileProgram(source);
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

  /// This thread's own data on a file, which it can use without locking the directive cache. It
  /// repeats parts of the file's program, so that entering the file waits for memory less often.
  struct alignas(32) FileState {
    const Instruction *instructions = nullptr;
    MacroId guard = NoId;
    NameId name = NoId;
    LexicalFeatures features;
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

  bool runProgram(const DirectiveProgram &program, const Frame &frame) {
    macros.reserve(program.macroLimit);
    return runInstructions(program.instructions.data(), program.features, frame);
  }

  bool runFileProgram(const Frame &frame) {
    return runInstructions(files[frame.file].instructions, files[frame.file].features, frame);
  }

  /// Returns false if the unit has to fall back to the reference engine.
  bool runInstructions(const Instruction *instructions, LexicalFeatures features,
                       const Frame &frame) {
    if (!isLexedAsScanned(features))
      return fallBack("the language mode changes how literals or trigraphs are read", frame);
    if (frame.inProject)
      prefetchFirstIncludes(instructions);
    for (const Instruction *instruction = instructions;; ++instruction) {
      switch (instruction->opcode) {
      case Opcode::Define:
        // Headers often have many definitions in a row, which are quicker to handle without the
        // switch.
        for (;; ++instruction) {
          if (macros.hasPins() && changesPinnedMacro(*instruction))
            return fallBackOnPin(instruction->operand, frame);
          macros.set(instruction->operand, instruction->detail);
          effects.noteWrite(instruction->operand);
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

  /// In a large project, most of the time would go on waiting for one header's data after another.
  void prefetchFirstIncludes(const Instruction *instruction) const {
    constexpr unsigned MostInstructions = 16;
    for (unsigned left = MostInstructions; left > 0 && instruction->opcode != Opcode::Return;
         --left, ++instruction)
      if (instruction->opcode == Opcode::Include)
        finder.prefetch(instruction->operand);
  }

  /// A macro's definition. Every read goes through here, so that recorded effects depend on it.
  DefinitionId read(MacroId macro) {
    effects.noteRead(macro, macros[macro]);
    return macros[macro];
  }

  bool changesPinnedMacro(const Instruction &definition) {
    return macros.isPinned(definition.operand) && read(definition.operand) != definition.detail;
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
    case Opcode::DefineStaticAssert:
      if (evaluator->rules().definesStaticAssert && read(instruction.operand) == Undefined) {
        macros.set(instruction.operand, instruction.detail);
        effects.noteWrite(instruction.operand);
      }
      return true;
    case Opcode::CxxImport:
      if (frame.inProject && recorder->takeImport(frame.file, instruction.detail))
        mayLackMacros = true;
      return true;
    case Opcode::OpenParenthesis:
      ++parentheses;
      if (argumentParentheses > 0 || read(instruction.operand) != Undefined)
        ++argumentParentheses;
      return true;
    case Opcode::CloseParenthesis:
      argumentParentheses -= argumentParentheses > 0 ? 1 : 0;
      return parentheses-- > 0 || fallBack("a macro may have opened a parenthesis", frame);
    case Opcode::MayRunPragma:
      return !mayExpandToPragma(directiveCache.definitions[instruction.operand]) ||
             fallBack("code may run a pragma that affects includes", frame);
    case Opcode::Error:
      effects.abandon();
      if (unit->kind == UnitKind::Command && frame.file != NoId)
        recorder->report({UnitDiagnostic::Kind::ErrorDirective, frame.file, instruction.detail});
      return true;
    case Opcode::FallBack:
      return fallBack(tree.names()[instruction.operand], frame);
    default:
      return runPragma(instruction, frame);
    }
  }

  bool runPragma(const Instruction &instruction, const Frame &frame) {
    if (argumentParentheses > 0)
      return fallBack("a pragma stands among a macro's arguments", frame);
    if (instruction.opcode == Opcode::PragmaOnce) {
      // Like Preprocessor::HandlePragmaOnce, ignore `#pragma once` in the main file unless that is
      // a header.
      if (frame.file != NoId && (frame.depth > 0 || isHeaderFile(unit->path)))
        markOnce(frame.file);
      return true;
    }
    effects.abandon();
    const MacroId macro = instruction.operand;
    if (instruction.opcode == Opcode::PushMacro) {
      macros.push(macro);
    } else if (instruction.opcode == Opcode::PopMacro) {
      macros.pop(macro);
    } else if (macros.pin(macro)) {
      // Falling back on every pinned macro would be slow: each header of libc++ pushes and pops
      // `min` and `max` through another macro.
      outsideState ^= llvm::hash_combine(Opcode::PinMacro, macro);
    }
    return instruction.opcode != Opcode::PinMacro || !macros.hasPushedOther(macro) ||
           fallBackOnPin(macro, frame);
  }

  /// Whether `code` names `_Pragma` or `__pragma`, directly or through the definitions of macros.
  bool mayExpandToPragma(StringRef code) {
    SmallVector<StringRef> pending{code};
    llvm::DenseSet<MacroId> seen;
    bool isFound = false;
    while (!pending.empty() && !isFound) {
      forEachIdentifier(pending.pop_back_val(), [&](StringRef name) {
        const MacroId macro = directiveCache.macros.intern(name);
        if (!seen.insert(macro).second || read(macro) == Undefined)
          return;
        isFound = isFound || name == "_Pragma" || name == "__pragma";
        pending.push_back(directiveCache.definitions[macros[macro]]);
      });
    }
    return isFound;
  }

  bool isTrue(const Instruction &instruction, const Frame &frame) {
    switch (instruction.test) {
    case BranchTest::Defined:
      return read(instruction.operand) != Undefined;
    case BranchTest::NotDefined:
      return read(instruction.operand) == Undefined;
    case BranchTest::Expression:
      return evaluate(instruction.operand, frame) == 1;
    case BranchTest::Always:
      return true;
    }
    llvm_unreachable("unknown test");
  }

  /// The value of a condition or computed include, or `NoId` if the unit falls back.
  uint32_t evaluate(ConditionId condition, const Frame &frame) {
    const CachedResult *result = condition < lastResults.size() ? lastResults[condition] : nullptr;
    if (result == nullptr || !stillApplies(*result, frame))
      result = searchResults(condition, frame);
    if (result == nullptr)
      return NoId;
    if (effects.recording() != nullptr)
      for (const MacroValue &value : result->reads)
        effects.noteRead(value.macro, value.definition);
    // Only the reference engine has the error's message. It shows none for an error outside the
    // project, in an unbuilt file, or in a condition whose macros may be in a missing header.
    if (result->isError && unit->kind == UnitKind::Command && frame.inProject && !mayLackMacros)
      fallBack("Clang rejects a directive", frame);
    return result->value;
  }

  LLVM_ATTRIBUTE_NOINLINE const CachedResult *searchResults(ConditionId condition,
                                                            const Frame &frame) {
    // A macro that has a different value in every command makes the list of results long, and the
    // older ones never match again. So only the newest are tried.
    constexpr unsigned MostTried = 256;
    if (condition >= lastResults.size())
      lastResults.resize(condition + 1);
    const CachedResult *result = directiveCache.newestResult(condition);
    for (unsigned tried = 0; result != nullptr && tried < MostTried; ++tried) {
      if (stillApplies(*result, frame))
        return lastResults[condition] = result;
      result = result->older;
    }
    return lastResults[condition] = askClang(condition, frame);
  }

  bool stillApplies(const CachedResult &result, const Frame &frame) {
    return result.toolchain == toolchainId && macros.matches(result.reads) &&
           (result.probes.empty() || probesAgree(result, frame));
  }

  LLVM_ATTRIBUTE_NOINLINE bool probesAgree(const CachedResult &result, const Frame &frame) {
    return llvm::all_of(result.probes, [&](const CachedResult::HeaderProbe &probe) {
      return hasHeader(probe.header, probe.isNext, frame) == probe.wasFound;
    });
  }

  const CachedResult *askClang(ConditionId condition, const Frame &frame) {
    if (fallbackReason)
      return nullptr;
    Evaluation evaluation =
        evaluator->evaluateCondition(condition, macros, [&](NameId header, bool isNext) {
          return hasHeader(header, isNext, frame);
        });
    if (evaluation.fallbackReason.empty())
      return &directiveCache.addResult(condition, std::move(evaluation.result));
    fallBack(evaluation.fallbackReason, frame);
    return nullptr;
  }

  bool hasHeader(NameId header, bool isNext, const Frame &frame) {
    const FoundHeader found = lookUp(header, tree.names()[header].starts_with("\""), isNext, frame);
    noteLookup(found.baseName);
    return found.file != NoId;
  }

  /// Mirrors Preprocessor::LookupFile and getIncludeNextStart.
  FoundHeader lookUp(NameId header, bool isQuoted, bool isNext, const Frame &frame) {
    if (isNext && frame.searchIndex != NoId)
      return finder.search(header, frame.searchIndex);
    for (const Frame *includer = &frame; isQuoted && includer != nullptr;
         includer = evaluator->rules().searchesAllIncluders ? includer->includer : nullptr) {
      if (includer != &frame)
        effects.abandon(); // The result depends on which files are on the include stack.
      if (FoundHeader found = finder.beside(includer->folder, header); found.file != NoId) {
        found.searchIndex = frame.searchIndex;
        return found;
      }
    }
    return finder.search(header);
  }

  bool include(const Instruction &instruction, NameId header, bool isQuoted, const Frame &frame) {
    const bool isImport = instruction.keyword == IncludeKeyword::Import;
    if (argumentParentheses > 0)
      return fallBack("an #include stands among a macro's arguments", frame);
    if (isImport && !evaluator->rules().importsHeaders)
      return fallBack("#import names a type library", frame);
    const FoundHeader found =
        lookUp(header, isQuoted, instruction.keyword == IncludeKeyword::IncludeNext, frame);
    if (frame.inProject)
      recorder->take(frame.file, instruction.detail, header, found.file);
    else if (frame.file != NoId)
      recorder->takeOutside(frame.file, instruction.detail, header, found.file);
    else
      recorder->takeForced(header, found.file);
    if (found.file == NoId) {
      noteLookup(found.baseName);
      return reportMissing(header, frame);
    }
    recorder->prefetch(found.file);
    const FileState &state = stateOf(found.file);
    __builtin_prefetch(state.instructions);
    macros.prefetch(state.guard);
    if (state.name != found.baseName)
      noteLookup(found.baseName);
    // An `#import` skips a file that was entered before, even one without an include guard, and
    // recorded effects cannot depend on that.
    if (state.inProject || (isImport && state.onceIn != unitNumber))
      effects.abandon();
    else if (effects.recording() != nullptr)
      noteReached(found);

    // Mirrors HeaderSearch::ShouldEnterIncludeFile. Skipping a file whose include guard is defined
    // only saves time, since running it again would do nothing.
    if (isImport)
      markOnce(found.file);
    if (state.enteredIn == unitNumber &&
        (state.onceIn == unitNumber || (state.guard != NoId && read(state.guard) != Undefined)))
      return true;
    const bool leavesProject = frame.inProject && !state.inProject;
    return leavesProject && parentheses == 0 && frame.depth < SafeDepth / 3
               ? runOutsideFile(found, frame)
               : runFile(found, frame);
  }

  bool runFile(const FoundHeader &found, const Frame &includer) {
    const Frame frame = enterFile(found, &includer);
    if (frame.depth > SafeDepth || ++entries > limits::FilesEnteredPerCommand / 2)
      return fallBack("includes nest too deeply", includer);
    // Recorded effects may be applied up to a third of the safe depth further down.
    if (frame.depth > SafeDepth * 2 / 3)
      effects.abandon();
    return runFileProgram(frame);
  }

  /// As `runFile`, but applies the file's recorded effects if there are any, or records them.
  bool runOutsideFile(const FoundHeader &found, const Frame &includer) {
    const uint64_t key =
        llvm::hash_combine(outsideState, found.file, found.folder, found.searchIndex);
    if (const HeaderEffects *known = effects.findOrRecord(key, macros)) {
      apply(*known);
      return true;
    }
    const size_t entriesBefore = entries;
    noteReached(found);
    recorder->finishOutsideVisit();
    const bool succeeded = runFile(found, includer);
    const ListId visit = recorder->finishOutsideVisit();
    if (!succeeded || parentheses > 0)
      effects.abandon();
    if (HeaderEffects *recorded = effects.recording()) {
      recorded->entries = entries - entriesBefore;
      recorded->visit = visit;
    }
    effects.finish(key, macros);
    return succeeded;
  }

  void apply(const HeaderEffects &known) {
    for (const MacroValue &write : known.writes)
      macros.set(write.macro, write.definition);
    for (const NodeId file : known.reached)
      if (files[file].enteredIn != unitNumber)
        markEntered(file, tree[file].parent);
    for (const NodeId file : known.markedOnce)
      markOnce(file);
    for (const NameId name : known.lookedUpNames)
      recorder->noteLookup(name);
    recorder->repeatOutside(known.visit);
    entries += known.entries;
    mayLackMacros = mayLackMacros || known.missesHeader;
  }

  void noteReached(const FoundHeader &found) {
    // Through a symlink, where the file's quoted includes are looked up depends on whether it was
    // entered before, and recorded effects cannot depend on that.
    if (found.folder == tree[found.file].parent)
      effects.noteReached(found.file);
    else
      effects.abandon();
  }

  void noteLookup(NameId baseName) {
    recorder->noteLookup(baseName);
    if (HeaderEffects *recorded = effects.recording())
      recorded->lookedUpNames.push_back(baseName);
  }

  void markOnce(NodeId file) {
    if (std::exchange(files[file].onceIn, unitNumber) == unitNumber || files[file].inProject)
      return;
    outsideState ^= hashOf(file, NoId);
    if (HeaderEffects *recorded = effects.recording())
      recorded->markedOnce.push_back(file);
  }

  /// Call this when the unit enters a file for the first time.
  void markEntered(NodeId file, NodeId folder) {
    files[file].enteredIn = unitNumber;
    files[file].firstFolder = folder;
    recorder->enter(file);
    if (!files[file].inProject && folder != tree[file].parent)
      outsideState ^= hashOf(file, folder);
  }

  bool reportMissing(NameId header, const Frame &frame) {
    mayLackMacros = true;
    if (HeaderEffects *recorded = effects.recording())
      recorded->missesHeader = true;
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
    return file < files.size() && files[file].instructions != nullptr ? files[file]
                                                                      : loadState(file);
  }

  LLVM_ATTRIBUTE_NOINLINE FileState &loadState(NodeId file) {
    if (file >= files.size())
      files.resize(tree.size());
    const DirectiveProgram &program = directiveCache.programOf(file);
    macros.reserve(program.macroLimit);
    return files[file] = {program.instructions.data(), program.guard, tree[file].name,
                          program.features, tree.summary(file).inProject};
  }

  /// Records that the unit enters a file, and returns the file's frame for the include stack.
  Frame enterFile(const FoundHeader &found, const Frame *includer) {
    const FileState &state = stateOf(found.file);
    if (state.enteredIn != unitNumber)
      markEntered(found.file, found.folder);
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

  HeaderEffectsCache effects;

  const ScanUnit *unit = nullptr;
  UnitRecorder *recorder = nullptr;
  ConditionEvaluator *evaluator = nullptr;
  uint32_t toolchainId = 0;
  MacroTable macros;
  uint32_t unitNumber = 0;
  size_t entries = 0;
  /// How many parentheses are open, and how many of those lie within a macro call.
  unsigned parentheses = 0, argumentParentheses = 0;
  /// A header was not found or was imported, so macros that the code relies on may be undefined.
  bool mayLackMacros = false;
  /// A hash of the unit's toolchain, search path and pinned macros, and of the outside files that
  /// it has entered through a symlink or marked with `#pragma once`. It does not depend on their
  /// order.
  uint64_t outsideState = 0;
  std::optional<std::string> fallbackReason;
};

} // namespace

std::unique_ptr<Engine> makeFastEngine(DirectiveCache &directiveCache, HeaderFinder &finder) {
  return std::make_unique<FastEngine>(directiveCache, finder);
}

} // namespace layerlint
