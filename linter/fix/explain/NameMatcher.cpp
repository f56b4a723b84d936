#include "fix/explain/NameMatcher.h"

#include "fix/explain/Proposal.h"
#include "support/FileTypes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

using NameKind = ast::DeclaredName::Kind;

bool isLibraryKind(NameKind kind) {
  return kind == NameKind::Standard || kind == NameKind::LibraryFunction ||
         kind == NameKind::Library;
}

/// Libraries declare many common words, such as `time` and `count`, so their context must fit too.
bool canBeMeant(const ast::Word &word, NameKind kind) {
  switch (kind) {
  case NameKind::Macro:
    return true;
  case NameKind::Tested:
    return word.setsMacro;
  case NameKind::Option:
    return word.isTested;
  case NameKind::Library:
    return !word.isMember && !word.setsMacro;
  case NameKind::Member:
    return word.isMember;
  case NameKind::Attributed:
    return word.isTemplateArgument;
  default:
    return !word.isMember && !word.isTested && !word.setsMacro &&
           (kind != NameKind::LibraryFunction || word.isCalled);
  }
}

ast::Word wordFor(const ast::TypedName &type) {
  return {.name = type.className, .qualifier = type.scope, .isQualified = true};
}

void setOnce(unsigned &line, unsigned value) { line = line != 0 ? line : value; }

} // namespace

NameMatcher::NameMatcher(const Codebase &codebase, const ParseFacts &facts,
                         ArrayRef<FileId> headers, ArrayRef<FileId> visible)
    : codebase(codebase), facts(facts), namespaces(codebase, visible) {
  for (const FileId file : visible)
    for (const StringRef name : codebase.sourceTextOf(file).declaredClasses)
      classDeclarers[name].push_back(file);
  for (const FileId file : visible)
    addBodies(file);
  for (const FileId header : headers)
    addProviders(header);
}

void NameMatcher::addBodies(FileId file) {
  const ast::SourceText &text = codebase.sourceTextOf(file);
  for (const ast::MacroText &macro : text.macros)
    if (macro.kind == ast::MacroText::Kind::Define)
      bodies[macro.name].push_back({file, macro.body, &macro});
  for (const ast::Statement &statement : text.statements) {
    const ArrayRef<ast::Word> words = text.wordsOf(statement);
    for (const auto &[name, begin, end, isOperator] : statement.templates)
      if (!isOperator || isType(name))
        bodies[name].push_back({file, text.wordsIn(begin, end), nullptr, true, isOperator});
    if (!isUnseen(file, words))
      continue;
    // What a function's body needs is no concern of its callers, and a qualified name has been
    // declared before.
    for (const ast::Word &word : text.headOf(statement))
      if (word.declares && !word.isInTemplate && !word.isQualified &&
          (!word.isCalled || !facts.isSeen(file, word)))
        bodies[word.name].push_back({file, word.isCalled ? text.headOf(statement) : words});
  }
}

bool NameMatcher::isType(StringRef name) const {
  return classDeclarers.contains(name) ||
         llvm::any_of(facts.declarationsOf(name), [](const ParseFacts::Declaration &known) {
           return known.kind == Kind::Class || known.kind == Kind::Type;
         });
}

bool NameMatcher::isUnseen(FileId file, ArrayRef<ast::Word> words) const {
  return llvm::any_of(words, [&](const ast::Word &word) {
    return !word.isInDirective && !facts.isSeen(file, word);
  });
}

void NameMatcher::addProviders(FileId header) {
  const bool isLibrary = !codebase.isInProject(header);
  const std::set<StringRef> &parsed = facts.namesIn(header);
  for (const StringRef name : parsed)
    for (const auto &[file, kind, scope] : facts.declarationsOf(name))
      if (file == header)
        providers[name].push_back({header, kind, false, scope});

  const ast::SourceText &text = codebase.sourceTextOf(header);
  for (const ast::MacroText &macro : text.macros) {
    const bool isDefine = macro.kind == ast::MacroText::Kind::Define;
    if (isLibrary && isDefine && !parsed.contains(macro.name))
      providers[macro.name].push_back({header, Kind::Library});
    else if (!isLibrary && macro.kind == ast::MacroText::Kind::Comment)
      providers[macro.name].push_back({header, Kind::Option, true});
    else if (!isLibrary)
      providers[macro.name].push_back({header, Kind::Macro, macro.isConditional || !isDefine});
  }
  llvm::DenseSet<StringRef> ownNames(parsed.begin(), parsed.end());
  for (const ast::Word &word : text.words) {
    if (word.isTested && !(isLibrary && word.name.starts_with("_")))
      providers[word.name].push_back({header, Kind::Tested, true});
    if (!word.declares || isProjectMacro(word.name))
      continue;
    const bool isNew = ownNames.insert(word.name).second;
    if (isLibrary && isNew)
      providers[word.name].push_back(
          {header, word.isCalled ? Kind::LibraryFunction : Kind::Library});
    else if (!isLibrary && (isNew || !facts.isSeen(header, word)))
      providers[word.name].push_back({header, Kind::Function, !facts.isSeen(header, word)});
  }
  if (isLibrary)
    return;
  for (const StringRef name : text.namespaces)
    if (!parsed.contains(name))
      providers[name].push_back({header, Kind::Namespace});
  traits[header].unseenEffect = text.lastingPragma;
  for (const ast::Statement &statement : text.statements)
    addStatement(header, statement, ownNames);
}

/// Whether another build may expand the macros among the words to a statement with an effect.
bool NameMatcher::mayExpandToEffect(ArrayRef<ast::Word> words, bool isConditional,
                                    llvm::DenseSet<StringRef> &expanded) const {
  for (const ast::Word &word : words) {
    if (word.isInDirective || !expanded.insert(word.name).second)
      continue;
    for (const Body &body : bodiesOf(word.name)) {
      if (body.macro == nullptr)
        continue;
      const bool varies = isConditional || body.macro->isConditional;
      const auto firstName = body.words.drop_while(std::mem_fn(&ast::Word::isKeyword)).take_front();
      if ((varies && body.macro->hasEffect) || mayExpandToEffect(firstName, varies, expanded))
        return true;
    }
  }
  return false;
}

void NameMatcher::addStatement(FileId header, const ast::Statement &statement,
                               const llvm::DenseSet<StringRef> &ownNames) {
  const ast::SourceText &text = codebase.sourceTextOf(header);
  const ArrayRef<ast::Word> words = text.wordsOf(statement);
  const ArrayRef<ast::Word> head = text.headOf(statement);
  const unsigned line = words.front().line;
  NamelessTraits &own = traits[header];
  llvm::DenseSet<StringRef> expanded;
  if ((statement.hasEffect && (!facts.wasParsed(header) || isUnseen(header, words))) ||
      mayExpandToEffect(head, /*isConditional=*/false, expanded))
    setOnce(own.unseenEffect, line);
  for (const ast::Word &word : head) {
    if (statement.isAttributedClass && word.declares)
      providers[word.name].push_back({header, Kind::Attributed, true});
    if (word.call != NoId && isType(word.name))
      foundByArgument.insert(text.words[word.call].name);
    if (word.declares && word.isInTemplate)
      templates.insert(word.name);
  }
  const bool isHeadUnseen = isUnseen(header, head);
  const StringRef imported = namespaceUsedBy(words);
  if (!statement.isNameless ||
      (!imported.empty() && addImportedNames(header, imported, isHeadUnseen)))
    return;

  // An operator or a specialisation for some classes can be used only together with one of those.
  bool hasSubject = false;
  for (const ast::Word &word : text.wordsIn(statement.subjectBegin, statement.subjectEnd)) {
    if (!word.isKeyword && !word.declares &&
        (isType(word.name) ||
         (facts.declarationsOf(word.name).empty() && ownNames.contains(word.name)))) {
      providers[word.name].push_back({header, Kind::Supplement, isHeadUnseen});
      hasSubject = true;
    }
  }
  if (!hasSubject)
    setOnce(isHeadUnseen ? own.unseenNameless : own.nameless, line);
}

/// A header with a using-directive provides the names of that namespace. Returns false if it may
/// provide more than these, as when a library has the namespace too, or an operator lies in it.
bool NameMatcher::addImportedNames(FileId header, StringRef space, bool isDirectiveUnseen) {
  const std::set<ParseFacts::Declaration> &openings = facts.declarationsOf(space);
  bool isComplete = !openings.empty();
  llvm::DenseSet<FileId> readFiles, searchedFiles;
  auto addParsed = [&](FileId file) {
    if (!readFiles.insert(file).second)
      return;
    for (const StringRef name : facts.namesIn(file))
      for (const ParseFacts::Declaration &known : facts.declarationsOf(name))
        if (known.file == file && known.scope == space)
          providers[name].push_back({header,
                                     known.kind == Kind::Function ? Kind::Function : Kind::Imported,
                                     isDirectiveUnseen});
  };
  for (const ParseFacts::Declaration &opening : openings) {
    isComplete &= opening.kind == Kind::Namespace && codebase.isInProject(opening.file);
    addParsed(opening.file);
  }
  namespaces.forEachStatementIn(space, [&](FileId file, const ast::Statement &statement) {
    const ast::SourceText &text = codebase.sourceTextOf(file);
    const ArrayRef<ast::Word> words = text.wordsOf(statement);
    for (const ast::Word &word : words) {
      const bool isForward = &word == &words.back() && text.declaredClasses.contains(word.name);
      if ((word.declares && (!word.isQualified || words.front().name == "using")) || isForward)
        providers[word.name].push_back(
            {header, word.isCalled ? Kind::Function : Kind::Imported, isDirectiveUnseen});
    }
    isComplete &= namespaceUsedBy(words).empty() &&
                  (!isProjectMacro(words.front().name) || facts.wasParsed(file)) &&
                  llvm::none_of(text.headOf(statement), [](const ast::Word &word) {
                    return word.name == "operator" && !word.isQualified;
                  });
    // The names in it may come from a list in another file.
    if (!searchedFiles.insert(file).second)
      return;
    for (const ast::TextStep &step : text.steps)
      if (step.followsCode && step.kind == ast::TextStep::Kind::Include)
        for (const Codebase::Target &target : codebase.targetsOf({file, step.line}))
          addParsed(target.file);
  });
  return isComplete;
}

/// Whether a call by this name may look into the classes that its arguments point to.
bool NameMatcher::mayNeedWholeArguments(StringRef name) const {
  return llvm::any_of(bodiesOf(name), [](const Body &body) {
    return body.macro != nullptr || llvm::any_of(body.words, [](const ast::Word &word) {
             return word.isInFunctionBody || word.name == "sizeof";
           });
  });
}

/// Whether the name is a macro or template that may do something else with its arguments.
bool NameMatcher::variesByBuild(StringRef name) {
  const auto [entry, isNew] = varying.try_emplace(name);
  if (!isNew)
    return entry->second;
  const bool varies = llvm::any_of(bodiesOf(name), [&](const Body &body) {
    if (body.macro == nullptr)
      return isUnseen(body.file, body.isTemplate ? body.words : body.words.take_front());
    return body.macro->isConditional || llvm::any_of(body.words, [&](const ast::Word &word) {
             return word.isCalled && (word.name == "assert" || variesByBuild(word.name));
           });
  });
  return varying[name] = varies;
}

/// The names of the headers that text with this name may need. A macro stands for its whole body,
/// and a declaration for the classes in its type. A template also stands for what it calls and the
/// members that it names, which may be looked up only where it is instantiated. All else in it was
/// settled where it is defined, and is checked there.
ArrayRef<NameMatcher::Implied> NameMatcher::impliedBy(StringRef name, bool isType) {
  const auto [entry, isNew] = implied.try_emplace({name, isType});
  if (!isNew)
    return entry->second;
  std::vector<Implied> pending{{.word = {name}, .isType = isType}};
  llvm::DenseSet<std::tuple<StringRef, StringRef, unsigned>> known;
  for (size_t next = 0; next < pending.size(); ++next) {
    const Implied from = pending[next];
    auto add = [&](Implied name) {
      name.isUnseen |= from.isUnseen;
      const unsigned flags = name.word.isMember | name.word.isCalled << 1 | name.isUnseen << 2 |
                             name.isType << 3 | name.isInTemplate << 4;
      if (known.insert({name.word.name, name.word.qualifier, name.via << 5 | flags}).second)
        pending.push_back(name);
    };
    for (const ast::TypedName &type : facts.typesOf(from.word.name))
      if (!type.isLocal && !from.isType && !from.isInTemplate &&
          (next == 0 || type.isMember == from.word.isMember))
        add({wordFor(type), type.file, false, true});
    for (const Body &body : bodiesOf(from.word.name)) {
      // A template calls members of a class that it knows, or of one that its user has to name.
      if (from.word.isMember && from.isInTemplate &&
          !codebase.includersOf(body.file).test(from.via))
        continue;
      const bool mayBeInstantiated = body.isTemplate && (!from.isType || body.isOperator);
      for (const ast::Word &word : body.words) {
        const bool isUnseen = body.macro != nullptr || !facts.isSeen(body.file, word);
        const bool isInType = isUnseen && (body.macro != nullptr || !word.isInFunctionBody);
        const bool mayDepend = mayBeInstantiated && (word.isCalled || word.isMember);
        if (!word.isTested && (isInType || mayDepend))
          add({word, body.file, isUnseen, false, from.isInTemplate || !isInType});
      }
    }
  }
  llvm::copy_if(llvm::drop_begin(pending), std::back_inserter(entry->second),
                [&](const Implied &found) { return providers.contains(found.word.name); });
  return entry->second;
}

/// The words of a macro and of the macros that it uses, if any of them has a `##`.
ArrayRef<StringRef> NameMatcher::piecesOf(StringRef macro) {
  const auto [entry, isNew] = pieces.try_emplace(macro);
  if (!isNew)
    return entry->second;
  llvm::SetVector<StringRef, std::vector<StringRef>> found;
  found.insert(macro);
  bool pastes = false;
  for (size_t next = 0; next < found.size(); ++next) {
    for (const Body &body : bodiesOf(found[next])) {
      for (const ast::Word &word : body.macro != nullptr ? body.words : ArrayRef<ast::Word>())
        found.insert(word.name);
      pastes |= body.macro != nullptr && body.macro->pastes;
    }
  }
  if (pastes)
    entry->second = found.takeVector();
  return entry->second;
}

/// Matches the names that the macro `words[index]` can make of its words, its arguments and digits.
void NameMatcher::matchPasted(FileId file, ArrayRef<ast::Word> words, size_t index, bool isUnseen,
                              std::vector<NameMatch> &matches) {
  const ast::Word &macro = words[index];
  std::vector<StringRef> parts = piecesOf(macro.name);
  if (parts.empty())
    return;
  for (const ast::Word &word : words.drop_front(index + 1)) {
    if (word.line != macro.line && (word.call == NoId || word.call < index))
      break;
    parts.push_back(word.name);
  }
  llvm::append_range(parts, llvm::split("0 1 2 3 4 5 6 7 8 9", ' '));

  llvm::SetVector<StringRef> prefixes(parts.begin(), parts.end());
  for (size_t next = 0; next < prefixes.size(); ++next) {
    for (const StringRef part : parts) {
      const std::string joined = (prefixes[next] + part).str();
      const auto name = providers.lower_bound(joined);
      const ast::Word pasted{
          .name = joined, .isQualified = true, .isCalled = true, .isTested = macro.isTested};
      if (name != providers.end() && name->first.starts_with(joined) &&
          prefixes.insert(name->first.take_front(joined.size())))
        matchName(file, macro, {pasted, file, isUnseen}, /*needsClass=*/true, matches);
    }
  }
}

/// Whether the name may be looked up in the namespace without the help of a third file.
bool NameMatcher::isLookedUpIn(StringRef space, FileId file, const Implied &name, bool isLibrary) {
  const ast::Word &word = name.word;
  if (word.isQualified)
    return space.empty() || isLibrary || namespaces.mayQualify(word.qualifier, space);
  return (!name.isInTemplate && namespaces.isSeenIn(file, space)) ||
         (name.via != NoId && namespaces.isSeenIn(name.via, space)) ||
         (word.isCalled && (isLibrary || foundByArgument.contains(word.name)));
}

void NameMatcher::matchName(FileId file, const ast::Word &word, const Implied &name,
                            bool needsClass, std::vector<NameMatch> &matches) {
  const auto found = providers.find(name.word.name);
  if (found == providers.end())
    return;
  for (const auto &[header, kind, isUnseen, scope] : found->second) {
    if (header == file || !canBeMeant(name.word, kind) ||
        (name.isType &&
         (kind == Kind::Imported || (!name.isUnseen && !needsClass && kind != Kind::Supplement))))
      continue;
    const StringRef space = kind == Kind::Standard ? "std" : scope;
    const bool isInScope = isLookedUpIn(space, file, name, isLibraryKind(kind));
    const ArrayRef<FileId> openers =
        isInScope || name.isType ? ArrayRef<FileId>() : namespaces.openersOf(space);
    // A library defines words such as `bool` for C only, so the parse must have found them there.
    if (name.word.isKeyword && isLibraryKind(kind) && !facts.namesIn(header).contains(found->first))
      continue;
    // Each library header that has a name has the same thing by it, but for the overloads of `abs`.
    const bool isOverloadable =
        kind != Kind::Class && kind != Kind::Type && kind != Kind::Other && kind != Kind::Imported;
    const bool acceptsOthers = (isLibraryKind(kind) && found->first != "abs") ||
                               kind == Kind::Member || kind == Kind::Namespace ||
                               (!isOverloadable && !name.isUnseen);
    if (isInScope || !openers.empty())
      matches.push_back(
          {&word, found->first, name.via, header, kind, name.isUnseen, isUnseen, acceptsOthers,
           kind == Kind::Class && !name.isUnseen && name.via == NoId && word.isIndirect, openers});
    // A template of another namespace is taken to be meant only if nothing else has its name.
    if (!isInScope && kind == Kind::Function && name.word.isCalled && !name.word.isQualified &&
        templates.contains(found->first))
      matches.push_back({&word, found->first, name.via, header, kind, name.isUnseen, isUnseen,
                         /*acceptsOthers=*/true});
  }
}

void NameMatcher::match(FileId file, const ast::Word &word, bool isUnseen, const ast::Word *call,
                        std::vector<NameMatch> &matches) {
  const bool needsClass =
      word.isDereferenced || (call != nullptr && mayNeedWholeArguments(call->name));
  matchName(file, word, {word, NoId, isUnseen}, needsClass, matches);
  if (word.setsMacro || word.declares)
    return;
  auto matchAll = [&](ArrayRef<Implied> names) {
    for (Implied name : names) {
      name.isUnseen |= isUnseen;
      name.word.isTested |= word.isTested;
      matchName(file, word, name, needsClass, matches);
    }
  };
  matchAll(impliedBy(word.name, /*isType=*/false));
  for (const ast::TypedName &type : facts.typesOf(word.name)) {
    if (type.isLocal && type.file == file && !word.isMember) {
      matchAll(Implied{wordFor(type), file, false, true});
      matchAll(impliedBy(type.className, /*isType=*/true));
    }
  }
}

/// Marks the words that the parser saw, but that another build may put to another use: the
/// arguments of a macro that varies, and the calls in a statement that names a type which does.
std::vector<bool> NameMatcher::findVaryingWords(FileId file) {
  const ast::SourceText &text = codebase.sourceTextOf(file);
  std::vector<bool> varies(text.words.size());
  auto isCall = [&](const ast::Word &word) {
    return !word.declaresMethod || isProjectMacro(word.name);
  };
  // The overloads of a member come with its class.
  auto isFreeCall = [&](const ast::Word &word) {
    const std::set<ParseFacts::Declaration> &known = facts.declarationsOf(word.name);
    return word.isCalled && !word.isMember && isCall(word) &&
           (known.empty() || bodies.contains(word.name) ||
            llvm::any_of(known, [](const ParseFacts::Declaration &each) {
              return each.kind != Kind::Member;
            }));
  };
  for (const auto [index, word] : llvm::enumerate(text.words))
    varies[index] = word.call != NoId && (word.isInFunctionBody || !word.isIndirect) &&
                    isCall(text.words[word.call]) &&
                    (varies[word.call] || variesByBuild(text.words[word.call].name));
  for (const ast::Statement &statement : text.statements)
    if (llvm::any_of(text.wordsOf(statement), [&](const ast::Word &word) {
          return !word.isCalled && !word.isInDirective && !word.isMember &&
                 variesByBuild(word.name);
        }))
      for (uint32_t index = statement.headEnd; index < statement.end; ++index)
        varies[index] = varies[index] || isFreeCall(text.words[index]);
  return varies;
}

const FileMatches &NameMatcher::matchesOf(FileId file, bool isCompiled) {
  const auto [entry, isNew] = files.try_emplace({file, isCompiled});
  FileMatches &found = entry->second;
  if (!isNew)
    return found;
  // A header of other people's code stands alone, and takes only the macros that configure it.
  const bool takesOnlyMacros = !codebase.isOwn(file) && !isFragment(codebase.pathOf(file)) &&
                               isHeaderFile(codebase.pathOf(file));
  const bool isLibrary = !codebase.isInProject(file);
  const ast::SourceText &text = codebase.sourceTextOf(file);
  const std::vector<bool> varies =
      isLibrary ? std::vector<bool>(text.words.size()) : findVaryingWords(file);
  for (const auto [index, word] : llvm::enumerate(text.words)) {
    if ((isLibrary || takesOnlyMacros) && !word.isTested)
      continue;
    const ast::Word *call = word.call != NoId ? &text.words[word.call] : nullptr;
    const bool isSeen = isCompiled && facts.isSeen(file, word);
    if (isSeen || word.declares || word.setsMacro)
      found.ownNames.insert(word.name);
    if (!isSeen && !word.setsMacro && word.name != "extern")
      found.unseen.push_back(&word);
    match(file, word, !isSeen || varies[index], call, found.matches);
    if (!word.setsMacro)
      matchPasted(file, text.words, index, !isSeen || varies[index] || variesByBuild(word.name),
                  found.matches);
  }
  for (const ast::MacroText &macro : isLibrary ? ArrayRef<ast::MacroText>() : ArrayRef(text.macros))
    for (const ast::Word &word : macro.body)
      match(file, word, /*isUnseen=*/true, nullptr, found.macroMatches);
  return found;
}

} // namespace layerlint
