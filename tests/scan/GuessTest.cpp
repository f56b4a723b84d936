// Headers that the search path does not find: which are guessed, and how they are judged.

#include "tests/scan/ScanFixture.h"

#include <random>

namespace layerlint::test {
namespace {

class Guess : public ScanFixture {
protected:
  /// What `header` leads to from a skipped branch of ui/a.cpp. Only db/d.cpp has an include folder.
  std::string targetOf(const std::string &header) {
    write({{"ui/a.cpp", "#ifdef OTHER\n" + includes({header}) + "#endif\n"}, {"db/d.cpp", ""}});
    database({{"ui/a.cpp", "g++ -c ui/a.cpp"}, {"db/d.cpp", "g++ -Idb/api -c db/d.cpp"}});
    const Scanned scanned = scan();
    const Edge &edge =
        scanned.graph.edge(*scanned.graph.edgesFrom(*scanned.graph.find("ui/a.cpp")).begin());
    EXPECT_TRUE(edge.isMissing) << header;
    return scanned.graph.file(edge.to).name + (edge.isGuessed ? " guessed" : "");
  }
};

TEST_F(Guess, EachKindOfSpellingNeedsItsKindOfFolder) {
  write({{"db/api/db/open.h", ""},
         {"db/api/flat.h", ""},
         {"net/include/net2/n.h", ""},
         {"net/include/bare.h", ""},
         {"log/src/log2/l.h", ""},
         {"log/src/log2/table.tbl", ""}});
  EXPECT_EQ(targetOf("log2/l.h"), "log/src/log2/l.h guessed");

  EXPECT_EQ(targetOf("log2/table.tbl"), "log/src/log2/table.tbl guessed");
  EXPECT_EQ(targetOf("g2/l.h"), "<g2/l.h>");
  EXPECT_EQ(targetOf("<db/open.h>"), "db/api/db/open.h guessed");
  EXPECT_EQ(targetOf("<net2/n.h>"), "net/include/net2/n.h guessed");
  EXPECT_EQ(targetOf("<log2/l.h>"), "<log2/l.h>");
  EXPECT_EQ(targetOf("flat.h"), "db/api/flat.h guessed");
  EXPECT_EQ(targetOf("bare.h"), "<bare.h>");
  EXPECT_EQ(targetOf("<flat.h>"), "<flat.h>");
}

TEST_F(Guess, WindowsSpellingsFit) {
  write({{"db/api/store.h", ""}, {"db/api/view.h", ""}, {"ui/view.h", ""}});
  for (const char *header :
       {"API\\Store.h", "..\\db\\api\\store.h", "../DB/api/store.h", "STORE.H"})
    EXPECT_EQ(targetOf(header), "db/api/store.h guessed") << header;
  EXPECT_EQ(targetOf("View.h"), "ui/view.h guessed");
  EXPECT_EQ(targetOf("<sys\\timeb2.h>"), "<sys/timeb2.h>");
}

TEST_F(Guess, ANameThatFitsTwoFilesIsReportedAsUnfollowed) {
  write({{"acme/log.h", ""}, {"two/acme/log.h", ""}});
  EXPECT_EQ(targetOf("acme/log.h"), "<acme/log.h>");
  EXPECT_EQ(scan().coverage.unfollowed.size(), 1U);
}

TEST_F(Guess, ABareNameIsNotGuessedPastANearerNamesake) {
  write({{"db/api/timer.h", ""}, {"tools/timer.h", ""}});
  EXPECT_EQ(targetOf("timer.h"), "db/api/timer.h guessed");
  write({{"ui/util/timer.h", ""}});
  EXPECT_EQ(targetOf("timer.h"), "<timer.h>");
  write({{"db/api/config.h", ""}, {"ui/config.h.in", ""}});
  EXPECT_EQ(targetOf("config.h"), "<config.h>");
}

TEST_F(Guess, AWrapperHeaderIsNotItsOwnTarget) {
  useFlags({});
  write({{"include/board/io.h", "#include_next <board/io.h>\n"}});
  EXPECT_THAT(scan().edges(), ElementsAre("include/board/io.h:1 <board/io.h> inferred"));
}

TEST_F(Guess, AnUngeneratedHeaderGetsThePathThatItWouldHave) {
  write(
      {{"app/a.h", ""}, {"db/api/net/n.h", ""}, {"db/api/pb/p.h", ""}, {"deep/down/zip/z.h", ""}});
  EXPECT_EQ(targetOf("app/gen/msg.pb.h"), "app/gen/msg.pb.h");
  EXPECT_EQ(targetOf("../app/msg.pb.h"), "app/msg.pb.h");
  EXPECT_EQ(targetOf("<pb/msg.pb.h>"), "db/api/pb/msg.pb.h");
  EXPECT_EQ(targetOf("<net/if_other.h>"), "<net/if_other.h>");
  EXPECT_EQ(targetOf("zip/other.h"), "<zip/other.h>");
}

TEST_F(Guess, AnActiveLineGetsTheRulesMessageAndNoAdviceToAddTheFolder) {
  write({{"core/c.cpp", includes({"acme/net.h"})}, {"net/include/acme/net.h", ""}});
  rule("layers: [net/, core/]");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("core/c.cpp:1 net/include/acme/net.h"));
  EXPECT_THAT(checked.column("guessed"), ElementsAre("true"));
  EXPECT_THAT(checked.column("message"), ElementsAre(HasSubstr("guessed")));
  EXPECT_EQ(checked.count("coverage", "unresolved"), 1);
  EXPECT_THAT(run({"check"}).output, Not(HasSubstr("-Inet")));

  rule("layers: [core/, net/]");
  EXPECT_THAT(run({"check"}).output, HasSubstr("add -Inet/include"));
}

TEST_F(Guess, RoutesContinueThroughAGuessedHeader) {
  write({{"ui/a.cpp", includes({"acme/net.h"})},
         {"vendor/acme/net.h", includes({"acme/mid.h"})},
         {"mid/acme/mid.h", includes({"../../db/d.h"})},
         {"db/d.h", ""}});
  rule("forbid: {from: ui/, to: db/}, transitive: true, inactive: ignore",
       "flags: []\nexclude: [vendor/]");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("mid/acme/mid.h:1 db/d.h"));
  EXPECT_THAT(checked.column("evidence"), ElementsAre("active"));
}

TEST_F(Guess, MissingHeadersStillMatchBySpelling) {
  write({{"a.cpp", includes({"acme/net.h", "acme/msg.pb.h"})}, {"include/acme/net.h", ""}});
  rule("forbid: {to: \"<acme/**>\"}");
  EXPECT_THAT(check().places(),
              ElementsAre("a.cpp:1 include/acme/net.h", "a.cpp:2 include/acme/msg.pb.h"));
}

TEST_F(Guess, ARelativePathDoesNotGetRoundARuleOnASpelling) {
  write({{"a.cpp", includes({"../sdk/two/x.h", "../sdk/other.h"})},
         {"src/b.cpp", includes({"../vendor/zlib/two/z.h"})},
         {"vendor/zlib/two/z.h", ""},
         {"../sdk/two/x.h", ""},
         {"../sdk/other.h", ""}});
  rule("forbid: {to: \"<two/**>\"}", "flags: [-I../sdk, -Ivendor/zlib]\nexclude: [vendor/]");
  EXPECT_THAT(check().places(),
              ElementsAre("a.cpp:1 <../sdk/two/x.h>", "src/b.cpp:1 vendor/zlib/two/z.h"));
}

TEST_F(Guess, ANewFileEndsACachedGuess) {
  useFlags({});
  write({{"a.cpp", includes({"acme/log.h"})}, {"one/acme/log.h", ""}});
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("one/acme/log.h"));
  write({{"two/acme/log.h", ""}});
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("<acme/log.h>"));
}

/// Libraries with an include folder each, whose files include each other's headers at random.
class RandomLibraries : public ScanFixture {
protected:
  static constexpr unsigned Libraries = 4, FilesPerLibrary = 3;

  static std::string folder(size_t library) { return "lib" + std::to_string(library); }
  static std::string header(size_t library, size_t file) {
    return "acme/" + folder(library) + "/h" + std::to_string(file) + ".h";
  }

  std::string randomIncludes() {
    std::string text;
    for (size_t left = random() % 4; left > 0; --left) {
      const size_t library = random() % Libraries;
      const std::string name = header(library, random() % FilesPerLibrary);
      const std::string line = includes({random() % 2 == 0 ? name : "<" + name + ">"});
      text += random() % 3 == 0 ? "#ifdef WITH_X\n" + line + "#endif\n" : line;
    }
    return text;
  }

  /// Each edge without its evidence, which is all that a rule on direct includes looks at.
  Strings linesAndTargets(const std::vector<std::pair<std::string, std::string>> &commands) {
    database(commands);
    Strings edges = scanWith(options).edges();
    for (std::string &edge : edges)
      edge.resize(edge.rfind(' '));
    return edges;
  }

  std::mt19937 random{0};
};

TEST_F(RandomLibraries, LeavingCommandsOutOfTheDatabaseLosesNoEdge) {
  for (unsigned seed = 0; seed < seedCount(15); ++seed) {
    random.seed(seed);
    std::string allFolders;
    std::vector<std::pair<std::string, std::string>> own, everything;
    for (size_t library = 0; library < Libraries; ++library) {
      allFolders += " -I" + folder(library) + "/include";
      for (size_t file = 0; file < FilesPerLibrary; ++file) {
        const std::string source = folder(library) + "/src/s" + std::to_string(file) + ".cpp";
        write({{source, randomIncludes()},
               {folder(library) + "/include/" + header(library, file),
                "#pragma once\n" + randomIncludes()}});
        own.emplace_back(source, "g++" + allFolders); // A library sees only those below it.
      }
    }
    for (const auto &[source, command] : own)
      everything.emplace_back(source, "g++ -DWITH_X" + allFolders);
    const Strings expected = linesAndTargets(everything);
    ASSERT_GT(expected.size(), 10U);

    for (std::ranges::shuffle(own, random); !own.empty(); own.resize(own.size() / 2))
      EXPECT_EQ(linesAndTargets(own), expected)
          << "seed " << seed << ", " << own.size() << " commands";
  }
}

} // namespace
} // namespace layerlint::test
