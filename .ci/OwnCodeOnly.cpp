// A plugin that keeps clang-tidy's checks out of system headers. clang-tidy 19 matches every check
// against all of LLVM, GoogleTest and the standard library, and then discards what it finds there.
#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/ClangTidyModuleRegistry.h>

namespace {

using namespace clang;
using ast_matchers::MatchFinder;

struct OwnCodeOnly : tidy::ClangTidyCheck {
  using ClangTidyCheck::ClangTidyCheck;

  void registerMatchers(MatchFinder *finder) override {
    finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  // The translation unit is matched before its children are visited.
  void check(const MatchFinder::MatchResult &result) override {
    std::vector<Decl *> own;
    for (Decl *decl : result.Context->getTranslationUnitDecl()->decls())
      if (decl->getLocation().isValid() &&
          !result.SourceManager->isInSystemHeader(decl->getLocation()))
        own.push_back(decl);
    result.Context->setTraversalScope(own);
  }
};

struct Module : tidy::ClangTidyModule {
  void addCheckFactories(tidy::ClangTidyCheckFactories &factories) override {
    factories.registerCheck<OwnCodeOnly>("layerlint-own-code-only");
  }
};

const tidy::ClangTidyModuleRegistry::Add<Module> Registration("layerlint", "");

} // namespace
