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
        "x1.'0/*\n#include \"a.h\"\n", "0'R\"(\n#include \"a.h\"\n\")\"",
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

TEST_F(Engines, AUnicodeSpaceIsABlank) {
  for (const std::string space : {"\u00a0", "\u2003", "\u3000"}) {
    EXPECT_FALSE(fallsBackOn(space + "#" + space + "include" + space + "\"a.h\"\n"));
    EXPECT_FALSE(fallsBackOn(pick("#define X" + space + "1\n#if X == 1")));
    // In a skipped branch Clang does not take it for a blank, and so misses this `#else`.
    EXPECT_TRUE(fallsBackOn("#if 0\n" + space + "#else\n#include <b.h>\n#endif\n#include <a.h>\n"));
  }
  write({{"m.cpp", "#ifdef _WIN32\n#include\u00a0\"b.h\"\n#endif\n"}});
  EXPECT_THAT(scan().edges(), ElementsAre("m.cpp:2 b.h inactive"));
}

TEST_F(Engines, OtherBytesBeyondAsciiFallBackOnlyWhereTheyMayMatter) {
  EXPECT_FALSE(
      fallsBackOn("#define SIGN \"\u00a9\" \u00a9\nint \u03c0; // \xe9\n#include <a.h>\n"));
  EXPECT_TRUE(fallsBackOn("\xa0#include <a.h>\n"));
  EXPECT_TRUE(fallsBackOn(pick("#define X\xa0\n#ifdef X")));
  EXPECT_TRUE(fallsBackOn(pick("#define \\u00e9\n#ifdef \u00e9")));
  EXPECT_TRUE(fallsBackOn("\u00e9;\u00a0R\"(\n#include <b.h>\n)\";\n#include <a.h>\n"));
}

TEST_F(Engines, TextThatIsNotTokensHidesNoLine) {
  EXPECT_TRUE(fallsBackOn("#pragma mark - all of src/*\n#include \"a.h\"\n/* x */\n"));
  EXPECT_FALSE(fallsBackOn("#pragma mark - it's /* fine */\n#include \"a.h\"\n"));
  EXPECT_FALSE(fallsBackOn(pick("#if __has_include(<.//a.h>)")));
  EXPECT_FALSE(fallsBackOn("#define LESS(x) a<#x\n#include <a.h>\n// #>\n"));
}

TEST_F(Engines, EverySpellingOfAPragmaInCodeIsNoticed) {
  for (const std::string pop :
       {"_Pragma(\\\n\"pop_macro(\\\"X\\\")\")", R"x(_Pragma(/**/ u8"pop_macro(\"X\")"))x",
        R"x(_Pragma(R"-(pop_macro("X"))-"))x", R"x(_Pragma("/**/pop_macro(\"X\")"))x",
        "_Pragma(\"pop_\\\nmacro(\\\"X\\\")\")",
        "#define P(a, x) _Pragma(#x)\nP(0, pop_macro(\"X\"))",
        "#define P(x) _Pragma(#x)\n#define APPLY(f, x) f(x)\nAPPLY(P, pop_macro(\"X\"))",
        "#define P(a, x) _Pragma(#x)\n#define POP P(0, pop_macro(\"X\"))\nPOP",
        "_Pragma(\n#if 1\n\"pop_macro(\\\"X\\\")\"\n#endif\n)"})
    EXPECT_TRUE(
        fallsBackOn(pick("#define X\n#pragma push_macro(\"X\")\n#undef X\n" + pop + "\n#ifdef X")))
        << pop;
}

TEST_F(Engines, CodeThatOnlyLooksLikeAPragmaNeedsNoFallback) {
  EXPECT_FALSE(fallsBackOn("#define CHECK(x) check(x)\n#define RUN(once, f) run(once, f)\n"
                           "#define TALE \"once upon a time\"\n"
                           "CHECK(once); call_once(once, f); puts(\"once\"); glob(\"/*\");\n"
                           "#include <a.h>\n"));
  EXPECT_FALSE(
      fallsBackOn("_Pragma(\"GCC diagnostic push\") puts(\"/* a */\");\n#include <a.h>\n"));
}

TEST_F(Engines, AMacroThatClangRejectsIsNotDefined) {
  for (const std::string rest :
       {"(x) x # y", "(x) x #", "(x) x %: y", "(x) # __VA_ARGS__", "(x, x)", "(L) #L'a'",
        " a %:%:", "(x) x ###y", "(...) __VA_OPT__", "(...) __VA_OPT__(a", "(...) __VA_OPT__(## a)",
        "(...) __VA_OPT__(a ##)", "(...) __VA_OPT__(__VA_OPT__())"})
    EXPECT_TRUE(fallsBackOn(pick("#define F" + rest + "\n#ifndef F"))) << rest;
  for (const std::string rest :
       {"(x) \"#\" '#' #x x ## x \"%:\"", " # y", R"x((a, op) #a" "#op"")x", "(x...) #x, ##x",
        "(...) #__VA_ARGS__ __VA_OPT__((a ## b))"})
    EXPECT_FALSE(fallsBackOn(pick("#define F" + rest + "\n#ifdef F"))) << rest;
}

TEST_F(Engines, ClangIgnoresIncludesAndPragmasAmongAMacrosArguments) {
  const std::string end = "#include \"b.h\"\n)\n#include \"a.h\"\n";
  for (const std::string start :
       {"#if 1\nF(1,\n#else\nf(2,\n#endif\n", "F(\n#if 0\n)\n#endif\n", "F // why\n(\n",
        "#define OPEN F(\nOPEN\n", "#define ID(x) x\nID(F)(\n", "F \\\n(\n"})
    EXPECT_TRUE(fallsBackOn("#define F(...)\n" + start + end)) << start;
  EXPECT_TRUE(fallsBackOn(pick("#define F(...)\n#pragma push_macro(\"X\")\n#define X\n"
                               "F(\n#pragma pop_macro(\"X\")\n)\n#ifdef X")));
  EXPECT_FALSE(fallsBackOn("#define F(...)\n#if 0\nF(\n#else\nf(\n#endif\n#include <a.h>\n)\n"));
  EXPECT_FALSE(fallsBackOn("#define F(...)\nF(\n#ifdef X\n1\n#endif\n)\n#include <a.h>\n"));
}

TEST_F(Engines, InMsvcsCAssertBringsStaticAssert) {
  EXPECT_FALSE(fallsBackOn(pick("#define assert(x)\n#ifndef static_assert")));
  useFlags({"-x", "c", "-fms-compatibility"});
  EXPECT_FALSE(fallsBackOn(pick("#define assert(x)\n#ifdef static_assert")));
}

TEST_F(Engines, HashImportEntersAHeaderOnce) {
  write({{"once.h", "#ifdef SEEN\n#include <b.h>\n#endif\n#define SEEN\n#include <a.h>\n"}});
  EXPECT_FALSE(fallsBackOn("#import <once.h>\n#include <once.h>\n#import <once.h>\n"));
  EXPECT_FALSE(fallsBackOn("#include <once.h>\n#import <once.h>\n"));
}

TEST_F(Engines, AConditionThatLacksAMissingHeadersMacroNeedsNoFallback) {
  const std::string source = "#if FLAG(WIN)\n#include <b.h>\n#endif\n#include <a.h>\n";
  EXPECT_FALSE(fallsBackOn("#include \"generated.h\"\n" + source));
  EXPECT_TRUE(fallsBackOn(source));
}

TEST_F(Engines, ACachedErrorIsNotReusedWhereTheMacroIsValid) {
  write({{"pick.h", "#include \"generated.h\"\n" + pick("#define ON F(1)\n#if ON")},
         {"one.cpp", "#define F(x, y) x\n#include \"pick.h\"\n"},
         {"two.cpp", "#define F(x) x\n#include \"pick.h\"\n"}});
  options.jobs = 1;
  EXPECT_THAT(scan().activeTargets(), testing::IsSupersetOf({"a.h", "b.h"}));
}

TEST_F(Engines, TheEffectsOfASystemHeaderAreReusedOnlyWhereItsMacrosAreTheSame) {
  useFlags({"-isystem", "../system"});
  write({{"../system/outer.h", "#include <inner.h>\n"},
         {"../system/inner.h", "#pragma once\n#if LEVEL > 1\n#define HIGH\n#endif\n"}});
  for (int index = 0; index < 8; ++index)
    write(
        {{"s" + std::to_string(index) + ".cpp",
          std::string(index % 4 == 3 ? "#define LEVEL 2\n" : "\n") +
              "#include <outer.h>\n#define LEVEL 2\n#include <inner.h>\n" + pick("#ifdef HIGH")}});
  options.jobs = 1;
  const Strings edges = scan().edges();
  EXPECT_THAT(edges, testing::IsSupersetOf({"s2.cpp:6 a.h inactive", "s3.cpp:6 a.h active",
                                            "s6.cpp:6 a.h inactive", "s7.cpp:6 a.h active"}));
}

// Clang looks for a file's quoted includes in the folder through which it first entered the file.
TEST_F(Engines, TheEffectsOfASystemHeaderAreNotReusedWhereASymlinkLeadsElsewhere) {
  useFlags({"-I.", "-isystem", "../system"});
  write({{"../system/real/file.h", includes({"beside.h"})},
         {"../system/real/beside.h", "#undef LINKED\n"},
         {"../system/beside.h", "#define LINKED\n"},
         {"../system/outer.h", includes({"<link.h>"})}});
  link("../system/link.h", "real/file.h");
  for (int index = 0; index < 8; ++index)
    write({{"s" + std::to_string(index) + ".cpp",
            std::string(index % 4 == 3 ? "#include <real/file.h>\n" : "\n") +
                "#include <outer.h>\n" + pick("#ifdef LINKED")}});
  options.jobs = 1;
  EXPECT_THAT(scan().edges(),
              testing::IsSupersetOf({"s6.cpp:4 a.h active", "s7.cpp:4 a.h inactive"}));
}

TEST_F(Engines, TheEffectsOfASystemHeaderAreNotReusedWhereItsImportIsSkipped) {
  useFlags({"-I.", "-isystem", "../system"});
  write({{"../system/inner.h", "#define X\n"},
         {"../system/outer.h", "#import <inner.h>\n"},
         {"z.cpp", pick("#include <inner.h>\n#undef X\n#include <outer.h>\n#ifndef X")}});
  for (const std::string name : {"s1.cpp", "s2.cpp", "s3.cpp"})
    write({{name, includes({"<outer.h>"})}});
  options.jobs = 1;
  EXPECT_THAT(scan().edges(), testing::Contains("z.cpp:5 a.h active"));
}

TEST_F(Engines, HasIncludeNextStartsAtTheFirstFolderWithinAMacro) {
  write({{"m.cpp", includes({"<probe.h>"})}});
  for (const std::string condition :
       {"!__has_include_next(<probe.h>)", "ID(__has_include_next(<probe.h>))", "NEXT(<probe.h>)"}) {
    write(
        {{"probe.h", pick("#define ID(x) x\n#define NEXT __has_include_next\n#if " + condition)}});
    EXPECT_THAT(scan().activeTargets(), ElementsAre("a.h", "probe.h")) << condition;
  }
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
  const auto beyondLimits = ElementsAre(HasSubstr("the limit of"));
  EXPECT_THAT(problemsOf(doubling("", 40) + "#if M40 1\n#endif\n"),
              ElementsAre("m.cpp:42: a compile command failed: a condition expands to more than "
                          "the limit of 500,000 tokens"));
  EXPECT_THAT(problemsOf(doubling("((((((((", 30) + "#if M30\n#endif\n"), beyondLimits);
  std::string calls = "x", wide = "#define F(x)";
  for (int level = 0; level < 40; ++level)
    calls = "F(" + calls + ")";
  for (int use = 0; use < 400; ++use)
    wide += " x";
  for (const std::string &macros :
       Strings{"#define F(x) x + x", "#define C(x) x##x\n#define F(x) C(x)", wide})
    EXPECT_THAT(problemsOf(macros + "\n#if " + calls + "\n#endif\n"), beyondLimits);
  EXPECT_THAT(problemsOf(wide + "\n#if __LINE__\n" + calls + "\n#endif\n"),
              ElementsAre(HasSubstr("m.cpp:3: a compile command failed: a macro call expands")));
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
