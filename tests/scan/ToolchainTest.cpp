// What a compiler brings along that its command does not say: a target, headers and macros.

#include "tests/scan/CommandsFixture.h"

#include <llvm/TargetParser/Host.h>

namespace layerlint::test {
namespace {

using Compilers = Commands;

TEST_F(Compilers, ACrossCompilersNameGivesTheTarget) {
  EXPECT_TRUE(holds("aarch64-linux-gnu-g++-12 -c a.cpp", "__aarch64__"));
  EXPECT_TRUE(holds("ccache arm-none-eabi-g++ -mcpu=cortex-m4 -mthumb -c a.cpp", "__thumb2__"));
  EXPECT_TRUE(holds("x86_64-w64-mingw32-g++-posix -c a.cpp", "_WIN64"));
  EXPECT_TRUE(holds("riscv32-esp-elf-g++ -march=rv32imc_xfuture -c a.cpp", "__riscv_xlen == 32"));
  EXPECT_TRUE(holds("avr-g++ -mmcu=atmega328p -c a.cpp", "__AVR_ATmega328P__"));
  EXPECT_TRUE(holds("clang++ --target=arm64-apple-macos13 -c a.cpp", "__APPLE__"));
}

TEST_F(Compilers, ATargetThatClangLacksIsNamed) {
  EXPECT_TRUE(holds("tricore-elf-g++ -mcpu=tc39xx -DX -c a.cpp"));
  EXPECT_THAT(last.notes(), ElementsAre(HasSubstr("Clang lacks the target 'tricore-elf'")));
}

TEST_F(Compilers, ABareMetalToolchainBringsItsOwnLibrary) {
  write({{"../sdk/bin/arm-none-eabi-g++", ""},
         {"../sdk/arm-none-eabi/include/newlib.h", ""},
         {"../sdk/arm-none-eabi/include/c++/13.2.1/its_vector", ""}});
  EXPECT_TRUE(holds("../sdk/bin/arm-none-eabi-g++ -c a.cpp",
                    "__has_include(<newlib.h>) && __has_include(<its_vector>)"));
}

TEST_F(Compilers, ALinuxToolchainBringsItsOwnSysroot) {
  write({{"../sdk/bin/aarch64-board-linux-gnu-g++", ""},
         {"../sdk/aarch64-board-linux-gnu/sysroot/usr/include/board.h", ""}});
  const std::string command = "../sdk/bin/aarch64-board-linux-gnu-g++ -c a.cpp";
  EXPECT_TRUE(holds(command, "__has_include(<board.h>) && !__has_include(<stdio.h>)"));
  EXPECT_FALSE(holds(command + " --sysroot=inc", "__has_include(<board.h>)"));
}

TEST_F(Compilers, ClBringsTheHeadersTheVersionAndTheProcessorOfItsFolder) {
  write({{"../vs/VC/Tools/MSVC/14.29.30133/include/old.h", ""},
         {"../vs/VC/Tools/MSVC/14.38.33130/include/new.h", ""},
         {"../vs/VC/Tools/MSVC/14.40.1/left-by-an-update", ""}});
  const std::string tools = "../vs/VC/Tools/";
  EXPECT_TRUE(holds(tools + "MSVC/14.29.30133/bin/Hostx64/x86/cl.exe /c a.cpp",
                    "__has_include(<old.h>) && _MSC_VER == 1929 && _M_IX86 && !_WIN64"));
  for (const std::string compiler : {"Llvm/x64/bin/clang-cl.exe /c", "MSVC/14.1/bin/cl.exe /c",
                                     "Llvm/bin/clang++ --target=x86_64-pc-windows-msvc -c"})
    EXPECT_TRUE(holds(tools + compiler + " a.cpp", "__has_include(<new.h>) && _MSC_VER == 1938"));
}

TEST_F(Compilers, ApplesCompilersAreClangAndBringTheSdkWithItsFrameworks) {
  const std::string developer = "../Xcode.app/Contents/Developer/";
  const std::string sdk = developer + "Platforms/MacOSX.platform/Developer/SDKs/MacOSX.sdk/";
  write({{sdk + "usr/include/Availability.h", ""},
         {sdk + "usr/include/c++/v1/its_vector", ""},
         {sdk + "System/Library/Frameworks/Metal.framework/Headers/Metal.h", ""},
         {"../usr/bin/xcrun", ""}});
  const std::string command =
      developer +
      "Toolchains/Default.xctoolchain/usr/bin/c++ --target=arm64-apple-macos13 -c a.cpp";
  EXPECT_TRUE(holds(command, "__has_include(<Availability.h>) && __has_include(<its_vector>) && "
                             "__has_include(<Metal/Metal.h>)"));
  EXPECT_FALSE(holds(command + " -isysroot inc", "__has_include(<Availability.h>)"));
  EXPECT_TRUE(holds("../usr/bin/g++ -c a.cpp", "__clang__"));
}

TEST_F(Compilers, NostdincLeavesNoDefaultFolder) {
  EXPECT_TRUE(holds("g++ -c a.cpp", "__has_include(<stddef.h>)"));
  EXPECT_FALSE(holds("g++ -nostdinc -c a.cpp", "__has_include(<stddef.h>)"));
}

TEST_F(Compilers, NvccKeepsItsFoldersAndMacros) {
  write({{"more.rsp", "-isystem=inc"}});
  EXPECT_TRUE(holds("nvcc -gencode arch=compute_80,code=sm_80 -DX,Y -Xcompiler=-fPIC,-DZ "
                    "--options-file more.rsp -x cu -c a.cpp",
                    "X && Y && Z && __CUDACC__ && __has_include(<only.h>)"));
  EXPECT_TRUE(holds("nvcc -c a.cpp", "__NVCC__ && !__CUDACC__"));
}

TEST_F(Compilers, ACrossToolchainUsesItsNewestLibraryUnlessAnotherIsNamed) {
  write({{"../sdk/arm-none-eabi/include/c++/9.2.1/old", ""},
         {"../sdk/arm-none-eabi/include/c++/12.2.1/new", ""}});
  EXPECT_TRUE(holds("../sdk/bin/arm-none-eabi-g++ -c a.cpp",
                    "__has_include(<new>) && !__has_include(<old>) && __GNUC__ == 12"));
  EXPECT_TRUE(holds("../sdk/bin/arm-none-eabi-g++-9.2.1 -c a.cpp",
                    "__has_include(<old>) && __GNUC__ == 9 && __GNUC_PATCHLEVEL__ == 1"));
}

TEST_F(Compilers, AGccHasItsOwnVersionLibraryAndDefaultStandard) {
  const std::string home = "../sdk/lib/gcc/" + llvm::sys::getDefaultTargetTriple();
  for (const std::string version : {"9", "11.4.0", "13"})
    write({{home + "/" + version + "/crtbegin.o", ""},
           {home + "/" + version + "/include/v" + version, ""}});
  write({{"../sdk/include/c++/9/library9", ""},
         {"../sdk/include/c++/11.4.0/library11", ""},
         {"../sdk/bin/g++-9", ""}});
  EXPECT_TRUE(holds("../sdk/bin/g++-9 -c a.cpp",
                    "__GNUC__ == 9 && __cplusplus == 201402L && __has_include(<library9>) && "
                    "__has_include(<v9>) && !__has_include(<v13>)"));
  // Version 13 is newer, but has no C++ library.
  EXPECT_TRUE(holds("../sdk/bin/g++ -c a.cpp",
                    "__GNUC__ == 11 && __GNUC_MINOR__ == 4 && __has_include(<library11>)"));
  link("tools/c++", path("../sdk/bin/g++-9"));
  EXPECT_TRUE(holds("tools/c++ -c a.cpp", "__GNUG__ == 9 && __has_include(<library9>)"));
  EXPECT_TRUE(holds("nvcc -ccbin ../sdk/bin/g++-9 -c a.cpp", "__GNUC__ == 9"));
}

TEST_F(Compilers, AGccThatIsNotInstalledHasTheVersionInItsName) {
  EXPECT_TRUE(holds("/nowhere/bin/g++-14 -c a.cpp", "__GNUC__ == 14"));
  EXPECT_TRUE(
      holds("aarch64-board-linux-gcc-8.3 -c a.cpp", "__GNUC__ == 8 && __GNUC_MINOR__ == 3"));
}

TEST_F(Compilers, ClangKeepsItsOwnGnuVersionUnderAnyName) {
  write({{"../sdk/bin/clang-19", ""}});
  link("../sdk/bin/c++", "clang-19");
  EXPECT_TRUE(holds("../sdk/bin/c++ -c a.cpp", "__GNUC__ == 4"));
  EXPECT_TRUE(holds("clang++ -c a.cpp", "__GNUC__ == 4"));
}

TEST_F(Compilers, GccTakesItsSystemHeadersFromIsysroot) {
  write({{"board/usr/include/board.h", ""}});
  EXPECT_TRUE(holds("/nowhere/g++ -isysroot board -c a.cpp", "__has_include(<board.h>)"));
}

TEST_F(Compilers, ASpecFileGivesItsUnconditionalFoldersAndMacros) {
  const std::string specs = "%rename cpp old_cpp\n\n*cpp:\n-isystem inc -DX %{pg:-DY} %(old_cpp) "
                            "-isystem include%s\n\n*link:\n-DY\n";
  write({{"own.specs", specs}, {"../sdk/arm-none-eabi/lib/nano.specs", specs}});
  for (const std::string command : {"g++ -specs=own.specs", "g++ -specs own.specs",
                                    "../sdk/bin/arm-none-eabi-g++ --specs=nano.specs"})
    EXPECT_TRUE(holds(command + " -c a.cpp", "X && !Y && __has_include(<only.h>)")) << command;
}

TEST_F(Compilers, ClangReadsItsConfigFiles) {
  write({{"inc/a.cfg", "# A comment\n-I <CFGDIR>\n@b.cfg\n"},
         {"inc/b.cfg", "-DX=1 @a.cfg -o never"},
         {"../sdk/bin/clang++.cfg", "-DX=2"},
         {"../sdk/bin/arm-none-eabi.cfg", "-DY"}});
  EXPECT_TRUE(holds("clang++ --config inc/a.cfg -c a.cpp", "X == 1 && __has_include(<only.h>)"));
  EXPECT_TRUE(holds("clang++ -DX=3 --config=inc/a.cfg -c a.cpp", "X == 3"));
  EXPECT_TRUE(holds("../sdk/bin/clang++ --target=arm-none-eabi -c a.cpp", "X == 2 && Y"));
  EXPECT_FALSE(holds("../sdk/bin/clang++ --no-default-config -c a.cpp"));
}

TEST_F(Compilers, NvccTakesAFolderInEveryWay) {
  write({{"dirs.rsp", "-Iinc"}, {"none.rsp", "-DY"}});
  for (const std::string flags :
       {"-optf=dirs.rsp", "-optf none.rsp,dirs.rsp", "--options-file=dirs.rsp,none.rsp", "-Ia,inc",
        "--include-path=inc", "-I=inc", "-isystem a,inc", "-Xcompiler -iquote,inc",
        "'-Xcompiler=\"-Wall -Iinc\"'", "-forward-unknown-to-host-compiler -idirafter inc",
        "-arch sm_80 -Wp,-Iinc"})
    EXPECT_TRUE(holds("nvcc " + flags + " -c a.cpp", "__has_include(\"only.h\")")) << flags;
  EXPECT_FALSE(holds("nvcc -Xptxas -DX -Xlinker=-DX -c a.cpp"));
  EXPECT_TRUE(holds("nvcc '-DF(a,b)=b,X' -rdc=true -c a.cpp", "F(0, 1) && X && __CUDACC_RDC__"));
}

TEST_F(Compilers, NvccHasTheVersionAndTheHeadersOfItsToolkit) {
  write({{"../cuda/include/cuda.h", "#define CUDA_VERSION 11080\n"},
         {"../cuda/include/cuda_runtime.h", "#define RUNTIME 1\n"}});
  const std::string version = "__CUDACC_VER_MAJOR__ * 10 + __CUDACC_VER_MINOR__";
  EXPECT_TRUE(holds("../cuda/bin/nvcc -x cu -c a.cpp", version + " == 118 && RUNTIME"));
  EXPECT_TRUE(holds("../cuda/bin/nvcc -c a.cpp", version + " == 118 && !RUNTIME"));
  EXPECT_TRUE(holds("/nowhere/cuda-10.2/bin/nvcc -c a.cpp", version + " == 102"));
  EXPECT_TRUE(holds("/nowhere/bin/nvcc -c a.cpp", version + " == 120"));
  EXPECT_TRUE(holds("clang++ -x cuda --cuda-path=../cuda -c a.cpp",
                    "__CUDA__ && !__NVCC__ && __has_include(<cuda.h>)"));
}

} // namespace
} // namespace layerlint::test
