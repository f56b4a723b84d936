// Sources on which a shortcut could go wrong, and sources without practical end.

#include "tests/scan/ScanFixture.h"

namespace layerlint::test {
namespace {

class Engines : public ScanFixture {
protected:
  Engines() {
    useFlags({"-I."});
    write({{"a.h", ""}, {"b.h", ""}});
  }

  /// Checks that `source` includes a.h and not b.h. Returns whether it fell back to the reference
  /// engine.
  bool fallsBackOn(const std::string &source) const {
    write({{"m.cpp", source}});
    const Scanned scanned = scan();
    EXPECT_THAT(scanned.activeTargets(), testing::Contains("a.h")) << source;
    EXPECT_THAT(scanned.activeTargets(), Not(testing::Contains("b.h"))) << source;
    return scanned.fallbacks() > 0;
  }

  static std::string pick(const std::string &lines) {
    return lines + "\n#include \"a.h\"\n#else\n#include \"b.h\"\n#endif\n";
  }

  /// Defines M0 as `first`, and each of M1 to M`levels` as twice the one before.
  static std::string doubling(const std::string &first, int levels) {
    std::string text = "#define M0 " + first + "\n";
    for (int level = 1; level <= levels; ++level) {
      const std::string lower = " M" + std::to_string(level - 1);
      text += "#define M" + std::to_string(level) + lower + lower + "\n";
    }
    return text;
  }

  Strings problemsOf(const std::string &source) const {
    write({{"m.cpp", source}});
    return scanWith(options).problems();
  }
};

TEST_F(Engines, OrdinaryConditionsNeedNoFallback) {
  for (const std::string lines :
       {"#define U(x) U_##x\n#define U_A 1\n#if U(A)", "#include <climits>\n#if INT_MAX > 40000",
        "#if __has_include(<stddef.h>) && !__has_include(<no.h>) && __has_include(\"a.h\")",
        "#define X 1\n#pragma push_macro(\"X\")\n#undef X\n#pragma pop_macro(\"X\")\n#if X",
        "#if defined(__COUNTER__) && (__COUNTER__ + 1 == __COUNTER__ + 0)",
        "#include <iostream>\n#include <regex>\n#if 'a' == 97 and not false"})
    EXPECT_FALSE(fallsBackOn(pick(lines))) << lines;
}

TEST_F(Engines, OddSpellingsNeedNoFallback) {
  for (const std::string source :
       {"// note \\ \n#include \"b.h\"\n%:include \"a.h\"\n", "/* x */ # /*\n*/ include <a.h>",
        "\\\n#inc\\\nlude \"a\\\n.h\"\n", "auto s = R\"x(\n#include \"b.h\"\n)x\";\n#include <a.h>",
        "int n = 1'0; /* it's\n#include \"b.h\"\n*/\n#include \"a.h\"\n",
        "x1.'0/*\n#include \"a.h\"\n", "0'R\"(\n#include \"a.h\"\n)\"",
        "#define S(x) #x\n#define H(x) S(x.h)\n#include H(a)\n"})
    EXPECT_FALSE(fallsBackOn(source)) << source;
}

TEST_F(Engines, AStrayQuoteDoesNotEndTheFile) {
  EXPECT_FALSE(fallsBackOn("it's\n@ \\ `\n#include \"a.h\"\n"));
}

TEST_F(Engines, ImportingAHeaderUnitDoesNotHideALaterInclude) {
  useFlags({"-std=c++20"});
  write({{"unit.h", includes({"a.h"})}});
  EXPECT_FALSE(fallsBackOn("import \"unit.h\";\n#include \"unit.h\"\n"));
}

TEST_F(Engines, WhatDependsOnCodeGoesToTheReferenceEngine) {
  const std::string twice = includes({"once.h", "once.h"});
  const std::string body =
      "\n#ifdef SEEN\n#include \"b.h\"\n#endif\n#define SEEN\n#include <a.h>\n";
  for (const std::string once :
       {"_Pragma(\"once\")", "_Pragma /* why */ (L\"once\")", "#define P(x) _Pragma(#x)\nP(once)",
        "#define ONCE _Pragma(\"once\")\nONCE"}) {
    write({{"once.h", once + body}});
    EXPECT_TRUE(fallsBackOn(twice)) << once;
  }
  remove("once.h");
  EXPECT_TRUE(fallsBackOn(pick("#line 100\n#if __LINE__ >= 100")));
  EXPECT_TRUE(fallsBackOn(pick("int x = __COUNTER__;\n#if __COUNTER__")));
  EXPECT_TRUE(fallsBackOn("#define F(x)\nF(\n#include \"b.h\"\n)\n#include \"a.h\"\n"));
  EXPECT_TRUE(fallsBackOn("#warning R\"x(\n#include \"a.h\"\n)x\"\n"));
  useFlags({"-std=c++14"});
  EXPECT_TRUE(fallsBackOn("?\?=include \"a.h\"\n// ?\?/\n#include \"b.h\"\n"));
}

TEST_F(Engines, AWrappedPushNeedsNoFallbackWhileItsMacroStaysTheSame) {
  const std::string wrappers = "#define X 1\n#define PUSH _Pragma(\"push_macro(\\\"X\\\")\")\n"
                               "#define POP _Pragma(\"pop_macro(\\\"X\\\")\")\n";
  EXPECT_FALSE(fallsBackOn(pick(wrappers + "PUSH\n#define X 1\nPOP\n#if X")));
  EXPECT_TRUE(fallsBackOn(pick(wrappers + "PUSH\n#undef X\nPOP\n#if X")));
  EXPECT_TRUE(fallsBackOn(pick("#pragma push_macro(\"X\")\n" + wrappers + "POP\n#if !X")));
}

TEST_F(Engines, ACachedResultIsNotReusedWhereAPastedMacroDiffers) {
  write({{"pick.h", pick("#define U(x) U_##x\n#if U(A)")},
         {"one.cpp", "#define U_A 1\n#include \"pick.h\"\n"},
         {"two.cpp", "#define U_A 0\n#include \"pick.h\"\n"}});
  options.jobs = 1;
  EXPECT_THAT(scan().activeTargets(), ElementsAre("a.h", "b.h", "pick.h"));
}

TEST_F(Engines, ErrorDirectivesAndDeepNestingAreNotedButFailNothing) {
  write({{"m.cpp", "#error no way\n" + includes({"loop.h", "a.h"})},
         {"loop.h", includes({"loop.h", "loop.h"})}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.activeTargets(), ElementsAre("a.h", "loop.h"));
  EXPECT_THAT(scanned.problems(), IsEmpty());
  EXPECT_THAT(scanned.notes(), ElementsAre("loop.h:1: #include nests too deeply",
                                           "m.cpp:1: the preprocessor reached #error no way"));
}

TEST_F(Engines, DebugPragmasDoNothing) {
  testing::internal::CaptureStderr();
  fallsBackOn("#pragma clang __debug crash\n#pragma clang __debug macro X\n#include <a.h>\n");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Engines, ABrokenConditionalIsAProblem) {
  EXPECT_THAT(problemsOf("\n#if 1 +\n#endif\n"),
              ElementsAre("m.cpp:2: a compile command failed: expected value in expression"));
  EXPECT_THAT(problemsOf("#ifdef X\n"), ElementsAre(HasSubstr("unterminated conditional")));
}

TEST_F(Engines, InputWithoutPracticalEndIsAProblemAndNoCrash) {
  const auto beyondLimits = ElementsAre(HasSubstr("beyond layerlint's limits"));
  EXPECT_THAT(problemsOf(doubling("", 40) + "#if M40 1\n#endif\n"), beyondLimits);
  EXPECT_THAT(problemsOf(doubling("((((((((", 30) + "#if M30\n#endif\n"), beyondLimits);
  std::string calls = "x";
  for (int level = 0; level < 40; ++level)
    calls = "F(" + calls + ")";
  for (const std::string macros : {"#define F(x) x + x", "#define C(x) x##x\n#define F(x) C(x)"})
    EXPECT_THAT(problemsOf(macros + "\n#if " + calls + "\n#endif\n"), beyondLimits);
  EXPECT_THAT(problemsOf("#if " + std::string(100'000, '(') + "\n#endif\n"),
              ElementsAre(HasSubstr("line 1 that is longer than the limit of 64 KiB")));

  for (int level = 0; level < 40; ++level) {
    const std::string next = "h" + std::to_string(level + 1) + ".def";
    write({{"h" + std::to_string(level) + ".def", includes({next, next})}, {next, ""}});
  }
  EXPECT_THAT(problemsOf(includes({"h0.def"})), beyondLimits);
}

} // namespace
} // namespace layerlint::test
