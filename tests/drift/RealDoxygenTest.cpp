// One project with every known disagreement between Doxygen and Clang, under many settings.
#include "tests/drift/Docs.h"

#include "init/FindDocs.h"

namespace layerlint::test {
namespace {

std::string longHeader() { return "include/" + std::string(124, 'w') + ".h"; }

void writeMill(const Project &project) {
  auto file = [](const Strings &headers, StringRef more = "") {
    return "/** @file */\n#pragma once\n" + includes(headers) + more.str();
  };
  project.write({
      {"src/main.cpp",
       file({"<mill/Wheel.h>", "<mill/Sluice_Gate.h>", "<mill/net/Id.h>", "<cstdio>"},
            "struct Base {};\nstruct Mill : Base {};\n")},
      {"src/grind.cpp", file({"<mill/Stone.h>", "<gears/gears.h>", longHeader().substr(8)})},
      {"src/computed.cpp", file({}, "#define PART <mill/Stone.h>\n#include PART\n")},
      {"src/by_tail.cpp", file({"<Spare.h>"})},
      {"include/mill/Wheel.h", file({"Axle.h", "c++ é.h", "Wheel.tpp", "<vector>"})},
      {"include/mill/Wheel.tpp", file({"Stone.h"})},
      {"include/mill/Axle.h", file({"disk/Id.h", "Wheel.h"})},
      {"include/mill/c++ é.h", file({"<cstddef>"})},
      {"include/mill/Sluice_Gate.h",
       file({}, "#ifdef __cplusplus\n#include \"Stone.h\"\n#else\n#include \"Spare.h\"\n#endif\n")},
      {"include/mill/Stone.h", "#pragma once\n#include \"net/Id.h\"\n"},
      {"include/mill/Spare.h", file({"<cmath>"})},
      {"include/mill/Hopper.h", file({"Stone.h"})},
      {"include/mill/disk/Id.h", file({"<cstdint>"})},
      {"include/mill/net/Id.h", file({"<cstdint>"})},
      {longHeader(), file({"<mill/Stone.h>"})},
      // Doxygen reads neither: the first hides a documented header, the second shares a name.
      {"vendor/gears/gears.h", file({"<mill/Axle.h>"})},
      {"vendor/Spare.h", ""},
  });
}

struct Variant {
  const char *name;
  const char *settings;
  const char *maps = "docs";
};

void PrintTo(const Variant &variant, std::ostream *out) { // NOLINT(readability-identifier-naming)
  *out << variant.name;
}

class RealDoxygen : public testing::TestWithParam<Variant> {
protected:
  /// Expects the same findings with and without the Doxyfile.
  void expectFindings(const Strings &expected) const {
    const std::string maps = std::string("maps: '") + GetParam().maps + "'";
    EXPECT_EQ(project.findings(maps), expected);
    EXPECT_EQ(project.findings(maps + ", doxyfile: docs/Doxyfile"), expected);
  }

  DocumentedProject project;
};

TEST_P(RealDoxygen, IsSilentWhenFreshAndExactAfterEachEdit) {
  writeMill(project);
  project.runDoxygen(std::string("INPUT = include src\nFILE_PATTERNS = *.h *.cpp *.tpp\n") +
                     GetParam().settings);
  expectFindings({});

  project.edit("include/mill/Axle.h", "\"Wheel.h\"\n", "\"Wheel.h\"\n#include \"Spare.h\"\n");
  expectFindings({"undocumented include/mill/Axle.h:5 include/mill/Spare.h"});

  writeMill(project);
  project.edit("include/mill/Wheel.h", "#include \"c++ é.h\"\n", "");
  expectFindings({"stale include/mill/Wheel.h:1 include/mill/c++ é.h"});

  writeMill(project);
  project.remove("include/mill/Hopper.h");
  const Checked checked = project.drift(std::string("maps: '") + GetParam().maps + "'");
  EXPECT_THAT(checked.column("kind"), ElementsAre("stale"));
  EXPECT_THAT(checked.column("target"), ElementsAre(testing::EndsWith("Hopper.h")));
}

INSTANTIATE_TEST_SUITE_P(
    Settings, RealDoxygen,
    testing::Values(
        Variant{"Defaults", "DIRECTORY_GRAPH = YES\nGENERATE_LEGEND = YES"},
        Variant{"MapsAlone", "CASE_SENSE_NAMES = NO", "docs/html/*.map"},
        Variant{"PagesAlone", "", "docs/html/*.html"},
        Variant{"PagesWithoutGraphs", "HAVE_DOT = NO\nOUTPUT_LANGUAGE = German"},
        Variant{"XmlAlone", "HAVE_DOT = NO\nGENERATE_HTML = NO\nGENERATE_XML = YES"},
        Variant{"InteractiveSvgInSubfolders",
                "DOT_IMAGE_FORMAT = svg\nINTERACTIVE_SVG = YES\nCREATE_SUBDIRS = YES"},
        Variant{"DotCutByCount", "DOT_CLEANUP = NO\nDOT_GRAPH_MAX_NODES = 6", "docs/html/*.dot"},
        Variant{"MapsCutByDepth", "MAX_DOT_GRAPH_DEPTH = 2", "docs/html/*.map"},
        Variant{"ShortNames", "SHORT_NAMES = YES", "docs/html/*.map"},
        Variant{"BaseNames", "FULL_PATH_NAMES = NO\nINCLUDED_BY_GRAPH = NO", "docs/html/*.map"},
        Variant{"StrippedPaths", "STRIP_FROM_PATH = include\nINCLUDED_BY_GRAPH = NO"},
        Variant{"OnlyCommentedFiles",
                "EXTRACT_ALL = NO\nVERBATIM_HEADERS = NO\nHIDE_UNDOC_RELATIONS = NO",
                "docs/html/*.map"},
        Variant{"CompilersView", "INCLUDE_PATH = include vendor\nMACRO_EXPANSION = YES\n"
                                 "PREDEFINED = __cplusplus\nHAVE_DOT = NO"}),
    testing::PrintToStringParamName());

TEST(RealDoxygenOutput, DepthLimitGoesByDoxygensOwnDistances) {
  // Doxygen meets e.h at depth 4 first, so it cuts it although it lies at depth 2.
  const DocumentedProject project;
  project.write({{"top.cpp", includes({"a.h", "d.h", "x.h"})},
                 {"a.h", includes({"b.h"})},
                 {"b.h", includes({"d.h"})},
                 {"d.h", includes({"e.h"})},
                 {"e.h", ""},
                 {"x.h", includes({"y.h"})},
                 {"y.h", includes({"z.h"})},
                 {"z.h", ""}});
  project.runDoxygen("MAX_DOT_GRAPH_DEPTH = 3\nINCLUDED_BY_GRAPH = NO");
  ASSERT_THAT(project.read("docs/html/top_8cpp__incl.map"), Not(HasSubstr("e_8h")));
  EXPECT_THAT(project.findings("maps: docs/html/top_8cpp__incl.map, doxyfile: docs/Doxyfile"),
              IsEmpty());
}

TEST(RealDoxygenOutput, LinesThatDoxygenReadsInItsOwnWayAreNoDrift) {
  const DocumentedProject project;
  const std::string b = includes({"b.h"}), c = includes({"c.h"});
  project.write({{"src/b.h", ""},
                 {"src/c.h", ""},
                 {"src/cond.cpp", "/// @cond\n" + c + "/// @endcond\n" + b},
                 {"src/verbatim.cpp", b + "/** \\verbatim */\n" + c},
                 {"src/pragma.cpp", b + "#pragma message(\"/*\")\n" + c},
                 {"src/comment.cpp", b + "// gone: \\\n" + c},
                 {"src/guard.h", "#ifndef GUARD\n#define GUARD\n" + c + "#endif\n"},
                 {"src/module.cpp", b + "import \"c.h\";\n"},
                 {"src/link.cpp", includes({"<alias.h>", "<lib/d.h>"})},
                 {"real/impl.h", includes({"src/c.h"})},
                 {"real/lib/d.h", includes({"src/c.h"})}});
  project.shell(
      "mkdir include && ln -s ../real/impl.h include/alias.h && ln -s ../real/lib include");
  project.runDoxygen("INPUT = src include\nPREDEFINED = GUARD");
  EXPECT_THAT(project.findings("maps: docs, doxyfile: docs/Doxyfile"), IsEmpty());
  EXPECT_THAT(project.findings("maps: 'docs/html/*.map', doxyfile: docs/Doxyfile"), IsEmpty());
  EXPECT_THAT(project.undecided(),
              testing::Contains("src/cond.cpp:2 no map shows the include of src/c.h, but Doxygen "
                                "may skip what follows \\cond"));

  project.write({{"src/cond.cpp", "/// @cond\n/// @endcond\n" + b + c}});
  EXPECT_THAT(project.findings("maps: docs, doxyfile: docs/Doxyfile"),
              ElementsAre("undocumented src/cond.cpp:4 src/c.h"));
}

TEST(RealDoxygenOutput, ADeletedFileIsNotTakenForAnotherOfItsBaseName) {
  const DocumentedProject project;
  project.write({{"net/id.h", includes({"<cstdint>"})},
                 {"disk/id.h", includes({"<cstdint>"})},
                 {"disk/file.h", includes({"id.h"})},
                 {"main.cpp", includes({"disk/file.h"})}});
  project.runDoxygen("FULL_PATH_NAMES = NO");
  project.remove("net/id.h");
  EXPECT_THAT(project.drift().column("target"), ElementsAre("net/id.h"));
}

TEST(RealDoxygenOutput, TwoRunsKeepTheirOwnInput) {
  const DocumentedProject project;
  project.write({{"app/main.cpp", includes({"app.h", "lib/lib.h"})},
                 {"app/app.h", ""},
                 {"lib/lib.h", includes({"base.h"})},
                 {"lib/base.h", ""}});
  project.runDoxygen("INPUT = app", "docs/app");
  project.runDoxygen("INPUT = lib", "docs/lib");
  EXPECT_THAT(project.findings("maps: 'docs/**/*.map'"), IsEmpty());
}

TEST(RealDoxygenOutput, OneXmlFileHoldsTheWholeGraphBelowIt) {
  const DocumentedProject project;
  project.write({{"a.cpp", includes({"b.h"})}, {"b.h", includes({"c.h"})}, {"c.h", ""}});
  project.runDoxygen("GENERATE_HTML = NO\nGENERATE_XML = YES");
  EXPECT_THAT(project.findings("maps: docs/xml/a_8cpp.xml"), IsEmpty());
  project.write({{"b.h", ""}});
  EXPECT_THAT(project.findings("maps: docs/xml/a_8cpp.xml"), ElementsAre("stale b.h:1 c.h"));
}

TEST(RealDoxygenOutput, APageShowsThatAFileWithoutAGraphHadNoInclude) {
  const DocumentedProject project;
  project.write({{"a.cpp", includes({"b.h"})}, {"b.h", ""}, {"tool/lone.c", ""}});
  project.runDoxygen("DOT_IMAGE_FORMAT = svg");
  project.write({{"tool/lone.c", includes({"../b.h"})}});
  EXPECT_THAT(project.findings(), ElementsAre("undocumented tool/lone.c:1 b.h"));
}

TEST(RealDoxygenOutput, PagesThatHideTheirIncludesAreNoEvidence) {
  const DocumentedProject project;
  project.write({{"a.cpp", includes({"b.h"})}, {"b.h", ""}});
  project.runDoxygen("SHOW_INCLUDE_FILES = NO");
  EXPECT_THAT(project.findings(), IsEmpty());
}

TEST(RealDoxygenOutput, IsFoundWithItsDoxyfile) {
  const DocumentedProject project;
  project.write(
      {{"src/a.cpp", includes({"b.h"})}, {"src/b.h", ""}, {"other/Doxyfile", "INPUT = other\n"}});
  const Workspace workspace(project.root());
  Strings omissions;
  EXPECT_FALSE(findDoxygenOutput(workspace, omissions));

  project.runDoxygen("INPUT = src\nCREATE_SUBDIRS = YES", "manual");
  const std::optional<FoundDocs> found = findDoxygenOutput(workspace, omissions);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->maps, "manual/html");
  EXPECT_EQ(found->doxyfile, "manual/Doxyfile");

  project.remove("manual/Doxyfile");
  EXPECT_EQ(findDoxygenOutput(workspace, omissions)->doxyfile, std::nullopt);
}

} // namespace
} // namespace layerlint::test
