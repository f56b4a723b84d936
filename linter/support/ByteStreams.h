// Writes and reads the cache's bytes. Values are stored as they lie in memory, which is safe
// because only the binary that wrote a cache reads it.
#pragma once

#include "support/SharedIds.h"

#include <llvm/Support/Alignment.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>
#include <utility>

namespace layerlint {

template <typename T>
concept PlainValue = std::is_trivially_copyable_v<T> && !std::is_same_v<T, StringRef>;

class ByteWriter {
public:
  template <PlainValue T>
  void field(const T &value) {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
  }

  void field(StringRef text) {
    field(uint32_t(text.size()));
    bytes += text;
  }
  void field(const std::string &text) { field(StringRef(text)); }
  void field(const std::optional<std::string> &text) {
    fields(text.has_value(), text ? StringRef(*text) : StringRef());
  }

  /// The ids are aligned, so that the reader can use them where they lie.
  void field(const SharedIds &ids) {
    field(uint32_t(ids->size()));
    bytes.resize(llvm::alignTo(bytes.size(), alignof(uint32_t)));
    bytes.append(reinterpret_cast<const char *>(ids->data()), ids->size() * sizeof(uint32_t));
  }

  /// Front coding: leaves out the start that `text` shares with `previous`.
  void textAfter(StringRef previous, StringRef text) {
    const uint32_t shared = std::ranges::mismatch(text, previous).in1 - text.begin();
    fields(shared, text.drop_front(shared));
  }

  /// A list of plain values, in one piece.
  template <PlainValue T>
  void array(const std::vector<T> &values) {
    field(StringRef(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T)));
  }

  template <typename Items, typename Each>
  void list(const Items &items, Each each) {
    field(uint32_t(items.size()));
    for (const auto &item : items)
      each(item);
  }

  /// Puts its size before what `write` writes, so that the reader can leave it for later.
  template <typename Write>
  void section(Write write) {
    field(size_t{0});
    const size_t start = bytes.size();
    write();
    const size_t size = bytes.size() - start;
    std::memcpy(&bytes[start - sizeof size], &size, sizeof size);
  }

  /// `each` gets each value of a map.
  template <typename Map, typename Each>
  void map(const Map &entries, Each each) {
    list(entries, [&](const auto &entry) {
      field(entry.first);
      each(entry.second);
    });
  }

  template <typename... Ts>
  void fields(const Ts &...values) {
    (field(values), ...);
  }
  /// The same bytes, but appended at once, which is several times as quick.
  template <PlainValue... Ts>
  void fields(const Ts &...values) {
    std::array<char, (sizeof(Ts) + ...)> packed;
    size_t end = 0;
    ((std::memcpy(&packed[end], &values, sizeof values), end += sizeof values), ...);
    bytes.append(packed.data(), packed.size());
  }

  std::string bytes;
};

/// Reads what `ByteWriter` wrote. Past the end of its input it returns zeros, and `isBroken`
/// becomes true.
class ByteReader {
public:
  /// To read a `SharedIds`, the bytes must be aligned, and stay valid as long as `owner` lives.
  explicit ByteReader(StringRef bytes, std::shared_ptr<const void> owner = nullptr)
      : rest(bytes), owner(std::move(owner)) {}

  bool isBroken() const { return broken; }
  StringRef unread() const { return rest; }

  template <PlainValue T>
  void field(T &value) {
    if (const StringRef raw = take(sizeof value); !raw.empty())
      std::memcpy(&value, raw.begin(), sizeof value);
    else
      value = {};
  }

  void field(StringRef &text) { text = take(read<uint32_t>()); }
  void field(std::string &text) { text = read<StringRef>(); }
  void field(std::optional<std::string> &text) {
    const bool hasValue = read<bool>();
    const auto value = read<StringRef>();
    text = hasValue ? std::optional(value.str()) : std::nullopt;
  }

  void field(SharedIds &ids) {
    const uint32_t size = count();
    take(llvm::offsetToAlignedAddr(rest.data(), llvm::Align::Of<uint32_t>()));
    const StringRef raw = take(size * sizeof(uint32_t));
    ids = {{reinterpret_cast<const uint32_t *>(raw.data()), raw.size() / sizeof(uint32_t)}, owner};
  }

  void textAfter(StringRef previous, std::string &text) {
    const StringRef shared = previous.take_front(read<uint32_t>());
    const auto own = read<StringRef>();
    text.reserve(shared.size() + own.size());
    text.assign(shared).append(own);
  }

  template <PlainValue T>
  void array(std::vector<T> &values) {
    const auto raw = read<StringRef>();
    values.resize(raw.size() / sizeof(T));
    std::copy_n(raw.begin(), values.size() * sizeof(T), reinterpret_cast<char *>(values.data()));
  }

  template <typename Items, typename Each>
  void list(Items &items, Each each) {
    items.resize(count());
    for (auto &item : items)
      each(item);
  }

  ByteReader section() { return ByteReader(take(read<size_t>()), owner); }

  template <typename Map, typename Each>
  void map(Map &entries, Each each) {
    for (uint32_t left = count(); left > 0; --left)
      each(entries[read<typename Map::key_type>()]);
  }

  template <typename... Ts>
  void fields(Ts &...values) {
    (field(values), ...);
  }

  template <typename T>
  T read() {
    T value{};
    field(value);
    return value;
  }

  /// Reads the length of a list. Each item takes at least one byte, so a greater length means that
  /// the input is damaged.
  uint32_t count() {
    const auto items = read<uint32_t>();
    broken = broken || items > rest.size();
    return broken ? 0 : items;
  }

private:
  StringRef take(size_t size) {
    if (size > rest.size()) {
      broken = true;
      return rest = {};
    }
    return {std::exchange(rest, rest.drop_front(size)).begin(), size};
  }

  StringRef rest;
  std::shared_ptr<const void> owner;
  bool broken = false;
};

} // namespace layerlint
