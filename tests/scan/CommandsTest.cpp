// Compile commands as real builds write them.

#include "tests/scan/CommandsFixture.h"

namespace layerlint::test {
namespace {

TEST_F(Commands, AMacroThatIsNotGivenIsNotDefined) {
  EXPECT_FALSE(holds("g++ -c a.cpp"));
  EXPECT_FALSE(holds("g++ -DX -UX -c a.cpp"));
  EXPECT_FALSE(holds("g++ -c a.cpp -Xlinker -DX"));
  EXPECT_FALSE(holds("g++ -c a.cpp && echo -DX"));
}

TEST_F(Commands, OptionsThatClangLacksOrRejectsAreDropped) {
  for (const std::string flags :
       {"-Werror -Wlogical-op -fconserve-stack", "-save-temps=obj -flto=auto -fno-fat-lto-objects",
        "-std=c++20 -fmodules-ts -fmodule-mapper=a.modmap @a.o.modmap", "-fmodules -fcxx-modules",
        "-march=future9 -mno-such-thing -mtune=help",
        "--param max-inline-insns-single=9 -dumpbase a",
        "-specs=nano.specs -fsanitize=kernel-hwaddress,bounds-strict", "-mips32r2",
        "-xHost -ipo -qopenmp",
        "-Xclang -load -Xclang ./no.so -fplugin=./no.so -fpass-plugin=./no.so", "--config ./no.cfg",
        "-std=c++99 -O9 -g3 -E -M -### -v --version", "-fopenmp --offload-arch=native"})
    EXPECT_TRUE(holds("g++ " + flags + " -DX -c a.cpp -o a.o")) << flags;
}

TEST_F(Commands, AMacroIsFoundHoweverItIsPassed) {
  for (const std::string flags :
       {"-D X", "--define-macro=X", "-Wp,-MMD,a.d,-DX", "-Xpreprocessor -DX", "-Xclang -DX",
        "-UX -DX=0", "'-DX=a b'", "-include define.h", "--include=define.h", "-imacros define.h"})
    EXPECT_TRUE(holds("g++ " + flags + " -c a.cpp")) << flags;
}

TEST_F(Commands, EveryKindOfSearchFolderIsSearched) {
  for (const std::string flags : {"-Iinc",
                                  "-I inc",
                                  "-isystem inc",
                                  "-iquote inc",
                                  "-idirafter inc",
                                  "--include-directory=inc",
                                  "--sysroot . -I=/inc",
                                  "-iprefix ./ -iwithprefix inc",
                                  "-isysroot . -iwithsysroot /inc",
                                  "--sysroot=. '-I$SYSROOT/inc'",
                                  "--sysroot=. -isystem =/inc",
                                  "-Wp,-I,inc",
                                  "-Xpreprocessor -I -Xpreprocessor inc",
                                  "-Xclang -isystem -Xclang inc",
                                  "-Xclang=-Iinc",
                                  "-Wp,-iprefix,i,-iwithprefixbefore,nc",
                                  "--include-prefix=./ --include-with-prefix-after=inc",
                                  "-Xarch_host -Iinc",
                                  "-Xarch_x86_64 -Iinc",
                                  "-cxx-isystem inc",
                                  "-Xclang -cxx-isystem -Xclang inc",
                                  "-isystem-after inc",
                                  "-Iinc -I-"})
    EXPECT_TRUE(holds("g++ " + flags + " -c a.cpp", "__has_include(\"only.h\")")) << flags;
  EXPECT_FALSE(holds("g++ -iquote inc -c a.cpp", "__has_include(<only.h>)"));
  EXPECT_FALSE(holds("g++ -Iinc -I- -c a.cpp", "__has_include(<only.h>)"));
}

TEST_F(Commands, AFolderMayBeNamedByItsParent) {
  write({{"sdk/include/sdk.h", ""}, {"sdk/Kit.framework/Headers/kit.h", ""}});
  EXPECT_TRUE(holds("g++ -Bsdk -c a.cpp", "__has_include(<sdk.h>)"));
  for (const std::string flags :
       {"-Fsdk", "-iframework sdk", "-isysroot . -iframeworkwithsysroot /sdk"})
    EXPECT_TRUE(holds("clang++ " + flags + " -c a.cpp", "__has_include(<Kit/kit.h>)")) << flags;
  EXPECT_TRUE(holds("g++ -nostdinc -iwithprefix include -c a.cpp", "__has_include(<stddef.h>)"));
}

TEST_F(Commands, AVariableThatTheCommandSetsAddsFolders) {
  for (const std::string start :
       {"CPATH=gone:inc g++", "env CPLUS_INCLUDE_PATH=inc ccache g++", "export CPATH=inc && g++",
        "cmake -E env CPATH=inc g++", "env -C inc CPATH=: g++", "INCLUDE=gone;inc cl"})
    EXPECT_TRUE(holds(start + " -c a.cpp", "__has_include(<only.h>)")) << start;
  EXPECT_FALSE(holds("C_INCLUDE_PATH=inc g++ -c a.cpp", "__has_include(<only.h>)"));
}

TEST_F(Commands, TheCompilerIsFoundAmongOtherProgramsOfItsLine) {
  for (const std::string command :
       {"rm -f a.o && mkdir -p out && g++ -Iinc -c a.cpp && touch done",
        "/bin/bash -c 'cd inc; g++ -I. -c ../a.cpp'", ": && tools/wrap -Iinc -c a.cpp && :"})
    EXPECT_TRUE(holds(command, "__has_include(<only.h>)")) << command;
}

TEST_F(Commands, TheLanguageIsTheOneBeforeTheSource) {
  EXPECT_TRUE(holds("gcc -x c -c a.cpp -x c++ b.cpp", "!__cplusplus"));
  EXPECT_TRUE(holds("clang -x objective-c++ -c a.cpp", "__OBJC__ && __cplusplus"));
  EXPECT_TRUE(holds("clang++ -x c++-module -c a.cpp", "__cplusplus"));
}

TEST_F(Commands, StepsThatCompileNothingAreSkippedInSilence) {
  write({{"a.cpp", includes({"a.h"})}, {"a.h", includes({"<only.h>"})}});
  database({{"a.cpp", "g++ -Iinc -c a.cpp -o a.o"},
            {"a.cpp", "clang-scan-deps -format=p1689 -- c++ -c a.cpp -o a.o.ddi"},
            {"a.cpp", "clang-format -i a.cpp"},
            {"a.h", "cp a.h dist/a.h"},
            {"a.h", "install -c a.h dist/a.h"},
            {"a.h", "moc -Ielsewhere a.h -o moc_a.cpp"},
            {"a.o", ": && g++ @gone.rsp a.o -o app && :"},
            {"app", ""}});
  const Scanned scanned = scan();
  EXPECT_EQ(scanned.coverage.skipped, 7U);
  EXPECT_THAT(scanned.problems(), IsEmpty());
  EXPECT_THAT(scanned.notes(), IsEmpty());
  EXPECT_THAT(scanned.activeTargets(), ElementsAre("a.h", "inc/only.h"));
}

TEST_F(Commands, TheNearestFlagFileAppliesToSourcesAndToHeaders) {
  const std::string text = includes({"<only.h>"});
  write({{"compile_flags.txt", "-Iinc"},
         {"a.cpp", text},
         {"other/only.h", ""},
         {"ui/compile_flags.txt", "-I../other"},
         {"ui/deep/b.cpp", text},
         {"headers/compile_flags.txt", "-I../other"},
         {"headers/a.h", text}});
  EXPECT_THAT(scan().edges(),
              ElementsAre("a.cpp:1 inc/only.h active", "headers/a.h:1 other/only.h inferred",
                          "ui/deep/b.cpp:1 other/only.h active"));
}

TEST_F(Commands, OptionsThatSetPredefinedMacrosAreKept) {
  EXPECT_TRUE(holds("g++ -std=c++20 -c a.cpp", "__cplusplus == 202002L"));
  EXPECT_TRUE(holds("gcc -x c -std=c99 -c a.cpp", "__STDC_VERSION__ == 199901L"));
  EXPECT_TRUE(holds("g++ -O2 -fno-exceptions -c a.cpp", "__OPTIMIZE__ && !__cpp_exceptions"));
  EXPECT_TRUE(holds("g++ -fopenmp -pthread -c a.cpp", "_OPENMP && _REENTRANT"));
  EXPECT_TRUE(holds("g++ -fsanitize=address -c a.cpp", "__has_feature(address_sanitizer)"));
  EXPECT_TRUE(holds("clang++ -target x86_64-linux-gnu -mavx2 -c a.cpp", "__AVX2__"));
}

TEST_F(Commands, LaunchersAndWrappersAreSkipped) {
  for (const std::string compiler :
       {"ccache g++", "env -i A=1 sccache /usr/bin/g++", "distcc", "nice -n 5 icecc clang++-19",
        "cd inc && cd .. && g++", "cmake -E env A=1 g++", "libtool --mode=compile g++",
        "python3 wrap.py g++", "tools/cc_wrapper.sh", "ccache xlC"})
    EXPECT_TRUE(holds(compiler + " -DX -x c++ --sysroot /opt/gcc -c a.cpp")) << compiler;
}

TEST_F(Commands, MsvcCommandsAreReadAsMsvcReadsThem) {
  EXPECT_TRUE(holds(R"("C:\Program Files\VC\CL.exe" /nologo /DX#2 /I.\inc /std:c++20 /c a.cpp)",
                    "X == 2 && _MSC_VER && _MSVC_LANG == 202002L && __has_include(<only.h>)"));
  EXPECT_TRUE(holds("sccache clang-cl /MDd /external:Iinc /FIdefine.h /Yudefine.h -c -- a.cpp",
                    "defined(X) && _DEBUG && __has_include(<only.h>)"));
  EXPECT_TRUE(holds("clang --driver-mode=cl /clang:-DX /TC a.cpp", "X && !__cplusplus"));
}

TEST_F(Commands, APrecompiledHeaderIsReadAsTextAndGivesNoEdge) {
  write({{"define.h.gch", "not a header"}, {"define.h.pch", "not a header"}});
  EXPECT_TRUE(holds("g++ -Winvalid-pch -include define.h -c a.cpp"));
  EXPECT_TRUE(holds("clang++ -include-pch define.h.pch -c a.cpp"));
  EXPECT_TRUE(holds("clang++ -Xclang -include-pch -Xclang define.pch -c a.cpp"));
  EXPECT_THAT(last.edges(), ElementsAre("a.cpp:2 yes.h active"));
}

TEST_F(Commands, AHeaderThatExistsOnlyPrecompiledIsFoundThroughItsCommand) {
  write({{"a.cpp", "#ifdef X\n#include \"yes.h\"\n#endif\n"}});
  database({{"a.cpp", "g++ -include .pch/app -c a.cpp"},
            {"define.h", "g++ -x c++-header -c define.h -o .pch/app.gch/c++"}});
  EXPECT_THAT(scan().edges(), ElementsAre("a.cpp:2 yes.h active"));
}

TEST_F(Commands, AMissingForcedHeaderFailsItsCommandUnlessAllowed) {
  write({{"a.cpp", includes({"yes.h"})}});
  database({{"a.cpp", "g++ -include config.h -c a.cpp"}});
  const Scanned scanned = scan();
  EXPECT_EQ(scanned.coverage.failed, 1U);
  EXPECT_THAT(scanned.problems(), ElementsAre(HasSubstr("header config.h is not found")));
  EXPECT_THAT(scanned.edges(), ElementsAre("a.cpp:1 yes.h active"));
  options.mayBeMissing = [](StringRef name) { return name == "config.h"; };
  EXPECT_THAT(scan().problems(), IsEmpty());
}

TEST_F(Commands, ResponseFilesNestAndMayBeUtf16) {
  write({{"f.rsp", "@inc/g.rsp"},
         {"inc/g.rsp", "@h.rsp"},
         {"inc/h.rsp", std::string("\xFF\xFE-\0D\0X\0", 8)}});
  EXPECT_TRUE(holds("g++ @f.rsp -c a.cpp"));
}

TEST_F(Commands, ABadResponseFileFailsOnlyItsCommand) {
  write({{"a.cpp", includes({"yes.h"})}, {"b.cpp", includes({"yes.h"})}, {"f.rsp", "@f.rsp"}});
  database({{"a.cpp", "g++ @f.rsp"}, {"a.cpp", "g++ @/dev/zero"}, {"b.cpp", "g++"}});
  const Scanned scanned = scan();
  EXPECT_THAT(
      scanned.problems(),
      ElementsAre("a.cpp:0: a compile command failed: the response file /dev/zero does not exist",
                  "a.cpp:0: a compile command failed: the response file f.rsp nests without end"));
  EXPECT_THAT(scanned.edges(), ElementsAre("a.cpp:1 yes.h inferred", "b.cpp:1 yes.h active"));
}

TEST_F(Commands, NothingThatACommandNamesIsRunOrWritten) {
  write({{"tools/g++", "#!/bin/sh\ntouch \"" + path("ran") + "\"\n"}});
  shell("chmod +x tools/g++ && for t in as cc1plus nvptx-arch; do cp tools/g++ tools/$t; done");
  ASSERT_TRUE(holds("g++ -DX"));
  auto tree = [&] { return execute({"sh", "-c", "find .. | sort"}).output; };
  const std::string before = tree();
  const std::string at = "'" + root() + "'/";
  EXPECT_TRUE(holds("tools/g++ -Btools -wrapper tools/g++ -DX -c a.cpp -save-temps -MD -MF " + at +
                    "a.d -MJ " + at + "a.json -Wp,-MMD," + at + "b.d -ftime-trace=" + at +
                    "t.json -gen-cdb-fragment-path " + at + "cdb --serialize-diagnostics " + at +
                    "a.dia -Xclang -dependency-file -Xclang " + at + "c.d -o " + at + "a.o"));
  EXPECT_TRUE(holds("tools/g++ --target=nvptx64-nvidia-cuda -march=native -DX -c a.cpp"));
  EXPECT_EQ(tree(), before);
}

TEST_F(Commands, ExtraFlagsStartAtTheRootAndServeEveryCompiler) {
  options.extraFlags = {"-isystem", "inc", "-include", "define.h"};
  for (const std::string command : {"cd inc && g++ -c ../a.cpp", "cl /c a.cpp", "nvcc -c a.cpp"})
    EXPECT_TRUE(holds(command, "defined(X) && __has_include(<only.h>)")) << command;
}

TEST_F(Commands, ARemovedFlagsValueIsRemovedToo) {
  options.removeFlags = {"-include", "-DY*", "@*.gone"};
  EXPECT_TRUE(holds("g++ -include absent.h -D YES -DX @a.gone -c a.cpp", "X && !YES"));
}

TEST_F(Commands, OtherLanguagesAndMissingSourcesAreCounted) {
  write({{"a.cpp", ""}, {"s.s", "#include \"no.h\"\n"}, {"f.F90", ""}, {"m.rc", ""}, {"x.c", ""}});
  database({{"a.cpp", "g++ -c a.cpp"},
            {"s.s", "gcc -c s.s"},
            {"f.F90", "gfortran @no.rsp -c f.F90"},
            {"m.rc", "rc.exe /fo m.res m.rc"},
            {"x.c", "gcc -x assembler -c x.c"},
            {"gone.cpp", "g++ -c gone.cpp"}});
  const Scanned scanned = scan();
  EXPECT_EQ(scanned.coverage.commands, 6U);
  EXPECT_EQ(scanned.coverage.skipped, 5U);
  EXPECT_THAT(scanned.problems(), IsEmpty());
}

TEST_F(Commands, AssemblyWithThePreprocessorIsReadWithItsOwnFlags) {
  write({{"s.S", "# a comment\n#ifdef __ASSEMBLER__\n#include <only.h>\n#endif\n"}});
  database({{"s.S", "gcc -Iinc -c s.S"}});
  EXPECT_THAT(scan().edges(), ElementsAre("s.S:3 inc/only.h active"));
}

TEST_F(Commands, AFlagFileMayHoldAnOptionAndItsValueOnOneLine) {
  write({{"a.cpp", includes({"<only.h>"})}, {"compile_flags.txt", "\xEF\xBB\xBF-I inc\r\n\r\n"}});
  EXPECT_THAT(scan().edges(), ElementsAre("a.cpp:1 inc/only.h active"));
}

TEST_F(Commands, ADatabaseIsReadHoweverItWasSaved) {
  const std::string text =
      "[{\"directory\": \"gone/..\", \"file\": \"../a.cpp\", \"note\": [{}],\r\n"
      "\"arguments\": [\"g++\", \"-I../inc\", \"-DBY=Andr\xE9\"]}]\r\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : text)
    utf16 += {c, '\0'};
  for (const std::string &saved : {text, "\xEF\xBB\xBF" + text, utf16})
    EXPECT_THAT(scanDatabase(saved).edges(), ElementsAre("a.cpp:1 inc/only.h active"));
}

TEST_F(Commands, ADatabaseWithNoSourceOfTheProjectIsRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"([{"file": "../gone.cpp", "command": "g++"}])",
       ": no entry of this compile database is for"},
      {R"([{"directory": "/elsewhere", "file": "a.cpp", "command": "g++"}])",
       ": no entry of this compile database lies under"}};
  for (const auto &[text, message] : cases)
    EXPECT_THAT(scanDatabase(text).refusal, HasSubstr("compile_commands.json" + message));
}

TEST_F(Commands, ACopiedUnityBuildThatLeadsElsewhereIsRefused) {
  write({{"../old/a.cpp", ""}, {"build/unity.cxx", includes({"../../old/a.cpp"})}});
  database({{"build/unity.cxx", "g++ -c build/unity.cxx"}});
  EXPECT_THAT(scan().refusal, HasSubstr("no entry of this compile database lies under"));
}

TEST_F(Commands, SeveralDatabasesAreListedOrJoinedWhenNamed) {
  ASSERT_FALSE(holds("g++ -c a.cpp"));
  shell("mkdir -p out && mv build out/plain && touch out/plain/build.ninja");
  ASSERT_TRUE(holds("g++ -DX -c a.cpp"));
  shell("mv build debug");
  EXPECT_THAT(scan().refusal,
              HasSubstr("debug/compile_commands.json and out/plain/compile_commands.json"));
  build.builds = {{path("out/plain")}, {path("debug")}};
  const Scanned both = scan();
  EXPECT_EQ(both.coverage.commands, 2U);
  EXPECT_THAT(both.edges(), ElementsAre("a.cpp:2 yes.h active"));
}

TEST_F(Commands, FlagsStandInForABuildThatDoesNotExistYet) {
  write({{"a.cpp", includes({"<only.h>"})}});
  build.builds = {{path("build")}};
  EXPECT_THAT(scan().refusal, HasSubstr("CMAKE_EXPORT_COMPILE_COMMANDS"));
  useFlags({"-Iinc"});
  const Scanned scanned = scan();
  EXPECT_THAT(scanned.edges(), ElementsAre("a.cpp:1 inc/only.h active"));
  EXPECT_THAT(scanned.notes(), ElementsAre(HasSubstr("`flags` stood in")));
}

} // namespace
} // namespace layerlint::test
