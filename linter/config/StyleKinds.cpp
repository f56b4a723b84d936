#include "config/StyleKinds.h"

#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

bool fitsInMacro(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }

void readGuardNames(const ConfigReader &reader, const YamlNode &node, GuardOptions &options) {
  Binding captures;
  for (const std::string &name : captureNames(options.files))
    captures[name] = "X";
  if (node.is(YamlNode::Kind::List) && node.children.empty())
    reader.refuse(node, "'name' lists no macro");
  for (const auto &[name, location] : reader.texts(node)) {
    const std::string example = substituteCaptures(name, captures);
    if (StringRef(example).contains('{'))
      reader.errorList().add(location,
                             inQuotes(name) + " uses a name that 'files' does not capture",
                             R"(write, for example, files: "src/{**path}.h", name: "{path}_H")");
    else if (!llvm::all_of(example, [](char c) { return fitsInMacro(c) || c == '*'; }))
      reader.errorList().add(location, inQuotes(name) + " cannot be the name of a macro",
                             "write letters, digits, _, * and captures");
    options.names.push_back(name);
  }
}

void readEndifComment(const ConfigReader &reader, const YamlNode &node, GuardOptions &options) {
  const std::string text = reader.text(node).value_or(LocatedText()).text;
  const StringRef comment = StringRef(text).trim();
  const bool isComment =
      comment.starts_with("//")
          ? !comment.ends_with("\\")
          : comment.starts_with("/*") && comment.find("*/", 2) + 2 == comment.size();
  if (!comment.empty() && (!isComment || comment.contains('\n') || comment.contains('\r')))
    reader.refuse(node, "'endif' must be one comment", R"(write "// {guard}" or "/* {guard} */")");
  else if (StringRef(substituteCaptures(text, {{"guard", ""}})).contains('{'))
    reader.refuse(node, "'endif' can use only {guard}");
  options.endif = comment.str();
}

void addSpellingRoot(const ConfigReader &reader, LocatedText folder, StringRef prefix,
                     SpellingOptions &options) {
  const std::string written = std::exchange(folder.text, tidySpelling(folder.text));
  if (folder.text == ".")
    folder.text.clear();
  if (isAbsolute(folder.text) || StringRef(folder.text + "/").starts_with("../"))
    return reader.errorList().add(folder.location,
                                  "the root " + inQuotes(written) + " is not inside the project");
  Expected<Glob> glob = Glob::parse(folder.text);
  if (!glob)
    return reader.errorList().add(folder.location, "the root " + inQuotes(written) + " " +
                                                       causeOf(glob.takeError()));
  options.roots.push_back(
      {std::move(folder), std::move(*glob), prefix.empty() ? "" : prefix.rtrim('/').str() + "/"});
}

/// Reads a folder, a map from folders to prefixes, or a list of those.
void readSpellingRoots(const ConfigReader &reader, const YamlNode &node, SpellingOptions &options) {
  if (node.is(YamlNode::Kind::List) || node.is(YamlNode::Kind::Map)) {
    if (node.children.empty())
      reader.refuse(node, "'roots' lists no folder");
    for (const YamlNode &item : node.children) {
      if (node.is(YamlNode::Kind::List))
        readSpellingRoots(reader, item, options);
      else if (const std::optional<LocatedText> prefix = reader.text(item))
        addSpellingRoot(reader, {item.key, reader.locationOfKey(item)}, prefix->text, options);
    }
    return;
  }
  for (const LocatedText &folder : reader.texts(node))
    addSpellingRoot(reader, folder, "", options);
}

} // namespace

KindOptions readGuard(const ConfigReader &reader, const YamlNode &node) {
  GuardOptions options;
  if (!reader.expectMap(node, {"files", "style", "name", "separator", "case", "endif"}))
    return options;
  options.files = reader.selectorAt(node, "files");
  if (const YamlNode *style = node.find("style"))
    options.style =
        GuardOptions::Style(reader.choice(*style, {"any", "ifndef", "pragma"}).value_or(0));
  if (const YamlNode *name = node.find("name"))
    readGuardNames(reader, *name, options);
  if (const YamlNode *separator = node.find("separator")) {
    options.separator = reader.text(*separator).value_or(LocatedText()).text;
    if (!llvm::all_of(options.separator, fitsInMacro))
      reader.refuse(*separator, "'separator' cannot be part of a macro's name");
  }
  if (const YamlNode *letters = node.find("case"))
    options.keepsCase = reader.choice(*letters, {"upper", "keep"}) == 1U;
  if (const YamlNode *endif = node.find("endif"))
    readEndifComment(reader, *endif, options);
  return options;
}

KindOptions readSpelling(const ConfigReader &reader, const YamlNode &node) {
  const Strings keys{"from", "to", "form", "roots", "beside"};
  SpellingOptions options;
  if (!reader.expectMap(node, keys))
    return options;
  options.from = reader.selectorAt(node, "from");
  if (const YamlNode *to = node.find("to"))
    options.to = reader.selector(*to);
  if (const YamlNode *form = node.find("form"))
    options.form = SpellingOptions::Form(
        reader.choice(*form, {"angle", "quotes", "quotes-for-project", "quotes-if-beside"})
            .value_or(0));
  const YamlNode *roots = node.find("roots");
  if (roots != nullptr)
    readSpellingRoots(reader, *roots, options);
  if (const YamlNode *beside = node.find("beside")) {
    options.allowsBareName = reader.boolean(*beside).value_or(false);
    if (roots == nullptr && !hasMisspeltKey(node, {"roots"}, keys))
      reader.refuse(*beside, "'beside' applies only with 'roots'");
  }
  return options;
}

KindOptions readUnique(const ConfigReader &reader, const YamlNode &node) {
  return UniqueOptions{reader.selector(node)};
}

std::string GuardOptions::description(StringRef /*verb*/) const {
  const std::string start = "the headers among " + describe(files) + " must have ";
  if (style == Style::Pragma)
    return start + "#pragma once";
  return start + (style == Style::Ifndef ? "an #ifndef guard" : "an include guard") +
         (names.empty() ? "" : " named " + listed(names, 3, "or"));
}

std::string SpellingOptions::description(StringRef /*verb*/) const {
  static constexpr std::array<StringRef, 5> Forms{
      " in angle brackets", " in quotes", " in quotes only if it is the project's",
      " in quotes only if it is found beside them", " portably"};
  Strings folders;
  for (const Root &root : roots)
    folders.push_back(root.folder.text.empty() ? "the root" : root.folder.text + "/");
  return describe(from) + " must name a header" + Forms[size_t(form)].str() +
         (roots.empty() ? "" : ", by its path from " + listed(folders, 3, "or"));
}

std::string UniqueOptions::description(StringRef /*verb*/) const {
  return describe(files) + " may not include a header twice";
}

} // namespace layerlint
