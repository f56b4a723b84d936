#include "drift/read/DoxygenSettings.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <array>

namespace layerlint {
namespace {

/// The C and C++ extensions that every supported version of Doxygen knows.
constexpr std::array<StringRef, 17> KnownExtensions{".c",   ".cc",  ".cxx", ".cpp", ".c++", ".ii",
                                                    ".ixx", ".ipp", ".i++", ".inl", ".h",   ".hh",
                                                    ".hxx", ".hpp", ".h++", ".m",   ".mm"};

Strings extensionsMappedToC(const Doxyfile &doxyfile) {
  Strings extensions;
  for (const StringRef mapping : doxyfile.list("EXTENSION_MAPPING")) {
    const auto [extension, language] = mapping.split('=');
    if (language.equals_insensitive("c") || language.equals_insensitive("c++"))
      extensions.push_back(extension == "no_extension" ? "" : "." + extension.ltrim('.').lower());
  }
  return extensions;
}

} // namespace

Expected<DoxygenSettings> DoxygenSettings::read(const Workspace &workspace, StringRef path,
                                                ArrayRef<IncludeMap> maps) {
  Expected<Doxyfile> doxyfile =
      Doxyfile::read(workspace.snapshot(), path, workspace.root(), [&](StringRef name) {
        return workspace.snapshot().environmentVariable(name);
      });
  if (!doxyfile)
    return doxyfile.takeError();
  for (const StringRef key :
       {"INPUT", "EXCLUDE", "FILE_PATTERNS", "EXCLUDE_PATTERNS", "INCLUDE_PATH"})
    if (doxyfile->list(key).size() > limits::DoxyfileEntries)
      return errorAt(doxyfile->locationOf(key), key + " has more than the limit of " +
                                                    Twine(limits::DoxyfileEntries) + " entries");

  DoxygenSettings settings;
  settings.root = workspace.root();
  const DoxyfilePaths paths(*doxyfile, workspace, maps);
  settings.readInput(*doxyfile, paths, workspace.snapshot());
  if (settings.input.empty())
    return errorAt(
        doxyfile->locationOf("INPUT"), "nothing that INPUT names exists",
        "name the Doxyfile that Doxygen ran on, not a template, or leave 'doxyfile' out");
  settings.readPatterns(*doxyfile, paths);

  settings.pathsRead = doxyfile->paths();
  settings.extractsAll = doxyfile->flag("EXTRACT_ALL", false);
  settings.showsFiles = doxyfile->flag("SHOW_FILES", true);
  settings.listsSources = doxyfile->flag("SOURCE_BROWSER", false);
  settings.listsHeaders = doxyfile->flag("VERBATIM_HEADERS", true);
  settings.expandsMacros = doxyfile->flag("MACRO_EXPANSION", false);
  settings.stripsPaths = !doxyfile->list("STRIP_FROM_PATH").empty();
  settings.graphLimits.maxNodes =
      doxyfile->number("DOT_GRAPH_MAX_NODES", settings.graphLimits.maxNodes);
  settings.graphLimits.maxDepth = doxyfile->number("MAX_DOT_GRAPH_DEPTH", 0);
  if (doxyfile->flag("SEARCH_INCLUDES", true))
    settings.includePath = paths.resolve(doxyfile->list("INCLUDE_PATH"));
  settings.stripsIncludePaths = !doxyfile->list("STRIP_FROM_INC_PATH").empty();
  for (const StringRef definition : doxyfile->list("PREDEFINED"))
    settings.predefinedMacros.insert(definition.split('=').first);
  settings.mappedExtensions = extensionsMappedToC(*doxyfile);
  return settings;
}

void DoxygenSettings::readInput(const Doxyfile &doxyfile, const DoxyfilePaths &paths,
                                const Snapshot &snapshot) {
  isInputComplete = !doxyfile.lacksVariable("INPUT");
  isRecursive = doxyfile.flag("RECURSIVE", false);
  if (doxyfile.list("INPUT").empty())
    input.insert(paths.workingFolder());
  for (const std::string &path : paths.resolve(doxyfile.list("INPUT"))) {
    if (snapshot.kindOf(path) != EntryKind::Absent)
      input.insert(path);
    else if (extensionOf(path).empty())
      isInputComplete = false;
  }
  for (const std::string &path : paths.resolve(doxyfile.list("EXCLUDE")))
    excluded.insert(path);
}

void DoxygenSettings::readPatterns(const Doxyfile &doxyfile, const DoxyfilePaths &paths) {
  ignoresCase = !doxyfile.flag("CASE_SENSE_NAMES", true);
  auto add = [&](std::vector<llvm::GlobPattern> &patterns, StringRef text) {
    const StringRef kept = patternTexts.insert(ignoresCase ? text.lower() : text).first->getKey();
    if (Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(kept))
      patterns.push_back(std::move(*pattern));
    else // Doxygen, too, takes a malformed pattern to match nothing.
      llvm::consumeError(pattern.takeError());
  };
  for (const std::string &text : doxyfile.list("FILE_PATTERNS"))
    add(filePatterns, text);
  if (filePatterns.empty() || doxyfile.extendsDefault("FILE_PATTERNS")) {
    add(filePatterns, "*.inc");
    for (const StringRef extension : KnownExtensions)
      add(filePatterns, ("*" + extension).str());
  }
  for (const std::string &text : doxyfile.list("EXCLUDE_PATTERNS"))
    add(excludePatterns, paths.relocate(text));
}

bool DoxygenSettings::matches(ArrayRef<llvm::GlobPattern> patterns, StringRef path) const {
  const std::string whole = ignoresCase ? path.lower() : path.str();
  const std::string top = (ignoresCase ? StringRef(root).lower() : root) + "/";
  const StringRef below = StringRef(whole).substr(top.size() - 1);
  // Doxygen matches absolute paths. But if `*/test/*` matches only because this checkout lies in a
  // folder called `test`, it did not match on the machine that made the docs.
  return llvm::any_of(patterns, [&](const llvm::GlobPattern &pattern) {
    return pattern.match(baseName(whole)) || pattern.match(pattern.match(top) ? below : whole);
  });
}

bool DoxygenSettings::isExcluded(StringRef path) const {
  for (; hasParent(path) && path != root; path = folderOf(path))
    if (excluded.contains(path) || matches(excludePatterns, path))
      return true;
  return false;
}

bool DoxygenSettings::reads(StringRef path) const {
  bool isInput = input.contains(path);
  for (StringRef folder = folderOf(path); !isInput && hasParent(folder);
       folder = folderOf(folder)) {
    isInput = input.contains(folder) && matches(filePatterns, path);
    if (!isRecursive || baseName(folder).starts_with("."))
      break;
  }
  return isInput && !isExcluded(path);
}

bool isParsedByDefault(StringRef extension) {
  return llvm::is_contained(KnownExtensions, extension);
}

bool isListedAsHeader(StringRef path) {
  return llvm::is_contained<StringRef>({".h", ".hh", ".hxx", ".hpp", ".h++"}, extensionOf(path));
}

} // namespace layerlint
