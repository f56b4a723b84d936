#include "fix/explain/Explanation.h"

#include "fix/explain/RemovalTrial.h"
#include "support/Words.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>

namespace layerlint {
namespace {

/// A header is parsed under at most this many sets of options, in search of a branch's meaning.
constexpr size_t MostConfigurations = 8;

std::vector<UsedSymbol> symbolsOf(std::vector<ast::Use> uses, Position line) {
  for (ast::Use &use : uses)
    if (use.at.line == UINT_MAX)
      use.at = line;
  std::ranges::sort(uses, {}, [](const ast::Use &use) { return std::tie(use.at, use.symbol); });
  std::vector<UsedSymbol> symbols;
  llvm::StringSet<> seen;
  for (const ast::Use &use : uses)
    if (seen.insert(use.symbol).second)
      symbols.push_back({use.symbol, use.at.line});
  return symbols;
}

/// Explains the lines of one file, which share its parses.
class FileExplainer {
public:
  FileExplainer(const Codebase &codebase, FileId file)
      : codebase(codebase), file(file), survey(codebase, {}, /*isVerifiable=*/false) {}

  Explanation explain(Position line, bool verifies) {
    const std::vector<const TranslationUnit *> commands = configurationsOf(line);
    if (commands.empty())
      return {.reason = "the line is in an #if branch that no compile command takes"};

    survey.setRemovedLines(line);
    std::vector<ParseUnit> units;
    Explanation explanation, failure;
    for (const TranslationUnit *command : commands) {
      const RemovalTrial::Original &original = parseFor(line, *command);
      if (std::optional<Explanation> settled = settleEarly(original, line)) {
        if (settled->verdict == Verdict::Needed)
          return *settled;
        failure = failure.reason.empty() ? *settled : failure;
        continue;
      }
      units.push_back({original.unit.file, command});
      const Proposal proposal = survey.propose();
      explanation = explanationOf(proposal, line);
      // A header is read by many commands, so more of them are asked only if there is a doubt.
      if (explanation.verdict == Verdict::Needed ||
          (explanation.isRemovable() && codebase.sourceOf(*command) != file &&
           (commands.size() == 1 || isSafeElsewhere(proposal.edits))))
        break;
    }
    if (units.empty())
      return failure;
    return verifies && explanation.isRemovable() ? verify(line, units) : explanation;
  }

private:
  bool isSafeElsewhere(const Edits &edits) {
    return checkOtherBuilds({{file, true}}, {}, edits, survey.facts(), codebase).empty();
  }

  /// One command for each distinct set of options that the line is taken under.
  std::vector<const TranslationUnit *> configurationsOf(Position line) const {
    std::vector<const TranslationUnit *> commands;
    std::set<uint64_t> seen;
    for (const TranslationUnit *command : codebase.commandsTaking(line))
      if (commands.size() < MostConfigurations &&
          seen.insert(codebase.optionsOf(*command).hash).second)
        commands.push_back(command);
    return commands;
  }

  const RemovalTrial::Original &parseOnce(const ParseUnit &unit) {
    const RemovalTrial::Original *&known = parsed[{unit.file, unit.command}];
    if (known == nullptr)
      known = survey.addUnits(unit).front();
    return *known;
  }

  /// Parses the file alone, or as part of the command if it is a header that cannot stand alone.
  const RemovalTrial::Original &parseFor(Position line, const TranslationUnit &command) {
    const RemovalTrial::Original &alone =
        parseOnce({file, &command, ast::ParseDepth::SourceBodies});
    const FileId source = codebase.sourceOf(command);
    if (source == file || (!alone.parse.hasErrors() && alone.table.find(line) != nullptr))
      return alone;
    return parseOnce({source, &command});
  }

  /// Returns the explanation if the parse shows that removing the line cannot be tried.
  std::optional<Explanation> settleEarly(const RemovalTrial::Original &original, Position line) {
    if (original.parse.hasErrors()) {
      // Borrowed options often cause errors, but a use that Clang resolved is a use all the same.
      Explanation explanation;
      if (original.unit.command->evidence != Evidence::Active)
        explanation = explanationOf(survey.propose(), line);
      return explanation.verdict == Verdict::Needed
                 ? explanation
                 : Explanation{.reason = describeErrors(original, codebase)};
    }
    const ast::Inclusion *inclusion = original.table.find(line);
    if (inclusion == nullptr)
      return Explanation{.reason = "Clang's parser finds no header on this line"};
    if (inclusion->isInsideDeclaration)
      return Explanation{.verdict = Verdict::Needed,
                         .reason = "the header's text is part of a declaration"};
    return std::nullopt;
  }

  Explanation verify(Position line, ArrayRef<ParseUnit> units) const {
    RemovalTrial trial(codebase, {}, /*isVerifiable=*/true);
    trial.setRemovedLines(line);
    for (const RemovalTrial::Original *original : trial.addUnits(units))
      if (original->parse.hasErrors())
        return {.reason = describeErrors(*original, codebase)};
    for (;;) {
      const Proposal proposal = trial.propose();
      Explanation explanation = explanationOf(proposal, line);
      if (explanation.verdict == Verdict::Needed && !trial.lastDifference().empty())
        explanation.reason = "without it, " + trial.lastDifference();
      if (!explanation.isRemovable())
        return explanation;
      RemovalTrial::Verification verification = trial.verify(proposal.edits);
      if (!verification.objections.empty())
        return {Verdict::Needed, std::move(explanation.symbols),
                "without it, " + verification.objections.front().reason};
      if (verification.shouldRetry)
        continue;
      verification = trial.checkOtherBuilds({{file, true}}, proposal.edits);
      if (!verification.objections.empty())
        return {.reason = verification.objections.front().reason};
      if (!verification.shouldRetry)
        return explanation;
    }
  }

  const Codebase &codebase;
  const FileId file;
  /// A quick trial that only looks at the recorded uses.
  RemovalTrial survey;
  std::map<std::pair<FileId, const TranslationUnit *>, const RemovalTrial::Original *> parsed;
};

} // namespace

Explanation explanationOf(const Proposal &proposal, Position line) {
  LineUses uses = valueAt(proposal.lines, line);
  if (!uses.needed.empty())
    return {Verdict::Needed, symbolsOf(std::move(uses.needed), line)};
  for (const Objection &objection : proposal.objections)
    if (objection.file == line.file)
      return {.reason = objection.reason};
  if (uses.replaceable.empty())
    return {Verdict::Unused};
  std::ranges::sort(uses.replacements);
  return {.verdict = uses.addsDeclaration ? Verdict::Forward : Verdict::PassesOn,
          .symbols = symbolsOf(std::move(uses.replaceable), line),
          .replacements = std::move(uses.replacements)};
}

std::string Explanation::whyItStays() const {
  constexpr size_t MostSymbols = 3;
  if (verdict != Verdict::Needed || !reason.empty())
    return reason;
  return "the file needs " +
         listed(llvm::map_to_vector(symbols, std::mem_fn(&UsedSymbol::name)), MostSymbols);
}

StringRef toString(Verdict verdict) {
  static constexpr std::array Words{"unused", "passes-on", "forward", "needed", "unknown"};
  return Words.at(size_t(verdict));
}

std::vector<Explanation> explainLines(const Codebase &codebase, ArrayRef<Position> lines,
                                      bool verifies) {
  llvm::MapVector<FileId, std::vector<size_t>> byFile;
  for (const auto [index, line] : llvm::enumerate(lines))
    byFile[line.file].push_back(index);

  std::vector<Explanation> explanations(lines.size());
  codebase.runInParallel("files explained", byFile.size(), [&](size_t job) {
    const auto &[file, indices] = byFile.begin()[job];
    FileExplainer explainer(codebase, file);
    for (const size_t index : indices)
      explanations[index] = explainer.explain(lines[index], verifies);
  });
  return explanations;
}

} // namespace layerlint
