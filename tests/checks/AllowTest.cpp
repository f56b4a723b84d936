// The `allow` rule, `@std`, and groups that come from a capture.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

constexpr StringRef ModuleGroups = "flags: [-I.]\ngroups: {'{module}': 'src/{module}/**'}";

class AllowTest : public testing::Test, protected Project {
protected:
  AllowTest() {
    write({{"src/app/main.cpp", includes({"src/net/net.h", "<unistd.h>"})},
           {"src/net/net.h", includes({"src/core/core.h"})},
           {"src/core/core.h", ""}});
  }

  Strings found(StringRef body, StringRef top = ModuleGroups) const {
    rule(body, top);
    return check().places();
  }
};

TEST_F(AllowTest, SaysWhatIsDeniedAndWhatIsAllowed) {
  rule("allow: {app: [core], net: [core], core: []}", ModuleGroups);
  EXPECT_THAT(check().column("kind"), ElementsAre("allow"));
  EXPECT_THAT(check().column("message"),
              ElementsAre("app may not include src/net/net.h, which is in net"));
  EXPECT_THAT(check().column("help"), ElementsAre("app may use only its own files, and core"));
}

TEST_F(AllowTest, JudgesOutsideHeadersOnlyIfTheListNamesOne) {
  write({{"src/core/core.h", includes({"<stdbool.h>", "<cstdio>", "<unistd.h>", "vendor/v.h"})},
         {"vendor/v.h", ""}});
  const std::string top = ModuleGroups.str() + "\nexclude: [vendor/]";
  EXPECT_THAT(found("allow: {core: []}", top), IsEmpty());
  EXPECT_THAT(found("allow: {core: ['@std']}", top),
              ElementsAre("src/core/core.h:3 <unistd.h>", "src/core/core.h:4 vendor/v.h"));
  EXPECT_THAT(found("allow: {core: ['@std', '<unistd.h>', vendor/]}", top), IsEmpty());
}

TEST_F(AllowTest, JudgesAnUngeneratedHeaderByThePathThatItWouldHave) {
  write({{"src/core/core.h", includes({"src/core/own.pb.h", "src/app/msg.pb.h"})}});
  EXPECT_THAT(found("allow: {core: []}", ModuleGroups.str() + "\nallow_missing: ['**/*.pb.h']"),
              ElementsAre("src/core/core.h:2 src/app/msg.pb.h"));
}

TEST_F(AllowTest, AWrittenKeyWinsOverTheSameCapturedOne) {
  EXPECT_THAT(found("allow: {'{module}': [], app: [net]}"),
              ElementsAre("src/net/net.h:1 src/core/core.h"));
}

TEST_F(AllowTest, AWideKeyMayIncludeTheFilesOfANarrowerOneWithinIt) {
  EXPECT_THAT(found("allow: {src/: [], src/net/: []}"),
              ElementsAre("src/net/net.h:1 src/core/core.h"));
}

TEST_F(AllowTest, CoversReportsAFileUnderNoKey) {
  rule("allow: {app: [net], net: [core]}, covers: src/", ModuleGroups);
  EXPECT_THAT(check().places(), ElementsAre("src/core/core.h:1 -"));
  EXPECT_THAT(check().column("kind"), ElementsAre("unassigned"));
}

TEST_F(AllowTest, ATransitiveRuleAlsoJudgesWhatAnAllowedFileIncludes) {
  rule("allow: {app: [net]}, transitive: true", ModuleGroups);
  EXPECT_THAT(check().places(), ElementsAre("src/net/net.h:1 src/core/core.h"));
  EXPECT_THAT(check().column("sources"), ElementsAre(R"(["src/app/main.cpp"])"));
}

TEST_F(AllowTest, WorksWithTheBaselineWaiversAndChangedFiles) {
  rule("allow: {'{module}': []}", ModuleGroups);
  ASSERT_EQ(run({"baseline"}).exitCode, 0);
  commit();
  write({{"src/new/a.h", "#include \"src/net/net.h\" // layerlint: allow(r) agreed\n"
                         "#include \"src/core/core.h\"\n"}});
  shell("git add src");
  EXPECT_THAT(check({"--staged"}).places(), ElementsAre("src/new/a.h:2 src/core/core.h"));
  EXPECT_EQ(check().count("suppressed", "waived"), 1);
  EXPECT_EQ(check().count("suppressed", "baseline"), 2);
}

TEST_F(AllowTest, RefusesKeysAndListsThatMeanNothing) {
  const std::vector<std::pair<StringRef, StringRef>> cases{
      {"allow: {}", "'allow' has no key"},
      {"allow: {core: }", "write [] to allow only its own files"},
      {"allow: {'@std': []}", "names outside headers"},
      {"allow: {app: [nte]}", "there is no group 'nte'"},
      {"allow: {app: [net, '!nte']}", "it would be src/nte/**"}};
  for (const auto &[body, words] : cases) {
    rule(body, ModuleGroups);
    EXPECT_THAT(refusal(), HasSubstr(words.str())) << body.str();
  }
}

TEST_F(AllowTest, CapturedGroupsWorkInOtherGroupsAndInWhy) {
  const std::string top = "flags: [-I.]\ngroups: {upper: [lib-app, lib-net], code: 'src/{m}/**', "
                          "'lib-{m}': [code, '!**/*.cpp']}";
  write({{"src/app/app.h", includes({"src/core/core.h"})}});
  EXPECT_THAT(found("forbid: {from: upper, to: lib-core}", top),
              ElementsAre("src/app/app.h:1 src/core/core.h", "src/net/net.h:1 src/core/core.h"));
  EXPECT_THAT(run({"why", "lib-net", "lib-core"}).output, HasSubstr("src/net/net.h:1"));
}

TEST_F(AllowTest, AWrittenGroupReplacesACapturedOne) {
  EXPECT_THAT(
      found("forbid: {to: core}", "flags: [-I.]\ngroups: {'{m}': 'src/{m}/**', core: src/net/}"),
      ElementsAre("src/app/main.cpp:1 src/net/net.h"));
}

TEST_F(AllowTest, AGroupMustCaptureWhatItsNameUses) {
  rule("acyclic: src/", "flags: [-I.]\ngroups: {'{module}': 'src/{m}/**'}");
  EXPECT_THAT(refusal(), HasSubstr("no pattern of the group '{module}' captures {module}"));
}

} // namespace
} // namespace layerlint::test
