// The scripts of the GitHub action and the GitLab job, run as their services would run them.
#include "tests/integration/IntegrationTest.h"

#include <yaml-cpp/yaml.h>

namespace layerlint::test {
namespace {

using Variables = std::map<std::string, std::string>;

/// A shell would split and expand this name if it were pasted into a script.
constexpr const char *ShellSpecialName = "my 'rules' $(touch pasted) *.yaml";

class Pipeline : public IntegrationTest {
protected:
  void SetUp() override {
    copyExample("cmake");
    project.commit();
  }

  static YAML::Node load(const std::string &file) {
    return YAML::LoadFile(LAYERLINT_SOURCE_DIR "/integrations/" + file);
  }

  ShellResult runScript(const std::string &script, const Variables &variables) const {
    project.write({{"../script", script}});
    std::string line = "env";
    for (const auto &[name, value] : variables) {
      project.write({{"../variables/" + name, value}});
      line += " " + name + "=\"$(cat ~/variables/" + name + ")\"";
    }
    return sh(line + " bash -eo pipefail ~/script");
  }

  void renameConfigToAWarning() const {
    project.write(
        {{ShellSpecialName, project.read(".layerlint.yaml") + "    severity: warning\n"}});
    project.remove(".layerlint.yaml");
  }
};

class GitHub : public Pipeline {
protected:
  /// Runs one step of the action. `inputs` override the action's default inputs.
  ShellResult runStep(const std::string &name, const Variables &inputs = {}) const {
    const YAML::Node action = load("github/action.yml");
    Variables expressions{{"${{ steps.tool.outputs.program }}", output("program")}};
    for (const auto &input : action["inputs"]) {
      const auto key = input.first.as<std::string>();
      expressions["${{ inputs." + key + " }}"] =
          inputs.contains(key) ? inputs.at(key) : input.second["default"].as<std::string>("");
    }
    for (const auto &step : action["runs"]["steps"]) {
      if (step["name"].as<std::string>() != name)
        continue;
      Variables variables{{"GITHUB_ACTION_PATH", checkout + "/integrations/github"},
                          {"GITHUB_OUTPUT", homePath("outputs")},
                          {"GITHUB_PATH", homePath("path")},
                          {"GITHUB_STEP_SUMMARY", homePath("summary")},
                          {"GITHUB_WORKSPACE", project.root()},
                          {"RUNNER_TEMP", homePath("temp")}};
      for (const auto &variable : step["env"])
        variables[variable.first.as<std::string>()] =
            expressions.at(variable.second.as<std::string>());
      return runScript("mkdir -p ~/temp; [ ! -f ~/path ] || PATH=$(cat ~/path):$PATH\n" +
                           step["run"].as<std::string>(),
                       variables);
    }
    return {-1, "the action has no step " + name};
  }

  std::string output(const std::string &name) const {
    const std::string values = sh("touch ~/outputs; sed -n s/^" + name + "=//p ~/outputs").text;
    return StringRef(values).split('\n').first.str();
  }

  std::string checkout = LAYERLINT_SOURCE_DIR;
};

TEST_F(GitHub, AnnotatesFindingsAndWritesSarif) {
  install();
  EXPECT_THAT(runStep("Look for layerlint on PATH"), succeeds());
  EXPECT_EQ(output("key"), "");
  EXPECT_THAT(runStep("Check"), succeeds());

  breakRule();
  EXPECT_THAT(runStep("Check", {{"sarif", "out.sarif"}}),
              failsWith("::error file=storage/store.h,line=8"));
  EXPECT_THAT(project.read("out.sarif"), HasSubstr("app-over-storage"));
  project.commit();
  EXPECT_THAT(runStep("Check", {{"since", "HEAD"}}), succeeds());
}

TEST_F(GitHub, InstallsAWheelOrAnArchiveAndCompilesNothing) {
  breakRule();
  for (const std::string &package : {makeStubWheel(), "file://" + makeStubArchive()}) {
    mustRun("rm -f ~/path");
    ASSERT_THAT(runStep("Install the package", {{"package", package}}), succeeds());
    EXPECT_THAT(runStep("Look for layerlint on PATH"), succeedsWith(homePath("temp")));
    EXPECT_EQ(output("key"), "");
    EXPECT_THAT(runStep("Check"), failsWith("::error file=storage/store.h"));
  }
  EXPECT_THAT(runStep("Install the package", {{"package", "absent.whl"}}), failsWith("no file"));
  EXPECT_THAT(runStep("Install the package", {{"package", "app/main.c"}}), failsWith(".tar.gz"));
}

TEST_F(GitHub, WritesTheChangedDependenciesToTheJobSummary) {
  install();
  breakRule();
  EXPECT_THAT(runStep("Check", {{"since", "HEAD"}, {"summary", "false"}}), failsWith("::error"));
  EXPECT_FALSE(project.exists("../summary"));
  EXPECT_THAT(runStep("Check", {{"since", "HEAD"}}), failsWith("::error"));
  EXPECT_THAT(project.read("../summary"), HasSubstr("```mermaid"));
}

TEST_F(GitHub, ReadsACheckoutThatAnotherUserOwns) {
  install();
  breakRule();
  if (sh("chown -R 1001 .").exitCode != 0)
    GTEST_SKIP() << "only root can give files to another user";
  EXPECT_THAT(runStep("Check", {{"since", "HEAD"}}), failsWith("::error file=storage/store.h"));
}

TEST_F(GitHub, TakesItsInputsAsData) {
  install();
  renameConfigToAWarning();
  breakRule();
  EXPECT_THAT(runStep("Check", {{"config", ShellSpecialName}}), succeedsWith("::warning"));
  EXPECT_THAT(runStep("Check", {{"config", ShellSpecialName},
                                {"strict", "true"},
                                {"arguments", "--report\njunit=a report.xml\n"}}),
              failsWith("::warning"));
  EXPECT_TRUE(project.exists("a report.xml"));
  EXPECT_FALSE(project.exists("pasted"));
  EXPECT_THAT(runStep("Check", {{"strict", "yes"}}), failsWith("true or false"));

  for (const auto &step : load("github/action.yml")["runs"]["steps"])
    EXPECT_THAT(step["run"].as<std::string>(""), Not(HasSubstr("${{")));
}

TEST_F(GitHub, BuildsLayerlintUnderAKeyThatFollowsItsSource) {
  if (has("layerlint"))
    GTEST_SKIP() << "a layerlint is installed on this machine";
  publish();
  checkout = homePath("upstream");
  ASSERT_THAT(runStep("Look for layerlint on PATH"), succeeds());
  ASSERT_THAT(runStep("Build layerlint"), succeeds());
  breakRule();
  EXPECT_THAT(runStep("Check"), failsWith("::error file=storage/store.h"));

  const std::string key = output("key");
  mustRun("rm ~/outputs ~/path && echo >>~/upstream/linter/Forwarder.cpp");
  ASSERT_THAT(runStep("Look for layerlint on PATH"), succeeds());
  EXPECT_THAT(output("key"), testing::AllOf(testing::StartsWith("layerlint-"), Not(key)));
}

TEST_F(GitHub, TheExampleWorkflowPassesActionlint) {
  if (!has("actionlint"))
    GTEST_SKIP() << "actionlint is not on PATH";
  copyExample("ci");
  EXPECT_THAT(sh("actionlint"), succeeds());

  // actionlint checks the inputs of an action only if the action is in the same repository.
  mustRun(R"(cp -R "$SOURCE/integrations" .
          sed -i -E 's|OWNER/layerlint(.*)@v[0-9.]+|.\1|' .github/workflows/layers.yml)");
  EXPECT_THAT(sh("actionlint"), succeeds());
  mustRun("sed -i 's|  sarif:|  sariff:|' .github/workflows/layers.yml");
  EXPECT_THAT(sh("actionlint"), failsWith("sariff"));
}

TEST_F(GitHub, TheReleaseWorkflowPassesActionlint) {
  if (!has("actionlint"))
    GTEST_SKIP() << "actionlint is not on PATH";
  EXPECT_THAT(sh(R"(actionlint "$SOURCE/.github/workflows/release.yml")"), succeeds());
}

class GitLab : public Pipeline {
protected:
  static YAML::Node job() { return load("gitlab/layerlint.yml")["layerlint"]; }

  static std::string script() {
    std::string text;
    for (const auto &part : job()["script"])
      text += part.as<std::string>();
    return text;
  }
};

TEST_F(GitLab, WritesTheReportsThatItDeclares) {
  install();
  EXPECT_THAT(runScript(script(), {}), succeeds());
  breakRule();
  EXPECT_THAT(runScript(script(), {}), failsWith(RuleError));
  for (const char *report : {"codequality", "junit"})
    EXPECT_THAT(project.read(job()["artifacts"]["reports"][report].as<std::string>()),
                HasSubstr("storage/store.h"));
  project.commit();
  EXPECT_THAT(runScript(script(), {{"LAYERLINT_SINCE", "HEAD"}}), succeeds());
}

TEST_F(GitLab, TakesItsVariablesAsData) {
  install();
  renameConfigToAWarning();
  breakRule();
  EXPECT_THAT(runScript(script(), {{"LAYERLINT_CONFIG", ShellSpecialName}}),
              succeedsWith("warning:"));
  EXPECT_THAT(
      runScript(script(), {{"LAYERLINT_CONFIG", ShellSpecialName}, {"LAYERLINT_STRICT", "true"}}),
      failsWith("warning:"));
  EXPECT_FALSE(project.exists("pasted"));
  EXPECT_THAT(runScript(script(), {{"LAYERLINT_STRICT", "yes"}}), failsWith("true or false"));
}

TEST_F(GitLab, BuildsLayerlintOnceIntoItsCache) {
  if (has("layerlint"))
    GTEST_SKIP() << "a layerlint is installed on this machine";
  EXPECT_THAT(runScript(script(), {}), failsWith("LAYERLINT_REF"));

  const Variables variables{{"LAYERLINT_REPOSITORY", publish()},
                            {"LAYERLINT_REF", "v" LAYERLINT_VERSION}};
  EXPECT_THAT(runScript(script(), variables), succeeds());
  EXPECT_TRUE(project.exists(job()["cache"]["paths"][0].as<std::string>()));
  breakRule();
  EXPECT_THAT(runScript(script(), variables), failsWith(RuleError));
  EXPECT_EQ(project.read("../builds"), "built\n");
}

TEST_F(GitLab, TheExampleInstallsAnArchive) {
  const YAML::Node example = YAML::LoadFile(LAYERLINT_SOURCE_DIR "/examples/ci/.gitlab-ci.yml");
  auto variables = example["variables"].as<Variables>();
  breakRule();
  for (const std::string scheme : {"", "file://"}) {
    variables.at("LAYERLINT_PACKAGE") = scheme + makeStubArchive();
    EXPECT_THAT(runScript(script(), variables), failsWith(RuleError));
  }
}

TEST_F(GitLab, ItsScriptPassesShellcheck) {
  project.write({{"job.sh", script()}});
  EXPECT_THAT(sh("shellcheck --shell=sh job.sh"), succeeds());
}

} // namespace
} // namespace layerlint::test
