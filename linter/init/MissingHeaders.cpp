#include "init/MissingHeaders.h"

#include "graph/MainFolders.h"
#include "support/Glob.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace layerlint {
namespace {

/// The names that common code generators give their output.
class GeneratorNames {
public:
  GeneratorNames() {
    for (const char *name :
         {"{ui_*.h,moc_*.cpp,*.moc}", "qrc_*.cpp", "rep_*.h", "*.pb.h", "*.pb-c.h", "*.capnp.h",
          "*_generated.h", "*.tab.{h,hh,hpp}", "*-{client,server}-protocol.h"}) {
      std::string pattern = std::string("**/") + name;
      Glob glob = llvm::cantFail(Glob::parse(pattern));
      generators.emplace_back(std::move(pattern), std::move(glob));
    }
  }

  /// Null if no generator is known for such a name.
  const std::string *patternOf(StringRef spelling) const {
    for (const auto &[pattern, glob] : generators)
      if (glob.matches(spelling))
        return &pattern;
    return nullptr;
  }

private:
  std::vector<std::pair<std::string, Glob>> generators;
};

/// The globs that a spelling may share with others: by its first folder, by the end of its name,
/// and by the start.
Strings familiesOf(StringRef spelling) {
  Strings globs;
  if (spelling.contains('/') && !isPathLikeSpelling(spelling))
    globs.push_back(patternFor(spelling.split('/').first) + "/**");
  const StringRef name = baseName(spelling), extension = extensionOf(name);
  const StringRef stem = name.drop_back(extension.size());
  if (const size_t last = stem.find_last_of("._-"); last != StringRef::npos) {
    globs.push_back("**/*" + patternFor(name.drop_front(last)));
    globs.push_back("**/" + patternFor(stem.take_front(stem.find_first_of("._-") + 1)) + "*" +
                    patternFor(extension));
  }
  if (!extension.empty())
    globs.push_back("**/*" + patternFor(extension));
  return globs;
}

/// Replaces three or more of `spellings` by a glob that they share. A glob that also fits a project
/// file is not used, since it would hide a misspelt name.
void takeFamilies(std::set<std::string> &spellings, const IncludeGraph &graph,
                  std::set<std::string> &patterns) {
  constexpr size_t FewestForGlob = 3;
  std::map<std::string, Strings> members;
  for (const std::string &spelling : spellings)
    for (const std::string &glob : familiesOf(spelling))
      members[glob].push_back(spelling);
  auto isUnusable = [&](const std::string &text) {
    const std::optional<Glob> glob =
        llvm::expectedToOptional(Glob::parse(text.starts_with("**/") ? text : "**/" + text));
    return !glob || llvm::any_of(graph.files(), [&](const File &file) {
      return file.kind == FileKind::Project && glob->matches(file.name);
    });
  };
  std::erase_if(members, [&](const auto &family) {
    return family.second.size() < FewestForGlob || isUnusable(family.first);
  });
  for (const std::string &spelling : std::set(spellings)) {
    for (const std::string &glob : familiesOf(spelling)) {
      if (!spellings.contains(spelling) || !members.contains(glob))
        continue;
      patterns.insert(glob);
      for (const std::string &member : members[glob])
        spellings.erase(member);
    }
  }
}

std::set<std::string> patternsFor(std::set<std::string> spellings, const IncludeGraph &graph) {
  std::set<std::string> patterns;
  takeFamilies(spellings, graph, patterns);
  // The absolute path of a forced header differs between checkouts.
  for (const std::string &spelling : spellings)
    patterns.insert(isAbsolute(spelling) ? "**/" + patternFor(baseName(spelling))
                                         : patternFor(spelling));
  return patterns;
}

} // namespace

Strings guessAllowMissing(const IncludeGraph &graph, const std::set<std::string> &needed) {
  const GeneratorNames generators;
  std::set<std::string> patterns, required;
  auto add = [&](StringRef spelling, std::set<std::string> *otherwise) {
    if (const std::string *pattern = generators.patternOf(spelling))
      patterns.insert(*pattern);
    else if (otherwise != nullptr)
      otherwise->insert(spelling.str());
  };
  for (const std::string &spelling : needed)
    add(spelling, &required);

  // A quoted name that no file has is probably made by the build that compiles the line.
  std::set<std::string> wanted = required;
  for (const Edge &edge : graph.edges())
    if (graph.isProjectFile(edge.from) &&
        ((edge.isMissing && !edge.isGuessed) || graph.file(edge.to).isGenerated()))
      add(edge.spelling, edge.isMissing && !edge.isAngled ? &wanted : nullptr);

  // Many such names are those of other platforms' libraries, and would bury the few that matter.
  constexpr size_t MostForOtherBuilds = 10;
  std::set<std::string> narrow = patternsFor(required, graph), wide = patternsFor(wanted, graph);
  patterns.merge(wide.size() <= narrow.size() + MostForOtherBuilds ? wide : narrow);
  return {patterns.begin(), patterns.end()};
}

} // namespace layerlint
