#include "tests/lsp/Editor.h"

#include <llvm/Support/FormatVariadic.h>

namespace layerlint::test {
namespace {

using testing::Contains;
using testing::Pair;

class Lsp : public testing::Test, public Project {
protected:
  Lsp() {
    write({{"ui/a.cpp", ""},
           {"util/u.h", includes({"db/store.h"})},
           {"db/store.h", std::string(2000, '\n')}});
    rule("forbid: {from: ui/, to: db/}, transitive: true, why: Go through a service.");
  }

  static std::string describe(const json::Value &value) { return llvm::formatv("{0}", value); }
};

TEST_F(Lsp, ShowsAFindingInUnsavedTextAndClearsIt) {
  Editor editor(*this);
  editor.edit("ui/a.cpp", "\n" + includes({"db/store.h"}));
  ASSERT_THAT(editor.places(), ElementsAre("ui/a.cpp:2 r"));
  const json::Value diagnostic = editor.diagnostics().at("ui/a.cpp")[0];
  EXPECT_EQ(at(diagnostic, {"source"}), "layerlint");
  EXPECT_THAT(describe(at(diagnostic, {"message"})), HasSubstr("Go through a service."));

  editor.edit("ui/a.cpp", "int a;\n\n" + includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:3 r"));
  editor.close("ui/a.cpp");
  EXPECT_THAT(editor.places(), IsEmpty());
  EXPECT_EQ(read("ui/a.cpp"), "");
}

TEST_F(Lsp, CountsColumnsInUtf16) {
  Editor editor(*this);
  editor.edit("ui/a.cpp", "/* \xc3\xa9\xf0\x9f\x98\x80 */ #include \"db/store.h\"\r\n");
  EXPECT_EQ(describe(at(editor.diagnostics().at("ui/a.cpp")[0], {"range"})),
            R"({"end":{"character":31,"line":0},"start":{"character":19,"line":0}})");
}

TEST_F(Lsp, ShowsARouteOnTheLineThatStartsItAndInTheClosedHeader) {
  Editor editor(*this);
  editor.edit("ui/a.cpp", "\n\n" + includes({"util/u.h"}));
  ASSERT_THAT(editor.places(), ElementsAre("ui/a.cpp:3 r", "util/u.h:1 r"));
  const json::Array route =
      *at(editor.diagnostics().at("ui/a.cpp")[0], {"relatedInformation"}).getAsArray();
  ASSERT_EQ(route.size(), 2U);
  EXPECT_EQ(at(route[0], {"message"}), "includes util/u.h");
  EXPECT_EQ(at(route[1], {"location", "uri"}), editor.documentOf("util/u.h")["uri"]);
}

TEST_F(Lsp, JudgesANewFileThatWasNeverSaved) {
  Editor editor(*this);
  editor.open("ui/new/b.cpp", includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/new/b.cpp:1 r"));
}

TEST_F(Lsp, JudgesABufferThatWasReloadedFromTheDisk) {
  Editor editor(*this);
  editor.open("ui/a.cpp", "");
  ASSERT_THAT(editor.places(), IsEmpty());
  write({{"ui/a.cpp", includes({"db/store.h"})}});
  editor.edit("ui/a.cpp", includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:1 r"));
  write({{"ui/a.cpp", ""}});
  editor.close("ui/a.cpp");
  EXPECT_THAT(editor.places(), IsEmpty());
}

TEST_F(Lsp, FollowsASymlinkThatIsPointedElsewhereInItsFolder) {
  write({{"ui/a.cpp", includes({"util/link.h"})}, {"util/plain.h", ""}});
  shell("ln -s plain.h util/link.h");
  Editor editor(*this);
  ASSERT_THAT(editor.places(), IsEmpty());
  shell("ln -sfn u.h util/link.h");
  editor.reportChangeOnDisk("util/link.h");
  EXPECT_THAT(editor.places(), ElementsAre("util/u.h:1 r"));
}

TEST_F(Lsp, IsSilentOnFilesThatGitIgnores) {
  write({{".gitignore", "*.old.cpp\n"}, {"ui/b.old.cpp", ""}});
  shell("git init -q");
  Editor editor(*this);
  for (const char *name : {"ui/a.cpp", "ui/b.old.cpp", "ui/new.old.cpp"})
    editor.edit(name, includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:1 r"));
}

TEST_F(Lsp, SurvivesACacheFileThatIsCutShort) {
  write({{"ui/b.cpp", includes({"<regex>"})}});
  ASSERT_EQ(run({"check"}).exitCode, 0);
  Editor editor(*this);
  editor.edit("ui/a.cpp", includes({"<map>"}));
  ASSERT_THAT(editor.places(), IsEmpty());
  shell("truncate --no-create --size=0 .layerlint-cache/scan-*");
  editor.edit("ui/a.cpp", includes({"<regex>", "db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:2 r"));
}

TEST_F(Lsp, SurvivesEachPrefixOfAHalfTypedLine) {
  Editor editor(*this);
  const std::string text = "#if defined(A) || 1\n#include <db/store.h>\n#endif\n";
  for (size_t length = 0; length <= text.size(); ++length) {
    editor.edit("ui/a.cpp", text.substr(0, length));
    if (length < text.find('>'))
      EXPECT_THAT(editor.places(), IsEmpty()) << length;
  }
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:2 r"));
}

TEST_F(Lsp, ShowsABrokenConfigInPlaceOfFindingsUntilItIsMended) {
  Editor editor(*this);
  editor.edit("ui/a.cpp", includes({"db/store.h"}));
  editor.edit(".layerlint.yaml", read(".layerlint.yaml") + "rulez: []\n");
  EXPECT_THAT(editor.places(), ElementsAre(".layerlint.yaml:5 -"));
  editor.close(".layerlint.yaml");
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:1 r"));
}

TEST_F(Lsp, FollowsTheDatabaseTheBaselineAndTheConfigOnDisk) {
  write({{"ui/a.cpp", includes({"db/store.h"})}});
  rule("forbid: {from: ui/, to: db/}", "build: build");
  Editor editor(*this);
  EXPECT_THAT(editor.places(), ElementsAre(".layerlint.yaml:2 -"));
  EXPECT_THAT(editor.popups(), ElementsAre(HasSubstr("cannot check")));
  database({{"ui/a.cpp", "c++ -I. -c ui/a.cpp"}});
  editor.reportChangeOnDisk("build/compile_commands.json");
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:1 r"));

  ASSERT_EQ(run({"baseline"}).exitCode, 0);
  editor.open("util/u.h", read("util/u.h")); // This editor watches no files.
  EXPECT_THAT(editor.places(), IsEmpty());

  editor.edit("ui/b.h", includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/b.h:1 r"));
  remove(".layerlint.yaml");
  editor.reportChangeOnDisk(".layerlint.yaml");
  EXPECT_THAT(editor.places(), IsEmpty());
}

TEST_F(Lsp, AFileFollowsTheNearestConfig) {
  write({{"ui/plugin/.layerlint.yaml",
          "version: 1\nflags: []\nrules:\n  - {id: own, forbid: {to: <regex>}}\n"}});
  Editor editor(*this);
  editor.edit("ui/plugin/p.cpp", includes({"../../db/store.h", "<regex>"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/plugin/p.cpp:2 own"));
}

TEST_F(Lsp, ASubprojectsFileKeepsTheRulesAndTheBuildOfTheProjectAroundIt) {
  const std::string alone = read(".layerlint.yaml");
  write({{".layerlint.yaml", "subprojects: [ui/plugin/]\n" + alone},
         {"ui/plugin/.layerlint.yaml", "rules: [{id: own, forbid: {to: <regex>}}]\n"}});
  Editor editor(*this);
  editor.edit("ui/plugin/p.cpp", includes({"db/store.h", "<regex>"}));
  EXPECT_THAT(editor.places(),
              ElementsAre("ui/plugin/p.cpp:1 r", "ui/plugin/p.cpp:2 ui/plugin/own"));

  write({{".layerlint.yaml", alone},
         {"ui/plugin/.layerlint.yaml",
          "flags: [-I../..]\nrules: [{id: own, forbid: {to: <regex>}}]\n"}});
  editor.reportChangeOnDisk(".layerlint.yaml");
  EXPECT_THAT(editor.places(), ElementsAre("ui/plugin/p.cpp:2 own"));
}

TEST_F(Lsp, OffersAWaiverThatWorksOnceItHasAReason) {
  Editor editor(*this);
  editor.edit("ui/a.cpp", "#include \"db/store.h\"\r\nint a;\r\n");
  const std::string waived = "#include \"db/store.h\" // layerlint: allow(r) ";
  EXPECT_THAT(editor.quickFixes("ui/a.cpp", 1),
              ElementsAre(Pair("Waive 'r' on this line", waived + "\r\nint a;\r\n")));
  EXPECT_THAT(editor.quickFixes("ui/a.cpp", 2), IsEmpty());
  editor.edit("ui/a.cpp", waived + "\r\n");
  EXPECT_THAT(editor.places(), Contains("ui/a.cpp:1 r"));
  EXPECT_THAT(editor.quickFixes("ui/a.cpp", 1), IsEmpty());
  editor.edit("ui/a.cpp", waived + "until the service exists\r\n");
  EXPECT_THAT(editor.places(), IsEmpty());
}

TEST_F(Lsp, PutsAWaiverWhereItCounts) {
  Editor editor(*this);
  for (const auto &[text, line] : {std::pair("#include \\\n\"db/store.h\"\n", 1),
                                   {"#include \"db/store.h\" // for Store;\n", 1},
                                   {"/*\n*/ #include \"db/store.h\" // x\n", 2},
                                   {"\n#include \"util/u.h\"\n", 2}}) {
    editor.edit("ui/a.cpp", text);
    const unsigned shown = std::stoul(editor.places().at(0).substr(StringRef("ui/a.cpp:").size()));
    EXPECT_EQ(shown, line) << text;
    std::string waived = editor.quickFixes("ui/a.cpp", shown).at("Waive 'r' on this line");
    editor.edit("ui/a.cpp", waived.insert(waived.find("(r) ") + 4, "a reason"));
    EXPECT_THAT(editor.places(), IsEmpty()) << waived;
  }
}

TEST_F(Lsp, OffersTheRepairsOfStyle) {
  rule("guard: {style: pragma}");
  Editor editor(*this);
  editor.edit("ui/b.h", "int b;\n");
  EXPECT_THAT(
      editor.quickFixes("ui/b.h", 1),
      ElementsAre(Pair("Guard the header with #pragma once", "#pragma once\n\nint b;\n"),
                  Pair("Waive 'r' in this file", "// layerlint: allow-file(r) \nint b;\n")));
}

TEST_F(Lsp, OneFileMayBeOpenUnderTwoNames) {
  shell("ln -s ui alias");
  Editor editor(*this);
  editor.edit("alias/a.cpp", includes({"db/store.h"}));
  editor.edit("ui/a.cpp", includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("alias/a.cpp:1 r", "ui/a.cpp:1 r"));
  editor.edit("ui/a.cpp", "");
  EXPECT_THAT(editor.places(), IsEmpty());
  editor.close("alias/a.cpp");
  editor.edit("ui/a.cpp", "\n" + includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:2 r"));
}

TEST_F(Lsp, HoverGivesTheFileAndItsCost) {
  database({{"ui/a.cpp", "c++ -I. -c ui/a.cpp"}});
  rule("forbid: {from: ui/, to: db/}", "build: build");
  Editor editor(*this);
  editor.edit("ui/a.cpp", includes({"../db/store.h"}) + "int a;\n");
  EXPECT_EQ(editor.hover("ui/a.cpp", 1),
            "`db/store.h`\n\nThis line costs 2 kB in 1 compile command.");
  EXPECT_EQ(editor.hover("ui/a.cpp", 2), "");
}

TEST_F(Lsp, AnswersBadMessagesWithErrorsAndGoesOn) {
  Editor editor(*this);
  auto codeOf = [](json::Object response) {
    return at(std::move(response), {"error", "code"}).getAsInteger();
  };
  for (const std::string &body : {std::string("{"), std::string(100000, '[')}) {
    editor.sendBody(body);
    EXPECT_EQ(codeOf(editor.nextResponse()), -32700);
  }
  editor.sendBody("[]");
  EXPECT_EQ(codeOf(editor.nextResponse()), -32600);
  EXPECT_EQ(codeOf(editor.request("textDocument/rename")), -32601);
  EXPECT_EQ(codeOf(editor.request("textDocument/hover")), -32602);
  editor.sendBytes("no header\r\n\r\n");
  editor.notify("textDocument/didOpen", {});
  editor.notify("textDocument/didChange", json::Object{{"textDocument", 3}});

  editor.edit("ui/a.cpp", includes({"db/store.h"}));
  EXPECT_THAT(editor.places(), ElementsAre("ui/a.cpp:1 r"));
  EXPECT_EQ(editor.request("shutdown")["result"], nullptr);
  EXPECT_EQ(codeOf(editor.request("textDocument/hover")), -32600);
  EXPECT_EQ(editor.exit(), 0);
}

TEST_F(Lsp, ExitsWith1WithoutAShutdown) { EXPECT_EQ(Editor(*this).exit(), 1); }

} // namespace
} // namespace layerlint::test
