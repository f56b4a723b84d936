// The shapes that Doxygen's output had before 1.8.17, written by hand since no such Doxygen is
// installed.
#include "tests/drift/Docs.h"

#include "drift/read/formats/PageName.h"

#include <llvm/Support/FormatVariadic.h>

namespace layerlint::test {
namespace {

using testing::Contains;

/// One graph of the test project. Each arrow leads from an index into `files` to the next file.
struct OldGraph {
  std::string stem;
  Strings files;
  std::vector<size_t> tails;
};

std::string pageOf(StringRef file) {
  return (file.split('.').first + "_8" + file.split('.').second).str();
}

/// One `line` for each node but the subject. It may use {0} for its number and {1} for its page.
std::string forLinkedNodes(const OldGraph &graph, const char *line) {
  std::string text;
  for (const auto &[index, file] : llvm::enumerate(llvm::drop_begin(graph.files)))
    text += llvm::formatv(line, 2 * index + 3, pageOf(file));
  return text;
}

std::string oldImageMap(const OldGraph &graph, const std::string &id) {
  return "<map id=\"" + id + "\" name=\"" + id + "\">\n" +
         forLinkedNodes(graph, "<area shape=\"rect\" id=\"node{0}\" href=\"${1}.html\"/>\n") +
         "</map>\n";
}

std::string oldDot(const OldGraph &graph, const std::string &id) {
  std::string text =
      "digraph " + id + "\n{\n  Node0 [label=\"src/" + graph.files.front() + "\"];\n";
  for (const auto &[index, tail] : llvm::enumerate(graph.tails))
    text += llvm::formatv("  Node{0} -> Node{1} [{2}];\n  Node{1} [URL=\"${3}.html\"];\n", tail,
                          index + 1, StringRef(graph.stem).contains("dep") ? "dir=back" : "",
                          pageOf(graph.files[index + 1]));
  return text + "}\n";
}

std::string oldSvg(const OldGraph &graph) {
  std::string text =
      "<svg><g class=\"graph\"><title>G</title>\n<g class=\"node\"><title>Node0</title>"
      "<text>src/" +
      graph.files.front() + "</text></g>\n";
  for (const auto &[index, tail] : llvm::enumerate(graph.tails))
    text +=
        llvm::formatv("<g class=\"node\"><title>Node{1}</title><a xlink:href=\"{2}.html\"/></g>\n"
                      "<g class=\"edge\"><title>Node{0}&#45;&gt;Node{1}</title></g>\n",
                      tail, index + 1, pageOf(graph.files[index + 1]));
  return text + "</g></svg>\n";
}

/// A German page of Doxygen 1.5, with the first include on the line of the heading.
std::string oldPage(const OldGraph &graph) {
  const std::string path = "src/" + graph.files.front();
  std::string text = "<html><title>Mill: " + path +
                     "-Dateireferenz</title>\n"
                     "<!-- Erzeugt von Doxygen -->\n<h1>" +
                     path + "</h1>";
  for (const auto &[index, tail] : llvm::enumerate(graph.tails))
    if (tail == 0)
      text += llvm::formatv(
          "<code>#include &quot;<a href=\"{0}-source.html\">{1}</a>&quot;</code><br>\n",
          pageOf(graph.files[index + 1]), graph.files[index + 1]);
  return text + "<map name=\"" + path + "_map\">" +
         forLinkedNodes(graph, "<area coords=\"{0}\" href=\"{1}.html\">") + "</map></html>\n";
}

struct OldShape {
  const char *name;
  const char *extension;
  std::string (*write)(const OldGraph &);
};

void PrintTo(const OldShape &shape, std::ostream *out) { // NOLINT(readability-identifier-naming)
  *out << shape.name;
}

/// main.c includes gear.h and belt.h, gear.h includes cog.h, and cog.h includes a system header.
class OldDocs : public testing::Test, public DocumentedProject {
protected:
  OldDocs() {
    write({{"src/main.c", includes({"gear.h", "belt.h"})},
           {"src/gear.h", includes({"cog.h"})},
           {"src/cog.h", includes({"<stddef.h>"})},
           {"src/belt.h", ""}});
  }

  void writeDocs(const OldShape &shape) const {
    const bool isPage = StringRef(shape.extension) == ".html";
    for (const OldGraph &graph : graphs)
      if (!isPage || !StringRef(graph.stem).contains("dep"))
        write({{"docs/" + (isPage ? pageOf(graph.files.front()) : graph.stem) + shape.extension,
                shape.write(graph)}});
  }

  void writeUnnamedMaps() const {
    writeDocs({"", ".map", [](const OldGraph &graph) { return oldImageMap(graph, "G"); }});
  }

  const std::vector<OldGraph> graphs{
      {"main_8c__incl", {"main.c", "gear.h", "belt.h", "cog.h"}, {0, 0, 1}},
      {"gear_8h__incl", {"gear.h", "cog.h"}, {0}},
      {"cog_8h__incl", {"cog.h"}, {}},
      {"cog_8h__dep__incl", {"cog.h", "gear.h", "main.c"}, {0, 1}},
      {"belt_8h__dep__incl", {"belt.h", "main.c"}, {0}}};
};

class OldShapes : public OldDocs, public testing::WithParamInterface<OldShape> {};

TEST_P(OldShapes, AreSilentWhenFreshAndExactAfterEachEdit) {
  writeDocs(GetParam());
  EXPECT_EQ(drift().exitCode, 0);

  write({{"src/cog.h", includes({"<stddef.h>", "belt.h"})}});
  EXPECT_THAT(findings(), ElementsAre("undocumented src/cog.h:2 src/belt.h"));

  write({{"src/cog.h", ""}, {"src/gear.h", ""}});
  EXPECT_THAT(findings(), ElementsAre("stale src/gear.h:1 src/cog.h"));
}

INSTANTIATE_TEST_SUITE_P(
    Versions, OldShapes,
    testing::Values(
        OldShape{"MapWithoutSubject", ".map",
                 [](const OldGraph &graph) { return oldImageMap(graph, "src/" + graph.files[0]); }},
        OldShape{"UnnamedMap", ".map",
                 [](const OldGraph &graph) { return oldImageMap(graph, "G"); }},
        OldShape{"BareAreas", ".map",
                 [](const OldGraph &graph) {
                   return forLinkedNodes(graph, "<area coords=\"{0}\" href=\"${1}.html\">\n");
                 }},
        OldShape{"ServerSideMap", ".map",
                 [](const OldGraph &graph) {
                   return "base referer\n" + forLinkedNodes(graph, "rect ${1}.html {0},1 9,9\n");
                 }},
        OldShape{
            "DotFromNodeZero", ".dot",
            [](const OldGraph &graph) { return oldDot(graph, "\"src/" + graph.files[0] + "\""); }},
        OldShape{"UnnamedDot", ".dot", [](const OldGraph &graph) { return oldDot(graph, "G"); }},
        OldShape{"UnnamedSvg", ".svg", oldSvg}, OldShape{"Pages", ".html", oldPage}),
    testing::PrintToStringParamName());

TEST_F(OldDocs, AMapWithoutAreasIsDamagedAmongNewerMaps) {
  write({{"docs/main_8c__incl.map", plainMap("src/main.c", {{2, "gear_8h"}, {3, "belt_8h"}})},
         {"docs/cog_8h__incl.map", oldImageMap(graphs[2], "src/cog.h")}});
  rule("drift: {maps: docs}");
  EXPECT_THAT(refusal(), HasSubstr("cog_8h__incl.map:1: error: the map is empty"));
}

TEST_F(OldDocs, AMapThatIsCutOffIsRefusedInEveryShape) {
  writeUnnamedMaps();
  rule("drift: {maps: docs}");
  for (const char *text :
       {"<map id=\"G\">\n<area href=\"$cog_8h.html\"/>\n", "<area href=\"$cog_8h",
        "<area href=\"$cog_8h.html\">\n<ar", "base referer\nrect $cog_8h.html 1,"}) {
    write({{"docs/gear_8h__incl.map", text}});
    EXPECT_THAT(refusal(), testing::ContainsRegex("gear_8h__incl.map.*cut off")) << text;
  }
}

TEST_F(OldDocs, AMapThatGraphvizFailedToEmbedIsNoEvidence) {
  writeDocs({"", ".html", oldPage});
  edit("docs/gear_8h.html", "<area coords=\"3\" href=\"cog_8h.html\">", "");
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(OldDocs, AFilesOwnPageOutranksAMapFromAnEarlierRun) {
  writeDocs({"", ".html", oldPage});
  write({{"docs/belt_8h__dep__incl.map", oldImageMap({"", {"belt.h", "gear.h"}}, "G")}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(), Contains(HasSubstr("the map and the page of src/gear.h disagree")));
}

TEST_F(OldDocs, IncludesAcrossFoldersAreUndecidedIfNoMapLinksAny) {
  writeUnnamedMaps();
  write({{"tool/tool.c", includes({"src/gear.h"})},
         {"docs/tool_8c__incl.map", oldImageMap({"", {"tool.c"}}, "G")}});
  EXPECT_THAT(findings(), ElementsAre("undocumented tool/tool.c:1 src/gear.h"));
  write({{"tool/tool.c", includes({"src/gear.h", "src/cog.h", "src/belt.h"})}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(), testing::SizeIs(3));
}

TEST_F(OldDocs, AnUnnamedMapOfADeletedFileIsOneFinding) {
  writeUnnamedMaps();
  remove("src/main.c");
  EXPECT_THAT(drift().column("target"), ElementsAre("main.c"));
}

TEST_F(OldDocs, AnUnnamedMapThatFitsTwoFilesIsUndecided) {
  writeUnnamedMaps();
  write({{"main.c", ""}});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(undecided(), Contains(HasSubstr("the map may be about main.c or src/main.c")));
}

TEST_F(OldDocs, AnOldGraphMayHaveLostDirectNeighbours) {
  writeUnnamedMaps();
  write({{"src/main.c", includes({"gear.h", "belt.h", "more.h"})}, {"src/more.h", ""}});
  write({{"Doxyfile", "INPUT = src\n"}});
  EXPECT_THAT(findings("maps: docs, doxyfile: Doxyfile"),
              ElementsAre("undocumented src/main.c:3 src/more.h"));
  write({{"Doxyfile", "INPUT = src\nDOT_GRAPH_MAX_NODES = 3\n"}});
  EXPECT_THAT(findings("maps: docs, doxyfile: Doxyfile"), IsEmpty());
}

TEST_F(OldDocs, XmlAndPagesMayStartTheirPathsAtDifferentFolders) {
  write({{"docs/html/gear_8h.html", oldPage(graphs[1])},
         {"docs/xml/main_8c.xml", R"(<doxygen><compounddef id="main_8c" kind="file">
<includes refid="gear_8h">gear.h</includes><includes refid="cog_8h">cog.h</includes>
<location file="/home/pat/mill/src/main.c"/></compounddef></doxygen>)"}});
  EXPECT_THAT(findings(), ElementsAre("stale src/main.c:1 src/cog.h"));
}

TEST(OldPageNames, EscapeWithCapitalLetters) { EXPECT_EQ(decodePageName("a_0Ab_8h"), "a=b.h"); }

} // namespace
} // namespace layerlint::test
