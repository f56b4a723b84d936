// The glob patterns of a config. `llvm::GlobPattern` has neither `**` nor captures.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// A pattern over a whole path. `*` and `?` stay in one segment, `**` is zero or more segments,
/// `dir/` is `dir/**`, `{a,b}` lists alternatives, and `{name}` captures within one segment.
/// `{**name}` captures across segments.
class Glob {
public:
  /// An error has a cause and a help text, but no location: the caller adds that.
  static Expected<Glob> parse(StringRef pattern);

  /// Where the pattern ends in a plain name, as `lib/*/zlib` does, makes it also match all that is
  /// below a folder of that name. `*.h` is left alone, so it does not match the files of `x.h/`.
  void matchBelowNamedFolders();

  /// Makes ASCII letters match in either case.
  void ignoreCase() { ignoresCase = true; }

  /// Makes the pattern start in `folder`, which ends in `/` and is taken literally.
  void prependFolder(StringRef folder);
  /// Replaces a capture by the literal `value`.
  void bindCapture(StringRef name, StringRef value);

  /// The names of the captures, in the order in which they first appear.
  const Strings &captures() const { return names; }

  bool matches(StringRef path) const;

  /// Calls `found` for each way that `path` matches, with the values in the order of `captures`.
  void forEachMatch(StringRef path, llvm::function_ref<void(ArrayRef<StringRef>)> found) const;

  /// The text that every matching path starts with, though perhaps in another case.
  const std::string &literalPrefix() const { return prefix; }

private:
  /// One element of a pattern: a run of literal text, a wildcard or a capture.
  struct Piece {
    enum class Kind : uint8_t {
      Literal,
      /// `?`
      OneChar,
      /// `*`
      InSegment,
      /// `**/`
      Segments,
      /// `**` anywhere else
      Rest,
      /// `{name}`
      Capture,
      /// `{**name}`
      LongCapture,
    };
    Kind kind;
    /// The literal text, or the name of the capture.
    std::string text;
    /// The capture's index in `names`.
    size_t capture = 0;

    bool isCapture() const { return kind == Kind::Capture || kind == Kind::LongCapture; }
  };
  class Search;

  Error addAlternative(StringRef pattern);
  bool summarize();

  /// One list of pieces for each way to choose from the `{a,b}` lists.
  std::vector<std::vector<Piece>> alternatives;
  Strings names;
  std::string prefix;
  bool ignoresCase = false;
};

} // namespace layerlint
