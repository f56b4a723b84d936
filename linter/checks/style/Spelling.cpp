// The `spelling` rule: each `#include` must name its header in the one way that the rule allows.
#include "checks/Check.h"
#include "checks/style/Style.h"
#include "support/StandardHeaders.h"
#include "support/Words.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

using SpellingForm = SpellingOptions::Form;

/// Also by the rules of Windows.
bool isAbsoluteSpelling(StringRef name) { return isAbsolute(name, PathStyle::Windows); }

/// The spelling of the file `name` from the deepest of `roots` that holds it.
std::optional<std::string> spellingFromRoots(ArrayRef<SpellingOptions::Root> roots,
                                             StringRef name) {
  for (size_t slash = name.size(); slash != StringRef::npos;) {
    slash = name.rfind('/', slash);
    for (const SpellingOptions::Root &root : roots)
      if (root.folder.text.empty()
              ? slash == StringRef::npos
              : slash != StringRef::npos && root.glob.matches(name.take_front(slash)))
        return root.prefix + name.substr(slash + 1).str();
  }
  return std::nullopt;
}

/// How a line ought to name its header.
struct RightSpelling {
  /// Empty if no name is known to lead to the header.
  std::string name;
  bool isAngled = false;
  /// What is wrong with the line. Empty if nothing is.
  StringRef complaint;

  void rename(std::string better, StringRef reason) {
    if (better != name)
      complaint = reason;
    name = std::move(better);
  }
  std::string text() const { return isAngled ? "<" + name + ">" : "\"" + name + "\""; }
};

class SpellingChecker {
public:
  SpellingChecker(const SpellingOptions &options, CheckContext &context)
      : options(options), context(context), graph(context.graph),
        snapshot(context.request.workspace.snapshot()) {}

  /// A line that commands resolve to several headers is judged by what holds for all of them.
  std::optional<Finding> judge(const LineEdges &line) {
    const Edge &edge = graph.edge(line.front());
    const bool isNext = graph.file(edge.from).layout->includes[edge.position].isNext;
    for (const auto [usesRoots, usesForm] : {std::pair(!isNext, !isNext), {false, !isNext}, {}}) {
      const RightSpelling right = spell(edge, usesRoots, usesForm);
      if (llvm::all_of(llvm::drop_begin(line), [&](EdgeId other) {
            return spell(graph.edge(other), usesRoots, usesForm).text() == right.text();
          }))
        return right.complaint.empty() ? std::nullopt
                                       : std::optional(findingFor(line.front(), right));
    }
    return std::nullopt;
  }

private:
  RightSpelling spell(const Edge &edge, bool usesRoots, bool usesForm) {
    RightSpelling right{edge.spelling.str(), edge.isAngled};
    if (edge.spelling.contains('\\'))
      right.rename(tidySpelling(edge.spelling), "has a backslash");
    if (!endsWithPath(graph.file(edge.to).path, right.name))
      right.rename(inCaseOfFile(edge, right.name), "has the wrong letter case");
    if (isAbsoluteSpelling(right.name)) {
      right.rename(portableNameOf(edge), "is an absolute path");
      right.isAngled = graph.file(edge.to).kind == FileKind::Outside ||
                       (right.isAngled && !isFoundBeside(edge, right.name));
    }
    const std::optional<std::string> fromRoot = usesRoots ? rootNameOf(edge) : std::nullopt;
    const bool isBare = options.allowsBareName && !StringRef(right.name).contains('/') &&
                        isFoundBeside(edge, right.name);
    if (fromRoot && !isBare)
      right.rename(*fromRoot, right.complaint.empty() ? "is not the header's path from its root"
                                                      : right.complaint);

    const bool isAngled =
        (usesForm ? needsBrackets(edge, right.name) : std::nullopt).value_or(right.isAngled);
    if (isAngled != right.isAngled && right.complaint.empty())
      right.complaint = isAngled ? "must be in angle brackets" : "must be in quotes";
    // Brackets do not look in the includer's folder.
    if (isAngled && !right.isAngled && (!fromRoot || isBare) && isFoundBeside(edge, right.name))
      right.name = fromRoot.value_or(nameOnSearchPath(graph.file(edge.to).path, right.name));
    right.isAngled = isAngled;
    return right;
  }

  /// `name` with the letter case of the file's path.
  std::string inCaseOfFile(const Edge &edge, std::string name) const {
    StringRef path = graph.file(edge.to).path;
    for (StringRef rest = name; !rest.empty() && !path.empty(); rest = folderOf(rest)) {
      const StringRef written = baseName(rest), real = baseName(path);
      if (written == "." && rest != written)
        continue;
      if (!written.equals_insensitive(real))
        break;
      path = folderOf(path);
      if (written != real && (edge.isGuessed || isAcceptedInAnyCase(path, written)))
        llvm::copy(real, name.begin() + (written.data() - name.data()));
      if (!rest.contains('/'))
        break;
    }
    return name;
  }

  /// Tells a disk that ignores case from a symlink or a copy whose name differs in case.
  bool isAcceptedInAnyCase(StringRef folder, StringRef name) const {
    if (snapshot.kindAt(joinPath(folder, name)) == EntryKind::Absent)
      return false;
    const auto entries = llvm::expectedToOptional(snapshot.list(folder));
    return entries &&
           llvm::none_of(*entries, [&](const FolderEntry &entry) { return entry.name == name; });
  }

  bool isFoundBeside(const Edge &edge, StringRef name) const {
    const std::string &target = graph.file(edge.to).path;
    const std::string path = joinPath(folderOf(graph.file(edge.from).path), name);
    return !target.empty() && !name.empty() &&
           (tidyPath(path) == target ||
            (!endsWithPath(target, name) && snapshot.realPath(path) == target));
  }

  std::optional<std::string> rootNameOf(const Edge &edge) const {
    if (options.roots.empty())
      return std::nullopt;
    const std::string target = graph.targetName(edge);
    StringRef name = target;
    if (name.starts_with("<") || name.starts_with(BuildPrefix) ||
        !name.consume_front(context.rule.folder()))
      return std::nullopt;
    return spellingFromRoots(options.roots, name);
  }

  /// The file's path from the include folder that most commands have, or nothing if none holds it.
  /// `preferred` wins if some include folder gives it.
  std::string nameOnSearchPath(StringRef path, StringRef preferred = "") {
    if (!includeFolders) {
      llvm::StringMap<size_t> written;
      for (const CompileOptions &unit : context.request.unitOptions)
        for (const IncludeFolder &folder : unit.includeFolders)
          if (folder.group != IncludeFolder::Group::Quoted && isAbsolute(folder.path))
            ++written[folder.path];
      includeFolders.emplace();
      for (const auto &entry : written)
        (*includeFolders)[snapshot.realPath(entry.first())] += entry.second;
    }
    StringRef best;
    size_t most = 0;
    for (StringRef folder = path; hasParent(folder);) {
      folder = folderOf(folder);
      const size_t count = includeFolders->lookup(folder);
      const StringRef name = pathBelow(folder, path).value_or("");
      if (count > 0 && name == preferred)
        return name.str();
      if (count > most)
        std::tie(best, most) = std::pair(name, count);
    }
    return best.str();
  }

  std::string portableNameOf(const Edge &edge) {
    const File &header = graph.file(edge.to);
    if (header.kind == FileKind::Outside) {
      std::string shortest;
      for (const std::string &alias : header.aliases)
        if (!isAbsoluteSpelling(alias) && (shortest.empty() || alias.size() < shortest.size()))
          shortest = alias;
      return shortest;
    }
    const std::string name = nameOnSearchPath(header.path);
    return !name.empty() || header.isGenerated()
               ? name
               : relativePath(folderOf(graph.file(edge.from).path), header.path);
  }

  /// A header that is not found may be one that the build has yet to generate.
  bool isKnownToBeOutside(const Edge &edge) {
    if (!edge.isMissing || edge.isGuessed || isStandardHeader(edge.spelling))
      return true;
    const auto [known, isNew] = isAngledSomewhere.try_emplace(edge.to);
    if (isNew)
      known->second = !context.config.allowsMissing(edge.spelling) &&
                      llvm::any_of(graph.edgesInto(edge.to),
                                   [&](EdgeId other) { return graph.edge(other).isAngled; });
    return known->second;
  }

  /// Returns nothing if both forms are allowed.
  std::optional<bool> needsBrackets(const Edge &edge, StringRef name) {
    switch (options.form) {
    case SpellingForm::Angle:
      return true;
    case SpellingForm::Quotes:
      return false;
    case SpellingForm::QuotesIfBeside:
      return !isFoundBeside(edge, name);
    case SpellingForm::QuotesForProject:
      if (!context.isInRulesProject(edge.to))
        return isKnownToBeOutside(edge) ? std::optional(true) : std::nullopt;
      return graph.isProjectFile(edge.to) ? std::optional(false) : std::nullopt;
    case SpellingForm::Any:
      break;
    }
    return std::nullopt;
  }

  std::string obstacleTo(const Edge &edge, const RightSpelling &right) const {
    if (right.name.empty())
      return "no include folder holds the header";
    if (edge.isMissing && !edge.isGuessed &&
        right.text() != RightSpelling{tidySpelling(edge.spelling), edge.isAngled}.text() &&
        !isStandardHeader(right.name))
      return "the header is not found, so " + right.text() + " may mean another";
    const std::optional<FileId> beside =
        graph.find(tidyPath(joinPath(folderOf(graph.file(edge.from).name), right.name)));
    if (!right.isAngled && beside && *beside != edge.to && !graph.file(*beside).isMissing)
      return right.text() + " would mean " + graph.file(*beside).name;
    return "";
  }

  Finding findingFor(EdgeId id, const RightSpelling &right) const {
    const Edge &edge = graph.edge(id);
    Finding finding = context.findingOn(
        id, FindingKind::Spelling,
        RightSpelling{edge.spelling.str(), edge.isAngled}.text() + " " + right.complaint +
            (right.name.empty() ? "; name the header from an include folder"
                                : "; write " + right.text()));
    finding.style.obstacle = obstacleTo(edge, right);
    if (finding.style.obstacle.empty())
      finding.style = {StyleDetails::Repair::Respell, right.text()};
    else
      finding.notes.push_back(finding.style.obstacle);
    return finding;
  }

  const SpellingOptions &options;
  CheckContext &context;
  const IncludeGraph &graph;
  const Snapshot &snapshot;
  /// The real path of each include folder, and how many sets of options have it.
  std::optional<llvm::StringMap<size_t>> includeFolders;
  llvm::DenseMap<FileId, bool> isAngledSomewhere;
};

} // namespace

void validate(const SpellingOptions &options, const RuleContext &context, bool /*isFullyRead*/) {
  for (const SpellingOptions::Root &root : options.roots)
    if (!context.rule.isOptional && llvm::none_of(context.graph.files(), [&](const File &file) {
          StringRef name = file.name;
          return file.kind != FileKind::Outside && name.consume_front(context.rule.folder()) &&
                 spellingFromRoots(root, name);
        }))
      context.errors.add(
          root.folder.location,
          "the root " + inQuotes(root.folder.text) + " holds no C or C++ file",
          "write a folder's path from the config; `optional: true` lets it be empty");
}

std::vector<Finding> check(const SpellingOptions &options, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const std::vector<Binding> bindings = context.selectors.hasCapture(options.to)
                                            ? context.bindings(options.selectors())
                                            : std::vector{Binding()};
  context.expectFilesIn(options.from, bindings);
  SpellingChecker checker(options, context);
  std::vector<Finding> findings;
  llvm::BitVector isJudged(graph.edges().size());
  for (const Binding &binding : bindings) {
    const Selection to =
        options.to.empty() ? Selection() : context.selectors.select(options.to, binding);
    auto isSelected = [&](EdgeId id) {
      return context.usableEdges.test(id) &&
             (options.to.empty() || to.contains(graph.edge(id).endpoint));
    };
    for (const FileId file : context.selectors.select(options.from, binding).projectFiles()) {
      for (const LineEdges &line : literalIncludesOf(graph, file)) {
        if (isJudged.test(line.front()) || llvm::none_of(line, isSelected))
          continue;
        isJudged.set(line.front());
        if (std::optional<Finding> finding = checker.judge(line))
          findings.push_back(std::move(*finding));
      }
    }
  }
  return findings;
}

} // namespace layerlint
