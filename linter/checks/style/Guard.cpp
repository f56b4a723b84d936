// The `guard` rule: each header must have an include guard of the right style and name.
#include "checks/Check.h"
#include "checks/style/Style.h"
#include "support/FileTypes.h"
#include "support/Words.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

using GuardStyle = GuardOptions::Style;

/// The path patterns by which a selector and its groups add files.
std::vector<const Pattern *> plainPathPatterns(const Selector &selector) {
  std::vector<const Pattern *> patterns;
  llvm::SmallSetVector<const Selector *, 4> selectors;
  selectors.insert(&selector);
  for (size_t next = 0; next < selectors.size(); ++next) {
    for (const Pattern &pattern : *selectors[next]) {
      if (pattern.group && !pattern.isNegated)
        selectors.insert(pattern.group.get());
      else if (pattern.kind == Pattern::Kind::Path && !pattern.isNegated)
        patterns.push_back(&pattern);
    }
  }
  return patterns;
}

/// Whether the pattern says how a file's name ends, unlike `src/` and `src/{**path}`.
bool namesEnding(StringRef pattern) {
  return pattern.ends_with("}") ? pattern.rsplit('{').second.contains(',')
                                : !pattern.ends_with("/") && !pattern.ends_with("*");
}

bool matchesWildcards(StringRef name, StringRef macro) {
  const auto [first, others] = name.split('*');
  if (!name.contains('*'))
    return name == macro;
  if (!macro.consume_front(first) || !macro.consume_back(name.rsplit('*').second))
    return false;
  for (const StringRef part : llvm::split(others.take_front(others.rfind('*') + 1), '*')) {
    const size_t at = macro.find(part);
    if (at == StringRef::npos)
      return false;
    macro = macro.drop_front(at + part.size());
  }
  return true;
}

class GuardChecker {
public:
  GuardChecker(const GuardOptions &options, CheckContext &context)
      : options(options), context(context), graph(context.graph),
        patterns(plainPathPatterns(options.files)) {
    for (const FileId id : context.selectors.select(options.files).projectFiles())
      if (isSubject(id))
        subjects.push_back(id);
    context.hasNoFileToCheck = subjects.empty();
  }

  std::vector<Finding> run() {
    findSharedMacros();
    const size_t pragmas =
        llvm::count_if(subjects, [&](FileId id) { return guardOf(id).hasPragma; });
    const size_t ifndefs =
        llvm::count_if(subjects, [&](FileId id) { return guardOf(id).hasIfndef(); });
    prefersPragma = options.names.empty() && !options.endif && pragmas >= ifndefs;
    std::vector<Finding> findings;
    for (const FileId id : subjects)
      if (std::optional<Finding> finding = judge(id))
        findings.push_back(std::move(*finding));
    return findings;
  }

private:
  const Guard &guardOf(FileId id) const { return graph.file(id).layout->guard; }

  /// A folder stands for its headers. Other files have to be named by their ending.
  bool isSubject(FileId id) const {
    const File &file = graph.file(id);
    return file.layout && !isSourceFile(file.name) &&
           (isGuardable(graph, id) || llvm::any_of(patterns, [&](const Pattern *pattern) {
              return namesEnding(pattern->text) && pattern->glob.matches(file.name);
            }));
  }

  /// Generated headers are left out, so that no finding depends on whether they have been built.
  void findSharedMacros() {
    llvm::StringMap<SmallVector<FileId, 1>> filesByMacro;
    for (const auto [id, file] : llvm::enumerate(graph.files()))
      if (file.layout && file.layout->guard.hasIfndef() && file.kind != FileKind::Outside &&
          !file.isGenerated() && !isTemplate(file.name) && !isSourceFile(file.name))
        filesByMacro[file.layout->guard.macro].push_back(id);
    for (const auto &entry : filesByMacro)
      if (entry.second.size() > 1)
        findRivalsAmong(entry.second);
  }

  void findRivalsAmong(ArrayRef<FileId> files) {
    auto nameOf = [&](FileId id) { return baseName(graph.file(id).name); };
    const FileId *other =
        llvm::find_if(files, [&](FileId id) { return nameOf(id) != nameOf(files.front()); });
    llvm::DenseMap<CommandId, FileId> firstInCommand;
    for (const FileId id : files) {
      if (other != files.end()) {
        rivals[id] = nameOf(id) == nameOf(files.front()) ? *other : files.front();
        continue;
      }
      auto visit = [&](EdgeId edge) {
        for (const CommandId command : context.commands.commandsTaking(edge)) {
          if (const FileId first = firstInCommand.try_emplace(command, id).first->second;
              first != id) {
            rivals.try_emplace(id, first);
            rivals.try_emplace(first, id);
          }
        }
      };
      graph.forAllEdgesInto(id, visit);
      graph.forAllEdgesFrom(id, visit);
    }
  }

  /// The rule's names with the values that the file's path gives their captures.
  Strings namesFor(StringRef path) const {
    Strings names;
    auto addNames = [&](const Binding &binding) {
      for (const std::string &name : options.names) {
        std::string macro = substituteCaptures(name, binding);
        if (!StringRef(macro).contains('{')) // No macro can start with a digit.
          names.push_back(macro.empty() || llvm::isDigit(macro.front()) ? "*" + macro : macro);
      }
    };
    for (const Pattern *pattern : patterns) {
      pattern->glob.forEachMatch(path, [&](ArrayRef<StringRef> values) {
        Binding binding;
        for (const auto [name, value] : llvm::zip_equal(pattern->glob.captures(), values))
          binding[name] = macroTextOf(value, options);
        addNames(binding);
      });
    }
    if (names.empty())
      addNames({});
    return names;
  }

  /// A macro that `names` allows. The path fills a wildcard, as far as the name does not have it.
  std::string proposeMacro(StringRef path, ArrayRef<std::string> names) const {
    const std::string *exact =
        llvm::find_if(names, [](StringRef name) { return !name.contains('*'); });
    if (exact != names.end())
      return *exact;
    path.consume_front(context.rule.folder());
    const StringRef extension = extensionOf(path), name = names.empty() ? "*" : StringRef(names[0]);
    const auto [start, rest] = name.split('*');
    std::string filling =
        macroTextOf(rest.empty() ? path : path.drop_back(extension.size()), options);
    if (name.contains(macroTextOf(stemOf(path), options)) && stemOf(path).size() > 1)
      filling = start.empty() ? macroTextOf(folderOf(path), options) : "";
    std::string macro = (start + filling + rest).str();
    std::erase(macro, '*');
    return llvm::isDigit(macro.front()) ? "H_" + macro : macro;
  }

  static std::string describeFlaw(const Guard &guard) {
    const std::string subject = "the guard " + guard.macro;
    switch (guard.flaw) {
    case Guard::Flaw::TextBefore:
      return subject + " must open before all code and directives";
    case Guard::Flaw::TextAfter:
      return subject + " must close after all code and directives";
    case Guard::Flaw::OtherBranch:
      return subject + " must have no #else or #elif";
    default:
      return "the guard tests " + guard.macro + ", but defines " + guard.definedMacro;
    }
  }

  /// Says what is wrong with the guard, given the one to write. Empty if nothing is.
  std::string complaintAbout(FileId id, const StyleDetails &wanted) const {
    const Guard &guard = guardOf(id);
    const bool wantsPragma = wanted.repair == StyleDetails::Repair::WritePragmaOnce;
    const std::string advice = wantsPragma ? "#pragma once" : "#ifndef " + wanted.text;
    if (guard.macro.empty() && !guard.hasPragma)
      return graph.file(id).name + " has no include guard; write " + advice;
    if (wantsPragma && !guard.macro.empty())
      return "the guard must be #pragma once" + std::string(guard.hasPragma ? " alone" : "") +
             ", not #ifndef " + guard.macro;
    if (wantsPragma)
      return guard.isPragmaLate ? "#pragma once must come before all code and directives" : "";
    if (guard.flaw != Guard::Flaw::None)
      return describeFlaw(guard) +
             (guard.flaw == Guard::Flaw::OtherMacro ? "; write " + wanted.text + " in both" : "");
    if (guard.hasPragma && options.style == GuardStyle::Ifndef)
      return "the guard must be " + advice + (guard.macro.empty() ? "" : " alone") +
             ", not #pragma once";
    if (const auto rival = rivals.find(id); rival != rivals.end())
      return guard.macro + " is also the guard of " + graph.file(rival->second).name +
             (wanted.text == guard.macro ? "; rename one of them" : "; write " + wanted.text);
    if (wanted.text != guard.macro)
      return "the guard must be named " + wanted.text + ", not " + guard.macro;
    if (wanted.endifComment &&
        withoutBlanks(*wanted.endifComment) != withoutBlanks(guard.endifComment))
      return StringRef("the guard must end with #endif " + *wanted.endifComment).rtrim().str() +
             (wanted.endifComment->empty() ? " and no comment" : "");
    return "";
  }

  StyleDetails wantedGuardOf(FileId id) const {
    const Guard &guard = guardOf(id);
    if (options.style == GuardStyle::Pragma ||
        (options.style == GuardStyle::Any && guard.macro.empty() &&
         (guard.hasPragma || prefersPragma)))
      return {StyleDetails::Repair::WritePragmaOnce};
    const StringRef path = graph.file(id).name;
    const Strings names = namesFor(path);
    const bool isAllowed =
        !guard.macro.empty() && (names.empty() || llvm::any_of(names, [&](StringRef name) {
                                   return matchesWildcards(name, guard.macro);
                                 }));
    StyleDetails wanted{StyleDetails::Repair::WriteIfndefGuard, isAllowed && !rivals.contains(id)
                                                                    ? guard.macro
                                                                    : proposeMacro(path, names)};
    if (options.endif)
      wanted.endifComment = substituteCaptures(*options.endif, {{"guard", wanted.text}});
    wanted.keepsPragma = options.style == GuardStyle::Any;
    return wanted;
  }

  std::optional<Finding> judge(FileId id) const {
    StyleDetails wanted = wantedGuardOf(id);
    const std::string complaint = complaintAbout(id, wanted);
    if (complaint.empty())
      return std::nullopt;
    const Guard &guard = guardOf(id);
    Finding finding = context.findingAbout(id, FindingKind::Guard, complaint);
    std::tie(finding.line, finding.column, finding.length) =
        std::tie(guard.line, guard.column, guard.length);
    finding.style = std::move(wanted);
    if (const auto rival = rivals.find(id); rival != rivals.end()) {
      finding.participants = context.participants(rival->second);
      finding.style = {.obstacle = guard.macro + " is also the guard of " +
                                   graph.file(rival->second).name +
                                   ", so a change would alter what is compiled"};
    }
    return finding;
  }

  const GuardOptions &options;
  CheckContext &context;
  const IncludeGraph &graph;
  const std::vector<const Pattern *> patterns;
  std::vector<FileId> subjects;
  /// For each header whose macro is not its own, another header that has it.
  llvm::DenseMap<FileId, FileId> rivals;
  /// The style for a header without a guard, if the rule allows both.
  bool prefersPragma = false;
};

} // namespace

bool isGuardable(const IncludeGraph &graph, FileId file) {
  const StringRef name = graph.file(file).name;
  const std::string extension = extensionOf(name).lower();
  if (extension.empty())
    return !graph.edgesInto(file).empty() ||
           (graph.file(file).layout && graph.file(file).layout->guard.length != 0);
  return isHeaderFile(name) &&
         !llvm::is_contained({".inl", ".ipp", ".tcc", ".tpp", ".txx"}, extension);
}

std::string macroTextOf(StringRef value, const GuardOptions &options) {
  std::string text;
  for (const char c : value) {
    if (c == '/')
      text += options.separator;
    else if (llvm::isAlnum(c))
      text += options.keepsCase ? c : llvm::toUpper(c);
    else if ((c & 0xC0) != 0x80) // The later bytes of a character in UTF-8 add nothing.
      text += '_';
  }
  return text;
}

std::vector<Finding> check(const GuardOptions &options, CheckContext &context) {
  return GuardChecker(options, context).run();
}

} // namespace layerlint
