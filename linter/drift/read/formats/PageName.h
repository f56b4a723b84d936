// The names that Doxygen gives to the pages and graphs of source files.
#pragma once

#include "drift/model/IncludeMap.h"

namespace layerlint {

/// Returns `io/Config.hpp` for `io_2Config_8hpp` or `io_2_config_8hpp`. Of a hashed name, only the
/// start can be decoded, and `...` stands for the rest.
std::string decodePageName(StringRef page);

/// Whether Doxygen has replaced the end of the name with an MD5 sum, as it does if the name would
/// have 128 characters or more.
bool isHashedName(StringRef page);

/// Whether Doxygen turns the file name `name` into the page name `hashed`, under any settings.
bool hashesTo(StringRef name, StringRef hashed);

/// Returns 5 for `a00005`, a name made under SHORT_NAMES, and nothing for any other kind of name.
std::optional<unsigned> shortNameNumber(StringRef page);
std::string shortName(unsigned number);

/// The folder of a file, without the two levels, such as `d4/d2f`, that CREATE_SUBDIRS adds.
StringRef outputFolderOf(StringRef path);

/// What a graph's name says: `main_8cpp__incl` is the include graph of the page `main_8cpp`.
struct GraphName {
  StringRef page;
  Direction direction = Direction::Unknown;
};
GraphName splitGraphName(StringRef stem);

/// A header's spelling without its leading `./` and `../`, which leaves the end of its path.
StringRef withoutDotFolders(StringRef spelling);

/// Sets a node's page from its hyperlink. A link into another project's docs sets only the label.
void setLink(MapNode &node, StringRef href);

} // namespace layerlint
