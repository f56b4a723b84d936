// Finds the include maps in a text, by its content. Other kinds of graph are passed over.
#pragma once

#include "drift/read/IncludeMap.h"

namespace layerlint {

struct MapText {
  StringRef path;
  /// UTF-8 with LF line ends.
  StringRef text;
  /// XML repeats in each file the whole graph below it, which matters only if it stands alone.
  bool standsAlone = true;
};

/// A map that is cut off, empty or damaged is an error.
Expected<std::vector<IncludeMap>> readMaps(const MapText &source);

/// Whether the start of a file looks like that of a map.
bool startsLikeMap(StringRef text);

} // namespace layerlint
