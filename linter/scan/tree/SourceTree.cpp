#include "scan/tree/SourceTree.h"

#include "scan/directives/Layout.h"
#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

uint64_t hashDirectives(const ScannedDirectives &scanned, bool withLines) {
  const LexicalFeatures &uses = scanned.features;
  std::string shape{char(uses.rawStrings), char(uses.digitSeparators), char(uses.digraphs),
                    char(uses.trigraphs), char(uses.starredLineComments)};
  shape += scanned.fallbackReason;
  for (const Directive &directive : scanned.directives) {
    shape += char(directive.kind);
    shape.append(reinterpret_cast<const char *>(&directive.textLength), sizeof(unsigned));
    if (withLines)
      shape.append(reinterpret_cast<const char *>(&directive.line), sizeof(unsigned));
  }
  return llvm::xxh3_64bits(shape) * 31 + llvm::xxh3_64bits(scanned.texts);
}

/// All of a summary that findings depend on, apart from the positions of its lines.
uint64_t hashWithoutPositions(const FileSummary &summary) {
  const IncludeOutline &outline = summary.outline;
  ByteWriter parts;
  parts.fields(summary.directiveHash, summary.readError, outline.holdsOnlyIncludes);
  // Code outside an include guard turns the guard into a condition.
  parts.list(outline.includes, [&](const IncludeLine &line) { parts.field(line.condition); });
  parts.list(outline.modules, [&](const std::string &name) { parts.field(name); });
  parts.list(outline.annotations, [&](const Annotation &note) {
    parts.fields(
        note.text, note.includeLine != 0,
        std::ranges::lower_bound(outline.includes, note.includeLine, {}, &IncludeLine::line) -
            outline.includes.begin());
  });
  if (outline.layout)
    transferLayout(parts, *outline.layout);
  return hashOfContent(parts.bytes);
}

[[maybe_unused]] size_t countIncludes(const ScannedDirectives &scanned) {
  return llvm::count_if(scanned.directives,
                        [](const Directive &directive) { return isInclude(directive.kind); });
}

std::string findOversizedCondition(const ScannedDirectives &scanned) {
  for (const Directive &directive : scanned.directives)
    if (directive.kind != DirectiveKind::Define && directive.textLength > limits::ConditionBytes)
      return "has a directive on line " + std::to_string(directive.line) +
             " that is longer than the limit of " + std::to_string(limits::ConditionBytes / 1024) +
             " KiB";
  return "";
}

/// The snapshot keeps a project file's bytes, since reports quote them. System headers are half of
/// what a scan reads, and are rarely needed again.
Error readSource(const Snapshot &snapshot, StringRef path, bool inProject, std::string &text) {
  if (!inProject)
    return snapshot.readInto(path, limits::SourceBytes, text);
  Expected<StringRef> bytes = snapshot.read(path, limits::SourceBytes);
  if (!bytes)
    return bytes.takeError();
  text = *bytes;
  return Error::success();
}

/// Also fills `text`, and records the file's hashes in the table.
ScannedDirectives summarize(FileTable &files, const Workspace &workspace, NodeId file,
                            std::string &text, FileSummary &summary) {
  const PathNode &node = files[file];
  assert(node.entry.kind == EntryKind::File);
  summary.inProject = workspace.contains(node.path);
  if (Error error = readSource(files.snapshotOf(node.path), node.path, summary.inProject, text)) {
    summary.readError = causeOf(std::move(error));
    text.clear();
  }
  summary.contentHash = summary.readError.empty() ? hashOfContent(text) : UnreadableHash;
  files.recordContent(file, summary.contentHash);
  normalizeSource(text);
  ScannedDirectives scanned = scanDirectives(text);
  // Text that starts with an ASCII character has a NUL in its first two bytes only if it is wide.
  if (StringRef(text).take_front(2).contains('\0'))
    summary.readError = "seems to be UTF-16 without a byte order mark; save it as UTF-8";
  if (summary.readError.empty())
    summary.readError = findOversizedCondition(scanned);
  if (!summary.readError.empty()) {
    text.clear();
    scanned = {};
  }

  summary.directiveHash = hashDirectives(scanned, /*withLines=*/!summary.inProject);
  if (summary.inProject)
    summary.outline = outlineOf(scanned, files.names());
  if (summary.readError.empty())
    summary.outline.layout = SharedLayout(layoutOf(scanned, text));
  // That matters only for a generated header, so adding code to any other must not change its hash.
  summary.outline.holdsOnlyIncludes =
      summary.outline.holdsOnlyIncludes && workspace.isGenerated(node.path);
  files.recordDirectives(file, hashWithoutPositions(summary));
  return scanned;
}

} // namespace

IncludeOutline readOutline(FileTable &files, const Workspace &workspace, NodeId file) {
  std::string text;
  FileSummary summary;
  summarize(files, workspace, file, text, summary);
  return std::move(summary.outline);
}

SourceTree::SourceTree(const Workspace &workspace)
    : SourceTree(std::make_shared<FileTable>(), workspace) {
  files->update(workspace.snapshot(), /*jobs=*/1);
}

void SourceTree::use(const Workspace &workspace) {
  space = &workspace;
  lastFolderPath.clear();
  lastFolder = Root;
  texts.clear();
}

NodeId SourceTree::find(NodeId folder, StringRef path, std::optional<Aspect> ofToolchain) {
  // A scan makes millions of lookups, and only Windows needs a copy of the path.
  const NodeId id =
      files->find(folder, IsWindows ? StringRef(asLookedUp(path)) : path, ofToolchain);
  const bool mayBeCopy =
      copies != nullptr && !ofToolchain && id != NoId && (*files)[id].entry.kind == EntryKind::File;
  return mayBeCopy ? copies->originalOf(id) : id;
}

NodeId SourceTree::findFile(NodeId folder, StringRef path) {
  const NodeId id = find(folder, path);
  return id != NoId && (*files)[id].entry.kind == EntryKind::File ? id : NoId;
}

NodeId SourceTree::findFile(StringRef path) {
  const StringRef folderPath = folderOf(path);
  std::unique_lock lock(mutex);
  NodeId folder = lastFolder;
  if (folderPath != lastFolderPath) {
    lock.unlock();
    folder = find(Root, folderPath);
    lock.lock();
    lastFolderPath = folderPath;
    lastFolder = folder;
  }
  lock.unlock();
  return findFile(folder, baseName(path));
}

std::unique_ptr<FileSummary> &SourceTree::summarySlot(NodeId file) {
  while (summaries.size() <= file)
    summaries.append();
  return restored(file);
}

void SourceTree::restoreFrom(StoredSummaries summaries) {
  summarySlot(size() - 1);
  isStored.assign(size(), 1);
  stored = std::move(summaries);
}

void SourceTree::restoreAll(unsigned jobs) const {
  parallelFor(jobs, isStored.size(), [&](unsigned /*worker*/, size_t file) { restored(file); });
  isStored.clear();
}

ScannedDirectives SourceTree::load(NodeId file, std::string &text) {
  auto summary = std::make_unique<FileSummary>();
  ScannedDirectives scanned = summarize(*files, *space, file, text, *summary);
  const std::scoped_lock lock(mutex);
  std::unique_ptr<FileSummary> &known = summarySlot(file);
  if (!known) {
    known = std::move(summary);
  } else if (known->contentHash != summary->contentHash) {
    // The summary is from the cache, or the file lies outside the project and is read for the
    // second time. A file that could not be read earlier in this run stays empty.
    if (known->readError.empty())
      sawOutdatedSummary = true;
    text.clear();
    return {};
  }
  assert(!known->inProject || known->outline.includes.size() == countIncludes(scanned));
  return scanned;
}

ScannedDirectives SourceTree::directivesOf(NodeId file) {
  // Each thread reuses one buffer for the normalised text, which saves allocating one for each
  // file.
  thread_local std::string buffer;
  return load(file, buffer);
}

const FileSummary &SourceTree::summary(NodeId file) {
  {
    const std::scoped_lock lock(mutex);
    if (const FileSummary *known = knownSummary(file))
      return *known;
  }
  directivesOf(file);
  return *knownSummary(file);
}

StringRef SourceTree::text(NodeId file) {
  {
    const std::scoped_lock lock(mutex);
    if (auto known = texts.find(file); known != texts.end())
      return *known->second;
  }
  auto loaded = std::make_unique<std::string>();
  load(file, *loaded);
  const std::scoped_lock lock(mutex);
  return *texts.try_emplace(file, std::move(loaded)).first->second;
}

} // namespace layerlint
