#pragma once

#include "graph/FileLayout.h"

#include <memory>

namespace layerlint {

class ByteReader;
class ByteWriter;

/// A pointer to a file's layout, which may be null. One that comes from the cache is decoded when
/// it is first used, since most runs use none. Threads may use it at once, but not copy it then.
class SharedLayout {
public:
  SharedLayout() = default;
  explicit SharedLayout(FileLayout layout)
      : decoded(std::make_shared<const FileLayout>(std::move(layout))) {}

  explicit operator bool() const { return !stored.empty() || decoded != nullptr; }
  const FileLayout &operator*() const;
  const FileLayout *operator->() const { return &**this; }

  void transfer(ByteWriter &out) const;
  /// The bytes have to outlive this and its copies.
  void transfer(ByteReader &in);

private:
  StringRef stored;
  mutable std::shared_ptr<const FileLayout> decoded;
};

} // namespace layerlint
