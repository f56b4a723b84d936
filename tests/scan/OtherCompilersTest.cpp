// Commands of compilers other than Clang, as their build tools write them.

#include "tests/scan/ScanFixture.h"

namespace layerlint::test {
namespace {

class OtherCompiler : public ScanFixture {
protected:
  /// Whether the command takes a line under this condition, and finds its header in lib/.
  bool takes(const std::string &command, const std::string &condition) const {
    write({{"a.c", "#if " + condition + "\n#include <y.h>\n#endif\n"},
           {"lib/y.h", ""},
           {"on.h", "#define ON 1\n"}});
    database({{"a.c", command}});
    return llvm::is_contained(scan().edges(), "a.c:2 lib/y.h active");
  }
};

TEST_F(OtherCompiler, OnlyClangDefinesItsMacros) {
  EXPECT_TRUE(takes("gcc -Ilib a.c", "!defined __clang__ && !defined __clang_major__ && __GNUC__"));
  EXPECT_TRUE(takes("cl /Ilib a.c", "!defined __clang__ && _MSC_VER"));
  EXPECT_TRUE(takes("clang -Ilib a.c", "__clang__"));
  EXPECT_TRUE(takes("clang-cl /Ilib a.c", "__clang__"));
}

TEST_F(OtherCompiler, SanitizersAndTheStandardHaveTheCompilersOwnMacros) {
  EXPECT_TRUE(takes("gcc -fsanitize=address -Ilib a.c", "__SANITIZE_ADDRESS__"));
  EXPECT_FALSE(takes("gcc -Ilib a.c", "defined __SANITIZE_ADDRESS__"));
  EXPECT_TRUE(
      takes("cl /TP /std:c++17 /Ilib a.c", "__cplusplus == 199711 && _MSVC_LANG == 201703"));
  EXPECT_TRUE(takes("cl /TP /std:c++17 /Zc:__cplusplus /Ilib a.c", "__cplusplus == 201703"));
}

TEST_F(OtherCompiler, TheOptionsOfEmbeddedCompilersAndTheirFilesCount) {
  write({{"ti.opt", "# Written by the IDE's wizard\n-ilib\n--define=ON\n"},
         {"iar.xcl", "// Don't edit\n--system_include_dir lib\n--preinclude on.h\n"},
         {"arm.via", "; Options\n-J nowhere,lib\n-DON"}});
  EXPECT_TRUE(
      takes("cl6x -ml --cmd_file=ti.opt a.c", "ON && __TI_COMPILER_VERSION__ && !_MSC_VER"));
  EXPECT_TRUE(takes("iccarm.exe -e -f iar.xcl a.c -o a.o", "ON && __ICCARM__ && !__GNUC__"));
  EXPECT_TRUE(takes("armcc --cpp --via arm.via -c a.c", "ON && __ARMCC_VERSION && __cplusplus"));
  EXPECT_TRUE(takes("wrapper --include_path lib --define=ON a.c", "ON"));
  EXPECT_THAT(scan().notes(), IsEmpty());
}

TEST_F(OtherCompiler, AnOptionThatMayChangeTheSearchPathIsNamed) {
  EXPECT_TRUE(takes("gcc -Ilib --sys_include=sdk -fno-such-include -ivfsoverlay x.yaml a.c", "1"));
  EXPECT_THAT(scan().notes(), testing::UnorderedElementsAre(HasSubstr("--sys_include may change"),
                                                            HasSubstr("-ivfsoverlay may change")));
}

TEST_F(OtherCompiler, ACompilersPathMayHaveAnEqualsSign) {
  EXPECT_TRUE(takes("CPATH=lib out/cpu=arm/aarch64-linux-gnu-gcc a.c", "__aarch64__"));
}

TEST_F(OtherCompiler, APreviewOfCxx23IsNewerThanCxx20) {
  EXPECT_TRUE(takes("cl /TP /std:c++23preview /Ilib a.c", "_MSVC_LANG > 202002L"));
}

TEST_F(OtherCompiler, AHeadersEntryWithItsSourcesCommandIsSkipped) {
  write({{"a.cc", "#define HAS(x) x\n" + includes({"b.h"})}, {"b.h", "#if HAS(1)\n#endif\n"}});
  database({{"a.cc", "gcc -xc++ -c a.cc"}, {"b.h", "gcc -xc++ -c a.cc"}});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.problems(), IsEmpty());
  EXPECT_EQ(scanned.coverage.skipped, 1U);
}

TEST_F(OtherCompiler, APragmaThatIsPastedTogetherTakesEffect) {
  useFlags({"-I."});
  for (const char *pop : {"RUN(JOIN(p, op_macro)(\"ON\"))",
                          "#define STACK(op) RUN(op##_macro(\"ON\"))\nSTACK(pop)"}) {
    write({{"a.c",
            std::string(
                "#define RUN_(x) _Pragma(#x)\n#define RUN(x) RUN_(x)\n#define JOIN(a, b) a##b\n"
                "#define ON\n#pragma push_macro(\"ON\")\n#undef ON\n") +
                pop + "\n#ifdef ON\n#include <y.h>\n#endif\n"},
           {"y.h", ""}});
    EXPECT_THAT(scan().activeTargets(), ElementsAre("y.h")) << pop;
  }
}

} // namespace
} // namespace layerlint::test
