// Records what running a header from outside the project does, so that later commands can apply
// that instead of running the header again.
//
// Most of the directives that a command runs are in system headers, and most commands include the
// same ones in the same state. `#include <vector>` runs thousands of instructions in over a hundred
// files. Its effects are a list of macros to compare and a list of macros to set, which are several
// times quicker to go through.
#pragma once

#include "scan/fast/MacroTable.h"
#include "scan/state/IdListTable.h"
#include "support/SparseSet.h"

#include <unordered_map>

namespace layerlint {

/// What one `#include` depended on and did, with all the includes nested in it.
struct HeaderEffects {
  /// The macros that were read before they were set. The effects apply while these are the same.
  std::vector<MacroValue> reads;
  /// The last definition of each macro that was set.
  std::vector<MacroValue> writes;
  /// The files that were entered, or skipped for having been entered before.
  std::vector<NodeId> reached;
  /// The files that were marked with `#pragma once` or `#import`.
  std::vector<NodeId> markedOnce;
  std::vector<NameId> lookedUpNames;
  /// The lines that were taken.
  ListId visit = IdListTable::EmptyList;
  /// How often a file was entered, repeats included.
  size_t entries = 0;
  bool missesHeader = false;
};

/// Holds the effects that one thread has recorded, and records further ones, one at a time.
///
/// A key stands for all that the effects depend on apart from macros: the header, the toolchain,
/// the search path, and which outside files the unit has marked with `#pragma once` or entered
/// through a symlink. For the other files, their include guards tell if they have been entered.
class HeaderEffectsCache {
public:
  /// Returns effects that apply to `macros`. If there are none, it returns null, and starts to
  /// record if the key has come up before. Many keys come up only once.
  const HeaderEffects *findOrRecord(uint64_t key, const MacroTable &macros);

  /// The effects that are being recorded, or null.
  HeaderEffects *recording() { return isRecording ? &current : nullptr; }

  void noteRead(MacroId macro, DefinitionId definition) {
    if (isRecording && !written.contains(macro) && read.insert(macro))
      current.reads.push_back({macro, definition});
  }
  void noteWrite(MacroId macro) {
    if (isRecording && written.insert(macro))
      current.writes.push_back({macro, Undefined});
  }
  void noteReached(NodeId file) {
    if (isRecording && reached.insert(file))
      current.reached.push_back(file);
  }

  /// Drops the recording, because the header did something that `HeaderEffects` cannot express.
  void abandon() { isRecording = false; }
  /// Stores the recording, if there is one. `macros` is the table after the header.
  void finish(uint64_t key, const MacroTable &macros);

private:
  std::unordered_map<uint64_t, SmallVector<HeaderEffects, 0>> byKey;
  /// Roughly how many bytes `byKey` holds.
  size_t bytes = 0;
  bool isRecording = false;
  HeaderEffects current;
  SparseSet read, written, reached;
};

} // namespace layerlint
