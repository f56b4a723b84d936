// What `fix` edits, and what it refuses to.
#include "tests/fix/Program.h"

#include <csignal>

namespace layerlint::test {
namespace {

/// low/a.h includes high/h.h for nothing. `more` adds files, or replaces these.
Files withUnusedLine(Files more) {
  more.insert(
      {{"high/h.h", header({}, "struct H { int v = 4; };\ninline int trace() { return 1; }")},
       {"low/a.h", header({"high/h.h"}, "struct A {};")},
       {"app/m.cpp", printing({"low/a.h"}, "sizeof(A)")}});
  return more;
}

/// Runs `fix`, which must change nothing, and returns what it says.
std::string refusalOf(const Program &program) {
  const ProcessResult result = program.fix();
  EXPECT_THAT(program.changedFiles(), IsEmpty());
  EXPECT_EQ(result.output, "");
  return result.errors;
}

TEST(Fix, ADryRunPrintsADiffThatGitApplies) {
  const Files files = withUnusedLine({{"app/my file.cpp", includes({"low/a.h"}) + "H h;"}});
  const Program fixed(files), patched(files);
  const std::string diff = patched.fix({"--dry-run"}).output;
  EXPECT_THAT(patched.changedFiles(), IsEmpty());
  patched.write({{"fix.diff", diff}});
  patched.shell("git apply fix.diff");

  EXPECT_EQ(fixed.fix().output, diff);
  EXPECT_THAT(fixed.changedFiles(), ElementsAre("app/my file.cpp", "low/a.h"));
  for (const std::string &name : fixed.changedFiles())
    EXPECT_EQ(patched.read(name), fixed.read(name));
  EXPECT_EQ(fixed.fix().output, "");
}

TEST(Fix, IncludesWhatWasPassedOnAndDeclaresTheRest) {
  const Program program(
      {{"base/b.h", header({}, "struct B { int v = 3; };")},
       {"high/h.h", header({"<stdint.h>", "base/b.h"}, "namespace n { class H {}; }")},
       {"low/a.h", R"(#pragma once

#include "high/h.h"

#include <stddef.h>

namespace n {

struct A { B b; H *h; uint8_t byte; };

}
)"},
       {"app/m.cpp", printing({"low/a.h"}, "n::A().b.v")}});
  program.fix();
  EXPECT_EQ(program.read("low/a.h"), R"(#pragma once

#include "base/b.h"

#include <stddef.h>
#include <stdint.h>

namespace n {

class H;

struct A { B b; H *h; uint8_t byte; };

}
)");
  EXPECT_EQ(program.output(), "3");
}

TEST(Fix, DeclaresAClassWhoseHeaderIsForbiddenToo) {
  const Program program(
      {{"high/b.h", header({}, "struct B {};")},
       {"high/h.h", header({"b.h"}, "")},
       {"low/a.c", includes({"high/h.h"}) + "int f(struct B *b) { return !b; }\n"}});
  program.fix();
  EXPECT_EQ(program.read("low/a.c"), "struct B;\n\nint f(struct B *b) { return !b; }\n");
}

TEST(Fix, RepairsAHeaderAndNotItsIncludersToo) {
  const Program program(withUnusedLine({{"mid/m.h", header({"low/a.h"}, "struct M { H h; };")},
                                        {"app/m.cpp", printing({"mid/m.h"}, "M().h.v + H().v")}}));
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/a.h", "mid/m.h"));
  EXPECT_EQ(program.output(), "8");
}

TEST(Fix, RepairsWhatOnlyAnInstantiationNeeds) {
  const Program program(withUnusedLine(
      {{"base/b.h",
        header({}, "struct H;\ntemplate <class T> int size(T *) { return sizeof(T); }")},
       {"app/m.cpp", printing({"base/b.h", "low/a.h"}, "size((H *)nullptr)")}}));
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("app/m.cpp", "low/a.h"));
  EXPECT_EQ(program.output(), "4");
}

TEST(Fix, KeepsAClassCompleteWhereOnlyGccNeedsIt) {
  const Program program(
      {{"base/b.h", header({}, "struct B {};")},
       {"high/h.h", header({"base/b.h"}, "")},
       {"low/a.h", header({}, "struct B;\ntemplate <class T> struct Owner { Owner(int) {} };")},
       {"low/a.cpp", includes({"low/a.h", "high/h.h"}) + "Owner<B> make() { return 0; }\n"}});
  program.fix();
  EXPECT_THAT(program.read("low/a.cpp"), testing::StartsWith(includes({"low/a.h", "base/b.h"})));
}

TEST(Fix, SpellsAHeaderSoThatTheFileFindsIt) {
  const Program program({{"high/h.h", header({"../api/v1/b.h"}, "")},
                         {"api/v1/b.h", header({}, "struct B {};")},
                         {"api/v1/c.h", header({}, "")},
                         {"low/deep/a.cpp", includes({"high/h.h", "<v1/c.h>"}) + "B b;\n"}},
                        {.flags = "-Iapi"});
  program.fix();
  EXPECT_EQ(program.read("low/deep/a.cpp"), includes({"<v1/b.h>", "<v1/c.h>"}) + "B b;\n");
}

TEST(Fix, SpellsANewHeaderAsTheProjectSpellsItsFolder) {
  const Program program({{"base/b.h", header({}, "struct B {};")},
                         {"base/all.h", header({"b.h"}, "")},
                         {"high/h.h", header({"<base/all.h>"}, "")},
                         {"low/a.cpp", includes({"high/h.h"}) + "B b;\n"}});
  program.fix();
  EXPECT_EQ(program.read("low/a.cpp"), "#include <base/b.h>\nB b;\n");
}

TEST(Fix, IgnoresHarmlessDifferences) {
  const Program program(withUnusedLine(
      {{"high/h.h", header({}, "#pragma pack(push, 1)\nstruct H { char c; int i; };\n"
                               "#pragma pack(pop)\nconstexpr int Most = 3;\nstatic int spare;")},
       {"low/a.h", header({"high/h.h", "<assert.h>"}, R"(#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
struct A { const char *built = __TIME__; };
inline void f(int n) { assert(n); int JOIN(unique, __LINE__) = [] { return 1; }(); })")}}));
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/a.h"));
}

TEST(Fix, InsertsBelowACommentThatRunsOn) {
  const Program program(
      withUnusedLine({{"app/n.cpp", "#include \"low/a.h\" /* one\ntwo */\nH h;\n"}}));
  program.fix();
  EXPECT_EQ(program.read("app/n.cpp"),
            "#include \"low/a.h\" /* one\ntwo */\n#include \"high/h.h\"\nH h;\n");
}

TEST(Fix, KeepsWhatOnlyTheLinkerOrGccWouldMiss) {
  const std::vector<std::array<std::string, 3>> cases{
      {"template <class T> struct C { virtual int f(); };",
       "template <class T> int C<T>::f() { return 3; }", "C<int> c;"},
      {"template <class T> struct C { C(int); };", "template <class T> C<T>::C(int) {}",
       "struct D : C<int> { using C::C; };\nD d(1);"},
      {"void tidy(int *);\n#define AUTO __attribute__((cleanup(tidy)))",
       "inline void tidy(int *) {}", "void f() { AUTO int v = 0; }"},
      {"", "#if __GNUC__ >= 5\n#include <stdint.h>\n#endif",
       "#ifdef __clang__\n#else\nuint8_t v;\n#endif"},
      {"", "#pragma GCC diagnostic ignored \"-Wsign-compare\"", ""},
      {"", "int f(int) __attribute__((optimize(\"wrapv\")));", "int f(int v) { return v; }"},
      {"", "static const int entry __attribute__((section(\"table\"))) = 1;", ""}};
  for (const auto &[base, high, code] : cases) {
    const Program program({{"base/b.h", header({}, base)},
                           {"high/h.h", header({}, high)},
                           {"low/a.cpp", includes({"base/b.h", "high/h.h"}) + code + "\n"}});
    EXPECT_THAT(refusalOf(program), HasSubstr("low/a.cpp:2: kept: ")) << high;
  }
}

TEST(Fix, ThreadSafetyAttributesAreNoDifference) {
  const Program program(withUnusedLine(
      {{"app/m.cpp", includes({"low/a.h"}) + R"(struct __attribute__((capability("mutex"))) M {};
void lock(M *m) __attribute__((acquire_capability(m)));
void f(M *m) { lock(m); })"}}));
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/a.h"));
}

TEST(Fix, ARedeclarationOfATemplateIsNoDifference) {
  const Program program(
      withUnusedLine({{"base/b.h", header({}, "template <class T> T same(T t) { return t; }")},
                      {"high/h.h", header({"base/b.h"}, "template <class T> T same(T);")},
                      {"mid/m.h", header({"base/b.h"}, "inline int one() { return same(1); }")},
                      {"app/m.cpp", printing({"base/b.h", "low/a.h", "mid/m.h"}, "one()")}}));
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/a.h"));
}

TEST(Fix, BreaksACycleAtOneLine) {
  const Program program(
      {{"low/a.h", "#ifndef A\n#define A\n#include \"low/b.h\"\nstruct X { Y y; };\n#endif\n"},
       {"low/b.h", "#ifndef B\n#define B\n#include \"low/a.h\"\nstruct Y { int v; };\n#endif\n"},
       {"app/m.cpp", printing({"low/a.h"}, "X().y.v")}});
  program.rule("acyclic: low/", "build: build");
  program.fix();
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/b.h"));
  EXPECT_THAT(program.check().places(), IsEmpty());
}

TEST(Fix, CutsAllRoutesOfATransitiveRuleOrNone) {
  const Files files = withUnusedLine({{"low/b.h", header({"high/h.h"}, "")},
                                      {"low/c.cpp", includes({"low/a.h", "low/b.h"}) + "H h;\n"}});
  const Program program(files, {.isTransitive = true});
  EXPECT_THAT(
      refusalOf(program),
      HasSubstr("low/b.h:2: kept: low/c.cpp would need the #include instead, which --move"));
  program.fix({"--move"});
  EXPECT_THAT(program.check().places(), ElementsAre("low/c.cpp:1 high/h.h"));
}

TEST(Fix, KeepsALineWhoseRemovalGainsNothing) {
  const Files files = withUnusedLine({{"low/a.h", header({"high/h.h"}, "struct A : H {};")},
                                      {"low/c.cpp", includes({"low/a.h", "high/h.h"})}});
  EXPECT_THAT(refusalOf(Program(files, {.isTransitive = true})),
              HasSubstr("low/c.cpp also reaches high/h.h through low/a.h"));
}

TEST(Fix, NeverMovesAFindingIntoAnotherHeader) {
  const Program program({{"high/h.h", header({}, "struct H {};")},
                         {"low/a.h", header({"high/h.h"}, "")},
                         {"low/b.h", header({"low/a.h"}, "struct B : H {};")},
                         {"app/m.cpp", includes({"low/b.h"})}});
  EXPECT_THAT(program.fix({"--move"}).errors, HasSubstr("low/b.h would need the #include"));
  EXPECT_THAT(program.changedFiles(), IsEmpty());
}

TEST(Fix, OneRefusalDoesNotHoldUpOtherLines) {
  const Program program(
      withUnusedLine({{"high/r.h", header({}, "int start();\nstatic int started = start();")},
                      {"low/b.cpp", includes({"high/r.h", "high/h.h"})}}));
  EXPECT_THAT(program.fix().errors, HasSubstr("low/b.cpp:1: kept: "));
  EXPECT_THAT(program.check().places(), ElementsAre("low/b.cpp:1 high/r.h"));
}

TEST(Fix, TouchesOnlyTheSelectedLines) {
  const Program program(withUnusedLine({{"low/b.cpp", includes({"high/h.h"})}}));
  program.fix({"low/b.cpp:1"});
  EXPECT_THAT(program.changedFiles(), ElementsAre("low/b.cpp"));
}

TEST(Fix, KeepsWhatAnotherBuildMayNeed) {
  auto refusalWith = [](const std::string &high, const std::string &code) {
    return refusalOf(Program(withUnusedLine(
        {{"high/h.h", header({}, high)}, {"app/n.cpp", includes({"low/a.h"}) + code}})));
  };
  EXPECT_THAT(refusalWith("int trace();", "#ifdef DEBUG\nint v = trace();\n#endif\n"),
              HasSubstr("app/n.cpp:3 names 'trace' in text that another build may compile"));
  EXPECT_THAT(refusalWith("int trace();", "#define TRACE() trace()\n"),
              HasSubstr("app/n.cpp:2 names 'trace' in the body of a macro"));
  EXPECT_THAT(
      refusalWith("#ifdef DEBUG\nint trace();\n#endif", "#ifdef DEBUG\nint v = trace();\n#endif\n"),
      HasSubstr("names 'trace'"));
  EXPECT_THAT(refusalWith("#ifdef WIDE\n#define BITS 64\n#endif", "#ifndef BITS\nint v;\n#endif\n"),
              HasSubstr("names 'BITS'"));
  EXPECT_THAT(refusalWith("#ifdef _WIN32\n#include <windows.h>\n#endif",
                          "#ifdef _WIN32\nDWORD v;\n#endif\n"),
              HasSubstr("names 'DWORD', which <windows.h> may declare"));
}

TEST(Fix, RepairsAnUnbuiltFileOnlyIfItParses) {
  const Program parses(withUnusedLine({{"app/unbuilt.cpp", includes({"low/a.h"}) + "H h;\n"}}));
  parses.fix();
  EXPECT_THAT(parses.changedFiles(), ElementsAre("app/unbuilt.cpp", "low/a.h"));

  const std::string start = includes({"<no/such/sdk.h>", "low/a.h"});
  EXPECT_THAT(refusalOf(Program(withUnusedLine({{"app/unbuilt.cpp", start + "H h;\n"}}))),
              HasSubstr("app/unbuilt.cpp:3 names 'H'"));
  const Program unrelated(withUnusedLine({{"app/unbuilt.cpp", start + "A a;\n"}}));
  unrelated.fix();
  EXPECT_THAT(unrelated.changedFiles(), ElementsAre("low/a.h"));
}

TEST(Fix, KeepsALineThatASkippedIncludeLeadsTo) {
  EXPECT_THAT(refusalOf(Program(withUnusedLine(
                  {{"app/n.cpp", "#ifdef EXTRA\n#include \"low/a.h\"\nH h;\n#endif\n"}}))),
              HasSubstr("app/n.cpp:3 names 'H'"));
}

TEST(Fix, NeitherBreaksNorEditsExcludedCode) {
  const Files files = withUnusedLine({{"gen/g.cpp", includes({"low/a.h"}) + "H h;\n"}});
  EXPECT_THAT(refusalOf(Program(files, {.config = "exclude: [gen/]"})),
              HasSubstr("gen/g.cpp would have to change, but is generated, excluded"));
}

TEST(Fix, AVendoredHeaderTakesOnlyMacrosFromItsIncluder) {
  auto withVendored = [](const std::string &text) {
    return withUnusedLine(
        {{"high/h.h", header({"<string.h>"}, "int trace();\n#ifdef DEBUG\n#define FULL\n#endif")},
         {"vendor/v.h", text},
         {"app/n.cpp", includes({"low/a.h", "vendor/v.h"})}});
  };
  const ProgramOptions options{.config = "exclude: [vendor/]"};
  const Program unrelated(
      withVendored("#ifdef MATH\n#include <string.h>\nint trace = strlen(NAME);\n#endif\n"),
      options);
  unrelated.fix();
  EXPECT_THAT(unrelated.changedFiles(), ElementsAre("low/a.h"));
  EXPECT_THAT(refusalOf(Program(withVendored("#ifdef FULL\nint v;\n#endif\n"), options)),
              HasSubstr("vendor/v.h:1 names 'FULL'"));
}

TEST(Fix, KeepsALineThatABrokenCommandMayRelyOn) {
  EXPECT_THAT(
      refusalOf(Program(withUnusedLine({{"app/n.cpp", includes({"low/a.h"}) + "int v = ;\n"}}))),
      HasSubstr("Clang cannot parse app/n.cpp: app/n.cpp:2: expected expression"));
}

TEST(Fix, KeepsLinesThatAreNotPlainIncludes) {
  const Program program(
      {{"high/h.h", ""},
       {"low/a.cpp", "#define NAME \"high/h.h\"\n#include NAME\n"},
       {"low/b.cpp", "#include \"high/h.h\" // IWYU pragma: keep\n"},
       {"low/c.cpp", "// IWYU pragma: begin_exports\n#include \"high/h.h\"\n"},
       {"low/d.cpp", "enum E {\n#include \"high/h.h\"\n};\n"},
       {"low/e.cpp", "#include \"high/h.h\" /* a comment\nthat goes on */ int v;\n"},
       {"low/f.cpp", "#ifdef OTHER\n#include \"high/h.h\"\n#endif\n"},
       {"low/unbuilt.cpp", includes({"high/h.h"})}});
  EXPECT_EQ(refusalOf(program),
            R"(low/a.cpp:2: kept: a macro gives the header's name, which may differ in another build
low/b.cpp:1: kept: an IWYU pragma says to keep it
low/c.cpp:2: kept: an IWYU pragma says to keep it
low/d.cpp:2: kept: the header's text is part of a declaration
low/e.cpp:1: kept: it is not a plain #include on a line of its own
low/f.cpp:2: kept: it is in an #if branch that no compile command takes
low/unbuilt.cpp:1: kept: no compile command reads its file, so an edit cannot be verified
layerlint: removed 0 of 7 lines; no file was changed
)");
}

TEST(Fix, KeepsALineThatAnotherRuleRequires) {
  const Program program(withUnusedLine({}));
  program.config("build: build\nrules:\n  - {id: r, forbid: {from: low/, to: high/}}\n"
                 "  - {id: q, require: {from: low/a.h, to: high/h.h}}");
  EXPECT_THAT(refusalOf(program), HasSubstr("low/a.h would get a new finding"));
}

TEST(Fix, WarnsOfAPublicHeader) {
  const Program program(withUnusedLine({{"low/include/p.h", header({"high/h.h"}, "")},
                                        {"app/n.cpp", includes({"low/include/p.h"})}}));
  EXPECT_THAT(program.fix().errors,
              HasSubstr("low/include/p.h: warning: this header looks public"));
}

TEST(Fix, ABaselinedFindingIsStillBaselinedAfterItMoves) {
  const Program program(withUnusedLine({{"low/c.cpp", includes({"low/a.h"}) + "H h;\n"},
                                        {"low/d.cpp", includes({"high/h.h"})}}),
                        {.isTransitive = true});
  ASSERT_EQ(program.run({"baseline"}).exitCode, 0);
  program.write({{"low/new.h", header({"high/h.h"}, "struct N : H {};")}});
  EXPECT_THAT(program.fix({"--move"}).output, HasSubstr("+++ b/.layerlint-baseline.yaml"));
  EXPECT_THAT(program.check({"--strict"}).places(), ElementsAre("low/new.h:2 high/h.h"));
  EXPECT_THAT(program.read(".layerlint-baseline.yaml"), Not(HasSubstr("low/d.cpp")));
}

TEST(Fix, WritesThroughASymlinkAndKeepsPermissions) {
  const Program program(withUnusedLine({}));
  program.shell("mv low/a.h low/real.h && ln -s real.h low/a.h && chmod 750 low/real.h");
  program.fix({"low/a.h"});
  EXPECT_EQ(program.read("low/real.h"), header({}, "struct A {};"));
  program.shell("test -L low/a.h && test $(stat -c %a low/real.h) = 750");
}

TEST(Fix, LeavesAGroupAloneIfOneOfItsFilesIsReadOnly) {
  const Program program(withUnusedLine({{"app/n.cpp", includes({"low/a.h"}) + "H h;\n"}}));
  program.shell("chmod a-w app/n.cpp");
  EXPECT_THAT(refusalOf(program), HasSubstr("low/a.h:2: kept: app/n.cpp is read-only"));
}

TEST(Fix, LeavesHardLinksAndWideTextAlone) {
  const Program linked(withUnusedLine({}));
  linked.shell("ln low/a.h a.txt");
  EXPECT_THAT(refusalOf(linked), HasSubstr("hard link"));

  const Program wide(withUnusedLine({}));
  wide.shell("iconv -t UTF-16 low/a.h > wide.txt && cp wide.txt low/a.h");
  EXPECT_THAT(wide.fix().errors, HasSubstr("low/a.h is not in an 8-bit encoding"));
  EXPECT_EQ(wide.read("low/a.h"), wide.read("wide.txt"));
}

TEST(Fix, AnInterruptBeforeTheFirstWriteLeavesEveryFileWhole) {
  // The diff is larger than a pipe, so `fix` waits to print it until the signal arrives.
  const std::string padding = "// " + std::string(200'000, '.') + "\n";
  const Program program(withUnusedLine({{"low/b.cpp", includes({"high/h.h"}) + padding}}));
  const ProcessResult result = program.execute(
      {"sh", "-c",
       "mkfifo ../diff; \"$0\" fix > ../diff & exec < ../diff; read -r line; kill $!; wait $!",
       programPath()});
  EXPECT_EQ(result.exitCode, 128 + SIGTERM);
  EXPECT_THAT(program.changedFiles(), IsEmpty());
}

TEST(Fix, AFullDiskLeavesEveryFileWhole) {
  const std::string padding = "// " + std::string(4096, '.') + "\n";
  const Program program(
      withUnusedLine({{"low/b.cpp", includes({"high/h.h"}) + "\n\n\n\n" + padding}}));
  const ProcessResult result =
      program.execute({"sh", "-c", "ulimit -f 2 && exec \"$0\" fix --no-cache", programPath()});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("low/b.cpp: error: cannot be written"));
  EXPECT_THAT(result.errors, HasSubstr("no file was changed"));
  EXPECT_THAT(program.changedFiles(), IsEmpty());
  program.shell("test -z \"$(find . -name '.layerlint-*')\"");
}

} // namespace
} // namespace layerlint::test
