// rules/config.schema.json and the parser must accept the same configs.
#include "config/Config.h"
#include "config/ConfigFiles.h"
#include "config/RuleReader.h"
#include "support/Embedded.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

Strings propertyNames(const llvm::json::Object &schema) {
  Strings names;
  for (const auto &[name, value] : *schema.getObject("properties"))
    names.push_back(name.str());
  return names;
}

TEST(Schema, HasTheParsersKeys) {
  const llvm::json::Value parsed =
      llvm::cantFail(llvm::json::parse(embeddedFile("rules/config.schema.json").value_or("")));
  const llvm::json::Object &schema = *parsed.getAsObject();
  const llvm::json::Object &top = *schema.getObject("properties");
  Strings ruleKeys{"id"}, packs;
  llvm::append_range(ruleKeys, ruleKindKeys());
  llvm::append_range(ruleKeys, ruleOptionKeys());
  for (const llvm::json::Value &example : *top.getObject("extends")->getArray("examples"))
    packs.push_back(example.getAsArray()->front().getAsString().value_or("").str());

  using testing::UnorderedElementsAreArray;
  EXPECT_THAT(propertyNames(schema), UnorderedElementsAreArray(configKeys()));
  EXPECT_THAT(propertyNames(*schema.getObject("definitions")->getObject("rule")),
              UnorderedElementsAreArray(ruleKeys));
  EXPECT_THAT(propertyNames(*top.getObject("overrides")->getObject("additionalProperties")),
              UnorderedElementsAreArray(ruleOptionKeys()));
  EXPECT_EQ(packs, builtinPacks());
}

/// Configs that give each key values of every type. They are written as JSON, which is also YAML.
Strings configsWithEveryValueType() {
  const Strings shapes{"null", R"("a/")", R"(["a/", "b/"])", "[]", "{}", R"([{}])", R"({"x": 1})"};
  const Strings bodies{R"({"from": "a/"})",
                       R"({"to": ["a/"], "from": "b/"})",
                       R"({"includes": 3})",
                       R"({"includes": -1})",
                       R"({"files": "a/"})",
                       R"({"maps": "a/", "doxyfile": "d"})",
                       R"({"diagram": "d"})",
                       R"({"maps": "a/", "diagram": "d"})",
                       R"({"a/": ["b/"]})",
                       R"({"a/": []})",
                       R"({"a/": null})",
                       R"({"maps": []})",
                       R"({"diagram": "d", "doxyfile": "d"})"};
  const Strings words{R"("warning")", R"("ignore")"};
  auto pair = [](const std::string &key, const std::string &value) {
    return '"' + key + "\": " + value;
  };
  auto withRule = [](const std::string &rest) {
    return R"({"rules": [{"id": "r", )" + rest + "}]}";
  };

  Strings configs{R"({"version": 1})", withRule(R"("acyclic": "a/", "transitive": true)"),
                  R"({"rules": [{"acyclic": "a/"}]})", R"({"groups": {"a.b": "a/"}})",
                  R"({"groups": {"lib-{m}": "{m}/"}})"};
  for (const std::string &key : configKeys())
    for (const std::string &value : shapes)
      // A schema cannot tell whether a file or a group exists.
      if (key != "extends" && key != "groups" && key != "subprojects")
        configs.push_back("{" + pair(key, value) + "}");
  for (const std::string &kind : ruleKindKeys())
    for (const std::string &value : llvm::concat<const std::string>(shapes, bodies))
      // To `allow`, the keys of other kinds would be names of groups.
      if (kind != "allow" || !value.starts_with("{\"") || value.starts_with("{\"a/"))
        configs.push_back(withRule(pair(kind, value)));
  for (const std::string body : {R"("layers": ["a/", "b/"])", R"("drift": {"maps": "m"})"})
    for (const std::string &option : ruleOptionKeys())
      for (const std::string &value : llvm::concat<const std::string>(shapes, words))
        configs.push_back(R"({"groups": {"warning": "a/", "ignore": "a/"}, )" +
                          withRule(body + ", " + pair(option, value)).substr(1));
  return configs;
}

TEST(Schema, AcceptsWhatTheParserAccepts) {
  const Project project;
  project.write({{"schema.json", project.run({"schema"}).output}});
  const Strings configs = configsWithEveryValueType();
  Strings command{"/usr/bin/python3", "-m", "jsonschema", "--output", "pretty", "schema.json"};
  for (size_t index = 0; index < configs.size(); ++index) {
    project.write({{std::to_string(index), configs[index]}});
    command.push_back("--instance=" + std::to_string(index));
  }
  const ProcessResult verdicts = project.execute(command);
  ASSERT_THAT(verdicts.output, HasSubstr("SUCCESS")) << verdicts.errors;

  for (size_t index = 0; index < configs.size(); ++index) {
    ErrorList errors;
    parseConfig(Workspace(project.root()), "config", configs[index], errors);
    EXPECT_EQ(StringRef(verdicts.output).contains("[SUCCESS]===(" + std::to_string(index) + ")"),
              errors.empty())
        << configs[index];
  }
}

} // namespace
} // namespace layerlint::test
