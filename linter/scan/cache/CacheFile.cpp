#include "scan/cache/CacheFile.h"

#include "scan/cache/ByteStreams.h"
#include "support/AtomicFile.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

namespace fs = llvm::sys::fs;

// Each `transfer` function lists the fields of one type once, for both writing and reading.

template <typename Stream, typename Summary>
void transferSummary(Stream &stream, Summary &summary) {
  stream.fields(summary.inProject, summary.contentHash, summary.directiveHash, summary.readError);
  stream.list(summary.outline.includes, [&](auto &line) {
    stream.fields(line.line, line.column, line.length, line.isNext, line.isComputed, line.isDead,
                  line.header, line.condition);
  });
  stream.list(summary.outline.annotations, [&](auto &note) {
    stream.fields(note.line, note.column, note.includeLine, note.text);
  });
}

template <typename Stream, typename Result>
void transferResult(Stream &stream, Result &result) {
  stream.fields(result.entered, result.resolvedIncludes, result.lookedUpNames, result.dependsOnCode,
                result.fallbackReason);
  stream.list(result.diagnostics, [&](auto &diagnostic) {
    stream.fields(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
  });
}

void writeState(ByteWriter &out, const ScanState &state) {
  const SourceTree &tree = state.tree;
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

  out.field(state.resolvedIncludes.size());
  for (ResolvedIncludeId id = 0; id < state.resolvedIncludes.size(); ++id)
    out.field(state.resolvedIncludes[id]);

  out.fields(state.builtFilesHash, uint32_t(state.nearestBuilt.size()));
  for (const auto &[file, index] : state.nearestBuilt)
    out.fields(file, index);

  out.field(uint32_t(state.units.size()));
  for (const ScannedUnit &scanned : state.units) {
    out.field(scanned.key);
    transferResult(out, scanned.result);
  }
}

bool readState(ByteReader &in, ScanState &state) {
  SourceTree &tree = state.tree;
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

  for (uint32_t left = in.count(); left > 0; --left)
    state.resolvedIncludes.restore(in.read<ResolvedInclude>());

  in.field(state.builtFilesHash);
  for (uint32_t left = in.count(); left > 0; --left) {
    const auto file = in.read<NodeId>();
    in.field(state.nearestBuilt[file]);
  }

  for (uint32_t left = in.count(); left > 0; --left) {
    const auto key = in.read<uint64_t>();
    transferResult(in, state.reusable[key]);
  }
  return !in.isBroken();
}

struct Header {
  uint64_t identity;
  uint64_t checksum;
};

} // namespace

CacheFile::CacheFile(const Workspace &workspace, const BuildInputs &inputs,
                     const ScanOptions &options)
    : root(workspace.root()), folder(options.cacheFolder) {
  // Each root, engine and set of databases has its own file, since they would evict each other's
  // results from a shared one.
  std::string variant = root + char(options.engine);
  for (const std::string &database : inputs.databases)
    variant += database + '\n';
  path = joinPath(folder, "scan-" + llvm::utohexstr(llvm::xxh3_64bits(variant), true, 16));
}

/// A hash of what the results depend on apart from the source tree. The binary's file status stands
/// for its version. The cache folder's inode ensures that a cache which arrives in a pull request
/// is never trusted.
uint64_t CacheFile::identity() const {
  static int anchor = 0;
  const Snapshot disk;
  ByteWriter parts;
  parts.fields(disk.entryAt(fs::getMainExecutable("layerlint", &anchor)).status,
               disk.entryAt(folder).status.inode, root);
  for (const char *variable :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
        "OBJCPLUS_INCLUDE_PATH", "INCLUDE", "EXTERNAL_INCLUDE", "SDKROOT", "VCToolsInstallDir"})
    parts.field(llvm::sys::Process::GetEnv(variable).value_or(""));
  return llvm::xxh3_64bits(parts.bytes);
}

Error CacheFile::load(ScanState &state) const {
  if (Snapshot().entryAt(path).kind != EntryKind::File)
    return failure("there was no cache");
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*NullTerminated=*/false);
  if (!buffer)
    return failure("the cache could not be read: " + buffer.getError().message());

  const StringRef bytes = (*buffer)->getBuffer();
  ByteReader in(bytes);
  const auto header = in.read<Header>();
  if (!in.isBroken() && header.identity != identity())
    return failure("the cache was made by another binary, in another place or environment");
  if (in.isBroken() || header.checksum != llvm::xxh3_64bits(bytes.drop_front(sizeof header)) ||
      !readState(in, state))
    return failure("the cache was damaged");
  return Error::success();
}

Error CacheFile::save(const ScanState &state) const {
  // A repository could contain a symlink of this name that points anywhere, so never write through
  // one.
  if (Snapshot().entryAt(folder).kind == EntryKind::Link)
    return failure(folder + " is a symlink");
  const bool isNew = !fs::exists(folder);
  if (const std::error_code code = fs::create_directories(folder))
    return failure(code.message());
  if (isNew || baseName(folder) == ".layerlint-cache")
    if (const std::string ignore = joinPath(folder, ".gitignore"); !fs::exists(ignore))
      if (Error error = writeAtomically(ignore, "*\n"))
        return error;

  ByteWriter out;
  size_t ids = 0;
  for (const ScannedUnit &scanned : state.units)
    ids += scanned.result.entered.size() + scanned.result.resolvedIncludes.size() + 64;
  out.bytes.reserve(ids * sizeof(uint32_t) + size_t{state.tree.size()} * 256);
  out.field(Header{});
  writeState(out, state);
  const Header header{identity(),
                      llvm::xxh3_64bits(StringRef(out.bytes).drop_front(sizeof(Header)))};
  std::memcpy(out.bytes.data(), &header, sizeof header);
  return writeAtomically(path, out.bytes);
}

} // namespace layerlint
