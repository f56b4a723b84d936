// Which file a line names: a finding depends on the code, and not on the state of the build.

#include "project/Project.h"
#include "support/Paths.h"
#include "tests/support/Project.h"

#include <random>

namespace layerlint::test {
namespace {

class HeaderName : public testing::Test, protected Project {
protected:
  void compile(StringRef flags, StringRef source = "ui/a.cpp") const {
    database({{source.str(), ("g++ " + flags + " -c " + source).str()}});
  }
  void ruleForBuild(StringRef body) const {
    rule(body, "build: build\nallow_missing: ['**/*.pb.h', version.h]");
  }
};

TEST_F(HeaderName, AGeneratedHeaderHasThePathThatItHasWhileMissing) {
  write({{"ui/a.cpp", includes({"db/row.pb.h", "version.h"})},
         {"db/store.h", ""},
         {"build/gen/db/row.pb.h", ""},
         {"build/gen/version.h", ""}});
  compile("-I. -Ibuild/gen");
  for (const char *to : {"[db/, <version.h>]", "'@build/gen/'"}) {
    ruleForBuild(std::string("forbid: {from: ui/, to: ") + to + "}");
    EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 db/row.pb.h", "ui/a.cpp:2 <version.h>"));
  }
}

TEST_F(HeaderName, ABuildMayWriteWhereverGitIgnoresIt) {
  write({{"ui/a.cpp", includes({"db/row.pb.h", "<acme/store.h>", "config.h"})},
         {"db/store.h", "struct Store;\n"},
         {"db/config.h", "#define PORT 1\n"},
         {".gitignore", "build/\nout/\n"},
         {"out/db/row.pb.h", ""},
         {"out/acme/store.h", "struct Store;\n"},
         {"out/config.h", "#define PORT 2\n"}});
  compile("-Iout");
  ruleForBuild("forbid: {from: ui/, to: db/}");
  commit();
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 db/row.pb.h", "ui/a.cpp:2 db/store.h"));

  ruleForBuild("forbid: {from: ui/, to: out/db/}");
  EXPECT_EQ(check().exitCode, 1);
  write({{".layerlint-baseline.yaml",
          "version: 2\nfindings:\n  - {rule: r, file: ui/a.cpp, target: out/db/row.pb.h}\n"}});
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
}

TEST_F(HeaderName, BazelsOutputIsABuildFolder) {
  write({{"ui/a.cpp", includes({"db/row.pb.h"})},
         {"db/store.h", ""},
         {"../execroot/bazel-out/k8/bin/db/row.pb.h", ""}});
  shell("ln -s ../execroot/bazel-out");
  compile("-iquote bazel-out/k8/bin");
  ruleForBuild("forbid: {from: ui/, to: db/}");
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 db/row.pb.h"));
}

TEST_F(HeaderName, AShortGeneratedHeaderIsNoCopyOfItsNamesake) {
  write({{"ui/a.cpp", includes({"<version.h>", "<ui/version.h>"})},
         {"db/version.h", "#pragma once\n#define SCHEMA 7\n"},
         {"build/version.h", "#pragma once\n#define HASH 1\n"},
         {"build/ui/version.h", "#pragma once\n#define SCHEMA 2\n"}});
  compile("-Ibuild");
  ruleForBuild("forbid: {from: ui/, to: db/}");
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(HeaderName, AnEntryUnderTheBuildFoldersNameCoversTheHeaderBuiltOrNot) {
  write({{"ui/a.cpp", includes({"db/row.pb.h"})},
         {"db/store.h", ""},
         {".layerlint-baseline.yaml",
          "version: 2\nfindings:\n  - {rule: r, file: ui/a.cpp, target: '@build/db/row.pb.h'}\n"}});
  compile("-I. -Ibuild");
  ruleForBuild("forbid: {from: ui/, to: db/}");
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
  write({{"build/db/row.pb.h", ""}});
  EXPECT_EQ(check({"--strict"}).exitCode, 0);
  EXPECT_EQ(check({"--no-baseline"}).exitCode, 1);
}

TEST_F(HeaderName, ARouteGoesThroughTheOriginalOfAnOutdatedCopyInOneFolder) {
  const std::string code = "struct View { int width, height; };\n";
  write({{"ui/a.cpp", includes({"<acme/view.h>"})},
         {"mid/view.h", code + includes({"store.h"})},
         {"db/store.h", "struct Store;\n"},
         {"build/include/acme/view.h", code},
         {"build/include/acme/store.h", "struct Store;\n"}});
  compile("-Ibuild/include");
  ruleForBuild("forbid: {from: ui/, to: [db/, '!@build/**']}, transitive: true");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("mid/view.h:2 db/store.h"));
  EXPECT_THAT(checked.column("evidence"), ElementsAre("active"));
}

TEST_F(HeaderName, ANamesakeOfAConfiguredOrDownloadedHeaderIsNoOriginal) {
  write({{"ui/a.cpp", includes({"<acme/config.h>", "<src/util.h>"})},
         {"win/acme/config.h", "#define HAVE_POLL 0\n"},
         {"cmake/config.h.in", "#cmakedefine01 HAVE_POLL\n"},
         {"win/src/util.h", "int ours;\n"},
         {"build/acme/config.h", "#define HAVE_POLL 1\n"},
         {"build/_deps/zip/src/util.h", "int theirs;\n"}});
  compile("-Ibuild -Ibuild/_deps/zip");
  ruleForBuild("forbid: {from: ui/, to: win/}");
  EXPECT_THAT(check().places(), IsEmpty());
}

TEST_F(HeaderName, AHeaderThatOnlyForwardsIsTheHeaderBehindIt) {
  write({{"ui/a.cpp", includes({"<Store>", "<Wrapped>"})},
         {"db/store.h", ""},
         {"build/include/Store", "#pragma once\n" + includes({"store.h"})},
         {"build/include/store.h", includes({"../../db/store.h"})},
         {"build/include/Wrapped", includes({"store.h"}) + "int more;\n"}});
  compile("-Ibuild/include");
  ruleForBuild("forbid: {from: ui/, to: db/}");
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 db/store.h"));
}

TEST_F(HeaderName, AnOutsideHeaderMatchesByAnyIncludeFolderInAnyCase) {
  write({{"ui/a.cpp", includes({"<Button>", "<string.h>", "<kit/Widgets/string.h>"})},
         {"../kit/Widgets/Button", ""},
         {"../kit/Widgets/string.h", ""}});
  compile("-I.. -I../kit -idirafter ../kit/Widgets");
  ruleForBuild("forbid: {from: ui/, to: '<widgets/b*>'}");
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:1 <Button>"));
  ruleForBuild("forbid: {from: ui/, to: '@std'}");
  EXPECT_THAT(check().places(), ElementsAre("ui/a.cpp:2 <string.h>"));
}

TEST_F(HeaderName, ASpellingOfTheProjectsOwnFilesIsRefusedUnlessTheRuleIsOptional) {
  write({{"ui/a.cpp", includes({"<zip/zip.h>", "time.h"})},
         {"lib/zip/zip.h", ""},
         {"ui/time.h", ""}});
  compile("-Ilib");
  ruleForBuild("forbid: {from: ui/, to: '<zip/**>'}");
  EXPECT_THAT(refusal(), HasSubstr("write 'lib/zip/**'"));
  ruleForBuild("forbid: {from: ui/, to: '<zip/**>'}, optional: true");
  EXPECT_EQ(check().exitCode, 0);
  ruleForBuild("forbid: {from: ui/, to: '<time.h>'}");
  EXPECT_EQ(check().exitCode, 0);
}

TEST_F(HeaderName, AnExcludePatternThatMatchesNothingIsNamed) {
  write({{"ui/a.cpp", ""}, {"ui/forms/w.gen.c", ""}, {"docs/readme.txt", ""}});
  rule("acyclic: '**'", "flags: []\nexclude: ['*.gen.c', docs/, ui/forms]");
  const std::string output = run({"check"}).output;
  EXPECT_THAT(output, HasSubstr("'*.gen.c' matches no file"));
  EXPECT_THAT(output, Not(testing::AnyOf(HasSubstr("docs/"), HasSubstr("ui/forms"))));
}

TEST_F(HeaderName, FilesWithOtherEndingsCountIfTheyHaveIncludes) {
  const std::string line = includes({"db/store.h"});
  write({{"db/store.h", ""},
         {"ui/ops.def", line},
         {"ui/exports.def", "EXPORTS\nrun\n"},
         {"ui/Widget", "// A widget.\n" + line},
         {"ui/README", "Write\n" + line},
         {"ui/generate", "#!/bin/sh\n" + line},
         {"ui/m.cppm.in", "module;\n" + line}});
  rule("forbid: {from: ui/, to: db/}");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("ui/Widget:2 db/store.h", "ui/m.cppm.in:2 db/store.h",
                                            "ui/ops.def:1 db/store.h"));
  EXPECT_THAT(run({"check"}).output, HasSubstr(" 4 files"));
}

TEST_F(HeaderName, ACompiledSourceOutsideTheRootIsNamedAndOneNotYetWrittenIsNot) {
  write({{"../shared/x.cpp", ""}, {"ui/a.cpp", ""}});
  shell("ln -s ../../shared/x.cpp ui/x.cpp");
  database({{"ui/a.cpp", "g++ -c ui/a.cpp"},
            {"ui/x.cpp", "g++ -c ui/x.cpp"},
            {"build/moc.cpp", "g++ -c build/moc.cpp"}});
  ruleForBuild("acyclic: '**'");
  const std::string output = run({"check"}).output;
  EXPECT_THAT(output, testing::AllOf(HasSubstr("ui/x.cpp"), Not(HasSubstr("moc.cpp"))));
}

TEST_F(HeaderName, ADatabaseBesideTrackedSourcesMakesNoBuildFolder) {
  write({{"ui/a.c", ""},
         {"db/store.h", ""},
         {"ui/compile_commands.json",
          R"([{"directory": ".", "file": "a.c", "command": "cc -I.. -c a.c"}])"}});
  rule("forbid: {to: db/}", "build: ui");
  commit();
  write({{"ui/new.c", includes({"db/store.h"})}});
  EXPECT_THAT(check().places(), ElementsAre("ui/new.c:1 db/store.h"));
}

/// The status of a path on a disk that ignores case.
Entry statusIgnoringCase(StringRef path) {
  std::string listed = "/";
  for (const StringRef name : llvm::split(path.ltrim('/'), '/')) {
    const auto entries =
        llvm::expectedToOptional(sys::listFolder(listed)).value_or(std::vector<FolderEntry>());
    const auto found = llvm::find_if(
        entries, [&](const FolderEntry &entry) { return name.equals_insensitive(entry.name); });
    listed = joinPath(listed, found == entries.end() ? name : StringRef(found->name));
  }
  return sys::entryAt(listed);
}

TEST_F(HeaderName, OnADiskThatIgnoresCaseAFileHasTheNameThatItsFolderLists) {
  write({{"ui/a.cpp", includes({"low/foo.h", "LOW/Foo.h"})}, {"Low/Foo.h", "#pragma once\n"}});
  rule("forbid: {from: ui/, to: Low/}");
  for (const EngineKind engine : {EngineKind::Fast, EngineKind::Reference}) {
    const auto project = llvm::cantFail(layerlint::Project::open(
        {.root = root(), .config = path(".layerlint.yaml"), .scan = {.engine = engine}},
        {Snapshot(statusIgnoringCase)}));
    const Analysis analysis = llvm::cantFail(project->analyze());
    EXPECT_TRUE(analysis.scan.coverage.isComplete());
    EXPECT_EQ(analysis.scan.coverage.files, 2U);
    ASSERT_EQ(analysis.results.findings.size(), 2U);
    for (const Finding &finding : analysis.results.findings)
      EXPECT_EQ(finding.message, "ui/ may not include Low/Foo.h");
  }
}

class BuildState : public testing::TestWithParam<unsigned>, protected Project {};

// Each header is written by hand and copied or forwarded by the build, or else it is generated.
TEST_P(BuildState, FindingsAreTheSameBeforeABuildAfterItAndWithOutdatedCopies) {
  std::mt19937 random(GetParam());
  const Strings folders{"app", "mid", "core"};
  Strings headers;
  for (unsigned index = 0; index < 12; ++index)
    headers.push_back(folders[index % 3] + "/h" + std::to_string(index) +
                      (index > 8 ? ".pb.h" : ".h"));
  auto someIncludes = [&] { return includes({headers[random() % 12], headers[random() % 12]}); };
  std::map<std::string, std::string> sources, built, outdated;
  for (const std::string &header : headers) {
    const std::string output = "build/include/" + header;
    if (header.ends_with(".pb.h")) {
      built[output] = outdated[output] = "struct Message;\n";
      continue;
    }
    sources["src/" + header] = "#pragma once\n" + someIncludes() + "int f();\n";
    const bool isForwarded = random() % 3 == 0;
    built[output] = isForwarded ? includes({"../../../src/" + header}) : sources["src/" + header];
    outdated[output] = isForwarded ? built[output] : "#pragma once\n" + someIncludes();
  }
  std::vector<std::pair<std::string, std::string>> commands;
  for (const std::string &folder : folders) {
    const std::string source = "src/" + folder + "/main.cpp";
    sources[source] = someIncludes() + includes({headers[random() % 3 + 9]});
    // As in a real build, one target has the sources on its search path and the others only copies.
    commands.emplace_back(source, std::string("g++ -Ibuild/include ") +
                                      (folder == "core" ? "-Isrc " : "") + source);
  }
  write(sources);
  database(commands);
  config("build: build\nallow_missing: ['**']\nrules:\n"
         "  - {id: layers, layers: [src/app/, src/mid/, src/core/], transitive: true}\n"
         "  - {id: direct, forbid: {from: src/app/, to: src/core/}}\n");
  const Checked before = check();
  ASSERT_EQ(before.exitCode, 1);
  for (const auto *files : {&built, &outdated}) {
    write(*files);
    const Checked after = check();
    EXPECT_EQ(after.places(), before.places());
    EXPECT_EQ(after.column("fingerprint"), before.column("fingerprint"));
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, BuildState, testing::Range(0U, seedCount(12)));

} // namespace
} // namespace layerlint::test
