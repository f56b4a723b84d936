// Real builds of examples/cmake, with each generator and each way to get layerlint_add_check.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

constexpr const char *Checking = "Checking layers with layerlint";

class CMakeBuild : public IntegrationTest, public testing::WithParamInterface<std::string> {
protected:
  void SetUp() override {
    install();
    copyExample("cmake");
  }

  /// Replaces text in the example's CMakeLists.txt.
  void edit(const std::string &from, const std::string &to) const {
    std::string text = project.read("CMakeLists.txt");
    ASSERT_THAT(text, HasSubstr(from));
    project.write({{"CMakeLists.txt", text.replace(text.find(from), from.size(), to)}});
  }

  ShellResult configure(const std::string &options = "") const {
    return sh("cmake -B '" + folder + "' -G '" + GetParam() + "' " + options);
  }

  ShellResult build(const std::string &options = "") const {
    return sh("cmake --build '" + folder + "' " + options);
  }

  ShellResult ctest() const { return sh("ctest --output-on-failure --test-dir '" + folder + "'"); }

  void expectOneCheckThenNoWork() const {
    EXPECT_THAT(build(), succeedsWith(Checking));
    EXPECT_THAT(build(), succeedsWithout(Checking));
  }

  void expectFailuresUntilFixed() const {
    breakRule();
    // An IDE links a line that starts with an absolute path.
    EXPECT_THAT(build(), failsWith("\n" + project.path(RuleError)));
    EXPECT_THAT(build(), failsWith(RuleError));
    fixRule();
    expectOneCheckThenNoWork();
  }

  /// Makes app/main.c include made.h, which the build of `counter` copies from made.in.
  void generateAHeader(const std::string &check) const {
    mustRun(R"(echo '#include "made.h"' >>app/main.c && touch made.in)");
    edit("layerlint_add_check(layers ALL TEST)", R"(
add_custom_command(OUTPUT made.h COMMAND cmake -E copy ${CMAKE_SOURCE_DIR}/made.in made.h
                   DEPENDS made.in VERBATIM)
target_sources(counter PRIVATE ${CMAKE_BINARY_DIR}/made.h)
target_include_directories(counter PRIVATE ${CMAKE_BINARY_DIR})
)" + check);
  }

  void start() const {
    ASSERT_THAT(configure(), succeeds());
    expectOneCheckThenNoWork();
  }

  std::string folder = "build";
};

INSTANTIATE_TEST_SUITE_P(With, CMakeBuild, testing::Values("Ninja", "Unix Makefiles"),
                         [](const auto &which) { return which.index == 0 ? "Ninja" : "Make"; });

TEST_P(CMakeBuild, PassesThenIsUpToDateThenFailsUntilFixed) {
  start();
  expectFailuresUntilFixed();
}

TEST_P(CMakeBuild, WorksOutsideTheTree) {
  folder = "../a build";
  start();
  expectFailuresUntilFixed();
}

TEST_P(CMakeBuild, RerunsOnlyForWhatItRead) {
  project.write({{"notes.txt", ""}});
  start();
  mustRun("echo more >>notes.txt");
  EXPECT_THAT(build(), succeedsWithout(Checking));

  mustRun("echo '# more' >>.layerlint.yaml");
  expectOneCheckThenNoWork();

  mustRun("sed -i 's|layers: .*|layers: [storage/**, app/**]|' .layerlint.yaml");
  EXPECT_THAT(build(), failsWith("app/main.c:2:10: error:"));
}

TEST_P(CMakeBuild, NoticesAddedAndDeletedFiles) {
  project.write({{"storage/old.h", ""}});
  start();
  project.write({{"storage/new.h", includes({"app/settings.h"})}});
  EXPECT_THAT(build(), failsWith("storage/new.h:1:10: error:"));

  mustRun("rm storage/new.h storage/old.h");
  expectOneCheckThenNoWork();
}

TEST_P(CMakeBuild, NoticesAFileThatGitStopsIgnoring) {
  project.write({{".gitignore", "draft.h"}, {"storage/draft.h", includes({"app/settings.h"})}});
  mustRun("git init -q");
  start();
  project.write({{".gitignore", ""}});
  EXPECT_THAT(build(), failsWith("storage/draft.h:1:10: error:"));
}

TEST_P(CMakeBuild, WatchesAFileWhoseNameADepfileCannotHold) {
  mustRun("mkdir 'storage/12:30;a' 50% 'copy (2)' 'a&' && touch 'storage/12:30;a/unbuilt.h'");
  ASSERT_THAT(configure(), succeeds());
  EXPECT_THAT(build(), succeeds());
  project.write({{"storage/12:30;a/unbuilt.h", includes({"app/settings.h"})}});
  EXPECT_THAT(build(), failsWith("unbuilt.h:1:10: error:"));

  mustRun("rm -r 'storage/12:30;a' 50% 'copy (2)' 'a&'");
  expectOneCheckThenNoWork();
}

TEST_P(CMakeBuild, NoticesChangedFlags) {
  mustRun(R"(echo 'inactive: ignore' >>.layerlint.yaml
          printf '#ifdef TRACE\n#include "app/settings.h"\n#endif\n' >>storage/store.c)");
  start();
  ASSERT_THAT(configure("-DCMAKE_C_FLAGS=-DTRACE"), succeeds());
  EXPECT_THAT(build(), failsWith("storage/store.c:5:10: error:"));
}

TEST_P(CMakeBuild, WithoutAllItRunsOnRequestAndAsATest) {
  edit("layers ALL TEST", "layers TEST");
  ASSERT_THAT(configure(), succeeds());
  EXPECT_THAT(ctest(), succeedsWith("0 tests failed out of 1"));
  breakRule();
  EXPECT_THAT(build(), succeedsWithout(Checking));
  EXPECT_THAT(build("--target layers"), failsWith(RuleError));
  EXPECT_THAT(ctest(), failsWith(RuleError));
}

TEST_P(CMakeBuild, TakesAConfigAndArguments) {
  mustRun("mv .layerlint.yaml 'my rules.yaml' && echo '    severity: warning' >>'my rules.yaml'");
  edit("ALL TEST", R"(ALL CONFIG "my rules.yaml" ARGS ${STRICT})");
  breakRule();
  start();
  ASSERT_THAT(configure("-DSTRICT=--strict"), succeeds());
  EXPECT_THAT(build(), failsWith("storage/store.h:8:10: warning:"));
}

TEST_P(CMakeBuild, WaitsForGeneratedHeaders) {
  generateAHeader("layerlint_add_check(layers DEPENDS ${CMAKE_BINARY_DIR}/made.h)");
  ASSERT_THAT(configure(), succeeds());
  EXPECT_THAT(build("--target layers"), succeedsWith(Checking));
}

TEST_P(CMakeBuild, RunsAgainWhenAMissingHeaderIsGenerated) {
  generateAHeader("layerlint_add_check(layers)");
  mustRun("echo 'allow_missing: [made.h]' >>.layerlint.yaml");
  ASSERT_THAT(configure(), succeeds());
  EXPECT_THAT(build("--target layers"), succeedsWith(Checking));
  EXPECT_THAT(build(), succeeds());
  EXPECT_THAT(build("--target layers"), succeedsWith(Checking));
  EXPECT_THAT(build("--target layers"), succeedsWithout(Checking));
}

TEST_P(CMakeBuild, ATargetThatGeneratesAHeaderCanBeMadeToWaitForTheCheck) {
  generateAHeader("layerlint_add_check(layers)");
  ASSERT_THAT(configure(), succeeds());
  ASSERT_THAT(build("--target counter"), succeeds());
  ASSERT_THAT(build("--target layers"), succeeds());

  edit("layerlint_add_check(layers)",
       "layerlint_add_check(layers)\nadd_dependencies(counter layers)");
  ASSERT_THAT(configure(), succeeds());
  for (int round = 0; round < 2; ++round)
    EXPECT_THAT(build(), succeedsWith(Checking));
  breakRule();
  EXPECT_THAT(build(), failsWith(RuleError));
}

TEST_P(CMakeBuild, IsUpToDateBeforeATargetThatGeneratesNothing) {
  edit("ALL TEST)", ")\nadd_dependencies(counter layers)");
  start();
  expectFailuresUntilFixed();
}

TEST_P(CMakeBuild, AnInSourceBuildMayHaveAFolderOfTheChecksName) {
  folder = ".";
  project.write({{"layers/dense.h", ""}});
  ASSERT_THAT(configure(), succeeds());
  for (int round = 0; round < 2; ++round)
    EXPECT_THAT(build(), succeedsWith(Checking));
  breakRule();
  EXPECT_THAT(build(), failsWith(RuleError));
}

class MultiConfigBuild : public CMakeBuild {};

INSTANTIATE_TEST_SUITE_P(With, MultiConfigBuild, testing::Values("Ninja Multi-Config"),
                         [](const auto &) { return "Ninja"; });

TEST_P(MultiConfigBuild, ChecksOnlyTheConfigurationBeingBuilt) {
  mustRun(R"(echo '#include "made.h"' >>app/main.c && echo 'inactive: ignore' >>.layerlint.yaml
             printf '#ifdef NDEBUG\n#include "app/settings.h"\n#endif\n' >>storage/store.c)");
  edit("layerlint_add_check(layers ALL TEST)", R"(
add_custom_command(OUTPUT $<CONFIG>/made.h COMMAND cmake -E touch $<CONFIG>/made.h)
target_sources(counter PRIVATE ${CMAKE_BINARY_DIR}/$<CONFIG>/made.h)
target_include_directories(counter PRIVATE ${CMAKE_BINARY_DIR}/$<CONFIG>)
layerlint_add_check(layers ALL TEST DEPENDS counter))");
  ASSERT_THAT(configure(), succeeds());
  EXPECT_THAT(build("--config Debug"), succeedsWith(Checking));
  EXPECT_THAT(build("--config Debug"), succeedsWithout(Checking));
  EXPECT_THAT(sh("ctest --test-dir build -C Debug -R '^layers$'"), succeeds());
  EXPECT_THAT(build("--config Release"), failsWith("storage/store.c:5:10: error:"));
}

TEST_P(CMakeBuild, SeesTargetsOfOtherFoldersAndLaterOnes) {
  mustRun("sed -i /flags/d .layerlint.yaml");
  project.write({{"CMakeLists.txt", "cmake_minimum_required(VERSION 3.10)\nproject(counter C)\n"
                                    "add_subdirectory(checks)\nadd_subdirectory(storage)"},
                 {"checks/CMakeLists.txt",
                  "find_package(layerlint 0.1 REQUIRED)\nlayerlint_add_check(layers ALL)"},
                 {"storage/CMakeLists.txt",
                  "add_library(store store.c)\ntarget_include_directories(store PRIVATE ..)"}});
  start();
  expectFailuresUntilFixed();
}

TEST_P(CMakeBuild, AProjectThatCompilesNothingUsesTheFlagsOfItsConfig) {
  edit("add_executable(counter app/main.c storage/store.c)", "add_library(counter INTERFACE)");
  edit("PRIVATE", "INTERFACE");
  start();
  EXPECT_THAT(ctest(), succeeds());
  expectFailuresUntilFixed();
}

TEST_P(CMakeBuild, RefusesUnknownArguments) {
  edit("ALL TEST", "ALL --strict");
  EXPECT_THAT(configure(), failsWith("unknown arguments: --strict"));
}

TEST_P(CMakeBuild, WorksThroughFetchContent) {
  edit("find_package(layerlint REQUIRED)",
       "include(FetchContent)\nFetchContent_Declare(layerlint GIT_REPOSITORY " + publish() +
           " GIT_TAG v" LAYERLINT_VERSION ")\nFetchContent_MakeAvailable(layerlint)");
  mustRun("rm -r ~/prefix");
  start();
  expectFailuresUntilFixed();
  EXPECT_EQ(project.read("../builds"), "built\n");
  EXPECT_THAT(project.read("build/compile_commands.json"), Not(HasSubstr("layerlint-src")));
}

TEST_P(CMakeBuild, WorksThroughAddSubdirectory) {
  publish();
  edit("find_package(layerlint REQUIRED)", "add_subdirectory(../upstream layerlint)");
  edit("ALL TEST", "TEST");
  mustRun("rm -r ~/prefix");
  ASSERT_THAT(configure(), succeeds());
  EXPECT_THAT(build(), succeedsWithout(Checking));
  EXPECT_THAT(ctest(), succeedsWith("0 tests failed out of 1"));
  breakRule();
  EXPECT_THAT(build("--target layers"), failsWith(RuleError));
}

} // namespace
} // namespace layerlint::test
