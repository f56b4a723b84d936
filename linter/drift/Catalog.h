// The files that one run of Doxygen knew, and which of them each node of its maps stands for.
#pragma once

#include "drift/Drift.h"
#include "drift/read/DoxygenSettings.h"
#include "drift/read/IncludeMap.h"

namespace layerlint {

/// The first ones equal the file ids; the rest are files that only the maps know.
using DocId = uint32_t;

enum class Presence : uint8_t {
  /// Its `#include` lines are in the graph.
  Scanned,
  /// It exists, or may, but its lines are unknown: generated, ignored or outside the project.
  Unread,
  /// A page whose name fits several files, or tells nothing.
  Unsure,
  Gone,
};

/// How surely the maps show a file that is included, least first.
enum class Standing : uint8_t {
  /// Doxygen did not read it.
  Outside,
  /// Doxygen may have read it, and may or may not draw it.
  Hidden,
  /// Nothing says, but its like in the same folder are documented.
  Sibling,
  /// XML lists it, though graphs may hide it.
  InXml,
  Linked,
};

struct DocFile {
  /// For messages: the project's name for it, or else what the maps call it.
  std::string name;
  /// Absolute, as far as it is known; a bare tail for a file known only by its page.
  std::string path;
  Presence presence = Presence::Scanned;
  Standing standing = Standing::Outside;
  /// The page by which the maps link to it; empty if that is not known.
  std::string page;
  /// A map is about it.
  bool isSubject = false;
  /// For an unsure page or a symlink, the files that it may be.
  SmallVector<DocId, 0> fits;

  bool isAnonymous() const { return presence == Presence::Unsure && path.empty(); }
};

struct PlacedMap {
  const IncludeMap &map;
  /// The reader's, unless it could not tell.
  Direction direction;
  /// For each node; `NoId` if it has no link.
  std::vector<DocId> files;

  DocId subject() const { return files.front(); }
};

class Catalog {
public:
  /// `settings` is null without a Doxyfile.
  Catalog(const DriftRequest &request, const DoxygenSettings *settings);

  const DriftRequest &request;
  const DoxygenSettings *settings;
  std::vector<DocFile> files;
  std::vector<PlacedMap> maps;
  std::vector<Problem> undecided;

  DocId add(DocFile file);
  /// Ignores case, as Doxygen does on some systems and under some settings.
  ArrayRef<DocId> withBaseName(StringRef path) const;
  /// `NoId` if there is none.
  DocId atPath(StringRef path) const;
  /// Whether the Doxyfile proves that Doxygen did not read the file.
  bool isRuledOut(DocId id) const;
  /// Whether Doxygen looks inside a file of its kind.
  bool isParsed(DocId id) const;
  bool isBlamable(DocId id) const;
  bool isChanged(DocId id) const { return id < request.changed.size() && request.changed[id]; }
  /// A path as findings and problems give it.
  std::string nameOfPath(StringRef path) const;
  void leaveUndecided(const IncludeMap &map, unsigned line, const Twine &cause, const Twine &help);

private:
  llvm::StringMap<SmallVector<DocId, 1>> byBaseName;
};

/// The three steps that fill a catalog, in order.
void placeSubjects(Catalog &catalog, ArrayRef<const IncludeMap *> maps);
void placePages(Catalog &catalog);
void judgeStandings(Catalog &catalog);

} // namespace layerlint
