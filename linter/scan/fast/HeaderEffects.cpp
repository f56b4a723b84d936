#include "scan/fast/HeaderEffects.h"

#include "support/Limits.h"

namespace layerlint {

const HeaderEffects *HeaderEffectsCache::findOrRecord(uint64_t key, const MacroTable &macros) {
  constexpr size_t MostBytes = 16 * limits::MiB, BytesPerKey = 64, MostForOneKey = 32;
  if (bytes > MostBytes) {
    byKey.clear();
    bytes = 0;
  }
  const auto [entry, isNew] = byKey.try_emplace(key);
  for (const HeaderEffects &effects : entry->second)
    if (macros.matches(effects.reads))
      return &effects;

  bytes += isNew ? BytesPerKey : 0;
  isRecording = !isNew && entry->second.size() < MostForOneKey;
  current = {};
  read.clear();
  written.clear();
  reached.clear();
  return nullptr;
}

void HeaderEffectsCache::finish(uint64_t key, const MacroTable &macros) {
  if (!std::exchange(isRecording, false))
    return;
  for (MacroValue &write : current.writes)
    write.definition = macros[write.macro];
  bytes += sizeof current + sizeof(MacroValue) * (current.reads.size() + current.writes.size() +
                                                  current.reached.size());
  byKey[key].push_back(current); // Copying gives vectors of the exact size.
}

} // namespace layerlint
