#include "graph/SharedLayout.h"

#include "support/ByteStreams.h"

#include <mutex>

namespace layerlint {
namespace {

void transferWithPosition(auto &stream, auto &layout) {
  transferLayout(stream, layout);
  stream.fields(layout.guard.line, layout.guard.column, layout.guard.length);
}

} // namespace

const FileLayout &SharedLayout::operator*() const {
  if (stored.empty())
    return *decoded;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (decoded == nullptr) {
    ByteReader in(stored);
    FileLayout layout;
    transferWithPosition(in, layout);
    decoded = std::make_shared<const FileLayout>(std::move(layout));
  }
  return *decoded;
}

void SharedLayout::transfer(ByteWriter &out) const {
  out.section([&] {
    if (stored.empty() && decoded != nullptr)
      transferWithPosition(out, *decoded);
    else
      out.bytes += stored;
  });
}

void SharedLayout::transfer(ByteReader &in) { stored = in.section().unread(); }

} // namespace layerlint
