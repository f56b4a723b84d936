// The CMake script, and reading the file that it writes.
#include "commands/cmake/PropertyItems.h"
#include "tests/support/LinksFixture.h"

namespace layerlint::test {
namespace {

using TargetsFile = LinksFixture;

Strings itemsOf(StringRef value) {
  static const Strings Prefixes{"", "link-only ", "objects ", "folders ", "unknown "};
  Strings items;
  for (const PropertyItem &item : splitProperty(value))
    items.push_back(Prefixes[size_t(item.kind)] + item.text);
  return items;
}

TEST(PropertyItems, EveryBranchOfAConditionCounts) {
  EXPECT_THAT(itemsOf("a;$<$<CONFIG:Debug>:b;c>;$<IF:$<BOOL:x,y>,d,e>;$<0:no>;::@(0x1);f;::@"),
              ElementsAre("a", "b", "c", "d", "e", "f"));
  EXPECT_THAT(
      itemsOf("$<BUILD_INTERFACE:/p>/inc;$<INSTALL_INTERFACE:inc>;$<LINK_LIBRARY:WHOLE_ARCHIVE,a>"),
      ElementsAre("/p/inc", "a"));
  EXPECT_THAT(
      itemsOf(
          "$<LINK_ONLY:$<1:n::a>>;$<TARGET_OBJECTS:b>;$<TARGET_PROPERTY:c,INCLUDE_DIRECTORIES>"),
      ElementsAre("link-only n::a", "objects b", "folders c"));
}

TEST(PropertyItems, ADecidedConditionKeepsOneBranch) {
  EXPECT_THAT(itemsOf("$<IF:1,$<LINK_ONLY:a>,b>;$<IF:0,c,d>;$<TARGET_OBJECTS:e,SOURCE_FILES:f.c>"),
              ElementsAre("link-only a", "d", "objects e"));
}

TEST_F(TargetsFile, CMakeDecidesTheConditionsThatItCanWithoutALinker) {
  write({{"app/main.c", includes({"net/net.h", "disk/disk.h", "log/log.h"})}});
  configure(R"(add_library(unused INTERFACE)
    target_link_libraries(unused INTERFACE $<$<NOT:malformed>:log>)
    target_link_libraries(app PRIVATE debug net $<$<LINK_LANGUAGE:C>:disk>
                          $<IF:$<BOOL:$<TARGET_PROPERTY:log,WANTED>>,log,$<LINK_ONLY:log>>))",
            {"-DCMAKE_BUILD_TYPE=Release"});
  EXPECT_THAT(findings(),
              ElementsAre("unlinked app/main.c app net", "unlinked app/main.c app log"));
}

TEST_F(TargetsFile, ConditionsOfImportedTargetsAndOnOwnPropertiesAreDecided) {
  write({{"app/main.c", includes({"net/net.h", "disk/disk.h", "log/log.h"})}});
  configure(R"(add_library(My::Shim INTERFACE IMPORTED)
    target_link_libraries(My::Shim INTERFACE $<$<CXX_COMPILER_ID:MSVC>:net>)
    set_property(TARGET app PROPERTY USES_LOG ON)
    target_link_libraries(app PRIVATE My::Shim $<$<BOOL:$<TARGET_PROPERTY:USES_DISK>>:disk>
                          $<$<BOOL:$<TARGET_PROPERTY:USES_LOG>>:log>))");
  EXPECT_THAT(findings(),
              ElementsAre("unlinked app/main.c app net", "unlinked app/main.c app disk"));
}

TEST_F(TargetsFile, ALibraryThatIsLinkedByItsFileIsLinked) {
  write({{"app/main.c", includes({"net/net.h", "disk/disk.h", "log/log.h"})}});
  configure(R"(set_target_properties(log PROPERTIES OUTPUT_NAME journal)
    target_link_directories(app PRIVATE ${CMAKE_BINARY_DIR})
    target_link_libraries(app ${CMAKE_BINARY_DIR}/libnet.a $<TARGET_FILE:disk> -ljournal))");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(text(), Not(HasSubstr("cannot be followed")));
}

TEST_F(TargetsFile, FoldersOfSubdirsAndTheirImportedTargetsAreRecorded) {
  write({{"app/main.c", includes({"net/net.h", "log/log.h"})},
         {"net/CMakeLists.txt", "add_library(net net.c)\nadd_library(my:net ALIAS net)"},
         {"late/CMakeLists.txt", "subdirs(../app)"},
         {"app/CMakeLists.txt", R"(add_library(Shim::Net INTERFACE IMPORTED)
           target_link_libraries(Shim::Net INTERFACE my:net)
           add_executable(app main.c)
           target_link_libraries(app Shim::Net))"}});
  configureOnly("subdirs(late net)\nadd_library(log log/log.c)");
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app log"));
}

TEST_F(TargetsFile, TargetsThatCMakeAddsDoNotMakeItOutOfDate) {
  configure();
  write({{"build/verify.c", includes({"../net/net.h"})}});
  database({{"build/verify.c", "cc -o CMakeFiles/net_verify.dir/v.o -c build/verify.c"},
            {"net/net.c", "cc -o CMakeFiles/net@synth_0.dir/n.o -c net/net.c"}});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(TargetsFile, AHeaderThatOnlyCMakesOwnTargetCompilesIsJudged) {
  write({{"net/api.h", includes({"log/log.h"})}, {"build/verify.c", includes({"net/api.h"})}});
  configure();
  database({{"build/verify.c", "cc -I. -o CMakeFiles/net_verify.dir/v.o -c build/verify.c"},
            {"net/net.c", "cc -o CMakeFiles/net.dir/n.o -c net/net.c"},
            {"log/log.c", "cc -o CMakeFiles/log.dir/l.o -c log/log.c"}});
  EXPECT_THAT(findings(), ElementsAre("unlinked net/api.h net log"));
}

TEST_F(TargetsFile, AUnitySourceWithAShortObjectPathBelongsToTheTargetOfItsSources) {
  write({{"app/main.c", includes({"net/net.h"})},
         {"build/.o/1/unity.c", includes({path("app/main.c")})}});
  configure();
  database({{"build/.o/1/unity.c", "cc -I. -o build/.o/1/2.o -c build/.o/1/unity.c"},
            {"net/net.c", "cc -o build/.o/3/4.o -c net/net.c"}});
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app net"));
}

TEST(PropertyItems, AnythingElseIsUnknown) {
  std::string deep;
  for (int depth = 0; depth < 1000; ++depth)
    deep += "$<1:";
  for (const std::string &value : Strings{"$<TARGET_FILE_DIR:a>", "lib$<CONFIG>", "$<1:a>$<1:b>",
                                          "$<1:a", "$<", deep + "a" + std::string(1000, '>')})
    EXPECT_THAT(itemsOf(value), ElementsAre(testing::StartsWith("unknown "))) << value;
}

TEST_F(TargetsFile, DiffSaysThatItCannotSeeARemovedLink) {
  write({{"app/main.c", includes({"net/net.h"})}, {".gitignore", "build\n"}});
  configure("target_link_libraries(app net)");
  commit();
  EXPECT_THAT(run({"diff", "HEAD", "--format", "json"}).output, HasSubstr("\"complete\": true"));
  configure();
  EXPECT_THAT(run({"diff", "HEAD", "--format", "json"}).output, HasSubstr("\"complete\": false"));
}

TEST_F(TargetsFile, AddingTheLinkLetsTheBaselineBePruned) {
  write({{"app/main.c", includes({"net/net.h", "log/log.h"})}});
  configure();
  ASSERT_EQ(run({"baseline"}).exitCode, 0);
  configure("target_link_libraries(app net)");
  ASSERT_EQ(run({"baseline", "--prune"}).exitCode, 0);
  EXPECT_THAT(read(".layerlint-baseline.yaml"),
              testing::AllOf(HasSubstr("log/log.h"), Not(HasSubstr("net/net.h"))));
}

TEST_F(TargetsFile, TheFilesOfAPrivateModuleSetArePrivate) {
  write({{"app/main.c", includes({"net/net.c"})}});
  // Module sets need CMake 3.28, so this adds the properties that the script would record.
  configure("target_link_libraries(app net)");
  shell(R"(sed -i 's|"name": "net"|&, "CXX_MODULE_SETS": "m", "CXX_MODULE_SET_m": "net/net.c"|' )"
        "build/layerlint-targets.json");
  EXPECT_THAT(findings(), ElementsAre("private app/main.c app net"));
}

TEST_F(TargetsFile, TheScriptSeesLateLinksAndSurvivesOddProjects) {
  write({{"app/main.c", includes({"net/net.h", "disk/disk.h", "log/log.h"})},
         {"twice/t.c", ""},
         {"twice/CMakeLists.txt", "project(inner C)\nadd_library(${name} "
                                  "t.c)\nadd_library(ext::${name} INTERFACE IMPORTED)"}});
  configure(R"(foreach(name one two)
      add_subdirectory(twice ${name})
    endforeach()
    foreach(variable object targets folders value words inputs)
      set(${variable} "[\"")
    endforeach()
    add_custom_target(chores)
    target_include_directories(app PRIVATE "/a \"quoted\"\tfolder")
    function(link_later)
      cmake_language(DEFER CALL target_link_libraries app PRIVATE net)
    endfunction()
    cmake_language(DEFER CALL link_later)
    target_link_libraries(app PRIVATE optimized disk))");
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app log"));
}

TEST_F(TargetsFile, AMissingFileSaysHowToMakeIt) {
  database({{"app/main.c", "cc -c app/main.c"}});
  EXPECT_THAT(refusal(), HasSubstr("layerlint cmake-script"));
  const ProcessResult lenient = run({"check", "--allow-incomplete"});
  EXPECT_EQ(lenient.exitCode, 0);
  EXPECT_THAT(lenient.output, HasSubstr("the rules that need CMake's targets were skipped"));
  rule("links: {}", "flags: [-I.]");
  EXPECT_THAT(refusal(), HasSubstr("layerlint cmake-script"));
}

TEST_F(TargetsFile, AChangedCMakeFileMakesItOutOfDate) {
  write({{"more.cmake", ""}});
  configure("include(more.cmake)");
  for (const std::string name : {"more.cmake", "CMakeLists.txt"}) {
    write({{name, read(name) + "target_link_libraries(app PRIVATE net)\n"}});
    EXPECT_THAT(refusal(), HasSubstr("out of date, because " + path(name) + " has changed"));
    shell("cmake build");
    EXPECT_THAT(findings(), IsEmpty());
  }
}

TEST_F(TargetsFile, ATargetThatItLacksMakesItOutOfDate) {
  configure("if(TOOL)\nadd_executable(tool app/main.c)\nendif()");
  shell("cmake -U CMAKE_PROJECT_INCLUDE -DTOOL=ON build");
  EXPECT_THAT(refusal(), HasSubstr("has a target 'tool' that it lacks"));
}

TEST_F(TargetsFile, ADamagedFileIsRefusedWithItsLine) {
  configure();
  const std::string whole = read("build/layerlint-targets.json");
  for (const std::string &damaged : Strings{whole.substr(0, whole.size() / 2), "", "[]", "{}",
                                            "{\"targets\": " + std::string(100'000, '[')}) {
    write({{"build/layerlint-targets.json", damaged}});
    EXPECT_THAT(refusal(),
                testing::AllOf(HasSubstr("layerlint-targets.json"), HasSubstr("cmake-script")));
  }
}

} // namespace
} // namespace layerlint::test
