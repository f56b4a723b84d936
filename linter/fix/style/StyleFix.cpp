#include "fix/style/StyleFix.h"

#include "findings/FindingSet.h"
#include "fix/edit/EditedProject.h"
#include "fix/style/Safety.h"
#include "fix/style/StyleEdits.h"
#include "support/Limits.h"

#include <llvm/Support/ConvertUTF.h>

#include <set>

namespace layerlint {
namespace {

/// Writes `text` in the encoding of the file whose bytes are `old`.
std::string encodeLike(StringRef old, StringRef text) {
  SmallVector<llvm::UTF16, 0> units;
  if (!llvm::hasUTF16ByteOrderMark({old.data(), old.size()}) ||
      !llvm::convertUTF8ToUTF16String(text, units))
    return text.str();
  std::string bytes = old.take_front(2).str();
  const bool isBigEndian = old.front() == '\xFE';
  for (const llvm::UTF16 unit : units)
    bytes += {char(isBigEndian ? unit >> 8 : unit), char(isBigEndian ? unit : unit >> 8)};
  return bytes;
}

/// The text for a `StyleEditor`. Fails unless `encodeLike` gives the same bytes back.
Expected<std::string> decodeForEditing(StringRef bytes) {
  const ArrayRef<char> units(bytes.data(), bytes.size());
  std::string text;
  if (!llvm::hasUTF16ByteOrderMark(units) || !llvm::convertUTF16ToUTF8String(units, text))
    text = bytes;
  if (StringRef(text).contains('\0') || encodeLike(bytes, text) != bytes)
    return failure("the file is neither in UTF-16 nor in an 8-bit encoding such as UTF-8");
  return text;
}

/// A file that has findings to repair.
struct OpenFile {
  std::string path;
  StringRef bytes;
  std::string text;
  StyleEditor editor;
};

struct StyleEdit {
  const Finding *finding;
  const OpenFile *file;
  std::vector<TextEdit> edits;
  /// The macros that nothing else may mention, and those that nothing may undefine.
  Strings ownMacros, lastingMacros;
};

using StyleEditList = std::vector<const StyleEdit *>;

/// The project with some edits.
struct EditedProject : AnalyzedProject {
  /// The same with the excluded files scanned too, if there are any, since no edit may break them.
  std::unique_ptr<Project> whole;
  std::optional<ScanResult> wholeScan;
};

std::string identityOf(const Finding &finding) {
  return finding.rule + '\n' + finding.file + '\n' + finding.message;
}

/// Whether two edits, in the order of their findings, can be made in one round.
bool mayFollow(const StyleEdit &first, const StyleEdit &second) {
  return first.file != second.file ||
         (first.finding->kind != FindingKind::Guard && second.finding->kind != FindingKind::Guard &&
          first.edits.back().offset + first.edits.back().length <= second.edits.front().offset);
}

/// Works in rounds, since one line can have several findings, and a rename can free a macro.
class StyleFixer {
public:
  StyleFixer(const Project &original, const Analysis &analysis)
      : original(original), originalAnalysis(analysis) {}

  Expected<StyleRepairs> run(llvm::function_ref<bool(const Finding &)> isWanted) {
    if (Error error = scanExcludedFiles())
      return error;
    // Each round repairs or refuses a finding.
    for (bool hasProgressed = true; hasProgressed;) {
      const size_t refused = refusals.size();
      files.clear();
      result.kept.clear();
      std::vector<StyleEdit> edits;
      for (const Finding &finding : analysis().results.findings) {
        if (!finding.isAboutStyle() || !isWanted(finding))
          continue;
        if (Expected<StyleEdit> edit = prepare(finding))
          edits.push_back(std::move(*edit));
        else
          keep(finding, causeOf(edit.takeError()));
      }
      hasProgressed = applyVerified(withoutUnsafe(edits)) || refusals.size() > refused;
    }
    std::ranges::stable_sort(result.kept, {},
                             [](const Problem &kept) { return std::tie(kept.file, kept.line); });
    if (current.project)
      result.edited = std::move(current.analysis);
    return std::move(result);
  }

private:
  const Project &project() const { return current.project ? *current.project : original; }
  const Analysis &analysis() const { return current.project ? current.analysis : originalAnalysis; }
  const ScanResult &wholeScan() const {
    return current.wholeScan ? *current.wholeScan : analysis().scan;
  }

  Error scanExcludedFiles() {
    if (original.config().exclude.empty())
      return Error::success();
    if (Error error = openWithExcluded(original).moveInto(current.whole))
      return error;
    return current.whole->scan().moveInto(current.wholeScan.emplace());
  }

  void keep(const Finding &finding, const Twine &reason) {
    result.kept.push_back({.file = finding.file, .line = finding.line, .cause = reason.str()});
  }

  /// A refused repair is not tried again in a later round.
  void refuse(const StyleEdit &edit, const Twine &reason) {
    keep(*edit.finding, refusals[identityOf(*edit.finding)] = reason.str());
  }

  Expected<const OpenFile *> open(const std::string &name) {
    if (const auto known = files.find(name); known != files.end())
      return &known->second;
    const IncludeGraph &graph = analysis().scan.graph;
    const std::string &path = graph.file(graph.find(name).value_or(0)).path;
    if (const std::string obstacle = obstacleToWriting(path); !obstacle.empty())
      return failure("the file " + obstacle);
    Expected<StringRef> bytes = project().snapshot().read(path, limits::SourceBytes);
    if (!bytes)
      return bytes.takeError();
    Expected<std::string> text = decodeForEditing(*bytes);
    if (!text)
      return text.takeError();
    return &files.try_emplace(name, OpenFile{path, *bytes, *text, StyleEditor(*text)})
                .first->second;
  }

  Expected<StyleEdit> prepare(const Finding &finding) {
    if (const auto refusal = refusals.find(identityOf(finding)); refusal != refusals.end())
      return failure(refusal->second);
    StyleEdit edit{&finding};
    if (Error error = open(finding.file).moveInto(edit.file))
      return error;
    if (Error error = edit.file->editor.editsFor(finding).moveInto(edit.edits))
      return error;
    const IncludeGraph &graph = analysis().scan.graph;
    if (finding.kind == FindingKind::Duplicate) {
      const auto &header = graph.file(graph.edge(finding.edge).to).layout;
      if (header && !header->guard.hasPragma && !header->guard.macro.empty())
        edit.lastingMacros = {header->guard.macro};
    } else if (const Strings old = edit.file->editor.guardMacros();
               finding.kind == FindingKind::Guard && old != Strings{finding.style.text}) {
      edit.ownMacros = old;
      if (!finding.style.text.empty() && !llvm::is_contained(old, finding.style.text))
        edit.ownMacros.push_back(finding.style.text);
    }
    return edit;
  }

  std::string obstacleToGuard(const StyleEdit &edit, std::optional<llvm::BitVector> &twice) const {
    const IncludeGraph &graph = wholeScan().graph;
    const FileId id = graph.find(edit.finding->file).value_or(0);
    if (const auto &layout = graph.file(id).layout; !layout || !layout->guard.isEffective()) {
      if (!twice)
        twice = filesIncludedTwice(graph);
      if (twice->test(id))
        return "a command may include it twice, so a guard would alter what is compiled";
    }
    for (const EdgeId edge :
         edit.finding->style.text.empty() ? graph.edgesInto(id) : ArrayRef<EdgeId>())
      if (graph.edge(edge).isToCopy)
        return "#pragma once may not hold for its copy " + graph.edge(edge).otherName.str();
    return "";
  }

  std::string obstacleInMacros(const StyleEdit &edit, const MacroMentions &mentions) const {
    auto nameOf = [&](StringRef path) {
      return original.workspace().nameOf(path).value_or(path.str());
    };
    for (const std::string &macro : edit.ownMacros)
      if (const StringRef other = mentions.besides(macro, edit.file->path); !other.empty())
        return macro + " also appears in " + nameOf(other);
    for (const std::string &macro : edit.lastingMacros)
      if (const StringRef other = mentions.undefiner(macro); !other.empty())
        return nameOf(other) + " undefines the header's guard " + macro;
    return "";
  }

  /// An edit that competes with an earlier one, for text or for a macro, waits for the next round.
  StyleEditList withoutUnsafe(ArrayRef<StyleEdit> edits) {
    llvm::StringSet<> macros, claimedMacros;
    for (const StyleEdit &edit : edits)
      for (const std::string &macro :
           llvm::concat<const std::string>(edit.ownMacros, edit.lastingMacros))
        macros.insert(macro);
    const MacroMentions mentions(current.whole ? *current.whole : project(), wholeScan(), macros);
    std::optional<llvm::BitVector> twice;
    StyleEditList safe;
    for (const StyleEdit &edit : edits) {
      const Finding &finding = *edit.finding;
      std::string obstacle = obstacleInMacros(edit, mentions);
      if (obstacle.empty() && finding.kind == FindingKind::Guard)
        obstacle = obstacleToGuard(edit, twice);
      if (!obstacle.empty())
        keep(finding, obstacle);
      else if ((safe.empty() || mayFollow(*safe.back(), edit)) &&
               llvm::all_of(edit.ownMacros,
                            [&](StringRef macro) { return claimedMacros.insert(macro).second; }))
        safe.push_back(&edit);
    }
    return safe;
  }

  static std::vector<FileChange> changesOf(const StyleEditList &list) {
    std::map<const OpenFile *, std::vector<TextEdit>> byFile;
    for (const StyleEdit *edit : list)
      llvm::append_range(byFile[edit->file], edit->edits);
    std::vector<FileChange> changes;
    changes.reserve(byFile.size());
    for (const auto &[file, edits] : byFile)
      changes.push_back({file->path, file->bytes.str(),
                         encodeLike(file->bytes, applyTextEdits(file->text, edits))});
    return changes;
  }

  Expected<EditedProject> analyzeWith(const StyleEditList &list) const {
    Expected<AnalyzedProject> judged = analyzeChanged(project(), changesOf(list));
    if (!judged)
      return judged.takeError();
    EditedProject edited{std::move(*judged)};
    if (!current.whole)
      return edited;
    if (Error error =
            current.whole->withRevision(edited.project->revision()).moveInto(edited.whole))
      return error;
    if (Error error = edited.whole->scan().moveInto(edited.wholeScan.emplace()))
      return error;
    return edited;
  }

  /// Refuses each respelled line that has lost its header.
  void refuseLostHeaders(StyleEditList &list, const ScanResult &after) {
    const OpenFile *file = nullptr;
    unsigned deletedLines = 0;
    std::erase_if(list, [&](const StyleEdit *edit) {
      const Finding &finding = *edit->finding;
      if (std::exchange(file, edit->file) != edit->file)
        deletedLines = 0;
      for (const TextEdit &part : edit->edits)
        deletedLines += countLineEnds(StringRef(file->text).substr(part.offset, part.length));
      if (finding.kind != FindingKind::Spelling ||
          LineTargets(wholeScan().graph, finding.file, finding.line)
              .holdIn({after.graph, finding.file, finding.line - deletedLines}))
        return false;
      refuse(*edit, finding.style.text + " would not lead to the same header in every command");
      return true;
    });
  }

  static unsigned countLineEnds(StringRef text) {
    return text.count('\n') + text.count('\r') - text.count("\r\n");
  }

  /// Refuses the edits of each file that gets a new finding. Returns an objection if that finding
  /// is in another file.
  std::string refuseNewFindings(StyleEditList &list, const Analysis &after) {
    std::set<FindingKey> known;
    for (const Finding &finding : analysis().results.findings)
      known.insert(keyOf(finding));
    llvm::StringMap<std::string> objections;
    std::string first;
    for (const Finding &finding : after.results.findings) {
      if (known.contains(keyOf(finding)) || finding.isAboutSuppression())
        continue;
      objections[finding.file] =
          finding.file + " would get a new finding: " + finding.message + " [" + finding.rule + "]";
      first = first.empty() ? objections[finding.file] : first;
    }
    std::erase_if(list, [&](const StyleEdit *edit) {
      const auto objection = objections.find(edit->finding->file);
      if (objection != objections.end())
        refuse(*edit, objection->second);
      return objection != objections.end();
    });
    return first;
  }

  /// Applies as many of the edits as pass. Returns false if the round has changed nothing.
  bool applyVerified(StyleEditList list) {
    while (!list.empty()) {
      const size_t count = list.size();
      Expected<EditedProject> edited = analyzeWith(list);
      std::string objection = edited ? "" : "check would fail: " + causeOf(edited.takeError());
      if (objection.empty()) {
        const ScanResult &after = edited->wholeScan ? *edited->wholeScan : edited->analysis.scan;
        refuseLostHeaders(list, after);
        if (list.size() != count)
          continue;
        objection = refuseNewFindings(list, edited->analysis);
        if (const std::string source = sourceThatReadsOtherFiles(wholeScan().graph, after.graph);
            !source.empty())
          objection =
              original.workspace().nameOf(source).value_or(source) + " would read other files";
      }
      if (list.size() != count)
        continue;
      if (objection.empty()) {
        accept(list, std::move(*edited));
        return true;
      }
      if (count > 1) {
        const auto middle = list.begin() + ptrdiff_t(count / 2);
        return applyVerified({list.begin(), middle}) || applyVerified({middle, list.end()});
      }
      refuse(*list.front(), objection);
      break;
    }
    return false;
  }

  void accept(const StyleEditList &list, EditedProject edited) {
    llvm::append_range(result.changes, changesOf(list));
    // Two rules that ask for different spellings must not take turns for ever.
    for (const StyleEdit *edit : list)
      if (++repairCounts[identityOf(*edit->finding) + std::to_string(edit->finding->line)] > 2)
        refusals[identityOf(*edit->finding)] = "another rule undoes the repair";
    result.repaired += list.size();
    current = std::move(edited);
  }

  const Project &original;
  const Analysis &originalAnalysis;
  /// Its `project` is null until an edit has been accepted.
  EditedProject current;
  /// The files of this round, by name.
  std::map<std::string, OpenFile> files;
  /// By `identityOf` a finding.
  llvm::StringMap<std::string> refusals;
  llvm::StringMap<unsigned> repairCounts;
  StyleRepairs result;
};

} // namespace

Expected<StyleRepairs> repairStyle(const Project &project, const Analysis &analysis,
                                   llvm::function_ref<bool(const Finding &)> isWanted) {
  return StyleFixer(project, analysis).run(isWanted);
}

} // namespace layerlint
