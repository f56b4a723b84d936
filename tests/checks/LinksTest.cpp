// What the `links` rule reports, and how it works with the rest of `check`.
#include "tests/support/LinksFixture.h"

namespace layerlint::test {
namespace {

using Links = LinksFixture;

TEST_F(Links, OneMessageForAPairGivesTheLineThatFixesIt) {
  write({{"app/main.c", includes({"net/net.h", "net/net.h", "log/log.h"}) + "#if NO\n" +
                            includes({"disk/disk.h"}) + "#endif\n"}});
  configure("target_link_libraries(app PRIVATE log -lnet)");
  EXPECT_THAT(findings(),
              ElementsAre("unlinked app/main.c app net", "unlinked app/main.c app net"));
  const std::string report = text();
  EXPECT_EQ(StringRef(report).count("error: "), 1U) << report;
  EXPECT_THAT(report, HasSubstr("1 more line is between the same targets: app/main.c:2"));
  EXPECT_THAT(report, HasSubstr("add `target_link_libraries(app PRIVATE net)` to CMakeLists.txt"));
  configure("target_link_libraries(app PRIVATE log)\ntarget_link_libraries(app PRIVATE net)");
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Links, TheFixHasTheScopeAndTheFormThatTheTargetNeeds) {
  write({{"net/net.h", includes({"log/log.h"})},
         {"app/main.c", includes({"net/net.h", "disk/disk.h"})}});
  configure("TARGET_LINK_LIBRARIES( app\n net)");
  EXPECT_THAT(text(), HasSubstr("`target_link_libraries(net PUBLIC log)`"));
  EXPECT_THAT(text(), HasSubstr("`target_link_libraries(app disk)`"));
}

TEST_F(Links, ALinkThatIsPassedOnIsEnoughUnlessDirectIsSet) {
  write({{"app/main.c", includes({"log/log.h", "disk/disk.h"})}});
  configure(R"(add_library(my::log ALIAS log)
    add_library(bundle INTERFACE)
    target_link_libraries(bundle INTERFACE disk)
    target_link_libraries(net PUBLIC my::log)
    target_link_libraries(app PRIVATE net bundle))");
  EXPECT_THAT(findings(), IsEmpty());
  rule("links: {direct: true}", "build: build");
  EXPECT_THAT(findings(), ElementsAre("indirect app/main.c app log"));
  EXPECT_THAT(text(), HasSubstr("only indirectly, through net"));
}

TEST_F(Links, AnAliasCountsInAFolderThatHasImportedTargets) {
  write({{"app/main.c", includes({"log/log.h"})},
         {"sub/CMakeLists.txt", R"(add_library(Ext::ext INTERFACE IMPORTED)
    target_link_libraries(Ext::ext INTERFACE my::log))"}});
  configure(R"(add_library(my::log ALIAS log)
    add_subdirectory(sub)
    target_link_libraries(app PRIVATE my::log))");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(text(), Not(HasSubstr("unchecked")));
}

TEST_F(Links, APrivateLinkLeaksOnlyIfAUserWithoutItCompilesTheLine) {
  write({{"net/net.h", includes({"log/log.h"})}});
  configure("target_link_libraries(net PRIVATE log)\ntarget_link_libraries(app PRIVATE net)");
  EXPECT_THAT(findings(), IsEmpty());
  write({{"app/main.c", includes({"net/net.h"})}});
  EXPECT_THAT(findings(), ElementsAre("leaked net/net.h net log"));
  EXPECT_THAT(text(), HasSubstr("app compiles this line, and does not link log"));
}

TEST_F(Links, DeclaredHeadersLeakWithNoUserAndStayPrivate) {
  write({{"net/net.h", includes({"log/log.h"})},
         {"net/wire.h", ""},
         {"app/main.c", includes({"net/wire.h"})}});
  configure(
      R"(set_target_properties(net PROPERTIES PUBLIC_HEADER net/net.h PRIVATE_HEADER net/wire.h)
    target_link_libraries(net PRIVATE log)
    target_link_libraries(app PRIVATE net))");
  EXPECT_THAT(findings(), ElementsAre("private app/main.c app net", "leaked net/net.h net log"));
}

TEST_F(Links, ASourceIsJudgedForEachTargetThatTakesTheLine) {
  write({{"app/main.c", "#ifdef ONLINE\n" + includes({"net/net.h"}) + "#endif\n"}});
  configure("add_executable(online app/main.c)\ntarget_compile_definitions(online PRIVATE ONLINE)");
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c online net"));
}

TEST_F(Links, ObjectLibrariesFormOneUnitThatGoesByItsHostsName) {
  write({{"net/net.c", includes({"net.h", "disk/disk.h", "log/log.h"})}});
  configureOnly(R"(add_library(net OBJECT net/net.c)
    add_library(disk OBJECT disk/disk.c)
    add_library(log log/log.c)
    add_library(io $<TARGET_OBJECTS:net> $<TARGET_OBJECTS:disk>))",
                {"-DCMAKE_UNITY_BUILD=ON"});
  EXPECT_THAT(findings(), ElementsAre("unlinked net/net.c io log"));
  rule(R"(forbid: {from: "@target/io", to: "@target/log"})", "build: build");
  EXPECT_THAT(check().places(), ElementsAre("net/net.c:3 log/log.h"));
}

TEST_F(Links, ALineThatNoLinkCouldFixIsOnlyCounted) {
  write({{"app/main.h", ""},
         {"log/log.c", includes({"log.h", "net/net.h", "app/main.h", "disk/disk.h"})}});
  configure("target_link_libraries(net PRIVATE log)");
  EXPECT_THAT(findings(), ElementsAre("unlinked log/log.c log disk"));
  EXPECT_THAT(text(), HasSubstr("2 includes between CMake targets that no link could allow"));
}

TEST_F(Links, AnAdapterThatOnlyItsUsersCompileNeedsOnlyTheirLinks) {
  write({{"net/logging.h", includes({"log/log.h"})}, {"app/main.c", includes({"net/logging.h"})}});
  configure("target_link_libraries(app PRIVATE net log)");
  EXPECT_THAT(findings(), IsEmpty());
  configure("target_link_libraries(app PRIVATE net)");
  EXPECT_THAT(findings(), ElementsAre("unlinked net/logging.h net log"));
}

TEST_F(Links, WhatCannotBeDecidedIsCountedAndNotJudged) {
  write({{"loose/a.h", ""},
         {"net/net.c", includes({"net.h", "loose/a.h"})},
         {"app/main.c", includes({"log/log.h"})}});
  configure("target_link_libraries(app PRIVATE -Wl,$<TARGET_FILE:log>)");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(text(), HasSubstr("1 header that no CMake target clearly owns"));
  EXPECT_THAT(text(), HasSubstr("1 CMake target with a link that cannot be followed"));
}

TEST_F(Links, LinesThatThisBuildSkipsAreCountedUnlessItsLinksAllowThem) {
  write({{"app/main.c", "#ifdef TRACE\n" + includes({"log/log.h", "net/net.h"}) + "#endif\n"},
         {"tools/unbuilt.c", includes({"disk/disk.h"})}});
  configure("target_link_libraries(app PRIVATE net)");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(text(),
              HasSubstr("2 includes in unbuilt files or skipped branches that may lack a link"));
}

TEST_F(Links, AnInterfaceLinkServesOnlyHeadersThatTheLibraryDoesNotCompile) {
  write({{"net/inline.h", includes({"log/log.h"})},
         {"net/net.h", includes({"disk/disk.h"})},
         {"app/main.c", includes({"net/inline.h"})}});
  configure("target_link_libraries(net INTERFACE log disk)\ntarget_link_libraries(app net)");
  EXPECT_THAT(findings(), ElementsAre("unlinked net/net.h net disk"));
}

TEST_F(Links, ATargetThatCompilesAHeadersSourceNeedsNoLinkForIt) {
  write({{"net/tls.h", ""},
         {"net/tls.c", includes({"tls.h"})},
         {"app/main.c", includes({"net/net.h", "net/tls.h", "net/types.h"})},
         {"net/types.h", ""}});
  configure("target_sources(net PRIVATE net/net.h net/tls.h net/tls.c)\n"
            "target_sources(app PRIVATE net/net.c)");
  EXPECT_THAT(check().places(), ElementsAre("app/main.c:2 net/tls.h"));
}

TEST_F(Links, ALinkedObjectLibraryIsPartOfItsHostAndCanStillBeLinked) {
  write({{"app/main.c", includes({"net/net.h", "disk/disk.h"})},
         {"tool/main.c", includes({"net/net.h"})}});
  const std::string targets = R"(add_library(net OBJECT net/net.c)
    add_library(disk disk/disk.c)
    add_library(log log/log.c)
    add_executable(app app/main.c)
    add_executable(tool tool/main.c)
    target_link_libraries(net PUBLIC disk)
    )";
  configureOnly(targets + "target_link_libraries(log PRIVATE net)\n"
                          "target_link_libraries(app PRIVATE log)");
  EXPECT_THAT(findings(),
              ElementsAre("unlinked app/main.c app disk", "unlinked tool/main.c tool log"));
  configureOnly(targets + "target_link_libraries(app PRIVATE net)");
  EXPECT_THAT(findings(), ElementsAre("unlinked tool/main.c tool net"));
}

TEST_F(Links, NoLinkIsAdvisedForALineThatAnotherRuleForbids) {
  write({{"log/log.c", includes({"log.h", "net/net.h", "disk/disk.h"})}});
  configure();
  config("build: build\nrules: [{id: r, links: {}}, {id: low, forbid: {from: log/, to: net/}}]");
  EXPECT_THAT(text(), HasSubstr("the rule 'low' forbids this dependency"));
  EXPECT_THAT(text(), Not(HasSubstr("(log PRIVATE net)")));
  EXPECT_THAT(text(), HasSubstr("(log PRIVATE disk)"));
}

TEST_F(Links, CMakeAcceptsTheAdviceAndItFixesTheFinding) {
  write({{"app/main.c", includes({"net/net.h"})}});
  for (const std::string calls :
       {"target_link_libraries(app LINK_PUBLIC log)",
        "set(t app)\ntarget_link_libraries(${t} log) # target_link_libraries(app PUBLIC log)",
        "set(scope PRIVATE)\ntarget_link_libraries(\"app\" ${scope} log)",
        "function(use t)\ntarget_link_libraries(${t} log)\nendfunction()\nuse(app)\n"
        "set(t disk)\ntarget_link_libraries(${t} PUBLIC log)"}) {
    configure(calls);
    const Strings helps = check().column("help");
    ASSERT_EQ(helps.size(), 1U) << calls;
    configure(calls + "\n" + StringRef(helps[0]).split('`').second.split('`').first.str());
    EXPECT_THAT(findings(), IsEmpty()) << helps[0];
  }
}

TEST_F(Links, AMissingHeaderDoesNotBelongToTheFolderThatItsNameMirrors) {
  write({{"app/main.c", includes({"net/table.h"})}});
  configure();
  rule("links: {}", "allow_missing: [net/table.h]");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(text(), HasSubstr("1 header that no CMake target clearly owns"));
}

TEST_F(Links, AnExportedFolderOwnsItsHeadersUnlessItHoldsAnotherTargetsCode) {
  write({{"api/net/url.h", ""},
         {"loose/a.h", ""},
         {"app/main.c", includes({"api/net/url.h", "loose/a.h"})}});
  configure("target_include_directories(net PUBLIC api)\ntarget_include_directories(log PUBLIC .)");
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app net"));
}

TEST_F(Links, AHeaderOfAnAllInOneLibraryAlsoComesWithItsParts) {
  write({{"net/compat.h", ""}, {"net/tls.c", ""}, {"app/main.c", includes({"net/compat.h"})}});
  const std::string parts = "add_library(tls net/tls.c)\nadd_library(whole net/net.c net/tls.c)\n"
                            "target_include_directories(net PUBLIC .)\n";
  configure(parts + "target_link_libraries(app PRIVATE net)");
  EXPECT_THAT(findings(), IsEmpty());
  configure(parts);
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app whole"));
}

TEST_F(Links, AnExcludedLibraryStillOwnsItsHeaders) {
  write({{"app/main.c", includes({"log/log.h"})}});
  rule("links: {}", "exclude: [log/]");
  configure();
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app log"));
}

TEST_F(Links, WaiversAndTheBaselineHideFindings) {
  write({{"app/main.c",
          "#include \"net/net.h\" // layerlint: allow(r) for now\n" + includes({"log/log.h"})}});
  configure();
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app log"));
  ASSERT_EQ(run({"baseline"}).exitCode, 0);
  EXPECT_THAT(findings({"--strict"}), IsEmpty());
  write({{"app/main.c", read("app/main.c") + includes({"disk/disk.h"})}});
  EXPECT_THAT(findings(), ElementsAre("unlinked app/main.c app disk"));
}

TEST_F(Links, AChangedFileRunSeesANewLineAndARemovedLink) {
  write({{".gitignore", "build/\n"}, {"app/main.c", includes({"net/net.h"})}});
  configure("target_link_libraries(app PRIVATE net)");
  commit();
  write({{"disk/disk.c", includes({"disk.h", "log/log.h"})}});
  EXPECT_THAT(findings({"--since", "HEAD"}), ElementsAre("unlinked disk/disk.c disk log"));
  shell("git checkout -q disk");
  configure();
  shell("git add -A");
  EXPECT_THAT(findings({"--staged"}), ElementsAre("unlinked app/main.c app net"));
}

TEST_F(Links, ARevisionWithOtherCMakeFilesThanTheBuildIsIncomplete) {
  write({{".gitignore", "build/\n"}});
  configure();
  commit();
  write({{"app/main.c", includes({"net/net.h"})}});
  configure("target_link_libraries(app PRIVATE net)");
  shell("git add app");
  const ProcessResult result = run({"check", "--staged"});
  EXPECT_EQ(result.exitCode, 3);
  EXPECT_THAT(result.output, HasSubstr("configured from another version of this file"));
  shell("git add CMakeLists.txt");
  EXPECT_THAT(findings({"--staged"}), IsEmpty());
}

TEST_F(Links, TheCacheNoticesAChangeToTheWorkTreeBehindTheIndex) {
  write({{".gitignore", "build/\n"}});
  configure();
  commit();
  write({{"app/main.c", includes({"net/net.h"})}});
  shell("echo '# why' >>CMakeLists.txt && git add -A");
  const Strings staged{"check", "--staged", "--allow-incomplete"};
  EXPECT_THAT(run(staged).output, HasSubstr("need CMake's targets were skipped"));
  shell("git restore --worktree --source=HEAD CMakeLists.txt");
  EXPECT_THAT(run(staged).output, HasSubstr("does not link net"));
  shell("git restore --worktree CMakeLists.txt");
  EXPECT_THAT(run({"check"}).errors, HasSubstr("is out of date"));
}

TEST_F(Links, TargetsServeAsSelectors) {
  write({{"net/net.c", includes({"net.h", "log/log.h"})},
         {"log/log.c", includes({"log.h", "net/net.h"})}});
  configure("add_library(my::log ALIAS log)\ntarget_link_libraries(net PRIVATE my::log)");
  rule(R"(forbid: {from: "@target/my::log", to: "@target/{net,disk}"})", "");
  EXPECT_THAT(check().places(), ElementsAre("log/log.c:2 net/net.h"));
  rule(R"(acyclic: "@target/{name}")", "");
  EXPECT_THAT(check().places(), ElementsAre("log/log.c:2 net/net.h", "net/net.c:2 log/log.h"));
  EXPECT_THAT(run({"why", "@target/net", "@target/log"}).output, HasSubstr("net/net.c:2"));
  rule(R"(forbid: {to: "@target/disc"})", "");
  EXPECT_THAT(refusal(), HasSubstr("did you mean '@target/disk'?"));
}

} // namespace
} // namespace layerlint::test
