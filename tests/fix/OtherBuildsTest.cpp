// Programs whose forbidden include looks idle in the build that `fix` sees, but matters in another.
#include "tests/fix/Program.h"

namespace layerlint::test {
namespace {

struct HiddenUse {
  const char *name;
  /// The code of base/b.h, of high/h.h, and of a source that includes both and defines `value()`.
  std::string base, high, code;
  Files more = {};
  /// The flags of the build that `fix` sees, and of the one that it does not.
  const char *seen = "", *other = "-DA";
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(const HiddenUse &use, std::ostream *out) { *out << use.name; }

std::string ifA(const std::string &code, const std::string &otherwise = "") {
  return "\n#ifdef A\n" + code + "\n#else\n" + otherwise + "\n#endif\n";
}

std::string value(const std::string &expression) {
  return "\nint value() { return " + expression + "; }\n";
}

std::string valueIfA(const std::string &body) {
  return "\nint value() {" + ifA(body, "return 0;") + "}\n";
}

std::vector<HiddenUse> usesInUnseenText() {
  const std::string k = "struct K { int v = 1; operator int() const { return 1; } };\n";
  const std::string h = "struct H { char c[3]; int v = 4; };";
  return {
      {"MacroOfAKeptHeader", ifA("#define GET() f()", "#define GET() 0"),
       "inline int f() { return 2; }", value("GET()")},
      {"MacroThatDropsItsArgument",
       "#define INNER(x) 0\n" + ifA("#undef INNER\n#define INNER(x) x") +
           "#define OUTER(x) INNER(x)",
       "enum { Two = 2 };", value("OUTER(Two)")},
      {"MacroThatUsesItsArgumentOtherwise",
       "struct H;\n" + ifA("#define SIZE(p) sizeof(*p)", "#define SIZE(p) !p"), h,
       "H *p;" + value("SIZE(p)")},
      {"PastedName", "#define CALL(x) x##_impl()", "inline int f_impl() { return 2; }",
       valueIfA("return CALL(f);")},
      {"StringifiedArgument", ifA("#define CHECK(x) (x)", "#define CHECK(x) sizeof(#x)"),
       "enum { Two = 2 };", value("CHECK(Two)")},
      {"ConditionThatIsNeverReached", "", "#define LEVEL 2",
       "#ifndef A\nint v;\n#elif LEVEL == 2\nint v = 2;\n#else\nint v = 3;\n#endif" + value("v")},
      {"Namespace", "", "namespace n {}", valueIfA("using namespace n; return 2;")},
      {"AliasOfAnotherBranch", "struct H;" + ifA("using T = H;", "using T = char;"), h,
       value("sizeof(T)")},
      {"FunctionOfAnotherBranch", "struct H;" + ifA("H *get();"), h,
       valueIfA("return sizeof(*get());")},
      {"MemberOfAnotherBranch", "struct H;\nstruct S {" + ifA("H *p;") + "};", h,
       "S s;" + valueIfA("return sizeof(*s.p);")},
      {"ParameterOfAForwardDeclaredClass", "struct H;", h,
       "int f(H *p) {" + ifA("return sizeof(*p);", "return !p;") + "}" + value("f(0)")},
      {"BranchInATemplate",
       "struct H;\ntemplate <class T> int g(T *p) {" + ifA("return sizeof(*p);", "return !p;") +
           "}",
       h, "H *h;" + value("g(h)")},
      {"DiscardedStatement",
       "struct H;\ntemplate <class T> int g(T *p) {\nif constexpr (ON) return sizeof(*p); else "
       "return !p; }",
       h,
       "H *h;" + value("g(h)"),
       {},
       "-DON=0",
       "-DON=1"},
      {"MemberDefinedOutOfLine", "struct K { inline int f(); };", "inline int K::f() { return 2; }",
       valueIfA("return K().f();")},
      {"VirtualOfATemplate", "template <class T> struct C { virtual int f(); };",
       "template <class T> int C<T>::f() { return 2; }", valueIfA("C<int> c; return sizeof c;")},
      {"OperatorThatReturnsItsOwnClass", k,
       "struct Sum { operator int() { return 9; } };\ninline Sum operator+(K, K) { return {}; }",
       valueIfA("return K() + K();")},
      {"RangeFor", k,
       "inline int *begin(K &k) { return &k.v; }\ninline int *end(K &k) { return &k.v + 1; }",
       valueIfA("K k; for (int v : k) return v; return 0;")},
      {"BracedList", "", "#include <initializer_list>",
       valueIfA("for (int v : {2, 3}) return v; return 0;")},
      {"PlacementNew", "", "#include <new>", valueIfA("int v; new (&v) int(2); return v;")},
      {"LibraryClassBehindAnAlias", "#include <iosfwd>", "#include <streambuf>",
       valueIfA("return sizeof(std::streambuf);")},
      {"OverloadOfALibrary", "#include <ctype.h>\nextern \"C\" int abs(int) noexcept;",
       "#include <stdlib.h>", valueIfA("return abs(-1.5) * 2;")},
      {"OverloadForAnOptionalType",
       "inline int f(int) { return 1; }" + ifA("typedef long N;", "typedef int N;"),
       "inline int f(long) { return 2; }", "int value() { N n = 0; return f(n); }"},
  };
}

/// Names that the unseen text does not spell out, or not in the usual way.
std::vector<HiddenUse> disguisedNames() {
  const std::string two = "inline int f() { return 2; }";
  const std::string optional = "#if ON(FAST)\nint v = 2;\n#else\nint v = 1;\n#endif" + value("v");
  const std::string geo = "namespace geo { struct K {}; }\ninline geo::K make() { return {}; "
                          "}\ninline int f(...) { return 1; }";
  return {
      {"NameAfterALineSplice", "#define CALL() \\\nf()", two, valueIfA("return CALL();")},
      {"NameOfThreePieces", "#define CALL(x) do_##x##_now()", "inline int do_f_now() { return 2; }",
       valueIfA("return CALL(f);")},
      {"NamePastedByAnotherMacro", "#define CAT(a, b) a##b\n#define CALL(x) CAT(x, 16)()",
       "inline int f16() { return 2; }", valueIfA("return CALL(f);")},
      {"OptionThatIsPasted", "#define ON(x) HAS_##x", ifA("#define HAS_FAST 1"), optional},
      {"SuffixInASkippedBranch", "",
       ifA("constexpr int operator\"\"_kb(unsigned long long) { return 2; }"),
       valueIfA("return 5_kb;")},
      {"SuffixOfTheStandardLibrary", "",
       "constexpr int operator\"\"ms(unsigned long long) { return 2; }", valueIfA("return 5ms;")},
      {"StandardNameUnderAnotherFilesDirective", "namespace std {}\nusing namespace std;",
       "#include <new>", valueIfA("return sizeof(bad_alloc);")},
      {"StandardFunctionFoundByArgument",
       "namespace std { class type_info; }\ninline std::type_info **p;", "#include <new>",
       valueIfA("return !launder(p + 1) + 2;")},
      {"OverloadOfAnUnnamedNamespace", geo, "namespace geo { inline int f(K) { return 2; } }",
       valueIfA("return f(make());")},
      {"OverloadUnderAnotherFilesDirective",
       "namespace geo {}\nusing namespace geo;\ninline int f(long) { return 1; }",
       "namespace geo { inline int f(int) { return 2; } }", valueIfA("return f(0);")},
      {"ClassUnderALostDirective", "namespace geo { struct K { char c[2]; }; }",
       "using namespace geo;", valueIfA("return sizeof(K);")},
      {"OperatorUnderALostDirective",
       "struct K { operator int() { return 1; } };\nnamespace geo { inline int operator-(K) { "
       "return 2; } }",
       "using namespace geo;", valueIfA("return -K() + 1;")},
      {"NameBehindANamespaceAlias", "namespace geo {}\nnamespace g = geo;",
       "namespace geo { enum { Two = 2 }; }", valueIfA("return g::Two;")},
      {"NameInANamespaceFromAMacro", "#define OPEN namespace geo {",
       "namespace geo { enum { Two = 2 }; }",
       "OPEN\nextern \"C\"" + valueIfA("return Two;") + "}\nextern \"C\" int value();"},
      {"NameThatAMacroQualifies", "#define GEO(x) geo::x\nnamespace geo {}",
       "namespace geo { enum { Two = 2 }; }", valueIfA("return GEO(Two);")},
      {"MethodThatCallsAnother",
       geo + "\ntemplate <class T> struct B { int a() { return this->b(); } int b() { return "
             "f(T()); } };\nstruct D : B<geo::K> {};",
       "namespace geo { inline int f(K) { return 2; } }", valueIfA("return D().a();")},
      {"OperatorTemplateOfAPlainClass",
       geo + "\nstruct S { template <class T> int operator()(T k) { return f(k); } };",
       "namespace geo { inline int f(K) { return 2; } }", valueIfA("return S{}(make());")},
      {"TemplateWithAnAutoParameter", geo + "\nint g(auto k) { return f(k); }",
       "namespace geo { inline int f(K) { return 2; } }", valueIfA("return g(make());")},
      {"MemberTemplate",
       geo + "\nstruct S { template <class T> S(T k) : w{0}, v{f(k)} {} int w, v; };",
       "namespace geo { inline int f(K) { return 2; } }", valueIfA("return S(make()).v;")},
      {"ImplicitDestructor",
       "namespace std { template <class T> struct unique_ptr { ~unique_ptr() { (void)sizeof(T); } "
       "}; }\n"
       "struct H;\nstruct S { std::unique_ptr<H> h; };",
       "struct H {};", valueIfA("S s; return 2;")},
  };
}

/// Compiled code whose header the parse still gets another way, though some builds do not.
std::vector<HiddenUse> routesOfSomeBuilds() {
  return {
      {"NamePastedInCompiledCode",
       "#define CALL(x) x##_impl()\n#ifndef A\n#include \"f.h\"\n#endif",
       "#include \"base/f.h\"",
       value("CALL(f)"),
       {{"base/f.h", header({}, "inline int f_impl() { return 2; }")}}},
      {"ClassBehindAStarInCompiledCode",
       "struct H;\nH *get();\n#ifndef A\n#include \"h.h\"\n#endif",
       "#include \"base/h.h\"",
       value("sizeof(*get())"),
       {{"base/h.h", header({}, "struct H { char c[2]; };")}}},
      {"HeaderThatOnlyClangGetsOtherwise",
       "#ifdef __clang__\n#include \"two.h\"\n#endif",
       "#include \"base/two.h\"",
       value("Two"),
       {{"base/two.h", header({}, "enum { Two = 2 };")}}},
  };
}

/// Namespaces that the text calls by another name, or enters in another file.
std::vector<HiddenUse> disguisedNamespaces() {
  const std::string two = "namespace geo { enum { Two = 2 }; }", directive = "using namespace geo;";
  auto between = [](const std::string &open, const std::string &close) {
    return open + "\nextern \"C\"" + valueIfA("return Two;") + close +
           "\nextern \"C\" int value();";
  };
  return {
      {"NamedByAMacro", "#define NS geo", two, between("namespace NS {", "}")},
      {"OpenedByTwoMacros", "#define NS geo\n#define OPEN namespace NS {", two,
       between("OPEN", "}")},
      {"LeftOpenByAHeader",
       "",
       two,
       between("#include \"open.h\"", "}"),
       {{"open.h", "namespace geo {\n"}}},
      {"DirectiveForAnAlias", "namespace geo {}\nnamespace g = geo;", two,
       "using namespace g;" + valueIfA("return Two;")},
      {"AliasNamedLikeANamespace",
       "namespace geo {}\nnamespace db { namespace impl {} }\nnamespace impl = geo;", two,
       valueIfA("return impl::Two;")},
      {"MemberOfAnImportedClass", "namespace geo { struct W { int f(); }; }\nusing geo::W;", two,
       "int W::f() {" + ifA("return Two;", "return 0;") + "}" + value("W().f()")},
      {"LostDirectiveForASuffix",
       "namespace geo { constexpr int operator\"\"_kb(unsigned long long) { return 2; } }",
       directive, valueIfA("return 4_kb;")},
      {"LostDirectiveForAnImportedName",
       "#include \"k.h\"\nnamespace geo { using core::K; }",
       directive,
       valueIfA("return sizeof(K);"),
       {{"base/k.h", "namespace core { struct K {}; }\n"}}},
      {"LostDirectiveForANameFromAMacro",
       "#define FLAG(n) enum { FLAG_##n = 2 }\nnamespace geo { FLAG(fast); }", directive,
       valueIfA("return FLAG_fast;")},
      {"LostDirectiveForANamespaceFromAMacro",
       "#define OPEN namespace geo {\nnamespace geo {}\nOPEN" + ifA("enum { Two = 2 };") + "}",
       directive, valueIfA("return Two;")},
      {"LostDirectiveForAnIncludedList",
       "namespace geo {\nenum {\n#include \"list.def\"\n};\n}",
       directive,
       valueIfA("return Two;"),
       {{"base/list.def", "Two = 2,\n"}}},
  };
}

/// Overloads that a template finds by its arguments, once unseen text instantiates it.
std::vector<HiddenUse> overloadsBehindTemplates() {
  const std::string fallback =
      "namespace geo { struct K {}; }\ntemplate <class T> int f(T) { return 1; }\n";
  const std::string overload = "namespace geo { inline int f(K) { return 2; } }";
  const std::string log = "struct L { template <class T> int operator<<(T k) { return f(k); } };";
  const std::string k = "geo::K k;";
  return {
      {"OperatorOfAVariable", fallback + log + "\ninline L logger;", overload,
       k + valueIfA("return logger << k;")},
      {"OperatorOfALocalVariable", fallback + log, overload,
       k + "\nint value() { L l;" + ifA("return l << k;", "return 0;") + "}"},
      {"FreeOperator",
       fallback + "struct L {};\ntemplate <class T> int operator<<(L, T k) { return f(k); }",
       overload, k + valueIfA("return L() << k;")},
      {"MethodInAnotherFile",
       "#include \"s.h\"\nstruct L { S s; template <class T> int a(T k) { return s.b(k); } };",
       overload,
       k + "L l;" + valueIfA("return l.a(k);"),
       {{"base/s.h", fallback + "struct S { template <class T> int b(T k) { return f(k); } };"}}},
      {"GenericFunction", "namespace geo { struct K {}; }",
       "namespace geo { template <class T> int f(T) { return 2; } }", k + valueIfA("return f(k);")},
  };
}

std::vector<HiddenUse> declarationsInUnseenText() {
  const std::string count =
      "inline int count;\nstruct R { R() { ++count; } R(int) { ++count; } };\n";
  const std::string packed = "struct P { char c; int i; };" + value("sizeof(P)");
  return {
      {"ObjectAfterItsClass", count, ifA("static struct S { S() { ++count; } } s;"),
       value("count")},
      {"ObjectThatLooksLikeAPrototype", count + "enum { Png };", ifA("static R r(Png);"),
       value("count")},
      {"ConstantWithAConstructor", count, ifA("static const R r = 1;"), value("count")},
      {"StaticMember", count, "struct S {" + ifA("static inline R r{};") + "};", value("count")},
      {"RegistrarFromAMacro", count + ifA("#define REGISTER static R r;", "#define REGISTER"),
       "REGISTER", value("count")},
      {"RegistrarFromANestedMacro",
       count + ifA("#define MAKE static R r;", "#define MAKE") + "#define REGISTER MAKE",
       "REGISTER", value("count")},
      {"PragmaFromAMacro", ifA("#define PACK _Pragma(\"pack(1)\")", "#define PACK"), "PACK",
       packed},
      {"PragmaThatIsNotPopped", "", ifA("#pragma pack(push, 1)"), packed},
      {"PragmaOperator", "", ifA("_Pragma(\"pack(1)\")"), packed},
      {"UndefThatDoesNothingHere", ifA("#define f() 3") + "inline int (f)() { return 1; }",
       "#undef f", value("f()")},
      {"MacroForALibrary", "", ifA("#define NDEBUG"),
       "#include <assert.h>\nint value() { int n = 0; assert(++n); return n; }"},
      {"FunctionPointerType", "#define CALL", ifA("typedef int (CALL *Callback)();"),
       valueIfA("return sizeof(Callback);")},
      {"NameBeforeAnAttribute", "#define ALIGNED __attribute__((aligned(4)))",
       ifA("typedef int Aligned ALIGNED;"), valueIfA("return sizeof(Aligned);")},
      {"UsingDeclaration",
       "inline int f(long) { return 1; }\nnamespace n { inline int f(int) { return 2; } }",
       ifA("using n::f;"), value("f(0)")},
      {"HeaderOfASkippedBranch",
       count,
       ifA("#include \"base/plugin.h\""),
       value("count"),
       {{"base/plugin.h", "static R plugin;\n"}}},
      {"ComputedHeader",
       "",
       "#include HEADER",
       valueIfA("return Two;"),
       {{"base/one.h", ""}, {"base/two.h", "enum { Two = 2 };\n"}},
       "-DHEADER='<base/one.h>'",
       "-DA -DHEADER='<base/two.h>'"},
      {"HeaderOfAnotherIncludeFolder",
       count,
       "#include \"port.h\"",
       value("count"),
       {{"posix/port.h", "#pragma once\n"}, {"win/port.h", "static R port;\n"}},
       "-Iposix",
       "-Iwin"},
      {"OptionOfAnotherIncludeFolder",
       "",
       "#include <options.h>",
       "#ifdef SMALL\nint v = 2;\n#else\nint v = 1;\n#endif" + value("v"),
       {{"posix/options.h", "#define THREADS 1\n"}, {"boards/a/options.h", "#define SMALL 1\n"}},
       "-Iposix",
       "-Iboards/a"},
      {"HeaderThatOnlyOneVariantIncludes",
       "#include <port.h>",
       "#include \"two.h\"",
       valueIfA("return Two;"),
       {{"two.h", "#pragma once\nenum { Two = 2 };\n"},
        {"posix/port.h", "#include \"two.h\"\nint pageSize();\n"},
        {"win/port.h", "int pageSize();\n"}},
       "-Iposix",
       "-Iwin -DA"},
  };
}

class HiddenUseTest : public testing::TestWithParam<HiddenUse> {};

TEST_P(HiddenUseTest, TheOtherBuildPrintsTheSame) {
  const HiddenUse &use = GetParam();
  Files files = use.more;
  files.insert({{"base/b.h", header({}, use.base)},
                {"high/h.h", header({"base/b.h"}, use.high)},
                {"low/a.cpp", printing({"base/b.h", "high/h.h"}, "value()", use.code)}});
  const Program program(files, {.flags = use.seen});
  const std::string before = program.output(use.other);
  ASSERT_THAT(before, testing::MatchesRegex("[0-9]+"));
  const ProcessResult result = program.fix();
  EXPECT_THAT(result.errors, Not(HasSubstr("cannot parse")));
  if (!result.output.empty())
    EXPECT_EQ(program.output(use.other), before) << result.output;

  program.write(files);
  program.shell("sed -i 2d low/a.cpp");
  EXPECT_NE(program.output(use.other), before) << "the case must depend on the line";
}

INSTANTIATE_TEST_SUITE_P(Uses, HiddenUseTest, testing::ValuesIn(usesInUnseenText()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Names, HiddenUseTest, testing::ValuesIn(disguisedNames()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Routes, HiddenUseTest, testing::ValuesIn(routesOfSomeBuilds()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Namespaces, HiddenUseTest, testing::ValuesIn(disguisedNamespaces()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Templates, HiddenUseTest, testing::ValuesIn(overloadsBehindTemplates()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Declarations, HiddenUseTest, testing::ValuesIn(declarationsInUnseenText()),
                         testing::PrintToStringParamName());

/// Runs `fix` with the flags `seen`, and compares what the program prints with -DA.
void expectNoHarm(const Files &files, const std::string &seen = "") {
  const Program program(files, {.flags = seen});
  const std::string before = program.output(seen + " -DA");
  ASSERT_THAT(before, testing::MatchesRegex("[0-9]+"));
  const std::string diff = program.fix().output;
  EXPECT_EQ(program.output(seen + " -DA"), before) << diff;
}

TEST(OtherBuilds, ATemplateIsDefinedAfterItsUse) {
  expectNoHarm(
      {{"high/h.h", header({}, "template <class T> int g() { return 2; }")},
       {"low/a.cpp",
        printing({}, "value()", "template <class T> int g();" + valueIfA("return g<int>();")) +
            includes({"high/h.h"})}});
}

TEST(OtherBuilds, AnUmbrellaIncludesTheHeaderOnlyAfterTheUse) {
  expectNoHarm({{"base/all.h", "#define GET() Two\n" + includes({"base/use.h", "base/two.h"})},
                {"base/use.h", valueIfA("return GET();")},
                {"base/two.h", header({}, "enum { Two = 2 };")},
                {"high/h.h", header({"base/two.h"}, "")},
                {"low/a.cpp", printing({"high/h.h", "base/all.h"}, "value()")}});
}

TEST(OtherBuilds, AKeywordOfCxxIsANameInC) {
  expectNoHarm({{"high/h.h", header({"<stdbool.h>"}, "")},
                {"low/a.c", printing({"high/h.h"}, "value()", valueIfA("return true;"))}});
}

TEST(OtherBuilds, AMacroMakesALibraryDefineSomething) {
  const Project outside;
  outside.write({{"lib.h", "#ifdef IMPLEMENT\nint f() { return 2; }\n#endif\n"}});
  expectNoHarm({{"high/h.h", header({"<lib.h>"}, "")},
                {"low/a.cpp", ifA("#define IMPLEMENT") + includes({"high/h.h"})},
                {"app/m.cpp", printing({}, "value()", "int f();" + valueIfA("return f();"))}},
               "-isystem '" + outside.root() + "'");
}

TEST(OtherBuilds, AConditionTestsAnOptionThroughAMacro) {
  const Program program(
      {{"high/h.h", header({}, "/* #undef HAVE_SSL */\nint f();")},
       {"low/a.cpp", includes({"high/h.h", "base/b.h"}) + "#if SECURE\nint v;\n#endif\n"},
       {"base/b.h", header({}, "#define SECURE HAVE_SSL")}});
  EXPECT_THAT(program.fix({"--dry-run"}).errors, HasSubstr("names 'SECURE' (and so 'HAVE_SSL')"));
}

TEST(OtherBuilds, AForcedHeaderHasReaders) {
  expectNoHarm({{"high/h.h", header({}, "enum { Two = 2 };")},
                {"low/a.h", header({"high/h.h"}, "")},
                {"app/m.cpp", printing({}, "value()", valueIfA("return Two;"))}},
               "-include low/a.h");
}

TEST(OtherBuilds, ANewIncludeStaysBelowTheHeaderThatConfiguresIt) {
  expectNoHarm({{"base/a.h", header({}, "#ifndef N\n#define N 1\n#endif\nenum { Size = N };")},
                {"base/z.h", header({}, ifA("#define N 2"))},
                {"high/h.h", header({"base/a.h"}, "")},
                {"low/a.cpp", printing({"base/z.h", "high/h.h"}, "Size")}});
}

TEST(OtherBuilds, AReplacementKeepsTheHeaderThatConfiguredIt) {
  expectNoHarm({{"base/a.h", header({}, "#ifndef N\n#define N 1\n#endif\nenum { Size = N };")},
                {"base/z.h", header({}, ifA("#define N 2"))},
                {"high/h.h", header({"base/z.h", "base/a.h"}, "")},
                {"low/a.cpp", printing({"high/h.h"}, "Size")}});
}

/// low/a.h includes high/h.h for nothing. Returns what `fix` says if it changes no file.
std::string refusalWithReader(Files more, const std::string &script = "true") {
  more.insert({{"high/h.h", header({}, "struct H {};")},
               {"low/a.h", header({"high/h.h"}, "")},
               {"app/m.cpp", includes({"low/a.h"})}});
  const Program program(more);
  program.shell(script);
  const ProcessResult result = program.fix();
  return result.output.empty() ? result.errors : result.output;
}

TEST(OtherBuilds, AHeaderStaysWhileAReaderCannotBeVerified) {
  EXPECT_THAT(refusalWithReader({{"app/moc.cpp", ""}}, "rm app/moc.cpp"),
              HasSubstr("kept: app/moc.cpp is not generated yet"));
  EXPECT_THAT(refusalWithReader({{"app/n.cpp", includes({"ui_form.h"})}}),
              HasSubstr("kept: 'ui_form.h' of app/n.cpp:1 is not found"));
  EXPECT_THAT(refusalWithReader({}, "cp low/a.h app"), HasSubstr("kept: app/a.h may be a copy"));
  EXPECT_THAT(refusalWithReader({{"app/g.y", "%{\n#include \"a.h\"\n%}\n%%\ns: { H h; };\n"}}),
              HasSubstr("kept: app/g.y:5 names 'H'"));
  EXPECT_THAT(refusalWithReader({{"app/unbuilt.cpp", includes({"a.h"}) + "H h;\n"}}),
              HasSubstr("kept: app/unbuilt.cpp:2 names 'H'"));
}

TEST(OtherBuilds, TheReplacementIsTheHeaderThatChoosesOrWraps) {
  for (const std::string &wrapper :
       {ifA(includes({"base/other.h"}), includes({"base/inner.h"})),
        "#define INSIDE\n" + includes({"base/inner.h"}),
        std::string("#include \"base/inner.h\" // IWYU pragma: export\n")}) {
    const Program program({{"base/inner.h", header({}, "struct B {};")},
                           {"base/other.h", header({}, "struct B {};")},
                           {"base/b.h", header({}, wrapper)},
                           {"high/h.h", header({"base/b.h"}, "")},
                           {"low/a.cpp", includes({"high/h.h"}) + "B b;\n"}});
    program.fix();
    EXPECT_EQ(program.read("low/a.cpp"), includes({"base/b.h"}) + "B b;\n") << wrapper;
  }
}

TEST(OtherBuilds, OnlyAClassThatIsTheSameInEveryBuildIsDeclared) {
  for (const std::string &high :
       {ifA("using H = int;", "struct H {};"), std::string("#define API\nstruct API H {};"),
        std::string("#define OPEN\nOPEN\nstruct G {};\nstruct H {};"),
        ifA("namespace n {") + "struct H {};" + ifA("}")}) {
    const Program program(
        {{"high/h.h", header({}, high)}, {"low/a.cpp", includes({"high/h.h"}) + "H *p;\n"}});
    EXPECT_THAT(program.verdicts(), ElementsAre("needed H")) << high;
  }
}

TEST(OtherBuilds, ANameThatCannotBeMeantKeepsNoLine) {
  const std::vector<std::array<std::string, 3>> cases{
      {"namespace a { struct H {}; }", "namespace b { struct H {}; }", "int size = sizeof(a::H);"},
      {"namespace a { struct H {}; H *get(); }", "namespace b { struct H {}; }",
       "int size = sizeof(*a::get());"},
      {"namespace a { struct K {}; }", "using namespace a;", "int other;"},
      {"namespace a { struct K {}; }", "struct H : a::K {};", "int other;"},
      {"struct H;\nstruct S { template <class T> void f(T) {} void g(H *) { h(); } void h(); };",
       "void h(int);", "S s;"},
      {"template <class T> struct C { int a() { return 1; } int b() { return h(T()); } };\nstruct "
       "S { int a(); };",
       "int h(int);", "int v = S().a();"}};
  for (const auto &[base, high, code] : cases) {
    const Program program({{"base/b.h", header({}, base)},
                           {"high/h.h", header({"base/b.h"}, high)},
                           {"low/a.cpp", includes({"base/b.h", "high/h.h"}) + ifA(code)}});
    EXPECT_THAT(program.fix().errors, HasSubstr("removed 1 of 1")) << base << "\n" << high;
  }
}

TEST(OtherBuilds, AnUnrelatedHeaderOfTheSameNameIsNoVariant) {
  const Program program(
      {{"base/util.h", header({}, "struct U {};")},
       {"samples/demo/util.h", header({}, "int start();\nstatic int started = start();")},
       {"high/h.h", header({"<util.h>"}, "")},
       {"low/a.cpp", includes({"high/h.h"})}},
      {.flags = "-Ibase"});
  EXPECT_THAT(program.fix().errors, HasSubstr("removed 1 of 1"));
}

TEST(OtherBuilds, AFileInOneBranchKeepsNoLineForANamespace) {
  const Program program({{"base/b.h", header({}, "namespace n { struct B {}; }")},
                         {"high/h.h", header({}, "namespace n { struct H {}; }")},
                         {"low/a.h", header({"base/b.h", "high/h.h"}, "")},
                         {"app/m.cpp", includes({"low/a.h"}) + "int main() {}\n"},
                         {"app/other.cpp", ifA(includes({"low/a.h"}) + "n::B b;")}});
  EXPECT_THAT(program.fix().errors, HasSubstr("removed 1 of 1"));
}

TEST(OtherBuilds, HarmlessBranchesKeepNoLine) {
  const Program program(
      {{"base/b.h",
        header({"<assert.h>"},
               "struct B { int v; };" + ifA("#define API __attribute__((cold))", "#define API"))},
       {"high/h.h",
        header({"base/b.h"},
               "API int g();\nstruct H {};\nint operator+(H, H);" +
                   ifA("static const int Most = 3;\ninline int trace() { return 1; }"))},
       {"low/a.cpp", includes({"high/h.h"}) + "int f(B b) { assert(b.v);" +
                         ifA("return 1;", "return b.v;") + "}\n"}},
      {.flags = "-DNDEBUG"});
  EXPECT_THAT(program.fix().errors, HasSubstr("removed 1 of 1"));
}

} // namespace
} // namespace layerlint::test
