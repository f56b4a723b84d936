#include "config/Config.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// Each error of a config's text, as ":line: cause (help)".
Strings configErrors(const std::string &text) {
  ErrorList errors;
  parseConfig(Workspace("/nowhere"), "/c", text, errors);
  Strings all;
  llvm::handleAllErrors(errors.take(),
                        [&](const InputError &error) { all.push_back(error.message().substr(2)); });
  return all;
}

TEST(Config, OneRunReportsEveryErrorOnce) {
  EXPECT_THAT(
      configErrors("version: 1\n"
                   "exlude: [x/]\n"
                   "groups: {core: a/, core: b/}\n"
                   "rules:\n"
                   "  - {id: a, forbid: {from: cor, too: b/}, severity: fatal}\n"
                   "  - {id: a, frobid: {to: b/}}\n"
                   "  - {id: c, limit: {includes: many}, covers: a/}\n"
                   "  - {acyclic: a/, layers: [a/, b/]}\n"),
      ElementsAre(
          ":2: unknown key 'exlude' in the config (did you mean 'exclude'?)",
          ":3: duplicate key 'core' (it is first given on line 3)",
          ":5: 'severity' must be error, warning or off, not 'fatal'",
          ":5: there is no group 'cor' (did you mean 'core'?)",
          ":5: unknown key 'too' in 'forbid' (did you mean 'to'?)",
          ":6: duplicate rule id 'a' (it is first used on line 5)",
          ":6: unknown key 'frobid' in a rule (did you mean 'forbid'?)",
          ":7: 'covers' has no meaning for a rule of the kind 'limit'",
          ":7: 'includes' must be a whole number, not 'many'",
          ":8: a rule has one kind, but this has 'acyclic' and 'layers' (write one rule for "
          "each)",
          ":8: this rule has no 'id' (add one, such as `id: ui-skips-db`)"));
}

TEST(Config, ExplainsCommonMistakes) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"exclude:\n  - !a/**\n", ":2: '!a/**' is read as a YAML tag (put it in quotes"},
      {"exclude:\n  - **/a.h\n", "put it in quotes"},
      {"rules:\n  - id: a\n    acyclic: {m}/**\n", "put it in quotes"},
      {"rules:\n\t- id: a\n", ":2: this line is indented with a tab"},
      {"version: 1\nbuild:\u00A0out\n", ":2: this line has a no-break space"},
      {"```yaml\nversion: 1\n```\n", ":1: this line is a Markdown fence"},
      {"version: 1\n<<<<<<< HEAD\n", ":2: this is the mark of an unresolved merge conflict"},
      {"version: 1\n---\nrules: []\n", ":3: a second YAML document starts here"},
      {"rules: [{id: a, forbid: {from: a/, b/}}]", "a comma ends a value here"},
      {"rules:\n  - id: a\n    forbid:\n      from:\n      to: b/\n",
       ":4: 'from' must be a single"},
      {"rules: [{id: a, acyclic: []}]", "an empty list selects nothing"},
      {"rules: [{id: a, acyclic: 'src\\\\**'}]", "has a backslash"},
      {"rules: [{id: a, acyclic: /src/**}]", "does not start inside the root"},
      {"groups: {a: b, b: a}", "the group 'a' is defined through itself"},
      {"groups: {a.b: x/}", "'a.b' cannot name a group"},
      {"version: 2\nnew_key: 1", ":1: version 2 is not one that this layerlint reads"},
      {"- a\n", "the config must be a map, but is a list"},
      {"extends: hygene", "did you mean 'hygiene'?"},
      {"extends: hygiene\noverrides: {no-cycle: {}}", "did you mean 'no-cycles'?"},
      {"remove_flags: ['-f[']", "'-f[' is not a glob"},
      {"rules:\n  - id: a\n    why: \"open\n  - id: b\n", ":3: invalid YAML: the quote that opens"},
      {"rules:\n- why: 'tis so\n  id: a\n- why: the users'\n",
       ":2: invalid YAML: the quote that opens"},
      {"build: &b 'out\n", ":1: invalid YAML: the quote that opens"},
      {"exclude: [db/?.h]", "put it in quotes"},
      {"exclude: [a/, ! a/b.h]", "'!' is read as a YAML tag"},
      {"rules:\n  - id: a\n    forbid:\n      to: <a.h>, <b.h>\n", "names more than one header"},
      {"exclude: &a [*a]", "this alias lies inside its own anchor"},
      {"exclude: " + std::string(5000, '['), "the limit of 32 levels"}};
  for (const auto &[text, words] : cases)
    EXPECT_THAT(configErrors(text), ElementsAre(HasSubstr(words))) << text.substr(0, 80);
}

TEST(Config, AQuotedTextMaySpanLines) {
  EXPECT_THAT(configErrors("rules:\n"
                           "  - id: a\n"
                           "    why: \"a \\\" and a \\\\\n"
                           "      note: more\n"
                           "    text\"\n"
                           "    acyclic: 'it''s/'\n"),
              IsEmpty());
}

TEST(Config, RefusesAnAliasBomb) {
  std::string text = "groups:\n  g0: &g0 [a/, a/, a/, a/]\n";
  for (int level = 1; level < 30; ++level) {
    const std::string name = "g" + std::to_string(level), below = "*g" + std::to_string(level - 1);
    text += "  " + name + ": &" + name + " [" + below + ", " + below + ", " + below + "]\n";
  }
  EXPECT_THAT(configErrors(text), ElementsAre(HasSubstr("aliases expand past the limit")));
}

TEST(Config, ExcludeNamesFilesAndFolders) {
  const std::vector<std::tuple<std::string, StringRef, bool>> cases{
      {"'lib/*/zlib/'", "lib/a/zlib/z.c", true},
      {"'lib/*/zlib/'", "lib/ui/a.cpp", false},
      {"'lib/*/zlib'", "lib/a/zlib/z.c", true},
      {"'lib/*/zlib'", "lib/a/zlib2/z.c", false},
      {"'a*a'", "a/x.h", false},
      {"'**/gen'", "src/gen/x.h", true},
      {"'{vendor,deps}'", "deps/x.h", true},
      {"vendor", "vendor/x.h", true},
      {"vendor", "vendored/x.h", false},
      {"'*.h'", "x.h/y.c", false},
      {"vendor, '!vendor/ours'", "vendor/ours/x.h", false},
      {"'!vendor'", "src/x.h", false},
      {"theirs", "tp/x.h", true},
      {"theirs", "tp/ours.h", false}};
  for (const auto &[patterns, name, expected] : cases) {
    ErrorList errors;
    const Config config =
        parseConfig(Workspace("/nowhere"), "/c",
                    "groups: {theirs: [tp/, '!tp/ours.h']}\nexclude: [" + patterns + "]", errors);
    ASSERT_TRUE(errors.empty()) << patterns;
    EXPECT_EQ(config.excludes(name), expected) << patterns << " on " << name.str();
  }
}

TEST(Config, AllowMissingMatchesSpellings) {
  ErrorList errors;
  const Config config = parseConfig(Workspace("/nowhere"), "/c",
                                    "allow_missing: ['**/*.pb.h', '<qt/**>', '!old/**']", errors);
  EXPECT_TRUE(config.allowsMissing("app/msg.pb.h"));
  EXPECT_TRUE(config.allowsMissing("qt/core.h"));
  EXPECT_FALSE(config.allowsMissing("old/msg.pb.h"));
  EXPECT_FALSE(config.allowsMissing("app/msg.h"));
}

TEST(Config, ReadsAnchorsMergeKeysAndEmptySections) {
  const Project project;
  project.write({{"ui/a.cpp", includes({"m.h"})}, {"m.h", includes({"db/d.h"})}, {"db/d.h", ""}});
  project.config(R"(flags: -I. -DX
exclude:
  # - vendor/
rules:
  - &first
    id: one
    forbid: {from: &ui [ui/], to: db/}
    transitive: yes
  - <<: *first
    id: two
    forbid: {from: [*ui, ./m.h], to: db/})");
  EXPECT_THAT(project.check().column("rule"), ElementsAre("one", "two"));
}

TEST(Config, ExtendsFilesAndOverridesTheirRules) {
  const Project project;
  project.write({{"ui/a.cpp", includes({"db/d.h", "net/n.h"})},
                 {"db/d.h", ""},
                 {"net/n.h", ""},
                 {"lint/base.yaml", "extends: [groups.yaml, hygiene]\n"
                                    "rules: [{id: r, forbid: {from: ui/, to: low}}]"},
                 {"lint/groups.yaml", "groups: {low: db/, unused: absent/}"}});
  project.config("flags: [-I.]\nextends: [lint/base.yaml, hygiene]");
  EXPECT_THAT(project.check().places(), ElementsAre("ui/a.cpp:1 db/d.h"));

  project.config("flags: [-I.]\nextends: lint/base.yaml\ngroups: {low: net/}\n"
                 "overrides: {r: {severity: warning}}");
  const Checked checked = project.check();
  EXPECT_THAT(checked.places(), ElementsAre("ui/a.cpp:2 net/n.h"));
  EXPECT_EQ(checked.exitCode, 0);

  project.write({{"lint/groups.yaml", "extends: lint/base.yaml"}});
  EXPECT_THAT(project.refusal(), HasSubstr("lint/groups.yaml:1: error: cannot extend"));
}

TEST(Config, APatternThatMatchesNothingGetsTheNearestMatch) {
  const Project project;
  project.write({{"src/ui/a.cpp", includes({"<stdio.h>"})}, {"src/db/Store.h", ""}});
  const std::vector<std::pair<std::string, std::string>> cases{{"Store.h", "src/db/Store.h"},
                                                               {"**/Stor.h", "**/Store.h"},
                                                               {"db/**", "src/db/**"},
                                                               {"src/db", "src/db/"},
                                                               {"src/DB/", "src/db/"},
                                                               {"stdio.h", "<stdio.h>"},
                                                               {"*.h", "**/*.h"},
                                                               {"app/src/db/", "src/db/"}};
  for (const auto &[written, suggested] : cases) {
    project.rule("forbid: {to: '" + written + "'}");
    EXPECT_THAT(project.refusal(), HasSubstr("did you mean '" + suggested + "'?")) << written;
  }
}

TEST(Config, UnmatchedPatternsAreReportedWithTheOtherErrors) {
  const Project project;
  project.write({{"ui/a.cpp", ""}});
  project.rule("forbid: {to: nowhere/}, transitiv: true", "flags: []\nbaseline: gone.yaml");
  EXPECT_THAT(project.refusal(), testing::AllOf(HasSubstr("'nowhere/' matches no"),
                                                HasSubstr("transitiv"), HasSubstr("gone.yaml")));
}

TEST(Config, ARuleThatCouldNeverFailIsRefusedOrNoted) {
  const Project project;
  project.write({{"be/a/a.cpp", ""}, {"be/b/b.cpp", ""}});
  project.rule("independent: [be/]");
  EXPECT_THAT(project.refusal(), HasSubstr("one member"));
  project.rule("layers: [be/]");
  EXPECT_THAT(project.refusal(), HasSubstr("one layer"));
  project.rule("forbid: {from: be/a/, to: be/b/}", "flags: []\nexclude: [be/a]");
  EXPECT_THAT(project.run({"check"}).output, HasSubstr("the rule 'r' looks at no file"));
}

} // namespace
} // namespace layerlint::test
