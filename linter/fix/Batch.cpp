#include "fix/Batch.h"

#include "fix/CommandScreen.h"
#include "fix/explain/Explanation.h"
#include "graph/RouteSearch.h"
#include "support/FileTypes.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>

namespace layerlint {
namespace {

class BatchFixer {
public:
  BatchFixer(const BatchContext &context, ArrayRef<const FlaggedLine *> lines)
      : context(context), codebase(context.codebase), lines(lines),
        trial(codebase, context.accepted, /*isVerifiable=*/true),
        screen(codebase, context.accepted, trial.facts()),
        compiledWithLines(codebase.graph(), RouteSearch::Direction::Backward) {
    for (const Edge &edge : codebase.graph().edges()) {
      allIncludes.add({{edge.from, edge.line}, edge.to});
      if (edge.evidence != Evidence::Inactive)
        takenIncludes.add({{edge.from, edge.line}, edge.to});
    }
    linesChanged();
  }

  BatchResult run() {
    // Each step returns true if it has dropped a line, parsed more, or asks for another proposal.
    static constexpr std::array Steps{&BatchFixer::parseHolders,
                                      &BatchFixer::checkProposal,
                                      &BatchFixer::checkRules,
                                      &BatchFixer::parseLosingHeaders,
                                      &BatchFixer::checkUnbuiltFiles,
                                      &BatchFixer::parseLosingSources,
                                      &BatchFixer::verify,
                                      &BatchFixer::parseOtherCommands,
                                      &BatchFixer::checkAllFiles};
    while (!lines.empty()) {
      proposal = trial.propose();
      if (llvm::none_of(Steps, [&](auto step) { return (this->*step)(); })) {
        result.removed = std::move(lines);
        result.edits = std::move(proposal.edits);
        result.analysis = std::move(linted.analysis);
        break;
      }
    }
    return std::move(result);
  }

private:
  // Dropping lines.

  void linesChanged() {
    positions = positionsOf(lines);
    trial.setRemovedLines(positions);
    losingFiles.reset();
    holders.clear();
    for (const Position line : positions)
      holders.insert(line.file);
    compiledWithLines.run(holders.getArrayRef(), [&](EdgeId edge) {
      return codebase.graph().edge(edge).evidence == Evidence::Active;
    });
  }

  /// Drops each line that `reasonFor` returns a reason for. Returns whether there was one.
  bool dropLines(llvm::function_ref<std::string(const FlaggedLine &)> reasonFor) {
    const size_t dropped = std::erase_if(lines, [&](const FlaggedLine *line) {
      std::string reason = reasonFor(*line);
      return !reason.empty() && result.reasons.emplace(line, std::move(reason)).second;
    });
    if (dropped > 0)
      linesChanged();
    return dropped > 0;
  }

  /// An objection concerns the lines in its file, or if there are none, the lines that it reaches.
  bool dropLines(ArrayRef<Objection> objections) {
    if (objections.empty())
      return false;
    const bool isTraced = dropLines([&](const FlaggedLine &line) {
      for (const auto &[file, reason] : objections)
        if (holders.contains(file) ? file == line.position.file : reaches(file, line.position))
          return reason;
      return std::string();
    });
    result.droppedAll |= !isTraced;
    return isTraced || dropLines([&](const FlaggedLine &) { return objections.front().reason; });
  }

  bool reaches(FileId file, Position line) const {
    return file != NoId && codebase.includersOf(line.file).test(file);
  }

  // Choosing what to parse.

  /// The file's own commands, or else the file alone with the options of a command that reads it.
  std::vector<ParseUnit> unitsOf(FileId file, ast::ParseDepth depthAlone) const {
    const std::vector<const TranslationUnit *> commands = codebase.commandsReading(file);
    std::vector<ParseUnit> units;
    for (const TranslationUnit *command : commands)
      if (codebase.sourceOf(*command) == file)
        units.push_back({file, command});
    if (units.empty() && !commands.empty())
      units.push_back({file, commands.front(), depthAlone});
    return units;
  }

  using UnitKey = std::pair<FileId, uint64_t>;
  UnitKey keyOf(const ParseUnit &unit) const {
    return {unit.file, codebase.optionsOf(*unit.command).hash};
  }

  /// Parses the units that are new. Returns whether there were any.
  bool parse(std::vector<ParseUnit> units) {
    std::erase_if(units,
                  [&](const ParseUnit &unit) { return !requested.insert(keyOf(unit)).second; });
    llvm::append_range(originals, trial.addUnits(units));
    return !units.empty();
  }

  bool parseFiles(ArrayRef<FileId> files) {
    std::vector<ParseUnit> units;
    for (const FileId file : files)
      llvm::append_range(units, unitsOf(file, ast::ParseDepth::SourceBodies));
    return parse(std::move(units));
  }

  /// Whether the file was parsed without errors, and reached one of the lines.
  bool isParsedWithLine(FileId file, ArrayRef<Position> wanted) const {
    return llvm::any_of(originals, [&](const RemovalTrial::Original *original) {
      return original->unit.file == file && !original->parse.hasErrors() &&
             llvm::any_of(wanted, [&](Position line) { return original->table.find(line); });
    });
  }

  /// The files that reach fewer headers without the lines, sorted by path.
  const std::vector<FileId> &filesThatLoseHeaders() {
    if (losingFiles)
      return *losingFiles;
    losingFiles.emplace();
    for (const FileId file : codebase.includersOf(positions)) {
      auto losesIn = [&](const IncludeReachability &table) {
        return table.reachOf(file, trial.removals()).size() <
               table.reachOf(file, context.accepted).size();
      };
      if (losesIn(takenIncludes) || losesIn(allIncludes))
        losingFiles->push_back(file);
    }
    std::ranges::sort(*losingFiles, {}, [&](FileId file) { return codebase.pathOf(file); });
    return *losingFiles;
  }

  // The steps.

  bool parseHolders() {
    const size_t known = originals.size();
    std::vector<ParseUnit> alone, inCommand;
    for (const Position line : positions)
      llvm::append_range(alone, unitsOf(line.file, ast::ParseDepth::Full));
    parse(std::move(alone));
    for (const Position line : positions) {
      const std::vector<const TranslationUnit *> commands = codebase.commandsTaking(line);
      if (!isParsedWithLine(line.file, line) && !commands.empty())
        inCommand.push_back({codebase.sourceOf(*commands.front()), commands.front()});
    }
    parse(std::move(inCommand));
    return originals.size() > known;
  }

  bool checkProposal() {
    const bool hasNeededLine = dropLines([&](const FlaggedLine &line) {
      const Explanation explanation = explanationOf(proposal, line.position);
      return explanation.verdict == Verdict::Needed ? explanation.whyItStays() : "";
    });
    if (hasNeededLine)
      return true;

    std::vector<Objection> objections;
    for (const RemovalTrial::Original *original : originals) {
      const auto &[file, command, depth] = original->unit;
      const bool isCommand =
          command->evidence == Evidence::Active && codebase.sourceOf(*command) == file;
      if (isCommand && original->parse.hasErrors() && llvm::any_of(positions, [&](Position line) {
            return reaches(original->unit.file, line);
          }))
        objections.push_back({file, describeErrors(*original, codebase)});
      checkLineNumbers(original->parse.tokens.lineNumberUses, objections);
    }
    llvm::append_range(objections, proposal.objections);
    for (const auto &[file, edit] : proposal.edits)
      if (std::string obstacle = obstacleToEditing(file, codebase); !obstacle.empty())
        objections.push_back({file, std::move(obstacle)});
    return dropLines(objections);
  }

  void checkLineNumbers(ArrayRef<Position> uses, std::vector<Objection> &objections) const {
    for (const Position use : uses) {
      const auto edit = proposal.edits.find(use.file);
      if (edit != proposal.edits.end() &&
          lineAfterEdit(SourceLines(codebase.textOf(use.file)), edit->second, use.line) != use.line)
        objections.push_back(
            {use.file, "the value of __LINE__ at " + codebase.describe(use) + " would change"});
    }
  }

  bool checkRules() {
    if (lintedEdits != proposal.edits) {
      std::vector<const FlaggedLine *> removed = context.removedEarlier.vec();
      llvm::append_range(removed, lines);
      linted = context.lint.run(proposal.edits, removed);
      lintedEdits = proposal.edits;
    }
    bool hasAlternative = false;
    for (const Objection &objection : linted.objections)
      if (proposal.edits.contains(objection.file))
        hasAlternative |= trial.preferDeclarationsIn(objection.file);
    return hasAlternative || dropLines(linted.objections) ||
           dropLines([&](const FlaggedLine &line) {
             return context.lint.whyNothingIsGained(line, *linted.analysis);
           });
  }

  bool parseLosingHeaders() {
    std::vector<FileId> headers = filesThatLoseHeaders();
    std::erase_if(headers, [&](FileId file) {
      return isSourceFile(codebase.pathOf(file)) || !compiledWithLines.reached(file);
    });
    return parseFiles(headers);
  }

  /// Holds the edits against other builds, in the includers of the lines that `isWanted` accepts. A
  /// file that no compile command takes to a removed line is repaired like any other if it parses
  /// with borrowed options, so it is parsed before its objection counts.
  bool checkOtherBuilds(llvm::function_ref<bool(FileId, bool isCompiled)> isWanted) {
    std::vector<CheckedFile> files;
    for (const FileId file : codebase.includersOf(positions)) {
      const bool isCompiled = compiledWithLines.reached(file);
      if (isWanted(file, isCompiled))
        files.push_back({file, isCompiled || isParsedWithLine(file, positions)});
    }
    const RemovalTrial::Verification found = trial.checkOtherBuilds(files, proposal.edits);
    // One file that still objects settles the matter, so they are parsed a few at a time.
    constexpr size_t FilesAtOnce = 8;
    std::vector<Objection> settled;
    std::vector<FileId> unparsed;
    for (const Objection &objection : found.objections) {
      if (llvm::all_of(unitsOf(objection.file, ast::ParseDepth::SourceBodies),
                       [&](const ParseUnit &unit) { return requested.contains(keyOf(unit)); }))
        settled.push_back(objection);
      else if (unparsed.size() < FilesAtOnce)
        unparsed.push_back(objection.file);
    }
    return found.shouldRetry || dropLines(settled) || parseFiles(unparsed);
  }

  bool checkUnbuiltFiles() {
    return checkOtherBuilds([&](FileId file, bool isCompiled) {
      return !isCompiled && llvm::is_contained(filesThatLoseHeaders(), file);
    });
  }

  bool checkAllFiles() {
    return checkOtherBuilds([](FileId, bool) { return true; });
  }

  bool parseLosingSources() { return parseFiles(filesThatLoseHeaders()); }

  bool verify() {
    const RemovalTrial::Verification verification = trial.verify(proposal.edits);
    return dropLines(verification.objections) || verification.shouldRetry;
  }

  /// The commands that lose no header may still read their headers in another order.
  bool parseOtherCommands() {
    std::vector<const TranslationUnit *> commands;
    std::set<UnitKey> seen = requested;
    for (const auto &[file, edit] : proposal.edits)
      if (valueAt(context.accepted, file) != edit)
        for (const TranslationUnit *command : codebase.commandsReading(file))
          if (command->evidence == Evidence::Active &&
              seen.insert(keyOf({codebase.sourceOf(*command), command})).second)
            commands.push_back(command);
    // Sorting by address keeps the order of the compile database, whatever the order of the files.
    std::ranges::sort(commands, {}, [&](const TranslationUnit *command) {
      return std::pair(codebase.sizeOf(*command), command);
    });
    std::vector<ParseUnit> units;
    for (const TranslationUnit *command : screen.select(commands, proposal.edits))
      units.push_back({codebase.sourceOf(*command), command});
    return parse(std::move(units));
  }

  const BatchContext &context;
  const Codebase &codebase;
  /// The lines that nothing has objected to so far, and their positions and files.
  std::vector<const FlaggedLine *> lines;
  std::vector<Position> positions;
  llvm::SetVector<FileId> holders;
  std::optional<std::vector<FileId>> losingFiles;
  /// The lines of the graph that compile commands or inferred ones take, and all of them.
  IncludeReachability takenIncludes, allIncludes;

  RemovalTrial trial;
  CommandScreen screen;
  /// Has reached the files that lead to one of the lines by includes that compile commands take.
  RouteSearch compiledWithLines;
  std::set<UnitKey> requested;
  std::vector<const RemovalTrial::Original *> originals;

  Proposal proposal;
  std::optional<Edits> lintedEdits;
  LintCheck::Result linted;
  BatchResult result;
};

} // namespace

BatchResult fixBatch(const BatchContext &context, ArrayRef<const FlaggedLine *> lines) {
  return BatchFixer(context, lines).run();
}

} // namespace layerlint
