// What the cache saves, and what it must notice. `scanCached` compares every run with a fresh one.

#include "tests/scan/ScanFixture.h"

#include <llvm/Support/FileSystem.h>

#include <future>

namespace layerlint::test {
namespace {

class Cache : public ScanFixture {
protected:
  Cache() {
    useFlags({"-Ifirst", "-Isecond", "-Ilater"});
    write({{"a.cpp", includes({"<x.h>"})},
           {"b.cpp", "#if __has_include(<maybe.h>) || X\n#include <y.h>\n#endif\n"},
           {"first/y.h", ""},
           {"second/x.h", includes({"<y.h>"})}});
    EXPECT_EQ(scanCached().rescanned(), 2U);
  }

  std::string cacheFile() const {
    return StringRef(execute({"sh", "-c", "ls ../cache/scan-*"}).output).trim().str();
  }
};

TEST_F(Cache, NoChangeRescansNothing) { EXPECT_EQ(scanCached().rescanned(), 0U); }

TEST_F(Cache, EqualCommandsAreBothReused) {
  build.flags.reset();
  database({{"a.cpp", "g++ -Ifirst -Isecond -o 1.o"}, {"a.cpp", "g++ -Ifirst -Isecond -o 2.o"}});
  scanCached();
  EXPECT_EQ(scanCached().rescanned(), 0U);
}

TEST_F(Cache, AnEditToCodeMovesLinesAndRescansNothing) {
  write({{"second/x.h", "int x;\n#include <y.h> // layerlint: allow(r) why\n"}});
  const Scanned scanned = scanCached();
  EXPECT_EQ(scanned.rescanned(), 0U);
  EXPECT_THAT(scanned.edges(), testing::Contains("second/x.h:2 first/y.h active"));
}

TEST_F(Cache, AnEditToADirectiveRescansTheCommandsThatReadIt) {
  write({{"second/x.h", includes({"<y.h>", "<stddef.h>"})}});
  EXPECT_EQ(scanCached().rescanned(), 1U);
}

// The first sources have entered inner.h before they reach it through outer.h. The last has not, as
// it defines the guard itself, and it reuses their record of what outer.h does.
TEST_F(Cache, ASystemHeaderThatItsGuardMadeEmptyStillCountsAsRead) {
  useFlags({"-Ifirst", "-Isecond", "-isystem", "../system"});
  options.jobs = 1;
  write({{"../system/outer.h", includes({"<inner.h>"})},
         {"../system/inner.h", "#ifndef INNER\n#define INNER\n#endif\n"},
         {"s9.cpp", "#define INNER\n#include <outer.h>\n#ifdef NEW\n#include <y.h>\n#endif\n"}});
  for (const std::string name : {"s1.cpp", "s2.cpp", "s3.cpp"})
    write({{name, includes({"<inner.h>", "<outer.h>"})}});
  EXPECT_THAT(scanCached().edges(), testing::Contains("s9.cpp:4 first/y.h inactive"));
  write({{"../system/inner.h", "#define NEW\n"}});
  EXPECT_THAT(scanCached().edges(), testing::Contains("s9.cpp:4 first/y.h active"));
}

TEST_F(Cache, AFewEditsToALargeProjectAreRedoneInsteadOfStored) {
  std::map<std::string, std::string> headers;
  for (int index = 0; index < 2000; ++index)
    headers["many/" + std::to_string(index) + ".h"] = "";
  write(headers);
  shell("sleep 0.1"); // The cache trusts a file's status only after a clock tick.
  scanCached();
  write({{"many/1.h", includes({"<x.h>"})}});
  EXPECT_EQ(scanCached().rescanned(), 1U);
  EXPECT_EQ(scanCached().rescanned(), 1U);
  write({{"many/2.h", includes({"<x.h>"})}});
  EXPECT_EQ(scanCached().rescanned(), 2U);
  EXPECT_EQ(scanCached().rescanned(), 0U);
}

TEST_F(Cache, AnEditToCodeCountsWhereAConditionDependsOnIt) {
  const std::string condition = "\n#if __COUNTER__\n#include <stddef.h>\n#endif\n";
  write({{"a.cpp", "int x = 0;" + condition}});
  scanCached();
  write({{"a.cpp", "int x = __COUNTER__;" + condition}});
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("<stddef.h>"));
}

TEST_F(Cache, AFileThatShadowsAnotherIsNoticedAsItComesAndGoes) {
  write({{"first/x.h", ""}});
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("first/x.h"));
  remove("first/x.h");
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("first/y.h", "second/x.h"));
}

TEST_F(Cache, ANewSearchFolderThatFlipsAProbeIsNoticed) {
  write({{"later/maybe.h", ""}});
  EXPECT_THAT(scanCached().edges(), testing::Contains("b.cpp:2 first/y.h active"));
}

TEST_F(Cache, AnAbsentPathIsLookedAtAgainWhenItsFolderOrTheSnapshotDiffers) {
  shell("sleep 0.1"); // The cache trusts a folder's status only after a clock tick.
  scanCached();
  editSnapshot = [&](Snapshot &files) { files.setFile(path("first/x.h"), ""); };
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("first/x.h"));

  write({{"first/x.h", ""}});
  shell("sleep 0.1");
  editSnapshot = [&](Snapshot &files) { files.remove(path("first/x.h")); };
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("first/y.h", "second/x.h"));
  editSnapshot = [](Snapshot &) {};
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("first/x.h"));
}

TEST_F(Cache, ParsedCommandsAreKeptUntilSomethingThatTheyNameChanges) {
  build.flags.reset();
  write({{"flags.rsp", "-Ifirst -Isecond"}, {"forced.h", ""}});
  database({{"b.cpp", "g++ @flags.rsp -include forced.h"}});
  auto takesY = [&] {
    return llvm::is_contained(scanCached().edges(), "b.cpp:2 first/y.h active");
  };
  EXPECT_FALSE(takesY());
  write({{"a.cpp", ""}});
  EXPECT_FALSE(takesY());
  editSnapshot = [&](Snapshot &files) { files.setFile(path("flags.rsp"), "-Ifirst -DX"); };
  EXPECT_TRUE(takesY());
  editSnapshot = [](Snapshot &) {};
  write({{"flags.rsp", "-Ifirst -DX     "}});
  EXPECT_TRUE(takesY());
  options.removeFlags = {"-DX"};
  EXPECT_FALSE(takesY());
  database({{"b.cpp", "g++ -Ifirst -DX=2"}});
  EXPECT_TRUE(takesY());
}

TEST_F(Cache, ChangedFlagsAreNoticed) {
  options.extraFlags = {"-DX"};
  EXPECT_THAT(scanCached().edges(), testing::Contains("b.cpp:2 first/y.h active"));
}

TEST_F(Cache, AnEditThatKeepsSizeAndModificationTimeIsNoticed) {
  shell("sleep 0.1");
  scanCached();
  shell("touch -r a.cpp time && echo '#include <y.h>' > a.cpp && touch -r time a.cpp");
  EXPECT_THAT(scanCached().activeTargets(), ElementsAre("first/y.h"));
}

TEST_F(Cache, AHeaderSavedAfterTheCacheWasCheckedIsSeenWithOneContent) {
  write({{"b.cpp", includes({"<late.h>"})}, {"first/late.h", ""}});
  options.cacheFolder = path("../cache");
  options.jobs = 1;
  for (const EngineKind engine : {EngineKind::Fast, EngineKind::Reference}) {
    options.engine = engine;
    options.extraFlags = {};
    options.onProgress = nullptr;
    write({{"first/late.h", ""}});
    shell("sleep 0.1"); // The cache trusts a file's status only after a clock tick.
    scanWith(options);

    // New flags make both commands run again, and the header is saved after each of them.
    options.extraFlags = {"-DX"};
    size_t saves = 0;
    options.onProgress = [&](StringRef, size_t, size_t) {
      write({{"first/late.h", includes(Strings(++saves * 100, "y.h"))}});
    };
    const Scanned scanned = scanWith(options);
    EXPECT_EQ(llvm::size(scanned.graph.edgesFrom(*scanned.graph.find("first/late.h"))), 100);
  }
}

TEST_F(Cache, ASystemHeaderSavedBetweenTwoReadsRestartsTheScanOnce) {
  useFlags({"-Ifirst", "-isystem", "../system"});
  // `__LINE__` sends b.cpp to the reference engine, which reads the header again.
  write({{"a.cpp", includes({"<late.h>"})},
         {"b.cpp", "#if __LINE__\n#include <late.h>\n#endif\n#if SAVES\n#include <y.h>\n#endif\n"},
         {"../system/late.h", ""}});
  options.jobs = 1;
  size_t saves = 0, mostSaves = 1;
  options.onProgress = [&](StringRef, size_t, size_t) {
    if (saves < mostSaves)
      write({{"../system/late.h", "#define SAVES " + std::to_string(++saves) + "\n"}});
  };
  EXPECT_THAT(scanWith(options).edges(), testing::Contains("b.cpp:5 first/y.h active"));
  mostSaves = 100;
  EXPECT_THAT(scanWith(options).refusal, HasSubstr("kept changing"));
}

TEST_F(Cache, ASymlinkThatIsPointedElsewhereInMemoryIsNoticed) {
  write({{"a.cpp", includes({"link.h"})}, {"1.h", ""}, {"2.h", ""}});
  options.cacheFolder = path("../cache");
  for (const char *target : {"1.h", "2.h"}) {
    editSnapshot = [&](Snapshot &files) {
      files.setLazily(path("link.h"), EntryKind::Link, [=] { return StringRef(target); });
    };
    EXPECT_THAT(scanWith(options).activeTargets(), ElementsAre(target));
  }
}

TEST_F(Cache, AReadOnlyScanUsesTheCacheAndLeavesItAlone) {
  const std::string before = read(cacheFile());
  editSnapshot = [&](Snapshot &files) { files.setFile(path("a.cpp"), includes({"<y.h>"})); };
  options.isCacheReadOnly = true;
  const Scanned scanned = scanCached();
  EXPECT_EQ(scanned.rescanned(), 2U); // a.cpp, and x.h, which it no longer includes.
  EXPECT_THAT(scanned.edges(), testing::Contains("a.cpp:1 first/y.h active"));
  EXPECT_EQ(read(cacheFile()), before);
}

TEST_F(Cache, DamageOfAnyKindMeansAFreshScan) {
  const std::string file = cacheFile(), whole = read(file);
  for (const size_t at : {size_t{0}, size_t{7}, size_t{16}, whole.size() / 2, whole.size() - 1}) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    for (const std::string &damaged : {whole.substr(0, at), flipped}) {
      write({{file, damaged}});
      EXPECT_EQ(scanCached().rescanned(), 2U) << at;
    }
  }
  EXPECT_EQ(scanCached().rescanned(), 0U);
}

TEST_F(Cache, OneThatWasCopiedInIsNotTrusted) {
  shell("mv ../cache ../original && cp -r ../original ../cache");
  EXPECT_EQ(scanCached().rescanned(), 2U);
}

TEST_F(Cache, AFolderThatCannotBeWrittenCostsOnlyTime) {
  const std::string expected = scanWith(options).everything();
  link("cache", "first");
  for (const char *folder : {"a.cpp/cache", "cache"}) {
    options.cacheFolder = path(folder);
    const Scanned scanned = scanWith(options);
    EXPECT_EQ(scanned.everything(), expected);
    EXPECT_THAT(scanned.statistics.cacheNotes, testing::Contains(HasSubstr("was not written")));
  }
}

TEST_F(Cache, ConcurrentRunsWithDifferentFlagsEachGetTheirOwnAnswer) {
  auto repeat = [&](const char *flag) {
    ScanOptions own = options;
    own.extraFlags = {flag};
    const std::string expected = scanWith(own).everything();
    own.cacheFolder = path("../cache");
    for (int round = 0; round < 5; ++round)
      EXPECT_EQ(scanWith(own).everything(), expected);
  };
  std::future<void> other = std::async(std::launch::async, repeat, "-DX");
  repeat("-UX");
  other.get();
}

TEST_F(Cache, ItsFolderIgnoresItself) { EXPECT_EQ(read("../cache/.gitignore"), "*\n"); }

} // namespace
} // namespace layerlint::test
