// Keeps the list of the project's files from one scan to the next, since most changes add none.
#pragma once

#include "workspace/FileTable.h"
#include "workspace/Workspace.h"

namespace layerlint {

struct ProjectFiles {
  Listing listing;
  /// For each of `listing.files`. `NoId` if it cannot be opened.
  std::vector<NodeId> nodes;
};

/// Its owner calls `clear` when something that `Reader::Listing` has used changes.
class ListingCache {
public:
  /// Searches the workspace, unless the last search still holds. Valid until the next call.
  const ProjectFiles &get(const Workspace &workspace, const std::shared_ptr<FileTable> &table);
  bool empty() const { return bytes.empty(); }
  void clear() { bytes.clear(); }

  void write(ByteWriter &out) const { out.fields(key, bytes); }
  void read(ByteReader &in) { in.fields(key, bytes); }

private:
  uint64_t key = 0;
  /// Decoded only by a run that scans.
  std::string bytes;
  std::optional<ProjectFiles> files;
};

} // namespace layerlint
