#include "tests/drift/Docs.h"

#include "drift/read/formats/Mermaid.h"

namespace layerlint::test {
namespace {

/// The arrows of a text's flowcharts as "a>b" or "a-b", or the errors.
std::string arrowsOf(const std::string &text) {
  Expected<std::vector<Flowchart>> charts = readFlowcharts("d.md", text);
  if (!charts)
    return llvm::toString(charts.takeError());
  std::string line;
  for (const Flowchart &chart : *charts)
    for (const ChartArrow &arrow : chart.arrows)
      line += (line.empty() ? "" : " ") + chart.nodes[arrow.from].id +
              (arrow.isDirected ? ">" : "-") + chart.nodes[arrow.to].id;
  return line;
}

TEST(MermaidSyntax, EveryWayToDrawAnArrow) {
  for (const std::string link :
       {"-->", " ----> ", "-.->", "-..->", "==>", " --o ", " --x ", "-->|a --> b|",
        " --> |\"x|y\"| ", " -- uses --> ", "--uses-->", " -. may use .-> ", " == \"a ==> b\" ==> ",
        " e1@--> ", "\n  --> ", " -->\n  "})
    EXPECT_EQ(arrowsOf("graph LR\na" + link + "b"), "a>b") << link;
  EXPECT_EQ(arrowsOf("graph\na <--> b\nc --- d\ne -.- f\ng -- text --- h\ni ~~~ j"),
            "a>b b>a c-d e-f g-h");
}

TEST(MermaidSyntax, EveryShape) {
  for (const std::string shape : {"[x]",
                                  "(x)",
                                  "([x])",
                                  "[[x]]",
                                  "[(x)]",
                                  "((x))",
                                  "(((x)))",
                                  ">x]",
                                  "{x}",
                                  "{{x}}",
                                  "[/x/]",
                                  "[\\x/]",
                                  "[\"a ] --> (b)\"]",
                                  "[\"`two\nlines`\"]",
                                  "[x<br/>y; z]",
                                  ":::hot",
                                  "[x]:::hot",
                                  "[x]@{ shape: cyl }",
                                  "@{ shape: cyl, label: \"}\" }",
                                  " [x]"})
    EXPECT_EQ(arrowsOf("flowchart TD\na" + shape + " --> b" + shape), "a>b") << shape;
}

TEST(MermaidSyntax, LabelsMaySpanLines) {
  EXPECT_EQ(arrowsOf("graph\na[two\nlines] -->|also\ntwo| b(and\nthis) -- one\nmore --> c"),
            "a>b b>c");
}

TEST(MermaidSyntax, IdsMayHavePunctuation) {
  EXPECT_EQ(arrowsOf("graph >\n./src/ --> ns::core --> c#$ --> a.h:::hot"),
            "./src/>ns::core ns::core>c#$ c#$>a.h");
}

TEST(MermaidSyntax, SpacesFromAWebPageAreSpaces) {
  EXPECT_EQ(arrowsOf("graph\u00A0TD\n\u00A0\u2003a\u202F-->\u3000b\u200B\n"), "a>b");
}

TEST(MermaidSyntax, AQuotedSubgraphTitleMayHaveBrackets) {
  EXPECT_EQ(arrowsOf("graph\nsubgraph \"I/O; [disk]\"\na --> b\nend\nsubgraph\nend"), "a>b");
}

TEST(MermaidSyntax, AChartInAnHtmlCommentIsIgnored) {
  EXPECT_EQ(arrowsOf("<!-- one line -->\n```mermaid\ngraph\na --> b\n```\n"
                     "<!-- before:\n```mermaid\ngraph\nb --> a\n```\n-->\n"
                     "```mermaid\ngraph\nc --> d\n```\n"),
            "a>b c>d");
}

TEST(MermaidSyntax, AnotherKindOfDiagramIsNamed) {
  EXPECT_THAT(arrowsOf("# Parts\n```mermaid\nclassDiagram\nA <|-- B\n```\n"),
              HasSubstr("d.md:3: the diagram is a 'classDiagram', but only flowcharts are read"));
}

TEST(MermaidSyntax, ChainsAndFans) {
  EXPECT_EQ(arrowsOf("graph TD;a-b-->c_d & e-->f;x&y-->z"), "a-b>c_d a-b>e c_d>f e>f x>z y>z");
}

TEST(MermaidSyntax, StylesCommentsAndSubgraphsDrawNothing) {
  EXPECT_EQ(arrowsOf(R"(---
title: x --> y
---
%%{init: {
  "theme": "dark"}}%%
flowchart TB
  accTitle: x --> y
  accDescr { x --> y
  }
  %% x --> y
  subgraph Upper layers
    direction LR
    subgraph inner [Title]
      a e1@--> b %% x --> y
    end
  end
  e1@{ animate: true }
  classDef hot fill:#f00,stroke:#333; class a,b hot
  style a fill:#fff
  linkStyle 0,1 stroke:red
  click a "https://x.test/?a;b" _blank
  style --> graph
)"),
            "a>b style>graph");
}

TEST(MermaidSyntax, OnlyFlowchartsInMermaidFencesCount) {
  EXPECT_EQ(arrowsOf("graph of parts\n````md\n```mermaid\ngraph\nx-->y\n```\n````\n"
                     "```mermaid\nsequenceDiagram\nx->>y: hi\n```\n"
                     "  ~~~ mermaid\n  graph\n  a-->b\n  ~~~\n::: mermaid\ngraph\nc-->d\n:::\n"),
            "a>b c>d");
}

TEST(MermaidSyntax, EachUnreadableLineIsNamed) {
  const std::string errors =
      arrowsOf("```mermaid\ngraph\na -> b\na --> b\na[open --> b\nc d\n```\n");
  EXPECT_THAT(errors, HasSubstr("d.md:3: cannot read this line of the flowchart: a -> b"));
  EXPECT_THAT(errors, HasSubstr("d.md:5: cannot read this line of the flowchart: a[open --> b"));
  EXPECT_THAT(errors, HasSubstr("d.md:6: "));
  EXPECT_THAT(arrowsOf("graph\nsubgraph s\na\n"), HasSubstr("d.md:2: this subgraph has no 'end'"));
  EXPECT_THAT(arrowsOf("\n```mermaid\ngraph\na\n"), HasSubstr("d.md:2: the diagram is cut off"));
  EXPECT_THAT(arrowsOf("graph\n%%{init\na --> b\n"), HasSubstr("d.md:2: cannot read"));
  EXPECT_THAT(arrowsOf("# Title\n"), HasSubstr("no Mermaid flowchart"));
}

TEST(MermaidSyntax, SizeAndNestingAreLimited) {
  std::string fan = "a", nest;
  for (int i = 0; i < 400; ++i) {
    fan += " & a";
    nest += "subgraph s\n";
  }
  EXPECT_THAT(arrowsOf("graph\n" + fan + " --> " + fan), HasSubstr("more than 100000 arrows"));
  EXPECT_THAT(arrowsOf("graph\n" + nest), HasSubstr("more than 32 deep"));
}

class DiagramDrift : public testing::Test, public DocumentedProject {
protected:
  DiagramDrift() {
    write({{"ui/view.cpp", includes({"core/model.h", "db/store.h", "<vector>"})},
           {"core/model.h", ""},
           {"db/store.h", "#ifdef LOG\n#include \"core/model.h\"\n#endif\n"}});
    configure("");
  }

  /// `options` go beside `drift`, and `inside` beside `diagram`.
  void configure(const std::string &options, const std::string &groups = "",
                 const std::string &inside = "") const {
    rule("drift: {diagram: d.mmd" + inside + "}" + options,
         "flags: [-I.]\ngroups: {ui: ui/, core: core/, db: db/" + groups + "}");
  }

  std::string printed() const {
    const ProcessResult result = run({"check"});
    return result.output + result.errors;
  }

  Strings against(const std::string &lines) const {
    write({{"d.mmd", "flowchart TD\n" + lines}});
    return check().places();
  }
};

TEST_F(DiagramDrift, IsCheckedInBothDirections) {
  EXPECT_THAT(against("ui --> core & db\ndb --> core"), IsEmpty());
  EXPECT_THAT(against("ui --> core\ncore --> db\ndb --> core"),
              ElementsAre("d.mmd:3 db", "ui/view.cpp:2 db/store.h"));
  EXPECT_THAT(check().column("kind"), ElementsAre("stale", "undocumented"));
}

TEST_F(DiagramDrift, GroupsThatAreNotDrawnAreNotChecked) {
  EXPECT_THAT(against("ui --> core"), IsEmpty());
}

TEST_F(DiagramDrift, APlainLineAllowsEitherDirection) {
  EXPECT_THAT(against("core --- ui"), IsEmpty());
  EXPECT_THAT(against("core <--> ui"), ElementsAre("d.mmd:2 ui"));
}

TEST_F(DiagramDrift, ASubgraphStandsForTheGroupsInIt) {
  EXPECT_THAT(against("subgraph back\ndb --> core\nend\nui --> back"), IsEmpty());
  EXPECT_THAT(against("subgraph back\ndb --> core\nend\nui <--> back"), ElementsAre("d.mmd:5 ui"));
}

TEST_F(DiagramDrift, InactiveLinesCanBeIgnored) {
  EXPECT_THAT(against("db\ncore"), ElementsAre("db/store.h:2 core/model.h"));
  configure(", inactive: ignore");
  EXPECT_THAT(against("db\ncore"), IsEmpty());
}

TEST_F(DiagramDrift, ANodeThatIsNoGroupIsRefused) {
  write({{"d.mmd", "flowchart TD\nui --> cor\n"}});
  const std::string errors = refusal();
  EXPECT_THAT(errors, HasSubstr("d.mmd:2: error: the node 'cor' is not a group"));
  EXPECT_THAT(errors, HasSubstr("did you mean 'core'?"));
}

TEST_F(DiagramDrift, NodesThatAreNoGroupShareOneErrorThatSuggestsIgnore) {
  write({{"d.mmd", "flowchart TD\nui --> core\nperson --> ui\ndb --> sqlite\n"}});
  const std::string errors = refusal();
  EXPECT_THAT(errors, HasSubstr("d.mmd:3: error: the nodes 'person' and 'sqlite' are not groups"));
  EXPECT_THAT(errors, HasSubstr("'ignore: [person, sqlite]'"));
}

TEST_F(DiagramDrift, ALabelMayNameTheGroup) {
  EXPECT_THAT(against("U[fa:fa-user UI] --> C[\"<b>Core</b><br/>the model\"] & D@{ shape: cyl, "
                      "label: \"db\" }"),
              ElementsAre("db/store.h:2 core/model.h"));
}

TEST_F(DiagramDrift, ANodeBelongsToTheInnermostSubgraphThatMentionsIt) {
  EXPECT_THAT(against("subgraph outer\ndb\nsubgraph inner\ndb\nend\nend\nui --> inner"), IsEmpty());
}

TEST_F(DiagramDrift, AnotherChartThatSharesOneNameIsLeftAlone) {
  const std::string parts = "```mermaid\ngraph\nui --> core\n```\n";
  write({{"d.mmd", parts + "```mermaid\ngraph\ntimer --> queue --> db\n```\n"}});
  EXPECT_EQ(check().exitCode, 0);
  write({{"d.mmd", parts + "```mermaid\ngraph\ndb --> cor\n```\n"}});
  EXPECT_THAT(refusal(), HasSubstr("did you mean 'core'?"));
}

TEST_F(DiagramDrift, ArrowsMayPointToTheUser) {
  write({{"d.mmd", "graph\ncore --> ui & db\ndb --> ui\n"}});
  EXPECT_THAT(printed(), HasSubstr("write 'arrows: used-by'"));
  configure("", "", ", arrows: used-by");
  EXPECT_EQ(check().exitCode, 0);
  EXPECT_THAT(against("core --> ui\nui --> db\ncore --> db"),
              ElementsAre("d.mmd:3 ui", "ui/view.cpp:2 db/store.h"));
  EXPECT_THAT(printed(), HasSubstr("add 'db --> ui'"));
}

TEST_F(DiagramDrift, AChainDocumentsAnIncludeOnlyIfTheRuleIsTransitive) {
  EXPECT_THAT(against("ui --> db --> core"), ElementsAre("ui/view.cpp:1 core/model.h"));
  EXPECT_THAT(printed(), HasSubstr("give the rule 'transitive: true'"));
  configure(", transitive: true");
  EXPECT_THAT(against("ui --> db --> core"), IsEmpty());
  EXPECT_THAT(against("ui --> db\ncore"),
              ElementsAre("db/store.h:2 core/model.h", "ui/view.cpp:1 core/model.h"));
}

TEST_F(DiagramDrift, AChainMayPassThroughAnIgnoredNode) {
  configure(", transitive: true", "", ", ignore: [person, bus]");
  EXPECT_THAT(against("person --> ui --> B[Bus] --> db --> core"), IsEmpty());
  configure("", "", ", ignore: [bus]");
  EXPECT_THAT(against("ui --> bus --> core"), ElementsAre("ui/view.cpp:1 core/model.h"));
}

TEST_F(DiagramDrift, ItsOptionsAreRefusedForMaps) {
  for (const char *body :
       {"drift: {maps: docs, arrows: uses}", "drift: {maps: docs, ignore: [a]}"}) {
    rule(body);
    EXPECT_THAT(refusal(), HasSubstr("apply only to a 'diagram'"));
  }
}

TEST_F(DiagramDrift, TheDiagramThatGraphPrintsPasses) {
  write({{"d.mmd", "flowchart TD\nui\n"}});
  configure("", ", end: [core/, db/], graph: <vector>");
  write({{"d.mmd", run({"graph", "--groups", "--format", "mermaid"}).output}});
  const Checked checked = check();
  EXPECT_EQ(checked.exitCode, 0);
  EXPECT_EQ(checked.count("coverage", "maps"), 1);
}

TEST_F(DiagramDrift, AChangedFileRunSeesTheArrowsOfItsGroup) {
  EXPECT_THAT(against("ui <--> core"), ElementsAre("d.mmd:2 ui"));
  EXPECT_THAT(check({"core/model.h"}).places(), ElementsAre("d.mmd:2 ui"));
  EXPECT_THAT(check({"db/store.h"}).places(), IsEmpty());
}

} // namespace
} // namespace layerlint::test
