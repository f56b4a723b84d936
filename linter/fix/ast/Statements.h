// Splits unpreprocessed tokens into declarations, and guesses what each of them does.
#pragma once

#include "fix/ast/SourceText.h"

#include <clang/Basic/TokenKinds.h>

namespace layerlint::ast {

struct RawToken {
  clang::tok::TokenKind kind = clang::tok::unknown;
  StringRef text;
  unsigned line = 0, column = 0;
  bool startsLine = false;
  bool isKeyword = false;
  /// The index of its word, or if it has none, of the next word.
  uint32_t word = 0;
  /// How many brackets are open around it within its statement.
  unsigned depth = 0;

  bool isWord() const { return kind == clang::tok::raw_identifier; }
  bool isName() const { return isWord() && !isKeyword; }
  bool isClassKey() const { return text == "class" || text == "struct" || text == "union"; }
};

/// Adds statements and classes to a `SourceText`, and marks the words that declare something.
class StatementReader {
public:
  explicit StatementReader(SourceText &text) : text(text) {}

  /// The token's word must be in the text already.
  void add(RawToken token, bool isConditional);
  /// Ends the statement that is under way, if there is one.
  void finish();

  /// Each branch of an `#if` starts with the brackets that were open at the `#if`.
  struct Nesting {
    unsigned depth = 0;
    Strings namespaces;

    bool operator==(const Nesting &) const = default;
  };
  Nesting nesting;

private:
  void openNamespace();
  void markTemplates(bool isClass);
  void noteMembers(Statement &statement);
  void noteClass(ArrayRef<RawToken> head, Statement &statement);

  SourceText &text;
  std::vector<RawToken> pending;
  bool isPendingConditional = false;
  /// A macro or a branch may have opened a namespace.
  bool isScopeInDoubt = false;
};

} // namespace layerlint::ast
