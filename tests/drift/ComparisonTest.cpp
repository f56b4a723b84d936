// The comparison, on maps written by hand so that each case shows just one thing.
#include "tests/drift/Docs.h"

namespace layerlint::test {
namespace {

using testing::Contains;

/// main.cpp includes a.h and b.h, and a.h includes c.h. Only main.cpp has a map.
class SingleMap : public testing::Test, public DocumentedProject {
protected:
  SingleMap() {
    write({{"src/main.cpp", includes({"a.h", "b.h"})},
           {"src/a.h", includes({"c.h"})},
           {"src/b.h", ""},
           {"src/c.h", ""},
           {"docs/main_8cpp__incl.map", plainMap("src/main.cpp", areas)}});
  }

  const std::vector<Area> areas{{2, "a_8h"}, {4, "b_8h"}, {3, "c_8h"}};
};

TEST_F(SingleMap, AgreesWithTheCodeInAnyOrderOfLines) {
  write({{"src/main.cpp", includes({"b.h", "<vector>", "a.h", "a.h"})}});
  const Checked checked = drift();
  EXPECT_EQ(checked.exitCode, 0);
  EXPECT_THAT(checked.places(), IsEmpty());
  EXPECT_EQ(checked.count("coverage", "maps"), 1);
}

TEST_F(SingleMap, NeedNotShowImports) {
  write({{"src/m.cppm", "export module m;\n"},
         {"src/main.cpp", includes({"a.h", "b.h"}) + "import m;\nimport \"c.h\";\n"}});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(SingleMap, MayShowAnImportAsAnInclude) {
  write({{"src/m.cppm", "export module m;\n"},
         {"src/main.cpp", includes({"b.h"}) + "import m;\n"},
         {"docs/main_8cpp__incl.map", plainMap("src/main.cpp", {{2, "b_8h"}, {3, "m_8cppm"}})}});
  EXPECT_THAT(findings(), IsEmpty());
  write({{"src/main.cpp", includes({"b.h"})}});
  EXPECT_THAT(findings(), ElementsAre("stale docs/main_8cpp__incl.map:4 src/m.cppm"));
}

TEST_F(SingleMap, MayLinkAnImportedPartitionToItsModule) {
  write({{"src/m.cppm", "export module m;\nexport import :p;\nexport import :q;\n"},
         {"src/p.cppm", "export module m:p;\nimport :q;\n"},
         {"src/q.cppm", "export module m:q;\n"},
         {"docs/p_8cppm__incl.map", plainMap("src/p.cppm", {{2, "m_8cppm"}})}});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(SingleMap, IsReadBesideAPictureThatHasOnlyOutlines) {
  write({{"docs/main_8cpp__incl.svg", R"(<svg><g id="surface1"><path d="M 0 0"/></g></svg>)"},
         {"src/main.cpp", includes({"b.h"})}});
  EXPECT_THAT(findings(), ElementsAre("stale src/main.cpp:1 src/a.h"));
}

TEST_F(SingleMap, OrderShowsAnIncludeOfAFileThatWasReachedAlready) {
  write({{"src/main.cpp", includes({"a.h", "b.h", "c.h"})}});
  EXPECT_THAT(findings(), ElementsAre("undocumented src/main.cpp:3 src/c.h"));
}

TEST_F(SingleMap, StaleSitsInTheMapWhenItDoesNotShowTheIncluder) {
  write({{"src/a.h", ""}});
  EXPECT_THAT(findings(), ElementsAre("stale docs/main_8cpp__incl.map:5 src/c.h"));
}

TEST_F(SingleMap, WhatARemovedIncludeBroughtInIsNoFindingOfItsOwn) {
  write({{"src/main.cpp", includes({"b.h"})}});
  EXPECT_THAT(findings(), ElementsAre("stale src/main.cpp:1 src/a.h"));
}

TEST_F(SingleMap, EverythingAboutAFileThatIsGoneIsOneFinding) {
  write({{"src/main.cpp", includes({"b.h"})}});
  remove("src/a.h");
  EXPECT_THAT(findings(), ElementsAre("stale src/main.cpp:1 a.h"));
}

TEST_F(SingleMap, ASubjectThatIsGoneIsNotTakenForItsNamesake) {
  write({{"docs/a_8h__incl.map", plainMap("src/a.h", {{2, "c_8h"}})},
         {"docs/b_8h__dep__incl.map", plainMap("src/b.h", {{2, "main_8cpp"}})},
         {"vendor/src/main.cpp", ""}});
  remove("src/main.cpp");
  EXPECT_THAT(drift().column("target"), ElementsAre("src/main.cpp"));
}

TEST_F(SingleMap, AnIncludeOfAFileThatIsOnlyLikelyDocumentedIsAWarning) {
  write({{"src/main.cpp", includes({"a.h", "b.h", "new.h"})}, {"src/new.h", includes({"c.h"})}});
  const Checked checked = drift();
  EXPECT_THAT(checked.places(), ElementsAre("src/main.cpp:3 src/new.h"));
  EXPECT_THAT(checked.column("severity"), ElementsAre("warning"));

  write({{"Doxyfile", "INPUT = src\n"}});
  EXPECT_THAT(drift("maps: docs, doxyfile: Doxyfile").column("severity"), ElementsAre("error"));
  write({{"Doxyfile", "INPUT = src\nEXCLUDE = src/new.h\n"}});
  EXPECT_THAT(findings("maps: docs, doxyfile: Doxyfile"), IsEmpty());
}

TEST_F(SingleMap, AnAreaWithoutALinkMayBeAnUndocumentedHeader) {
  write({{"src/main.cpp", includes({"a.h", "b.h", "private.h"})},
         {"src/private.h", ""},
         {"docs/main_8cpp__incl.map",
          plainMap("src/main.cpp", {{2, "a_8h"}, {4, "b_8h"}, {5, ""}, {3, "c_8h"}})}});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(SingleMap, AConditionalIncludeIsUndecided) {
  write({{"src/main.cpp", includes({"a.h", "b.h"}) + "#ifdef FAST\n#include \"c.h\"\n#endif\n"}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(), ElementsAre("src/main.cpp:4 no map shows the include of src/c.h, but "
                                       "Doxygen may skip #ifdef FAST"));
}

TEST_F(SingleMap, ADeepIncludeIsUndecidedUnlessTheGraphCannotHaveBeenCut) {
  write({{"src/c.h", includes({"d.h"})}, {"src/d.h", ""}, {"Doxyfile", "INPUT = src\n"}});
  EXPECT_THAT(findings("maps: docs, doxyfile: Doxyfile"),
              ElementsAre("undocumented src/c.h:1 src/d.h"));
  for (const char *limit : {"DOT_GRAPH_MAX_NODES = 4", "MAX_DOT_GRAPH_DEPTH = 2"}) {
    write({{"Doxyfile", std::string("INPUT = src\n") + limit}});
    EXPECT_THAT(findings("maps: docs, doxyfile: Doxyfile"), IsEmpty());
    EXPECT_THAT(undecided("maps: docs, doxyfile: Doxyfile"), ElementsAre(HasSubstr("cut short")));
  }
}

TEST_F(SingleMap, APageThatFitsTwoFilesIsUndecidedUntilTheDoxyfileSettlesIt) {
  write({{"tools/b.h", ""}, {"src/main.cpp", includes({"a.h"})}, {"Doxyfile", "INPUT = src\n"}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(
      undecided(),
      ElementsAre("docs/main_8cpp__incl.map:4 the page b_8h may be about src/b.h or tools/b.h"));
  EXPECT_THAT(drift("maps: docs, doxyfile: Doxyfile").column("target"), ElementsAre("src/b.h"));
}

TEST_F(SingleMap, PathsFromAnotherMachineOrFolderAreFound) {
  write({{"src/main.cpp", includes({"b.h"})}});
  for (const char *subject :
       {"/home/ci/mill/src/main.cpp", "C:/mill/src/main.cpp", "main.cpp", "mill/src/main.cpp"}) {
    write({{"docs/main_8cpp__incl.map", plainMap(subject, areas)}});
    EXPECT_THAT(findings(), ElementsAre("stale src/main.cpp:1 src/a.h")) << subject;
  }
}

TEST_F(SingleMap, MapsOfAnotherProjectAreAnError) {
  write({{"docs/main_8cpp__incl.map", plainMap("/elsewhere/lib/main.cpp", areas)}});
  rule("drift: {maps: docs}");
  EXPECT_THAT(refusal(), HasSubstr("no map is about a file that can be found in the project"));
}

TEST_F(SingleMap, ASubjectThatCannotBeComparedIsUndecided) {
  rule("drift: {maps: docs}", "flags: [-I.]\nexclude: [src/main.cpp]");
  const ProcessResult result = run({"check", "--verbose"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output, HasSubstr("the map is about src/main.cpp, which is excluded"));

  write({{"tools/main.cpp", ""}, {"docs/main_8cpp__incl.map", plainMap("main.cpp", areas)}});
  EXPECT_EQ(drift().exitCode, 0);
  EXPECT_THAT(undecided(), ElementsAre(HasSubstr("may be about src/main.cpp or tools/main.cpp")));
}

TEST_F(SingleMap, ARenamedMapIsReadInTheDirectionThatFits) {
  write({{"saved/one.txt",
          "From the wiki:\n" + plainMap("src/c.h", {{2, "a_8h"}, {3, "main_8cpp"}})}});
  EXPECT_THAT(findings("maps: saved"), IsEmpty());
  write({{"src/main.cpp", includes({"b.h"})}});
  EXPECT_THAT(drift("maps: saved/one.txt").column("target"), ElementsAre("src/c.h"));
}

TEST_F(SingleMap, DocumentedFilesWithoutAMapAreMentioned) {
  rule("drift: {maps: docs}");
  const ProcessResult result = run({"check"});
  EXPECT_THAT(result.output + result.errors,
              HasSubstr("a documented file has includes but no map"));
}

TEST_F(SingleMap, ExcludedFilesAreNeverBlamed) {
  write({{"src/main.cpp", includes({"a.h", "b.h"})},
         {"src/b.h", includes({"c.h"})},
         {"docs/main_8cpp__incl.map",
          arrowMap("src/main.cpp", {"a_8h", "c_8h", "b_8h"}, {{1, 2}, {2, 3}, {1, 4}})}});
  EXPECT_THAT(findings(), ElementsAre("undocumented src/b.h:1 src/c.h"));
  rule("drift: {maps: docs}", "flags: [-I.]\nexclude: [src/b.h]");
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(SingleMap, ALineThatDoxygenDoesNotReadIsUndecided) {
  write({{"src/main.cpp", includes({"a.h", "b.h"}) + "# /* why */ include \"c.h\"\n"}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(), ElementsAre(HasSubstr("may not read the line")));
}

TEST_F(SingleMap, AComputedIncludeMayHaveHadAnotherValue) {
  write({{"src/main.cpp", includes({"b.h"}) + "#define IMPL \"other.h\"\n#include IMPL\n"},
         {"src/other.h", ""}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(), Contains(HasSubstr("a computed include there may be that one")));
}

TEST_F(SingleMap, AChangedFileRunBlamesOnlyPossibleIncluders) {
  write({{"src/a.h", ""}, {"src/other.cpp", ""}});
  rule("drift: {maps: docs}");
  EXPECT_THAT(check({"src/a.h"}).column("target"), ElementsAre("src/c.h"));
  EXPECT_THAT(check({"src/other.cpp"}).places(), IsEmpty());
}

TEST(SeveralMaps, OneCauseListsEachMapThatShowsIt) {
  const DocumentedProject project;
  project.write(
      {{"main.cpp", includes({"a.h"})},
       {"a.h", includes({"b.h"})},
       {"b.h", ""},
       {"c.h", ""},
       {"docs/main_8cpp__incl.map", plainMap("main.cpp", {{2, "a_8h"}, {3, "b_8h"}, {4, "c_8h"}})},
       {"docs/a_8h__incl.map", plainMap("a.h", {{2, "b_8h"}, {3, "c_8h"}})},
       {"docs/b_8h__incl.map", plainMap("b.h", {{2, "c_8h"}})},
       {"docs/b_8h__dep__incl.map", plainMap("b.h", {{2, "a_8h"}, {3, "main_8cpp"}})},
       {"docs/c_8h__dep__incl.map",
        plainMap("c.h", {{2, "b_8h"}, {3, "a_8h"}, {4, "main_8cpp"}})}});
  const Checked checked = project.drift();
  EXPECT_THAT(checked.places(), ElementsAre("b.h:1 c.h"));
  EXPECT_THAT(checked.column("message"),
              ElementsAre("the docs show that this file includes c.h, but it no longer does"));
  EXPECT_THAT(checked.column("maps"),
              ElementsAre(R"(["docs/a_8h__incl.map","docs/b_8h__incl.map",)"
                          R"("docs/c_8h__dep__incl.map","docs/main_8cpp__incl.map"])"));
}

TEST(SeveralMaps, AFindingGivesBothReadingsWhereTheMapAllowsTwo) {
  const DocumentedProject project;
  project.write({{"main.cpp", includes({"a.h", "c.h"})},
                 {"a.h", includes({"b.h", "c.h"})},
                 {"b.h", ""},
                 {"c.h", ""},
                 {"docs/main_8cpp__incl.map",
                  plainMap("main.cpp", {{2, "a_8h"}, {3, "b_8h"}, {4, "c_8h"}})}});
  EXPECT_THAT(project.findings(), ElementsAre("stale main.cpp:1 b.h"));
  EXPECT_THAT(project.run({"check"}).output, HasSubstr("instead started including c.h"));

  // The includers of b.h start with a.h and another file, so main.cpp was never one of them.
  project.write({{"other.cpp", includes({"b.h"})},
                 {"docs/b_8h__dep__incl.map",
                  plainMap("b.h", {{2, "a_8h"}, {4, "other_8cpp"}, {3, "main_8cpp"}})}});
  EXPECT_THAT(project.findings(), ElementsAre("undocumented main.cpp:2 c.h"));
}

TEST(SeveralMaps, AHeaderThatIsNotGeneratedYetIsNotGone) {
  const DocumentedProject project;
  project.write(
      {{"main.cpp", "#if __has_include(<config.h>)\n#include <config.h>\n#endif\n"},
       {"docs/main_8cpp__incl.map", plainMap("main.cpp", {{2, "config_8h"}, {3, "version_8h"}})},
       {"docs/config_8h__incl.map", plainMap("build/config.h", {{2, "version_8h"}})}});
  EXPECT_THAT(project.findings(), IsEmpty());
}

} // namespace
} // namespace layerlint::test
