// Splitting a command by the rules of either system, and finding its compiler.
#include "commands/CommandLine.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

TEST(CommandLine, KeepsItsBackslashesOnWindowsWhateverTheCompiler) {
  const StringRef command = R"("C:\My Tools\g++.exe" -I..\inc -DNAME=\"a\" -c src\a.cpp)";
  EXPECT_THAT(
      splitCommand(command, PathStyle::Windows),
      ElementsAre(R"(C:\My Tools\g++.exe)", R"(-I..\inc)", "-DNAME=\"a\"", "-c", R"(src\a.cpp)"));
  EXPECT_THAT(splitCommand(R"(g++ -Ia\ b)", PathStyle::Posix), ElementsAre("g++", "-Ia b"));
}

TEST(CommandLine, AResponseFileOnWindowsIsSplitAsItsCompilerSplitsIt) {
  EXPECT_THAT(splitWords(R"(-Ia\ b)", CompilerFamily::Gnu, PathStyle::Windows),
              ElementsAre("-Ia b"));
  EXPECT_THAT(splitWords(R"(-I.\inc)", CompilerFamily::Armcc, PathStyle::Windows),
              ElementsAre(R"(-I.\inc)"));
}

TEST(CommandLine, TheCompilerIsFoundInsideCmdAndBetweenTheMarksOfNMake) {
  for (const StringRef line : {R"(cmd.exe /C "cd /D sub && cl.exe /Iinc /c a.cpp")",
                               "cmd /c cd /d sub && cl.exe @<< /Iinc /c a.cpp"}) {
    const CommandLine command = findCompiler("/p", splitCommand(line, PathStyle::Windows));
    EXPECT_EQ(command.folder, "/p/sub");
    EXPECT_EQ(command.family, CompilerFamily::Msvc);
    EXPECT_THAT(command.arguments, ElementsAre("/Iinc", "/c", "a.cpp"));
  }
}

} // namespace
} // namespace layerlint::test
