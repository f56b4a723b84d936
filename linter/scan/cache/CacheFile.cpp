#include "scan/cache/CacheFile.h"

#include "support/ByteStreams.h"
#include "support/Parallel.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

// Each `transfer` function lists the fields of one type once, for both writing and reading.

template <typename Stream, typename Summary>
void transferSummary(Stream &stream, Summary &summary) {
  stream.fields(summary.inProject, summary.contentHash, summary.directiveHash, summary.readError);
  stream.list(summary.outline.includes, [&](auto &line) {
    stream.fields(line.line, line.column, line.length, line.isNext, line.isImport, line.isComputed,
                  line.isDead, line.header, line.condition);
  });
  stream.list(summary.outline.modules, [&](auto &name) { stream.field(name); });
  stream.list(summary.outline.annotations, [&](auto &note) {
    stream.fields(note.line, note.column, note.includeLine, note.text);
  });
}

template <typename Stream, typename Result>
void transferResult(Stream &stream, Result &result) {
  stream.fields(result.visits, result.outsideFiles, result.lookedUpNames, result.dependsOnCode,
                result.fallbackReason);
  stream.list(result.diagnostics, [&](auto &diagnostic) {
    stream.fields(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
  });
}

void writeTree(ByteWriter &out, const SourceTree &tree) {
  out.field(tree.names().size());
  for (NameId name = 0; name < tree.names().size(); ++name)
    out.field(tree.names()[name]);

  out.field(tree.size() - 1);
  for (NodeId id = SourceTree::Root + 1; id < tree.size(); ++id) {
    const PathNode &node = tree[id];
    out.fields(node.parent, node.name, node.entry.kind, node.entry.status, node.wasRacy,
               node.dependency, node.rawHash, node.summary != nullptr);
    if (node.summary)
      transferSummary(out, *node.summary);
  }

  out.list(tree.absentPaths(), [&](AbsentPath path) { out.field(path); });
}

void writeResults(ByteWriter &out, const ScanState &state) {
  out.field(state.resolvedIncludes.size());
  for (ResolvedIncludeId id = 0; id < state.resolvedIncludes.size(); ++id)
    out.field(state.resolvedIncludes[id]);

  out.field(state.lists.size() - 1);
  for (ListId id = IdListTable::EmptyList + 1; id < state.lists.size(); ++id)
    out.list(state.lists[id], [&](uint32_t item) { out.field(item); });

  out.fields(state.builtFilesHash, uint32_t(state.nearestBuilt.size()));
  for (const auto &[file, index] : state.nearestBuilt)
    out.fields(file, index);

  out.field(uint32_t(state.units.size()));
  for (const ScannedUnit &scanned : state.units) {
    out.field(scanned.key);
    transferResult(out, scanned.result);
  }
}

bool readTree(ByteReader in, SourceTree &tree) {
  for (uint32_t left = in.count(); left > 0; --left)
    tree.names().intern(in.read<StringRef>());

  for (uint32_t left = in.count(); left > 0; --left) {
    const auto parent = in.read<NodeId>();
    const auto name = in.read<NameId>();
    if (parent >= tree.size() || name >= tree.names().size())
      return false;
    PathNode &node = tree.addNode(parent, name);
    in.fields(node.entry.kind, node.entry.status, node.wasRacy, node.dependency, node.rawHash);
    if (in.read<bool>())
      transferSummary(in, *(node.summary = std::make_unique<FileSummary>()));
  }

  in.list(tree.cachedAbsentPaths(), [&](AbsentPath &path) { in.field(path); });
  return !in.isBroken();
}

bool readResults(ByteReader in, ScanState &state) {
  for (uint32_t left = in.count(); left > 0; --left)
    state.resolvedIncludes.restore(in.read<ResolvedInclude>());

  std::vector<uint32_t> list;
  for (uint32_t left = in.count(); left > 0; --left) {
    in.list(list, [&](uint32_t &item) { in.field(item); });
    if (list.empty())
      return false;
    state.lists.restore(list);
  }

  in.field(state.builtFilesHash);
  for (uint32_t left = in.count(); left > 0; --left) {
    const auto file = in.read<NodeId>();
    in.field(state.nearestBuilt[file]);
  }

  const uint32_t unitCount = in.count();
  state.reusable.reserve(unitCount);
  for (uint32_t left = unitCount; left > 0; --left) {
    const auto key = in.read<uint64_t>();
    transferResult(in, state.reusable[key]);
  }
  return !in.isBroken();
}

/// Each root, engine and set of databases has its own cache file.
std::string variantOf(const Workspace &workspace, const BuildInputs &inputs, EngineKind engine) {
  return workspace.root() + char(engine) + llvm::join(inputs.databases, "\n");
}

} // namespace

CacheFile::CacheFile(const Workspace &workspace, const BuildInputs &inputs,
                     const ScanOptions &options)
    : slot(options.cacheFolder, "scan", variantOf(workspace, inputs, options.engine)),
      jobs(options.jobs) {}

Error CacheFile::load(ScanState &state) const {
  Expected<CachedBytes> cached = slot.load();
  if (!cached)
    return cached.takeError();
  state.cacheFile = std::move(cached->file);
  // The file ends with the size of its first part, so that both parts can be read at once.
  const auto treeSize = ByteReader(cached->bytes.take_back(sizeof(size_t))).read<size_t>();
  std::future<bool> hasResults = runConcurrently(jobs, [&] {
    return readResults(ByteReader(cached->bytes.substr(treeSize), state.cacheFile), state);
  });
  const bool hasTree = readTree(ByteReader(cached->bytes.take_front(treeSize)), state.tree);
  return hasResults.get() && hasTree ? Error::success() : failure("the cache was damaged");
}

Error CacheFile::save(const ScanState &state) const {
  ByteWriter out;
  size_t ids = 0;
  for (const ScannedUnit &scanned : state.units)
    ids += scanned.result.visits->size() + 16;
  // Generous, since growing the buffer would copy it, while unused pages cost nothing.
  out.bytes.reserve(ids * sizeof(uint32_t) + size_t{state.tree.size()} * 512 +
                    size_t{state.resolvedIncludes.size()} * 128);
  writeTree(out, state.tree);
  const size_t treeSize = out.bytes.size();
  writeResults(out, state);
  out.field(treeSize);
  return slot.save(std::move(out.bytes));
}

} // namespace layerlint
