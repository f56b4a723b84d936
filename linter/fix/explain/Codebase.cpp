#include "fix/explain/Codebase.h"

#include "support/FileTypes.h"
#include "support/Parallel.h"

#include <algorithm>
#include <mutex>

namespace layerlint {

Codebase::Codebase(const Project &project, const ScanResult &scan)
    : owner(project), scan(scan), parser(project.workspace(), scan.graph) {
  // The scan that `fix` uses ignores `exclude`, so the file's kind does not tell it all.
  for (const FileId file : graph().fileIds())
    if (graph().isProjectFile(file) && !project.config().excludes(graph().file(file).name))
      ownFiles.insert(file);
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

std::string Codebase::nameOf(FileId file) const {
  if (file == NoId)
    return "the command line";
  return owner.workspace().nameOf(pathOf(file)).value_or(pathOf(file).str());
}

std::string Codebase::describe(Position position) const {
  return nameOf(position.file) + (position.line == 0 ? "" : ":" + std::to_string(position.line));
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

ast::ParseResult Codebase::parse(const ParseUnit &unit, const Edits &edits, bool recordsUses,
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
  return parser.parse(request);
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
