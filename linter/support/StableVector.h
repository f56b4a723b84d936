#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace layerlint {

/// An append-only array whose elements never move. Appends need the caller's lock, but any thread
/// may read an element whose index it was given, with no lock.
template <typename T>
class StableVector {
public:
  T &operator[](uint32_t index) { return (*chunks[index >> ChunkBits])[index & (ChunkSize - 1)]; }
  const T &operator[](uint32_t index) const {
    return (*chunks[index >> ChunkBits])[index & (ChunkSize - 1)];
  }

  uint32_t size() const { return count.load(std::memory_order_acquire); }

  /// Adds a default element and returns its index.
  uint32_t append() {
    const uint32_t index = count.load(std::memory_order_relaxed);
    if (index % ChunkSize == 0)
      chunks.at(index >> ChunkBits) = std::make_unique<Chunk>();
    count.store(index + 1, std::memory_order_release);
    return index;
  }

private:
  static constexpr uint32_t ChunkBits = 12;
  static constexpr uint32_t ChunkSize = 1U << ChunkBits;
  using Chunk = std::array<T, ChunkSize>;

  std::array<std::unique_ptr<Chunk>, size_t{1} << 14> chunks;
  std::atomic<uint32_t> count = 0;
};

} // namespace layerlint
