#include "fix/explain/Namespaces.h"

#include "fix/explain/Proposal.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {

StringRef namespaceUsedBy(ArrayRef<ast::Word> words) {
  return words.size() > 2 && words[0].name == "using" && words[1].name == "namespace"
             ? words.back().name
             : "";
}

Namespaces::Namespaces(const Codebase &codebase, ArrayRef<FileId> files)
    : codebase(codebase), files(files) {
  for (const FileId file : files) {
    const ast::SourceText &text = codebase.sourceTextOf(file);
    opened.insert(text.namespaces.begin(), text.namespaces.end());
    for (const StringRef name : text.lastingScopes)
      spelledOpeners[name].push_back(file);
    for (const ast::MacroText &macro : text.macros) {
      macros.insert(macro.name);
      // A macro that calls `lib::f()` does not stand for `lib`.
      const bool calls = llvm::any_of(macro.body, std::mem_fn(&ast::Word::isCalled));
      for (const ast::Word &word : macro.body)
        if (!calls || &word == &macro.body.back() || (&word + 1)->qualifier != word.name)
          definedFrom[word.name].push_back(macro.name);
    }
    for (const ast::Statement &statement : text.statements) {
      const ArrayRef<ast::Word> words = text.wordsOf(statement);
      const auto *alias = llvm::find_if(words, std::mem_fn(&ast::Word::declares));
      if (const StringRef space = namespaceUsedBy(words); !space.empty())
        spelledOpeners[space].push_back(file);
      else if (alias != words.end() &&
               llvm::is_contained({"namespace", "using", "typedef"}, words.front().name))
        for (const ast::Word &word : words)
          definedFrom[word.name].push_back(alias->name);
    }
  }
}

const Namespaces::Names &Namespaces::spellingsOf(StringRef space) {
  Names &found = spellings[space];
  for (SmallVector<StringRef> pending{space}; !pending.empty();)
    if (const StringRef name = pending.pop_back_val(); found.insert(name).second)
      llvm::append_range(pending, valueAt(definedFrom, name));
  return found;
}

bool Namespaces::mayQualify(StringRef qualifier, StringRef space) {
  // A qualifier that is no namespace of the project may be an alias for any.
  return !opened.contains(qualifier) || spellingsOf(space).contains(qualifier);
}

bool Namespaces::isSeenIn(FileId file, StringRef space) {
  const auto [entry, isNew] = seen.try_emplace({file, space});
  if (!isNew)
    return entry->second;
  const ast::SourceText &text = codebase.sourceTextOf(file);
  const Names &names = spellingsOf(space);
  bool isSeen = space.empty() || isFragment(codebase.pathOf(file)) ||
                llvm::any_of(text.namespaces, [&](StringRef name) { return names.contains(name); });
  unsigned namespaceLine = 0;
  for (const ast::Word &word : text.words) {
    namespaceLine = word.name == "namespace" ? word.line : namespaceLine;
    isSeen |= word.line == namespaceLine && names.contains(word.name);
  }
  for (const ast::Statement &statement : text.statements)
    for (const ast::Word &word : text.headOf(statement))
      isSeen |= space != "std" && names.contains(word.name) &&
                (word.call == NoId || isMacroCall(text, statement));
  return entry->second = isSeen;
}

ArrayRef<FileId> Namespaces::openersOf(StringRef space) {
  const auto [entry, isNew] = openers.try_emplace(space);
  if (isNew)
    for (const StringRef name : spellingsOf(space))
      llvm::append_range(entry->second, valueAt(spelledOpeners, name));
  return entry->second;
}

void Namespaces::forEachStatementIn(
    StringRef space, llvm::function_ref<void(FileId, const ast::Statement &)> visit) {
  const Names &names = spellingsOf(space);
  auto isSpelling = [&](StringRef name) { return names.contains(name); };
  for (const FileId file : files) {
    const ast::SourceText &text = codebase.sourceTextOf(file);
    bool mayBeOpenedByMacro = false;
    for (const ast::Statement &statement : text.statements) {
      if (mayBeOpenedByMacro || llvm::any_of(llvm::split(statement.scope, "::"), isSpelling))
        visit(file, statement);
      mayBeOpenedByMacro |= isMacroCall(text, statement) &&
                            llvm::any_of(text.headOf(statement), [&](const ast::Word &word) {
                              return isSpelling(word.name);
                            });
    }
  }
}

} // namespace layerlint
