// Which comments count as waivers, and which line each is about.

#include "tests/scan/ScanFixture.h"

namespace layerlint::test {
namespace {

class LiveWaivers : public ScanFixture {
protected:
  LiveWaivers() { useFlags({"-I."}); }

  /// The line that each waiver of the source is about, or 0 for none. `@` stands for a waiver.
  std::vector<unsigned> subjectsIn(const std::string &source, StringRef verb = "allow") const {
    std::string text;
    for (const char c : source)
      text += c == '@' ? "layerlint: " + verb.str() + "(r) why" : std::string(1, c);
    write({{"a.cpp", text}, {"new.h", ""}, {"old.h", ""}});
    const Scanned scanned = scan();
    std::vector<unsigned> lines;
    for (const Annotation &annotation : scanned.graph.file(0).annotations)
      lines.push_back(annotation.includeLine);
    return lines;
  }

  const std::string include = "#include \"new.h\"\n";
};

TEST_F(LiveWaivers, OneThatIsCommentedOutIsNone) {
  for (const std::string comment :
       {"// #include \"old.h\"  // @", "//#include <old.h> /* @ */", "// import old; // @",
        "/* #include \"old.h\" // @ */", "/*\n#include \"old.h\" // @\n*/", "// // @", "//// @",
        "/*\n// @\n#include \"old.h\"\n*/", "// /* @ */", "// int x; // @", "// puts(\"// @\");",
        "// Write `@` to waive a rule.", "// #include OLD // @"})
    for (const StringRef verb : {"allow", "allow-file"})
      EXPECT_THAT(subjectsIn(comment + "\n" + include, verb), IsEmpty()) << comment;
  EXPECT_THAT(subjectsIn("#include \"new.h\" // #include \"old.h\" // @\n"), IsEmpty());
}

TEST_F(LiveWaivers, OneInALiteralIsNone) {
  for (const std::string code :
       {"auto s = \"// @\";", "auto s = R\"(\n// @\n)\";", "#define S \"/* @ */\"", "#error @"})
    EXPECT_THAT(subjectsIn(code + "\n" + include, "allow-file"), IsEmpty()) << code;
}

TEST_F(LiveWaivers, OneInABranchThatNoBuildTakesIsNone) {
  for (const std::string start : {"#if 0", "#if false", "#if 1\n#else", "#if 0 && defined(X)",
                                  "#ifdef X\n#elif (0)", "#if 0\n#ifdef X\n#endif"}) {
    for (const StringRef verb : {"allow", "allow-file"})
      EXPECT_THAT(subjectsIn(start + "\n// @\n#endif\n" + include, verb), IsEmpty()) << start;
    EXPECT_THAT(subjectsIn(start + "\n// @\n" + include + "#endif\n", "allow-file"), IsEmpty());
  }
  for (const std::string start : {"#ifdef _WIN32", "#if 0\n#else", "#if 0 || X"})
    EXPECT_THAT(subjectsIn(start + "\n// @\n#endif\n", "allow-file"), ElementsAre(0)) << start;
}

TEST_F(LiveWaivers, OneAboveACommentedOutLineDoesNotPassToTheNext) {
  for (const std::string comments : {"// @\n// #include \"old.h\"", "// @\n/* #include <old.h> */",
                                     "/* @\n#include \"old.h\"\n*/", "// @\n// import old;"})
    EXPECT_THAT(subjectsIn(comments + "\n" + include), ElementsAre(0)) << comments;
}

TEST_F(LiveWaivers, OrdinaryCommentsAroundOneLeaveItLive) {
  for (const std::string comments :
       {"/// @\n// and more why", "// NOLINTNEXTLINE // @\n//", "/*\n * @ */", "//\n// see a://b @",
        "// @\n// #include is needed here"})
    EXPECT_THAT(subjectsIn(comments + "\n" + include), ElementsAre(3)) << comments;
  EXPECT_THAT(subjectsIn("#include \"new.h\" // IWYU pragma: keep // @\n"), ElementsAre(1));
  EXPECT_THAT(subjectsIn("// @\n#include \"new.h\" // #include \"old.h\"\n"), ElementsAre(2));
  EXPECT_THAT(subjectsIn("#if false\n#include \"new.h\" // @\n#endif\n"), ElementsAre(2));
}

} // namespace
} // namespace layerlint::test
