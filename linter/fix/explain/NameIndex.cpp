#include "fix/explain/NameIndex.h"

#include "fix/explain/Proposal.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

using NameKind = ast::DeclaredName::Kind;

/// Libraries declare many common words, such as `time` and `count`, so their context must fit too.
bool canBeMeant(const ast::Mention &mention, NameKind kind) {
  if (mention.isMember || kind == NameKind::Member)
    return mention.isMember && kind == NameKind::Member;
  if (kind == NameKind::Standard)
    return mention.mayBeStandard;
  return kind != NameKind::LibraryFunction || mention.isCalled;
}

/// A macro's body does not, since the macro's user can supply what it names. A header of other
/// people's code stands alone, and takes only the macros that configure it from its includer.
bool mayRelyOnIncluder(const ast::Mention &mention, const Codebase &codebase) {
  return mention.context != ast::Mention::Context::MacroBody &&
         (mention.isTested || codebase.isOwn(mention.at.file) ||
          isFragment(codebase.pathOf(mention.at.file)));
}

} // namespace

void NameIndex::add(ArrayRef<ast::DeclaredName> names) {
  for (const auto &[name, file, kind, scope] : names) {
    Declaration declaration{file, kind, scope};
    if (std::vector<Declaration> &known = declarations[name];
        !llvm::is_contained(known, declaration))
      known.push_back(std::move(declaration));
  }
}

std::vector<ast::Use> NameIndex::usesOf(ArrayRef<ast::Mention> mentions,
                                        ArrayRef<ast::Use> known) const {
  llvm::DenseSet<std::pair<FileId, FileId>> usedHeaders;
  for (const ast::Use &use : known)
    usedHeaders.insert({use.at.file, use.providers.front()});

  std::vector<ast::Use> uses;
  for (const ast::Mention &mention : mentions) {
    const auto found = declarations.find(mention.name);
    if (found == declarations.end() || mention.at.file == NoId)
      continue;
    ast::Use use{.symbol = mention.name,
                 .at = mention.at,
                 .allowsLaterProvider = mention.context == ast::Mention::Context::MacroBody,
                 .mayRelyOnIncluder = mayRelyOnIncluder(mention, codebase),
                 .guessedIn = mention.context};
    SmallVector<FileId, 2> alternatives;
    for (const auto &[file, kind, scope] : found->second) {
      if (!canBeMeant(mention, kind))
        continue;
      alternatives.push_back(file);
      const bool isLikely = kind == NameKind::Member
                                ? usedHeaders.contains({mention.at.file, file})
                                : (kind == NameKind::Project || kind == NameKind::Guessed) &&
                                      codebase.textOf(mention.at.file).contains(scope);
      if (isLikely && file != mention.at.file) {
        use.providers = {file};
        uses.push_back(use);
      }
    }
    use.providers = std::move(alternatives);
    if (!use.providers.empty())
      uses.push_back(std::move(use));
  }
  return uses;
}

} // namespace layerlint
