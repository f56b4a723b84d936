// Finds the include maps in the text of a file, whatever the file is called. Other kinds of graph,
// such as class and call graphs, are ignored.
#pragma once

#include "drift/model/IncludeMap.h"

namespace layerlint {

/// The text of a file that may hold include maps.
struct MapText {
  StringRef path;
  /// The file's bytes after `normalizeSource`, so that names in it compare equal to those on disk.
  StringRef text;
  /// The file is read without the rest of its folder. Only then are the graphs in an XML file
  /// needed, since they repeat the include lists of the other XML files.
  bool standsAlone = true;
};

/// Fails if a map is cut off, empty or damaged.
Expected<std::vector<IncludeMap>> readMaps(const MapText &source);

/// Whether the text is a `.map` file of Doxygen 1.5, which has no `<map>` element. A blank file
/// counts, since that is what such a map of no linked nodes looks like.
bool isBareImageMap(const MapText &source);

/// Whether the start of a file looks like that of a map.
bool startsLikeMap(StringRef text);

} // namespace layerlint
