// Programs that still compile without their forbidden include, but then do something else. GCC is
// the judge, both of that and of what `fix` leaves behind.
#include "tests/fix/Program.h"

namespace layerlint::test {
namespace {

struct SilentChange {
  const char *name;
  /// The code of base/b.h, and of high/h.h, which includes it.
  const char *base, *high;
  /// The code that follows the includes of both, and the expression that it prints.
  const char *code, *expression;
  /// The code of another source file, which includes high/h.h.
  const char *other = "";
  const char *extension = ".cpp";
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(const SilentChange &change, std::ostream *out) { *out << change.name; }

constexpr std::array<SilentChange, 33> SilentChanges{{
    {"Overload", "inline int f(long) { return 1; }", "inline int f(int) { return 2; }", "", "f(0)"},
    {"OverloadFoundByArgument",
     "namespace n { struct K {}; }\ninline int f(...) { return 1; }\n"
     "template <class T> int g(T t) { return f(t); }",
     "namespace n { inline int f(K) { return 2; } }", "", "g(n::K())"},
    {"Operator", "struct K { operator int() const { return 1; } };",
     "inline int operator+(K, int) { return 9; }", "", "K() + 1"},
    {"ClassSpecialisation", "template <class T> struct S { enum { v = 1 }; };",
     "template <> struct S<int> { enum { v = 2 }; };", "", "S<int>::v"},
    {"PartialSpecialisationInTemplate",
     "template <class T> struct S { static int v() { return 1; } };\n"
     "template <class T> int g() { return S<T>::v(); }",
     "template <class T> struct S<T *> { static int v() { return 2; } };", "", "g<int *>()"},
    {"FunctionSpecialisationInTemplate",
     "template <class T> int f() { return 1; }\ntemplate <class T> int g() { return f<T>(); }",
     "template <> inline int f<int>() { return 2; }", "", "g<int>()"},
    {"VariableSpecialisationInTemplate",
     "template <class T> constexpr int v = 1;\ntemplate <class T> int g() { return v<T>; }",
     "template <> inline constexpr int v<int> = 2;", "", "g<int>()"},
    {"VirtualSpecialisation",
     "struct B { virtual int f() = 0; };\n"
     "template <class T> struct C : B { int f() override { return 1; } };",
     "template <> inline int C<int>::f() { return 2; }", "C<int> c;\nB &b = c;", "b.f()"},
    {"PlacementDelete",
     "struct A {};\ninline int v;\nstruct T { T() { throw 1; } };\n"
     "inline void *operator new(decltype(sizeof 0), A) { return &v; }",
     "inline void operator delete(void *, A) { v = 2; }",
     "int f() { try { new (A{}) T; } catch (int) {} return v; }", "f()"},
    {"MacroInCondition", "", "#define FAST 1", "#if FAST\nint v = 1;\n#else\nint v = 2;\n#endif",
     "v"},
    {"MacroThatRenames", "inline int f() { return 1; }\ninline int g() { return 2; }",
     "#define f g", "", "f()"},
    {"Undef", "#define SLOW", "#undef SLOW", "#ifdef SLOW\nint v = 1;\n#else\nint v = 2;\n#endif",
     "v"},
    {"MacroForLibrary", "", "#define NDEBUG",
     "#include <assert.h>\nint f() { int n = 0; assert(++n); return n; }", "f()"},
    {"Counter", "", "enum { first = __COUNTER__ };", "", "__COUNTER__"},
    {"PragmaPack", "", "#pragma pack(1)", "struct P { char c; int i; };", "sizeof(P)"},
    {"PragmaOnlyGccKnows", "", "#pragma scalar_storage_order big-endian",
     "union U { int i; char c[4]; } u = {1};", "u.c[0]", "", ".c"},
    {"StaticRegistration", "inline int count = 0;",
     "static struct R { R() { ++count; } } registrar;", "", "count"},
    {"RegistrationByInstantiation",
     "inline int count = 0;\ntemplate <class T> struct R { static inline int id = ++count; };",
     "inline int idOfInt() { return R<int>::id; }", "", "count"},
    {"ConstructorFunction", "static int count;",
     "__attribute__((constructor)) static void start(void) { ++count; }", "", "count", "", ".c"},
    {"DeleteOfIncompleteClass", "inline int count = 0;\nstruct H;\nH *make();",
     "struct H { ~H() { ++count; } };", "int f() { delete make(); return count; }", "f()",
     "H *make() { return new H; }"},
    {"DeleteInTemplate",
     "inline int count = 0;\nstruct H;\nH *make();\ntemplate <class T> void drop(T *p) { delete p; "
     "}",
     "struct H { ~H() { ++count; } };", "int f() { drop(make()); return count; }", "f()",
     "H *make() { return new H; }"},
    {"CastToBase", "struct A { int a = 1; };\nstruct B { int b = 2; };\nstruct H;\nH *make();",
     "struct H : A, B {};", "", "((B *)make())->b", "H *make() { return new H; }"},
    {"ConversionToBase",
     "struct B {};\nstruct H;\ninline int f(void *) { return 1; }\ninline int f(B *) { return 2; }",
     "struct H : B {};", "H *p;", "f(p)"},
    {"TestForCompleteness",
     "struct H;\ntemplate <class T, class = void> struct C { enum { v = 1 }; };\n"
     "template <class T> struct C<T, decltype(void(sizeof(T)))> { enum { v = 2 }; };",
     "struct H {};", "", "C<H>::v"},
    {"Concept", "struct H;\ntemplate <class T> concept Sized = requires { sizeof(T); };",
     "struct H {};", "", "Sized<H>"},
    {"AddressOperator", "struct H;\nH &get();", "struct H { H *operator&() { return nullptr; } };",
     "", "&get() == nullptr", "H &get() { static H h; return h; }"},
    {"DefaultArgument",
     "inline int f(int n) { return n; }\ntemplate <int = 0> int f() { return 1; }",
     "int f(int = 2);", "", "f()"},
    {"OperatorNew", "inline int count = 0;",
     "inline void *operator new(decltype(sizeof 0) n) { ++count; return __builtin_malloc(n); }",
     "int *p = new int;", "count"},
    {"UsingDirective",
     "inline int f(long) { return 1; }\nnamespace n { inline int f(int) { return 2; } }",
     "using namespace n;", "", "f(0)"},
    {"NameThatHidesAnother", "using T = char;", "namespace n { using T = int; }",
     "namespace n { int size = sizeof(T); }", "n::size"},
    {"DeductionGuide", "template <class T> struct W { W(T) {} T t; };", "W(char) -> W<int>;", "",
     "sizeof(W('c'))"},
    {"PrototypeInC", "", "double half(double);", "", "half(8) == 4",
     "double half(double d) { return d / 2; }", ".c"},
    {"LineNumber", "", "", "", "__LINE__"},
}};

class SilentChangeTest : public testing::TestWithParam<SilentChange> {
protected:
  /// The source file reaches high/h.h through `lowHeader` if that is given, and else directly.
  static Files filesOf(const std::string &source, const std::string &lowHeader = "") {
    const SilentChange &change = GetParam();
    Files files{{"base/b.h", header({}, change.base)},
                {"high/h.h", header({"base/b.h"}, change.high)},
                {source, printing({"base/b.h", lowHeader.empty() ? "high/h.h" : lowHeader},
                                  change.expression, change.code)}};
    if (*change.other != '\0')
      files[std::string("high/h") + change.extension] = includes({"high/h.h"}) + change.other;
    if (!lowHeader.empty())
      files[lowHeader] = header({"high/h.h"}, "");
    return files;
  }
};

TEST_P(SilentChangeTest, KeepsTheLineInASource) {
  const std::string source = std::string("low/a") + GetParam().extension;
  const Program program(filesOf(source));
  const std::string before = program.output();
  EXPECT_THAT(program.fix({"--move"}).errors, HasSubstr(source + ":2: kept: "));
  EXPECT_THAT(program.changedFiles(), IsEmpty());
  if (StringRef(GetParam().name) != "LineNumber")
    EXPECT_THAT(program.explain().column("verdict"), ElementsAre("needed"));

  program.shell("sed -i 2d " + source);
  const std::string without = program.output();
  EXPECT_THAT(without, testing::MatchesRegex("[0-9]+")) << "the case must compile without the line";
  EXPECT_NE(without, before) << "the case must depend on the line";
}

TEST_P(SilentChangeTest, KeepsTheBehaviourOfAnIncluder) {
  const Program program(filesOf(std::string("app/m") + GetParam().extension, "low/a.h"));
  const std::string before = program.output();
  program.fix();
  EXPECT_EQ(program.output(), before);
}

INSTANTIATE_TEST_SUITE_P(Fix, SilentChangeTest, testing::ValuesIn(SilentChanges),
                         testing::PrintToStringParamName());

TEST(BranchesForGcc, KeepAnOverloadAndAPragma) {
  for (const char *high : {"#if __GNUC__ >= 7\ninline int f(int) { return 5; }\n#endif",
                           "#ifdef __clang__\n#else\n#pragma pack(1)\n#endif"}) {
    const Program program(
        {{"high/h.h", header({}, high)},
         {"low/a.cpp",
          printing({"high/h.h"}, "f(0)",
                   "struct P { char c; int i; };\nint f(long) { return sizeof(P); }")}});
    EXPECT_THAT(program.fix().errors, HasSubstr(": kept: ")) << high;
    EXPECT_EQ(program.output(), "5") << high;
  }
}

// In the next cases the program loses no header. It only reads them in another order.

TEST(ReorderedHeaders, StaticInitialisersKeepTheirOrder) {
  const Program program(
      {{"base/log.h", header({}, "inline int log = 0;")},
       {"base/one.h", header({"base/log.h"}, "inline int a = log = log * 9 + 1;")},
       {"base/two.h", header({"base/log.h"}, "inline int b = log = log * 9 + 2;")},
       {"high/h.h", header({"base/two.h"}, "")},
       {"low/a.cpp", printing({"high/h.h", "base/one.h", "base/two.h"}, "log")}},
      {.flags = "-fno-builtin"});
  EXPECT_THAT(program.fix().errors, HasSubstr("at another time"));
  EXPECT_EQ(program.output(), "19");
}

TEST(ReorderedHeaders, AHeaderThatReliedOnItsIncluderStillSeesTheOverload) {
  const Program program({{"base/b.h", header({}, "inline int f(long) { return 1; }")},
                         {"high/h.h", header({}, "inline int f(int) { return 2; }")},
                         {"mid/m.h", header({"base/b.h"}, "inline int g() { return f(0); }")},
                         {"low/a.h", header({"high/h.h"}, "")},
                         {"app/m.cpp", printing({"low/a.h", "mid/m.h", "high/h.h"}, "g()")}});
  program.fix();
  EXPECT_THAT(program.check().places(), IsEmpty());
  EXPECT_EQ(program.output(), "2");
}

TEST(ReorderedHeaders, APragmaStaysAheadOfTheCodeThatItPacks) {
  const Program program({{"high/h.h", header({}, "#pragma pack(1)")},
                         {"mid/m.h", header({}, "struct P { char c; int i; };")},
                         {"low/a.h", header({"high/h.h"}, "")},
                         {"app/m.cpp", printing({"low/a.h", "mid/m.h", "high/h.h"}, "sizeof(P)")}});
  EXPECT_THAT(program.fix().errors, HasSubstr("low/a.h:2: kept: "));
  EXPECT_EQ(program.output(), "5");
}

} // namespace
} // namespace layerlint::test
