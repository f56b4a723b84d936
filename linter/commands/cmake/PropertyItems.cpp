#include "commands/cmake/PropertyItems.h"

#include "support/Limits.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

using ItemKind = PropertyItem::Kind;

/// The position of the first `wanted` that is outside every `$<...>`, or the size of `text`.
size_t findOutsideExpressions(StringRef text, char wanted) {
  size_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == wanted && depth == 0)
      return at;
    if (text.substr(at).starts_with("$<"))
      ++depth;
    else if (text[at] == '>' && depth > 0)
      --depth;
  }
  return text.size();
}

std::pair<StringRef, StringRef> splitOutsideExpressions(StringRef text, char separator) {
  const size_t at = findOutsideExpressions(text, separator);
  return {text.take_front(at), text.substr(at + 1)};
}

class PropertySplitter {
public:
  void addList(StringRef list, char separator, ItemKind kind, size_t depth) {
    while (!list.empty()) {
      const auto [item, rest] = splitOutsideExpressions(list, separator);
      list = rest;
      if (separator != ';')
        addList(item, ';', kind, depth);
      else if (item.contains("$<"))
        addExpression(item, kind, depth + 1);
      // CMake puts `::@(id)` and `::@` around the links that were made from another folder.
      else if (!item.empty() && !item.starts_with("::@"))
        items.push_back({kind, item.str()});
    }
  }

  std::vector<PropertyItem> items;

private:
  void addExpression(StringRef expression, ItemKind kind, size_t depth) {
    const auto [inside, suffix] = splitOutsideExpressions(expression.substr(2), '>');
    const auto [name, arguments] = splitOutsideExpressions(inside, ':');
    const bool isWellFormed = expression.starts_with("$<") && depth <= limits::Nesting &&
                              inside.size() + 2 < expression.size();
    const bool isForBuild = name == "BUILD_INTERFACE" || name == "BUILD_LOCAL_INTERFACE";
    if (isWellFormed && suffix.empty() && addArguments(name, arguments, kind, depth))
      return;
    // Projects write `$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>/include`.
    if (isWellFormed && isForBuild && !expression.substr(2).contains("$<") &&
        !arguments.contains(';'))
      items.push_back({kind, (arguments + suffix).str()});
    else
      items.push_back({ItemKind::Unknown, expression.str()});
  }

  /// Adds the items of `$<name:arguments>`. Returns false if the expression is not understood.
  bool addArguments(StringRef name, StringRef arguments, ItemKind kind, size_t depth) {
    auto isAnyOf = [&](ArrayRef<StringRef> names) { return llvm::is_contained(names, name); };
    const auto [first, others] = splitOutsideExpressions(arguments, ',');
    const auto [second, third] = splitOutsideExpressions(others, ',');
    if (name.starts_with("$<") ||
        isAnyOf({"1", "BUILD_INTERFACE", "BUILD_LOCAL_INTERFACE", "COMPILE_ONLY", "TARGET_NAME",
                 "TARGET_NAME_IF_EXISTS", "TARGET_FILE", "TARGET_LINKER_FILE"}))
      addList(arguments, ';', kind, depth);
    else if (name == "IF" && (first == "0" || first == "1"))
      addList(first == "1" ? second : third, ';', kind, depth);
    else if (isAnyOf({"IF", "LINK_LIBRARY", "LINK_GROUP"}))
      addList(others, ',', kind, depth);
    else if (name == "LINK_ONLY")
      addList(arguments, ';', ItemKind::LinkOnly, depth);
    else if (name == "TARGET_OBJECTS")
      addList(first, ';', ItemKind::Objects, depth);
    else if (name == "TARGET_PROPERTY" &&
             (others == "INCLUDE_DIRECTORIES" || others == "INTERFACE_INCLUDE_DIRECTORIES"))
      addList(first, ';', ItemKind::IncludeFoldersOf, depth);
    else
      return isAnyOf({"0", "INSTALL_INTERFACE"});
    return true;
  }
};

} // namespace

std::vector<PropertyItem> splitProperty(StringRef value) {
  PropertySplitter splitter;
  splitter.addList(value, ';', ItemKind::Plain, 0);
  return std::move(splitter.items);
}

} // namespace layerlint
