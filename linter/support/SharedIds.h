#pragma once

#include "support/Basics.h"

#include <memory>

namespace layerlint {

/// An immutable list of ids whose copies share one buffer. In a large project the commands' lists
/// of headers are most of the data, so they pass from the cache file to the graph without a copy.
class SharedIds {
public:
  SharedIds() = default;

  SharedIds(std::vector<uint32_t> list) {
    const auto buffer = std::make_shared<const std::vector<uint32_t>>(std::move(list));
    ids = *buffer;
    owner = buffer;
  }

  /// `ids` must stay valid as long as `owner` lives.
  SharedIds(ArrayRef<uint32_t> ids, std::shared_ptr<const void> owner)
      : ids(ids), owner(std::move(owner)) {}

  ArrayRef<uint32_t> operator*() const { return ids; }
  const ArrayRef<uint32_t> *operator->() const { return &ids; }

private:
  ArrayRef<uint32_t> ids;
  std::shared_ptr<const void> owner;
};

} // namespace layerlint
