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
    text +=
        "# Generated, or not installed. While one is missing, what it includes goes unchecked.\n" +
        listLine("allow_missing: ", starter.allowMissing);
  return text + "extends: [hygiene]  # no include cycles between files\n";
}

std::string formatGroups(const Starter &starter) {
  std::string text;
  if (!starter.testPatterns.empty())
    text += selectorLine("  " + TestGroupName + ": ", starter.testPatterns);
  for (const FolderGroup &group : starter.groups)
    text +=
        selectorLine("  " + yamlScalar(group.name) + ": ", withoutTests(group.patterns, starter));
  return text.empty() ? "" : "\ngroups:\n" + text;
}

std::vector<AllowedGroups> withLowerFolders(std::vector<AllowedGroups> entries) {
  for (auto entry = entries.begin(); entry != entries.end(); ++entry)
    for (const AllowedGroups &lower : llvm::make_range(entry + 1, entries.end()))
      if (!llvm::is_contained(entry->allowed, lower.name))
        entry->allowed.push_back(lower.name);
  return entries;
}

/// The folders from the top down, if each includes only those below it.
std::optional<Strings> asLayers(const Starter &starter) {
  Strings layers;
  if (!starter.testPatterns.empty())
    layers.push_back(TestGroupName.str());
  for (const AllowedGroups &entry : starter.dependencies) {
    if (std::ranges::find_first_of(entry.allowed, layers) != entry.allowed.end())
      return std::nullopt;
    layers.push_back(entry.name);
  }
  return layers;
}

/// Test code is in no folder's group, so the rule leaves it free, and nothing else may include it.
std::string formatFoldersRule(const Starter &starter) {
  if (starter.dependencies.empty())
    return "";
  const std::optional<Strings> layers =
      starter.guardsOnlyDirections ? asLayers(starter) : std::nullopt;
  std::string text =
      "  - id: " + FoldersRuleId.str() + "\n    why: " +
      (layers ? "Includes point downwards, and a new folder needs a place here.\n"
              : "A new dependency between folders, or a new folder, needs an entry here.\n") +
      (starter.hasGeneratedFolder ? "    optional: true  # some folders are generated\n" : "") +
      selectorLine("    covers: ",
                   starter.testPatterns.empty() ? Strings{"**"} : withoutTests({}, starter));
  if (layers)
    return text + listLine("    layers: ", *layers);
  text += "    allow:  # what each group may include, from the top layer down\n";
  for (AllowedGroups &entry : starter.guardsOnlyDirections ? withLowerFolders(starter.dependencies)
                                                           : std::vector(starter.dependencies)) {
    llvm::sort(entry.allowed);
    text += listLine("      " + yamlScalar(entry.name) + ": ", entry.allowed);
  }
  return text;
}

/// `links` is silent about an include whose link would close a cycle, so those need a second rule.
std::string formatTargetRules(const Starter &starter) {
  if (!starter.usesTargets)
    return "";
  const std::string severity =
      starter.warnsOfTargets
          ? "    severity: warning  # the baseline lacks the code that this build leaves out\n"
          : "";
  std::string text = "  - id: " + LinksRuleId.str() +
                     "\n"
                     "    why: A target may include only the headers of what it links.\n"
                     "    links: {direct: false}\n" +
                     severity;
  if (starter.checksTargetCycles)
    text += "  - id: " + TargetCyclesRuleId.str() +
            "\n"
            "    why: A library may not include the headers of a target that is built on it.\n"
            "    acyclic: \"@target/{name}\"\n" +
            severity;
  return text;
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
  const std::string rules = formatFoldersRule(starter) + formatPublicHeadersRule(starter) +
                            formatTargetRules(starter) + formatDriftRule(starter) +
                            starter.styleRules;
  return formatSettings(starter) + formatGroups(starter) +
         (rules.empty() ? "" : "\nrules:\n" + rules);
}

std::string formatExtraFlags(const Strings &flags) { return listLine("extra_flags: ", flags); }

} // namespace layerlint
