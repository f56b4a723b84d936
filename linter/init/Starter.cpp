#include "init/Starter.h"

#include "config/Yaml.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// A line of YAML that has `start` and then `[item, item]`, wrapped at 120 columns.
std::string listLine(const Twine &start, const Strings &items) {
  constexpr size_t Columns = 120;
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

Strings withoutTests(Strings patterns, const Starter &starter) {
  if (!starter.testPatterns.empty())
    patterns.push_back("!" + TestGroupName.str());
  return patterns;
}

std::string formatSettings(const Starter &starter) {
  std::string text = "version: 1\n";
  if (starter.builds.empty())
    text += "# Guessed, as there was no compile_commands.json. With one, write `build: FOLDER`.\n" +
            listLine("flags: ", starter.flags);
  else
    text += selectorLine("build: ", starter.builds);
  if (!starter.exclude.empty())
    text += "# Other people's code, in which nothing is reported.\n" +
            listLine("exclude: ", starter.exclude);
  if (!starter.allowMissing.empty())
    text += "# These were not found, so what they include goes unchecked. Keep this list short.\n" +
            listLine("allow_missing: ", starter.allowMissing);
  return text + "extends: [hygiene]  # no include cycles between files\n";
}

std::string formatGroups(const Starter &starter) {
  std::string text;
  if (!starter.testPatterns.empty() && !starter.usesTargets)
    text += selectorLine("  " + TestGroupName + ": ", starter.testPatterns);
  if (!starter.knownFolders.empty())
    text += listLine("  known-folders: ", starter.knownFolders);
  for (const FolderGroup &group : starter.groups)
    text +=
        selectorLine("  " + yamlScalar(group.name) + ": ", withoutTests(group.patterns, starter));
  return text.empty() ? "" : "\ngroups:\n" + text;
}

/// Test code is in no folder's group, so the rule leaves it free, and nothing else may include it.
std::string formatAllowRule(const Starter &starter) {
  if (starter.dependencies.empty())
    return "";
  std::string text =
      "  - id: dependencies\n"
      "    why: A new dependency between folders, or a new folder, needs an entry here.\n" +
      selectorLine("    covers: ",
                   starter.testPatterns.empty() ? Strings{"**"} : withoutTests({}, starter)) +
      "    allow:  # what each group includes today, from the top layer down\n";
  for (const AllowedGroups &entry : starter.dependencies)
    text += listLine("      " + yamlScalar(entry.name) + ": ", entry.allowed);
  return text;
}

/// `links` is silent about an include whose link would close a cycle, so those need a second rule.
std::string formatTargetRules(const Starter &starter) {
  if (!starter.usesTargets)
    return "";
  return "  - id: links\n"
         "    why: A target may include only the headers of what it links.\n"
         "    links: {direct: false}\n"
         "  - id: target-cycles\n"
         "    why: A library may not include the headers of a target that is built on it.\n"
         "    acyclic: \"@target/{name}\"\n";
}

/// `links` judges only the files that a target owns, and a new folder may have none.
std::string formatFoldersRule(const Starter &starter) {
  if (starter.knownFolders.empty())
    return "";
  return "  - id: folders\n"
         "    why: A new folder needs an entry in the group known-folders.\n"
         "    layers: [known-folders]\n"
         "    covers: \"**\"\n";
}

/// Test headers often belong to no target. The patterns are not put in a group, because with two
/// groups `diff` and the HTML report would show those instead of the folders.
std::string formatTestCodeRule(const Starter &starter) {
  if (!starter.usesTargets || starter.testPatterns.empty())
    return "";
  Strings others;
  for (const std::string &pattern : starter.testPatterns)
    others.push_back("!" + pattern);
  return "  - id: no-test-code\n"
         "    why: Code that ships may not depend on tests or samples.\n"
         "    forbid:\n" +
         selectorLine("      from: ", others) + selectorLine("      to: ", starter.testPatterns);
}

/// A group that joins public headers to their sources hides includes from the first to the second
/// from the `allow` rule, so those get a rule of their own.
std::string formatPublicHeadersRule(const Starter &starter) {
  if (starter.publicFolders.empty())
    return "";
  return "  - id: public-headers\n"
         "    why: Users get the public headers alone, so those may need nothing else.\n"
         "    forbid:\n" +
         selectorLine("      from: ", withoutTests(starter.publicFolders, starter)) +
         selectorLine("      to: ", starter.privateFolders);
}

std::string formatDriftRule(const Starter &starter) {
  if (!starter.docs)
    return "";
  const std::optional<std::string> &doxyfile = starter.docs->doxyfile;
  return "  - id: docs\n"
         "    why: The documented include maps should be true.\n"
         "    drift: {maps: " +
         yamlScalar(starter.docs->maps) + (doxyfile ? ", doxyfile: " + yamlScalar(*doxyfile) : "") +
         "}\n";
}

} // namespace

std::string formatStarter(const Starter &starter) {
  const std::string rules = formatTargetRules(starter) + formatFoldersRule(starter) +
                            formatTestCodeRule(starter) + formatAllowRule(starter) +
                            formatPublicHeadersRule(starter) + formatDriftRule(starter);
  return formatSettings(starter) + formatGroups(starter) +
         (rules.empty() ? "" : "\nrules:\n" + rules);
}

} // namespace layerlint
