#include "support/Encoding.h"
#include "support/InputError.h"
#include "tests/report/SampleReport.h"

namespace layerlint::test {
namespace {

using testing::EndsWith;
using testing::StartsWith;

TEST(Text, ShowsTheLineTheReasonTheRouteAndASummary) {
  EXPECT_EQ(RouteSample().text(), R"(mid/m.h:1:10: error: may not reach db/d.h [no-db]
    1 | #include "db/d.h"
      |          ^~~~~~~~
  why: Screens know no SQL.
  route: ui/a.cpp:1
         -> mid/m.h:1
         -> db/d.h
  help: ask the service

rules:     no-db  1 error
read:      3 files and 1 compile command
help:      `layerlint explain` says what each #include is for, and which can go
failed:    1 error
)");
}

TEST(Text, ACleanRunIsTwoLines) {
  RouteSample sample;
  sample.report.findings.clear();
  EXPECT_EQ(sample.text(), "read:      3 files and 1 compile command\n"
                           "passed:    no findings from 1 rule\n");
}

TEST(Text, PathsStartAtTheCurrentFolderOrAreAbsolute) {
  RouteSample sample;
  sample.report.folders.current = sample.project.path("ui");
  EXPECT_THAT(sample.text(), StartsWith("../mid/m.h:1:10: error:"));
  EXPECT_THAT(sample.text(), HasSubstr("route: a.cpp:1\n"));
  sample.report.folders.current = "";
  EXPECT_THAT(sample.text(), StartsWith(sample.project.path("mid/m.h") + ":1:10: error:"));
}

TEST(Text, ColourChangesNothingButColour) {
  const RouteSample sample;
  std::string coloured = renderReport(sample.report, ReportFormat::Text, true);
  EXPECT_THAT(coloured, HasSubstr("\x1b[1;31merror:\x1b[0m"));
  for (size_t at = coloured.find('\x1b'); at != std::string::npos; at = coloured.find('\x1b'))
    coloured.erase(at, coloured.find('m', at) + 1 - at);
  EXPECT_EQ(coloured, sample.text());
}

std::string quotedLine(const std::string &content, unsigned column) {
  RouteSample sample;
  sample.project.write({{"mid/m.h", content}});
  sample.report.findings.front().column = column;
  const std::string text = sample.text();
  const size_t start = text.find('\n') + 1;
  return text.substr(start, text.find("  why:") - start);
}

TEST(Text, TheMarkStaysUnderTheHeaderName) {
  EXPECT_EQ(quotedLine("#\tinclude\t\"db/d.h\"\r\n", 11), "    1 | #   include \"db/d.h\"\n"
                                                          "      |             ^~~~~~~~\n");
  EXPECT_EQ(quotedLine("/*日本*/#include \"db/d.h\"\n", 20), "    1 | /*日本*/#include \"db/d.h\"\n"
                                                             "      |                  ^~~~~~~~\n");
  EXPECT_EQ(quotedLine("/*\xE9*/#include \"db/d.h\"\n", 15),
            "    1 | /*" + toUtf8("\xE9") +
                "*/#include \"db/d.h\"\n"
                "      |               ^~~~~~~~\n");
  EXPECT_EQ(quotedLine("\xEF\xBB\xBF#include \"db/d.h\"", 10),
            quotedLine("#include \"db/d.h\"", 10));
}

TEST(Text, ALongLineIsCutAndAMissingOneLeftOut) {
  const std::string padding(5000, 'x');
  const std::string quote = quotedLine(padding + "\"db/d.h\"" + padding, 5001);
  EXPECT_THAT(quote, HasSubstr("| ...xx"));
  EXPECT_THAT(quote, HasSubstr("x\"db/d.h\"x"));
  EXPECT_LT(quote.size(), 300U);
  EXPECT_EQ(quotedLine("", 10), "");
  EXPECT_EQ(quotedLine("short", 10), "    1 | short\n");
}

TEST(Text, AnInactiveRouteShowsItsConditions) {
  SampleReport sample({{"a.cpp", "m.h", "#ifdef A"}, {"m.h", "d.h", "#ifndef A"}});
  sample.addFinding("r", {"a.cpp", "m.h", "d.h"}).isWarning = true;
  EXPECT_THAT(sample.messages(),
              EndsWith("  note: no single compile command takes all of these lines\n"
                       "  note: a.cpp:1 is under #ifdef A\n"
                       "  note: m.h:1 is under #ifndef A\n"
                       "  note: these conditions may exclude each other, so this is only a "
                       "warning\n"));
}

TEST(Text, OtherSourcesAreCutShortUnlessVerbose) {
  std::vector<SampleLine> lines{{"m.h", "d.h"}};
  for (const char *file : {"a", "b", "c", "d", "e", "f"})
    lines.push_back({file, "m.h"});
  SampleReport sample(lines);
  Finding &finding = sample.addFinding("r", {"a", "m.h", "d.h"});
  for (const char *file : {"b", "c", "d", "e", "f"})
    sample.addSource(finding, {file, "m.h", "d.h"});
  EXPECT_THAT(sample.text(), HasSubstr("note: also reached from b, c, d and 2 more\n"));
  sample.report.isVerbose = true;
  EXPECT_THAT(sample.text(), HasSubstr("note: also reached from b, c, d, e and f\n"));
}

TEST(Text, IndirectlyAffectedFilesAreCountedWithOneExampleRoute) {
  const Project project;
  project.write({{"ui/far.cpp", includes({"mid/hub.h"})},
                 {"mid/hub.h", includes({"ui/near.h"})},
                 {"ui/near.cpp", includes({"ui/near.h"})},
                 {"ui/near.h", includes({"db/d.h"})},
                 {"db/d.h", ""}});
  project.rule("forbid: {from: ui/, to: db/}, transitive: true");
  EXPECT_THAT(project.run({"check"}).output,
              HasSubstr("  note: 2 more files break the rule here, such as "
                        "ui/far.cpp:1 -> hub.h:1 -> near.h:1\n"));
}

TEST(Text, MapsAreNamedOnce) {
  RouteSample sample;
  Finding &finding = sample.report.findings.front();
  finding.drift.maps = {"docs/a.map", "docs/b.map", "old/c.map"};
  EXPECT_THAT(sample.text(), HasSubstr("  note: compared with docs/a.map, b.map and old/c.map\n"));
  finding.drift.maps = {"ARCH.md"};
  finding.help = "add an arrow to ARCH.md";
  EXPECT_THAT(sample.text(), Not(HasSubstr("compared with")));
}

TEST(Text, ACycleGroupShowsOneShortestCycle) {
  SampleReport sample({{"a.h", "b.h"}, {"b.h", "c.h"}, {"c.h", "a.h"}, {"c.h", "b.h"}});
  sample.addCycle({"a.h", "b.h", "c.h", "a.h"}, 7);
  sample.addCycle({"b.h", "c.h", "b.h"}, 7);
  sample.addCycle({"c.h", "a.h", "b.h", "c.h"}, 7);
  sample.addCycle({"c.h", "b.h", "c.h"}, 7);
  EXPECT_EQ(sample.messages(), R"(b.h:1:10: error: a cycle [cycles]
    1 | #include "c.h"
      |          ^~~~~
  cycle: b.h:1
         -> c.h:2
         -> b.h
  note: 2 more lines are in the same cycle group: a.h:1 and c.h:1
)");
}

TEST(Text, ARuleWithManyMessagesPrintsItsReasonOnce) {
  SampleReport sample({{"a", "d.h"}, {"b", "d.h"}, {"c", "d.h"}, {"d", "d.h"}});
  for (const char *file : {"a", "b", "c"})
    sample.addFinding("r", {file, "d.h"});
  sample.report.rules.front().why = "Because.";
  EXPECT_EQ(StringRef(sample.text()).count("why: Because."), 3U);
  sample.addFinding("r", {"d", "d.h"});
  EXPECT_EQ(StringRef(sample.text()).count("why: Because."), 1U);
}

TEST(Summary, CountsEachRuleAndWhatWasNotChecked) {
  RouteSample sample;
  sample.report.findings.front().isWarning = true;
  sample.report.rules.push_back({.id = "old-debts", .baselined = 1200, .waived = 1});
  sample.report.coverage.skipped = 2;
  sample.report.undecided = {{.file = "ui/a.cpp", .cause = "its map is cut off"}};
  EXPECT_THAT(sample.text(), EndsWith(R"(
rules:     no-db      1 warning
           old-debts  1,200 baselined, 1 waived
read:      3 files and 1 compile command
unchecked: 2 compile commands for another language, another kind of step or a source that is gone
           1 case that the maps cannot decide
           (--verbose gives the places)
help:      `layerlint explain` says what each #include is for, and which can go
passed:    1 warning
)"));
  sample.report.isStrict = sample.report.isVerbose = true;
  EXPECT_THAT(sample.text(), HasSubstr("ui/a.cpp: note: its map is cut off [undecided]\n"));
  EXPECT_THAT(sample.text(), EndsWith("failed:    1 warning under --strict\n"));
}

TEST(Summary, SuggestsABaselineOnlyIfThereIsNone) {
  RouteSample sample;
  EXPECT_THAT(sample.text(), Not(HasSubstr("layerlint baseline")));
  sample.report.findings.resize(10, sample.report.findings.front());
  EXPECT_THAT(sample.text(), HasSubstr("layerlint baseline"));
  sample.report.rules.front().baselined = 1;
  EXPECT_THAT(sample.text(), Not(HasSubstr("layerlint baseline")));
}

TEST(Summary, AnIncompleteRunNeverReadsAsPassed) {
  RouteSample sample;
  sample.report.coverage.problems = {{"ui/a.cpp", 4, "\"x.h\" is not found", "build first", 3}};
  EXPECT_THAT(sample.text(), EndsWith("failed:    1 error; there may be more, as 1 problem left "
                                      "the run incomplete\n"));
  sample.report.findings.clear();
  EXPECT_EQ(sample.text(),
            R"(ui/a.cpp:4: error: "x.h" is not found (3 lines, such as this one) [incomplete]
  help: build first

read:      3 files and 1 compile command
incomplete: 1 problem kept some code from being checked; the rest gave no findings from 1 rule
)");
}

TEST(Problems, OnlyTheFirstTwentyShowUnlessVerbose) {
  const RouteSample sample;
  Coverage coverage;
  for (int i = 1; i <= 25; ++i)
    coverage.problems.push_back({.cause = "cause " + std::to_string(i)});
  auto rendered = [&](bool isVerbose) {
    return renderProblems(coverage, sample.report.folders, isVerbose, false);
  };
  EXPECT_THAT(rendered(false),
              EndsWith("cause 20 [incomplete]\n"
                       "layerlint: note: 5 more causes are not shown; --verbose lists all\n"));
  EXPECT_THAT(rendered(true), EndsWith("layerlint: error: cause 25 [incomplete]\n"));
}

TEST(InputErrors, EachNamesItsLocationCauseAndHelp) {
  Error errors = llvm::joinErrors(errorAt({"/p/.layerlint.yaml", 3}, "unknown key", "fix it"),
                                  errorAt({"/elsewhere/db.json"}, "it is empty"));
  errors = llvm::joinErrors(std::move(errors), llvm::createStringError("the disk is full"));
  EXPECT_EQ(renderErrors(std::move(errors), "/p/src", false),
            "../.layerlint.yaml:3: error: unknown key\n"
            "  help: fix it\n"
            "/elsewhere/db.json: error: it is empty\n"
            "layerlint: error: the disk is full\n");
  EXPECT_EQ(renderErrors(errorAt({"/p/c.yaml", 1}, "bad"), "", false), "/p/c.yaml:1: error: bad\n");
}

TEST(Why, ShowsEachLineToCutWithARoute) {
  const RouteSample sample;
  WhyAnswer answer{"ui/**", "db/**"};
  auto text = [&] {
    return renderWhyText(answer, sample.graph, sample.snapshot, sample.report.folders, false);
  };
  EXPECT_EQ(text(), "there is no route from ui/** to db/**\n");
  answer.cut = {sample.edge("ui/a.cpp", "mid/m.h")};
  answer.routes = {sample.route({"ui/a.cpp", "mid/m.h", "db/d.h"})};
  EXPECT_EQ(text(), R"(ui/a.cpp:1:10: cut: the include of mid/m.h
    1 | #include "mid/m.h"
      |          ^~~~~~~~~
  route: ui/a.cpp:1
         -> mid/m.h:1
         -> db/d.h

removing this line cuts every route from ui/** to db/**
)");
  const std::string json = renderWhyJson(answer, sample.graph);
  EXPECT_EQ(valueAt(json, "cut"), R"([{"file":"ui/a.cpp","line":1,"target":"mid/m.h"}])");
  EXPECT_EQ(valueAt(json, "routes/0/1/target"), "db/d.h");
}

} // namespace
} // namespace layerlint::test
