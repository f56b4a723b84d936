#include "fix/explain/Proposal.h"

#include "fix/edit/SourceLines.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <algorithm>

namespace layerlint {
namespace {

/// Chooses the includes and forward declarations to add to one file, in place of the headers that
/// it loses when a line is removed.
class FileRepairer {
public:
  FileRepairer(FileId file, const Edits &before, const RepairFallbacks &fallbacks,
               const Codebase &codebase, Proposal &proposal)
      : file(file), lines(codebase.textOf(file)), before(before), fallbacks(fallbacks),
        codebase(codebase), proposal(proposal) {}

  void run(ArrayRef<const Need *> needs) {
    std::vector<Remedy> remedies;
    for (const Need *need : needs)
      if (!isMetNow(*need))
        remedies.push_back(remedyFor(*need));
    // A header that includes more comes first, since it may make the others unnecessary.
    std::ranges::stable_sort(remedies, std::greater(), &Remedy::headerSize);
    for (const Remedy &remedy : remedies)
      apply(remedy);
    if (const auto edit = proposal.edits.find(file); edit != proposal.edits.end())
      sortIncludes(edit->second.includes, *needs.front()->table);
  }

private:
  struct Remedy {
    const Need *need;
    /// The header to include, or `NoId` to add a forward declaration.
    FileId header = NoId;
    /// How many files the header stands for, itself included.
    size_t headerSize = 0;
    bool isPossible = true;
  };

  bool isMetNow(const Need &need) {
    const auto [reach, isNew] = reachesNow.try_emplace(need.table);
    if (isNew)
      reach->second = need.table->reachOf(
          file, proposal.edits, removedTargetsOf(file, *need.table, before, proposal.edits));
    return isMet(need, reach->second, proposal.edits);
  }

  /// Whether including the header would bring back the target of a line that is being removed.
  bool leadsToRemovedTarget(FileId header, const IncludeReachability &table) const {
    const Reach behind = table.reachOf(header, proposal.edits);
    return llvm::any_of(llvm::make_first_range(proposal.edits), [&](FileId edited) {
      return llvm::any_of(
          removedTargetsOf(edited, table, before, proposal.edits),
          [&](FileId target) { return target == header || behind.contains(target); });
    });
  }

  /// Whether the class is the same in every build that gets here, so that it can be declared.
  bool mayDeclare(const ast::Use &use, ArrayRef<FileId> plain) const {
    return use.forward && llvm::is_contained(plain, use.providers.front()) &&
           codebase.sourceTextOf(use.providers.front()).plainClasses.contains(use.symbol);
  }

  Remedy remedyFor(const Need &need) {
    const ast::Use &use = *need.use;
    const ast::Inclusion *anchor = need.table->find({file, removedLineBehind(need)});
    if (anchor == nullptr)
      return {.need = &need, .isPossible = false};
    const auto [entry, isNew] = plainHeaders.try_emplace({need.table, anchor->target});
    if (isNew)
      entry->second = plainHeadersBehind(anchor->target, *need.table, codebase);
    const bool isDeclarable = mayDeclare(use, entry->second);
    if (isDeclarable && fallbacks.preferDeclarations.contains(file))
      return {&need};

    auto include = [&](FileId header) {
      return Remedy{&need, header, need.table->reachOf(header, before).size() + 1};
    };
    FileId first = NoId;
    for (const FileId provider : use.providers) {
      const FileId header = publicHeaderOf(provider, need, entry->second, proposal.edits, codebase);
      if (header == NoId)
        continue;
      first = first != NoId ? first : header;
      // A header that happens to declare a class for its own use is no place to get it from.
      const bool isIncidental = use.forward && provider != use.providers.front() &&
                                !baseName(codebase.pathOf(header)).contains_insensitive("fwd");
      if (!isIncidental && !leadsToRemovedTarget(header, *need.table))
        return include(header);
    }
    if (isDeclarable)
      return {&need};
    if (first == NoId && removedLineOf(anchor->target, *need.table))
      first = anchor->target;
    return first != NoId ? include(first) : Remedy{.need = &need, .isPossible = false};
  }

  /// The file's own removed line that includes `header`, if there is one.
  std::optional<unsigned> removedLineOf(FileId header, const IncludeReachability &table) const {
    for (const unsigned line : valueAt(proposal.edits, file).removedLines)
      if (const ast::Inclusion *inclusion = table.find({file, line});
          inclusion != nullptr && inclusion->target == header)
        return line;
    return std::nullopt;
  }

  /// The file's own removed line that leads to the need's symbol, or else the need's anchor. The
  /// two differ if an earlier line leads there too, through the removed line's target.
  unsigned removedLineBehind(const Need &need) const {
    if (valueAt(proposal.edits, file).removedLines.contains(need.anchor))
      return need.anchor;
    for (const FileId target : removedTargetsOf(file, *need.table, before, proposal.edits)) {
      const Reach behind = need.table->reachOf(target, before);
      if (llvm::any_of(need.use->providers, [&](FileId provider) {
            return provider == target || behind.contains(provider);
          }))
        return *removedLineOf(target, *need.table);
    }
    return need.anchor;
  }

  void apply(const Remedy &remedy) {
    const Need &need = *remedy.need;
    ast::Use use = *need.use;
    use.at = need.neededBy;
    if (const std::optional<unsigned> line = removedLineOf(remedy.header, *need.table))
      return proposal.lines[{file, *line}].needed.push_back(std::move(use));

    if (!remedy.isPossible) {
      if (!isMetNow(need))
        proposal.objections.push_back(
            {file, codebase.nameOf(file) + " needs " + inQuotes(use.symbol) +
                       ", and no plain #include gives it that in every build, so add one first"});
      return;
    }
    LineUses &line = proposal.lines[{file, removedLineBehind(need)}];
    line.replaceable.push_back(std::move(use));
    if (isMetNow(need))
      return;
    line.addsDeclaration |= remedy.header == NoId;
    line.replacements.push_back(remedy.header == NoId ? declare(need)
                                                      : include(need, remedy.header));
    reachesNow.clear();
  }

  static unsigned lastLineFor(const Need &need) {
    return need.use->allowsLaterProvider ? UINT_MAX : need.neededBy.line;
  }

  std::string declare(const Need &need) {
    proposal.edits[file].declarations.insert(
        {placeDeclaration(lines, need.anchor, lastLineFor(need)), *need.use->forward});
    return need.use->forward->text;
  }

  /// A header may pass other lines on its way up only if no macro or pragma ties them together.
  bool mayMoveUp(FileId header, unsigned line, const Need &need) const {
    SmallVector<FileId> passed;
    for (; line <= need.anchor; ++line)
      if (const ast::Inclusion *inclusion = need.table->find({file, line}); inclusion != nullptr)
        passed.append({header, inclusion->target});
    auto usesPreprocessor = [&](FileId other) {
      return codebase.isInProject(other) && codebase.sourceTextOf(other).usesPreprocessor;
    };
    return llvm::none_of(passed, [&](FileId start) {
      return usesPreprocessor(start) ||
             llvm::any_of(llvm::make_first_range(need.table->reachOf(start, before)),
                          usesPreprocessor);
    });
  }

  std::string include(const Need &need, FileId header) {
    const std::string spelled = spellHeader(header, file, *need.table, codebase);
    unsigned line =
        placeInclude(lines, codebase.pathOf(file), spelled, need.anchor, lastLineFor(need));
    if (fallbacks.keepOrder.contains(file) || !mayMoveUp(header, line, need))
      line = placeAfter(lines, need.anchor, lastLineFor(need));
    const std::optional<IncludeText> model = parseIncludeText(lines[need.anchor]);
    std::vector<AddedInclude> &includes = proposal.edits[file].includes;
    // If the header was added before, that line comes too late for this use.
    std::erase_if(includes, [&](const AddedInclude &added) { return added.target == header; });
    includes.push_back({line, header, (model ? model->directive : "#include ").str() + spelled});
    return "#include " + spelled;
  }

  void sortIncludes(std::vector<AddedInclude> &includes, const IncludeReachability &table) const {
    std::ranges::stable_sort(includes, [&](const AddedInclude &a, const AddedInclude &b) {
      if (fallbacks.keepOrder.contains(file))
        return std::less()(table.entryOf(a.target), table.entryOf(b.target));
      return isSortedBefore(a.text, b.text);
    });
  }

  const FileId file;
  const SourceLines lines;
  const Edits &before;
  const RepairFallbacks &fallbacks;
  const Codebase &codebase;
  Proposal &proposal;
  /// What the file reaches in each translation unit, with the repairs.
  std::map<const IncludeReachability *, Reach> reachesNow;
  std::map<std::pair<const IncludeReachability *, FileId>, std::vector<FileId>> plainHeaders;
};

} // namespace

Proposal proposeRepairs(ArrayRef<Need> needs, const Edits &before, Edits removed,
                        const RepairFallbacks &fallbacks, const Codebase &codebase) {
  std::map<FileId, std::vector<const Need *>> byFile;
  for (const Need &need : needs)
    byFile[need.neededBy.file].push_back(&need);
  // Repairing a header also repairs its includers, which always reach more files than it does.
  std::vector<std::tuple<size_t, StringRef, FileId>> order;
  order.reserve(byFile.size());
  for (const auto &[file, own] : byFile)
    order.emplace_back(own.front()->table->reachOf(file, before).size(), codebase.pathOf(file),
                       file);
  std::ranges::sort(order);

  Proposal proposal{.edits = std::move(removed)};
  for (const auto &[size, path, file] : order)
    FileRepairer(file, before, fallbacks, codebase, proposal).run(byFile[file]);
  return proposal;
}

} // namespace layerlint
