// A random walk of a team that shares one baseline between a full and a small CMake build.
#include "tests/support/CMakeProject.h"

#include <llvm/ADT/StringExtras.h>

#include <random>
#include <set>

namespace layerlint::test {
namespace {

/// The target `extra` is optional, and `config.h` is generated from a template with a header's
/// name.
class TwoBuilds : public testing::TestWithParam<unsigned>, protected Project {
protected:
  TwoBuilds() : random(GetParam()) {
    for (const std::string &part : parts) {
      lines[part + "/" + part + ".h"];
      lines[part + "/" + part + ".cpp"];
    }
    lines["cmake/template.h"];
    for (int count = 0; count < 6; ++count)
      addInclude();
    writeCode();
    drawMap();
    write({{".gitignore", "full/\nsmall/\n"}});
    config("groups: {ui: ui/, db: db/}\nrules:\n"
           "  - {id: reach, forbid: {from: [ui, extra/], to: db}, transitive: true, inactive: "
           "ignore}\n"
           "  - {id: linked, links: {}}\n"
           "  - {id: cycles, acyclic: '@target/{name}'}\n"
           "  - {id: docs, drift: {maps: docs}}");
    configure();
  }

  size_t pick(size_t count) { return random() % count; }
  auto &anyFile() { return *std::next(lines.begin(), ptrdiff_t(pick(lines.size()))); }

  std::string addInclude() {
    auto &[file, includeLines] = anyFile();
    const std::string &part = parts[pick(parts.size())];
    const bool isTemplate = file.starts_with("cmake/");
    const std::string line =
        includes({!isTemplate && pick(4) == 0 ? "config.h" : part + "/" + part + ".h"});
    includeLines.push_back(part == "extra" || pick(4) == 0 ? "#ifdef EXTRA\n" + line + "#endif\n"
                                                           : line);
    return "add to " + file + ": " + includeLines.back();
  }

  std::string removeInclude() {
    for (int attempt = 0; attempt < 20; ++attempt)
      if (auto &[file, includeLines] = anyFile(); !includeLines.empty()) {
        includeLines.erase(includeLines.begin() + ptrdiff_t(pick(includeLines.size())));
        return "remove a line of " + file;
      }
    return "remove nothing";
  }

  std::string toggleLink() {
    const size_t from = pick(parts.size() - 1), to = from + 1 + pick(parts.size() - 1 - from);
    const std::string link = "if(TARGET " + parts[from] + ")\ntarget_link_libraries(" +
                             parts[from] + (pick(2) == 0 ? " PUBLIC " : " PRIVATE ") + parts[to] +
                             ")\nendif()\n";
    if (!links.try_emplace({from, to}, link).second)
      links.erase({from, to});
    return "toggle " + link;
  }

  void writeCode() const {
    for (const auto &[file, includeLines] : lines) {
      const std::string start = file.ends_with(".h")
                                    ? "#pragma once\n"
                                    : includes({file.substr(0, file.size() - 3) + "h"});
      write({{file, start + llvm::join(includeLines, "") +
                        (file.starts_with("cmake/") ? "// @EXTRA@\n" : "")}});
    }
  }

  /// The map of ui/ui.cpp, with the headers that it names now.
  void drawMap() const {
    std::string text = "digraph \"ui/ui.cpp\"\n{\n  Node1 "
                       "[label=\"ui/ui.cpp\",fillcolor=\"grey75\",style=\"filled\"];\n";
    for (const auto [index, part] : llvm::enumerate(parts)) {
      const std::string node = "Node" + std::to_string(index + 2),
                        header = part + "/" + part + ".h";
      if (StringRef(read("ui/ui.cpp")).contains(header))
        text += llvm::join_items("", "  Node1 -> ", node, ";\n  ", node, " [label=\"", header,
                                 "\",URL=\"$", part, "_8h.html\"];\n");
    }
    write({{"docs/ui_8cpp__incl.dot", text + "}\n"}});
  }

  /// Returns whether that was needed.
  bool configure() {
    const std::string commands =
        "configure_file(cmake/template.h config.h)\ninclude_directories(. ${CMAKE_BINARY_DIR})\n"
        "if(EXTRA)\nadd_compile_definitions(EXTRA)\nadd_library(extra extra/extra.cpp)\nendif()\n"
        "foreach(part ui core db)\nadd_library(${part} ${part}/${part}.cpp)\nendforeach()\n" +
        llvm::join(llvm::make_second_range(links), "");
    const std::string inputs = commands + read("cmake/template.h");
    if (inputs == std::exchange(configured, inputs))
      return false;
    configureWithTargets(*this, commands, {"-Bfull", "-DEXTRA=ON"});
    configureWithTargets(*this, commands, {"-Bsmall", "-DEXTRA=OFF"});
    return true;
  }

  /// The findings as "rule kind file target", less the warnings about the baseline.
  std::set<std::string> findings(const Strings &options) const {
    const Checked checked = check(options);
    std::set<std::string> all;
    for (const auto &[rule, kind, file, target] :
         llvm::zip(checked.column("rule"), checked.column("kind"), checked.column("file"),
                   checked.column("target")))
      if (kind != "baseline")
        all.insert(llvm::join_items(" ", rule, kind, file, target));
    return all;
  }

  void expectChangedFileRunsToFailLikeAFullOne(const std::string &build, bool onlyRemoves) const {
    const Checked whole = check({"-p", build});
    if (onlyRemoves)
      for (const auto &[rule, kind] : llvm::zip(whole.column("rule"), whole.column("kind")))
        EXPECT_TRUE(rule == "docs" || kind == "baseline") << rule << " " << kind << " in " << build;
    if (whole.exitCode == 0)
      return;
    ++failures;
    EXPECT_EQ(run({"check", "-p", build, "--staged"}).exitCode, 1) << build;
    EXPECT_EQ(run({"check", "-p", build, "--since=HEAD"}).exitCode, 1) << build;
  }

  void recordInBothBuilds() const {
    for (const char *build : {"full", "small"})
      ASSERT_EQ(run({"baseline", "-p", build}).exitCode, 0) << run({"check", "-p", build}).errors;
  }

  void expectPruningToKeepBothPassing(const std::string &build) const {
    const std::string before = read(".layerlint-baseline.yaml");
    const bool warns = llvm::is_contained(check({"-p", build}).column("kind"), "baseline");
    const std::string output = run({"baseline", "--prune", "-p", build}).output;
    EXPECT_EQ(warns, StringRef(output).contains("Removed")) << output;
    for (const char *each : {"full", "small"})
      EXPECT_THAT(findings({"-p", each}), IsEmpty())
          << each << ", after pruning in " << build << ":\n"
          << output << before;
  }

  const Strings parts{"extra", "ui", "core", "db"};
  std::map<std::string, Strings> lines;
  std::map<std::pair<size_t, size_t>, std::string> links;
  std::string configured;
  std::mt19937 random;
  mutable size_t failures = 0;
};

TEST_P(TwoBuilds, TheGateAndTheBaselineKeepTheirPromises) {
  recordInBothBuilds();
  commit();
  std::set<std::string> inBase = findings({"-p", "full", "--no-baseline"});
  for (size_t step = 0; (step < 8 || failures == 0) && !HasFailure(); ++step) {
    ASSERT_LT(step, 40U) << "this seed tests nothing";
    const size_t choice = pick(8);
    const bool onlyRemoves = choice >= 4 && choice < 7;
    const size_t templateLines = lines["cmake/template.h"].size();
    SCOPED_TRACE(choice < 4 ? addInclude() : onlyRemoves ? removeInclude() : toggleLink());
    writeCode();
    if (pick(4) == 0 && !onlyRemoves)
      drawMap();
    const bool hasBuildChanged = configure();
    shell("git add -A");
    // A generated header that is left with one line becomes that header, which needs a link.
    const bool startsToForward = templateLines == 2 && lines["cmake/template.h"].size() == 1;
    for (const char *build : {"full", "small"})
      expectChangedFileRunsToFailLikeAFullOne(build, onlyRemoves && !startsToForward);

    // Recording prunes too, so it is done only if needed, to leave something to `--prune`.
    const std::set<std::string> unlisted = findings({"-p", "full"});
    if (!unlisted.empty() || !findings({"-p", "small"}).empty())
      recordInBothBuilds();
    const std::set<std::string> now = findings({"-p", "full", "--no-baseline"});
    const std::set<std::string> frozen =
        findings({"-p", "full", "--since=HEAD", "--frozen-baseline"});
    // git has no earlier build, so after a change to that, the base's baseline has to speak for it.
    for (const std::string &finding : hasBuildChanged ? unlisted : now)
      EXPECT_TRUE(inBase.contains(finding) || frozen.contains(finding)) << finding;
    expectPruningToKeepBothPassing(pick(2) == 0 ? "full" : "small");
    shell("git add -A && git commit -q --allow-empty -m step");
    inBase = now;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, TwoBuilds, testing::Range(0U, seedCount(2)));

} // namespace
} // namespace layerlint::test
