#include "tests/drift/Docs.h"

#include "drift/read/DoxygenSettings.h"

namespace layerlint::test {
namespace {

class DoxyfileReading : public testing::Test, public Project {
protected:
  Expected<Doxyfile> parse(const std::string &text) const {
    write({{"docs/Doxyfile", text}});
    return Doxyfile::read(Snapshot(), path("docs/Doxyfile"), root(), [](StringRef name) {
      return name == "PARTS" ? std::optional<std::string>("x y") : std::nullopt;
    });
  }

  Strings input(const std::string &text) const {
    return llvm::cantFail(parse(text)).list("INPUT").vec();
  }
  std::string fault(const std::string &text) const {
    return llvm::toString(parse(text).takeError());
  }

  /// Which of a few files Doxygen reads under these settings.
  Strings documented(const std::string &text) const {
    const Strings names{"top.h",        "src/a.cpp",   "src/a.tpp",
                        "src/.old/b.h", "src/sub/c.h", "src/test/d.h"};
    for (const std::string &name : names)
      write({{name, ""}});
    write({{"docs/Doxyfile", text}});
    const Workspace workspace(root());
    const DoxygenSettings settings =
        llvm::cantFail(DoxygenSettings::read(workspace, path("docs/Doxyfile")));
    Strings found;
    llvm::copy_if(names, std::back_inserter(found),
                  [&](StringRef name) { return settings.reads(path(name)); });
    return found;
  }
};

TEST_F(DoxyfileReading, ListsContinueAppendAndQuote) {
  EXPECT_THAT(
      input(
          "INPUT = old\n# INPUT = no\n INPUT=a \\ \r\n  \"b c\",d\\\n e # f\nINPUT += \"g\\\"\"\n"),
      ElementsAre("a", "b c", "d", "e", "g\""));
}

TEST_F(DoxyfileReading, VariablesHoldListsUnlessQuoted) {
  EXPECT_THAT(input("INPUT = $(PARTS) \"$(PARTS)/z\" $(UNSET)\n"), ElementsAre("x", "y", "x y/z"));
}

TEST_F(DoxyfileReading, IncludedFilesAreReadInPlace) {
  write({{"base.cfg", "INPUT += b\n"},
         {"parts/more.cfg", "INPUT += c\n"},
         {"docs/near.cfg", "INPUT += d\n"}});
  EXPECT_THAT(input("INPUT = a\n@INCLUDE = base.cfg\n@INCLUDE_PATH = parts\n@INCLUDE = more.cfg\n"
                    "@INCLUDE = near.cfg\nINPUT += e\n"),
              ElementsAre("a", "b", "c", "d", "e"));
}

TEST_F(DoxyfileReading, FaultsNameTheirLineButNoVariablesValue) {
  EXPECT_THAT(fault("A = 1 \\\n 2\n@INCLUDE = $(PARTS).cfg\n"),
              HasSubstr("Doxyfile:3: the included file '$(PARTS).cfg' does not exist"));
  EXPECT_THAT(fault("@INCLUDE = docs/Doxyfile\n"), HasSubstr("nested too deeply"));
  EXPECT_THAT(fault("Dear reader,\n"), HasSubstr("not a Doxyfile"));
}

TEST_F(DoxyfileReading, InputIsFilteredAsDoxygenDoes) {
  EXPECT_THAT(documented("QUIET = YES"), ElementsAre("top.h"));
  EXPECT_THAT(documented("INPUT = src\nRECURSIVE = YES"),
              ElementsAre("src/a.cpp", "src/sub/c.h", "src/test/d.h"));
  EXPECT_THAT(documented("INPUT = src\nFILE_PATTERNS = *.tpp"), ElementsAre("src/a.tpp"));
  EXPECT_THAT(documented("INPUT = src\nFILE_PATTERNS += *.tpp"),
              ElementsAre("src/a.cpp", "src/a.tpp"));
  EXPECT_THAT(documented("INPUT = ./src/ top.h src/sub/c.h\nRECURSIVE = YES\nEXCLUDE = src/sub\n"
                         "EXCLUDE_PATTERNS = */test/* a.*"),
              ElementsAre("top.h"));
}

TEST_F(DoxyfileReading, WhereTheCheckoutLiesExcludesNothing) {
  EXPECT_THAT(documented("EXCLUDE_PATTERNS = \"*/a project/*\""), ElementsAre("top.h"));
}

TEST_F(DoxyfileReading, PathsStartBesideItOnlyIfTheyDoNotAtTheRoot) {
  EXPECT_THAT(documented("INPUT = ../src"), ElementsAre("src/a.cpp"));
}

TEST_F(DoxyfileReading, PathsFromAnotherMachineAreMatchedByTheirEnds) {
  EXPECT_THAT(documented("INPUT = \"C:\\My work\\mill\\src\"\nRECURSIVE = YES\n"
                         "EXCLUDE = \"c:/My work/mill/src/test\""),
              ElementsAre("src/a.cpp", "src/sub/c.h"));
  EXPECT_THAT(documented("INPUT = /Users/pat/src/mill/src/sub/ /Users/pat/src/mill/top.h"),
              ElementsAre("top.h", "src/sub/c.h"));
  EXPECT_THAT(documented("INPUT = /Users/pat/mill\nRECURSIVE = YES\n"
                         "EXCLUDE_PATTERNS = /Users/pat/mill/src/*/*"),
              ElementsAre("top.h", "src/a.cpp"));
}

TEST_F(DoxyfileReading, AMissingLibraryBesideLocalInputIsNotTakenForTheRoot) {
  EXPECT_THAT(documented("INPUT = src /opt/absent-library"), ElementsAre("src/a.cpp"));
}

TEST_F(DoxyfileReading, AnotherMachinesInputShowsANewFileAsUndocumented) {
  write({{"src/a.h", includes({"new.h"})},
         {"src/new.h", ""},
         {"a_8h__incl.map", plainMap("src/a.h", {})},
         {"Doxyfile", "INPUT = D:/mill/src\n"}});
  rule("drift: {maps: a_8h__incl.map, doxyfile: Doxyfile}");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("src/a.h:1 src/new.h"));
  EXPECT_EQ(checked.exitCode, 1);
}

TEST_F(DoxyfileReading, TheMapsTellWhereDoxygenRanIfInputDoesNot) {
  write({{"src/lib/a.h", ""}, {"tool.h", ""}, {"src/Doxyfile", "INPUT = .\n"}});
  const Workspace workspace(root());
  const IncludeMap map{.subject = "lib/a.h"};
  EXPECT_FALSE(llvm::cantFail(DoxygenSettings::read(workspace, path("src/Doxyfile"), map))
                   .reads(path("tool.h")));
}

TEST_F(DoxyfileReading, ATemplateIsRefused) {
  write({{"a.h", ""},
         {"a.map", plainMap("a.h", {})},
         {"Doxyfile.in", "\nINPUT = @CMAKE_SOURCE_DIR@/src\n"}});
  rule("drift: {maps: a.map, doxyfile: Doxyfile.in}");
  EXPECT_THAT(refusal(), HasSubstr("Doxyfile.in:2: error: nothing that INPUT names exists"));
}

TEST_F(DoxyfileReading, NothingThatItNamesIsRun) {
  write({{"a.h", ""},
         {"a.map", plainMap("a.h", {})},
         {"Doxyfile",
          "INPUT_FILTER = \"touch ran\"\nPROJECT_NAME = $(touch ran)\nWARN_LOGFILE = ran\n"}});
  rule("drift: {maps: a.map, doxyfile: Doxyfile}");
  EXPECT_EQ(check().exitCode, 0);
  EXPECT_FALSE(exists("ran"));
}

} // namespace
} // namespace layerlint::test
