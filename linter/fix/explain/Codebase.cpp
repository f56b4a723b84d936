#include "fix/explain/Codebase.h"

#include "support/FileTypes.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <algorithm>
#include <mutex>

namespace layerlint {

Codebase::Codebase(const Project &project, const ScanResult &scan)
    : UnitParser(project.workspace(), scan.graph), owner(project), scan(scan) {
  // The scan that `fix` uses ignores `exclude`, so the file's kind does not tell it all.
  for (const FileId file : graph().fileIds())
    if (graph().isProjectFile(file) && !project.config().excludes(graph().file(file).name))
      ownFiles.insert(file);
  addPossibleIncludes();
  for (const TranslationUnit &command : graph().units()) {
    auto noteReader = [&](FileId file) {
      if (file != NoId && (readers[file].empty() || readers[file].back() != &command))
        readers[file].push_back(&command);
    };
    noteReader(sourceOf(command));
    size_t &size = commandSizes.emplace_back();
    for (const EdgeId edge : graph().edgesOf(command)) {
      ++size;
      noteReader(graph().edge(edge).from);
      noteReader(graph().edge(edge).to);
    }
  }
}

/// The variants of one header, such as those for two platforms, declare some of the same things, or
/// only define macros.
bool Codebase::areUnrelated(FileId first, FileId second) {
  auto namesIn = [&](FileId file) -> const std::set<StringRef> & {
    const auto [entry, isNew] = declaredNames.try_emplace(file);
    if (isNew)
      for (const ast::Word &word : sourceTextOf(file).words)
        if (word.declares)
          entry->second.insert(word.name);
    return entry->second;
  };
  const std::set<StringRef> &ours = namesIn(first), &theirs = namesIn(second);
  return !ours.empty() && !theirs.empty() &&
         llvm::none_of(ours, [&](StringRef name) { return theirs.contains(name); });
}

/// Whether other include folders may take the line to this file, whose base name fits.
bool Codebase::mayLeadTo(const Edge &edge, FileId file) {
  if (file == edge.to || (edge.isMissing && !edge.isGuessed))
    return file != edge.to;
  const std::string &includer = graph().file(edge.from).path;
  if (!isInProject(edge.to) || !endsWithPath(graph().file(file).name, edge.spelling) ||
      pathOf(edge.to) == tidyPath(joinPath(folderOf(includer), edge.spelling)))
    return false;
  // A header that compile commands read, or that goes by a longer name, is no stand-in for another.
  // One in a folder at the same depth may be, whatever it declares.
  return edge.evidence != Evidence::Active ||
         (llvm::none_of(graph().edgesInto(file),
                        [&](EdgeId id) {
                          return graph().edge(id).evidence == Evidence::Active ||
                                 graph().edge(id).spelling != edge.spelling;
                        }) &&
          (pathOf(edge.to).count('/') == pathOf(file).count('/') || !areUnrelated(edge.to, file)));
}

void Codebase::addPossibleIncludes() {
  llvm::StringMap<SmallVector<FileId, 1>> byName;
  for (const FileId file : graph().fileIds())
    if (graph().file(file).kind != FileKind::Outside && !graph().file(file).isMissing)
      byName[baseName(graph().file(file).name).lower()].push_back(file);
  auto add = [&](Position line, StringRef spelling, llvm::function_ref<bool(FileId)> fits) {
    for (const FileId file :
         byName.lookup(spelling.substr(spelling.find_last_of("/\\") + 1).lower())) {
      if (file != line.file && fits(file)) {
        possibleTargets[line].insert({file, endsWithPath(graph().file(file).name, spelling)});
        possibleIncluders[file].insert(line.file);
      }
    }
  };
  auto anyFile = [](FileId) { return true; };
  for (const Edge &edge : graph().edges())
    add({edge.from, edge.line}, edge.spelling, [&](FileId file) { return mayLeadTo(edge, file); });
  Strings others = owner.workspace().list().otherFiles;
  llvm::sort(others);
  for (const std::string &path : others) {
    if (!usesPreprocessor(path) && !llvm::is_contained({".in", ".y", ".yy", ".ypp", ".l", ".ll",
                                                        ".lpp", ".re", ".rl", ".i", ".gperf"},
                                                       extensionOf(path)))
      continue;
    const FileId file = findFile(path);
    if (file != NoId && file >= graph().files().size() && textOf(file).contains("include"))
      for (const ast::TextStep &step : sourceTextOf(file).steps)
        add({file, step.line}, step.header, anyFile);
  }
  for (const Position line : llvm::make_first_range(possibleTargets)) {
    SmallVector<Target, 1> targets = targetsOf(line);
    llvm::erase_if(targets, [&](const Target &target) {
      return !target.isSure || !isInProject(target.file) || graph().file(target.file).isMissing;
    });
    for (const Target &one : targets)
      for (const Target &other : targets)
        if (one.file != other.file && !areUnrelated(one.file, other.file))
          variants[one.file].insert(other.file);
  }
}

const ast::SourceText &Codebase::sourceTextOf(FileId file) const {
  const std::scoped_lock lock(cacheMutex);
  const auto [entry, isNew] = sourceTexts.try_emplace(file);
  if (isNew)
    entry->second = ast::readSourceText(textOf(file));
  return entry->second;
}

bool Codebase::mayHoldOptions(FileId file) const {
  if (file >= graph().files().size() || !isInProject(file))
    return false;
  const StringRef name = graph().file(file).name;
  const bool isGenerated = graph().file(file).isGenerated();
  const bool isNamedSo = baseName(name).contains_insensitive("conf");
  return (isGenerated && isNamedSo) ||
         ((isGenerated || isNamedSo) && sourceTextOf(file).statements.empty());
}

bool Codebase::hasUnknownContent(FileId file) const {
  return (file < graph().files().size() && graph().file(file).isMissing) ||
         sourceTextOf(file).hasComputedInclude;
}

SmallVector<Codebase::Target, 1> Codebase::targetsOf(Position line) const {
  SmallVector<Target, 1> targets;
  if (line.file < graph().files().size())
    graph().forAllEdgesFrom(line.file, [&](EdgeId id) {
      if (const Edge &edge = graph().edge(id); (edge.isImplicit ? 0 : edge.line) == line.line)
        targets.push_back(
            {edge.to, !edge.computed && !edge.isImplicit, edge.evidence != Evidence::Inactive});
    });
  for (Target &target : targets)
    target.isSure &= targets.size() == 1;
  for (const auto &[file, fits] : valueAt(possibleTargets, line))
    targets.push_back({file, fits});
  return targets;
}

const FileSet &Codebase::includersOf(FileId file) const {
  const std::scoped_lock lock(cacheMutex);
  FileSet &found = includers[file];
  FileSet seen;
  for (SmallVector<FileId> pending(found.empty() ? 1 : 0, file); !pending.empty();) {
    const FileId target = pending.pop_back_val();
    if (!seen.test_and_set(target))
      continue;
    if (isInProject(target))
      found.set(target);
    if (target < graph().files().size())
      graph().forAllEdgesInto(target, [&](EdgeId id) { pending.push_back(graph().edge(id).from); });
    llvm::append_range(pending, valueAt(possibleIncluders, target));
  }
  return found;
}

FileSet Codebase::includersOf(ArrayRef<Position> lines) const {
  FileSet all;
  for (const Position line : lines)
    all |= includersOf(line.file);
  return all;
}

std::vector<const TranslationUnit *> Codebase::commandsReading(FileId file) const {
  std::vector<const TranslationUnit *> commands = readers.lookup(file);
  auto isInferred = [](const TranslationUnit *unit) { return unit->evidence != Evidence::Active; };
  if (!llvm::all_of(commands, isInferred))
    std::erase_if(commands, isInferred);
  std::ranges::stable_sort(commands, {}, [&](const TranslationUnit *command) {
    return std::pair(command->source != file, sizeOf(*command));
  });
  return commands;
}

std::vector<const TranslationUnit *> Codebase::commandsTaking(Position line) const {
  std::vector<const TranslationUnit *> commands = commandsReading(line.file);
  std::erase_if(commands, [&](const TranslationUnit *command) {
    return llvm::none_of(graph().edgesOf(*command), [&](EdgeId id) {
      const Edge &edge = graph().edge(id);
      return edge.line == line.line && edge.from == line.file;
    });
  });
  return commands;
}

ast::ParseResult Codebase::parseEdited(const ParseUnit &unit, const Edits &edits, bool recordsUses,
                                       bool recordsFingerprint) const {
  const bool isHeader = unit.file != sourceOf(*unit.command);
  ast::ParseRequest request{.source = isHeader ? pathOf(unit.file).str() : unit.command->sourcePath,
                            .options = &optionsOf(*unit.command),
                            .isHeader = isHeader || isHeaderFile(unit.command->sourcePath),
                            .depth = unit.depth,
                            .recordsUses = recordsUses,
                            .recordsFingerprint = recordsFingerprint};
  for (const auto &[file, edit] : edits)
    request.editedFiles[file] = applyEditKeepingLineNumbers(SourceLines(textOf(file)), edit);
  return parse(request);
}

void Codebase::runInParallel(StringRef what, size_t count,
                             llvm::function_ref<void(size_t)> work) const {
  // Work that is already spread over the cores runs its own loops on the thread that it has.
  thread_local bool isWorker = false;
  if (isWorker)
    return void(llvm::for_each(llvm::seq(count), work));

  const ScanOptions &options = owner.options().scan;
  std::mutex mutex;
  size_t done = 0;
  parallelFor(options.jobs, count, [&](unsigned /*worker*/, size_t index) {
    isWorker = true;
    work(index);
    const std::scoped_lock lock(mutex);
    if (options.onProgress)
      options.onProgress(what, ++done, count);
  });
}

} // namespace layerlint
