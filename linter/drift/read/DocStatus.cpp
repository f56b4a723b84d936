// Decides which files are documented. A file that a map names is. For the others, the evidence is
// the Doxyfile, or else the XML, or else whether similar files in the same folder are documented.
#include "drift/read/DoxygenRunBuilder.h"

#include "support/Paths.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Whether the end of `before` lies in a comment that Doxygen reads, such as `///` or `/**`.
bool endsInDocComment(StringRef before) {
  const StringRef line = before.substr(before.rfind('\n') + 1);
  const StringRef block = before.substr(before.rfind("/*"));
  const bool isDocBlock =
      block.starts_with("/*!") || (block.starts_with("/**") && !block.starts_with("/***"));
  return line.contains("///") || line.contains("//!") || (isDocBlock && !block.contains("*/"));
}

/// Gives each file of a run its `DocStatus`.
class DocStatusClassifier {
public:
  explicit DocStatusClassifier(DoxygenRunBuilder &builder)
      : builder(builder), graph(builder.graph), files(builder.run.files), hasOwnPage(files.size()) {
  }

  void run() {
    markFilesInMaps();
    for (const FileId id : graph.fileIds())
      if (files[id].status >= DocStatus::InXmlOnly)
        documentedPatterns.insert(siblingPattern(id));
    for (const FileId id : graph.fileIds())
      if (files[id].status != DocStatus::Documented && graph.file(id).kind != FileKind::Outside)
        classify(id);
    // A file that an ambiguous page may stand for can never be reported as missing from a map.
    for (const DocFile &ambiguous : files)
      for (const DocFileId id : ambiguous.candidates)
        if (files[id].page.empty())
          std::tie(files[id].status, files[id].mayBeNew) = std::pair(DocStatus::MaybeHidden, false);
  }

private:
  void markFilesInMaps() {
    for (const ResolvedMap &map : builder.run.maps) {
      const bool isXml = map.form == MapForm::XmlList;
      hasXml = hasXml || isXml;
      for (const auto &[node, id] : llvm::zip_equal(map.nodes, map.files)) {
        if (id == NoId)
          continue;
        DocStatus &status = files[id].status;
        status = std::max(status, isXml ? DocStatus::InXmlOnly : DocStatus::Documented);
        hasListings = hasListings || node.isListing;
        if (!isXml && !node.isListing)
          hasOwnPage.set(id);
      }
    }
  }

  void classify(FileId id) {
    DocFile &file = files[id];
    const DocStatus inferred = builder.settings ? statusByDoxyfile(id) : statusBySiblings(id);
    const bool isNamed = file.status != DocStatus::NotInInput;
    const bool hasSiblingsInXml =
        hasXml && !builder.settings && documentedPatterns.contains(siblingPattern(id));
    file.mayBeNew = !isNamed && (hasSiblingsInXml ||
                                 (inferred >= DocStatus::LikelyDocumented && wouldHavePage(id)));
    file.status = std::max(file.status, inferred);
  }

  /// A documented file may have only a source listing, which no map needs to name.
  bool wouldHavePage(FileId id) {
    return hasXml ||
           (builder.settings ? builder.settings->extractsAll : !pagesNeedFileComments()) ||
           hasFileComment(id);
  }

  /// The file's folder and extension, such as `/src/*.h`.
  std::string siblingPattern(FileId id) const {
    const StringRef path = files[id].path;
    return (folderOf(path) + "/*" + extensionOf(path)).str();
  }

  /// Whether the file has a `@file` comment that is about itself, and not about another file.
  bool hasFileComment(FileId id) const {
    if (!files[id].isParsed)
      return false;
    const std::string whole = builder.sourceText(id);
    const StringRef text = whole;
    for (size_t at = text.find("file", 1); at != StringRef::npos; at = text.find("file", at + 1)) {
      const StringRef rest = text.substr(at + 4).take_until([](char c) { return c == '\n'; });
      if (!StringRef("@\\").contains(text[at - 1]) ||
          (!rest.empty() && llvm::isAlnum(rest.front())))
        continue;
      const StringRef named = llvm::getToken(rest).first;
      return endsInDocComment(text.take_front(at)) &&
             (named.empty() || named.starts_with("*/") || endsWithPath(files[id].path, named));
    }
    return false;
  }

  DocStatus statusByDoxyfile(FileId id) const {
    const DoxygenSettings &settings = *builder.settings;
    const StringRef path = files[id].path;
    if (!settings.reads(path))
      return DocStatus::NotInInput;
    const bool hasListing =
        settings.listsSources || (settings.listsHeaders && isListedAsHeader(path));
    if (hasListing || (settings.showsFiles && (settings.extractsAll || hasFileComment(id))))
      return DocStatus::Documented;
    return hasXml ? DocStatus::InXmlOnly : DocStatus::MaybeHidden;
  }

  /// Without EXTRACT_ALL, only files with a `@file` comment get pages. So if every file with a page
  /// has such a comment, EXTRACT_ALL was probably off.
  bool pagesNeedFileComments() {
    if (!allPagesHaveFileComments)
      allPagesHaveFileComments = llvm::all_of(
          graph.fileIds(), [&](FileId id) { return !hasOwnPage[id] || hasFileComment(id); });
    return *allPagesHaveFileComments;
  }

  DocStatus statusBySiblings(FileId id) {
    if (hasXml) // The XML has every file of INPUT.
      return DocStatus::NotInInput;
    if (!documentedPatterns.contains(siblingPattern(id)))
      return pagesNeedFileComments() ? DocStatus::MaybeHidden : DocStatus::NotInInput;
    const bool wouldBeLinked = (hasListings && isListedAsHeader(files[id].path)) ||
                               !pagesNeedFileComments() || hasFileComment(id);
    return wouldBeLinked ? DocStatus::LikelyDocumented : DocStatus::MaybeHidden;
  }

  const DoxygenRunBuilder &builder;
  const IncludeGraph &graph;
  std::vector<DocFile> &files;
  /// The files to whose page, as against their source listing, some map links.
  llvm::BitVector hasOwnPage;
  /// The `siblingPattern` of each documented file.
  llvm::StringSet<> documentedPatterns;
  bool hasXml = false;
  bool hasListings = false;
  std::optional<bool> allPagesHaveFileComments;
};

} // namespace

void assignDocStatus(DoxygenRunBuilder &builder) { DocStatusClassifier(builder).run(); }

} // namespace layerlint
