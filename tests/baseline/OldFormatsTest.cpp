// format1.yaml was written by the first release, for the project below. Every later release must
// read it with its old meaning, so neither the file nor the project may change.
#include "baseline/Baseline.h"
#include "tests/support/CMakeProject.h"

namespace layerlint::test {
namespace {

class Format1Test : public testing::Test, protected Project {
protected:
  Format1Test() {
    write({{"ui/a b.cpp", includes({"mid/m.h"})},
           {"ui/caf\xE9.cpp", includes({"db/d.h"})},
           {"mid/m.h", includes({"db/d.h", "<stddef.h>"})},
           {"db/d.h", ""},
           {"src/a/a.h", includes({"src/b/b.h"})},
           {"src/a/a.cpp", includes({"src/b/b.h"})},
           {"src/b/b.h", ""},
           {"src/b/b.cpp", includes({"src/a/a.h"})}});
    configure("warning", "error");
    EXPECT_EQ(
        execute({"cp", LAYERLINT_SOURCE_DIR "/tests/baseline/format1.yaml", BaselineName.str()})
            .exitCode,
        0);
  }

  void configure(const std::string &systemSeverity, const std::string &foldersSeverity) const {
    config("flags: [-I.]\nrules:\n"
           "  - {id: reach, forbid: {from: ui/, to: db/}, transitive: true}\n"
           "  - {id: folders, acyclic: '{top}/{module}/**', severity: " +
           foldersSeverity +
           "}\n"
           "  - {id: small, limit: {files: ui/, includes: 1}, transitive: true}\n"
           "  - {id: system, forbid: {from: mid/, to: <stddef.h>}, severity: " +
           systemSeverity + "}");
  }
};

TEST_F(Format1Test, HidesAllItsFindingsAndIsNotRewrittenByCheck) {
  const std::string before = read(BaselineName);
  const Checked checked = check({"--strict"});
  EXPECT_THAT(checked.places(), IsEmpty());
  EXPECT_EQ(checked.count("suppressed", "baseline"), 7);
  EXPECT_EQ(read(BaselineName), before);
}

TEST_F(Format1Test, KeepsItsOldMeaning) {
  write({{"src/b/more.cpp", includes({"src/a/a.h"})}});
  configure("error", "error");
  EXPECT_THAT(check().places(), IsEmpty());
  write({{"ui/new.h", includes({"mid/m.h"})}});
  EXPECT_THAT(check().column("rule"), ElementsAre("reach", "small"));
}

TEST_F(Format1Test, PruningUpgradesItToARatchet) {
  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("to format 3"));
  EXPECT_EQ(read(BaselineName),
            "# Known findings, written by `layerlint baseline`. After a merge conflict, keep both "
            "sides.\n"
            R"(version: 3
findings:
  - {rule: folders, from: src/a, to: src/b, example: [src/a/a.cpp, src/b/b.h]}
  - {rule: folders, file: src/b/b.cpp, target: src/a/a.h}
  - {rule: reach, file: mid/m.h, target: db/d.h, source: ui/a b.cpp}
  - {rule: reach, file: ui/café.cpp, target: db/d.h}
  - {rule: small, file: ui/a b.cpp, count: 2}
  - {rule: system, file: mid/m.h, target: <stddef.h>, severity: warning}
)");
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
  write({{"src/b/more.cpp", includes({"src/a/a.h"})}});
  configure("error", "error");
  EXPECT_THAT(check().places(), ElementsAre("mid/m.h:2 <stddef.h>", "src/b/more.cpp:1 src/a/a.h"));
}

TEST_F(Format1Test, AnEntryForAMissingHeaderMatchesTheFileThatIsGuessedForIt) {
  write({{"mid/m.h", "#ifdef A\n#include \"a/a.h\"\n#endif\n"},
         {BaselineName.str(),
          "version: 1\nfindings:\n  - {rule: r, file: mid/m.h, target: <a/a.h>}"}});
  rule("forbid: {from: mid/, to: <a/**>}");
  EXPECT_THAT(check({"--no-baseline"}).places(), ElementsAre("mid/m.h:2 src/a/a.h"));
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(Format1Test, APairOfPartsSurvivesAnUpgradeWhileItsRuleIsOff) {
  configure("warning", "off");
  EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 0);
  configure("warning", "error");
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(Format1Test, AnUpgradeIsNoGrowthForAFrozenBaseline) {
  commit();
  EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 0);
  EXPECT_THAT(check({"--since", "HEAD", "--frozen-baseline"}).places(), IsEmpty());
}

class Format2Test : public testing::Test, protected Project {
protected:
  Format2Test() {
    write(
        {{"ui/old.h", includes({"db/d.h"})}, {"ui/a.cpp", includes({"ui/old.h"})}, {"db/d.h", ""}});
    writeEntries("  - {rule: r, file: ui/old.h, target: db/d.h}\n");
    rule(NoDb);
  }

  void writeEntries(const std::string &lines) const {
    write({{BaselineName.str(), "version: 2\nfindings:\n" + lines}});
  }
  void prune() const { EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 0); }

  static constexpr StringRef NoDb = "forbid: {from: ui/, to: db/}, transitive: true";
};

TEST_F(Format2Test, CoversTheFilesBehindASourceUntilItIsPruned) {
  commit();
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  prune();
  EXPECT_THAT(read(BaselineName), testing::EndsWith(R"(version: 3
findings:
  - {rule: r, file: ui/old.h, target: db/d.h}
  - {rule: r, file: ui/old.h, target: db/d.h, source: ui/a.cpp}
)"));
  EXPECT_THAT(run({"diff", "HEAD"}).output, HasSubstr("Baseline: no change"));
  write({{"ui/new.cpp", includes({"ui/old.h"})}});
  EXPECT_EQ(check().exitCode, 1);
}

TEST_F(Format2Test, PruningAlsoRecordsTheFilesOfAnotherBuild) {
  write({{"ui/win.cpp", "#ifdef WIN\n" + includes({"ui/old.h"}) + "#endif\n"}});
  rule(NoDb.str() + ", inactive: ignore");
  prune();
  EXPECT_THAT(read(BaselineName), Not(HasSubstr("loose")));
  rule(NoDb.str() + ", inactive: ignore", "flags: [-I., -DWIN]");
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
}

TEST_F(Format2Test, AFileWhoseMissingHeaderCouldLeadToTheLineStaysCovered) {
  write({{"ui/b.cpp", includes({"gen.h"})}});
  rule(NoDb, "flags: [-I.]\nallow_missing: [gen.h]");
  prune();
  write({{"gen.h", includes({"ui/old.h"})}});
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
}

TEST_F(Format2Test, AnEntryStaysLooseWhileAMissingHeaderCouldLeadToItsSource) {
  write({{"ui/b.cpp", includes({"gen.h"})},
         {"ui/old.h", includes({"m.h"})},
         {"m.h", includes({"db/d.h"})}});
  writeEntries("  - {rule: r, file: m.h, target: db/d.h, source: ui/old.h}\n");
  rule(NoDb, "flags: [-I.]\nallow_missing: [gen.h]");
  prune();
  EXPECT_THAT(read(BaselineName), testing::EndsWith("source: ui/old.h, loose: true}\n"));
  write({{"gen.h", includes({"ui/old.h"})}});
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  prune();
  EXPECT_THAT(read(BaselineName),
              testing::AllOf(HasSubstr("source: ui/b.cpp}\n"), Not(HasSubstr("loose"))));
}

TEST_F(Format2Test, EntriesForLinksAndArrowsGetTheirDetails) {
  write({{"db/d.cpp", includes({"db/d.h"})},
         {"arch.mmd", "flowchart TD\n  ui --> db\n  db --> ui\n"}});
  configureWithTargets(*this, "include_directories(.)\nadd_library(db db/d.cpp)\n"
                              "add_library(ui ui/a.cpp ui/old.h)");
  config("build: build\ngroups: {ui: ui/, db: db/}\n"
         "rules: [{id: l, links: {}}, {id: d, drift: {diagram: arch.mmd}}]");
  writeEntries(
      "  - {rule: d, file: arch.mmd, target: ui}\n  - {rule: l, file: ui/old.h, target: db/d.h}\n");
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
  prune();
  EXPECT_THAT(read(BaselineName), testing::EndsWith(R"(findings:
  - {rule: d, file: arch.mmd, target: ui, kind: stale, from: db}
  - {rule: l, file: ui/old.h, target: db/d.h, kind: unlinked, from: ui, to: db}
)"));
  EXPECT_THAT(check({"--strict"}).places(), IsEmpty());
}

} // namespace
} // namespace layerlint::test
