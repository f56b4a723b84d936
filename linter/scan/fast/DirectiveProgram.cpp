#include "scan/fast/DirectiveProgram.h"

#include "scan/fast/DirectiveCache.h"

namespace layerlint {
namespace {

IncludeKeyword keywordOf(DirectiveKind kind) {
  if (kind == DirectiveKind::Import)
    return IncludeKeyword::Import;
  return kind == DirectiveKind::IncludeNext ? IncludeKeyword::IncludeNext : IncludeKeyword::Include;
}

class ProgramCompiler {
public:
  ProgramCompiler(const ScannedDirectives &scanned, bool inProject, DirectiveCache &directiveCache)
      : scanned(scanned), inProject(inProject), directiveCache(directiveCache) {}

  DirectiveProgram run() && {
    program.features = scanned.features;
    fallbackReason = scanned.fallbackReason;
    program.instructions.reserve(scanned.directives.size() + 1);
    for (const Directive &directive : scanned.directives)
      add(directive, scanned.textOf(directive));
    if (!openBranches.empty())
      fallbackReason = Unbalanced;
    if (!fallbackReason.empty()) {
      program.instructions.clear();
      emitFallBack(fallbackReason);
    }
    program.instructions.push_back({Opcode::Return});
    program.instructions.shrink_to_fit();

    const std::vector<Instruction> &instructions = program.instructions;
    if (instructions.front().opcode == Opcode::If &&
        instructions.front().test == BranchTest::NotDefined &&
        instructions.front().detail == instructions.size() - 2)
      program.guard = instructions.front().operand;
    program.macroLimit = directiveCache.macros.size();
    return std::move(program);
  }

private:
  static constexpr StringRef Unbalanced = "conditionals do not balance";

  void add(const Directive &directive, StringRef text) {
    switch (directive.kind) {
    case DirectiveKind::Define:
      return define(text);
    case DirectiveKind::Undef:
      return emit(Opcode::Define, directiveCache.macros.intern(text), Undefined);
    case DirectiveKind::If:
    case DirectiveKind::Elif:
      return branch(directive, BranchTest::Expression,
                    directiveCache.addCondition(("#if " + text).str()));
    case DirectiveKind::Ifdef:
    case DirectiveKind::Elifdef:
      return branch(directive, BranchTest::Defined, directiveCache.macros.intern(text));
    case DirectiveKind::Ifndef:
    case DirectiveKind::Elifndef:
      return branch(directive, BranchTest::NotDefined, directiveCache.macros.intern(text));
    case DirectiveKind::Else:
      return branch(directive, BranchTest::Always, 0);
    case DirectiveKind::Endif:
      return endConditional();
    case DirectiveKind::Include:
    case DirectiveKind::IncludeNext:
    case DirectiveKind::Import:
      return include(directive, text);
    case DirectiveKind::HeaderImport:
    case DirectiveKind::ModuleImport:
    case DirectiveKind::ModuleImplementation:
      return emit(Opcode::CxxImport, 0, includes++);
    case DirectiveKind::ModuleDeclaration:
      return;
    case DirectiveKind::PragmaOnce:
      return emit(Opcode::PragmaOnce);
    case DirectiveKind::PushMacro:
      return emit(Opcode::PushMacro, directiveCache.macros.intern(text));
    case DirectiveKind::PopMacro:
      return emit(Opcode::PopMacro, directiveCache.macros.intern(text));
    case DirectiveKind::MayPushMacro:
      return emit(Opcode::PinMacro, directiveCache.macros.intern(text));
    case DirectiveKind::Error:
      return emit(Opcode::Error, 0, directive.line);
    case DirectiveKind::FallBack:
      return emitFallBack(text);
    case DirectiveKind::MayRunPragma:
      return emit(Opcode::MayRunPragma, directiveCache.definitions.intern(text));
    case DirectiveKind::OpenParenthesis:
      return emit(Opcode::OpenParenthesis, directiveCache.macros.intern(text));
    case DirectiveKind::CloseParenthesis:
      return emit(Opcode::CloseParenthesis);
    }
  }

  void emit(Opcode opcode, uint32_t operand = 0, uint32_t detail = 0) {
    program.instructions.push_back({.opcode = opcode, .operand = operand, .detail = detail});
  }

  void emitFallBack(StringRef reason) {
    emit(Opcode::FallBack, directiveCache.tree.names().intern(reason));
  }

  void define(StringRef text) {
    const StringRef name = leadingIdentifier(text);
    emit(Opcode::Define, directiveCache.macros.intern(name),
         directiveCache.definitions.intern(text));
    if (name == "assert")
      emit(Opcode::DefineStaticAssert, directiveCache.macros.intern("static_assert"),
           directiveCache.definitions.intern("static_assert _Static_assert"));
  }

  /// Ends the innermost open branch: its jump target becomes the next instruction to be emitted.
  void closeBranch(bool mayFollowElse) {
    if (openBranches.empty()) {
      fallbackReason = Unbalanced;
      return;
    }
    Instruction &open = program.instructions[openBranches.pop_back_val()];
    if (open.test == BranchTest::Always && !mayFollowElse)
      fallbackReason = Unbalanced;
    open.detail = uint32_t(program.instructions.size());
  }

  void endConditional() {
    closeBranch(/*mayFollowElse=*/true);
    std::vector<Instruction> &instructions = program.instructions;
    const auto beforeBranches = std::find_if(
        instructions.rbegin(), instructions.rend(),
        [](const Instruction &instruction) { return instruction.opcode != Opcode::NextBranch; });
    const bool holdsOnlyCode =
        beforeBranches != instructions.rend() && beforeBranches->opcode == Opcode::If;
    if (holdsOnlyCode && !inProject && fallbackReason.empty())
      instructions.erase(std::prev(beforeBranches.base()), instructions.end());
    else
      emit(Opcode::EndIf);
  }

  void branch(const Directive &directive, BranchTest test, uint32_t operand) {
    const bool isFirst = opensConditional(directive.kind);
    if (!isFirst)
      closeBranch(/*mayFollowElse=*/false);
    // An `#ifdef` with no name is an error. The whole file has to fall back, because the `FallBack`
    // instruction that follows would lie inside the branch and be skipped.
    if (test != BranchTest::Always && scanned.textOf(directive).empty())
      fallbackReason = "a conditional tests nothing";
    openBranches.push_back(uint32_t(program.instructions.size()));
    program.instructions.push_back(
        {.opcode = isFirst ? Opcode::If : Opcode::NextBranch, .test = test, .operand = operand});
  }

  void include(const Directive &directive, StringRef text) {
    const std::optional<StringRef> header = literalHeader(text);
    program.instructions.push_back(
        {.opcode = header ? Opcode::Include : Opcode::ComputedInclude,
         .isQuoted = text.starts_with("\""),
         .keyword = keywordOf(directive.kind),
         .operand = header ? directiveCache.tree.names().intern(*header)
                           : directiveCache.addCondition(("#include " + text).str()),
         .detail = inProject ? includes++ : directive.line});
  }

  const ScannedDirectives &scanned;
  const bool inProject;
  DirectiveCache &directiveCache;
  DirectiveProgram program;
  /// Why every unit that enters the file falls back to the reference engine. Usually empty.
  StringRef fallbackReason;
  SmallVector<uint32_t> openBranches;
  uint32_t includes = 0;
};

} // namespace

DirectiveProgram compile(const ScannedDirectives &scanned, bool inProject,
                         DirectiveCache &directiveCache) {
  return ProgramCompiler(scanned, inProject, directiveCache).run();
}

} // namespace layerlint
