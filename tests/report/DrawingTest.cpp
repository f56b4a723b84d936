// Tests of the `graph` command's JSON, DOT and Mermaid output.
#include "tests/report/SampleReport.h"

namespace layerlint::test {
namespace {

struct GroupedSample : SampleReport {
  GroupedSample()
      : SampleReport({{"ui/a.cpp", "ui/a.h"},
                      {"ui/a.cpp", "core/c.h"},
                      {"ui/a.h", "core/c.h"},
                      {"ui/a.h", "db/d.h"},
                      {"db/d.h", "core/c.h", "#ifdef X"},
                      {"core/c.h", "<vector>"}}) {
    for (const char *name : {"ui", "db", "core"})
      addGroup(name, name);
    addFinding("r", {"ui/a.h", "db/d.h"});
  }
};

std::string betweenGroups(const SampleReport &sample, GraphFormat format) {
  return renderGraph(sample.graph, format, sample.report.groups, sample.report.findings);
}

std::string betweenFiles(const SampleReport &sample, GraphFormat format) {
  return renderGraph(sample.graph, format, std::nullopt, sample.report.findings);
}

TEST(Drawing, JsonHasOneRowForEachEdge) {
  EXPECT_EQ(betweenFiles(RouteSample(), GraphFormat::Json), R"({
  "version": 1,
  "edges": [
    {"file":"mid/m.h","line":1,"target":"db/d.h","evidence":"active","guessed":false,"kind":"include"},
    {"file":"ui/a.cpp","line":1,"target":"mid/m.h","evidence":"active","guessed":false,"kind":"include"}
  ]
}
)");
  EXPECT_EQ(valueAt(betweenGroups(GroupedSample(), GraphFormat::Json), "edges/1"),
            R"({"evidence":"active","from":"ui","lines":2,"to":"core"})");
}

TEST(Drawing, DotCountsLinesAndMarksViolations) {
  EXPECT_EQ(betweenGroups(GroupedSample(), GraphFormat::Dot), R"dot(digraph includes {
  node [shape=box, fontname=Helvetica];
  edge [color=gray45, fontname=Helvetica, fontsize=11];
  "ui";
  "db";
  "core";
  "ui" -> "db" [color=red, fontcolor=red, penwidth=2, label="1 (1 violation)"];
  "ui" -> "core" [label="2"];
  "db" -> "core" [label="1", style=dashed];
}
)dot");
}

TEST(Drawing, ALineThatBreaksTwoRulesIsOneViolation) {
  GroupedSample sample;
  sample.addFinding("other", {"ui/a.h", "db/d.h"});
  EXPECT_THAT(betweenGroups(sample, GraphFormat::Dot), HasSubstr("1 (1 violation)"));
  EXPECT_THAT(betweenGroups(sample, GraphFormat::Mermaid), HasSubstr("|1 violation|"));
}

TEST(Drawing, TheLayoutIgnoresTheCycleArrowWithTheFewestLines) {
  SampleReport sample({{"a1", "b1"}, {"b1", "c1"}, {"b2", "c1"}, {"c1", "a1"}, {"c2", "a1"}});
  for (const char *name : {"a", "b", "c"})
    sample.addGroup(name, name);
  EXPECT_THAT(betweenGroups(sample, GraphFormat::Dot), HasSubstr(R"(
  "a" -> "b" [label="1", constraint=false];
  "b" -> "c" [label="2"];
  "c" -> "a" [label="2"];
)"));
}

TEST(Drawing, GraphvizShowsANameAsItIs) {
  const UserTextSample sample(R"(a"b\N&lt;\)");
  sample.project.write({{"graph.dot", betweenFiles(sample, GraphFormat::Dot)}});
  const ProcessResult drawn = sample.project.execute({"dot", "-Tsvg", "graph.dot"});
  EXPECT_EQ(drawn.errors, "");
  EXPECT_THAT(drawn.output, HasSubstr(R"(>ui/a&quot;b\N&amp;lt;\</text>)"));
}

TEST(Drawing, MermaidMarksViolations) {
  EXPECT_EQ(betweenGroups(GroupedSample(), GraphFormat::Mermaid), R"(flowchart TD
  ui
  db
  core
  ui -->|1 violation| db
  ui --> core
  db --> core
  linkStyle 0 stroke:red,stroke-width:3px
)");
  EXPECT_THAT(betweenFiles(GroupedSample(), GraphFormat::Mermaid),
              HasSubstr("  n0[\"#60;vector#62;\"]\n"));
}

TEST(Drawing, AGroupThatMermaidCannotNameGetsALabel) {
  RouteSample sample;
  for (const char *name : {"graph", "graph_", "end-user", "front-end", "c++"})
    sample.addGroup(name, "none");
  EXPECT_EQ(betweenGroups(sample, GraphFormat::Mermaid), R"(flowchart TD
  graph__["graph"]
  graph_
  end_user["end-user"]
  front-end
  c__["c++"]
)");
}

TEST(Drawing, MermaidPassesTheDiagramCheck) {
  const Project project;
  project.write({{"ui/a.cpp", includes({"graph/g.h", "db/d.h", "<vector>"})},
                 {"graph/g.h", "#ifdef X\n" + includes({"db/d.h"}) + "#endif\n"},
                 {"db/d.h", ""},
                 {"idle/i.h", ""}});
  const std::string top = "flags: [-I.]\ngroups: {front-end: ui/, graph: graph/, end: db/, "
                          "idle: idle/, headers: '**/*.h', std: <vector>}";
  project.rule("forbid: {from: front-end, to: end}", top);
  const std::string diagram = project.run({"graph", "--groups", "--format", "mermaid"}).output;
  EXPECT_THAT(diagram, HasSubstr("front-end -->|1 violation| end_\n"));

  project.write({{"layers.mmd", diagram}});
  project.rule("drift: {diagram: layers.mmd}", top);
  EXPECT_EQ(project.check().exitCode, 0);
  project.write({{"idle/i.h", includes({"db/d.h"})}});
  EXPECT_THAT(project.check().places(), ElementsAre("idle/i.h:1 db/d.h"));
}

TEST(Drawing, OverlappingGroupsGetNoArrowFromSharedFiles) {
  GroupedSample sample;
  sample.addGroup("all", "");
  EXPECT_THAT(betweenGroups(sample, GraphFormat::Mermaid), Not(HasSubstr("> all")));
  EXPECT_THAT(betweenGroups(sample, GraphFormat::Mermaid), Not(HasSubstr("all --")));
}

} // namespace
} // namespace layerlint::test
