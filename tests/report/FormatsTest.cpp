// Tests of the formats that programs read: JSON, SARIF, JUnit, GitHub's and GitLab's.
#include "support/Encoding.h"
#include "support/Paths.h"
#include "tests/report/SampleReport.h"

#include <pugixml.hpp>

#include <random>

namespace layerlint::test {
namespace {

const Problem MissingHeader{"ui/a.cpp", 4, "\"x.h\" is not found", "build first"};

TEST(Json, HoldsEveryFieldOfAFinding) {
  RouteSample sample;
  sample.report.rules.front().baselined = 2;
  sample.report.coverage.problems = {MissingHeader};
  const std::string json = sample.render(ReportFormat::Json);
  EXPECT_EQ(valueAt(json, "findings/0"),
            R"({"affected":1,"chain":[{"file":"ui/a.cpp","line":1,"target":"mid/m.h"},)"
            R"({"file":"mid/m.h","line":1,"target":"db/d.h"}],"column":10,"evidence":"active",)"
            R"("file":"mid/m.h","fingerprint":"print0","guessed":false,)"
            R"("help":"ask the service","kind":"forbid",)"
            R"("line":1,"maps":[],"message":"may not reach db/d.h","notes":[],"rule":"no-db",)"
            R"("severity":"error","sources":["ui/a.cpp"],"target":"db/d.h"})");
  EXPECT_EQ(valueAt(json, "problems"), R"([{"cause":"\"x.h\" is not found","count":1,)"
                                       R"("file":"ui/a.cpp","help":"build first","line":4}])");
  EXPECT_EQ(valueAt(json, "suppressed"), R"({"baseline":2,"waived":0})");
  EXPECT_EQ(valueAt(json, "coverage"),
            R"({"commands":1,"failed":0,"maps":0,"skipped":0,"unresolved":0})");

  sample.report.findings.front().target.reset();
  EXPECT_EQ(valueAt(sample.render(ReportFormat::Json), "findings/0/target"), "null");
}

TEST(Sarif, HasWhatCodeScanningRequires) {
  RouteSample sample;
  sample.report.folders.repository = folderOf(sample.project.root());
  const std::string run = valueAt(sample.render(ReportFormat::Sarif), "runs/0");
  EXPECT_EQ(valueAt(run, "tool/driver/rules/0/shortDescription/text"), "what no-db demands");
  EXPECT_EQ(valueAt(run, "tool/driver/rules/0/fullDescription/text"), "Screens know no SQL.");
  EXPECT_THAT(valueAt(run, "tool/driver/rules/0/help/text"), HasSubstr("no SQL"));
  EXPECT_EQ(valueAt(run, "invocations/0/executionSuccessful"), "true");
  EXPECT_EQ(valueAt(run, "results/0/partialFingerprints"), R"({"layerlint/v1":"print0"})");
  EXPECT_EQ(valueAt(run, "results/0/locations/0/physicalLocation"),
            R"({"artifactLocation":{"uri":"a%20project/mid/m.h"},)"
            R"("region":{"endColumn":18,"endLine":1,"startColumn":10,"startLine":1}})");
  const std::string steps = valueAt(run, "results/0/codeFlows/0/threadFlows/0/locations");
  EXPECT_EQ(valueAt(steps, "0/location/physicalLocation/artifactLocation/uri"),
            "a%20project/ui/a.cpp");
  EXPECT_EQ(valueAt(steps, "1/location/message/text"),
            "a project/mid/m.h includes a project/db/d.h");
}

TEST(Sarif, AStepInAGeneratedHeaderGetsThePlaceOfTheLineThatLedThere) {
  SampleReport sample({{"a.cpp", "@build/g.h"}, {"@build/g.h", "m.h"}, {"m.h", "d.h"}});
  sample.addFinding("r", {"a.cpp", "@build/g.h", "m.h", "d.h"});
  const std::string step =
      valueAt(sample.render(ReportFormat::Sarif),
              "runs/0/results/0/codeFlows/0/threadFlows/0/locations/1/location");
  EXPECT_EQ(valueAt(step, "physicalLocation/artifactLocation/uri"), "a.cpp");
  EXPECT_EQ(valueAt(step, "message/text"), "@build/g.h includes m.h");
}

TEST(Sarif, ColumnsCountUtf16Units) {
  RouteSample sample;
  sample.project.write({{"mid/m.h", "/*é😀*/#include \"db/d.h\"\n"}});
  sample.report.findings.front().column = 20;
  EXPECT_EQ(valueAt(sample.render(ReportFormat::Sarif),
                    "runs/0/results/0/locations/0/physicalLocation/region"),
            R"({"endColumn":25,"endLine":1,"startColumn":17,"startLine":1})");
}

TEST(Sarif, EscapesLinksAndPlaceholders) {
  auto written = [](const std::string &text) {
    return valueAt(UserTextSample(text).render(ReportFormat::Sarif),
                   "runs/0/tool/driver/rules/0/fullDescription/text");
  };
  EXPECT_EQ(written("[here](1)"), R"(\[here\](1))");
  EXPECT_EQ(written("the {0}"), "the {{0}}");
  EXPECT_EQ(written("a[1] in {part}"), "a[1] in {part}");
}

TEST(Sarif, AnUnknownRuleOfAWaiverIsDeclared) {
  RouteSample sample;
  Finding &waiver = sample.addFinding("no-db", {"ui/a.cpp", "mid/m.h"}, FindingKind::Waiver);
  waiver.rule = "misspelt";
  const std::string run = valueAt(sample.render(ReportFormat::Sarif), "runs/0");
  EXPECT_EQ(valueAt(run, "results/1/ruleIndex"), "1");
  EXPECT_EQ(valueAt(run, "tool/driver/rules/1/id"), "misspelt");
}

TEST(Sarif, KeepsErrorsOfEveryRuleWithinGithubsLimitAndSaysWhatIsLeftOut) {
  RouteSample sample;
  std::vector<Finding> &findings = sample.report.findings;
  const Finding error{.rule = "no-db", .file = "mid/m.h"};
  findings.assign(25'001, error);
  findings.front().isWarning = true;
  findings.push_back({.rule = "last", .file = "ui/a.cpp"});

  const std::string sarif = sample.render(ReportFormat::Sarif);
  EXPECT_EQ(StringRef(sarif).count(R"("ruleId": "no-db")"), 24'999U);
  EXPECT_EQ(StringRef(sarif).count(R"("ruleId": "last")"), 1U);
  EXPECT_EQ(StringRef(sarif).count("this file leaves out 2 findings of no-db"), 1U);
}

TEST(Sarif, LongRoutesCountTowardsTheLimit) {
  RouteSample sample;
  Finding &finding = sample.report.findings.front();
  finding.chain.resize(100'001, finding.chain.back());
  const std::string run = valueAt(sample.render(ReportFormat::Sarif), "runs/0");
  EXPECT_EQ(valueAt(run, "results"), "[]");
  EXPECT_THAT(run, HasSubstr("leaves out 1 finding of no-db"));
}

std::string xmlValue(const std::string &xml, const char *query) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result parsed = document.load_string(xml.c_str()); !parsed)
    return parsed.description();
  return pugi::xpath_query(query).evaluate_string(document);
}

TEST(Junit, HasACaseForEachFindingAndEachCleanRule) {
  RouteSample sample;
  sample.report.rules.push_back({.id = "clean", .description = "no cycles"});
  EXPECT_EQ(sample.render(ReportFormat::Junit), R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="layerlint" tests="2" failures="1" errors="0">
  <testsuite name="no-db" tests="1" failures="1" errors="0">
    <testcase classname="layerlint.no-db" name="mid/m.h:1: may not reach db/d.h" file="mid/m.h">
      <failure type="no-db" message="may not reach db/d.h">mid/m.h:1: error: may not reach db/d.h
why: Screens know no SQL.
route: ui/a.cpp:1 -&gt; mid/m.h:1 -&gt; db/d.h
help: ask the service</failure>
    </testcase>
  </testsuite>
  <testsuite name="clean" tests="1" failures="0" errors="0">
    <testcase classname="layerlint.clean" name="no cycles" />
  </testsuite>
</testsuites>
)");
}

TEST(Junit, AWarningFailsOnlyWhenStrict) {
  RouteSample sample;
  sample.report.findings.front().isWarning = true;
  EXPECT_EQ(xmlValue(sample.render(ReportFormat::Junit), "count(//failure)"), "0");
  sample.report.isStrict = true;
  EXPECT_EQ(xmlValue(sample.render(ReportFormat::Junit), "count(//failure)"), "1");
}

TEST(Github, AnnotatesTheLine) {
  EXPECT_EQ(RouteSample().render(ReportFormat::Github),
            "::error file=mid/m.h,line=1,title=layerlint no-db::mid/m.h:1: may not reach db/d.h"
            "%0Awhy: Screens know no SQL.%0Aroute: ui/a.cpp:1 -> mid/m.h:1 -> db/d.h"
            "%0Ahelp: ask the service\n"
            "layerlint failed: 1 error\n");
  EXPECT_THAT(UserTextSample("a,b:c%").render(ReportFormat::Github),
              HasSubstr("::error file=ui/a%2Cb%3Ac%25,line=1,"));
}

TEST(Gitlab, HasAnIssueForEachFinding) {
  EXPECT_EQ(valueAt(RouteSample().render(ReportFormat::Gitlab), "0"),
            R"json({"check_name":"no-db","description":"may not reach db/d.h (Screens know no )json"
            R"json(SQL.)","fingerprint":"print0","location":{"lines":{"begin":1},)json"
            R"json("path":"mid/m.h"},"severity":"major"})json");
}

TEST(CiFormats, NoneLooksCleanAfterAnIncompleteRun) {
  RouteSample sample;
  sample.report.findings.clear();
  sample.report.coverage.problems = {MissingHeader, {.cause = "it concerns no file"}};
  const std::string invocation =
      valueAt(sample.render(ReportFormat::Sarif), "runs/0/invocations/0");
  EXPECT_EQ(valueAt(invocation, "properties/complete"), "false");
  EXPECT_EQ(valueAt(invocation, "toolExecutionNotifications/1/level"), "error");
  EXPECT_EQ(valueAt(invocation, "executionSuccessful"), "true") << "or GitHub rejects the file";
  EXPECT_EQ(xmlValue(sample.render(ReportFormat::Junit), "/testsuites/@errors"), "2");
  EXPECT_EQ(StringRef(sample.render(ReportFormat::Github)).count("::error "), 2U);
  EXPECT_EQ(valueAt(sample.render(ReportFormat::Gitlab), "1/severity"), "critical");
}

/// Returns a random file name made of characters that are special in at least one format.
std::string randomSpecialText(std::mt19937 &random) {
  static const Strings Pieces{
      "<b>",      "<!--",         "]]>",      "&amp;",     "\"",  "'",    "\\", "\n", "\r",
      "\t",       "\x1b[",        "\x01",     "::error::", "%0A", ",",    "{{", "}}", "\xE9",
      "\xC2\x9B", "\xEF\xBF\xBF", "\xF0\x9F", "é",         " ",   "name", "#"};
  std::string text = "x";
  for (int i = 0; i < 6; ++i)
    text += Pieces[random() % Pieces.size()];
  return text;
}

TEST(UserText, IsEscapedInEveryFormat) {
  std::mt19937 random(1);
  const UserTextSample plain("plain");
  for (int round = 0; round < 200; ++round) {
    const std::string text = randomSpecialText(random);
    SCOPED_TRACE(testing::PrintToString(text));
    const UserTextSample sample(text);
    using enum ReportFormat;
    for (const ReportFormat format : {Text, Json, Sarif, Junit, Github, Gitlab, Html}) {
      const std::string output = sample.render(format);
      EXPECT_TRUE(llvm::json::isUTF8(output));
      EXPECT_EQ(output.find_first_of("\r\x01\x1b"), std::string::npos);
      EXPECT_EQ(llvm::count(output, '\n'), llvm::count(plain.render(format), '\n'));
    }
    EXPECT_EQ(valueAt(sample.render(Json), "findings/0/message"),
              toUtf8(text) + " (under " + toUtf8(text) + ")");
    EXPECT_EQ(valueAt(sample.render(Sarif), "runs/0/results/0/ruleId"), toUtf8(text));
    EXPECT_EQ(valueAt(sample.render(Gitlab), "0/location/path"), "ui/" + toUtf8(text));
    EXPECT_EQ(xmlValue(sample.render(Junit), "count(//*)"), "7");
    EXPECT_THAT(sample.render(Junit), Not(HasSubstr("\xEF\xBF\xBF")));
    EXPECT_EQ(llvm::count(sample.render(Html), '<'), llvm::count(plain.render(Html), '<'));
  }
}

} // namespace
} // namespace layerlint::test
