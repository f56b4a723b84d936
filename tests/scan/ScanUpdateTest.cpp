// A graph that has been edited has to equal one that is assembled anew.
#include "tests/scan/ScanFixture.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace layerlint::test {
namespace {

class ScanUpdate : public ScanFixture {
protected:
  ScanUpdate() {
    options.key = "the same in each scan";
    options.isExcluded = [](StringRef name) { return name.starts_with("vendor/"); };
    options.mayBeMissing = [](StringRef spelling) { return spelling.ends_with(".pb.h"); };
  }

  /// Scans in a scanner that lives on and through the cache, and holds both against a new scan.
  Scanned scanAfter(const std::map<std::string, std::string> &files) {
    write(files);
    const std::string expected = scanWith(options).everything();
    ScanOptions caching = options;
    caching.cacheFolder = path("../cache");
    const Scanned cached = scanWith(caching);
    EXPECT_EQ(cached.everything(), expected);
    editsOfCachedGraph += cached.statistics.hasEditedGraph ? 1 : 0;

    living.markAllChanged();
    Scanned scanned = scanWith(options, &living);
    EXPECT_EQ(scanned.everything(), expected);
    return scanned;
  }

  bool editsGraph(const std::map<std::string, std::string> &files) {
    return scanAfter(files).statistics.hasEditedGraph;
  }

  Scanner living{options, ""};
  size_t editsOfCachedGraph = 0;
};

TEST_F(ScanUpdate, ANewIncludeReplacesTheEdgesOfItsFileAndLeavesTheOldGraphAsItWas) {
  useFlags({"-I."});
  const Scanned before = scanAfter({{"a.cpp", includes({"a.h"})},
                                    {"b.cpp", includes({"a.h", "b.h"})},
                                    {"a.h", ""},
                                    {"b.h", ""}});
  const Scanned after = scanAfter({{"a.cpp", includes({"b.h", "a.h"})}});
  EXPECT_TRUE(after.statistics.hasEditedGraph);
  EXPECT_EQ(editsOfCachedGraph, 1U);
  EXPECT_EQ(after.rescanned(), 1U);
  EXPECT_THAT(after.edges(), ElementsAre("a.cpp:1 b.h active", "a.cpp:2 a.h active",
                                         "b.cpp:1 a.h active", "b.cpp:2 b.h active"));
  EXPECT_THAT(before.edges(),
              ElementsAre("a.cpp:1 a.h active", "b.cpp:1 a.h active", "b.cpp:2 b.h active"));
}

TEST_F(ScanUpdate, AMacroChangesTheEdgesOfAFileThatWasNotEdited) {
  useFlags({"-I."});
  scanAfter({{"a.cpp", includes({"a.h", "b.h"})},
             {"a.h", "#ifdef ON\n#include \"b.h\"\n#endif\n"},
             {"b.h", ""}});
  const Scanned after = scanAfter({{"a.cpp", "#define ON\n" + includes({"a.h", "b.h"})}});
  EXPECT_TRUE(after.statistics.hasEditedGraph);
  EXPECT_THAT(after.edges(), testing::Contains("a.h:2 b.h active"));
}

TEST_F(ScanUpdate, TheWholeGraphIsAssembledIfItGainsOrLosesAHeaderOrAUnit) {
  useFlags({"-I.", "-isystem", "../sdk"});
  scanAfter({{"a.cpp", ""},
             {"b.cpp", includes({"<used.h>"})},
             {"unbuilt.h", ""},
             {"../sdk/used.h", ""},
             {"../sdk/new.h", ""}});
  EXPECT_TRUE(editsGraph({{"a.cpp", includes({"<used.h>"})}}));
  EXPECT_FALSE(editsGraph({{"a.cpp", includes({"<new.h>"})}}));
  EXPECT_FALSE(editsGraph({{"a.cpp", ""}}));
  EXPECT_FALSE(editsGraph({{"a.cpp", includes({"unbuilt.h"})}}));
  EXPECT_FALSE(editsGraph({{"c.cpp", ""}}));
  options.key = "other settings";
  EXPECT_FALSE(editsGraph({}));
}

TEST_F(ScanUpdate, ALineForAForcedHeaderTakesThePlaceOfItsImplicitEdge) {
  useFlags({"-I.", "-include", "forced.h"});
  scanAfter({{"a.cpp", ""}, {"forced.h", "#pragma once\n"}});
  EXPECT_EQ(scanAfter({{"a.cpp", includes({"forced.h"})}}).graph.allEdgeIds().size(), 1U);
  EXPECT_THAT(scanAfter({{"a.cpp", ""}}).edges(), IsEmpty());
}

TEST_F(ScanUpdate, TheAdviceOnAStandardHeaderFollowsTheLanguagesThatMissIt) {
  write({{"a.c", includes({"x.h"})}, {"b.cpp", ""}, {"x.h", includes({"<vector>"})}});
  database({{"a.c", "cc -nostdinc -c a.c"}, {"b.cpp", "c++ -nostdinc -c b.cpp"}});
  const Scanned before = scanAfter({});
  const Scanned after = scanAfter({{"b.cpp", includes({"x.h"})}});
  EXPECT_NE(after.coverage.problems.at(0).help, before.coverage.problems.at(0).help);
}

TEST_F(ScanUpdate, AnUnbuiltFileTakesTheFlagsOfASourceThatJoinsAUnityBuild) {
  write({{"build/unity.cpp", includes({"one/a.cpp"})},
         {"one/a.cpp", ""},
         {"two/b.cpp", includes({"two/deep/c.cpp", "x.h"})},
         {"two/deep/c.cpp", ""},
         {"two/deep/unbuilt.cpp", "#ifdef A\n#include \"x.h\"\n#endif\n"},
         {"x.h", ""}});
  database({{"build/unity.cpp", "c++ -I. -DA -c build/unity.cpp"},
            {"two/b.cpp", "c++ -I. -c two/b.cpp"}});
  EXPECT_THAT(scanAfter({}).edges(), testing::Contains("two/deep/unbuilt.cpp:2 x.h inactive"));
  EXPECT_THAT(scanAfter({{"one/a.cpp", includes({"two/deep/c.cpp"})}}).edges(),
              testing::Contains("two/deep/unbuilt.cpp:2 x.h inferred"));
}

TEST_F(ScanUpdate, TheLinesOfAnExcludedFileCountWhileAGuessLeadsToIt) {
  write({{"a.cpp", "#ifdef NEVER\n#include \"vendor/acme/far.h\"\n#endif\n" + includes({"x.h"})},
         {"unbuilt.cpp", ""},
         {"vendor/acme/far.h", includes({"x.h"})},
         {"x.h", ""}});
  database({{"a.cpp", "c++ -I. -c a.cpp"}});
  EXPECT_THAT(scanAfter({}).edges(), testing::Contains("vendor/acme/far.h:1 x.h inactive"));
  EXPECT_THAT(scanAfter({{"unbuilt.cpp", includes({"acme/far.h"})}}).edges(),
              testing::Contains("vendor/acme/far.h:1 x.h inferred"));
  EXPECT_THAT(scanAfter({{"vendor/acme/far.h", "\n" + includes({"x.h"})}}).edges(),
              testing::Contains("vendor/acme/far.h:2 x.h inferred"));
}

TEST_F(ScanUpdate, AnImportLeadsIntoAnExcludedModule) {
  write({{"a.cpp", ""},
         {"vendor/part.cppm", "module;\n" + includes({"x.h"}) + "export module part;\n"},
         {"x.h", ""}});
  database({{"a.cpp", "c++ -std=c++20 -I. -c a.cpp"}});
  scanAfter({});
  EXPECT_THAT(scanAfter({{"a.cpp", "import part;\n"}}).edges(),
              testing::Contains("a.cpp:1 vendor/part.cppm active"));
}

TEST_F(ScanUpdate, TheJournalSparesTheNextRunTheUnitsOfEarlierEditsUntilTheirFilesChangeAgain) {
  useFlags({"-I."});
  options.cacheFolder = path("../cache");
  auto rescannedAfter = [&](const std::map<std::string, std::string> &files) {
    write(files);
    const Scanned cached = scanWith(options);
    ScanOptions fresh = options;
    fresh.cacheFolder = "";
    EXPECT_EQ(cached.everything(), scanWith(fresh).everything());
    return cached.rescanned();
  };
  rescannedAfter({{"a.cpp", ""},
                  {"b.cpp", includes({"x.h", "y.h"})},
                  {"c.cpp", ""},
                  {"x.h", "#ifdef ON\n#include \"y.h\"\n#endif\n"},
                  {"y.h", ""}});
  shell("cp ../cache/scan-* ../stored");
  EXPECT_EQ(rescannedAfter({{"a.cpp", includes({"x.h"})}}), 1U);
  EXPECT_EQ(rescannedAfter({{"c.cpp", includes({"y.h"})}}), 1U);
  EXPECT_EQ(rescannedAfter({{"a.cpp", "// moved\n" + includes({"x.h"})}}), 0U);
  // Only the journal knows that a.cpp reads this header.
  EXPECT_EQ(rescannedAfter({{"x.h", includes({"y.h"})}}), 2U);
  // The stored state knows this text, and the journal's result for a.cpp is from the other.
  EXPECT_EQ(rescannedAfter({{"x.h", "#ifdef ON\n#include \"y.h\"\n#endif\n"}}), 1U);
  shell("cmp ../cache/scan-* ../stored");
}

constexpr unsigned UsualEditSeeds = 6;

/// A project with every kind of header, in which single lines come and go.
class RandomEdits : public ScanUpdate, public testing::WithParamInterface<unsigned> {
protected:
  size_t pick(size_t count) { return random() % count; }
  std::string pickFrom(const Strings &choices) { return choices[pick(choices.size())]; }

  std::string anyInclude() {
    if (pick(3) != 0)
      return includes({pickFrom(headers)});
    if (pick(3) != 0)
      return includes({pickFrom(commonHeaders)});
    return includes({pickFrom({"<lib/rare.h>", "<string.h>", "vendor/string.h", "vendor/rare.h",
                               "deep/far.h", "absent.h", "<absent.h>", "src/m.pb.h", "<vector>",
                               "wrapper.h", "copy/h1.h", "ignored.h", "src/s0.cpp", "<twice.h>"})});
  }

  std::string anyLine() {
    const std::string macro = pickFrom({"A", "B"});
    switch (pick(14)) {
    case 0:
      return "#define " + macro + "\n";
    case 1:
      return "#undef " + macro + "\n";
    case 2:
    case 3:
    case 4:
      return pickFrom({"#ifdef ", "#ifndef ", "#if 0 && "}) + macro + "\n" + anyInclude() +
             "#endif\n";
    case 5:
      return pickFrom({"// layerlint: allow(r) why\n", "int code;\n", "\n",
                       "#ifdef CHOSEN\n#include CHOSEN\n#endif\n"});
    case 6:
      return pick(2) == 0 ? anyInclude()
                          : pickFrom({"#define CHOSEN <lib/api.h>\n", "import part;\n",
                                      "export module part;\n", "#ifdef B\n#error no\n#endif\n",
                                      "#if __LINE__ > 3\n#define A\n#endif\n"});
    default:
      return anyInclude();
    }
  }

  std::string textOf(const std::string &file) {
    return (StringRef(file).ends_with(".h") ? "#pragma once\n" : "") + llvm::join(lines[file], "");
  }

  void writeSurroundings() {
    write({{"../sdk/lib/api.h", "#ifdef A\n#include \"inner.h\"\n#endif\n"},
           {"../sdk/lib/inner.h", ""},
           {"../sdk/lib/rare.h", includes({"src/h0.h"})},
           {"../sdk/twice.h", ""},
           {"../other/twice.h", ""},
           {"vendor/string.h", ""},
           {"vendor/rare.h", includes({"src/h1.h"})},
           {"build/config.h", "#define B\n"},
           {"build/wrapper.h", includes({"src/h2.h"})},
           {"build/unity.cpp", includes({"src/s1.cpp"})},
           {"ignored.h", includes({"vendor/rare.h"})},
           {".gitignore", "build/\nignored.h\n"},
           {"src/all.cpp", includes(headers) + includes(commonHeaders)}});
    std::vector<std::pair<std::string, std::string>> commands;
    for (const std::string source : {"src/all.cpp", "src/s0.cpp", "src/s1.cpp", "src/s2.cpp",
                                     pick(4) == 0 ? "build/unity.cpp" : "src/s2.cpp"})
      commands.emplace_back(source, "c++ -nostdinc -std=c++20 -I. -Ibuild -Ivendor " +
                                        pickFrom({"", "", "-DA ", "-I../other ", "-x c -std=c11 ",
                                                  "-include src/h3.h ", "-include lib/api.h "}) +
                                        "-isystem ../sdk -c " + source);
    database(commands);
  }

  std::mt19937 random{GetParam()};
  const Strings headers{"src/h0.h", "src/h1.h", "src/h2.h", "src/h3.h", "src/h4.h", "src/h5.h"};
  const Strings commonHeaders{"<lib/api.h>", "vendor/v.h", "config.h"};
  std::map<std::string, Strings> lines;
};

TEST_P(RandomEdits, GiveTheGraphOfANewScan) {
  Strings files{"src/s0.cpp",    "src/s1.cpp", "src/s2.cpp",    "src/unbuilt.cpp",
                "src/unbuilt.h", "vendor/v.h", "lib/deep/far.h"};
  llvm::append_range(files, headers);
  for (const std::string &file : files) {
    std::generate_n(std::back_inserter(lines[file]), pick(4), [&] { return anyLine(); });
    write({{file, textOf(file)}});
  }
  write({{"build/copy/h1.h", read("src/h1.h")}});
  writeSurroundings();
  shell("git init -q");
  scanAfter({});

  size_t edits = 0;
  for (int step = 0; step < 40 && !HasFailure(); ++step) {
    std::map<std::string, std::string> edited;
    for (size_t left = pick(4) == 0 ? 3 : 1; left > 0; --left) {
      const std::string file = pickFrom(files);
      Strings &own = lines[file];
      if (own.size() > pick(5))
        own.erase(own.begin() + pick(own.size()));
      else
        own.insert(own.begin() + pick(own.size() + 1), anyLine());
      edited[file] = textOf(file);
    }
    SCOPED_TRACE(std::to_string(step) + ": " + testing::PrintToString(edited));
    edits += editsGraph(edited) ? 1 : 0;
  }
  // Some of the further projects have a fault that leaves each scan to assemble the whole graph.
  EXPECT_TRUE(edits > 0 || GetParam() >= UsualEditSeeds);
  EXPECT_EQ(editsOfCachedGraph, edits);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(0U, seedCount(UsualEditSeeds)));

} // namespace
} // namespace layerlint::test
