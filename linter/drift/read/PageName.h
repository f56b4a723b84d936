// The names that Doxygen gives to the pages and graphs of source files.
#pragma once

#include "drift/read/IncludeMap.h"

namespace layerlint {

/// `io/Config.hpp` for `io_2Config_8hpp` or `io_2_config_8hpp`. A hashed name gives its start.
std::string decodePageName(StringRef page);

/// A name of 128 characters or more, whose end Doxygen has replaced with an MD5 sum.
bool isHashedName(StringRef page);

/// Whether `hashed` stands for `name` under some setting of Doxygen's.
bool hashesTo(StringRef name, StringRef hashed);

/// 5 for `a00005`, a name made under SHORT_NAMES.
std::optional<unsigned> shortNameNumber(StringRef page);
std::string shortName(unsigned number);

/// The base name up to its first dot. Doxygen escapes every other dot.
StringRef stemOf(StringRef path);

/// The folder of a file, less the two levels that CREATE_SUBDIRS adds.
StringRef outputFolderOf(StringRef path);

/// What a graph's name says: `main_8cpp__incl` is the include graph of the page `main_8cpp`.
struct GraphName {
  StringRef page;
  Direction direction = Direction::Unknown;
};
GraphName splitGraphName(StringRef stem);

/// Fills in the page of a node. A link into another project's docs gives only a label.
void setLink(MapNode &node, StringRef href);

} // namespace layerlint
