#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// The config that `init` writes for a library, of whose pairs of files the first `strays` differ.
std::string configForLibrary(unsigned pairs, unsigned strays) {
  const Project project;
  project.write({{"src/config.h",
                  "#ifndef ACME_CONFIG_H\n#define ACME_CONFIG_H\n#endif /* ACME_CONFIG_H */\n"}});
  for (unsigned index = 0; index < pairs; ++index) {
    const std::string name = "net/p" + std::to_string(index),
                      macro = "ACME_NET_P" + std::to_string(index) + "_H";
    const bool follows = index >= strays;
    project.write({{"src/" + name + ".h", follows ? "#ifndef " + macro + "\n#define " + macro +
                                                        "\n#endif /* " + macro + " */\n"
                                                  : "int f();\n"},
                   {"src/" + name + ".c",
                    follows ? includes({"config.h", name + ".h"})
                            : includes({"stdio.h", "<../src/" + name + ".h>", "config.h"})}});
  }
  project.database({{"src/net/p0.c", "cc -Isrc -c src/net/p0.c"}});
  EXPECT_EQ(project.run({"init"}).exitCode, 0);
  EXPECT_EQ(project.check().exitCode, 0);
  return project.read(".layerlint.yaml");
}

TEST(InitStyle, WritesTheConventionsThatNearlyAllFilesFollow) {
  const std::string config = configForLibrary(21, 1);
  for (
      const char *rule :
      {R"(guard: {files: "src/{**path}.h", name: "ACME_{path}_H", style: ifndef, endif: "/* {guard} */"})",
       "spelling: {form: quotes-for-project, roots: src/}", "to: src/config.h, first: true}",
       "first: true, after: src/config.h}"})
    EXPECT_THAT(config, HasSubstr(rule));
}

TEST(InitStyle, AHeaderThatMerelySortsFirstIsNoFirstInclude) {
  for (const std::string first : {"a.h", "z.h"}) {
    const Project project;
    project.write({{"src/" + first, ""}, {"src/m.h", ""}});
    for (unsigned index = 0; index < 20; ++index)
      project.write({{"src/" + std::to_string(index) + ".c", includes({first, "m.h"})}});
    ASSERT_EQ(project.run({"init"}).exitCode, 0);
    EXPECT_EQ(StringRef(project.read(".layerlint.yaml")).contains("first: true"), first == "z.h");
  }
}

TEST(InitStyle, NeedsTwentyFilesAndNinetyFivePercent) {
  for (const std::string &config : {configForLibrary(18, 0), configForLibrary(30, 2)})
    EXPECT_THAT(config, Not(testing::ContainsRegex("guard:|spelling:|require:")));
}

} // namespace
} // namespace layerlint::test
