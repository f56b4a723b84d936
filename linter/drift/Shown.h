// One map at a time, indexed by file, with the searches that stay inside it.
#pragma once

#include "drift/Ledger.h"
#include "support/SparseSet.h"

namespace layerlint {

/// A number for some of the files, emptied in constant time.
class FileTable {
public:
  explicit FileTable(size_t files) : values(files) {}

  void clear() { marks.clear(); }
  bool contains(DocId file) const { return marks.contains(file); }
  /// `NoId`, which is above any other value, for a file that has none.
  uint32_t operator[](DocId file) const { return contains(file) ? values[file] : NoId; }

  /// Keeps a value that the file has already. Returns whether it had none.
  bool insert(DocId file, uint32_t value) {
    if (!marks.insert(file))
      return false;
    values[file] = value;
    return true;
  }

private:
  SparseSet marks;
  std::vector<uint32_t> values;
};

class Shown {
public:
  explicit Shown(const Ledger &ledger);

  void open(const PlacedMap &placed, Direction way);
  void open(const PlacedMap &placed) { open(placed, placed.direction); }

  bool contains(DocId file) const { return nodes.contains(file); }
  uint32_t nodeOf(DocId file) const { return nodes[file]; }

  /// Extends `distances` breadth first from `start`, over the files that the map shows or may hide,
  /// along the links that `follows` accepts.
  void spread(DocId start, FileTable &distances,
              llvm::function_ref<bool(const Link &)> follows) const;

  /// Whether the map would show the far end of a link even if the graph was cut.
  bool wouldSurviveCut(const Link &link);

  /// Whether a file that the map lacks may be one of its pages that name no file.
  bool mayBeAnonymous(DocId file) const {
    return hasAnonymous && ledger.catalog.files[file].page.empty();
  }

private:
  void measure();
  void measureAsDoxygenDoes();

  const Ledger &ledger;
  const PlacedMap *current = nullptr;
  Direction direction = Direction::Includes;
  FileTable nodes;
  bool hasAnonymous = false;

  bool isMeasured = false;
  /// No file lies further from the subject than this says, and some lies as far as `deepest`.
  FileTable atMost;
  uint32_t deepest = 0;
  /// The depth at which a depth-first walk meets each file, and the greatest that Doxygen records.
  FileTable firstMet;
  uint32_t deepestRecorded = 0;
  FileTable scratch;
};

} // namespace layerlint
