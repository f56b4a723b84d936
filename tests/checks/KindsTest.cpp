// Edge cases of the rule kinds. The examples in docs/rules.md test their ordinary use.
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

class KindsTest : public testing::Test, protected Project {
protected:
  Strings found(StringRef body, StringRef top = "flags: [-I.]") const {
    rule(body, top);
    return check().places();
  }

  static std::string guarded(const Strings &headers) {
    return "#pragma guarded\n" + includes(headers);
  }
};

TEST_F(KindsTest, AnExcludedFileMatchesByPathAndBySpelling) {
  write({{"api/a.h", includes({"<json/json.h>"})}, {"vendor/json/json.h", ""}});
  const char *top = "flags: [-Ivendor]\nexclude: [vendor/]";
  for (const char *body : {"forbid: {to: '<json/**>'}", "forbid: {to: vendor/}"})
    EXPECT_THAT(found(body, top), ElementsAre("api/a.h:1 vendor/json/json.h"));
  EXPECT_THAT(found("forbid: {to: ['<**>', '!<json/**>']}", top), IsEmpty());
}

TEST_F(KindsTest, ASelectorOfOnlyNegationsLeavesOutsideHeadersAlone) {
  write({{"core/a.cpp", includes({"<vector>", "core/a.h", "ui/u.h"})},
         {"core/a.h", ""},
         {"ui/u.h", ""}});
  EXPECT_THAT(found("forbid: {from: core/, to: '!core/'}"), ElementsAre("core/a.cpp:3 ui/u.h"));
}

TEST_F(KindsTest, AffectedAlsoCountsFilesThatReachALineThroughASource) {
  write({{"ui/a.cpp", includes({"mid.h"})},
         {"mid.h", includes({"ui/u.h"})},
         {"ui/u.h", includes({"db/d.h"})},
         {"db/d.h", ""}});
  rule("forbid: {from: ui/, to: db/}, transitive: true");
  const Checked checked = check();
  EXPECT_THAT(checked.column("affected"), ElementsAre("2"));
  EXPECT_THAT(checked.column("sources"), ElementsAre(R"(["ui/u.h"])"));
  EXPECT_THAT(run({"check"}).output, HasSubstr("ui/a.cpp:1"));
}

TEST_F(KindsTest, CapturesWorkInsideGroups) {
  write({{"a/a.cpp", includes({"a/detail/x.h", "b/detail/y.h"})},
         {"a/detail/x.h", ""},
         {"b/detail/y.h", ""}});
  EXPECT_THAT(found("forbid: {from: '!module', to: hidden}",
                    "flags: [-I.]\ngroups: {module: '{m}/**', hidden: '{m}/detail/**'}"),
              ElementsAre("a/a.cpp:2 b/detail/y.h"));
}

TEST_F(KindsTest, LayersRunOnceForEachCapturedValue) {
  write({{"a/api/x.h", includes({"a/impl/x.h", "b/impl/y.h"})},
         {"a/impl/x.h", ""},
         {"b/impl/y.h", ""}});
  EXPECT_THAT(found("layers: ['{m}/impl/**', '{m}/api/**']"),
              ElementsAre("a/api/x.h:1 a/impl/x.h"));
}

TEST_F(KindsTest, AFileInTwoLayersIsNamedWithBoth) {
  write({{"app/m.h", ""}, {"app/n.h", ""}, {"core/c.h", ""}});
  rule("layers: [app/, '**/*.h']");
  const std::string message = refusal();
  EXPECT_THAT(message, HasSubstr("app/m.h is in two layers, 'app/' and '**/*.h'"));
  EXPECT_THAT(message, Not(HasSubstr("app/n.h")));
}

TEST_F(KindsTest, PatternsThatCaptureOneValueAreOneMember) {
  write({{"src/a/a.cpp", includes({"include/a/a.h", "include/b/b.h"})},
         {"include/a/a.h", ""},
         {"include/b/b.h", ""}});
  EXPECT_THAT(found("independent: ['src/{m}/**', 'include/{m}/**']"),
              ElementsAre("src/a/a.cpp:2 include/b/b.h"));
}

TEST_F(KindsTest, InlineFilesMayIncludeTheirHeaderButNoOther) {
  write({{"v.hpp", guarded({"impl/v.ipp", "v.tcc", "w.inl"})},
         {"impl/v.ipp", guarded({"v.hpp"})},
         {"v.tcc", guarded({"v.hpp"})},
         {"w.inl", guarded({"v.hpp"})}});
  EXPECT_THAT(found("acyclic: '**'"), ElementsAre("v.hpp:4 w.inl", "w.inl:2 v.hpp"));
}

TEST_F(KindsTest, AnInlineFileInAnotherFolderIsNotExempt) {
  write({{"a/x.h", guarded({"a/b/x-inl.h"})}, {"a/b/x-inl.h", guarded({"a/x.h"})}});
  EXPECT_THAT(found("acyclic: '**'"), ElementsAre("a/b/x-inl.h:2 a/x.h", "a/x.h:2 a/b/x-inl.h"));
}

TEST_F(KindsTest, AnInlineFileBelongsToTheComponentOfItsHeader) {
  write({{"a.h", guarded({"a-inl.h"})}, {"a-inl.h", guarded({"a.h", "b.h"})}, {"b.h", ""}});
  EXPECT_THAT(found("acyclic: '{**c}.{h,cpp}'"), IsEmpty());
  write({{"b.cpp", includes({"a.h"})}});
  EXPECT_THAT(found("acyclic: '{**c}.{h,cpp}'"), ElementsAre("a-inl.h:3 b.h", "b.cpp:1 a.h"));
}

TEST_F(KindsTest, ExcludeTakesGroups) {
  write(
      {{"tp/a.cpp", includes({"db/d.h"})}, {"tp/ours.cpp", includes({"db/d.h"})}, {"db/d.h", ""}});
  EXPECT_THAT(found("forbid: {to: db/}",
                    "flags: [-I.]\nexclude: [theirs]\ngroups: {theirs: [tp/, '!tp/ours.cpp']}"),
              ElementsAre("tp/ours.cpp:1 db/d.h"));
}

TEST_F(KindsTest, OnlyATransitiveCycleLeavesTheSelectedFiles) {
  write({{"m/a/a.h", guarded({"util/u.h"})},
         {"util/u.h", guarded({"m/b/b.h"})},
         {"m/b/b.h", guarded({"m/a/a.h"})}});
  EXPECT_THAT(found("acyclic: m/"), IsEmpty());
  EXPECT_THAT(found("acyclic: 'm/{p}/**'"), IsEmpty());
  EXPECT_THAT(found("acyclic: m/, transitive: true"),
              ElementsAre("m/a/a.h:2 util/u.h", "m/b/b.h:2 m/a/a.h"));
  EXPECT_THAT(found("acyclic: 'm/{p}/**', transitive: true"),
              ElementsAre("m/a/a.h:2 m/b/b.h", "m/b/b.h:2 m/a/a.h"));
}

TEST_F(KindsTest, ACycleUnderOppositeConditionsIsOnlyAWarning) {
  write({{"m.cpp", includes({"a.h", "b.h"})},
         {"a.h", "#pragma guarded\n#ifdef _WIN32\n#include \"b.h\"\n#endif\n"},
         {"b.h", "#pragma guarded\n#ifndef _WIN32\n#include \"a.h\"\n#endif\n"}});
  rule("acyclic: '**'");
  EXPECT_THAT(check().column("severity"), ElementsAre("warning", "warning"));
  EXPECT_THAT(check().column("message")[0], HasSubstr("(under #ifdef _WIN32 and #ifndef _WIN32)"));
  EXPECT_THAT(found("acyclic: '**', inactive: ignore"), IsEmpty());
}

TEST_F(KindsTest, ACycleIsAnErrorIfOneOfItsConditionsImpliesTheOthers) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"#ifdef X\n", "#ifdef X\n", "error"},
      {"#ifdef X\n", "#if defined( X )\n", "error"},
      {"#ifdef X\n", "#if !defined(X)\n#else\n", "error"},
      {"#if V > 1\n", "#if V>1\n", "error"},
      {"#ifdef X\n", "#ifdef X\n#else\n", "warning"},
      {"#ifdef X\n", "#if defined(X) && defined(Y)\n", "warning"},
      {"#ifdef X\n", "#ifdef Y\n", "warning"}};
  for (const auto &[first, second, severity] : cases) {
    write({{"a/a.h", "#pragma once\n" + first + includes({"b/b.h"}) + "#endif\n"},
           {"b/b.h", "#pragma once\n" + second + includes({"a/a.h"}) + "#endif\n"}});
    config("flags: [-I.]\nrules: [{id: files, acyclic: '**'}, {id: parts, acyclic: '{p}/**'}]");
    EXPECT_EQ(check().column("severity"), Strings(4, severity)) << first << second;
  }
}

TEST_F(KindsTest, AnIncludeGuardIsNoConditionEvenWithCodeAroundIt) {
  write({{"a/a.cpp", "#ifdef X\n" + includes({"b/b.h"}) + "#endif\n"},
         {"a/a.h", ""},
         {"b/b.h", "int before;\n#ifndef B_H\n#define B_H\n" + includes({"a/a.h"}) +
                       "#endif\nint after;\n"}});
  rule("acyclic: '{p}/**'");
  EXPECT_THAT(check().column("severity"), ElementsAre("error", "error"));
}

TEST_F(KindsTest, InactiveLinesNeitherSatisfyRequireNorCountTowardLimit) {
  write({{"a.cpp", "#ifdef NEVER\n#include \"config.h\"\n#endif\n"}, {"config.h", ""}});
  EXPECT_THAT(found("require: {to: ./config.h}"), ElementsAre("a.cpp:1 -"));
  EXPECT_THAT(found("limit: {includes: 0}"), IsEmpty());
}

TEST_F(KindsTest, RequireDemandsNoHeaderThatDoesNotExist) {
  write({{"a/x.cpp", ""}, {"a/v1.h", ""}, {"b/y.cpp", ""}});
  EXPECT_THAT(found("require: {from: '{m}/*.cpp', to: '{m}/{version}.h'}"),
              ElementsAre("a/x.cpp:1 -"));
}

TEST_F(KindsTest, LimitNamesTheHeaviestInclude) {
  write({{"a.cpp", includes({"light.h", "heavy.h", "light.h"})},
         {"heavy.h", includes({"more.h"})},
         {"light.h", ""},
         {"more.h", ""}});
  EXPECT_THAT(found("limit: {files: ./a.cpp, includes: 2}"), IsEmpty());
  rule("limit: {files: ./a.cpp, includes: 2}, transitive: true");
  EXPECT_THAT(run({"check"}).output,
              testing::AllOf(HasSubstr("a.cpp reaches 3 project files, and the limit is 2"),
                             HasSubstr("through heavy.h (2 files) and light.h (1 file)")));
}

TEST_F(KindsTest, PublicHeadersPack) {
  write({{"include/lib/api.h", includes({"<vector>", "vendor/v.h", "src/impl.h"})},
         {"include/lib/detail/d.h", ""},
         {"src/impl.h", includes({"include/lib/detail/d.h", "src/net/internal/n.h"})},
         {"src/net/net.cpp", includes({"src/net/internal/n.h"})},
         {"src/net/internal/n.h", ""},
         {"vendor/v.h", ""}});
  config("flags: [-I.]\nexclude: [vendor/]\nextends: [public-headers]");
  EXPECT_THAT(check().places(),
              ElementsAre("include/lib/api.h:3 src/impl.h", "src/impl.h:2 src/net/internal/n.h"));
}

TEST_F(KindsTest, NoTestCodePack) {
  write({{"src/a.cpp", includes({"tests/fake.h", "<catch2/catch.hpp>"})},
         {"net/testsuite/Suite.cpp", includes({"tests/fake.h"})},
         {"src/a_test.cpp", includes({"tests/fake.h"})},
         {"tests/fake.h", ""}});
  config("flags: [-I.]\nallow_missing: [catch2/]\nextends: [no-test-code]");
  EXPECT_THAT(check().places(),
              ElementsAre("src/a.cpp:1 tests/fake.h", "src/a.cpp:2 <catch2/catch.hpp>"));
}

TEST_F(KindsTest, ArmNnPackNeedsItsLayout) {
  write({{"src/armnn/layers/L.cpp", includes({"include/WorkloadFactory.hpp"})},
         {"src/backends/cl/test/T.cpp", ""}});
  config("flags: [-I.]\nextends: [armnn]");
  EXPECT_THAT(refusal(), HasSubstr("'**/WorkloadFactory.hpp' matches no"));
  write({{"include/WorkloadFactory.hpp", ""}});
  EXPECT_THAT(check().column("rule"), ElementsAre("armnn-layers-make-no-workloads"));
}

} // namespace
} // namespace layerlint::test
