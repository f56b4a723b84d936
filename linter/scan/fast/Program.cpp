#include "scan/fast/Program.h"

#include "scan/fast/Library.h"

namespace layerlint {
namespace {

class Compiler {
public:
  Compiler(const Skim &skimmed, bool inProject, Library &library)
      : skimmed(skimmed), inProject(inProject), library(library) {}

  Program run() && {
    program.features = skimmed.features;
    program.doubt = skimmed.doubt;
    program.steps.reserve(skimmed.directives.size() + 1);
    for (const Directive &directive : skimmed.directives)
      add(directive, skimmed.textOf(directive));
    if (!openBranches.empty())
      program.doubt = Unbalanced;
    program.steps.push_back({Operation::Return});
    program.steps.shrink_to_fit();

    const std::vector<Step> &steps = program.steps;
    if (program.doubt.empty() && steps.front().operation == Operation::If &&
        steps.front().test == Test::NotDefined && steps.front().detail == steps.size() - 2)
      program.guard = steps.front().operand;
    program.macroLimit = library.macros.size();
    return std::move(program);
  }

private:
  static constexpr StringRef Unbalanced = "conditionals do not balance";

  void add(const Directive &directive, StringRef text) {
    switch (directive.kind) {
    case DirectiveKind::Define:
      return emit(Operation::Define, library.macros.intern(leadingIdentifier(text)),
                  library.definitions.intern(text));
    case DirectiveKind::Undef:
      return emit(Operation::Define, library.macros.intern(text), Undefined);
    case DirectiveKind::If:
    case DirectiveKind::Elif:
      return branch(directive, Test::Expression, library.addQuestion(("#if " + text).str()));
    case DirectiveKind::Ifdef:
    case DirectiveKind::Elifdef:
      return branch(directive, Test::Defined, library.macros.intern(text));
    case DirectiveKind::Ifndef:
    case DirectiveKind::Elifndef:
      return branch(directive, Test::NotDefined, library.macros.intern(text));
    case DirectiveKind::Else:
      return branch(directive, Test::Always, 0);
    case DirectiveKind::Endif:
      return endConditional();
    case DirectiveKind::Include:
    case DirectiveKind::IncludeNext:
    case DirectiveKind::Import:
      return include(directive, text);
    case DirectiveKind::PragmaOnce:
      return emit(Operation::PragmaOnce);
    case DirectiveKind::PushMacro:
      return emit(Operation::PushMacro, library.macros.intern(text));
    case DirectiveKind::PopMacro:
      return emit(Operation::PopMacro, library.macros.intern(text));
    case DirectiveKind::MayPushMacro:
      return emit(Operation::PinMacro, library.macros.intern(text));
    case DirectiveKind::Error:
      return emit(Operation::Error, 0, directive.line);
    case DirectiveKind::Doubt:
      return emit(Operation::Doubt, library.tree.names().intern(text), directive.line);
    case DirectiveKind::DoubtIfMacro:
      return emit(Operation::DoubtIfMacro, library.macros.intern(text), directive.line);
    }
  }

  void emit(Operation operation, uint32_t operand = 0, uint32_t detail = 0) {
    program.steps.push_back({.operation = operation, .operand = operand, .detail = detail});
  }

  /// Points the open branch at the step that comes next.
  void closeBranch(bool mayFollowElse) {
    if (openBranches.empty()) {
      program.doubt = Unbalanced;
      return;
    }
    Step &open = program.steps[openBranches.pop_back_val()];
    if (open.test == Test::Always && !mayFollowElse)
      program.doubt = Unbalanced;
    open.detail = uint32_t(program.steps.size());
  }

  void endConditional() {
    closeBranch(/*mayFollowElse=*/true);
    std::vector<Step> &steps = program.steps;
    const auto beforeBranches = std::find_if(steps.rbegin(), steps.rend(), [](const Step &step) {
      return step.operation != Operation::NextBranch;
    });
    const bool isIdle =
        beforeBranches != steps.rend() && beforeBranches->operation == Operation::If;
    if (isIdle && !inProject && program.doubt.empty())
      steps.erase(std::prev(beforeBranches.base()), steps.end());
    else
      emit(Operation::EndIf);
  }

  void branch(const Directive &directive, Test test, uint32_t operand) {
    const bool isFirst = opensConditional(directive.kind);
    if (!isFirst)
      closeBranch(/*mayFollowElse=*/false);
    // With no name, the directive is an error. Its own doubt would lie inside the skipped branch.
    if (test != Test::Always && skimmed.textOf(directive).empty())
      program.doubt = "a conditional tests nothing";
    openBranches.push_back(uint32_t(program.steps.size()));
    program.steps.push_back({.operation = isFirst ? Operation::If : Operation::NextBranch,
                             .test = test,
                             .operand = operand});
  }

  void include(const Directive &directive, StringRef text) {
    const std::optional<StringRef> header = literalHeader(text);
    program.steps.push_back({.operation = header ? Operation::Include : Operation::ComputedInclude,
                             .isQuoted = text.starts_with("\""),
                             .isIncludeNext = directive.kind == DirectiveKind::IncludeNext,
                             .operand = header ? library.tree.names().intern(*header)
                                               : library.addQuestion(("#include " + text).str()),
                             .detail = includes++});
  }

  const Skim &skimmed;
  const bool inProject;
  Library &library;
  Program program;
  SmallVector<uint32_t> openBranches;
  uint32_t includes = 0;
};

} // namespace

Program compile(const Skim &skimmed, bool inProject, Library &library) {
  return Compiler(skimmed, inProject, library).run();
}

} // namespace layerlint
