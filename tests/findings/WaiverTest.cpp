#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class WaiverTest : public testing::Test, protected Project {
protected:
  WaiverTest() {
    write({{"db/d.h", ""}, {"mid/m.h", includes({"db/d.h"})}});
    config("flags: [-I.]\nrules:\n"
           "  - {id: direct, forbid: {from: ui/, to: db/}}\n"
           "  - {id: reach, forbid: {from: ui/, to: db/}, transitive: true}\n"
           "  - {id: idle, acyclic: '**', severity: off}");
  }

  Checked withSource(const std::string &text) const {
    write({{"ui/a.cpp", text}});
    return check();
  }
};

TEST_F(WaiverTest, HidesTheNamedRulesOnly) {
  const Checked one = withSource("#include \"db/d.h\" // layerlint: allow(direct) porting\n");
  EXPECT_THAT(one.column("rule"), ElementsAre("reach"));
  const Checked both =
      withSource("/* layerlint: allow(direct, reach) porting */\n#include \"db/d.h\"");
  EXPECT_THAT(both.places(), IsEmpty());
  EXPECT_EQ(both.count("suppressed", "waived"), 2);
}

TEST_F(WaiverTest, CoversOneLine) {
  EXPECT_THAT(withSource("#include \"mid/m.h\" // layerlint: allow(reach, direct) porting\n"
                         "#include \"db/d.h\"\n")
                  .places(),
              ElementsAre("ui/a.cpp:2 db/d.h", "ui/a.cpp:2 db/d.h"));
}

TEST_F(WaiverTest, AWaiverAtTheStartOfARouteHidesOnlyThatSource) {
  write({{"ui/b.cpp", includes({"mid/m.h"})}});
  const Checked checked = withSource("#include \"mid/m.h\" // layerlint: allow(reach) porting\n");
  EXPECT_THAT(checked.column("sources"), ElementsAre(R"(["ui/b.cpp"])"));
}

TEST_F(WaiverTest, AFileWaiverHidesOnlyTheFindingsInItsFile) {
  EXPECT_THAT(withSource("#include \"db/d.h\"\n#include \"mid/m.h\"\n"
                         "// layerlint: allow-file(direct, reach) generated\n")
                  .places(),
              ElementsAre("mid/m.h:1 db/d.h"));
}

TEST_F(WaiverTest, AMalformedWaiverHasNoEffectAndSaysWhy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"allow(direct)", "it gives no reason"},
      {"allow(direct) --", "it gives no reason"},
      {"allow(direkt) porting", "there is no rule 'direkt'"},
      {"allow() porting", "it names no rule"},
      {"allow direct porting", "its rule ids are not in parentheses"},
      {"ignore(direct) porting", "'ignore' is neither 'allow' nor 'allow-file'"}};
  for (const auto &[waiver, cause] : cases) {
    const Checked checked = withSource("#include \"db/d.h\" // layerlint: " + waiver + "\n");
    EXPECT_THAT(checked.column("kind"),
                testing::UnorderedElementsAre("forbid", "forbid", "waiver"));
    EXPECT_THAT(checked.column("message"), testing::Contains(HasSubstr(cause))) << waiver;
  }
}

TEST_F(WaiverTest, IgnoresAWaiverInAStringLiteral) {
  EXPECT_THAT(withSource("auto s = \"// layerlint: allow-file(direct, reach) no\";\n"
                         "#include \"db/d.h\"\n")
                  .column("kind"),
              ElementsAre("forbid", "forbid"));
}

TEST_F(WaiverTest, AnUnusedWaiverIsAWarningUnlessItsRuleIsOff) {
  EXPECT_THAT(withSource("#include <vector> // layerlint: allow(reach) old\n").column("message"),
              ElementsAre("this waiver hides nothing"));
  EXPECT_EQ(check().exitCode, 0);
  EXPECT_EQ(check({"--strict"}).exitCode, 1);
  EXPECT_THAT(withSource("#include <vector> // layerlint: allow(idle) later\n").places(),
              IsEmpty());
}

TEST_F(WaiverTest, WaivingOneLineHidesAWholeCycle) {
  write({{"a.h", "#pragma once\n#include \"b.h\" // layerlint: allow(r) forward declarations\n"},
         {"b.h", "#pragma once\n#include \"a.h\"\n"}});
  rule("acyclic: '**'");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), IsEmpty());
  EXPECT_EQ(checked.count("suppressed", "waived"), 2);
}

} // namespace
} // namespace layerlint::test
