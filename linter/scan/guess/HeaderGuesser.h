// Works out which project file an `#include` means when the search path does not find it.
//
// A library's `-I` list usually lacks the libraries above it, so the very includes that break a
// layer rule are the ones that Clang cannot find. A wrong guess is a false alarm, though, so a name
// is guessed only if exactly one project file fits it, ignoring case and the direction of slashes:
//
//   "acme/net.h"   fits any file whose path ends with it
//   <acme/net.h>   only if the folder before it is an include folder of some command, or is
//                  called `include`
//   "net.h"        only if the folder before it is an include folder of some command
//   <net.h>        never, since it may be a system header of another platform
//
// A quoted name is first tried beside the including file, as a compiler on Windows would. A bare
// name is not guessed if another file of that name is nearer to the including file.
#pragma once

#include "scan/state/ScanState.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {

/// Its indexes are built on first use, so a project with no missing header pays nothing. Use it
/// only after the compile commands have run, and from one thread.
class HeaderGuesser {
public:
  HeaderGuesser(ScanState &state, const Listing &listing) : state(state), listing(listing) {}

  /// The one project file that fits an include that was not found, or `NoId`. The first call for
  /// an include may add the file to the source tree.
  NodeId guess(const ResolvedInclude &missing);

  /// The path that a header would have if its name starts with one of the project's folders, as
  /// "app/msg.pb.h" does before it is generated. Empty if no folder fits, or several do.
  std::string expectedPath(const ResolvedInclude &missing);

  /// The names by which the commands' include folders lead to the file at `path`.
  Strings spellingsOf(StringRef path);

private:
  using PathsByName = llvm::StringMap<SmallVector<StringRef, 1>>;

  StringRef findOnlyFit(StringRef includer, StringRef header, bool isIncludeNext);
  /// The project's files whose path ends with `spelling`, ignoring case.
  SmallVector<StringRef> filesEndingWith(StringRef spelling);
  bool isIncludeFolder(StringRef folder);
  bool holdsPublicHeaders(StringRef folder);
  /// How many of the folders that `spelling` starts with exist below `base`.
  unsigned countExistingFolders(StringRef base, StringRef spelling) const;

  ScanState &state;
  const Listing &listing;
  /// The result of `guess`, by including file, position and header name.
  llvm::DenseMap<std::tuple<NodeId, uint32_t, NameId>, NodeId> guesses;
  /// Files are indexed by their base name in lower case, and folders by their exact base name.
  PathsByName files, folders;
  /// The real paths of the include folders of the first `unitsSeen` units.
  llvm::StringSet<> includeFolders;
  size_t unitsSeen = 0;
};

} // namespace layerlint
