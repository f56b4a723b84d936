// Splits a CMake property into its items, and looks through the generator expressions around them.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// One item of a list such as `LINK_LIBRARIES` or `SOURCES`.
struct PropertyItem {
  enum class Kind : uint8_t {
    /// A name or a path.
    Plain,
    /// The name in `$<LINK_ONLY:name>`.
    LinkOnly,
    /// The name in `$<TARGET_OBJECTS:name>`.
    Objects,
    /// The name in `$<TARGET_PROPERTY:name,INTERFACE_INCLUDE_DIRECTORIES>`.
    IncludeFoldersOf,
    /// A whole expression that cannot be reduced to names without evaluating it.
    Unknown,
  };
  Kind kind;
  std::string text;

  bool operator==(const PropertyItem &) const = default;
};

/// Where the script left a condition unevaluated, the result has the items of every branch. Items
/// that are only for an installed copy of the project are left out.
std::vector<PropertyItem> splitProperty(StringRef value);

} // namespace layerlint
