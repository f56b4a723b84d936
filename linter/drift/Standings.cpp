// Which files are documented. The maps themselves prove it for the files that they name; the
// Doxyfile, the XML or, failing both, the neighbours speak for the rest.
#include "drift/Catalog.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

class StandingJudge {
public:
  explicit StandingJudge(Catalog &catalog)
      : catalog(catalog), graph(catalog.request.graph), hasOwnPage(catalog.files.size()) {}

  void run() {
    creditNamedFiles();
    for (const FileId id : graph.fileIds())
      if (catalog.files[id].standing == Standing::Linked)
        documentedKinds.insert(kindOf(id));
    for (const FileId id : graph.fileIds()) {
      Standing &standing = catalog.files[id].standing;
      if (standing != Standing::Linked && graph.file(id).kind != FileKind::Outside)
        standing = std::max(standing, catalog.settings ? byDoxyfile(id) : byNeighbours(id));
    }
    // A file that may hide behind an unsure page can never be said to be missing.
    for (const DocFile &unsure : catalog.files)
      for (const DocId id : unsure.fits)
        if (catalog.files[id].page.empty())
          catalog.files[id].standing = Standing::Hidden;
  }

private:
  void creditNamedFiles() {
    for (const PlacedMap &placed : catalog.maps) {
      const bool isXml = placed.map.form == MapForm::XmlList;
      hasXml = hasXml || isXml;
      for (const auto &[node, id] : llvm::zip(placed.map.nodes, placed.files)) {
        if (id == NoId)
          continue;
        Standing &standing = catalog.files[id].standing;
        standing = std::max(standing, isXml ? Standing::InXml : Standing::Linked);
        hasListings = hasListings || node.isListing;
        if (!isXml && !node.isListing)
          hasOwnPage.set(id);
      }
    }
  }

  std::string kindOf(FileId id) const {
    const StringRef path = catalog.files[id].path;
    return (folderOf(path) + "/*" + extensionOf(path)).str();
  }

  /// Whether it has a `@file` comment that is about itself.
  bool hasFileComment(FileId id) const {
    if (!catalog.isParsed(id))
      return false;
    Expected<std::string> whole =
        catalog.request.workspace.snapshot().readText(graph.file(id).path, limits::SourceBytes);
    if (!whole) {
      llvm::consumeError(whole.takeError());
      return false;
    }
    const StringRef text = *whole;
    for (size_t at = text.find("file", 1); at != StringRef::npos; at = text.find("file", at + 1)) {
      const StringRef rest = text.substr(at + 4).take_until([](char c) { return c == '\n'; });
      if (!StringRef("@\\").contains(text[at - 1]) ||
          (!rest.empty() && llvm::isAlnum(rest.front())))
        continue;
      const StringRef named = llvm::getToken(rest).first;
      return isInDocComment(text.take_front(at)) &&
             (named.empty() || named.starts_with("*/") || endsWithPath(graph.file(id).path, named));
    }
    return false;
  }

  static bool isInDocComment(StringRef before) {
    const StringRef line = before.substr(before.rfind('\n') + 1);
    const StringRef block = before.substr(before.rfind("/*"));
    return line.contains("///") || line.contains("//!") ||
           ((block.starts_with("/*!") ||
             (block.starts_with("/**") && !block.starts_with("/***"))) &&
            !block.contains("*/"));
  }

  Standing byDoxyfile(FileId id) const {
    const DoxygenSettings &settings = *catalog.settings;
    const StringRef path = graph.file(id).path;
    if (!settings.reads(path))
      return Standing::Outside;
    const bool hasListing =
        settings.listsSources || (settings.listsHeaders && isListedAsHeader(path));
    const bool isLinked =
        hasListing || (settings.showsFiles && (settings.extractsAll || hasFileComment(id)));
    if (isLinked)
      return Standing::Linked;
    return hasXml ? Standing::InXml : Standing::Hidden;
  }

  static bool isListedAsHeader(StringRef path) {
    return llvm::is_contained<StringRef>({".h", ".hh", ".hxx", ".hpp", ".h++"}, extensionOf(path));
  }

  /// Without EXTRACT_ALL, only files with a `@file` comment have pages.
  bool needsFileComments() {
    if (!isSelective)
      isSelective = llvm::all_of(graph.fileIds(),
                                 [&](FileId id) { return !hasOwnPage[id] || hasFileComment(id); });
    return *isSelective;
  }

  Standing byNeighbours(FileId id) {
    if (hasXml)
      return Standing::Outside;
    if (!documentedKinds.contains(kindOf(id)))
      return needsFileComments() ? Standing::Hidden : Standing::Outside;
    const bool isLinked = (hasListings && isListedAsHeader(graph.file(id).path)) ||
                          !needsFileComments() || hasFileComment(id);
    return isLinked ? Standing::Sibling : Standing::Hidden;
  }

  Catalog &catalog;
  const IncludeGraph &graph;
  llvm::BitVector hasOwnPage;
  /// Such as `/src/*.h`.
  llvm::StringSet<> documentedKinds;
  bool hasXml = false;
  bool hasListings = false;
  std::optional<bool> isSelective;
};

} // namespace

void judgeStandings(Catalog &catalog) { StandingJudge(catalog).run(); }

} // namespace layerlint
