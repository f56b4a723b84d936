#pragma once

#include "support/Basics.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// A pattern over a whole path. `*` and `?` stay in one segment, `**` is zero or more segments,
/// `dir/` is `dir/**`, `{a,b}` lists alternatives, and `{name}` captures within one segment.
class Glob {
public:
  /// The error has a cause and a remedy, but no place.
  static Expected<Glob> parse(StringRef pattern);

  /// Sorted and distinct.
  const Strings &captures() const { return names; }

  bool matches(StringRef path) const;

  /// Calls `found` for each way that `path` matches, with the values in the order of `captures`.
  void forEachMatch(StringRef path, llvm::function_ref<void(ArrayRef<StringRef>)> found) const;

  /// What every match starts with.
  const std::string &literalPrefix() const { return prefix; }

private:
  struct Piece {
    enum class Kind : uint8_t { Literal, OneChar, InSegment, Segments, Rest, Capture };
    Kind kind;
    std::string text;
    size_t capture = 0;
  };
  class Search;

  Error addAlternative(StringRef pattern);

  std::vector<std::vector<Piece>> alternatives;
  Strings names;
  std::string prefix;
};

} // namespace layerlint
