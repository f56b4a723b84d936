#include "scan/assemble/HeaderNames.h"

#include "support/Limits.h"
#include "support/Paths.h"
#include "support/StandardHeaders.h"

namespace layerlint {

HeaderNames::HeaderNames(const GraphInput &input, const ResolutionsByFile &resolutions,
                         GraphBuilder &builder, BuilderIds &ids)
    : state(input.state), tree(state.tree), classifier(input.classifier), guesser(input.guesser),
      resolutions(resolutions), builder(builder), ids(ids), listed(tree.size()) {
  for (const auto &[copy, original] : state.originals)
    if (original != NoId)
      copies[original].push_back(copy);
  for (const NodeId file : input.listed)
    listed.set(file);
}

FileId HeaderNames::addFile(NodeId node) {
  File file{classifier.nameOf(node), tree[node].path, classifier.kindOf(node),
            state.bestEntryOf(node).has_value()};
  if (file.scanned) {
    file.annotations = tree.knownSummary(node)->outline.annotations;
    file.layout = tree.knownSummary(node)->outline.layout;
  }
  return ids.record.fileIds[node] = builder.addFile(std::move(file));
}

bool HeaderNames::isWrapper(NodeId file) const {
  return classifier.isInBuildFolder(file) && state.bestEntryOf(file) &&
         tree.knownSummary(file)->outline.holdsOnlyIncludes;
}

/// The file below the root that a generated header only includes, or `NoId`.
NodeId HeaderNames::forwardedBy(NodeId file) const {
  for (size_t depth = 0; depth < limits::Nesting && isWrapper(file); ++depth) {
    const std::vector<IncludeLine> &lines = tree.knownSummary(file)->outline.includes;
    const ArrayRef<Resolution> found = resolutions.of(file);
    if (lines.size() != 1 || !lines.front().condition.empty() || found.empty() ||
        !found.front().isFound() ||
        llvm::any_of(found, [&](const Resolution &r) { return r.target != found.front().target; }))
      return NoId;
    file = found.front().target;
  }
  return classifier.kindOf(file) == FileKind::Outside || classifier.isInBuildFolder(file) ? NoId
                                                                                          : file;
}

/// Keeps "../two/x.h", or `<x.h>` with two/ on the search path, from getting round a rule on
/// `<two/**>`. `path` is empty if the header is not found.
void HeaderNames::addAliases(FileId header, StringRef spelling, StringRef path) {
  const std::string tidy = tidySpelling(spelling);
  const bool isPathLike = isPathLikeSpelling(tidy);
  if (!isPathLike && (path.empty() || isStandardHeader(tidy)))
    return;
  Strings aliases = guesser.spellingsOf(path.empty() ? tidy : path);
  if (isPathLike)
    aliases.push_back(withoutLeadingParents(tidy).str());
  Strings &known = builder.file(header).aliases;
  for (std::string &alias : aliases)
    if (!llvm::is_contained(known, alias))
      known.push_back(std::move(alias));
}

/// The line's target, and the name of the copy that it found in place of that, if any.
NamedTarget HeaderNames::withNameOfCopy(const ResolvedInclude &resolved, StringRef spelling) {
  const auto known = copies.find(resolved.target);
  if (known == copies.end() ||
      (tree.names()[resolved.header].starts_with("\"") &&
       joinPath(folderOf(tree[resolved.file].path), spelling) == tree[resolved.target].path))
    return {fileOf(resolved.target)};
  std::string name;
  for (const NodeId copy : known->second)
    if (endsWithPath(tree[copy].path, spelling) && (name.empty() || classifier.nameOf(copy) < name))
      name = classifier.nameOf(copy);
  return {fileOf(resolved.target), name, !name.empty()};
}

/// The project name that the header has while it is not found, if its spelling gives it one.
std::optional<std::string> HeaderNames::nameWhileMissing(const ResolvedInclude &resolved,
                                                         std::string &path) {
  path = guesser.expectedPath(resolved);
  return path.empty() ? std::nullopt : tree.workspace().nameOf(path);
}

NamedTarget HeaderNames::ofFound(const ResolvedInclude &resolved, StringRef spelling) {
  const NodeId target = resolved.target;
  const FileKind kind = classifier.kindOf(target);
  if (kind == FileKind::Project && isListed(target))
    return withNameOfCopy(resolved, spelling);
  const StringRef path = tree[target].path;
  if (kind == FileKind::Outside) {
    const auto [leaf, isNew] = leaves.try_emplace(spelling);
    if (isNew)
      leaf->second = builder.addLeaf(spelling);
    if (outside.insert({leaf->second, target})) {
      addAliases(leaf->second, spelling, path);
      File &file = builder.file(leaf->second);
      file.realPaths.insert(llvm::lower_bound(file.realPaths, path), path.str());
      const bool isKnown = file.realPaths.size() == 1 && state.bestEntryOf(target);
      file.layout = isKnown ? tree.knownSummary(target)->outline.layout : SharedLayout();
    }
    return {leaf->second};
  }
  const bool isGenerated = kind != FileKind::Project && classifier.isInBuildFolder(target);
  std::string expected;
  // A build may also write to any place that git ignores.
  if (!isGenerated && !isListed(target) && tree.workspace().isIgnored(path))
    if (auto name = nameWhileMissing(resolved, expected); name && name != classifier.nameOf(target))
      return {fileOf(target), *name};
  if (kind == FileKind::Project)
    return withNameOfCopy(resolved, spelling);

  if (const NodeId original = isGenerated ? forwardedBy(target) : NoId; original != NoId)
    return {fileOf(original), classifier.nameOf(target), /*isCopy=*/true};
  if ((!isGenerated && !hasAliases.contains(target) && !isStandardHeader(tidySpelling(spelling)) &&
       hasAliases.insert(target)) ||
      spelling.contains("..") || isAbsolute(spelling))
    addAliases(fileOf(target), spelling, path);
  if (!isGenerated)
    return withNameOfCopy(resolved, spelling);
  return {fileOf(target),
          isAbsolute(spelling)
              ? ""
              : nameWhileMissing(resolved, expected).value_or("<" + tidySpelling(spelling) + ">")};
}

FileId HeaderNames::ofMissing(const ResolvedInclude &resolved) {
  const StringRef spelling = tree.names()[resolved.header].drop_front();
  std::string path;
  const std::optional<std::string> name = nameWhileMissing(resolved, path);
  const FileId file = name ? builder.addFile({.name = *name,
                                              .path = path,
                                              .kind = FileKind::Excluded,
                                              .scanned = false,
                                              .isMissing = true})
                           : builder.addLeaf(spelling);
  if (isPathLikeSpelling(tidySpelling(spelling)))
    addAliases(file, spelling, path);
  return file;
}

} // namespace layerlint
