// Pruning on a smaller build must keep what a larger one needs. Each test records a finding, then
// takes it out of sight without fixing it, and at last fixes it.
#include "baseline/Baseline.h"
#include "tests/support/CMakeProject.h"

namespace layerlint::test {
namespace {

constexpr StringRef NoDb = "forbid: {from: ui/, to: db/}, transitive: true";

std::string includesIf(const std::string &macro, const std::string &header) {
  return "#ifdef " + macro + "\n" + includes({header}) + "#endif\n";
}

class PruneTest : public testing::Test, protected Project {
protected:
  PruneTest() { write({{"db/d.h", ""}, {"ui/main.cpp", ""}}); }

  void record() {
    EXPECT_THAT(run({"baseline"}).output, HasSubstr("Added"));
    recorded = read(BaselineName);
  }

  void expectKept() const {
    EXPECT_THAT(check().places(), IsEmpty());
    EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("Kept"));
    EXPECT_EQ(read(BaselineName), recorded);
  }

  void expectDropped() const {
    EXPECT_THAT(check().column("kind"), testing::Contains("baseline"));
    EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 0);
    EXPECT_THAT(read(BaselineName), testing::EndsWith("findings:\n"));
  }

private:
  std::string recorded;
};

TEST_F(PruneTest, ARuleThatIsOff) {
  write({{"ui/a.cpp", includes({"db/d.h"})}});
  rule(NoDb);
  record();
  rule(NoDb.str() + ", severity: off");
  expectKept();
  config("flags: [-I.]\nextends: [hygiene]");
  expectDropped();
}

TEST_F(PruneTest, AHeaderThatOnlyAnotherCommandFinds) {
  write({{"ui/a.cpp", includes({"d.h"})}});
  rule(NoDb, "build: build");
  database({{"ui/main.cpp", "c++ -c ui/main.cpp"}, {"ui/a.cpp", "c++ -Idb -c ui/a.cpp"}});
  record();
  database({{"ui/main.cpp", "c++ -c ui/main.cpp"}});
  expectKept();
  write({{"ui/a.cpp", includes({"<stddef.h>"})}});
  expectDropped();
}

TEST_F(PruneTest, ARouteThroughABranchThatThisBuildSkips) {
  write({{"ui/a.cpp", includes({"a.h"})},
         {"a.h", includesIf("CI", "b.h")},
         {"b.h", includes({"db/d.h"})}});
  rule(NoDb.str() + ", inactive: ignore", "flags: [-I., -DCI]");
  record();
  rule(NoDb.str() + ", inactive: ignore");
  expectKept();
  write({{"a.h", "#if 0\n#include \"b.h\"\n#endif\n"}});
  expectDropped();
}

TEST_F(PruneTest, ACycleThatASkippedBranchCloses) {
  write({{"db/d.cpp", includesIf("CI", "ui/u.h")},
         {"ui/u.h", includes({"db/d.h"})},
         {"ui/v.h", includes({"db/d.h"})}});
  rule("acyclic: '{part}/**', inactive: ignore", "flags: [-I., -DCI]");
  record();
  rule("acyclic: '{part}/**', inactive: ignore");
  expectKept();
  write({{"db/d.cpp", ""}});
  expectDropped();
}

TEST_F(PruneTest, ARequiredIncludeThatOnlyThisBuildTakes) {
  write({{"ui/main.cpp", includesIf("LOCAL", "db/d.h")}});
  rule("require: {from: ui/, to: db/d.h}");
  record();
  rule("require: {from: ui/, to: db/d.h}", "flags: [-I., -DLOCAL]");
  expectKept();
  write({{"ui/main.cpp", includes({"db/d.h"})}});
  expectDropped();
}

TEST_F(PruneTest, ACountThatIsHigherInAnotherBuild) {
  write({{"x.h", ""},
         {"y.h", ""},
         {"ui/main.cpp", includes({"x.h", "y.h"}) + includesIf("CI", "db/d.h")}});
  rule("limit: {files: ui/, includes: 1}", "flags: [-I., -DCI]");
  record();
  rule("limit: {files: ui/, includes: 1}");
  expectKept();
  write({{"ui/main.cpp", includes({"x.h"})}});
  expectDropped();
}

TEST_F(PruneTest, ARouteThroughAHeaderThatIsNotGeneratedYet) {
  write({{"ui/a.cpp", includes({"msg.pb.h"})}, {"gen/msg.pb.h", includes({"db/d.h"})}});
  rule(NoDb, "flags: [-I., -Igen]\nexclude: [gen/]\nallow_missing: ['*.pb.h']");
  record();
  remove("gen/msg.pb.h");
  write({{"gen/other.h", ""}});
  expectKept();
  write({{"ui/a.cpp", ""}});
  expectDropped();
}

TEST_F(PruneTest, AFileOutsideASparseCheckout) {
  write({{"ui/far/f.cpp", includes({"db/d.h"})}, {"ui/near/n.cpp", ""}});
  rule(NoDb);
  record();
  commit();
  shell("git sparse-checkout set ui/near db");
  EXPECT_EQ(check({"--strict"}).count("suppressed", "baseline"), 1);
  EXPECT_THAT(run({"baseline", "--prune"}).output, HasSubstr("has 1 entry"));
  shell("git sparse-checkout disable && rm ui/far/f.cpp");
  expectDropped();
}

TEST_F(PruneTest, AFileInASubmoduleThatIsNotCheckedOut) {
  write({{"ui/lib/x.cpp", includes({"db/d.h"})}});
  shell("cd ui/lib && git init -q && git add -A && git commit -qm start");
  rule(NoDb);
  commit();
  record();
  shell("mv ui/lib ../lib && mkdir ui/lib");
  expectKept();
  shell("git rm -q --cached ui/lib");
  expectDropped();
}

TEST_F(PruneTest, AGeneratedSourceThatThisBuildDoesNotCompile) {
  write({{"ui/gen.cpp", includes({"db/d.h"})}, {".gitignore", "ui/gen.cpp\n"}});
  rule(NoDb, "build: build");
  database({{"ui/main.cpp", "c++ -c ui/main.cpp"}, {"ui/gen.cpp", "c++ -I. -c ui/gen.cpp"}});
  commit();
  record();
  database({{"ui/main.cpp", "c++ -c ui/main.cpp"}});
  expectKept();
  remove("ui/gen.cpp");
  expectKept();
  write({{".gitignore", ""}});
  expectDropped();
}

TEST_F(PruneTest, RecordingKeepsAnErrorThatIsAWarningInThisBuild) {
  write({{"ui/a.cpp", includesIf("X", "m.h")}, {"m.h", includesIf("Y", "db/d.h")}});
  rule(NoDb, "flags: [-I., -DX, -DY]");
  record();
  rule(NoDb);
  EXPECT_EQ(run({"baseline"}).exitCode, 0);
  EXPECT_THAT(read(BaselineName), Not(HasSubstr("warning")));
}

TEST_F(PruneTest, AMissingHeaderKeepsNoEntryOfADirectRule) {
  write({{"ui/a.cpp", includes({"version.h", "db/d.h"})}});
  rule("forbid: {from: ui/, to: db/}", "flags: [-I.]\nallow_missing: [version.h]");
  record();
  write({{"ui/a.cpp", includes({"version.h"})}});
  expectDropped();
}

TEST_F(PruneTest, AWaivedLineIsGone) {
  write({{"ui/a.cpp", includesIf("CI", "db/d.h")}});
  rule(NoDb);
  record();
  write({{"ui/a.cpp", "#ifdef CI\n#include \"db/d.h\" // layerlint: allow(r) porting\n#endif\n"}});
  expectDropped();
}

TEST_F(PruneTest, AHeaderThatAnotherSearchPathFinds) {
  write({{"ui/a.cpp", includes({"mid.h"})},
         {"mid.h", includes({"port.h"})},
         {"linux/port.h", ""},
         {"win/port.h", includes({"inner.h"})},
         {"inner.h", includes({"db/d.h"})}});
  rule(NoDb, "flags: [-I., -Iwin]");
  record();
  rule(NoDb, "flags: [-I., -Ilinux]");
  expectKept();
  write({{"mid.h", includes({"linux/port.h"})}});
  expectDropped();
}

TEST_F(PruneTest, AGeneratedHeaderThatAnotherBuildFillsDifferently) {
  database({{"ui/a.cpp", "c++ -I. -Ibuild -c ui/a.cpp"}});
  rule(NoDb, "build: build");
  // Without other code, the header is taken for the one that it includes.
  for (const char *code : {"", "int option;\n"}) {
    write({{"ui/a.cpp", includes({"config.h"})}, {"build/config.h", includes({"db/d.h"}) + code}});
    record();
    write({{"build/config.h", ""}});
    expectKept();
    write({{"ui/a.cpp", ""}});
    expectDropped();
  }
}

TEST_F(PruneTest, AnOutsideHeaderThatDiffersBetweenMachines) {
  write({{"ui/a.cpp", includes({"<sdk.h>"})},
         {"../sdk/sdk.h", includes({"<secret.h>"})},
         {"../sdk/secret.h", ""}});
  rule("forbid: {from: ui/, to: <secret.h>}, transitive: true", "flags: [-I., -I../sdk]");
  record();
  write({{"../sdk/sdk.h", ""}});
  expectKept();
  write({{"ui/a.cpp", ""}});
  expectDropped();
}

TEST_F(PruneTest, AForcedIncludeInABranchThatThisBuildSkips) {
  write({{"pch.h", includesIf("CI", "db/d.h")}});
  rule(NoDb.str() + ", inactive: ignore", "flags: [-I., -include, pch.h, -DCI]");
  record();
  rule(NoDb.str() + ", inactive: ignore", "flags: [-I., -include, pch.h]");
  expectKept();
  write({{"pch.h", ""}});
  expectDropped();
}

TEST_F(PruneTest, AGeneratedHeaderKeepsNoEntryThatItHadNoPartIn) {
  write({{"ui/a.cpp", includes({"config.h", "db/d.h"})}, {"build/config.h", ""}});
  database({{"ui/a.cpp", "c++ -I. -Ibuild -c ui/a.cpp"}});
  rule(NoDb, "build: build");
  record();
  write({{"ui/a.cpp", includes({"config.h"})}});
  expectDropped();
}

TEST_F(PruneTest, AMoveThatGitHasNotSeenOrCannotSee) {
  write({{"ui/a.cpp", includes({"db/d.h"})}});
  rule(NoDb, "flags: [-I.]");
  record();
  commit();
  const std::string before = read(BaselineName);
  shell("mv ui/a.cpp ui/b.cpp");
  run({"baseline", "--prune"});
  EXPECT_EQ(read(BaselineName), before);
  commit();
  shell(R"(git clone -q --depth 1 "file://$PWD" ../shallow)");
  EXPECT_EQ(run({"baseline", "--prune"}, "../shallow").exitCode, 0);
  EXPECT_EQ(read("../shallow/" + BaselineName.str()), before);
  shell("git rm -q ui/b.cpp");
  expectDropped();
}

class PruneTargetsTest : public PruneTest {
protected:
  PruneTargetsTest() {
    write({{"db/d.cpp", includes({"db/d.h"})}, {"ui/main.cpp", includes({"db/d.h"})}});
  }

  void configure(const std::string &more) const {
    configureWithTargets(*this, "include_directories(.)\nadd_library(ui ui/main.cpp)\n" + more);
  }
};

TEST_F(PruneTargetsTest, ALinkToAnOptionalTarget) {
  rule("links: {}", "build: build");
  configure("add_library(db db/d.cpp)");
  record();
  configure("");
  expectKept();
  configure("add_library(db db/d.cpp)\ntarget_link_libraries(ui PRIVATE db)");
  expectDropped();
}

TEST_F(PruneTargetsTest, ASourceThatAnOptionalTargetCompilesToo) {
  rule("links: {}", "build: build");
  configure("add_library(db db/d.cpp)\nadd_library(db_shared SHARED db/d.cpp)\nadd_library(ui2 "
            "ui/main.cpp)");
  record();
  configure("add_library(db db/d.cpp)");
  expectKept();
  write({{"ui/main.cpp", ""}});
  expectDropped();
}

TEST_F(PruneTargetsTest, ACycleThatAnOptionalTargetCloses) {
  write({{"ui/main.h", ""},
         {"ui/main.cpp", includes({"ui/main.h", "db/d.h"})},
         {"db/d.cpp", includes({"db/d.h", "net/n.h"})},
         {"net/n.h", ""},
         {"net/n.cpp", includes({"net/n.h", "ui/main.h"})}});
  rule("acyclic: '@target/{name}'", "build: build");
  configure("add_library(db db/d.cpp)\nadd_library(net net/n.cpp)");
  record();
  configure("add_library(db db/d.cpp)");
  expectKept();
  configure("add_library(db db/d.cpp)\nadd_library(net net/n.cpp)");
  write({{"net/n.cpp", includes({"net/n.h"})}});
  expectDropped();
}

} // namespace
} // namespace layerlint::test
