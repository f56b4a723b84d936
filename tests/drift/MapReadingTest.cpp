#include "tests/drift/Docs.h"

#include "drift/read/formats/MapText.h"
#include "drift/read/formats/PageName.h"
#include "support/Limits.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace layerlint::test {
namespace {

constexpr const char *DotSample = R"(digraph "src/a.cpp"
{
 // LATEX_PDF_SIZE
  node [fontname="Helvetica",shape=record];
  Node1 [label="src/a.cpp",tooltip="a } in \"quotes\""];
  Node1 -> Node2 [color="midnightblue"];
  Node2 [label="lib/\lb.h",color="red",URL="$b_8h_source.html"];
  Node1 -> Node3;
  Node3 [label="far.h",URL="other.tag$far_8h.html"];
}
)";

constexpr const char *SvgSample = R"(<svg width="1pt">
<g id="graph0" class="graph"><title>src/a.cpp</title>
<g class="node"><title>Node1</title><text>src/a.cpp</text></g>
<g class="edge"><title>Node1&#45;&gt;Node2</title></g>
<g class="node"><title>Node2</title><g><a xlink:href="../../d1/d2f/b_8h_source.html">
<polygon stroke="red"/><text>lib/</text><text>b.h</text></a></g></g>
<g class="node"><title>Node3</title><a xlink:href="https://x.test/far_8h.html"><text>far.h</text></a></g>
<g class="edge"><title>Node1&#45;&gt;Node3</title></g>
</g>
</svg>
)";

constexpr const char *XmlSample = R"(<doxygen><compounddef id="a_8cpp" kind="file">
<includes refid="d1/d2f/b_8h">lib/b.h</includes><includes>vector</includes>
<sectiondef><location file="src/other.h"/></sectiondef>
<location file="src/a.cpp"/></compounddef></doxygen>
)";

constexpr const char *PageSample = R"(<html><title>mill: src/a.cpp File Reference</title>Doxygen
<div class="textblock"><code>#include &quot;<a class="el" href="b_8h_source.html">lib/b.h</a>&quot;</code><br />
<code>#include &lt;vector&gt;</code><br />
</div></html>
)";

/// The first map of a text, as "subject: node node ...; from>to ...", or the error.
std::string outline(StringRef text, StringRef path = "/saved.txt") {
  Expected<std::vector<IncludeMap>> maps = readMaps({path, text});
  if (!maps)
    return llvm::toString(maps.takeError());
  if (maps->empty())
    return "no map";
  const IncludeMap &map = maps->front();
  std::string line = map.subject + ":";
  for (const MapNode &node : llvm::drop_begin(map.nodes))
    line += " " + node.page + "(" + node.label + ")" + (node.isTruncated ? "!" : "");
  for (const Arrow arrow : map.arrows)
    line += " " + std::to_string(arrow.from) + ">" + std::to_string(arrow.to);
  return line;
}

TEST(PageNames, DecodeEveryEscape) {
  EXPECT_EQ(decodePageName("io_2_config__v2_8hpp"), "io/Config_v2.hpp");
  EXPECT_EQ(decodePageName("c_09_09_01x_0l_00_8h"), "c++ x`,.h");
  EXPECT_EQ(decodePageName("caf_xC3_xA9_8h"), "café.h");
  EXPECT_EQ(decodePageName("_x86_8h"), "X86.h");
}

TEST(PageNames, LongNamesAreKnownByTheirHash) {
  const std::string name = std::string(130, 'w') + ".h";
  const std::string hashed = std::string(96, 'w') + "894e39d42f109cda32323d60c6a2853f";
  EXPECT_TRUE(isHashedName(hashed));
  EXPECT_TRUE(hashesTo(name, hashed));
  EXPECT_FALSE(hashesTo(name + "pp", hashed));
}

TEST(MapFormats, AreKnownByTheirContent) {
  EXPECT_EQ(outline(DotSample), "src/a.cpp: b_8h(lib/b.h)! (far.h) 0>1 0>2");
  EXPECT_EQ(outline(SvgSample), "src/a.cpp: b_8h(lib/b.h)! (far.h) 0>1 0>2");
  EXPECT_EQ(outline(XmlSample), "src/a.cpp: b_8h(lib/b.h) (vector) 0>1 0>2");
  EXPECT_EQ(outline(PageSample), "src/a.cpp: b_8h(lib/b.h) (vector) 0>1 0>2");
  EXPECT_EQ(outline(arrowMap("a&#45;b.h", {"c_8h", ""}, {{1, 2}, {2, 3}})),
            "a-b.h: c_8h() () 0>1 1>2");
}

TEST(MapFormats, TextAroundTheLinesIsIgnored) {
  std::string table = "std::map and <map> are no maps\n";
  const std::string map = plainMap("a.cpp", {{2, "b_8h"}});
  for (const StringRef line : llvm::split(map, '\n'))
    table += ("| Author <a@x.test> | [diff] | " + line + " |\n").str();
  EXPECT_EQ(outline(table), "a.cpp: b_8h()");
}

TEST(MapFormats, AnEmbeddedMapCanStandAlone) {
  EXPECT_EQ(
      outline("<map name='asrc_2a_8cppdep'><area shape=\"rect\"><area href='b_8h.html'></map>"),
      "src/a.cpp: b_8h()");
}

TEST(MapFormats, OtherKindsOfGraphAreIgnored) {
  EXPECT_EQ(outline(plainMap("Wheel", {{2, "class_axle"}})), "no map");
  EXPECT_EQ(outline("digraph \"calls\" { Node1 -> Node2 }"), "no map");
  EXPECT_EQ(outline("<doxygen><compounddef id=\"x\" kind=\"class\"></compounddef></doxygen>"),
            "no map");
}

TEST(MapFormats, DamageIsNamedWithItsLine) {
  EXPECT_THAT(outline("\ndigraph \"a.h\" {\n}"), HasSubstr("/saved.txt:2: the map is empty"));
  EXPECT_THAT(outline(arrowMap("a.h", {"b_8h"}, {{1, 3}})), HasSubstr("an arrow ends at no node"));
  EXPECT_THAT(outline("<map id=\"a.h\">\n<area id=\"node1\"/>\n" + plainMap("b.h", {})),
              HasSubstr("/saved.txt:3: the map is cut off"));
}

TEST(MapFormats, MoreNodesThanDoxygenCanDrawAreRefused) {
  EXPECT_THAT(outline(plainMap("a.h", std::vector<Area>(limits::MapAreas, {2, "b_8h"}))),
              HasSubstr("more than the limit of 10,000 nodes"));
}

TEST(MapFormats, EntitiesThatADocumentDefinesAreNotExpanded) {
  std::string xml = XmlSample;
  xml.replace(xml.find("vector"), 6, "&other;");
  EXPECT_THAT(outline("<!DOCTYPE doxygen [<!ENTITY other 'expanded'>]>" + xml),
              HasSubstr("(&other;)"));
}

TEST(MapFormats, XmlIsDecodedByItsDeclaration) {
  std::string xml = XmlSample;
  xml.replace(xml.find("src/a.cpp"), 9, "caf\xE9.cpp");
  EXPECT_THAT(outline("<?xml version='1.0' encoding='ISO-8859-1'?>\n" + xml),
              testing::StartsWith("café.cpp:"));
}

TEST(MapFormats, AFileCutOffAtAnyByteNeverYieldsAMap) {
  for (const std::string &whole :
       Strings{DotSample, SvgSample, XmlSample, PageSample, plainMap("a.h", {{2, "b_8h"}})})
    for (size_t size = 0; size < StringRef(whole).rtrim().size(); ++size)
      EXPECT_THAT(outline(StringRef(whole).take_front(size)),
                  testing::AnyOf("no map", HasSubstr("cut off")))
          << size;
}

class MapFolder : public testing::Test, public DocumentedProject {
protected:
  MapFolder() {
    write({{"a.cpp", ""}, {"b.h", ""}, {"docs/a_8cpp__incl.map", stale}});
    rule("drift: {maps: docs}");
  }

  const std::string stale = plainMap("a.cpp", {{2, "b_8h"}});
};

TEST_F(MapFolder, AnEmptyOrCutOffMapIsRefusedByName) {
  for (const char *name : {"b_8h__dep__incl.map", "b_8h__incl.svg", "b_8h__incl.dot", "b_8h.xml",
                           "b_8h.html", "a00004.map", "saved.map"}) {
    for (const char *content : {"", "<m"}) {
      write({{std::string("docs/") + name, content}});
      EXPECT_THAT(refusal(), HasSubstr(std::string(name) + ": error: the map is " +
                                       (*content != 0 ? "cut off" : "empty")));
    }
    remove(std::string("docs/") + name);
  }
}

TEST_F(MapFolder, ARedundantFormatIsNotComparedButMustBeComplete) {
  write({{"docs/a_8cpp__incl.dot",
          "digraph \"a.cpp\" { Node1 []; Node1 -> Node2; Node2 [label=\"x\"]; }"}});
  EXPECT_THAT(findings(), IsEmpty());
  write({{"docs/a_8cpp__incl.map", stale.substr(0, 90)}});
  EXPECT_THAT(refusal(), HasSubstr("a_8cpp__incl.map"));
}

TEST_F(MapFolder, AnOversizedMapIsRefusedButOtherLargeFilesAreNot) {
  write({{"docs/manual.bin", "not a map"}, {"docs/app.js.map", "{\"version\": 3}"}});
  std::filesystem::resize_file(path("docs/manual.bin"), limits::MapBytes + 1);
  EXPECT_THAT(findings(), ElementsAre("stale a.cpp:1 b.h"));

  write({{"docs/saved.txt", stale}});
  std::filesystem::resize_file(path("docs/saved.txt"), limits::MapBytes + 1);
  EXPECT_THAT(refusal(), HasSubstr("saved.txt: error: is larger than the limit of 32 MiB"));
}

TEST_F(MapFolder, AMapMeansTheSameHoweverItWasSaved) {
  std::string crlf = "\xEF\xBB\xBF", little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char c : stale) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string &saved : {crlf, little, big, "caf\xE9\n" + stale}) {
    write({{"docs/a_8cpp__incl.map", saved}});
    EXPECT_THAT(findings(), ElementsAre("stale a.cpp:1 b.h"));
  }
}

TEST_F(MapFolder, MapsCanBeAListOfFilesAndGlobsOutsideTheRoot) {
  write({{"../site/v1/html/a_8cpp__incl.map", stale}});
  shell("ln -s .. docs/up && ln -s . docs/loop");
  const Checked checked = drift("maps: ['../site/*/html', docs, docs/a_8cpp__incl.map]");
  EXPECT_THAT(checked.column("maps"),
              ElementsAre(R"(["../site/v1/html/a_8cpp__incl.map","docs/a_8cpp__incl.map"])"));
}

TEST_F(MapFolder, MapsThatFindNoneAreRefused) {
  write({{"notes/link.map", "Memory map\n"}});
  rule("drift: {maps: [notes/link.map, notes, absent, 'docs/*.svg']}");
  const std::string errors = refusal();
  EXPECT_THAT(errors, HasSubstr("link.map: error: the file holds no include map"));
  EXPECT_THAT(errors, HasSubstr("there is no include map in 'notes'"));
  EXPECT_THAT(errors, HasSubstr("the maps 'absent' do not exist"));
  EXPECT_THAT(errors, HasSubstr("there is no include map in 'docs/*.svg'"));
}

} // namespace
} // namespace layerlint::test
