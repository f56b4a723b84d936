#include "fix/ast/SourceText.h"
#include "fix/style/StyleEdits.h"
#include "tests/support/Project.h"

#include <random>

namespace layerlint::test {
namespace {

/// The text with this guard, or with `#pragma once` for no macro, or else the reason against it.
std::string withNewGuard(StringRef text, StringRef macro) {
  using Repair = StyleDetails::Repair;
  const Finding finding{
      .kind = FindingKind::Guard,
      .style = {macro.empty() ? Repair::WritePragmaOnce : Repair::WriteIfndefGuard, macro.str()}};
  Expected<std::vector<TextEdit>> edits = StyleEditor(text).editsFor(finding);
  return edits ? applyTextEdits(text, *edits) : "kept: " + llvm::toString(edits.takeError());
}

std::string withoutLine(StringRef text, unsigned line) {
  const Finding finding{
      .kind = FindingKind::Duplicate, .line = line, .style = {StyleDetails::Repair::DeleteLine}};
  Expected<std::vector<TextEdit>> edits = StyleEditor(text).editsFor(finding);
  return edits ? applyTextEdits(text, *edits) : "kept: " + llvm::toString(edits.takeError());
}

TEST(StyleEdits, APragmaBecomesAGuardAndComesBack) {
  for (const char *text :
       {"#pragma once\n", "// a\r\n\r\n#pragma once\r\n\r\nint f();\r\n",
        "\xEF\xBB\xBF#pragma once\nint f();", "#pragma once\rint f();\r",
        "/* caf\xE9\n*/ #pragma once\nint f(); // end\n", "#pragma once\nint f();\n\n"}) {
    const std::string guarded = withNewGuard(text, "G");
    EXPECT_THAT(guarded, HasSubstr("#define G"));
    EXPECT_EQ(withNewGuard(guarded, ""), text);
  }
}

TEST(StyleEdits, ANewGuardGoesBetweenTheLicenceAndTheCommentsOnCode) {
  EXPECT_EQ(withNewGuard("// Licence\nint f();\n", ""), "// Licence\n#pragma once\n\nint f();\n");
  EXPECT_EQ(withNewGuard("/// Does f.\nint f();\n", ""), "#pragma once\n\n/// Does f.\nint f();\n");
  EXPECT_EQ(withNewGuard("// Licence\n\n// Does f.\nint f();\n", ""),
            "// Licence\n\n#pragma once\n\n// Does f.\nint f();\n");
  EXPECT_EQ(withNewGuard("/* a\n*/ int f();\n", ""), "#pragma once\n\n/* a\n*/ int f();\n");
  EXPECT_EQ(withNewGuard("// only", "G"), "// only\n#ifndef G\n#define G\n\n#endif");
}

TEST(StyleEdits, LeavesAGuardThatMayMeanMore) {
  for (const char *text :
       {"#ifndef NDEBUG\n#define TRACING\nint f();\n#endif\n",
        "#ifndef A\n#define A\nint f();\n#endif\n#ifdef IMPLEMENTATION\nint g;\n#endif\n",
        "#ifndef A\n#define A\n#ifdef A\n#endif\n#endif\n", "#ifndef A\\\nB\n#define AB\n#endif\n",
        "#ifndef A\n#define A 0x102\nint f();\n#endif\n", "int G;\n", "#if X\nint f();\n",
        "int f(); /* open\n"})
    EXPECT_THAT(withNewGuard(text, "G"), testing::StartsWith("kept: ")) << text;
}

TEST(StyleEdits, WordsInLiteralsCountAndWordsInCommentsDoNot) {
  Strings words;
  ast::forEachWordOfCode("\"ERROR\" /* a */ \"//\" b R\"x(\" /*)x\" c\\\nd // e\\\nf",
                         [&](StringRef word) { words.push_back(word.str()); });
  EXPECT_THAT(words, ElementsAre("ERROR", "b", "R", "x", "x", "cd"));
}

TEST(StyleEdits, DeletingALineKeepsItsCommentButNotItsWaiver) {
  EXPECT_EQ(withoutLine("a\r\n  #include <a//b.h>\r\nb", 2), "a\r\nb");
  EXPECT_EQ(withoutLine("#include \"a.h\" /* x\n y */\nb\n", 1), "/* x\n y */\nb\n");
  EXPECT_EQ(withoutLine("// layerlint: allow(r) x\n#include \"a.h\"\nb\n", 2), "b\n");
  EXPECT_EQ(withoutLine("/* x\n */ #include \"a.h\"\nb\n", 2), "/* x\n */ \nb\n");
  EXPECT_THAT(withoutLine("#include \\\n\"a.h\"\n", 1), testing::StartsWith("kept: "));
}

/// The words of the code, without those of guards.
Strings wordsOfBody(const std::string &text) {
  std::string source = text;
  std::ranges::replace(source, '\r', ' ');
  Strings words;
  ast::forEachWordOfCode(source, [&](StringRef word) {
    if (word.starts_with("w"))
      words.push_back(word.str());
  });
  return words;
}

TEST(StyleEdits, RandomTextKeepsItsCode) {
  const Strings ends{"\n", "\r\n", " // wc\n", " /* wc\n*/\n", " \\\n\n", " // wc \\\nwc\n"};
  const Strings pieces{"\n",
                       " ",
                       "\\\n",
                       "/* wc */",
                       "/* wc\n*/",
                       "w1;",
                       "w2;\n",
                       "\n#pragma once\n",
                       "\n#define w3\n",
                       "\n#if w4\n#endif\n"};
  size_t edited = 0;
  for (unsigned seed = 0; seed < seedCount(2000); ++seed) {
    std::mt19937 random(seed);
    auto filler = [&] {
      std::string text;
      for (size_t count = random() % 4; count > 0; --count)
        text += pieces[random() % pieces.size()];
      return text;
    };
    std::string text = filler();
    for (const std::string part : {"\n#ifndef OLD", "\n#define OLD", "\n#endif"})
      text += (seed % 2 == 0 ? part : "") + ends[random() % ends.size()] + filler();
    for (const char *macro : {"", "NEW"}) {
      const std::string after = withNewGuard(text, macro);
      if (after.starts_with("kept: "))
        continue;
      ++edited;
      EXPECT_EQ(wordsOfBody(after), wordsOfBody(text)) << text << "\nbecame\n" << after;
    }
  }
  EXPECT_GT(edited, seedCount(2000) / 2);
}

class StyleFixTest : public testing::Test, protected Project {
protected:
  static std::string withGuard(const std::string &macro) {
    return "#ifndef " + macro + "\n#define " + macro + "\nint f();\n#endif // " + macro + "\n";
  }
};

TEST_F(StyleFixTest, RenamesFreeMacrosForEachOtherButNeverShareOne) {
  write({{"a.h", withGuard("B_H")},
         {"b.h", withGuard("OLD")},
         {"c-d.h", withGuard("C")},
         {"c_d.h", withGuard("D")},
         {"e.h", withGuard("E")},
         {"f.h", withGuard("F_OLD")},
         {"CMakeLists.txt", "add_definitions(-DF_OLD)"},
         {"m.c", "// OLD\n"}});
  rule("guard: {files: '{n}.h', name: '{n}_H'}", "flags: [-DE]");
  EXPECT_THAT(run({"fix"}).errors,
              testing::AllOf(HasSubstr("repaired 3 of 6"),
                             HasSubstr("E also appears in a compile command")));
  EXPECT_EQ(read("a.h") + read("b.h"), withGuard("A_H") + withGuard("B_H"));
  EXPECT_THAT(check().column("file"), ElementsAre("c_d.h", "e.h", "f.h"));
}

TEST_F(StyleFixTest, KeepsUtf16) {
  auto wide = [](StringRef text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text)
      bytes += {c, '\0'};
    return bytes;
  };
  write({{"a.h", wide("#pragma once\r\n// caf\xE9\r\n")}, {"m.c", includes({"a.h"})}});
  rule("guard: {style: ifndef}");
  run({"fix"});
  EXPECT_EQ(read("a.h"), wide("#ifndef A_H\r\n#define A_H\r\n// caf\xE9\r\n\r\n#endif\r\n"));
}

TEST_F(StyleFixTest, AnExcludedSourceOrASkippedLineMayReadAHeaderTwice) {
  write({{"a.h", "X\n"},
         {"b.h", "X\n"},
         {"c.h", "X\n"},
         {"vendor/v.c", includes({"a.h", "a.h"})},
         {"m.c", includes({"b.h", "c.h"}) + "#if W\nint x;\n" + includes({"b.h"}) + "#endif\n"}});
  rule("guard: {style: pragma}", "flags: [-I.]\nexclude: [vendor/]");
  run({"fix"});
  EXPECT_THAT(check().column("file"), ElementsAre("a.h", "b.h"));
}

TEST_F(StyleFixTest, RespellsOnlyWhatEveryCommandStillFinds) {
  write({{"src/db/row.h", "#pragma once\n"},
         {"src/db/all.h", includes({"row.h"})},
         {"src/a.c", includes({"db/all.h", "./db/row.h", "../src/db/row.h", "stdio.h"})},
         {"test/t.c", includes({"../src/db/all.h"})}});
  database({{"src/a.c", "cc -Isrc -c src/a.c"}, {"test/t.c", "cc -c test/t.c"}});
  config("rules:\n  - {id: s, spelling: {form: quotes-for-project, roots: src/}}\n  - {id: u, "
         "unique: '**'}");
  run({"baseline"});
  run({"fix"});
  EXPECT_EQ(read("src/a.c"), includes({"db/all.h", "db/row.h", "<stdio.h>"}));
  EXPECT_THAT(check({"--no-baseline"}).column("file"), ElementsAre("src/db/all.h", "test/t.c"));
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
}

TEST_F(StyleFixTest, AllowMissingHidesNoLostHeader) {
  write({{"src/db/row.h", ""},
         {"src/db/all.h", includes({"row.h"})},
         {"src/a.c", includes({"db/all.h"})},
         {"test/t.c", includes({"../src/db/all.h"})}});
  database({{"src/a.c", "cc -Isrc -c src/a.c"}, {"test/t.c", "cc -c test/t.c"}});
  rule("spelling: {roots: src/}", "allow_missing: '**'");
  EXPECT_THAT(run({"fix"}).errors, HasSubstr("repaired 0 of 2"));
}

TEST_F(StyleFixTest, WorksBesideTheRemovalOfLinesAndOnANamedLine) {
  write({{"db/d.h", "#pragma once\n"}, {"ui/a.cpp", includes({"db/d.h", "stdio.h", "stddef.h"})}});
  config("flags: [-I.]\nrules:\n  - {id: f, forbid: {from: ui/, to: db/}}\n  - {id: s, spelling: "
         "{form: quotes-for-project}}");
  run({"fix", "ui/a.cpp:3"});
  EXPECT_EQ(read("ui/a.cpp"), includes({"db/d.h", "stdio.h", "<stddef.h>"}));
  run({"fix"});
  EXPECT_EQ(read("ui/a.cpp"), includes({"<stdio.h>", "<stddef.h>"}));
}

TEST_F(StyleFixTest, RulesThatContradictEachOtherChangeNothing) {
  write({{"a.h", "#pragma once\n"}, {"m.c", includes({"a.h"})}});
  config("flags: [-I.]\nrules:\n  - {id: a, spelling: {form: angle}}\n  - {id: b, spelling: {form: "
         "quotes}}");
  EXPECT_THAT(run({"fix"}).errors, HasSubstr("would get a new finding"));
  EXPECT_EQ(read("m.c"), includes({"a.h"}));
}

} // namespace
} // namespace layerlint::test
