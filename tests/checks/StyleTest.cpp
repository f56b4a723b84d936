// Edge cases of the style rules. The recipes in docs/style.md test their ordinary use.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class StyleTest : public testing::Test, protected Project {
protected:
  Strings found(StringRef body, StringRef top = "flags: [-I.]") const {
    rule(body, top);
    Strings places = check().places();
    for (std::string &place : places)
      place = StringRef(place).split(' ').first.str();
    return places;
  }

  Strings messages(StringRef body, StringRef top = "flags: [-I.]") const {
    rule(body, top);
    return check().column("message");
  }

  static std::string withGuard(const std::string &macro, const std::string &body = "int f();\n") {
    return "#ifndef " + macro + "\n#define " + macro + "\n" + body + "#endif\n";
  }
};

TEST_F(StyleTest, GuardsInAnyShapePass) {
  write({{"a.h", "/* #ifndef X */\n#  if ! defined ( A ) // a\n# define A 1\nint f(\n#if "
                 "B\n#endif\n);\n#endif"},
         {"b.h", "#if _MSC_VER\n#pragma once\n#endif\n" + withGuard("B")},
         {"c.h", "#pragma once\n#ifndef NOMINMAX\n#define NOMINMAX\n#endif\nint f();\n"},
         {"d.h", "#ifndef D\n#define D\nint f();\n#else\n#error twice\n#endif\n"},
         {"e.h", "\xEF\xBB\xBF#\r\n#ifndef \\\r\n E\r\n#define E\r\n#pragma once\r\n#endif\r\n"},
         {"h.h", "#ifndef NO_THREADS\n#pragma once\nint f();\n#endif\n"},
         {"f.inl", includes({"a.h"})},
         {"g.h.in", includes({"a.h"})}});
  EXPECT_THAT(found("guard: {files: '**'}"), IsEmpty());
  EXPECT_THAT(found("guard: {files: '*.{h,inl}'}"), ElementsAre("f.inl:1"));
  EXPECT_THAT(found("guard: {style: ifndef}"), ElementsAre("c.h:1", "e.h:2", "h.h:2"));
}

TEST_F(StyleTest, EachFlawOfAGuardIsNamed) {
  write({{"a.h", "#include <stddef.h>\n" + withGuard("A")},
         {"b.h", withGuard("B") + "#pragma pack(pop)\n"},
         {"c.h", withGuard("C", "#else\nint g();\n")},
         {"d.h", "#ifndef D_H\n#define D_HH\n#endif\n"},
         {"e.h", "#ifndef SIZE\n#define SIZE 8\n#endif\n"},
         {"f.h", "#ifdef _MSC_VER\n#pragma once\n#endif\nint f();\n"},
         {"g.h", "int f();\n#pragma once\n"},
         {"h.h", withGuard("H", "#undef H\n")},
         {"i.h", "// #pragma once\nconst char *s = R\"(\n#pragma once\n)\";\n"}});
  EXPECT_THAT(messages("guard: {}"),
              ElementsAre(HasSubstr("must open before"), HasSubstr("must close after"),
                          HasSubstr("no #else"), HasSubstr("tests D_H, but defines D_HH"),
                          HasSubstr("no include guard"), HasSubstr("no include guard"),
                          HasSubstr("must come before"), HasSubstr("no include guard"),
                          HasSubstr("no include guard")));
}

TEST_F(StyleTest, GuardNamesComeFromCaptures) {
  write({{"src/Net/caf\xC3\xA9-x.h", withGuard("X")}, {"src/3d/v.h", withGuard("Y")}});
  EXPECT_THAT(messages("guard: {files: 'src/{**p}.h', name: '{p}_H', separator: __, case: keep}"),
              ElementsAre(HasSubstr("3d__v_H"), HasSubstr("named Net__caf__x_H, not X")));
  EXPECT_THAT(found("guard: {name: [Z, '*X*']}"), ElementsAre("src/3d/v.h:1"));
  rule("guard: {name: '{path}_H'}");
  EXPECT_THAT(refusal(), HasSubstr("'files' does not capture"));
  rule("guard: {endif: '{guard}'}");
  EXPECT_THAT(refusal(), HasSubstr("must be one comment"));
}

TEST_F(StyleTest, NamesakesMayShareAGuardUntilACommandIncludesBoth) {
  write({{"a/os.h", withGuard("OS")}, {"b/os.h", withGuard("OS")}, {"m.c", includes({"a/os.h"})}});
  EXPECT_THAT(found("guard: {}"), IsEmpty());
  write({{"m.c", includes({"a/os.h", "b/os.h"})}});
  EXPECT_THAT(found("guard: {}"), ElementsAre("a/os.h:1", "b/os.h:1"));
}

TEST_F(StyleTest, AGuardFindingMovesWithItsLine) {
  write({{"a.h", withGuard("A")}, {"m.c", ""}});
  EXPECT_THAT(found("guard: {style: pragma}"), ElementsAre("a.h:1"));
  write({{"a.h", "// A comment.\n" + withGuard("A")}});
  EXPECT_THAT(check().places(), ElementsAre("a.h:2 -"));
}

TEST_F(StyleTest, SpellingSaysWhatToWrite) {
  write({{"js/public/Api.h", ""},
         {"src/net/url.h", ""},
         {"src/net/a.c", includes({"url.h", path("src/net/url.h"), "../../JS/public/api.h"})}});
  const char *top = "flags: [-Isrc, -I.]";
  EXPECT_THAT(messages("spelling: {}", top),
              ElementsAre(HasSubstr("absolute path; write \"net/url.h\""),
                          HasSubstr("letter case; write \"../../js/public/Api.h\"")));
  EXPECT_THAT(messages("spelling: {form: angle, roots: {js/public/: js}}", top),
              ElementsAre(HasSubstr("write <net/url.h>"), HasSubstr("write <net/url.h>"),
                          HasSubstr("write <js/Api.h>")));
  rule("spelling: {roots: [scr/]}");
  EXPECT_THAT(refusal(), HasSubstr("the root 'scr' holds no"));
}

TEST_F(StyleTest, SpellingLeavesWhatItCannotKnow) {
  write({{"linux/os.h", ""},
         {"win/os.h", ""},
         {"real.h", ""},
         {"m.c", includes({"os.h", "Real.h"}) + "#if X\n" + includes({"version.h"}) + "#endif\n"}});
  shell("ln -s real.h Real.h");
  database({{"m.c", "cc -Ilinux -c m.c"}, {"m.c", "cc -Iwin -c m.c"}});
  EXPECT_THAT(found("spelling: {form: quotes-for-project, roots: {linux/: l/, win/: w/}}", ""),
              IsEmpty());
}

TEST_F(StyleTest, DuplicatesNeedTheSameBranchAndEffect) {
  write({{"g.h", withGuard("G")},
         {"push.h", "#pragma pack(push, 1)\n"},
         {"pop.h", "#pragma pack(pop)\n"},
         {"ops.def", "int x;\n"},
         {"a.c", includes({"g.h"}) + "int a;\n#if A\n#else\n" + includes({"./g.h"}) + "#endif\n"},
         {"b.c", includes({"g.h"}) + "#undef G\n" + includes({"g.h"})},
         {"c.c", includes({"push.h", "g.h", "pop.h", "push.h", "<stdio.h>", "pop.h"})},
         {"d.c", includes({"<assert.h>"}) + "#define NDEBUG\n" + includes({"<assert.h>"})},
         {"e.c", includes({"ops.def", "g.h", "ops.def"})},
         {"f.c", includes({"g.h"}) + "#if 0\n" + includes({"g.h"}) + "#endif\n"}});
  EXPECT_THAT(found("unique: '**'"), ElementsAre("a.c:5", "e.c:3"));
}

TEST_F(StyleTest, AFirstIncludeInASkippedBranchDoesNotExcuseTheCompiledOne) {
  const std::string start = "#ifdef X\n" + includes({"config.h", "<io.h>"}) + "#else\n";
  write({{"config.h", ""},
         {"a.c", start + includes({"<stdio.h>", "config.h"}) + "#endif\n"},
         {"b.c", start + includes({"config.h", "<stdio.h>"}) + "#endif\n"}});
  EXPECT_THAT(found("require: {from: '*.c', to: ./config.h, first: true}"), ElementsAre("a.c:6"));
}

TEST_F(StyleTest, FirstIncludesCanBeSkippedWaivedOrReached) {
  const std::string waiver = " // layerlint: allow(r) a reason\n";
  write({{"config.h", ""},
         {"all.h", includes({"config.h"})},
         {"a.c", "#ifdef _WIN32\n" + includes({"config.h", "<stdio.h>"}) + "#endif\n"},
         {"b.c", "#ifdef _WIN32\n#include <io.h>\n#endif\n" + includes({"config.h"})},
         {"c.c", "#include <stdio.h>" + waiver + includes({"config.h"})},
         {"d.c", "#include <stdio.h>\n#include \"config.h\"" + waiver},
         {"e.c", includes({"all.h", "config.h"})}});
  const std::string body = "require: {from: '*.c', to: ./config.h, first: true}";
  EXPECT_THAT(found(body), ElementsAre("b.c:4", "e.c:2"));
  EXPECT_THAT(found(body + ", transitive: true, inactive: ignore"), ElementsAre("a.c:1"));
}

} // namespace
} // namespace layerlint::test
