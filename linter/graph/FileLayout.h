// What the style rules need to know of a file's text: its guard, and what lies around its includes.
#pragma once

#include "support/Basics.h"

namespace layerlint {

struct Guard {
  /// Why an `#ifndef` that looks like a guard does not protect the whole file.
  enum class Flaw : uint8_t { None, TextBefore, TextAfter, OtherBranch, OtherMacro };

  /// The macro that the `#ifndef` tests. Empty if there is none.
  std::string macro;
  /// For `Flaw::OtherMacro`, the macro that is defined instead.
  std::string definedMacro;
  /// What follows the `#endif`.
  std::string endifComment;
  Flaw flaw = Flaw::None;
  /// The file has a `#pragma once` that every compiler reaches.
  bool hasPragma = false;
  /// Code, an include or a macro comes before that pragma.
  bool isPragmaLate = false;
  /// The position of the `#ifndef`, or else of the pragma. Without either, the length is 0.
  unsigned line = 1, column = 1, length = 0;

  bool hasIfndef() const { return !macro.empty() && flaw == Flaw::None; }
  /// Whether a second include of the file does nothing.
  bool isEffective() const { return hasPragma || hasIfndef(); }
};

/// Where an include line stands among the others of its file.
struct IncludeContext {
  /// The position of the first include after the `#if` branch that holds this one.
  uint32_t branchEnd = NoId;
  /// Code, a pragma, a `#define` or an `#undef` stands between the include before and this one.
  bool isSeparated = false;
  /// The line is an `#include_next`.
  bool isNext = false;
};

struct FileLayout {
  Guard guard;
  /// The file has a `#define`, an `#undef` or a pragma.
  bool setsState = false;
  /// By `Edge::position`.
  std::vector<IncludeContext> includes;
  /// Each `#undef` between two includes: the position of the next include, and the macro.
  std::vector<std::pair<uint32_t, std::string>> undefs;
};

/// Lists the fields for a `ByteWriter` or a `ByteReader`, apart from the guard's position.
template <typename Stream, typename Layout>
void transferLayout(Stream &stream, Layout &layout) {
  auto &[guard, setsState, includes, undefs] = layout;
  auto &[macro, definedMacro, endifComment, flaw, hasPragma, isPragmaLate, line, column, length] =
      guard;
  stream.fields(macro, definedMacro, endifComment, flaw, hasPragma, isPragmaLate, setsState);
  stream.list(includes, [&](auto &context) {
    auto &[branchEnd, isSeparated, isNext] = context;
    stream.fields(branchEnd, isSeparated, isNext);
  });
  stream.list(undefs, [&](auto &undef) { stream.fields(undef.first, undef.second); });
}

} // namespace layerlint
