// Finds the project file that each map is about.
//
// Doxygen writes a subject's path relative to its working folder or to STRIP_FROM_PATH, or as the
// absolute path on the machine that ran it, or as just the base name. One such path can fit several
// files. So the paths that fit only one file vote on how paths in the docs map to paths in the
// project, and the winning mappings decide the rest.
#include "drift/read/DoxygenRunBuilder.h"

#include "drift/read/Prefer.h"
#include "drift/read/formats/PageName.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <map>

namespace layerlint {
namespace {

/// Says that a path in the docs which starts with `inDocs` is the root-relative path which starts
/// with `inProject` instead. One of the two is always empty.
struct PrefixMapping {
  std::string inDocs;
  std::string inProject;

  auto operator<=>(const PrefixMapping &) const = default;
};

/// A file that a subject's path may mean, and the mapping under which it does.
struct SubjectCandidate {
  DocFileId file;
  PrefixMapping mapping;
};

/// Where a subject's path comes from. Paths from different sources can start at different folders.
enum class SubjectSource : uint8_t {
  GraphOrPage,
  /// Old versions of Doxygen do not apply STRIP_FROM_PATH to the XML.
  Xml,
  /// The path is only the end that the name of the map's file has, so it has no vote.
  FileName,
};

/// An old image map does not say what its subject's path is, but the subject's page does.
void completePartialSubjects(std::vector<IncludeMap> &maps) {
  llvm::StringMap<StringRef> subjectOfPage;
  for (const IncludeMap &map : maps)
    if (!map.isSubjectPartial && map.form != MapForm::XmlList && !map.nodes.front().page.empty())
      subjectOfPage.try_emplace(map.nodes.front().page, map.subject);
  for (IncludeMap &map : maps) {
    const StringRef subject = subjectOfPage.lookup(map.nodes.front().page);
    if (map.isSubjectPartial && !subject.empty())
      std::tie(map.subject, map.isSubjectPartial) = std::pair(subject.str(), false);
  }
}

/// One distinct subject of the maps. A file's two graphs and its page share it.
struct Subject {
  /// The path as the maps give it.
  std::string path;
  /// The end of the path according to the name of its page, if that name has a folder in it.
  std::string pageTail;
  SubjectSource source;
  std::vector<SubjectCandidate> candidates;
  /// Unset until it is resolved; `NoId` if several candidates remain.
  std::optional<DocFileId> file;
};

/// Matches the subjects of all maps of one run to files.
class SubjectResolver {
public:
  explicit SubjectResolver(DoxygenRunBuilder &builder)
      : builder(builder), workspace(builder.workspace), files(builder.run.files) {}

  void run(std::vector<IncludeMap> maps) {
    std::vector<Subject *> subjectOfMap;
    subjectOfMap.reserve(maps.size());
    for (const IncludeMap &map : maps)
      subjectOfMap.push_back(&subjectOf(map));
    chooseRootPrefix(SubjectSource::GraphOrPage);
    chooseRootPrefix(SubjectSource::Xml);
    countVotes();
    for (auto [map, subject] : llvm::zip_equal(maps, subjectOfMap)) {
      if (!subject->file)
        subject->file = resolve(*subject, map);
      const DocFileId file = *subject->file;
      if (file == NoId)
        continue;
      files[file].isSubject = true;
      std::string name = builder.nameOfPath(map.path);
      builder.run.maps.push_back({std::move(map), std::move(name), {file}});
    }
  }

private:
  Subject &subjectOf(const IncludeMap &map) {
    const StringRef page = map.nodes.front().page;
    std::string tail = isHashedName(page) || shortNameNumber(page) ? "" : decodePageName(page);
    // A map that a user saved under another map's name is still about the file in its id.
    if (!StringRef(tail).contains('/') || !baseName(tail).equals_insensitive(baseName(map.subject)))
      tail.clear();
    SubjectSource source =
        map.path.ends_with(".xml") ? SubjectSource::Xml : SubjectSource::GraphOrPage;
    if (map.isSubjectPartial)
      source = SubjectSource::FileName;
    const auto [entry, isNew] = subjects.try_emplace({map.subject, tail, source});
    Subject &subject = entry->second;
    if (isNew) {
      subject = {map.subject, tail, source, candidatesFor(map.subject, tail)};
      if (subject.candidates.empty() && !map.otherSubject.empty())
        subject.candidates = candidatesFor(map.otherSubject, tail);
      pathsHaveFolders =
          pathsHaveFolders || (!map.isSubjectPartial && StringRef(map.subject).contains('/'));
    }
    return subject;
  }

  std::vector<SubjectCandidate> candidatesFor(StringRef path, StringRef pageTail) const {
    std::vector<SubjectCandidate> candidates;
    for (const DocFileId id : builder.withBaseName(path)) {
      const StringRef absolute = files[id].path;
      const std::string relative = builder.nameOfPath(absolute);
      if (!pageTail.empty() && !endsWithPath(absolute.lower(), pageTail.lower()))
        continue;
      if (endsWithPath(relative, path))
        candidates.push_back({id, {"", relative.substr(0, relative.size() - path.size())}});
      else if (endsWithPath(path, relative))
        candidates.push_back({id, {path.drop_back(relative.size()).str(), ""}});
    }
    return candidates;
  }

  /// Only one folder of the docs' paths can stand for the project's root. This keeps the one that
  /// fits most subjects, or on a tie the shortest, and drops the candidates that need another.
  void chooseRootPrefix(SubjectSource source) {
    std::map<std::string, size_t> counts;
    for (const auto &[key, subject] : subjects)
      for (const SubjectCandidate &candidate : subject.candidates)
        if (subject.source == source && candidate.mapping.inProject.empty())
          ++counts[candidate.mapping.inDocs];
    const auto best = std::ranges::max_element(counts, {}, [](const auto &entry) {
      return std::pair(entry.second, -int64_t(entry.first.size()));
    });
    if (best == counts.end())
      return;
    for (auto &[key, subject] : subjects)
      if (subject.source == source)
        std::erase_if(subject.candidates, [&](const SubjectCandidate &candidate) {
          return candidate.mapping.inProject.empty() && candidate.mapping.inDocs != best->first;
        });
  }

  void countVotes() {
    for (auto &[key, subject] : subjects) {
      std::erase_if(subject.candidates, [&](const SubjectCandidate &candidate) {
        return !candidate.mapping.inProject.empty() && builder.isRuledOut(candidate.file);
      });
      if (subject.candidates.size() == 1 && subject.source != SubjectSource::FileName)
        ++votes[subject.candidates.front().mapping];
    }
    for (auto &[key, subject] : subjects) {
      if (subject.candidates.size() == 1 && isCoincidence(subject, subject.candidates.front()))
        votes.erase(subject.candidates.front().mapping);
      std::erase_if(subject.candidates, [&](const SubjectCandidate &candidate) {
        return isCoincidence(subject, candidate);
      });
    }
    for (const auto &[mapping, count] : votes)
      mappings.push_back(mapping);
    std::ranges::stable_sort(mappings, std::greater(),
                             [&](const PrefixMapping &mapping) { return votes[mapping]; });
  }

  size_t votesFor(const PrefixMapping &mapping) const {
    const auto found = votes.find(mapping);
    return found == votes.end() ? 0 : found->second;
  }

  bool isFolder(StringRef path) const {
    return workspace.snapshot().kindOf(path) == EntryKind::Folder;
  }

  /// Whether the candidate only happens to end like the subject. If the docs' other paths start at
  /// the root, then a missing `src/a.h` was deleted, and is not the project's `lib/src/a.h`.
  bool isCoincidence(const Subject &subject, const SubjectCandidate &candidate) const {
    if (subject.source == SubjectSource::FileName || candidate.mapping.inProject.empty() ||
        !pathsHaveFolders || votesFor(candidate.mapping) > 1 || votesFor({}) < 2)
      return false;
    if (builder.settings)
      return !builder.settings->stripsPaths;
    const StringRef folder = folderOf(subject.path);
    return !folder.empty() && isFolder(joinPath(workspace.root(), folder));
  }

  DocFileId resolve(Subject &subject, const IncludeMap &map) {
    std::vector<SubjectCandidate> &candidates = subject.candidates;
    if (candidates.empty())
      return addFileNotInGraph(subject);
    if (subject.source != SubjectSource::FileName) {
      prefer(candidates, [&](const SubjectCandidate &each) { return votesFor(each.mapping) > 0; });
      prefer(candidates,
             [](const SubjectCandidate &each) { return each.mapping.inProject.empty(); });
    }
    if (candidates.size() == 1)
      return candidates.front().file;

    Strings names;
    for (const SubjectCandidate &candidate : candidates)
      names.push_back(files[candidate.file].name);
    builder.addUndecided(map, map.nodes.front().line,
                         "the map may be about " + listed(names, 3, "or"),
                         "set FULL_PATH_NAMES = YES, or give the rule a 'doxyfile'");
    return NoId;
  }

  /// The absolute paths that a path from the docs may mean in this project, likeliest first.
  Strings possiblePaths(StringRef path) const {
    Strings paths;
    for (const PrefixMapping &mapping : mappings)
      if (StringRef rest = path; rest.consume_front(mapping.inDocs) && !isAbsoluteOnAnySystem(rest))
        paths.push_back(tidyPath(joinPath(workspace.root(), mapping.inProject + rest.str())));
    const bool startsAtRoot = llvm::all_of(mappings, [](const PrefixMapping &mapping) {
      return mapping.inDocs.empty() || isAbsoluteOnAnySystem(mapping.inDocs);
    });
    if (isAbsoluteOnAnySystem(path) ? workspace.nameOf(path).has_value() : startsAtRoot)
      paths.push_back(tidyPath(joinPath(workspace.root(), path)));
    std::ranges::stable_partition(paths, [&](StringRef each) { return isFolder(folderOf(each)); });
    return paths;
  }

  /// A subject that is not in the graph was deleted, unless it lies where the scan does not look.
  DocFileId addFileNotInGraph(const Subject &subject) {
    const Strings paths = possiblePaths(subject.path);
    DocFile file{.name = subject.path, .path = subject.path, .state = FileState::Unscanned};
    const auto existing = llvm::find_if(paths, [&](StringRef path) {
      return workspace.snapshot().kindOf(path) == EntryKind::File && !isInGraph(path);
    });
    if (existing != paths.end()) {
      file.path = *existing;
      file.name = builder.nameOfPath(file.path);
      // Doxygen documents a symlink as a file of its own, where the graph has only its target.
      if (const std::string real = workspace.snapshot().realPath(file.path); isInGraph(real))
        file.candidates = {builder.atPath(real)};
    } else if (subject.source == SubjectSource::FileName ||
               (!paths.empty() && !pathsHaveFolders && mappings.size() > 1)) {
      file.name = file.path = subject.pageTail.empty() ? subject.path : subject.pageTail;
      // The graph lacks a file such as `boot.S` even if it exists.
      file.state = isCFamilyFile(file.path) ? FileState::Deleted : FileState::Unscanned;
    } else if (!paths.empty()) {
      file.path = paths.front();
      file.name = builder.nameOfPath(file.path);
      file.state = FileState::Deleted;
    }
    const DocFileId known = builder.atPath(file.path);
    return known != NoId && !isInGraph(file.path) ? known : builder.add(std::move(file));
  }

  bool isInGraph(StringRef path) const {
    return builder.atPath(path) < builder.graph.files().size();
  }

  DoxygenRunBuilder &builder;
  const Workspace &workspace;
  std::vector<DocFile> &files;
  /// Keyed by path, page tail and source.
  std::map<std::tuple<std::string, std::string, SubjectSource>, Subject> subjects;
  /// False if every subject is a base name, as under FULL_PATH_NAMES = NO.
  bool pathsHaveFolders = false;
  /// For each mapping, how many subjects have exactly one candidate, which needs that mapping.
  std::map<PrefixMapping, size_t> votes;
  /// The mappings that have votes, with the most votes first.
  std::vector<PrefixMapping> mappings;
};

} // namespace

void resolveSubjects(DoxygenRunBuilder &builder, std::vector<IncludeMap> maps) {
  completePartialSubjects(maps);
  SubjectResolver(builder).run(std::move(maps));
}

} // namespace layerlint
