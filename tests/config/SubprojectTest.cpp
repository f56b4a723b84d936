// `subprojects`: configs below the root, whose rules must mean what they mean on their own.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class SubprojectTest : public testing::Test, protected Project {
protected:
  SubprojectTest() {
    write({{"engine/ui/a.cpp", includes({"engine/db/d.h", "tools/x/db/d.h"})},
           {"engine/db/d.h", ""},
           {"tools/x/main.cpp", includes({"engine/db/d.h", "tools/x/db/d.h"})},
           {"tools/x/db/d.h", ""}});
    config("flags: [-I.]\nsubprojects: [engine]");
  }

  Strings foundWith(const std::string &engineConfig) const {
    write({{"engine/.layerlint.yaml", engineConfig}});
    return check().places();
  }
};

TEST_F(SubprojectTest, PatternsAndGroupsStartInTheSubproject) {
  write({{"tools/x/.layerlint.yaml", "groups: {low: db/}\nrules: [{id: r, forbid: {to: low}}]"}});
  config("flags: [-I.]\nsubprojects: [engine/, 'tools/*/']\ngroups: {low: '**'}");
  EXPECT_THAT(
      foundWith("groups: {'{m}': '{m}/**'}\nrules: [{id: r, forbid: {from: '!db', to: db}}]"),
      ElementsAre("engine/ui/a.cpp:1 engine/db/d.h", "tools/x/main.cpp:2 tools/x/db/d.h"));
  EXPECT_THAT(check().column("rule"), ElementsAre("engine/r", "tools/x/r"));
}

TEST_F(SubprojectTest, TheRestOfTheProjectIsOutsideToASubproject) {
  EXPECT_THAT(foundWith("rules: [{id: r, forbid: {to: '<tools/**>'}}]"),
              ElementsAre("engine/ui/a.cpp:2 tools/x/db/d.h"));
  EXPECT_THAT(foundWith("rules: [{id: r, allow: {ui/: [db/]}}]"), IsEmpty());
  EXPECT_THAT(foundWith("rules: [{id: r, limit: {includes: 1}}]"), IsEmpty());
}

TEST_F(SubprojectTest, AWaiverMayUseTheShortOrTheFullId) {
  write({{"engine/ui/a.cpp", "#include \"engine/db/d.h\" // layerlint: allow(r) old\n"
                             "#include \"engine/db/d.h\" // layerlint: allow(engine/r) old\n"
                             "#include \"engine/db/d.h\"\n"}});
  EXPECT_THAT(foundWith("rules: [{id: r, forbid: {to: db/}}]"),
              ElementsAre("engine/ui/a.cpp:3 engine/db/d.h"));
}

TEST_F(SubprojectTest, ItsExclusionsApplyAndTheRootCanOverrideItsRules) {
  EXPECT_THAT(foundWith("exclude: [ui]\nrules: [{id: r, forbid: {to: db/}}]"), IsEmpty());
  config("flags: [-I.]\nsubprojects: [engine]\noverrides: {engine/r: {severity: warning}}");
  foundWith("rules: [{id: r, forbid: {to: db/}}]");
  EXPECT_THAT(check().column("severity"), ElementsAre("warning"));
}

TEST_F(SubprojectTest, ANestedSubprojectIsAppliedOnce) {
  write({{"tools/.layerlint.yaml", "subprojects: [x/]"},
         {"tools/x/.layerlint.yaml", "rules: [{id: r, forbid: {to: db/}}]"}});
  config("flags: [-I.]\nsubprojects: ['**/']");
  EXPECT_THAT(check().column("rule"), ElementsAre("tools/x/r"));
}

TEST_F(SubprojectTest, ADiagramStartsInTheSubprojectAndUsesItsGroups) {
  write({{"engine/parts.mmd", "flowchart TD\n  ui\n  db\n"}});
  EXPECT_THAT(
      foundWith("groups: {ui: ui/, db: db/}\nrules: [{id: r, drift: {diagram: parts.mmd}}]"),
      ElementsAre("engine/ui/a.cpp:1 engine/db/d.h"));
}

TEST_F(SubprojectTest, ARunNamesTheConfigsThatItDoesNotApply) {
  write({{"tools/x/.layerlint.yaml", "extends: hygiene"},
         {"engine/.layerlint.yaml", "extends: hygiene"}});
  const std::string output = run({"check"}).output;
  EXPECT_THAT(output, HasSubstr("tools/x/.layerlint.yaml: note: this config is not applied"));
  EXPECT_THAT(output, Not(HasSubstr("engine/.layerlint.yaml")));
}

TEST_F(SubprojectTest, ErrorsNameTheFileThatHasThem) {
  EXPECT_THAT(refusal(), HasSubstr(".layerlint.yaml:3: error: 'engine' names no subfolder"));
  write({{"engine/.layerlint.yaml", "\nrules: [{id: r, forbid: {to: tools/}}]"}});
  EXPECT_THAT(refusal(), HasSubstr("engine/.layerlint.yaml:2: error: the pattern 'engine/tools/'"));
  write({{"engine/.layerlint.yaml", "subprojects: [./]"}});
  EXPECT_THAT(refusal(), HasSubstr("engine/.layerlint.yaml:1: error: './' names no subfolder"));
}

} // namespace
} // namespace layerlint::test
