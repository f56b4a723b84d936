#include "scan/cache/ListingCache.h"

#include "scan/tree/SourceTree.h"

namespace layerlint {
namespace {

template <typename Stream>
void transferListing(Stream &stream, ProjectFiles &files) {
  stream.list(files.nodes, [&](auto &id) { stream.field(id); });
  for (Strings *paths : {&files.listing.otherFiles, &files.listing.folders})
    stream.list(*paths, [&](auto &path) { stream.field(path); });
}

} // namespace

const ProjectFiles &ListingCache::get(const Workspace &workspace,
                                      const std::shared_ptr<FileTable> &table) {
  const uint64_t newKey = workspace.keyOfListing();
  if (std::exchange(key, newKey) == newKey && !empty()) {
    if (files)
      return *files;
    ByteReader in(bytes);
    transferListing(in, files.emplace());
    files->listing.files.reserve(files->nodes.size());
    for (const NodeId id : files->nodes)
      files->listing.files.push_back((*table)[id].path);
    return *files;
  }

  Snapshot recorded = workspace.snapshot();
  recorded.recordIn({table, Reader::Listing});
  files = {Workspace(workspace, std::move(recorded)).list()};
  const Listing &listing = files->listing;
  SourceTree tree(table, workspace);
  bool isPlain =
      listing.unreadable.empty() && listing.gitTrouble.empty() && !listing.hasIgnoredFiles;
  for (const std::string &path : listing.files) {
    const NodeId id = files->nodes.emplace_back(tree.findFile(path));
    isPlain = isPlain && id != NoId && tree[id].path == path;
  }
  ByteWriter out;
  if (isPlain)
    transferListing(out, *files);
  bytes = std::move(out.bytes);
  return *files;
}

} // namespace layerlint
