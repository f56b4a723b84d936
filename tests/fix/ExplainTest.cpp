#include "tests/fix/Program.h"

namespace layerlint::test {
namespace {

/// The verdict on a header that includes high/h.h, and then has `code`.
std::string verdictOn(StringRef code) {
  const Program program({{"base/b.h", header({}, "struct B { int v; };")},
                         {"high/h.h", header({"base/b.h"}, R"(namespace n {
struct H { int v; int get() const; struct Inner; };
template <class T> struct Box;
enum class E { A };
using Alias = H;
int call(H *);
inline namespace v1 { struct Versioned; }
}
#define LIMIT 3)")},
                         {"low/a.h", header({"high/h.h"}, code)},
                         {"app/m.cpp", includes({"low/a.h"})}});
  const Strings verdicts = program.verdicts();
  return verdicts.size() == 1 ? verdicts.front() : "no single finding";
}

TEST(Explain, ALineThatNothingUsesIsUnused) {
  EXPECT_EQ(verdictOn("struct A {};"), "unused");
  EXPECT_EQ(verdictOn("namespace n { struct H; }\nvoid f(n::H *);"), "unused");
}

TEST(Explain, NamingAClassNeedsOnlyAForwardDeclaration) {
  EXPECT_EQ(verdictOn("inline bool f(n::H *p, const n::H &r) { return p && &p; }"), "forward n::H");
  EXPECT_EQ(verdictOn("n::H copy(n::H);"), "forward n::H");
  EXPECT_EQ(verdictOn("struct A { B b; n::H *h; };"), "forward B n::H");
}

TEST(Explain, ASymbolOfAnotherHeaderIsPassedOn) {
  EXPECT_EQ(verdictOn("inline int f(B &b) { return b.v; }"), "passes-on B B::v");
}

TEST(Explain, FullUsesAreNeeded) {
  EXPECT_EQ(verdictOn("inline int f(n::H &h) { return h.get(); }"), "needed n::H::get");
  EXPECT_EQ(verdictOn("struct A { n::H h; };"), "needed n::H");
  EXPECT_EQ(verdictOn("struct A : n::H {};"), "needed n::H");
  EXPECT_EQ(verdictOn("inline n::H *f(n::H *p) { return p + 1; }"), "needed n::H");
  EXPECT_EQ(verdictOn("inline int f() { return n::call(nullptr); }"), "needed n::call");
  EXPECT_EQ(verdictOn("int array[LIMIT];"), "needed LIMIT");
}

TEST(Explain, OnlyPlainClassesAreForwardDeclared) {
  EXPECT_EQ(verdictOn("void f(n::Box<int> *);"), "needed n::Box");
  EXPECT_EQ(verdictOn("void f(n::Alias *);"), "needed n::Alias");
  EXPECT_EQ(verdictOn("void f(n::E *);"), "needed n::E");
  EXPECT_EQ(verdictOn("void f(n::H::Inner *);"), "needed n::H n::H::Inner");
  EXPECT_EQ(verdictOn("void f(n::Versioned *);"), "needed n::v1::Versioned");
}

TEST(Explain, ANameInUncompiledTextLeavesTheVerdictOpen) {
  EXPECT_EQ(verdictOn("#ifdef TRACE\nint v = n::call(0);\n#endif"), "unknown");
  EXPECT_EQ(verdictOn("#define CALL() n::call(nullptr)"), "unknown");
  EXPECT_EQ(verdictOn("#ifdef TRACE\nint unrelated;\n#endif\n#define TWICE(call) call call"),
            "unused");
}

TEST(Explain, AnotherCommandSettlesASkippedBranch) {
  const Program program(
      {{"high/h.h", header({}, "int trace();")},
       {"low/a.cpp", includes({"high/h.h"}) + "#ifdef TRACE\nint v = trace();\n#endif\n"}});
  program.database(
      {{"low/a.cpp", "g++ -I. -c low/a.cpp"}, {"low/a.cpp", "g++ -I. -DTRACE -c low/a.cpp"}});
  EXPECT_THAT(program.verdicts(), ElementsAre("needed trace"));
}

TEST(Explain, ASymbolIsPassedOnEvenIfTheTargetArrivesEarlier) {
  const Program program({{"base/b.h", header({}, "struct B {};")},
                         {"high/h.h", header({"base/b.h"}, "")},
                         {"mid/m.h", header({"high/h.h"}, "")},
                         {"low/a.cpp", includes({"mid/m.h", "high/h.h"}) + "\nB b;\n"}});
  EXPECT_THAT(program.verdicts(), ElementsAre("passes-on B"));
}

TEST(Explain, TheTargetIsNeededEvenIfItAlsoArrivesAnotherWay) {
  const Program program({{"high/h.h", header({}, "struct H {};")},
                         {"mid/m.h", header({"high/h.h"}, "")},
                         {"low/a.cpp", includes({"mid/m.h", "high/h.h"}) + "\nH h;\n"}});
  const Checked explained = program.explain();
  EXPECT_THAT(explained.column("symbols"), ElementsAre(R"([{"line":4,"name":"H"}])"));
  EXPECT_THAT(explained.column("commands_freed"), ElementsAre("0"));
}

TEST(Explain, AStandardSymbolBelongsToItsStandardHeader) {
  const Program program(
      {{"low/a.c", includes({"<stdio.h>"}) + "int f(void) { return puts(\"\"); }"},
       {"low/b.c", includes({"<stdio.h>"}) + "int g(void) { return 0; }"}});
  program.rule("forbid: {from: low/, to: <stdio.h>}", "build: build");
  EXPECT_THAT(program.verdicts(), ElementsAre("needed puts", "unused"));
}

TEST(Explain, AHeaderThatCannotStandAloneIsReadWithinACommand) {
  const Program program({{"high/h.h", header({}, "struct H { int v; };")},
                         {"low/a.h", header({"high/h.h"}, "inline Int f(H &h) { return h.v; }")},
                         {"app/m.cpp", "using Int = int;\n" + includes({"low/a.h"})}});
  EXPECT_THAT(program.verdicts(), ElementsAre("needed H::v"));
}

TEST(Explain, AFileThatDoesNotParseIsUnknown) {
  const Program program({{"high/h.h", header({}, "struct H {};")},
                         {"low/a.cpp", includes({"high/h.h"}) + "H h;\nint broken = ;\n"}});
  const Checked explained = program.explain();
  EXPECT_THAT(explained.column("verdict"), ElementsAre("unknown"));
  EXPECT_THAT(explained.column("reason"), ElementsAre(HasSubstr("low/a.cpp:3: expected expr")));
}

TEST(Explain, ACommandWithoutAToolchainIsUnknown) {
  const Program program({{"high/h.h", ""}, {"low/a.c", includes({"high/h.h"})}});
  program.database({{"low/a.c", "rx-elf-gcc -I. -c low/a.c"}});
  EXPECT_THAT(program.explain().column("reason"), ElementsAre(HasSubstr("rx-elf")));
}

Files hiddenLines() {
  return {{"high/h.h", header({}, "struct H { void run(); };")},
          {"low/a.h", header({"high/h.h"}, "")},
          {"low/b.h", header({"high/h.h"}, "void f(H *);")},
          {"low/c.cpp", includes({"high/h.h"}) + "void c(H &h) { h.run(); }\n"},
          {"low/d.cpp", includes({"high/h.h", "low/a.h"}) + "void d(H &h) { h.run(); }\n"},
          {"app/m.cpp", includes({"low/a.h", "low/b.h"})},
          {"app/n.cpp", includes({"low/a.h", "low/b.h"})}};
}

TEST(Explain, CountsTheCommandsThatALineFreesWithThoseThatHideIt) {
  EXPECT_THAT(Program(hiddenLines()).explain().column("commands_freed"),
              ElementsAre("2", "2", "1", "1"));
}

TEST(Explain, TheTextIsAPlan) {
  EXPECT_EQ(Program(hiddenLines()).run({"explain"}).output, R"(Can go
low/a.h:2: unused: high/h.h
  frees: 2 compile commands, together with low/b.h:2
low/b.h:2: forward: high/h.h
  uses: H (line 3)
  instead: struct H;
  frees: 2 compile commands, together with low/a.h:2

Needed
low/c.cpp:1: needed: high/h.h
  uses: H::run (line 2)
low/d.cpp:1: needed: high/h.h
  uses: H::run (line 3)

Symbols that keep the needed lines
2 lines need H::run

4 lines: 2 can go, 2 needed, 0 unknown.
`layerlint fix --dry-run` shows which of them it can remove safely.
)");
}

TEST(Explain, ArgumentsSelectFilesAndLinesEvenIfBaselined) {
  const Program program(hiddenLines());
  ASSERT_EQ(program.run({"baseline"}).exitCode, 0);
  EXPECT_THAT(program.explain({"low/b.h", "low/c.cpp:1"}).places(),
              ElementsAre("low/b.h:2 high/h.h", "low/c.cpp:1 high/h.h"));
  const ProcessResult missing = program.run({"explain", "low/z.h:3"});
  EXPECT_EQ(missing.exitCode, 2);
  EXPECT_THAT(missing.errors, HasSubstr("low/z.h: error: there is no such file"));
}

TEST(Explain, AnyIncludeCanBeNamedByItsLine) {
  const Program program(hiddenLines());
  const Checked explained = program.explain({"app/m.cpp:2", "app/m.cpp:1"});
  EXPECT_THAT(explained.places(), ElementsAre("app/m.cpp:1 low/a.h", "app/m.cpp:2 low/b.h"));
  EXPECT_THAT(explained.column("verdict"), ElementsAre("unused", "unused"));
  program.fix({"app/m.cpp:2"});
  EXPECT_EQ(program.read("app/m.cpp"), includes({"low/a.h"}));

  const ProcessResult code = program.run({"explain", "low/d.cpp:3"});
  EXPECT_EQ(code.exitCode, 2);
  EXPECT_THAT(code.errors, HasSubstr("low/d.cpp:3: error: there is no #include on this line"));
}

TEST(Explain, SaysNeededOnlyForARealUse) {
  const Program program(
      {{"base/b.h", header({}, "#pragma pack(push, 1)\nstruct B {};\n#pragma pack(pop)")},
       {"high/h.h", header({}, "struct H {};\nbool operator<(H, H);\nvoid show(H);")},
       {"low/a.cpp", includes({"base/b.h", "high/h.h"})},
       {"low/b.cpp", includes({"high/h.h"}) + "template <class T> void f(T t) { show(t < t); }\n"},
       {"low/c.cpp", "#include \"high/h.h\" /* one\ntwo */\n"},
       {"low/d.cpp", "#include \"high/h.h\" // IWYU pragma: keep\n"}});
  EXPECT_THAT(program.verdicts(), ElementsAre("unused", "unused", "unused", "unknown"));
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/a.cpp", "low/b.cpp", "low/c.cpp"));
}

TEST(Explain, CheckPointsToIt) {
  EXPECT_THAT(Program(hiddenLines()).run({"check"}).output, HasSubstr("`layerlint explain`"));
}

} // namespace
} // namespace layerlint::test
