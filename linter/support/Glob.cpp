#include "support/Glob.h"

#include "support/InputError.h"
#include "support/Limits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallBitVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace layerlint {
namespace {

bool isCaptureName(StringRef text) {
  return !text.empty() &&
         llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
}

/// The pieces of the first `{a,b}` in `pattern`: what precedes it, its items, and what follows.
/// Empty if there is none.
Expected<SmallVector<StringRef>> splitAtAlternatives(StringRef pattern) {
  for (size_t open = pattern.find('{'); open != StringRef::npos;
       open = pattern.find('{', open + 1)) {
    SmallVector<StringRef> pieces{pattern.take_front(open)};
    size_t depth = 0, start = open + 1, at = open;
    for (; at < pattern.size(); ++at) {
      depth += pattern[at] == '{' ? 1 : 0;
      depth -= pattern[at] == '}' ? 1 : 0;
      if (depth == 0 || (depth == 1 && pattern[at] == ','))
        pieces.push_back(pattern.slice(std::exchange(start, at + 1), at).trim(' '));
      if (depth == 0)
        break;
    }
    if (depth != 0)
      return failure("has a '{' that is not closed");
    pieces.push_back(pattern.drop_front(at + 1));
    if (pieces.size() > 3)
      return pieces;
  }
  return SmallVector<StringRef>();
}

} // namespace

/// Matches one alternative against one path by backtracking. It remembers the positions that
/// failed, which keeps the time polynomial.
class Glob::Search {
public:
  Search(const Glob &glob, ArrayRef<Piece> pieces, StringRef path,
         llvm::function_ref<void(ArrayRef<StringRef>)> found)
      : pieces(pieces), path(path), found(found), spans(pieces.size()),
        captureCount(glob.names.size()), ignoresCase(glob.ignoresCase) {
    if (pieces.size() > 4)
      deadEnds.resize(unsigned(pieces.size() * (path.size() + 1)));
  }

  bool run() {
    matchFrom(0, 0);
    return accepted;
  }

private:
  /// Whether the pieces from `index` on match the path from `at` on. That a repeated capture has
  /// the same value each time is checked later, in `report`.
  bool matchFrom(size_t index, size_t at) {
    if (index == pieces.size())
      return at == path.size() && report();
    const auto state = unsigned(index * (path.size() + 1) + at);
    if (!deadEnds.empty() && deadEnds[state])
      return false;
    const bool fits = tryPiece(index, at);
    if (!fits && !deadEnds.empty())
      deadEnds.set(state);
    return fits;
  }

  bool tryPiece(size_t index, size_t at) {
    using Kind = Piece::Kind;
    const Piece &piece = pieces[index];
    const StringRef rest = path.drop_front(at);
    if (piece.kind == Kind::Literal)
      return (ignoresCase ? rest.starts_with_insensitive(piece.text)
                          : rest.starts_with(piece.text)) &&
             matchFrom(index + 1, at + piece.text.size());

    const bool crossesSegments =
        piece.kind == Kind::Segments || piece.kind == Kind::Rest || piece.kind == Kind::LongCapture;
    size_t longest = crossesSegments ? rest.size() : std::min(rest.find('/'), rest.size());
    size_t shortest = piece.isCapture() ? 1 : 0;
    if (piece.kind == Kind::OneChar) {
      // A character of UTF-8 is a byte and the continuation bytes after it.
      shortest = 1 + rest.substr(1).take_while([](char c) { return (c & 0xC0) == 0x80; }).size();
      longest = std::min(longest, shortest);
    }
    if (index + 1 == pieces.size())
      shortest = std::max(shortest, rest.size());

    bool fits = false;
    for (size_t length = shortest; length <= longest && !(fits && hasEnough()); ++length) {
      if (piece.kind == Kind::Segments && length > 0 && rest[length - 1] != '/')
        continue;
      spans[index] = rest.take_front(length);
      fits = matchFrom(index + 1, at + length) || fits;
    }
    return fits;
  }

  bool hasEnough() const {
    constexpr size_t MaxWays = 1000;
    return ways >= MaxWays || (accepted && !found);
  }

  bool report() {
    ++ways;
    SmallVector<StringRef, 4> values(captureCount);
    for (const auto [piece, span] : llvm::zip(pieces, spans)) {
      if (!piece.isCapture())
        continue;
      if (!values[piece.capture].empty() && values[piece.capture] != span)
        return true;
      values[piece.capture] = span;
    }
    accepted = true;
    if (found)
      found(values);
    return true;
  }

  ArrayRef<Piece> pieces;
  StringRef path;
  llvm::function_ref<void(ArrayRef<StringRef>)> found;
  SmallVector<StringRef, 8> spans;
  size_t captureCount;
  bool ignoresCase;
  llvm::SmallBitVector deadEnds;
  size_t ways = 0;
  bool accepted = false;
};

Error Glob::addAlternative(StringRef pattern) {
  using Kind = Piece::Kind;
  while (pattern.consume_front("./")) {
  }
  const std::string whole = pattern.empty() || pattern == "."
                                ? "**"
                                : pattern.str() + (pattern.ends_with("/") ? "**" : "");
  std::vector<Piece> &pieces = alternatives.emplace_back();
  for (StringRef rest = whole; !rest.empty();) {
    const bool startsSegment = rest.size() == whole.size() || rest.data()[-1] == '/';
    if (startsSegment && rest.consume_front("**/")) {
      pieces.push_back({Kind::Segments});
    } else if (rest.consume_front("**")) {
      pieces.push_back({Kind::Rest});
    } else if (rest.consume_front("*")) {
      pieces.push_back({Kind::InSegment});
    } else if (rest.consume_front("?")) {
      pieces.push_back({Kind::OneChar});
    } else if (rest.consume_front("{")) {
      const Kind kind = rest.consume_front("**") ? Kind::LongCapture : Kind::Capture;
      const auto [name, after] = rest.split('}');
      if (!isCaptureName(name))
        return failure("has braces that are neither a capture nor a list",
                       "write {name} or {**name} to capture, or {a,b} for alternatives");
      pieces.push_back({kind, name.str()});
      rest = after;
    } else if (rest.starts_with("}")) {
      return failure("has a '}' that closes nothing");
    } else {
      pieces.push_back({Kind::Literal, rest.take_front(rest.find_first_of("*?{}")).str()});
      rest = rest.drop_front(pieces.back().text.size());
    }
  }
  return Error::success();
}

Expected<Glob> Glob::parse(StringRef pattern) {
  if (pattern.size() > limits::PatternBytes)
    return failure("is longer than the limit of " + Twine(limits::PatternBytes) + " bytes");
  Glob glob;
  for (Strings pending{pattern.str()}; !pending.empty();) {
    if (glob.alternatives.size() + pending.size() > limits::PatternAlternatives)
      return failure("has more alternatives than the limit of " +
                     Twine(limits::PatternAlternatives));
    const std::string text = std::move(pending.back());
    pending.pop_back();
    Expected<SmallVector<StringRef>> parts = splitAtAlternatives(text);
    if (!parts)
      return parts.takeError();
    if (parts->empty()) {
      if (Error error = glob.addAlternative(text))
        return error;
      continue;
    }
    for (const StringRef item : ArrayRef(*parts).drop_front().drop_back())
      pending.push_back((parts->front() + item + parts->back()).str());
  }

  // The alternatives were taken from the end, and the first one sets the order of the captures.
  std::ranges::reverse(glob.alternatives);
  if (!glob.summarize())
    return failure("captures different names in different alternatives");
  return glob;
}

/// Derives `names`, `prefix` and each piece's `capture`. Returns false if the alternatives do not
/// all capture the same names.
bool Glob::summarize() {
  for (const auto [index, pieces] : llvm::enumerate(alternatives)) {
    Strings own;
    for (const Piece &piece : pieces)
      if (piece.isCapture() && !llvm::is_contained(own, piece.text))
        own.push_back(piece.text);
    std::string start;
    for (size_t at = 0; at < pieces.size() && pieces[at].kind == Piece::Kind::Literal; ++at)
      start += pieces[at].text;
    if (index == 0) {
      names = own;
      prefix = start;
    }
    if (!std::ranges::is_permutation(own, names))
      return false;
    for (Piece &piece : pieces)
      piece.capture = size_t(llvm::find(names, piece.text) - names.begin());
    prefix.erase(std::ranges::mismatch(prefix, start).in1, prefix.end());
  }
  return true;
}

void Glob::prependFolder(StringRef folder) {
  for (std::vector<Piece> &pieces : alternatives)
    pieces.insert(pieces.begin(), {Piece::Kind::Literal, folder.str()});
  summarize();
}

void Glob::bindCapture(StringRef name, StringRef value) {
  for (std::vector<Piece> &pieces : alternatives)
    for (Piece &piece : pieces)
      if (piece.isCapture() && piece.text == name)
        piece = {Piece::Kind::Literal, value.str()};
  summarize();
}

void Glob::matchBelowNamedFolders() {
  for (std::vector<Piece> pieces : std::vector(alternatives)) {
    const size_t count = pieces.size();
    const bool endsInPlainName = pieces.back().kind == Piece::Kind::Literal &&
                                 (count == 1 || StringRef(pieces.back().text).contains('/') ||
                                  pieces[count - 2].kind == Piece::Kind::Segments);
    if (!endsInPlainName)
      continue;
    pieces.back().text += '/';
    pieces.push_back({Piece::Kind::Rest});
    alternatives.push_back(std::move(pieces));
  }
}

bool Glob::matches(StringRef path) const {
  return (ignoresCase || path.starts_with(prefix)) &&
         llvm::any_of(alternatives, [&](ArrayRef<Piece> pieces) {
           return Search(*this, pieces, path, nullptr).run();
         });
}

void Glob::forEachMatch(StringRef path, llvm::function_ref<void(ArrayRef<StringRef>)> found) const {
  for (const std::vector<Piece> &pieces : alternatives)
    Search(*this, pieces, path, found).run();
}

} // namespace layerlint
