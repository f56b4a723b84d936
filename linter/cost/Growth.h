// How a change alters the size of the build, and what in it did that.
#pragma once

#include "cost/Cost.h"

namespace layerlint {

/// Only the commands that both revisions have count, so a new source is no growth.
struct Growth {
  /// A new line, or a file that has grown.
  struct Cause {
    std::string file;
    /// 0 for a file that has grown.
    unsigned line = 0;
    std::string target;
    uint64_t bytes = 0;
  };

  uint64_t before = 0, after = 0;
  /// The commands whose source is new or has moved, which the base therefore lacks.
  size_t uncompared = 0;
  /// The largest first. New lines that bring in the same headers share those bytes, so the figures
  /// need not add up.
  std::vector<Cause> causes;

  bool exceeds(double percent) const {
    return double(after) > double(before) * (1 + percent / 100);
  }
  /// "3 MB more than before (0.4%)".
  std::string describe() const;
};

Growth growthBetween(const ReadGraph &base, const ReadGraph &head, unsigned jobs);

} // namespace layerlint
