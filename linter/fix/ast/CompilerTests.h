#pragma once

#include "support/Basics.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/DenseSet.h>

namespace layerlint::ast {

/// Follows which conditionals test the compiler, as `#if __GNUC__ >= 7` does. GCC may take a branch
/// of one that Clang skips, under the very same command.
class CompilerTests : public clang::PPCallbacks {
public:
  using Location = clang::SourceLocation;

  explicit CompilerTests(const clang::Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  /// For `SourceRangeSkipped`: whether the range belongs to such a conditional.
  bool gccMayTakeSkippedRange() const { return testing.contains(current); }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition & /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs * /*arguments*/) override {
    if (preprocessor.isParsingIfOrElifDirective())
      noteName(name);
  }

  void Defined(const clang::Token &name, const clang::MacroDefinition & /*definition*/,
               clang::SourceRange /*range*/) override {
    noteName(name);
  }

  void Ifdef(Location at, const clang::Token &name,
             const clang::MacroDefinition & /*definition*/) override {
    noteName(name);
    enter(at);
  }

  void Ifndef(Location at, const clang::Token &name,
              const clang::MacroDefinition &definition) override {
    Ifdef(at, name, definition);
  }

  void If(Location at, clang::SourceRange /*condition*/, ConditionValueKind /*value*/) override {
    enter(at);
  }

  void Elif(Location /*at*/, clang::SourceRange /*condition*/, ConditionValueKind /*value*/,
            Location opening) override {
    enter(opening);
  }

  void Else(Location /*at*/, Location opening) override { enter(opening); }
  void Endif(Location /*at*/, Location opening) override { enter(opening); }

private:
  void noteName(const clang::Token &name) {
    const StringRef word = name.getIdentifierInfo()->getName();
    sawCompilerMacro |= word.starts_with("__GNUC") || word.starts_with("__clang");
  }

  void enter(Location opening) {
    current = opening;
    if (std::exchange(sawCompilerMacro, false))
      testing.insert(opening);
  }

  const clang::Preprocessor &preprocessor;
  /// The conditionals, each by the place of its first directive.
  llvm::DenseSet<Location> testing;
  Location current;
  bool sawCompilerMacro = false;
};

} // namespace layerlint::ast
