#include "scan/assemble/ImplicitEdges.h"

#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/StandardHeaders.h"

namespace layerlint {
namespace {

class ImplicitEdgeAssembler {
public:
  ImplicitEdgeAssembler(const GraphInput &input, const ResolutionsByFile &resolutions,
                        HeaderNames &names, GraphBuilder &builder, BuilderIds &ids)
      : tree(input.state.tree), classifier(input.classifier), guesser(input.guesser),
        resolutions(resolutions), names(names), builder(builder), ids(ids) {}

  void addForcedIncludes(NodeId source) {
    const ArrayRef<Resolution> all = resolutions.of(source);
    const ArrayRef<Resolution> lines = all.take_until(std::mem_fn(&Resolution::isForced));
    for (const Resolution &forced : all.drop_front(lines.size())) {
      if (classifier.kindOf(source) == FileKind::Project)
        addForced(source, forced);
      // A unity source hands its options on to the sources that it includes.
      for (const Resolution &line :
           classifier.isInBuildFolder(source) ? lines : ArrayRef<Resolution>())
        if (line.isTaken != 0 && line.isFound() && isSourceFile(tree[line.target].path) &&
            classifier.kindOf(line.target) == FileKind::Project)
          addForced(line.target, forced);
    }
  }

  /// A route ends at a standard header, whose inside differs from one library to the next.
  void addInsideOf(FileId file, NodeId node) {
    const std::string name = StringRef(builder.file(file).name).drop_front().drop_back().str();
    if (isStandardHeader(name))
      return;
    for (const Resolution &line : resolutions.of(node)) {
      std::string spelling = tidySpelling(spellingOf(line));
      // "any.hpp" in <boost/config.hpp> is <boost/any.hpp>.
      if (line.isFound() && tree.names()[line.header].starts_with("\"") &&
          tidyPath(joinPath(folderOf(tree[node].path), spelling)) == tree[line.target].path &&
          StringRef(name).contains('/'))
        spelling = tidyPath(joinPath(folderOf(name), spelling));
      const NamedTarget target =
          line.isFound() ? names.ofFound(line, spelling) : NamedTarget{builder.addLeaf(spelling)};
      if (target.file != file)
        add(line, {.from = file, .line = line.lineNumber(), .spelling = spelling}, target);
    }
  }

private:
  StringRef spellingOf(const ResolvedInclude &resolved) const {
    return tree.names()[resolved.header].drop_front();
  }

  /// CMake precompiles a header of its own, which only includes those that the project listed.
  void addForced(NodeId source, const Resolution &forced) {
    if (!forced.isFound() || !names.isWrapper(forced.target))
      return addForced(source, forced, forced);
    for (const Resolution &line : resolutions.of(forced.target))
      if (line.isTaken != 0)
        addForced(source, forced, line);
  }

  void addForced(NodeId source, const Resolution &forced, const Resolution &header) {
    std::string spelling = spellingOf(header).str();
    ids.record.forcedHeaders.push_back(header.target);
    // A line of the source itself is the better place for a finding.
    if (llvm::any_of(resolutions.of(source), [&](const Resolution &line) {
          return !line.isForced() && line.isTaken != 0 && line.evidence == Evidence::Active &&
                 (header.isFound() ? line.target == header.target
                                   : !line.isFound() && spellingOf(line) == spelling);
        }))
      return;
    if (isAbsolute(spelling)) {
      const Strings shorter = guesser.spellingsOf(spelling);
      spelling = shorter.empty() ? baseName(spelling).str() : shorter.front();
    }
    if (!header.isFound() && isAbsolute(spellingOf(header)))
      return;
    add(forced,
        {.from = names.fileOf(source),
         .line = 1,
         .spelling = spelling,
         .isMissing = !header.isFound(),
         .kind = kindOfOption(tree.names()[forced.forcingOption()])},
        header.isFound() ? names.ofFound(header, spelling) : NamedTarget{names.ofMissing(header)});
  }

  void add(const Resolution &resolved, Edge edge, const NamedTarget &target) {
    edge.to = target.file;
    edge.column = 1;
    edge.evidence = resolved.evidence;
    edge.otherName = target.otherName;
    edge.isToCopy = target.isCopy;
    edge.isImplicit = true;
    ids.record.implicitEdges[resolved.id].push_back(builder.addEdge(edge));
  }

  const SourceTree &tree;
  FileClassifier &classifier;
  HeaderGuesser &guesser;
  const ResolutionsByFile &resolutions;
  HeaderNames &names;
  GraphBuilder &builder;
  BuilderIds &ids;
};

} // namespace

void addImplicitEdges(const GraphInput &input, const ResolutionsByFile &resolutions,
                      HeaderNames &names, GraphBuilder &builder, BuilderIds &ids) {
  ImplicitEdgeAssembler assembler(input, resolutions, names, builder, ids);
  for (const NodeId file : input.state.enteredFiles)
    if (const ArrayRef<Resolution> found = resolutions.of(file);
        !found.empty() && found.back().isForced())
      assembler.addForcedIncludes(file);
  // The list grows as the headers inside are named.
  for (size_t next = 0; next < names.outsideFiles().size(); ++next) { // NOLINT(*-loop-convert)
    const auto [file, node] = names.outsideFiles()[next];
    assembler.addInsideOf(file, node);
  }
}

} // namespace layerlint
