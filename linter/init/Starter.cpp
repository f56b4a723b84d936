#include "init/Starter.h"

#include "config/Yaml.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// A line of YAML that has `start` and then `[item, item]`, wrapped at 100 columns.
std::string listLine(const Twine &start, const Strings &items) {
  constexpr size_t Columns = 100;
  std::string text = start.str() + "[";
  const size_t indent = text.size();
  for (const auto [index, item] : llvm::enumerate(items)) {
    const std::string word = yamlScalar(item);
    const size_t used = text.size() - (text.rfind('\n') + 1);
    if (index > 0)
      text += used + word.size() + 3 > Columns ? ",\n" + std::string(indent, ' ') : ", ";
    text += word;
  }
  return text + "]\n";
}

std::string selectorLine(const Twine &start, const Strings &items) {
  return items.size() == 1 ? start.str() + yamlScalar(items.front()) + "\n"
                           : listLine(start, items);
}

std::string formatSettings(const Starter &starter) {
  std::string text = "# `layerlint check` applies these rules. Paths start at the project's root.\n"
                     "version: 1\n";
  if (starter.builds.empty())
    text += "# Guessed, as there was no compile_commands.json. With one, write `build: FOLDER`.\n" +
            listLine("flags: ", starter.flags);
  else
    text += selectorLine("build: ", starter.builds);
  if (!starter.exclude.empty())
    text += "# Other people's code: never blamed, though routes pass through it.\n" +
            listLine("exclude: ", starter.exclude);
  if (!starter.allowMissing.empty())
    text += "# These were not found, so what they include goes unchecked. Keep this list short.\n" +
            listLine("allow_missing: ", starter.allowMissing);
  return text + "extends: [hygiene]  # no include cycles between files\n";
}

std::string formatGroups(const Starter &starter) {
  std::string text;
  for (const std::vector<FolderGroup> &level : starter.levels)
    for (const FolderGroup &group : level)
      text += selectorLine("  " + yamlScalar(group.name) + ": ", group.patterns);
  if (!starter.testPatterns.empty())
    text += selectorLine("  " + TestGroupName + ": ", starter.testPatterns);
  return text.empty() ? "" : "\ngroups:\n" + text;
}

std::string formatLayersRule(const Starter &starter) {
  if (starter.levels.empty())
    return "";
  std::string text =
      "  - id: layers\n"
      "    why: Dependencies between the main folders point one way.\n"
      "    # Top first, as the code is today. Those on one line may not include each "
      "other.\n"
      "    layers:\n";
  for (const std::vector<FolderGroup> &level : starter.levels) {
    Strings names;
    for (const FolderGroup &group : level)
      names.push_back(group.name);
    text += selectorLine("      - ", names);
  }
  if (!starter.testPatterns.empty())
    text += "      - \"!" + TestGroupName.str() + "\"  # tests may include any layer\n";
  return text;
}

/// A group that joins public headers to their sources hides includes from the first to the second
/// from the layers rule, so those get a rule of their own.
std::string formatPublicHeadersRule(const Starter &starter) {
  Strings publicFolders, privateFolders;
  for (const std::vector<FolderGroup> &level : starter.levels) {
    for (const FolderGroup &group : level) {
      for (const StringRef pattern : group.patterns) {
        const std::string top = pattern.split('/').first.str() + "/";
        Strings &folders = isPublicFolder(top) ? publicFolders : privateFolders;
        if (group.patterns.size() > 1 && !llvm::is_contained(folders, top))
          folders.push_back(top);
      }
    }
  }
  if (publicFolders.empty())
    return "";
  if (!starter.testPatterns.empty())
    publicFolders.push_back("!" + TestGroupName.str());
  return "  - id: public-headers\n"
         "    why: Users get the public headers alone, so those may need nothing else.\n"
         "    forbid:\n" +
         selectorLine("      from: ", publicFolders) + selectorLine("      to: ", privateFolders);
}

std::string formatRules(const Starter &starter) {
  std::string text = formatLayersRule(starter) + formatPublicHeadersRule(starter);
  if (!starter.testPatterns.empty())
    text += "  - id: no-test-code\n"
            "    why: What is shipped must build without the tests.\n"
            "    forbid: {from: \"!" +
            TestGroupName.str() + "\", to: " + TestGroupName.str() + "}\n";
  if (starter.docs) {
    const std::optional<std::string> &doxyfile = starter.docs->doxyfile;
    text += "  - id: docs\n"
            "    why: The documented include maps should be true.\n"
            "    drift: {maps: " +
            yamlScalar(starter.docs->maps) +
            (doxyfile ? ", doxyfile: " + yamlScalar(*doxyfile) : "") + "}\n";
  }
  return text.empty() ? "" : "\nrules:\n" + text;
}

} // namespace

bool isPublicFolder(StringRef folder) {
  return llvm::is_contained({"include", "includes", "inc"}, folder.split('/').first.lower());
}

std::string formatStarter(const Starter &starter) {
  return formatSettings(starter) + formatGroups(starter) + formatRules(starter);
}

} // namespace layerlint
