// Tests of the HTML report, which run it in headless Chromium.
#include "report/Hotspots.h"
#include "support/Encoding.h"
#include "tests/report/SampleReport.h"

#include <llvm/ADT/StringExtras.h>

#include <unistd.h>

namespace layerlint::test {
namespace {

/// Opens the HTML report, runs `script` in it, and returns the lines that the script passes to
/// `say` from page-driver.js. A script error or an attempt to load a resource also adds a line.
Strings runInPage(const SampleReport &sample, const std::string &script) {
  std::string page = sample.render(ReportFormat::Html);
  page.insert(page.find("<header>"),
              R"(<pre id="answer"></pre><script>)" +
                  sample.project.read(LAYERLINT_SOURCE_DIR "/tests/report/page-driver.js") +
                  "</script>");
  page.insert(page.rfind("</body>"), "<script>" + script + "</script>");
  sample.project.write({{"page.html", page}});

  Strings command{"chromium",
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--user-data-dir=" + sample.project.path("profile"),
                  "--dump-dom",
                  "file://" + sample.project.path("page.html")};
  if (geteuid() == 0)
    command.emplace_back("--no-sandbox");
  const ProcessResult result = sample.project.execute(command);
  EXPECT_EQ(result.exitCode, 0) << result.errors;

  const StringRef answer =
      StringRef(result.output).split(R"(id="answer">)").second.split('<').first;
  Strings lines;
  for (const StringRef line : llvm::split(answer.rtrim(), ' '))
    lines.push_back(llvm::fromHex(line));
  return lines;
}

struct LayeredSample : SampleReport {
  LayeredSample()
      : SampleReport({{"src/ui/a.cpp", "src/mid/m.h"},
                      {"src/ui/a.cpp", "<vector>"},
                      {"src/ui/b.cpp", "src/mid/m.h"},
                      {"src/mid/m.h", "src/db/d.h"},
                      {"src/mid/n.h", "src/db/e.h"},
                      {"src/db/d.h", "<thread>"}}) {
    addFinding("no-threads", {"src/db/d.h", "<thread>"}).isWarning = true;
    addSource(addFinding("no-db", {"src/ui/a.cpp", "src/mid/m.h", "src/db/d.h"}),
              {"src/ui/b.cpp", "src/mid/m.h", "src/db/d.h"});
    report.rules.push_back({.id = "clean"});
  }
};

TEST(Page, ShowsAndFiltersFindings) {
  EXPECT_THAT(runInPage(LayeredSample(), R"(
    const places = () => say(texts('#findings .location, #count'));
    say(texts('h1, .outcome, h2'));
    say(texts('#rules .counts'));
    say(texts('#findings .error :is(mark, .paths li)'));
    places();
    enter('#rule', 'no-threads'); places();
    enter('#path', 'UI/b.cpp'); places();
    enter('#rule', ''); places();
    press('1 warning'); places();
    say(texts('#hotspots li'));
    press('2 files'); places();
    press('through src/mid/m.h:1'); places();)"),
              ElementsAre("a project | failed 1 error and 1 warning | Rules | "
                          "Lines that most files depend on | Dependencies | Findings",
                          "1 warning | 1 error | no findings",
                          "\"src/db/d.h\" | src/ui/a.cpp:1 | src/mid/m.h:1 | src/db/d.h",
                          "2 findings | src/db/d.h:1 | src/mid/m.h:1",
                          "1 of 2 findings | src/db/d.h:1", "0 of 2 findings",
                          "1 of 2 findings | src/mid/m.h:1", "1 of 2 findings | src/db/d.h:1",
                          "src/mid/m.h:1 → src/db/d.h2 files", "1 of 2 findings | src/mid/m.h:1",
                          "2 findings | src/db/d.h:1 | src/mid/m.h:1"));
}

TEST(Page, LeadsWithTheCutOfACycleGroup) {
  SampleReport sample({{"a/a.h", "b/b.h"}, {"b/b.h", "a/a.h"}});
  const EdgeId forth = sample.addCycle({"a/a.h", "b/b.h", "a/a.h"}, 0).edge;
  const EdgeId back = sample.addCycle({"b/b.h", "a/a.h", "b/b.h"}, 0).edge;
  const auto summary = std::make_shared<CycleSummary>(
      CycleSummary{.pairs = {{"b", "a", {back}, 1, true}, {"a", "b", {forth}, 1}},
                   .memberCount = 2,
                   .lineCount = 2,
                   .cutLineCount = 1,
                   .isBetweenParts = true});
  for (Finding &finding : sample.report.findings)
    finding.cycle.summary = summary;
  EXPECT_THAT(runInPage(sample, R"(
    say(texts('#cycles :is(strong, code, summary)'));
    press('1 line, against 1'); say(texts('#findings .location'));)"),
              ElementsAre("Removing 1 line of 2 breaks every cycle among these 2 parts (by a "
                          "heuristic; fewer may do): | b → a | 1 pair outside the cut",
                          "b/b.h:1"));
}

TEST(Page, TheMatrixMarksViolationsBetweenGroupsOrFolders) {
  LayeredSample sample;
  for (const char *name : {"ui", "mid", "db"})
    sample.addGroup(name, std::string("src/") + name);
  EXPECT_THAT(runInPage(sample, R"(
    say(matrixCells()); say(texts('td button'));
    press('mid → db'); press('Show 1 finding'); say(texts('#findings .location'));
    press('Folders'); say(texts('tbody th')); say(matrixCells());
    press('src/mid/ → src/db/'); say(texts('#cell li'));
    press('mid/'); press('db/'); say(texts('tbody th'));
    press('src/'); say(matrixCells());)"),
              ElementsAre("ui → mid: 2 lines | mid → db: 2 lines, 1 violation error", "2 | 1/2",
                          "src/mid/m.h:1", "src/ | ui/ | mid/ | db/ | <outside>/<thread>",
                          "src/ui/ → src/mid/: 2 lines | "
                          "src/mid/ → src/db/: 2 lines, 1 violation error | "
                          "src/db/ → <thread>: 1 line, 1 violation warning",
                          "src/mid/m.h → src/db/d.h | src/mid/n.h → src/db/e.h",
                          "src/ | ui/ | mid/ | m.h | n.h | db/ | d.h | e.h | <outside>/<thread>",
                          "src/ → src/: 4 lines, 1 violation error | "
                          "src/ → <thread>: 1 line, 1 violation warning"));
}

TEST(Page, ALargeReportIsShownAPageAtATime) {
  std::vector<SampleLine> lines(130);
  for (size_t i = 0; i < lines.size(); ++i)
    lines[i] = {"part" + std::to_string(i) + "/a.h", "db/d.h"};
  SampleReport sample(lines);
  for (const SampleLine &line : ArrayRef(lines).take_back(60))
    sample.addFinding("r", {line.file, line.target});
  EXPECT_THAT(runInPage(sample, R"(
    const count = selector => say(String(texts(selector).length));
    count('#findings .location'); press('Show more'); count('#findings .location'); count('#more');
    count('tbody th'); count('#matrix td .error'); say(texts('#omitted'));)"),
              ElementsAre("50", "60", "0", "120", "60",
                          "Left out: 11 rows with fewer violations and lines."));
}

TEST(Page, AnEmptyIncompleteRunShowsOnlyItsProblems) {
  SampleReport sample({});
  sample.report.coverage.problems = {{"a.cpp", 2, "\"x.h\" is not found", "build first"}};
  EXPECT_THAT(runInPage(sample, "say(texts('#verdict, h2, #problems :is(p, dd)'));"),
              ElementsAre("incomplete | Why the run is incomplete | a.cpp:2 | "
                          "\"x.h\" is not found | build first"));
}

TEST(Page, MarkupInTextIsShownAsText) {
  const std::string text = "</script><img src=x>\"&amp;<!--{{data}}\xE9";
  EXPECT_THAT(runInPage(UserTextSample(text), R"(
    say(texts('#findings .message')); say(texts('tbody th'));
    press('Folders'); say(String(document.images.length));)"),
              ElementsAre("error: " + toUtf8(text), toUtf8(text) + " | db", "0"));
}

TEST(Hotspots, RankTheProjectsLinesByTheFilesThatCrossThem) {
  SampleReport sample({{"a", "hub.h"},
                       {"b", "hub.h"},
                       {"c", "vendor/v.h"},
                       {"hub.h", "vendor/v.h"},
                       {"vendor/v.h", "m.h"},
                       {"m.h", "d.h"}});
  Finding &finding = sample.addFinding("r", {"c", "vendor/v.h", "m.h", "d.h"});
  for (const char *file : {"a", "b"})
    sample.addSource(finding, {file, "hub.h", "vendor/v.h", "m.h", "d.h"});
  finding.affected = std::vector<FileId>(9);
  Strings ranked;
  for (const report::Hotspot &hotspot : report::findHotspots(sample.graph, finding, 10))
    ranked.push_back(sample.graph.file(sample.graph.edge(hotspot.edge).from).name + " " +
                     std::to_string(hotspot.files));
  EXPECT_THAT(ranked, ElementsAre("m.h 9", "hub.h 2"));
}

TEST(Hotspots, CountTheFilesOfASharedSourceListOnEachRouteSuffix) {
  SampleReport sample(
      {{"a", "all.h"}, {"b", "all.h"}, {"all.h", "mid.h"}, {"mid.h", "x.h"}, {"mid.h", "y.h"}});
  std::vector<Origin> sources;
  for (const char *file : {"a", "b"})
    sources.push_back(
        {.file = *sample.graph.find(file), .route = sample.route({file, "all.h", "mid.h"})});
  const OriginList shared(std::move(sources));
  for (const char *target : {"x.h", "y.h"})
    sample.addFinding("r", {"a", "all.h", "mid.h", target}).origins =
        shared.withRouteSuffix(sample.route({"mid.h", target}));

  const auto hotspots = report::findHotspots(sample.graph, sample.report.findings, 10);
  using testing::FieldsAre;
  EXPECT_THAT(hotspots, ElementsAre(FieldsAre(sample.edge("all.h", "mid.h"), 2, ElementsAre(0, 1)),
                                    FieldsAre(sample.edge("mid.h", "x.h"), 2, ElementsAre(0)),
                                    FieldsAre(sample.edge("mid.h", "y.h"), 2, ElementsAre(1))));
}

} // namespace
} // namespace layerlint::test
